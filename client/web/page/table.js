// A game in progress: the seats, the stage, whose move it is, and the hand.

import { who } from "./cards.js";
import { bubble } from "./chat.js";
import { h } from "./dom.js";
import { actions, hand } from "./hand.js";
import { log } from "./panels.js";
import { prompt } from "./prompt.js";
import { stage } from "./stage.js";
import { myTurn, seated, state } from "./state.js";
import { goal } from "./story.js";
import { t } from "./words.js";

/** @type {(player: Player, seat: number) => string} */
function status({ name, bot }, seat) {
	const { status, needs } = state.outlook;
	if (status[name]) return t(`seat.${status[name]}`);
	if (needs[name]) return t("seat.needs", { points: needs[name] });
	return seat === state.view.seat ? t("seat.you") : bot ? t("seat.bot") : "";
}

/** @type {(player: Player, seat: number) => VNode} */
function chair(player, seat) {
	const { view } = state;
	const look = [seat === view.active && "active", seat === view.seat && "mine"];
	return h(
		"li",
		{ class: `seat seat${seat} ${look.filter(Boolean).join(" ")}`, "aria-current": !!look[0] },
		who(player.name),
		h("span", "unseen", t("seat.summary", { ...player })),
		h(
			"span",
			{ class: "figures", "aria-hidden": true, translate: "no" },
			h("b", { key: player.score, class: "score" }, player.score),
			h("span", "held", player.cards, player.bonus > 0 && h("em", "", `+${player.bonus}`)),
		),
		h("span", "drain", h("i", { "--part": Math.min(1, player.score / view.target) })),
		h("small", "", status(player, seat)),
	);
}

export function table() {
	const { view, room } = state;
	const count = view.turns_left;
	const talk = bubble(); // It takes the place of the target, and so covers nothing.
	const wins = room.settings.match;
	const aims = [goal(view), wins && t("table.match", { wins })].filter(Boolean).join(" · ");
	return h(
		"main",
		{ key: "table", class: `table ${myTurn() ? "yours" : ""}`, "data-phase": view.phase },
		h(
			"header",
			"",
			h("h1", talk && "unseen", room.warnings?.includes("unsaved") ? t("table.unsaved") : aims),
			talk,
			count !== undefined && h("b", "", t("table.last_round", { count })),
			h("b", "", t("table.deck", { count: view.deck })),
		),
		h("ol", { class: "seats", "aria-label": t("lobby.seats") }, view.players.map(chair)),
		stage(),
		prompt(),
		h(
			"div",
			{ key: "tray", class: "tray" },
			seated() ? hand() : h("div", "onlooker", log()),
			actions(),
		),
	);
}
