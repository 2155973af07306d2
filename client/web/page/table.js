// A game in progress: the seats, the stage, whose move it is, and the hand.

import { who } from "./cards.js";
import { h } from "./dom.js";
import { facts } from "./facts.js";
import { actions, hand } from "./hand.js";
import { log } from "./panels.js";
import { prompt } from "./prompt.js";
import { goal } from "./settings.js";
import { stage } from "./stage.js";
import { myTurn, seated, speech, state } from "./state.js";
import { said, t } from "./words.js";

/** @type {(player: Player, seat: number) => string} */
function status(player, seat) {
	const { window, active, caught, target, phase } = state.view;
	if (!player.connected) return t(player.bot ? "seat.stand_in" : "seat.away");
	if (window?.waiting.includes(seat)) return t("seat.deciding");
	if (window?.passed?.includes(seat)) return t("seat.passed");
	if (seat === active && caught) return t("seat.caught");
	if (player.passing) return t("seat.passing");
	const points = target - player.score;
	if (points > 0 && points <= facts.dearest && phase !== "over") return t("seat.needs", { points });
	if (player.leaving) return t("seat.leaving");
	return seat === state.view.seat ? t("seat.you") : player.bot ? t("seat.bot") : "";
}

/** @type {(player: Player, seat: number) => VNode} */
function chair(player, seat) {
	const { view } = state;
	const words = speech(player.name);
	const look = [seat === view.active && "active", seat === view.seat && "mine", words && "speaks"];
	const side = seat / Math.max(1, view.players.length - 1);
	return h(
		"li",
		{ class: `seat seat${seat} ${look.filter(Boolean).join(" ")}`, "aria-current": !!look[0] },
		who(player.name),
		h("span", "unseen", t("seat.summary", { ...player })),
		h(
			"span",
			{ class: "figures", "aria-hidden": true },
			h("b", { key: player.score, class: "score" }, player.score),
			h("span", "held", player.cards, player.bonus > 0 && h("em", "", `+${player.bonus}`)),
		),
		h("span", "drain", h("i", { "--part": Math.min(1, player.score / view.target) })),
		h("small", "", status(player, seat)),
		words && h("bdi", { class: "bubble", "--side": side }, said(words)),
	);
}

export function table() {
	const { view, room } = state;
	const out = view.players.reduce((rest, { cards }) => rest - cards, facts.deck - view.deck);
	const count = view.turns_left;
	const wins = room.settings.match;
	const aims = [goal(view), wins && t("table.match", { wins })].filter(Boolean).join(" · ");
	return h(
		"main",
		{ key: "table", class: `table ${myTurn() ? "yours" : ""}`, "data-phase": view.phase },
		h(
			"header",
			"",
			h("h1", "", count === undefined ? aims : t("table.last_round", { count })),
			!!room.warnings?.includes("unsaved") && h("span", "", t("table.unsaved")),
			out > 0 && h("span", "", t("table.out", { count: out })),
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
