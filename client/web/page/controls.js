// Labelled form controls.

import { button, field, h } from "./dom.js";

/** @type {(label: Child, control: VNode) => VNode} */
export const labelled = (label, control) => h("label", "setting", h("span", "", label), control);

/** @type {<T>(label: string, value: T, options: T[][], act: (value: T) => unknown) => VNode} */
export function select(label, value, options, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(options[Reflect.get(field(event), "selectedIndex")][0]);
	const choices = options.map(([value, text]) => h("option", { value }, String(text)));
	const key = options.map(([value]) => value).join();
	return labelled(label, h("select", { key, value, onchange }, choices));
}

/** @type {(label: Child, checked: boolean, act: (on: boolean) => unknown) => VNode} */
export function check(label, checked, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(field(event).checked);
	return labelled(label, h("input", { type: "checkbox", checked, onchange }));
}

/** A button that stays down. @type {(id: string, label: string, on: boolean, act: (on: boolean) => unknown) => VNode} */
export const toggle = (id, label, on, act) =>
	button(label, () => act(!on), "toggle", { id, key: id, "aria-pressed": on });
