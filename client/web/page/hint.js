// The Hint panel. The host works the advice out, as it would be for the terminal.

import { button, h } from "./dom.js";
import { choose } from "./hand.js";
import { transmit } from "./socket.js";
import { playing, seated, set, state } from "./state.js";
import { adviceLine, known, t } from "./words.js";

export const mayHint = () => playing() && seated() && state.room.settings.hints;

export function toggleHint() {
	const panel = state.panel === "hint" ? undefined : "hint";
	set({ panel, hidden: false, hint: undefined, hintAsked: undefined });
}

/** While it is open, it asks again at each move. */
export function hint() {
	const { view, hint, link } = state;
	if (link !== "online") state.hintAsked = undefined;
	else if (state.hintAsked !== view.rev && transmit({ type: "ask_hint" })) {
		state.hintAsked = view.rev;
	}
	if (hint?.rev !== view.rev) return h("p", "quiet", t("panel.thinking"));

	/** @type {(advice: Advice) => VNode} */
	const row = (advice) => {
		const { cards } = advice;
		const pick = () => {
			choose(cards ?? []);
			set({ panel: undefined });
		};
		const offer = !!cards && !view.pause && button(t("hand.pick"), pick, "small");
		return h("li", "", h("div", "", adviceLine(advice)), offer);
	};
	return h("ul", "list", hint.advice.filter(({ kind }) => known(`hint.${kind}`)).map(row));
}
