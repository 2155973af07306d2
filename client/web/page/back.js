// The browser's Back button and edge swipe: they close what is open, and ask before leaving.

import { askToLeave } from "./menu.js";
import { set, state } from "./state.js";

const SPARE_ENTRIES = 2; // One to close a panel, and one to ask.

// Browsers skip over entries that were not made during a touch, so entries are added in advance.
function layEntries() {
	for (let depth = history.state?.depth ?? 0; depth < SPARE_ENTRIES; depth++) {
		history.pushState({ depth: depth + 1 }, "");
	}
}

/** Returns whether anything was open. */
export function closeSomething() {
	if (!state.panel && !state.step) return false;
	set(state.panel ? { panel: undefined } : { step: undefined });
	return true;
}

export function catchBack() {
	addEventListener("click", () => state.link !== "out" && layEntries());
	addEventListener("popstate", () => {
		if (!state.joined || state.closed) {
			history.back();
			return;
		}
		if (!closeSomething()) askToLeave();
		if (!history.state) layEntries();
	});
}
