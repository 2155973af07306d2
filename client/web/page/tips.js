// A newcomer's first game: one short tip, the first time that each kind of decision comes up.

import { back, face } from "./cards.js";
import { button, h } from "./dom.js";
import { bestDish, facts, gain } from "./facts.js";
import { advice } from "./hint.js";
import { save, saved } from "./saved.js";
import { guard, may, state } from "./state.js";
import { cardNames, t } from "./words.js";

const BOLDEST_CLAIM = "shrimp";

/** The tip that was last on screen. It counts as read once the game moves on. @type {{id: string, rev: number} | undefined} */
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
	if (saved.taught || pause || state.hidden || state.link !== "online") return undefined;
	return ids.find((one) => one && !saved.tips?.includes(one)) || undefined;
}

/** @type {(on: boolean) => void} */
export function showTips(on) {
	save({ taught: !on, tips: [] });
	showing = undefined;
	state.redraw();
}

const never = () => button(t("tip.never"), () => showTips(false), "small", { id: "no-tips" });

/** The tip on lying names the hint's bluff, or no card if there is none. It waits for the hint. */
function lieTip() {
	const lines = may("ask_hint") ? advice() : [];
	const { cards, claim = BOLDEST_CLAIM } = lines?.find(({ kind }) => kind === "bluff") ?? {};
	const count = Math.min(facts.draws[claim], state.view.deck);
	const fields = { card: cardNames(cards), claim: t(`claim.${claim}`), count };
	return lines && t(cards ? "tip.lie" : "tip.lie_any", fields);
}

/**
 * A tip for the stage, on this player's own turn, when no claim can come. The very first is shown
 * at once. The others wait while the stage is `busy` with a dish or a verdict.
 * @type {(busy: boolean) => Child}
 */
export function turnTip(busy) {
	const { view } = state;
	const dish = bestDish(view);
	const mayLie = may("discard_protein") && view.hand.length > 0 && view.deck > 0;
	const later = [
		may("put_back") && "keep",
		may("cook") && dish.length > 0 && "dish",
		mayLie && "lie",
	];
	const id = due(may("cook") && "turn", ...(busy ? [] : later));
	if (!id) return undefined;
	const fields = { target: view.target, points: gain(dish, view) };
	const text = id === "lie" ? lieTip() : t(`tip.${id}`, fields);
	if (!text) return undefined;
	showing = { id, rev: view.rev };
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

/** This tip takes the prompt's place, so that it stays clear of the claim and its buttons. */
export function tasteTip() {
	if (!may("challenge") || guard.answered || !due("taste")) return undefined;
	showing = { id: "taste", rev: state.view.rev };
	return h("div", { key: "tip", class: "prompt tip" }, h("p", "", t("tip.taste")), never());
}
