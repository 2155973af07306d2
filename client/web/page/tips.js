// A newcomer's tips. The scene has those that fit, and the page remembers which have been read.

import { back, face } from "./cards.js";
import { button, h } from "./dom.js";
import { save, saved } from "./saved.js";
import { guard, stageIsBusy, state } from "./state.js";
import { t } from "./words.js";

/** The tip that was last on screen. It counts as read once the game moves on. @type {{id: string, rev: number} | undefined} */
let showing;

function markRead() {
	if (showing) save({ tips: [...(saved.tips ?? []), showing.id] });
	showing = undefined;
}

/** The first tip that is still to be read, and that may be shown now. */
function due() {
	const { rev, tips = [] } = state.game;
	if (showing?.rev !== rev) markRead();
	if (saved.taught || state.hidden || state.link !== "online") return undefined;
	const tip = tips.find(({ id, waits }) => !saved.tips?.includes(id) && !(waits && stageIsBusy()));
	if (tip) showing = { id: tip.id, rev };
	return tip;
}

/** @type {(on: boolean) => void} */
export function showTips(on) {
	save({ taught: !on, tips: [] });
	showing = undefined;
	state.redraw();
}

const never = () => button(t("tip.never"), () => showTips(false), "small", { id: "no-tips" });

/** A tip for the stage, on this player's own turn, when no claim can come. */
export function turnTip() {
	const tip = due();
	const next = () => {
		markRead();
		state.redraw();
	};
	return (
		tip && [
			h(
				"div",
				"scene",
				h("div", "cards", tip.card ? face(tip.card) : back()),
				h("p", "", tip.text),
			),
			h("div", "row", never(), button(t("tip.next"), next, "primary small", { id: "next-tip" })),
		]
	);
}

/** This tip takes the prompt's place, so that it stays clear of the claim and its buttons. */
export function tasteTip() {
	const tip = state.game.claimed && !guard.answered && due();
	return tip && h("div", { key: "tip", class: "prompt tip" }, h("p", "", tip.text), never());
}
