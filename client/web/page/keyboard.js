// A phone's keyboard covers the page without resizing it. This module finds what is left in view.

const SMALLEST_KEYBOARD = 100;
const WHOLE_TABLE = 548;

/** The greatest height seen at each width. @type {Map<number, number>} */
const tallest = new Map();
let covered = false;

/** Whether a keyboard has left too little for the table. */
export const cramped = () => covered && !!document.activeElement?.closest(".panel");

/** Call when the viewport changes, and not for each drawing: reading it lays the page out. */
export function fitToView() {
	const { width = 0, height = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
	const full = Math.max(tallest.get(width) ?? 0, height);
	tallest.set(width, full);
	covered = scale < 1.01 && height < Math.min(WHOLE_TABLE, full - SMALLEST_KEYBOARD);
	const { style } = document.documentElement;
	style.setProperty("--visible-top", `${offsetTop}px`);
	style.setProperty("--visible-height", `${height}px`);
}
