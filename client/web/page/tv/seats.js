// The counter: each player is a steamed bun, whose face follows the game.

import { art, back, who } from "../cards.js";
import { h, verbatim } from "../dom.js";
import { facts } from "../facts.js";
import { stars } from "../podium.js";
import { known, t } from "../words.js";
import { widthOf } from "./game.js";
import { playing, state } from "./state.js";
import { bubble } from "./talk.js";

/** The paths of the eyes and of the mouth. @type {Record<Mood, string[]>} */
const FACES = {
	calm: ["M35 56v6M65 56v6", "M43 68q7 7 14 0"],
	wary: ["M28 56h13m-4 0v5M59 56h13m-4 0v5", "m44 72 12-2"],
	sly: ["m28 54 13 4m-5-1v5M59 58l13-4m-5 2v5", "M41 70q12 7 20-4"],
	glad: ["M29 60q6-9 12 0M59 60q6-9 12 0", "M41 66h18q-1 12-9 12t-9-12z"],
	shocked: ["m29 53 10 5-10 5M71 53l-10 5 10 5", "M41 77q1-10 9-10t9 10z"],
	asleep: ["M29 59q6 6 12 0M59 59q6 6 12 0", "M48 71h4"],
};
const BUN = "M43 24C26 30 6 44 6 68c0 17 16 23 44 23s44-6 44-23c0-24-20-38-37-44 3-12-17-12-14 0z";
const PLEATS = "M43 28q-8 4-12 11M50 29v10M57 28q8 4 12 11";

/** A bot has an aerial. @type {(seat: number, mood: Mood, bot?: boolean, hat?: boolean) => VNode} */
export function bun(seat, mood, bot, hat) {
	const path = (/** @type {string} */ look, /** @type {string} */ d) =>
		h("path", { class: look, d });
	const [eyes, mouth] = FACES[mood];
	return h(
		"div",
		{ class: `bun seat${seat} ${mood}`, "aria-hidden": true },
		h(
			"svg",
			{ viewBox: "0 0 100 92" },
			bot && path("aerial", "M72 33l8-17a5 5 0 1 1 .1 0"),
			path("dough", BUN),
			path("pleats", PLEATS),
			path("cheeks", "M21 69h5M74 69h5"),
			path("eyes", eyes),
			path(mouth.endsWith("z") ? "open" : "", mouth),
		),
		hat && art("hat"),
	);
}

/** The face for each status that the host gives a seat. @type {Record<string, Mood>} */
const MOODS = { away: "asleep", ready: "glad", caught: "shocked", deciding: "wary" };

/** @type {(player: Player, seat: number, shown: Shown) => VNode} */
function place(player, seat, { moods, tags }) {
	const { view, room, outlook } = state;
	const { name, score, cards, bonus, bot } = player;
	const active = seat === view.active;
	const status = outlook.status[name];
	const mood = MOODS[status] ?? (active && view.window ? "sly" : "calm");
	const word = known(`seat.${status}`);
	const tag = tags?.[name] ?? (word && t(word));
	const wins = room.evening?.standings?.find((one) => one.name === name)?.wins ?? 0;
	const level = bot && t(known(`level.${bot}`, "seat.bot"));
	// A sign has two lines. A third would be lost, perhaps with all that tells two names apart.
	const mayWrap = !parts(name)[1] || /^\S{1,12} \S{1,12}$/.test(name);
	const everyone = view.players.map((one) => one.name);
	return h(
		"li",
		{ key: name, class: `place seat${seat} ${active ? "active" : ""}`, "--width": widthOf(name) },
		bubble(everyone, seat),
		bun(seat, moods?.[name] ?? mood, !!bot, active || view.winners.includes(seat)),
		playing() &&
			h("div", { key: "held", class: "held" }, back(), cards, bonus > 0 && h("b", "", `+${bonus}`)),
		tag && h("span", { key: tag, class: `tag ${moods?.[name] ?? ""}` }, tag),
		h(
			"div",
			{ key: "sign", class: "sign" },
			mayWrap ? verbatim(name) : who(name),
			view.phase === "lobby"
				? h("small", "", level)
				: h("b", { key: score, class: "score" }, score),
			h("span", { key: "wins", class: "stars" }, stars(wins, room.settings.match)),
			view.phase !== "lobby" &&
				h("i", { class: "meter", "--share": Math.min(1, score / view.target) }),
		),
	);
}

/** @type {(shown: Shown) => VNode} */
export function seats(shown) {
	const { players, phase } = state.view;
	const sign = h("div", "sign", t(state.room.settings.locked ? "tv.locked" : "tv.free"));
	const free = h("li", "place free", bun(0, "asleep"), sign);
	const spare = Array(phase === "lobby" ? facts.seats[1] - players.length : 0).fill(free);
	return h("ol", "counter", [players.map((player, seat) => place(player, seat, shown)), spare]);
}
