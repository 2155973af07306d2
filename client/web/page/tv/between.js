// The stage between games: the invitation, the bluffs that got through, standings and the podium.

import { flipped, who } from "../cards.js";
import { h, verbatim } from "../dom.js";
import { facts } from "../facts.js";
import { awards, podium, standings } from "../podium.js";
import { listed, sentence, t } from "../words.js";
import { caption, confetti, framed, title, wok } from "./game.js";
import { bun } from "./seats.js";
import { now, state } from "./state.js";
import { tokenFragment } from "./token.js";

const PARADE_MS = 24000; // All the bluffs of a game share this time, within the limits for each.
const EACH_MS = { least: 2200, most: 4000 };
const READING_MS = 6000; // For the turning point, and for each page of the standings.
const HEIRS = 4; // No more fit on the screen.
const ROWS = { beside: 5, alone: 10 }; // How many standings fit with the seats, and without them.

/** @returns {Shown} */
function lobby() {
	const { address, code } = invitation(state.room);
	const { watching: count, watchers = [], settings } = state.room;
	const text = listed(watchers.slice(0, 3).map(nick));
	const audience = { name: t("lobby.watching", { count }), text };
	const about = count ? t("game.said", audience) : t("game.gist");
	const content = settings.locked
		? [wok(), caption(t("lobby.locked"), about)]
		: [code, caption(t("tv.scan"), h("b", "address", verbatim(address)), about, t("invite.data"))];
	return { key: "lobby", content, look: "lobby" };
}

/** @type {(record: GameRecord) => Shown | undefined} */
function turningPoint({ names }) {
	const line = state.turningPoint && coachLine(state.turningPoint, names);
	if (line) return { key: "turning point", content: [wok(), caption(line)], look: "rays parade" };
}

/** After a win come the bluffs, one by one, and then the turning point. @returns {Shown | undefined} */
function parade() {
	const { record, paradeAt } = state;
	if (!record || paradeAt === undefined) return;
	const all = record.recap.bluffs;
	const each = Math.max(EACH_MS.least, Math.min(EACH_MS.most, PARADE_MS / all.length));
	const at = Math.floor((now() - paradeAt) / each);
	if (!all.length && !at) {
		const figure = bun(0, record.revealed ? "calm" : "sly");
		return { key: "no bluffs", content: [figure, caption(noBluffs(record))] };
	}
	const over = now() - paradeAt - each * Math.max(1, all.length);
	if (!all[at]) return over < READING_MS ? turningPoint(record) : undefined;
	const { seat, cards } = all[at];
	const name = record.names[seat];
	const lead = t("tv.bluff", { number: at + 1, count: all.length });
	const words = framed(lead, h("h1", "", bluffLine(all[at], record.names)));
	return {
		key: `bluff ${at}`,
		content: [flipped(cards), words],
		look: `parade seat${seat}`,
		sound: `bluff ${at}`,
		moods: Object.fromEntries(record.names.map((one) => [one, one === name ? "sly" : "shocked"])),
	};
}

/** Standings that do not fit are shown a page at a time. @returns {Shown} */
function table() {
	const count = state.room.evening?.standings?.length ?? 0;
	const from = (Math.floor(now() / READING_MS) % Math.ceil(count / ROWS.alone)) * ROWS.alone;
	const until = Math.min(count, from + ROWS.alone);
	const page =
		count > ROWS.alone && h("small", "", t("tv.rows", { first: from + 1, last: until, count }));
	const heading = h("h1", "", t("evening.standings"), page);
	const content = h("div", "board", heading, standings(state.room, from, until));
	return { key: "standings", content, look: count > ROWS.beside ? "whole" : "" };
}

/** @returns {Shown} */
function ceremony() {
	const { room, view } = state;
	const names = room.match_winners;
	const won = /** @type {GameEvent} */ ({ type: "match_won", names });
	const heading = names ? sentence(won, []) : t("evening.closed");
	const figure = (/** @type {Standing} */ { name, place, bot }) => {
		const seat = view.players.findIndex((player) => player.name === name);
		return bun(seat, place === 1 ? "glad" : "calm", bot, place === 1);
	};
	const content = [confetti(), title(heading, "stamp"), podium(room, figure), awards(room)];
	return { key: "podium", content, look: "whole rays ceremony", sound: "podium" };
}

/** The host is out of reach. As time passes, each heir in turn may have taken over. @returns {Shown} */
export function lost() {
	const { link, room, problem, lostAt = now() } = state;
	const moved = link === "moved";
	const heirs =
		room?.heirs?.slice(0, Number(moved) + Math.floor((now() - lostAt) / facts.ms.heir_wait)) ?? [];
	const links = heirs.slice(0, HEIRS).map(({ name, address, web_port }) => {
		const at = `${authority(address, web_port)}/tv`;
		return h(
			"a",
			{ href: `http://${at}${location.search}${tokenFragment()}` },
			who(name),
			verbatim(at),
		);
	});
	const heading = t(moved ? "tv.moved" : "tv.offline");
	const words = caption(heading, problem, links.length > 0 && t("tv.follow"), links);
	const key = moved || links.length ? "lost host" : "lost link";
	return { key, content: [wok(true), words], look: "whole" };
}

/** @returns {Shown} */
export function between() {
	const { room, link } = state;
	const played = room.evening?.standings?.length;
	if (link === "closed") {
		return played
			? ceremony()
			: { key: link, content: caption(t("refusal.closed")), look: "whole" };
	}
	return parade() ?? (played ? (room.match_winners ? ceremony() : table()) : lobby());
}
