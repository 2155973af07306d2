// The host's tables of cards and timings.

import { fetchJson } from "./words.js";

/** @type {Facts} */
export let facts;

export async function learnFacts() {
	facts = await fetchJson("/facts.json");
}

/** @type {(cards: string[]) => string[]} */
export const inOrder = (cards) => facts.cards.flatMap((kind) => cards.filter((c) => c === kind));

/** @type {(cards: string[] | undefined, kind: string) => number} */
export const copies = (cards = [], kind) => cards.filter((card) => card === kind).length;
