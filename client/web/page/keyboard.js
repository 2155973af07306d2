// A phone's keyboard covers the page without resizing it. This module finds what is left in view.

const SMALLEST_KEYBOARD = 100;
const WHOLE_TABLE = 548;

/** The greatest height seen at each width. @type {Map<number, number>} */
const tallest = new Map();

/** Fit the page to what is in view. Returns whether a keyboard has left too little for the table. */
export function fitAboveKeyboard() {
	const { width = 0, height = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
	const full = Math.max(tallest.get(width) ?? 0, height);
	tallest.set(width, full);
	const typing = !!document.activeElement?.closest(".panel");
	const cramped =
		typing && scale < 1.01 && height < Math.min(WHOLE_TABLE, full - SMALLEST_KEYBOARD);
	const { style } = document.documentElement;
	style.setProperty("--visible-top", `${offsetTop}px`);
	style.setProperty("--visible-height", `${height}px`);
	return cramped;
}
