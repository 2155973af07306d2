// The list of everyone at the table, with what this person may do about each. The lobby shows it,
// and so does a panel during a game.

import { who } from "./cards.js";
import { spoken } from "./chat.js";
import { offer, toggle } from "./controls.js";
import { h, icon, iconButton } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { ask, may, me, playing, seated, set, state } from "./state.js";
import { known, t } from "./words.js";

/** Removing a person is confirmed first, with an offer to lock them out too. @type {(name: string, isBot?: boolean) => Child} */
function kick(name, isBot) {
	const remove = () => send({ type: "kick", name });
	const lockOut = () => send({ type: "configure", locked: true }) && remove();
	/** @type {Answer[]} */
	const answers = [[t("lobby.removal"), remove]];
	if (may("lock") && !state.room.settings.locked) answers.push([t("lobby.lock_too"), lockOut]);
	const act = isBot ? remove : () => ask(t("lobby.sure", { name }), ...answers);
	const label = t("lobby.remove", { name });
	return may(`kick ${name}`) && iconButton("close", label, act, { "data-once": "" });
}

/** @type {(player: Player, seat: number) => VNode} */
function chair({ name, bot, connected }, seat) {
	const { view, room, outlook } = state;
	const wins = room.wins?.[seat];
	const level = connected && known(`level.${bot}`);
	const tags = [
		seat === view.seat && t("seat.you"),
		name === room.owner && t("seat.owner"),
		connected && bot && t("seat.bot"),
		level && t(level),
		outlook.status[name] && t(`seat.${outlook.status[name]}`),
		wins && t("seat.wins", { wins }),
	];
	const line = state.speech.filter(({ event }) => event.name === name).pop()?.event;
	const note = line
		? h("small", { key: "said", class: "bubble" }, spoken(line))
		: h("small", "", tags.filter(Boolean).join(" · "));
	/** @type {(label: string, whose: string, type: string) => Child} */
	const remedy = (label, whose, type) =>
		offer(label, { type, name }, "small", { "aria-label": `${label}: ${whose}` });
	const up = { "aria-label": t("lobby.move_up", { name }), "data-once": "" };
	return h(
		"li",
		{ key: name, class: `seat${seat}` },
		h("span", { class: "avatar", "aria-hidden": true, translate: "no" }, [...name][0]),
		h("div", "", who(name), note),
		remedy(t("people.take_over"), t("watch.ask", { name }), "ask_seat"),
		remedy(t("people.stand_in"), name, "stand_in"),
		seat > 0 && offer(icon("up"), { type: "move_seat", name, to: seat - 1 }, "icon", up),
		!(playing() && level) && kick(name, !!level),
	);
}

/** The number of watchers, and a row for those in the queue and for the latest to arrive. */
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

/** The button with which a watcher joins the queue, or a player gives up their seat. */
export function sitButton() {
	/** @type {(on: boolean) => boolean} */
	const sit = (on) => send({ type: "sit", on });
	if (seated()) {
		const label = t(playing() ? "people.stand_after" : "people.stand");
		return toggle("stand", label, !!me().leaving, (on) => sit(!on));
	}
	const free = !playing() && state.view.players.length < facts.seats[1];
	const place = state.room.queued;
	const label = place ? t("people.queued", { place }) : t(free ? "join.sit" : "watch.sit");
	return toggle("sit", label, !!place, sit);
}

export function rename() {
	/** @type {(event: SubmitEvent) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
		if (send({ type: "rename", name })) set({ panel: undefined });
	};
	const input = { name: "name", required: "", maxlength: facts.name_length, value: state.room.you };
	const controls = [
		h("input", { ...input, "aria-label": t("join.name"), autocomplete: "nickname" }),
		h("button", "primary", t("people.rename")),
	];
	return [h("h2", "", t("join.name")), h("form", { class: "say", onsubmit }, controls)];
}

export const people = () => [h("ol", "list", state.view.players.map(chair)), gallery()];
