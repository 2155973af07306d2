// Each person is a steamed bun. Its colour and its ornament last all evening, and its mood changes.

import { art } from "./cards.js";
import { h } from "./dom.js";

/** The paths of the eyes and of the mouth. @type {Record<string, string[]>} */
const MOODS = {
	calm: ["M35 56v6M65 56v6", "M43 68q7 7 14 0"],
	wary: ["M28 56h13m-4 0v5M59 56h13m-4 0v5", "m44 72 12-2"],
	sly: ["m28 54 13 4m-5-1v5M59 58l13-4m-5 2v5", "M41 70q12 7 20-4"],
	glad: ["M29 60q6-9 12 0M59 60q6-9 12 0", "M41 66h18q-1 12-9 12t-9-12z"],
	shocked: ["m29 53 10 5-10 5M71 53l-10 5 10 5", "M41 77q1-10 9-10t9 10z"],
	asleep: ["M29 59q6 6 12 0M59 59q6 6 12 0", "M48 71h4"],
};
const BUN = "M43 24C26 30 6 44 6 68c0 17 16 23 44 23s44-6 44-23c0-24-20-38-37-44 3-12-17-12-14 0z";
const PLEATS = "M43 28q-8 4-12 11M50 29v10M57 28q8 4 12 11";

/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const PETALS = "M15 26a8 8 0 1 1 14 0 8 8 0 1 1 4 13 8 8 0 1 1-11 8 8 8 0 1 1-11-8 8 8 0 1 1 4-13z";

/** An ornament for each of the twelve looks, so that none is told from another by colour alone. Each is a style in bun.css and a path. */
const ORNAMENTS = {
	sprout: ["green", "M27 34C8 36 2 22 4 10c16 0 24 10 23 24C24 20 27 8 37 3c6 12 0 24-10 31z"],
	glasses: ["glass", `${disc(34, 58, 13)}${disc(66, 58, 13)}M47 57h6M21 56l-10-3M79 56l10-3`],
	bow: ["red", `M24 35 0 32l14 25zM24 35l1-25 21 17z${disc(24, 35, 5)}`],
	moustache: ["brown", "M50 63c-10-6-18 9-32 1 2 14 22 11 32 4 10 7 30 10 32-4-14 8-22-7-32-1z"],
	cat: ["dough behind", "M10 54 8 14l32 16zM90 54l2-40-32 16z"],
	headband: ["white", "M23 36q27-6 54 0l9 12q-36-7-72 0zM17 43 2 33l1 16z"],
	bear: ["dough behind", `${disc(18, 35, 14)}${disc(82, 35, 14)}M15 33l5 5M85 33l-5 5`],
	flower: ["white", `${PETALS}${disc(22, 35, 3)}`],
	headphones: ["grey", "M9 52C9 10 91 10 91 52 85 20 15 20 9 52M2 54h13v24H2zM85 54h13v24H85z"],
	chopsticks: ["white behind", "M4 12 8 6l62 40-2 3zM96 12l-4-6-62 40 2 3z"],
	patch: ["dark", "M24 51h22q1 17-11 17T24 51zM10 56l14-4M44 51l28-18"],
	rabbit: ["dough behind", "M20 44C2 22 4 2 13 2s20 14 24 30zM80 44C98 22 96 2 87 2S67 16 63 32z"],
};

/** `colour` is one of the room's `looks`. A bot has an aerial. @type {(face: { colour?: number, mood?: string, bot?: boolean, hat?: boolean }) => VNode} */
export function bun({ colour = -1, mood = "calm", bot, hat }) {
	const path = (/** @type {string} */ look, /** @type {string} */ d) =>
		h("path", { class: look, d });
	const [eyes, mouth] = MOODS[mood];
	const [style, shape] = Object.values(ORNAMENTS)[colour] ?? [""];
	const ornament = shape && path(`ornament ${style}`, shape);
	const behind = style.includes("behind");
	return h(
		"div",
		{ class: `bun seat${colour} ${mood}`, "aria-hidden": true },
		h(
			"svg",
			{ viewBox: "0 0 100 92" },
			behind && ornament,
			bot && path("aerial", "M66 30l6-17a5 5 0 1 1 .1 0"),
			path("dough", BUN),
			path("pleats", PLEATS),
			path("cheeks", "M21 69h5M74 69h5"),
			path("eyes", eyes),
			path(mouth.endsWith("z") ? "mouth" : "", mouth),
			!behind && ornament,
		),
		hat && art("hat"),
	);
}
