// Lays out the blocks of client/present/blocks.py: the lobby, the recap, the rules and most panels.

import { actionButtons } from "./actions.js";
import { bun } from "./bun.js";
import { art, back, face, plate, who } from "./cards.js";
import { chart } from "./chart.js";
import { spoken } from "./chat.js";
import { setting } from "./controls.js";
import { h, verbatim } from "./dom.js";
import { awards, podium, standings } from "./podium.js";
import { qrCode } from "./qr.js";
import { state } from "./state.js";

/** @type {(entry: Entry) => VNode} */
function entry({ name, colour, text, note, cards = [], actions }) {
	const key = name?.join("");
	const said = key && state.speech.filter(({ told }) => told.name?.join("") === key).pop()?.told;
	return h(
		"li",
		{ key, class: colour === undefined ? undefined : `seat${colour}` },
		key && colour !== undefined && h("span", "avatar", bun({ colour })),
		cards.length > 0 && h("span", "tiles", cards.map(art)),
		h(
			"div",
			"",
			name && who(name),
			text,
			said ? h("small", { key: "said", class: "bubble" }, spoken(said)) : h("small", "", note),
		),
		actionButtons(actions, "small"),
	);
}

/** @type {(cards: Cards) => Child} */
const laidOut = ({ cards = [], face_down = 0 }) => [
	cards.map((card, at) => face(card, undefined, at)),
	Array.from({ length: face_down }, back),
];

/** @type {(block: Spread) => VNode} */
function spread(it) {
	const cards = it.dish ? plate(it.cards ?? []) : h("div", "cards spread", laidOut(it));
	return it.caption ? h("figure", "", cards, h("figcaption", "", it.caption)) : cards;
}

/** @type {(hand: Holding) => VNode} */
function holding(hand) {
	const props = { class: `seat${hand.colour}`, "aria-current": !!hand.active };
	return h("li", props, who(hand.name), h("b", "", hand.score), h("div", "cards", laidOut(hand)));
}

/** @type {(block: Buttons) => Child} */
function buttons({ actions, label, grid }) {
	if (!actions.length) return undefined;
	const props = { class: grid ? "commands" : "row", role: "group", "aria-label": label };
	return [label && h("small", "", label), h("div", props, actionButtons(actions))];
}

/** @type {(block: Grid) => VNode} */
function grid({ head, rows, sums }) {
	const heads = head.map((text) => h("th", { scope: "col" }, text));
	const body = rows.map(({ card, cells: [first, ...rest] }) =>
		h(
			"tr",
			"",
			h("th", { scope: "row" }, card ? h("span", "tiles", art(card), first) : first),
			rest.map((cell) => h("td", "", cell)),
		),
	);
	return h("table", sums ? "sums" : "", h("thead", "", h("tr", "", heads)), h("tbody", "", body));
}

/** @type {(percent: number) => VNode} */
const meter = (percent) => h("span", "drain", h("i", { "--part": percent / 100 }));

/** @type {(side: Side) => VNode} */
function side({ label, move, chance, percent, cards = [], best }) {
	const tiles = h("span", "tiles", cards.map(art));
	const parts = [h("small", "", label), tiles, h("p", "", move), h("b", "", chance)];
	return h("li", best ? "best" : "", parts, meter(percent));
}

/** @type {(block: Box) => VNode} */
function box({ id, heading, note, folds, stands_out, blocks: inside }) {
	if (folds) return h("details", { key: id, id }, h("summary", "", heading), blocks(inside));
	return h(
		"section",
		{ key: id, class: `box ${stands_out ? "offer" : ""}` },
		heading && h("h2", "split", heading, note && h("small", "", note)),
		blocks(inside),
	);
}

/** @type {(block: Block) => Child} */
function block(it) {
	switch (it.type) {
		case "text":
			if (it.tone === "title") return h("h1", "title", it.text);
			if (it.tone === "told") return h("p", { class: "told", role: "status" }, it.text);
			return it.tone === "heading" ? h("h2", "", it.text) : h("p", it.tone, it.text);
		case "hero":
			return it.winner
				? h("header", "hero winner", art("hat"), h("h1", "large stamp", it.text))
				: h("header", "hero", art("wok"), h("h1", "large", it.text));
		case "spread":
			return spread(it);
		case "hands":
			return h("ul", "hands", it.hands.map(holding));
		case "buttons":
			return buttons(it);
		case "choice":
			return setting(it);
		case "chips":
			return h(
				"ul",
				"chips",
				it.texts.map((text) => h("li", "", text)),
			);
		case "entries":
			return it.entries.length > 0 && h("ul", "list", it.entries.map(entry));
		case "grid":
			return grid(it);
		case "sides":
			return h("ul", "sides", it.sides.map(side));
		case "meter":
			return h("div", "meter", h("p", "", it.text), meter(it.percent));
		case "chart":
			return chart(it);
		case "standings":
			return standings(it.places);
		case "podium":
			return podium(it);
		case "awards":
			return awards(it);
		case "invitation": {
			const words = [h("h2", "", it.heading), h("b", "", verbatim(it.address))];
			return h("div", "invitation", qrCode(it), words, h("p", "quiet", it.advice));
		}
		case "box":
			return box(it);
	}
}

/** @type {(all?: Block[]) => Child} */
export const blocks = (all = []) => all.map(block);
