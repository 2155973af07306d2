// The stage between games: the invitation, the bluffs that got through, standings and the podium.

import { who } from "../cards.js";
import { h } from "../dom.js";
import { facts } from "../facts.js";
import { awards, podium, standings } from "../podium.js";
import { bluffs, whySecret } from "../sums.js";
import { cardNames, listed, t } from "../words.js";
import { caption, confetti, flipped, wok } from "./game.js";
import { bun } from "./seats.js";
import { now, state, tell } from "./state.js";

const PARADE_MS = 24000; // For all the bluffs of a game, within the limits for each.
const EACH_MS = { least: 2200, most: 4000 };
const HEIRS = 4; // As many as fit.
const ROWS = { beside: 5, alone: 10 }; // Of the standings, with the seats and without.

/** @type {(address: string, port?: number) => string} */
const authority = (address, port) => `${address.includes(":") ? `[${address}]` : address}:${port}`;

/** The host's own idea of its address: this page's may be `localhost`. */
function invitation() {
	const { addresses: [address] = [], web_port } = state.room;
	const at = address && web_port ? authority(address, web_port) : location.host;
	const src = `/qr.svg?${new URLSearchParams({ at })}`;
	return { at, code: h("img", { class: "qr", src, alt: t("tv.scan") }) };
}

/** @returns {Shown} */
function lobby() {
	const { at, code } = invitation();
	const { watching: count, watchers = [] } = state.room;
	const audience = { name: t("lobby.watching", { count }), text: listed(watchers.slice(0, 4)) };
	const words = h(
		"div",
		"caption",
		h("h1", "", t("tv.scan")),
		h("p", "address", at),
		h("p", "", count ? t("game.said", audience) : t("game.gist")),
	);
	return { key: "lobby", content: [code, words], look: "lobby" };
}

/** The bluff whose turn it is, while there is one. @returns {Shown | undefined} */
function parade() {
	const { record, paradeAt } = state;
	if (!record || paradeAt === undefined) return;
	const all = bluffs(record);
	const each = Math.max(EACH_MS.least, Math.min(EACH_MS.most, PARADE_MS / all.length));
	const at = Math.floor((now() - paradeAt) / each);
	if (!all.length && !at) {
		const heading = t(record.revealed ? "recap.none" : whySecret(record));
		return {
			key: "no bluffs",
			content: [bun(0, record.revealed ? "calm" : "sly"), caption(heading)],
		};
	}
	if (!all[at]) return;
	const { seat, claim, cards } = all[at];
	const name = record.names[seat];
	const words = h(
		"div",
		"caption",
		h("p", "", t("tv.bluff", { number: at + 1, count: all.length })),
		h("h1", "", t("recap.bluff", { name, claim: t(`claim.${claim}`), cards: cardNames(cards) })),
	);
	return {
		key: `bluff ${at}`,
		content: [flipped(cards), words],
		look: `parade seat${seat}`,
		sound: `bluff ${at}`,
		moods: Object.fromEntries(record.names.map((one) => [one, one === name ? "sly" : "shocked"])),
	};
}

/** @returns {Shown} */
function table() {
	const { at, code } = invitation();
	const heading = h("h1", "", t("evening.standings"));
	const content = [
		h("div", "board", heading, standings(state.room, ROWS.alone)),
		h("div", "invite", code, at),
	];
	const crowd = (state.room.evening?.standings?.length ?? 0) > ROWS.beside;
	return { key: "standings", content, look: crowd ? "whole" : "" };
}

/** @returns {Shown} */
function ceremony() {
	const { room, view } = state;
	const names = room.match_winners;
	const won = /** @type {GameEvent} */ ({ type: "match_won", names });
	const heading = names ? tell(won) : t("evening.closed");
	const figure = (/** @type {Standing} */ { name, place, bot }) => {
		const seat = view.players.findIndex((player) => player.name === name);
		return bun(seat, place === 1 ? "glad" : "calm", bot, place === 1);
	};
	const content = [confetti(), h("h1", "stamp", heading), podium(room, figure), awards(room)];
	return { key: "podium", content, look: "whole rays ceremony", sound: "podium" };
}

/** The host is out of reach. Each heir in turn may have carried on. @returns {Shown} */
export function lost() {
	const { link, room, problem, lostAt = now() } = state;
	const moved = link === "moved";
	const heirs =
		room?.heirs?.slice(0, Number(moved) + Math.floor((now() - lostAt) / facts.ms.heir_wait)) ?? [];
	const links = heirs.slice(0, HEIRS).map(({ name, address, web_port }) => {
		const at = `${authority(address, web_port)}/tv`;
		return h("a", { href: `${location.protocol}//${at}${location.search}` }, who(name), at);
	});
	const heading = t(moved ? "tv.moved" : "tv.offline");
	const words = caption(heading, problem, links.length > 0 && t("tv.follow"), links);
	return { key: "lost", content: [wok(true), words], look: "whole" };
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
