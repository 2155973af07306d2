// Everyone at the table, and what this person may do about each: in the lobby, and in a panel.

import { who } from "./cards.js";
import { toggle } from "./controls.js";
import { button, h, iconButton } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { ask, me, owning, playing, seated, set, speech, state } from "./state.js";
import { known, said, t } from "./words.js";

/** @type {(name: string, sure?: boolean) => Child} */
function kick(name, sure) {
	const act = () => send({ type: "kick", name });
	const careful = () => ask(t("lobby.sure", { name }), t("lobby.removal"), act);
	const may = owning() && name !== state.room.you;
	return may && iconButton("close", t("lobby.remove", { name }), sure ? act : careful);
}

/** What can be done about a seat that holds the table up. @type {(player: Player) => Child} */
function remedy({ name, bot, connected, idle }) {
	/** @type {(label: string, spoken: string, type: string) => VNode} */
	const offer = (label, spoken, type) =>
		button(label, () => send({ type, name }) && set({ panel: undefined }), "small", {
			"aria-label": `${label}: ${spoken}`,
		});
	if (!seated() && !idle && (!connected || (bot && playing()))) {
		return offer(t("people.take_over"), t("watch.ask", { name }), "ask_seat");
	}
	return playing() && owning() && !bot && offer(t("people.stand_in"), name, "stand_in");
}

/** @type {(player: Player, seat: number) => VNode} */
function chair(player, seat) {
	const { name, bot, connected, ready, idle, leaving } = player;
	const { view, room } = state;
	const wins = room.wins?.[seat];
	const level = known(`level.${bot}`);
	const tags = [
		seat === view.seat && t("seat.you"),
		name === room.owner && t("seat.owner"),
		bot && t(connected ? "seat.bot" : "seat.stand_in"),
		connected && level && t(level),
		!connected && !idle && t("seat.away"),
		leaving && t("seat.leaving"),
		ready && t("seat.ready"),
		wins && t("seat.wins", { wins }),
	];
	const up = () => send({ type: "move_seat", name, to: seat - 1 });
	const words = speech(name);
	const note = words
		? h("small", { key: "said", class: "bubble" }, h("bdi", "", said(words)))
		: h("small", "", tags.filter(Boolean).join(" · "));
	return h(
		"li",
		{ key: name, class: `seat${seat}` },
		h("span", { class: "avatar", "aria-hidden": true }, [...name][0]),
		h("div", "", who(name), note),
		remedy(player),
		!playing() && owning() && seat > 0 && iconButton("up", t("lobby.move_up", { name }), up),
		!(playing() && bot && connected) && kick(name, !!bot && connected),
	);
}

/** Watchers: how many, those who want a seat, and the latest to arrive. */
function gallery() {
	const { watching, watchers = [], queue = [], you, owner } = state.room;
	/** @type {(name: string) => VNode} */
	const row = (name) => {
		const tags = [
			name === you && t("seat.you"),
			name === owner && t("seat.owner"),
			queue.includes(name) && t("people.queued", { place: queue.indexOf(name) + 1 }),
		];
		const note = h("small", "", tags.filter(Boolean).join(" · "));
		return h("li", { key: name }, h("div", "", who(name), note), kick(name));
	};
	const names = [...new Set([...queue, ...watchers])];
	return [
		!!watching && h("p", "quiet", t("lobby.watching", { count: watching })),
		names.length > 0 && h("ul", "list", names.map(row)),
	];
}

/** A watcher's wish for the next free seat, or a player's wish to give theirs up. */
export function sitButton() {
	/** @type {(on: boolean) => boolean} */
	const sit = (on) => send({ type: "sit", on });
	if (seated()) {
		const label = t(playing() ? "people.stand_after" : "people.stand");
		return toggle("stand", label, !!me().leaving, (on) => sit(!on));
	}
	const free = !playing() && state.view.players.length < facts.seats[1];
	return toggle("sit", t(free ? "join.sit" : "watch.sit"), !!state.room.queued, sit);
}

function rename() {
	/** @type {(event: SubmitEvent) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
		if (send({ type: "rename", name })) set({ panel: undefined });
	};
	const input = { name: "name", required: "", maxlength: facts.name_length, value: state.room.you };
	return h(
		"form",
		{ class: "say", onsubmit },
		h("input", { ...input, "aria-label": t("join.name"), autocomplete: "nickname" }),
		h("button", "primary", t("people.rename")),
	);
}

export const renamePanel = () => [h("h2", "", t("join.name")), rename()];

export const people = () => [h("ol", "list", state.view.players.map(chair)), gallery()];
