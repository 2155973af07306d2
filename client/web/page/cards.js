// Drawing cards and players' names.

import { h } from "./dom.js";
import { facts } from "./facts.js";
import { t } from "./words.js";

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

/** What a card is worth beside others, in pictures. The bonus that `picks` earn stands out. @type {(card: string, picks: string[]) => VNode} */
export function bonuses(card, picks) {
	const all = facts.values[card].slice(1);
	const earned = all
		.filter(([, partners]) => [card, ...partners].every((c) => picks.includes(c)))
		.pop();
	const each = all.map((one) => h("span", one === earned ? "earned" : "", one[1].map(art), one[0]));
	return h("span", "bonuses", each);
}

/** Cards side by side. @type {(cards: string[], look?: Props | string, points?: number[]) => VNode} */
export function spread(cards, look = "cards", points = []) {
	const faces = cards.map((card, at) => face(card, points[at], at));
	return h("div", look, faces);
}

/** Cards side by side, with their points if they make a dish. @type {(cards: string[]) => VNode} */
export function plate(cards) {
	const bits = cards.reduce((sum, card) => sum + 2 ** facts.cards.indexOf(card), 0);
	const distinct = new Set(cards).size === cards.length;
	return spread(cards, "cards plate", distinct ? facts.dishes[bits] : []);
}

/** Cards that turn face up. @type {(cards?: string[]) => VNode} */
export const flipped = (cards = []) =>
	h("div", "cards", [cards.map((card) => h("span", "flip", back(), face(card)))]);

/** A name that stands alone. It is cut to fit, and a browser does not translate it. @type {(name: Name) => VNode} */
export function who([start, ending]) {
	const props = { class: "who", translate: "no" };
	return h(
		"span",
		props,
		h("bdi", "", start),
		ending && h("span", /^ \d+$/.test(ending) ? "" : "ending", ending),
	);
}
