// A finished game: who won, how the scores climbed, and every bluff that got through.

import { art, plate, who } from "./cards.js";
import { h } from "./dom.js";
import { bluffs, scoreHistory, topDish } from "./sums.js";
import { cardNames, sentence, t } from "./words.js";

const DASHES = ["", "7 5", "1 6", "12 5 1 5", "14 6"]; // Lines differ without colour too.

/** @type {(record: GameRecord) => VNode} */
function chart(record) {
	const { names, target, scores } = record;
	const rows = scoreHistory(record);
	const top = Math.max(target, ...rows.map((row) => Math.max(...row)));
	const x = (/** @type {number} */ at) => 30 + (at * 280) / Math.max(1, rows.length - 1);
	const y = (/** @type {number} */ score) => 112 - (score * 102) / top;
	const line = (/** @type {number} */ seat, /** @type {string} */ d) =>
		h("path", { class: `line seat${seat}`, d, "stroke-dasharray": DASHES[seat] || undefined });
	const ranked = [...names.keys()].sort((one, other) => scores[other] - scores[one]);
	return h(
		"section",
		"box",
		h("h2", "", t("recap.chart")),
		h(
			"svg",
			{ class: "chart", viewBox: "0 0 320 120", role: "img", "aria-label": t("recap.chart") },
			[0, target].map((score) => [
				h("path", { class: "rule", d: `M30 ${y(score)}H310` }),
				h("text", { x: 24, y: y(score) + 4 }, score),
			]),
			names.map((_, seat) => line(seat, `M${rows.map((row, at) => `${x(at)} ${y(row[seat])}`)}`)),
		),
		h(
			"ol",
			"ranking",
			ranked.map((seat) =>
				h(
					"li",
					"",
					h("svg", { viewBox: "0 0 28 8", "aria-hidden": true }, line(seat, "M2 4H26")),
					who(names[seat]),
					h("b", "", scores[seat]),
				),
			),
		),
	);
}

/** @type {(record: GameRecord) => Child} */
export function recap(record) {
	const { names, events, seat } = record;
	const won = events.find(({ type }) => type === "won");
	const best = topDish(record);
	const lies = bluffs(record);
	const bluff = (/** @type {GameEvent} */ { seat, claim, cards = [] }) => {
		const fields = { name: names[seat], claim: t(`claim.${claim}`), cards: cardNames(cards) };
		return h("li", "", h("span", "tiles", cards.map(art)), t("recap.bluff", fields));
	};
	return [
		h(
			"header",
			"hero winner",
			art("hat"),
			h("h1", "large stamp", won ? sentence(won, names, seat) : t("prompt.over")),
		),
		chart(record),
		h(
			"section",
			"box",
			h("h2", "", t("recap.bluffs", { count: lies.length })),
			lies.length > 0 && h("ul", "list", lies.map(bluff)),
			!record.revealed
				? h("p", "", t("recap.secret"))
				: !lies.length && h("p", "", t("recap.none")),
		),
		best &&
			h(
				"section",
				"box",
				h("h2", "", t("recap.best", { name: names[best.seat], points: best.points })),
				plate(best.cards ?? []),
			),
	];
}
