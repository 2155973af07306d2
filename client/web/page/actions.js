// A scene's actions as buttons, and what pressing one does. The page knows no action by name.

import { button, h, icon, plain } from "./dom.js";
import { inOrder } from "./facts.js";
import { cued } from "./guide.js";
import { send } from "./link.js";
import { ask, isSlow, linger, notify, set, state } from "./state.js";

/** @type {(cards: string[]) => void} */
export function choose(cards) {
	linger.clear();
	set({ picks: inOrder(cards), step: undefined, notice: undefined, hidden: false });
}

/** @type {(action: Action) => void} */
export function perform(action) {
	const { label, why_not, asks, picks, opens, sends = [], closes } = action;
	if (why_not) notify(why_not);
	else if (asks) ask(asks.text, ...asks.answers.map(answerWith));
	else if (!sends.every(send)) return;
	else if (picks?.length) {
		state.panel = undefined;
		choose(picks);
	} else {
		// If the connection is lost before the host's next scene, the player is told of this.
		if (sends.length && !action.repeats) state.unanswered = label;
		if (opens || closes) set({ panel: opens || undefined });
	}
}

/** @type {(action: Action) => Answer} */
const answerWith = (action) => [action.label, () => perform(action)];

/** An action that is not possible keeps its place, and says why when it is pressed. @type {(action: Action, look?: string, press?: () => void) => Child} */
export function actionButton(action, look = "", press = () => perform(action)) {
	const { id, label, detail, about, on } = action;
	if (action.once_slow && !isSlow()) return undefined;
	const picture = action.icon && icon(action.icon);
	const looks = [picture ? "icon" : look, action.main && "primary", on !== undefined && "toggle"];
	return button(
		picture || (detail ? [h("b", "", label), h("small", "", detail)] : label),
		press,
		[...looks, cued(id)].filter(Boolean).join(" "),
		{
			id: id.includes(" ") ? undefined : id,
			key: id,
			"aria-pressed": on,
			"aria-disabled": !!action.why_not,
			// In a list, the same label stands beside many names.
			"aria-label":
				about && look === "small" ? `${label}: ${plain(about)}` : picture ? label : undefined,
			"data-once": (action.sends?.length || action.asks) && !action.repeats ? "" : undefined,
		},
	);
}

/** @type {(actions?: Action[], look?: string) => Child} */
export const actionButtons = (actions = [], look = "") =>
	actions.map((action) => actionButton(action, look));
