// The evening's standings, podium and awards, drawn as the host has worked them out.

import { art, who } from "./cards.js";
import { h } from "./dom.js";
import { known, seconds, t } from "./words.js";

const NAMED = 5; // The most people who are named on one step or for one award.
/** A mask, a magnifying glass, a bowl and a bolt. @type {Record<string, string>} */
const EMBLEMS = {
	liar: "M4 8q4 2 8 1 4 1 8-1c1 9-5 9-8 6-3 3-9 3-8-6zM7.5 12l1.5.5m6 0 1.5-.5",
	taster: "M5.5 10.5a5 5 0 1 0 10 0 5 5 0 1 0-10 0M14.5 14.5 18 18",
	dish: "M5 12h14c0 9-14 9-14 0zM10 12l5-7m-2 7 5-5",
	quick: "M13 4 7 13h5l-1 7 6-9h-5z",
};

/** How many wins take the match, in words. It is empty if there is no match. @type {(room: Room) => string} */
export const matchGoal = ({ settings: { match } }) =>
	match ? t(match === 1 ? "evening.match_one" : "evening.match", { count: match }) : "";

/** A star for each win, and a hollow one for each win that is still needed for the match. @type {(wins: number, goal?: number) => string} */
export const stars = (wins, goal = 0) =>
	Math.max(wins, goal) > 5 ? `★ ${wins}` : "★".repeat(wins).padEnd(goal, "☆");

/** @type {(names: string[]) => VNode} */
const roll = (names) =>
	h("div", names.length > 2 ? "roll many" : "roll", [
		names.slice(0, NAMED).map(who),
		names.length > NAMED && `+${names.length - NAMED}`,
	]);

/** @type {(room: Room, from?: number, until?: number) => Child} */
export function standings(room, from, until) {
	const row = (/** @type {Standing} */ { place, name, wins, points }) =>
		h(
			"li",
			{ key: name, class: `place${place}` },
			h("b", "medal", place),
			who(name),
			h(
				"span",
				{ class: "stars", role: "img", "aria-label": t("seat.wins", { wins }) },
				stars(wins, room.settings.match),
			),
			h("small", "", t("feat.dish", { number: points })),
		);
	const lines = room.evening?.standings;
	return lines && h("ol", "standings", lines.slice(from, until).map(row));
}

const hat = (/** @type {Standing} */ { place }) => place === 1 && art("hat");

/** People who tie share a step. `figure` draws one of them. @type {(room: Room, figure?: (line: Standing) => Child) => VNode} */
export function podium(room, figure = hat) {
	const step = (/** @type {number} */ place) => {
		const all = room.evening?.standings?.filter((line) => line.place === place) ?? [];
		return (
			all.length > 0 &&
			h(
				"li",
				`place${place}`,
				h("div", "figures", all.slice(0, NAMED).map(figure)),
				roll(all.map(({ name }) => name)),
				h("div", "step", h("b", "", place), stars(all[0].wins)),
			)
		);
	};
	return h("ol", "podium", [1, 2, 3].map(step));
}

/** @type {(room: Room) => Child} */
export function awards(room) {
	const award = (/** @type {Award} */ { kind, names, number }, /** @type {number} */ at) => {
		const feat = known(number === 1 ? `feat.${kind}_one` : "", `feat.${kind}`);
		return h(
			"li",
			{ "--nth": at },
			h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: EMBLEMS[kind] })),
			h("b", "", t(`award.${kind}`)),
			roll(names),
			h("small", "", t(feat, { number, seconds: seconds(number) })),
		);
	};
	const given = room.evening?.awards?.filter(({ kind }) => kind in EMBLEMS);
	return given && h("ul", "awards", given.map(award));
}
