// Where the focus goes, for those who use a keyboard or a screen reader. Large text makes the page
// scroll, so whatever wants an answer is also brought into view.

import { atTable, linger, mayTaste, playing, state } from "./state.js";

/** For each element that has been brought forward, the occasion on which it was. @type {Map<string, unknown>} */
const occasions = new Map();

/** @type {(selector: string) => HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/** Scroll to an element once for each new occasion. @type {(selector: string, occasion: unknown, focus?: boolean) => void} */
function bringForward(selector, occasion, focus) {
	if (occasion === occasions.get(selector)) return;
	occasions.set(selector, occasion);
	const element = occasion ? find(selector) : null;
	if (focus) element?.focus({ preventScroll: true });
	element?.scrollIntoView({ block: "nearest" });
}

/** @type {(draw: () => void) => void} */
export function keepingFocus(draw) {
	const focused = document.activeElement;
	const group = /** @type {HTMLElement | null} */ (focused?.closest("[tabindex='-1']"));
	draw();
	if (focused && !focused.isConnected) {
		const nearest = group?.isConnected ? group : find("[tabindex='-1']");
		(find(".open .panel") ?? nearest)?.focus({ preventScroll: true });
	}
	const { refusal, panel, step } = state;
	bringForward("[name=password]", refusal?.code === "password" && refusal, true);
	bringForward(".panel", panel, panel === "ask");
	bringForward(".banner", state.notice ?? (playing() && state.game.paused?.why));
	bringForward(".hero", state.joined && !atTable());
	bringForward(
		".stage > div",
		atTable() && (linger.moment?.id ?? (state.game.my_turn && state.game.phase)),
	);
	bringForward(".prompt", step);
	bringForward(".alert", !mayTaste() && find(".alert"));
	// The focus stops one Tab short of Taste, so that no key which is already down can press it.
	const typing = document.activeElement instanceof HTMLInputElement;
	bringForward(".stage", mayTaste() && state.window, !typing);
}
