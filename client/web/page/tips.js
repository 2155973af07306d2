// A newcomer's first game: one short tip at each first.

import { back, face } from "./cards.js";
import { button, h } from "./dom.js";
import { bestDish, facts, gain } from "./facts.js";
import { save, saved } from "./saved.js";
import { deciding, guard, myTurn, playing, state } from "./state.js";
import { t } from "./words.js";

const LIE = "shrimp"; // The claim that draws most.

/** The tip that was last on screen. It has been read once the game moves on. @type {{id: string, rev: number} | undefined} */
let showing;

/** @type {(id: string) => void} */
const markRead = (id) => save({ tips: [...(saved.tips ?? []), id] });

/** The first of these that is still to be read. @type {(...ids: (string | false)[]) => string | undefined} */
function due(...ids) {
	const { rev, pause } = state.view;
	if (showing && showing.rev !== rev) {
		markRead(showing.id);
		showing = undefined;
	}
	if (saved.taught || pause || state.hidden) return undefined;
	const id = ids.find((one) => one && !saved.tips?.includes(one)) || undefined;
	if (id) showing = { id, rev };
	return id;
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
	const { view } = state;
	if (!playing() || !myTurn() || view.window) return undefined;
	const dish = bestDish(view);
	const decoy = [...view.hand].reverse().find((card) => card !== LIE);
	const mayLie = !!decoy && view.deck > 0 && !view.caught && !view.used.includes("protein");
	const id =
		view.phase === "put_back"
			? due("keep")
			: due("turn", dish.length > 0 && "dish", mayLie && "lie");
	if (!id) return undefined;
	const text = t(`tip.${id}`, {
		target: view.target,
		points: gain(dish, view),
		card: decoy && t(`short.${decoy}`),
		claim: t(`claim.${LIE}`),
		count: Math.min(facts.draws[LIE], view.deck),
	});
	const next = () => {
		markRead(id);
		showing = undefined;
		state.redraw();
	};
	return [
		h("div", "scene", h("div", "cards", id === "lie" ? back() : face("noodles")), h("p", "", text)),
		h("div", "row", never(), button(t("tip.next"), next, "primary small", { id: "next-tip" })),
	];
}

/** A tip in the prompt's place, clear of the claim and its buttons. */
export function tasteTip() {
	if (!deciding() || guard.answered || !due("taste")) return undefined;
	return h("div", { key: "tip", class: "prompt tip" }, h("p", "", t("tip.taste")), never());
}
