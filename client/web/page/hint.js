// The host's advice, which the Hint panel lists and the tips draw on.

import { button, h } from "./dom.js";
import { choose } from "./hand.js";
import { transmit } from "./socket.js";
import { set, state } from "./state.js";
import { adviceLine, t } from "./words.js";

/** The advice for the present view. It is asked for once, and is undefined until it arrives. */
export function advice() {
	const { view, hint, link } = state;
	if (link === "online" && state.hintAsked !== view.rev && transmit({ type: "ask_hint" })) {
		state.hintAsked = view.rev;
	}
	return hint?.rev === view.rev ? hint.advice : undefined;
}

export function hint() {
	/** @type {(line: Advice) => VNode} */
	const row = (line) => {
		const pick = () => {
			choose(line.cards ?? []);
			set({ panel: undefined });
		};
		const offer = !!line.cards && !state.view.pause && button(t("hand.pick"), pick, "small");
		return h("li", "", h("div", "", adviceLine(line)), offer);
	};
	const lines = advice();
	return lines ? h("ul", "list", lines.map(row)) : h("p", "quiet", t("panel.thinking"));
}
