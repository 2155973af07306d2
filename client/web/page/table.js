// A game in progress: the seats, the stage, whose move it is, and the hand.

import { actionButton } from "./actions.js";
import { blocks } from "./blocks.js";
import { who } from "./cards.js";
import { bubble } from "./chat.js";
import { h } from "./dom.js";
import { coach } from "./guide.js";
import { hand, moves } from "./hand.js";
import { history } from "./panels.js";
import { prompt } from "./prompt.js";
import { stage } from "./stage.js";
import { state } from "./state.js";
import { t } from "./words.js";

/** @type {(seat: Seat) => VNode} */
function chair({ name, colour, score, cards, bonus = 0, percent, status, active, mine }) {
	const look = ["seat", `seat${colour}`, active && "active", mine && "mine"];
	return h(
		"li",
		{ class: look.filter(Boolean).join(" "), "aria-current": !!active },
		who(name),
		h("span", "unseen", t("table.seat", { score, cards, bonus })),
		h(
			"span",
			{ class: "figures", "aria-hidden": true, translate: "no" },
			h("b", { key: score, class: "score" }, score),
			h("span", "held", cards, bonus > 0 && h("em", "", `+${bonus}`)),
		),
		h("span", "drain", h("i", { "--part": percent / 100 })),
		h("small", "", status),
	);
}

export function table() {
	const { aim, piles, seats, seated, my_turn, phase } = state.game;
	const talk = bubble(); // It takes the place of the target, and so covers nothing.
	const counts = piles.map((text) => h("b", "", text));
	const { guide } = state.scene;
	const look = `table ${my_turn ? "yours" : ""} ${guide ? (guide.text ? "guided" : "practising") : ""}`;
	const heading = h("h1", talk && "unseen", guide?.title ?? aim);
	const leave = guide && actionButton(guide.leave, "small");
	return h(
		"main",
		{ key: "table", class: look, "data-phase": phase },
		guide?.text ? coach(guide) : h("header", "", heading, talk, counts, leave),
		h("ol", { class: "seats", "aria-label": t("table.seats") }, seats.map(chair)),
		stage(),
		prompt(),
		h(
			"div",
			{ key: "tray", class: "tray" },
			seated ? hand() : h("div", "onlooker", blocks(state.game.watching), history()),
			moves(),
		),
	);
}
