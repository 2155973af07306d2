// The coach's review of the last game. The host does the judging, and this module draws it.

import { spread } from "./cards.js";
import { button, h, paragraphs } from "./dom.js";
import { transmit } from "./socket.js";
import { set, state } from "./state.js";
import { coachLine } from "./story.js";
import { t } from "./words.js";

/**
 * A chart whose paths run from 0 to 100 in both directions, with a rule at each of `marks`.
 * @type {(label: string, marks: string[], paths: Child, pins?: Child) => VNode}
 */
export function plot(label, marks, paths, pins) {
	const drawing = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
	const rules = marks.map((_, at) => `M0 ${(100 * at) / (marks.length - 1)}H100`).join("");
	const axis = marks.map((mark) => h("span", "", mark));
	const svg = h(
		"svg",
		{ ...drawing, "aria-label": label },
		h("path", { class: "rule", d: rules }),
		paths,
	);
	return h("div", "plot", h("div", "axis", axis), h("div", "area", svg, pins));
}

/** @type {(review: Review) => Child} */
function chanceChart({ chances, mistakes }) {
	if (chances.length < 2) return undefined;
	const [first, last] = [chances[0], chances[chances.length - 1]];
	const x = (/** @type {number} */ event) =>
		(100 * (event - first.event)) / Math.max(1, last.event - first.event);
	const d = `M${chances.map(({ event, percent }) => `${x(event)} ${100 - percent}`)}`;
	/** @type {number[][]} */
	const taken = [];
	/** A pin sits on the line, unless it would hide an earlier pin there. @type {(mistake: Mistake, at: number) => VNode} */
	const pin = ({ event }, at) => {
		const { percent } = chances.find((chance) => chance.event >= event) ?? last;
		const left = Math.min(Math.max(x(event), 4), 96);
		const hides = (/** @type {number} */ top) =>
			taken.some(([across, down]) => Math.abs(across - left) < 12 && Math.abs(down - top) < 20);
		let top = 100 - percent;
		while (hides(top)) top += percent > 50 ? 5 : -5;
		taken.push([left, top]);
		return h("span", { class: "pin", "--x": `${left}%`, "--y": `${top}%` }, at + 1);
	};
	const paths = [
		h("path", { class: "hill", d: `${d}V100H0Z` }),
		h("path", { class: "line seat0", d }),
	];
	const title = t("review.chances");
	return [h("h3", "", title), plot(title, ["100%", "50%", "0%"], paths, mistakes.map(pin))];
}

/** @type {(review: Review, say: (line: CoachLine) => string) => Child} */
function details(review, say) {
	/** @type {(mistake: Mistake, at: number) => VNode} */
	const explained = ({ hand, heading, lines }, at) => {
		const title = h("h3", "", h("span", "pin", at + 1), h("span", "", say(heading)));
		const advice = lines.map((line, nth) => h("p", nth ? "better" : "", say(line)));
		return h("div", "mistake", title, spread(hand), advice);
	};
	return [
		h("p", "", say(review.balance)),
		chanceChart(review),
		review.mistakes.map(explained),
		paragraphs([...review.caveats.map(say), t("review.fair")], "quiet"),
	];
}

/** The headline, and a button that unfolds the rest. It asks the host when it is first drawn. @type {(record: GameRecord) => Child} */
export function reviewBox({ game, names, seat }) {
	if (seat === undefined) return undefined;
	const answered = state.reviewed?.game === game;
	if (state.link !== "online") state.reviewAsked = undefined;
	else if (!answered && state.reviewAsked !== game && transmit({ type: "ask_review" })) {
		state.reviewAsked = game;
	}
	const review = answered ? state.reviewed?.review : undefined;
	if (answered && !review) return undefined;

	const say = (/** @type {CoachLine} */ line) => coachLine(line, names);
	const open = state.reviewOpen === game;
	const toggle = () => set({ reviewOpen: open ? undefined : game });
	return h(
		"section",
		{ key: "review", class: "box coach" },
		h("h2", "", t("review.title")),
		review ? h("p", "headline", say(review.headline)) : h("p", "quiet", t("review.waiting")),
		button(t("review.open"), toggle, "", { key: "open", id: "review", "aria-expanded": open }),
		open && review && details(review, say),
	);
}
