// The evening's standings, podium and awards.

import { art, who } from "./cards.js";
import { h } from "./dom.js";

/** A mask, a magnifying glass, a bowl, a bolt and a nose. @type {Record<string, string>} */
const EMBLEMS = {
	liar: "M4 8q4 2 8 1 4 1 8-1c1 9-5 9-8 6-3 3-9 3-8-6zM7.5 12l1.5.5m6 0 1.5-.5",
	taster: "M5.5 10.5a5 5 0 1 0 10 0 5 5 0 1 0-10 0M14.5 14.5 18 18",
	dish: "M5 12h14c0 9-14 9-14 0zM10 12l5-7m-2 7 5-5",
	quick: "M13 4 7 13h5l-1 7 6-9h-5z",
	nose: "M12 4c0 5-4 8-4 11 0 4 8 4 8 0M10.5 15.5h3M17.5 7q2 1.5 0 3t0 3",
};

/** @type {(roll: Roll) => VNode} */
const roll = ({ names, more }) =>
	h("div", names.length > 2 ? "roll many" : "roll", names.map(who), more);

/** @type {(places: Place[], figure?: (name: Name) => Child) => VNode} */
export function standings(places, figure) {
	const row = (/** @type {Place} */ { place, name, stars, wins, note }) =>
		h(
			"li",
			{ key: name.join(""), class: `place${place}` },
			h("b", "medal", place),
			figure?.(name),
			who(name),
			h("span", { class: "stars", role: "img", "aria-label": wins }, stars),
			h("small", "", note),
		);
	return h("ol", "standings", places.map(row));
}

const hats = (/** @type {Step} */ step) =>
	step.place === 1 && step.roll.names.map(() => art("hat"));

/** `figures` draws the people on one step. @type {(podium: Podium, figures?: (step: Step) => Child) => VNode} */
export function podium({ steps }, figures = hats) {
	const drawn = steps.map((step) =>
		h(
			"li",
			`place${step.place}`,
			h("div", "figures", figures(step)),
			roll(step.roll),
			h("div", "step", h("b", "", step.place), step.stars),
		),
	);
	return h("ol", "podium", drawn);
}

/** @type {(awards: Awards) => VNode} */
export function awards({ prizes }) {
	const drawn = prizes.map((prize, at) =>
		h(
			"li",
			{ "--nth": at },
			h(
				"svg",
				{ viewBox: "0 0 24 24", "aria-hidden": true },
				h("path", { d: EMBLEMS[prize.kind] }),
			),
			h("b", "", prize.title),
			roll(prize.roll),
			h("small", "", prize.feat),
		),
	);
	return h("ul", "awards", drawn);
}
