// Labelled form controls, and buttons that send a request to the host.

import { button, field, h } from "./dom.js";
import { send } from "./link.js";
import { may, now, set } from "./state.js";

const DOUBLE_TAP = { ms: 400, pixels: 30 };

/** @type {(label: Child, control: VNode) => VNode} */
export const labelled = (label, control) => h("label", "setting", h("span", "", label), control);

/** Each option is a value, a label, and "no" if the label is not to be translated. @type {<T>(label: string, value: T, options: T[][], act: (value: T) => unknown) => VNode} */
export function select(label, value, options, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(options[Reflect.get(field(event), "selectedIndex")][0]);
	const choices = options.map(([value, text, translate]) =>
		h("option", { value, translate }, String(text)),
	);
	const key = options.map(([value]) => value).join();
	return labelled(label, h("select", { key, value, onchange }, choices));
}

/** @type {(label: Child, checked: boolean, act: (on: boolean) => unknown) => VNode} */
export function check(label, checked, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(field(event).checked);
	return labelled(label, h("input", { type: "checkbox", checked, onchange }));
}

/** A button that stays down. @type {(id: string, label: Child, on: boolean, act: (on: boolean) => unknown) => VNode} */
export const toggle = (id, label, on, act) =>
	button(label, () => act(!on), "toggle", { id, key: id, "aria-pressed": on });

/** A button that sends `message`, or nothing if the host would refuse it. @type {(label: Child, message: Message, look?: string, props?: Props) => Child} */
export function offer(label, message, look, props) {
	const key = [message.type, message.name].filter(Boolean).join(" ");
	/** @type {(event?: Event) => void} */
	const act = (event) => {
		const inPanel = event && field(event).closest(".panel");
		if (send(message) && inPanel) set({ panel: undefined });
	};
	return may(key) && button(label, act, look, { key, ...props });
}

// The second tap of two on a `data-once` button is dropped, whatever has slid under the finger.
let first = { at: -Infinity, x: 0, y: 0 };
/** @type {(event: MouseEvent) => void} */
function dropSecondTap(event) {
	const { clientX: x, clientY: y } = event;
	if (
		now() - first.at < DOUBLE_TAP.ms &&
		Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP.pixels
	) {
		event.preventDefault();
		event.stopPropagation();
	} else if (field(event).closest("[data-once]")) first = { at: now(), x, y };
}
addEventListener("click", dropSecondTap, true);
