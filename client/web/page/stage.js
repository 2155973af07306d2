// The middle of the table. It holds no other button while a claim can come, so that a tap
// that is meant for Taste cannot land on one.

import { art, flipped, plate } from "./cards.js";
import { h, paragraphs } from "./dom.js";
import { cue } from "./guide.js";
import { picked } from "./hand.js";
import { linger, read, state } from "./state.js";
import { drum, tasteTest } from "./taste.js";
import { turnTip } from "./tips.js";
import { t } from "./words.js";

/** @type {(texts?: Line[]) => VNode} */
const lines = (texts = []) => h("div", "lines", paragraphs(texts.map((line) => read(line))));

/** @type {(heading: string, figure: string, look?: string) => VNode} */
const served = (heading, figure, look = "") =>
	h("h2", "served", h("span", "", heading), h("b", `large ${look}`, figure));

/** @type {(moment: Moment) => Child} */
function lingering({ kind, heading = "", figure = "", cards = [], text = "", lines: more }) {
	if (kind === "honest" || kind === "lie") {
		const words = h("div", "words", h("h2", `large stamp ${kind}`, heading), h("p", "", text));
		return [h("div", "scene", flipped(cards), words), lines(more)];
	}
	return [
		cards.length > 0 && [served(heading, figure, "stamp"), plate(cards)],
		kind === "win" ? h("p", "large stamp honest", text) : lines([text]),
	];
}

/** What the picked cards would do. @type {(pick: PickOffer) => Child} */
const preview = ({ points, lines: said }) => [
	points !== undefined && served(t("table.dish"), `+${points}`),
	plate(state.picks.slice(0, 6)),
	// What else half a pick could do would only lead a learner astray.
	!["short", "extra"].includes(cue()?.when ?? "") &&
		lines(state.step === "claim" ? state.game.moves?.claiming?.slice(1) : said),
];

function idle() {
	const { opening } = state.game;
	const recent = state.log.filter(({ kind }) => kind !== "turn" && kind !== "deal");
	const texts = recent.slice(opening ? -1 : -3).map(({ text }) => text);
	return h("div", "scene idle", art("wok"), lines([opening ?? "", ...texts]));
}

/** @returns {[string | number, Child]} */
function scene() {
	const { claimed } = state.game;
	if (claimed) return [`window ${state.window?.id}`, tasteTest(claimed)];
	const pick = picked();
	if (pick && state.picks.length && !state.hidden) return ["picks", preview(pick)];
	const tip = turnTip();
	if (tip) return ["tip", tip];
	return linger.moment ? [linger.since, lingering(linger.moment)] : ["idle", idle()];
}

export function stage() {
	const [key, content] = scene();
	const props = {
		class: `stage ${state.window ? "tasting" : ""}`,
		"aria-label": t("table.stage"),
		tabindex: -1,
		onpointerdown: drum,
	};
	return h(
		"section",
		props,
		h("div", { key, class: key === "tip" ? "tip settle" : undefined }, content),
	);
}
