// Lays out each kind of slide in the middle of the screen.

import { bun } from "../bun.js";
import { art, back, flipped, plate } from "../cards.js";
import { h, paragraphs, plain, verbatim } from "../dom.js";
import { awards, podium, standings } from "../podium.js";
import { qrCode } from "../qr.js";
import { left, read, state } from "./state.js";

const LAST_SECONDS = 3; // The clock ticks aloud for the last seconds of a taste test.
const LONG = 12; // A heading that is wider than this many em is set smaller.

/** Roughly how many em a text takes. Chinese is twice as wide as English. @type {(text: string) => number} */
export const widthOf = (text) => plain(text).replace(/[\u2e80-\uffff]/g, "..").length * 0.62;

/** @type {(text?: string, look?: string) => VNode} */
const title = (text = "", look = "") => h("h1", widthOf(text) > LONG ? `${look} long` : look, text);

/** @type {(heading?: string, ...lines: Child[]) => VNode} */
export const caption = (heading, ...lines) =>
	h("div", "caption", title(heading), paragraphs(lines));

/** A slide's words, around this heading. @type {(slide: Slide, heading: Child, last?: Child) => VNode} */
const framed = ({ lead, lines = [] }, heading, last) =>
	h("div", "caption", paragraphs([lead]), heading, paragraphs(lines.map(read)), last);

/** @type {(slide: Slide) => VNode} */
const words = (slide) => framed(slide, title(slide.heading));

/** @type {(cold?: boolean) => VNode} */
export const wok = (cold) => h("div", cold ? "wok cold" : "wok", art("wok"));

const confetti = () =>
	h("div", "confetti", [[...Array(28).keys()].map((at) => h("i", { "--nth": at }))]);

/** @type {(slide: Slide) => VNode} */
const faceDown = ({ face_down = 0 }) => h("div", "cards", Array.from({ length: face_down }, back));

/** @type {(slide: Slide) => Child} */
const plated = ({ figure, cards = [] }) => [h("b", "shout stamp", figure), plate(cards)];

/** @type {(faces: Face[] | undefined, name: Name) => Face | undefined} */
export const faceOf = (faces, name) => faces?.find((face) => face.name.join("") === name.join(""));

/** @type {(slide: Slide) => (name: Name) => VNode} */
const bunIn = (slide) => (name) => bun(faceOf(slide.people, name) ?? {});

/** @type {(slide: Slide) => Layout} */
function claim(slide) {
	const { claim, ms_left, ms_whole } = /** @type {Claimed} */ (slide.claimed);
	const count = Math.ceil(left(ms_left) / 1000);
	const urgent = count <= LAST_SECONDS;
	const clock = h(
		"div",
		{
			class: `clock ${urgent ? "urgent" : ""}`,
			role: "timer",
			"--share": left(ms_left) / ms_whole,
		},
		h("svg", { viewBox: "0 0 20 20" }, h("circle", { cx: 10, cy: 10, r: 9, pathLength: 1 })),
		count,
	);
	const heading = h("h1", "shout", slide.heading, claim !== "pair" && art(claim));
	const content = [faceDown(slide), framed(slide, heading), clock];
	return { content, look: "claim", sound: urgent ? `tick ${count}` : undefined };
}

/** @type {(slide: Slide) => Layout} */
function verdict(slide) {
	const { guessed } = state;
	const room = guessed && guessed.id === slide.id && h("p", "guessed", read(guessed.text));
	const heading = h("h1", "shout stamp", slide.heading);
	return {
		content: [flipped(slide.cards), framed(slide, heading, room)],
		look: `rays ${slide.kind} ${room ? "full" : ""}`,
	};
}

/** @type {(slide: Slide) => Layout} */
function lobby(slide) {
	const { invitation } = state.screen;
	if (!invitation) return { content: [wok(), words(slide)], look: "lobby" };
	const address = h("b", "address", verbatim(invitation.address));
	return {
		content: [qrCode(invitation), framed(slide, [title(slide.heading), address])],
		look: "lobby",
	};
}

/** @type {Record<string, (slide: Slide) => Layout>} */
export const LAYOUTS = {
	turn: (slide) => ({ content: [wok(), words(slide)] }),
	pause: (slide) => ({ content: [wok(true), words(slide)] }),
	claim,
	untasted: (slide) => ({ content: [faceDown(slide), words(slide)] }),
	honest: verdict,
	lie: verdict,
	dish: (slide) => ({ content: [title(slide.heading), plated(slide)], look: "rays dish" }),
	win: (slide) => ({
		content: [
			confetti(),
			title(slide.heading, "stamp"),
			slide.figure ? plated(slide) : h("div", "wok", art("hat")),
		],
		look: "rays dish win",
	}),
	bluff: (slide) => ({
		content: [flipped(slide.cards), words(slide)],
		look: "parade",
		sound: `bluff ${slide.id}`,
	}),
	no_bluffs: (slide) => ({ content: [bun({}), words(slide)] }),
	turning_point: (slide) => ({ content: [wok(), words(slide)], look: "rays parade" }),
	lobby,
	standings: (slide) => ({
		content: h(
			"div",
			"scores",
			h("h1", "", slide.heading, h("small", "", slide.lead)),
			standings(slide.places ?? [], bunIn(slide)),
		),
	}),
	podium: (slide) => ({
		content: [
			confetti(),
			title(slide.heading, "stamp"),
			slide.podium && podium(slide.podium, ({ roll }) => roll.names.map(bunIn(slide))),
			slide.awards && awards(slide.awards),
		],
		look: "rays ceremony",
		sound: "podium",
	}),
};
