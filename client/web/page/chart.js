// A chart of curves, with a legend and numbered pins.

import { who } from "./cards.js";
import { h } from "./dom.js";

const DASHES = ["", "7 5", "1 6", "12 5 1 5", "14 6"]; // These tell the curves apart without colour.

/** @type {(chart: Chart) => Child} */
export function chart({ label, marks, curves, pins = [] }) {
	/** @type {(at: number, d: string) => VNode} */
	const line = (at, d) =>
		h("path", {
			class: `line seat${curves[at].colour}`,
			d,
			"stroke-dasharray": DASHES[at] || undefined,
		});
	const paths = curves.map(({ points, filled }, at) => {
		const d = `M${points.map((value, nth) => (nth % 2 ? 100 - value : value))}`;
		return [filled && h("path", { class: "hill", d: `${d}V100H0Z` }), line(at, d)];
	});
	const legend = curves.flatMap(({ name, figure }, at) => {
		const sample = h("svg", { viewBox: "0 0 28 8", "aria-hidden": true }, line(at, "M2 4H26"));
		return name ? [h("li", "", sample, who(name), h("b", "", figure))] : [];
	});
	const rules = marks.map((_, at) => `M0 ${(100 * at) / (marks.length - 1)}H100`).join("");
	const drawing = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
	const svg = h(
		"svg",
		{ ...drawing, "aria-label": label },
		h("path", { class: "rule", d: rules }),
		paths,
	);
	const axis = marks.map((mark) => h("span", "", mark));
	return [
		h("div", "plot", h("div", "axis", axis), h("div", "area", svg, pinned(pins))),
		legend.length > 0 && h("ol", "ranking", legend),
	];
}

/** A pin sits on its point, unless it would hide an earlier pin there. @type {(pins: number[][]) => Child} */
function pinned(pins) {
	/** @type {number[][]} */
	const taken = [];
	return pins.map(([x, y], at) => {
		const left = Math.min(Math.max(x, 4), 96);
		const hides = (/** @type {number} */ top) =>
			taken.some(([across, down]) => Math.abs(across - left) < 12 && Math.abs(down - top) < 20);
		let top = 100 - y;
		while (hides(top)) top += y > 50 ? 5 : -5;
		taken.push([left, top]);
		return h("span", { class: "pin", "--x": `${left}%`, "--y": `${top}%` }, at + 1);
	});
}
