// What a finished game's record shows: client/model/review.py. A test holds the two alike.

import { isTrue } from "./facts.js";

/** Every discard that was a lie and went untasted. @type {(record: GameRecord) => GameEvent[]} */
export function bluffs({ events }) {
	const claims = events.filter(({ type }) => ["discarded", "tasted", "untasted"].includes(type));
	return claims.filter(
		({ type, claim, cards }, at) =>
			type === "discarded" && claims[at + 1]?.type === "untasted" && cards && !isTrue(claim, cards),
	);
}

/** The first of the dishes that scored most. @type {(record: GameRecord) => GameEvent | undefined} */
export const topDish = ({ events }) =>
	events.filter(({ type }) => type === "cooked").sort((one, other) => other.points - one.points)[0];

/** Everyone's score before the first turn, and after each. @type {(record: GameRecord) => number[][]} */
export function scoreHistory({ names, events }) {
	const rows = [names.map(() => 0)];
	for (const { type, seat, score, points } of events) {
		const row = rows[rows.length - 1];
		if (type === "turn") rows.push([...row]);
		if (type === "cooked") row[seat] = score;
		if (type === "fined") row[seat] = Math.max(0, row[seat] - points);
	}
	return rows;
}

/** The phrase that says why a record shows nobody else's bluffs. @type {(record: GameRecord) => string} */
export function whySecret({ events }) {
	return events.some(({ type }) => type === "moved") ? "recap.moved" : "recap.secret";
}
