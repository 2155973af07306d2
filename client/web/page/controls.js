// Labelled form controls, the table's settings, and the guard against a double tap.

import { field, h, plain } from "./dom.js";
import { send } from "./link.js";
import { now, state } from "./state.js";

const DOUBLE_TAP = { ms: 400, pixels: 30 };

/** @type {(label: Child, control: VNode) => VNode} */
const labelled = (label, control) => h("label", "setting", h("span", "", label), control);

/** `act` is given the place of the option that was chosen. @type {(label: string, chosen: number, options: string[], act: (place: number) => unknown) => VNode} */
export function select(label, chosen, options, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(Number(field(event).value));
	const choices = options.map((text, value) =>
		h(
			"option",
			{ value: String(value), translate: text === plain(text) ? undefined : "no" },
			plain(text),
		),
	);
	return labelled(
		label,
		h("select", { key: options.join(), value: String(chosen), onchange }, choices),
	);
}

/** @type {(label: Child, checked: boolean, act: (on: boolean) => unknown) => VNode} */
export function check(label, checked, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(field(event).checked);
	return labelled(label, h("input", { type: "checkbox", checked, onchange, "data-once": "" }));
}

/**
 * Changes of settings that the host has not answered. Only the first has been sent, because each
 * option's request is made for the settings as they are, and would undo an earlier change.
 * @type {{id: string, place: number}[]}
 */
const wanted = [];
/** Each setting as it was last drawn. @type {Map<string, Choice>} */
const latest = new Map();

function sendFirst() {
	const [{ id, place }] = wanted;
	if (!latest.get(id)?.options[place]?.sends.every(send)) wanted.length = 0;
}

/** Call when the host's answer has been drawn, or with `lost` when none will come. @type {(lost?: boolean) => void} */
export function settingAnswered(lost) {
	if (!wanted.splice(0, lost ? wanted.length : 1).length) return;
	if (wanted.length) sendFirst();
	state.redraw();
}

/** @type {(choice: Choice) => VNode} */
export function setting(choice) {
	const { id, label, about, options } = choice;
	latest.set(id, choice);
	const chosen = wanted.filter((one) => one.id === id).pop()?.place ?? choice.chosen;
	const change = (/** @type {number | boolean} */ place) => {
		if (wanted.push({ id, place: Number(place) }) === 1) sendFirst();
		state.redraw();
	};
	if (choice.switch) return check([label, about && h("small", "", about)], chosen > 0, change);
	return select(
		label,
		chosen,
		options.map((option) => option.label),
		change,
	);
}

// The second tap of two on a `data-once` control is dropped, whatever has slid under the finger.
let first = { at: -Infinity, x: 0, y: 0 };
/** @type {(event: MouseEvent) => void} */
function dropSecondTap(event) {
	const { clientX: x, clientY: y, detail } = event;
	if (!detail && !x && !y) return; // A key has pressed it.
	if (
		now() - first.at < DOUBLE_TAP.ms &&
		Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP.pixels
	) {
		event.preventDefault();
		event.stopPropagation();
	} else if (field(event).closest("[data-once]")) first = { at: now(), x, y };
}
addEventListener("click", dropSecondTap, true);
