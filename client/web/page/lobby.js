// Between games: the last game's recap, or the seats and the next game's rules.

import { actionButtons } from "./actions.js";
import { blocks } from "./blocks.js";
import { button, h } from "./dom.js";
import { banner } from "./prompt.js";
import { set, state } from "./state.js";
import { t } from "./words.js";

function tabs() {
	/** @type {(recap: boolean, label: string) => VNode} */
	const tab = (recap, label) =>
		button(label, () => set({ recap }), "", { "aria-pressed": recap === !!state.recap });
	return h("div", "tabs", tab(true, t("lobby.recap")), tab(false, t("lobby.title")));
}

/** @type {(lobby: Lobby) => VNode} */
export function lobby({ game, recap, blocks: seats, waiting, actions }) {
	const reading = !!(state.recap && game);
	const footer = [waiting && h("p", "", waiting), actionButtons(actions)];
	return h(
		"main",
		{ key: "lobby", class: "lobby settle", tabindex: -1 },
		!!game && tabs(),
		h(
			"div",
			{ key: `page ${reading}`, class: "scroll", tabindex: 0 },
			blocks(reading ? recap : seats),
		),
		banner(),
		h("div", { key: "go", class: "actions" }, h("div", "row", footer)),
	);
}
