// A private screen, such as the lesson: the coach's words, and a ring round what to tap next.

import { actionButton } from "./actions.js";
import { h } from "./dom.js";
import { copies } from "./facts.js";
import { state } from "./state.js";

/** How many copies of this card are still to be picked. It is negative if too many are. @type {(card: string) => number} */
const lacking = (card) => copies(state.scene.guide?.cards, card) - copies(state.picks, card);

/** The scene's cue for what is picked and open at this instant. */
export function cue() {
	const { cards = [], cues = [] } = state.scene.guide ?? {};
	const cueFor = (/** @type {string} */ moment) => cues.find(({ when }) => when === moment);
	const extra = cards.length > 0 && state.picks.some((card) => lacking(card) < 0);
	const picks = extra ? "extra" : cards.some(lacking) ? "short" : "ready";
	if (!state.step) return cueFor(picks);
	return (picks === "ready" && cueFor(state.step)) || cueFor("astray");
}

/** The class of the button with this id. @type {(id: string) => string} */
export const cued = (id) => (cue()?.press === id ? "cued" : "");

/** @type {(card: string) => string} */
export function cuedCard(card) {
	const { when, press } = cue() ?? {};
	const due = when === "extra" ? lacking(card) < 0 : when === "short" && lacking(card) > 0;
	return due && !press ? "cued" : "";
}

/** @type {(guide: Guide) => VNode} */
export const coach = ({ title, text, leave }) =>
	h(
		"header",
		{ key: "coach", class: "coach" },
		h("div", { role: "status" }, h("h1", "", title), h("p", "", text)),
		actionButton(leave, "small"),
	);
