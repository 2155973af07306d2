// Cards, drawn.

import { h } from "./dom.js";
import { facts } from "./facts.js";
import { cardNames, listed, t } from "./words.js";

/** @type {(name: string) => VNode} */
export const art = (name) =>
	h("span", { class: "art", "--at": [...facts.cards, "wok", "hat"].indexOf(name) });

export const back = () => h("span", "card back");

/** A card face up. @type {(card: string, points?: number, at?: number) => VNode} */
export const face = (card, points, at = 0) =>
	h(
		"span",
		{ class: `card ${card}`, key: card + at, "--nth": at },
		art(card),
		h("span", "name", t(`short.${card}`)),
		points !== undefined && h("b", "points", points),
	);

/** What a card is worth beside others, in words. @type {(card: string) => string} */
export const bonusWords = (card) =>
	listed(
		facts.values[card]
			.slice(1)
			.map(([points, partners]) => t("hand.bonus", { points, cards: cardNames(partners) })),
	);

/** The same in pictures; those that `picks` earn stand out. @type {(card: string, picks: string[]) => VNode} */
export const bonuses = (card, picks) =>
	h(
		"span",
		"bonuses",
		facts.values[card].slice(1).map(([points, partners]) => {
			const earned = [card, ...partners].every((one) => picks.includes(one));
			return h("span", earned ? "earned" : "", partners.map(art), points);
		}),
	);
