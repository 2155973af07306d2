// The taste test: the claim, the draining bar, and a button that no stray tap can reach.

import { back } from "./cards.js";
import { h } from "./dom.js";
import { facts } from "./facts.js";

import { send } from "./link.js";
import { left, me, myTurn, nicks, notify, now, seated, secondsLeft, state } from "./state.js";
import { t } from "./words.js";

const LOOK_MS = 300; // A window must have been on screen this long,
const REST_MS = 1000; // and its buttons left alone for this long.

let pressedAt = -REST_MS;
let pointerAt = -REST_MS;
/** The window on screen, whose `rev` an answer carries. @type {{rev: number, window: State["window"]} | undefined} */
let drawn;

/** @type {(type: "challenge" | "pass") => void} */
export function answer(type) {
	const rested = now() - pressedAt >= REST_MS;
	pressedAt = now();
	if (!drawn?.window || drawn.window !== state.window)
		return notify(t(state.shows.length ? "taste.late" : "refusal.no_window"));
	if (whyNot()) return notify(whyNot());
	if (!rested || now() - drawn.window.shownAt < LOOK_MS) return notify(t("taste.early"));
	if (!send({ type, rev: drawn.rev })) return;
	drawn.window.answer = type;
	state.notice = undefined;
	state.redraw();
}

/** Drumming on the empty stage is a false start too. @type {(event: Event) => void} */
export function drum({ target }) {
	if (!(target instanceof Element && target.closest("button"))) pressedAt = now();
}

// A finger answers as it lands. A click answers only if no finger made it: a key, or a reader.
for (const type of ["pointerdown", "pointerup"]) {
	addEventListener(type, () => {
		pointerAt = now();
	});
}

/** @type {(type: "challenge" | "pass", props: Props, ...label: Child[]) => VNode} */
function trigger(type, props, ...label) {
	/** @type {(event: MouseEvent) => void} */
	const onpointerdown = (event) => {
		event.preventDefault();
		if (!event.button) answer(type);
	};
	/** @type {(event: MouseEvent) => unknown} */
	const onclick = ({ detail }) => (!detail || now() - pointerAt > REST_MS) && answer(type);
	return h("button", { type: "button", ...props, onpointerdown, onclick }, label);
}

/** Why this seat cannot answer, if it cannot. */
function whyNot() {
	const { window, seat = -1, pause } = state.view;
	if (pause) return t("refusal.paused");
	if (!seated()) return t("refusal.watching");
	if (myTurn()) return t("taste.yours");
	if (state.window?.answer === "challenge") return t("taste.sent");
	if (state.window?.answer || window?.passed?.includes(seat)) return t("taste.passed");
	if (window?.waiting.includes(seat)) return "";
	return t(me().cards || me().score >= facts.fine ? "taste.sat_out" : "refusal.cannot_taste");
}

/** @type {(window: TasteWindow) => Child} */
export function tasteTest({ claim, ms_left }) {
	const open = state.window;
	if (open) open.shownAt = Math.min(open.shownAt, now());
	drawn = { rev: state.view.rev, window: open };
	const name = nicks()[state.view.active ?? 0];
	const why = whyNot();
	const cost = why ? "" : t(me().cards ? "taste.wrong" : "taste.fined", { points: facts.fine });
	return [
		h(
			"div",
			"scene claimed",
			h("div", "cards dealt", back(), claim === "pair" && back()),
			h(
				"div",
				"words",
				h("p", "", t(myTurn() ? "taste.you_say" : "taste.says", { name })),
				h("h2", "large", t(`claim.${claim}`)),
				h("p", "", t("taste.draws", { count: Math.min(facts.draws[claim], state.view.deck) })),
			),
			open && h("b", { class: "clock", "aria-hidden": true }, secondsLeft(ms_left)),
		),
		h("div", "drain", h("i", { "--part": open ? left(ms_left) / open.total : 1 })),
		h(
			"div",
			{ key: "answers", class: "answers" },
			why
				? h("p", "", why)
				: [
						trigger(
							"challenge",
							{ class: "taste", "aria-keyshortcuts": "F2" },
							h("b", "", t("taste.taste")),
							h("small", "", t("taste.right")),
							h("small", "", cost),
						),
						trigger(
							"pass",
							{ class: "pass" },
							h("b", "", t("taste.pass")),
							h("small", "", t("taste.safe")),
						),
					],
		),
	];
}
