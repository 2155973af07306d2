// The Hint panel. The host works the advice out, as it would be for the terminal.

import { button, h } from "./dom.js";
import { choose } from "./hand.js";
import { transmit } from "./socket.js";
import { playing, seated, set, state } from "./state.js";
import { adviceLine, known, t } from "./words.js";

/** The update whose hint has been asked for. @type {string | undefined} */
let asked;

export const mayHint = () => playing() && seated() && state.room.settings.hints;

export function hint() {
	const { view, hint, link } = state;
	const key = `${view.rev} ${view.seat}`;
	if (link !== "online") asked = undefined;
	else if (asked !== key && transmit({ type: "ask_hint" })) asked = key;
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
