// Look-ups in the host's tables of cards and dishes.

import { fetchJson } from "./words.js";

/** @type {Facts} */
export let facts;
/** Every dish, the smallest first. @type {string[][]} */
let dishes;

export async function learnFacts() {
	facts = await fetchJson("/facts.json");
	dishes = facts.dishes
		.map((_, bits) => facts.cards.filter((_, at) => bits & (1 << at)))
		.filter((cards) => typeof dish(cards) !== "string")
		.sort((one, other) => one.length - other.length);
}

/** @type {(cards: string[]) => string[]} */
export const inOrder = (cards) => facts.cards.flatMap((kind) => cards.filter((c) => c === kind));

/** @type {(cards: string[], kind: string) => number} */
export const copies = (cards, kind) => cards.filter((card) => card === kind).length;

/** @type {(cards: string[], taken: string[]) => string[]} */
export const without = (cards, taken) =>
	cards.filter((card, at) => copies(cards.slice(0, at), card) >= copies(taken, card));

/**
 * Each card's points in hand order, or the reason why these cards make no dish.
 * @type {(cards: string[]) => number[] | string}
 */
export function dish(cards) {
	if (new Set(cards).size < cards.length) return "two_of_a_kind";
	return facts.dishes[cards.reduce((bits, card) => bits | (1 << facts.cards.indexOf(card)), 0)];
}

/** What a dish adds to this seat's score. @type {(cards: string[], view: View) => number} */
export function gain(cards, view) {
	const each = dish(cards);
	if (typeof each === "string" || view.seat === undefined) return 0;
	const points = each.reduce((sum, one) => sum + one);
	const short = view.target - view.players[view.seat].score - points;
	return view.variants.includes("bullseye") && short && short < facts.cheapest ? 0 : points;
}

/** @type {(view: View) => string[][]} */
export const cookable = ({ hand }) =>
	dishes.filter((cards) => cards.every((c) => hand.includes(c)));

/** The dish in hand that adds most; empty if none adds anything. @type {(view: View) => string[]} */
export const bestDish = (view) =>
	cookable(view).reduce((best, cards) => (gain(cards, view) > gain(best, view) ? cards : best), []);

/** @type {(claim: string, cards: string[]) => boolean} */
export const isTrue = (claim, cards) => facts.truths[claim].includes(cards.join());
