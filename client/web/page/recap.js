// The recap of a finished game: who won, how the scores climbed, and the bluffs that got through.

import { art, plate, who } from "./cards.js";
import { h } from "./dom.js";
import { awards, matchGoal, podium, standings } from "./podium.js";
import { plot, reviewBox } from "./review.js";
import { state } from "./state.js";
import { bluffLine, noBluffs } from "./story.js";
import { sentence, t } from "./words.js";

const DASHES = ["", "7 5", "1 6", "12 5 1 5", "14 6"]; // These tell the lines apart without colour.

/** @type {(heading: string, ...content: Child[]) => VNode} */
const box = (heading, ...content) => h("section", "box", h("h2", "", heading), content);

/** @type {(record: GameRecord) => VNode} */
function chart(record) {
	const { names, target, scores } = record;
	const rows = record.recap.scores;
	const top = Math.max(target, ...rows.map((row) => Math.max(...row)));
	const x = (/** @type {number} */ at) => (at * 100) / Math.max(1, rows.length - 1);
	const y = (/** @type {number} */ score) => 100 - (score * 100) / top;
	const line = (/** @type {number} */ seat, /** @type {string} */ d) =>
		h("path", { class: `line seat${seat}`, d, "stroke-dasharray": DASHES[seat] || undefined });
	const ranked = [...names.keys()].sort((one, other) => scores[other] - scores[one]);
	const climb = (/** @type {number} */ seat) =>
		line(seat, `M${rows.map((row, at) => `${x(at)} ${y(row[seat])}`)}`);
	const legend = (/** @type {number} */ seat) => {
		const sample = h("svg", { viewBox: "0 0 28 8", "aria-hidden": true }, line(seat, "M2 4H26"));
		return h("li", "", sample, who(names[seat]), h("b", "", scores[seat]));
	};
	const drawing = plot(t("recap.chart"), [String(top), "0"], [...names.keys()].map(climb));
	return box(t("recap.chart"), drawing, h("ol", "ranking", ranked.map(legend)));
}

/** @type {(record: GameRecord) => VNode} */
function liesBox(record) {
	const { names, revealed } = record;
	const lies = record.recap.bluffs;
	const bluff = (/** @type {Recap["bluffs"][0]} */ lie) =>
		h("li", "", h("span", "tiles", lie.cards.map(art)), bluffLine(lie, names));
	// A record that is not revealed holds the reader's own bluffs, and no others.
	const counted = revealed || record.seat !== undefined;
	return h(
		"section",
		"box",
		counted && h("h2", "", t(revealed ? "recap.bluffs" : "recap.own", { count: lies.length })),
		lies.length > 0 && h("ul", "list", lies.map(bluff)),
		!(revealed && lies.length) && h("p", "", noBluffs(record)),
	);
}

export function standingsBox() {
	const { room } = state;
	const heading = h("h2", "split", t("evening.standings"), h("small", "", matchGoal(room)));
	return !!room.evening?.standings && h("section", "box", heading, standings(room));
}

/** The boxes that are shown at the end of a match or of the evening. */
export function podiumBoxes() {
	const { room } = state;
	return [
		!!room.evening?.standings && h("section", "box", podium(room)),
		!!room.evening?.awards && box(t("evening.awards"), awards(room)),
		standingsBox(),
	];
}

/** `next` is whatever must be settled before the next game. @type {(record: GameRecord, next: Child) => Child} */
export function recap(record, next) {
	const { names, winners, seat } = record;
	const { room } = state;
	const best = record.recap.best_dish;
	const champions = room.match_winners;
	const result = /** @type {GameEvent} */ (
		champions ? { type: "match_won", names: champions } : { type: "won", winners }
	);
	return [
		h("header", "hero winner", art("hat"), h("h1", "large stamp", sentence(result, names, seat))),
		next,
		reviewBox(record),
		champions ? podiumBoxes() : standingsBox(),
		chart(record),
		liesBox(record),
		best && box(t("recap.best", { ...best, name: names[best.seat] }), plate(best.cards ?? [])),
	];
}
