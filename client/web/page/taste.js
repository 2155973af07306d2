// The taste test: the claim, the draining bar, and a button that no stray tap can reach.

import { back } from "./cards.js";
import { h, icon } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { transmit } from "./socket.js";
import {
	deciding,
	guard,
	left,
	linger,
	me,
	myTurn,
	nicks,
	notify,
	now,
	seated,
	secondsLeft,
	set,
	state,
} from "./state.js";
import { t } from "./words.js";

const CLICK_FOLLOWS_MS = 1000;

let pointerAt = -Infinity;
/** The window whose painting has been waited for. @type {State["window"]} */
let painted;
/** Where Taste last was, for a tap that lands just after it has gone. @type {DOMRect | undefined} */
let tasteWasAt;

/** Call after each drawing. Both the guard and the host time a claim from when it is painted. */
export function noticeClaim() {
	const claim = state.joined && state.link === "online" ? state.window : undefined;
	if (!claim) guard.hide(now());
	if (claim === painted) return;
	painted = claim;
	if (!claim || !deciding()) return;
	const { rev } = state.view;
	const afterPaint = () => {
		if (painted !== claim) return;
		if (guard.show(rev, now())) transmit({ type: "shown", rev });
		tasteWasAt = document.getElementById("taste")?.getBoundingClientRect();
	};
	requestAnimationFrame(() => setTimeout(afterPaint));
}

/** @type {(type: "challenge" | "pass") => void} */
export function answer(type) {
	if (state.view.window && whyNot() && !guard.answered) return notify(whyNot());
	if (state.link !== "online") return notify(t("link.unsent"));
	const press = guard.press(now());
	if (press === "counts" || press === "late") {
		guard.answered = send({ type, rev: guard.rev });
		if (state.window) state.window.answer = type;
		set({ notice: undefined });
	} else if (press === "no_window" && !state.view.window && linger.scene?.event.type !== "tasted") {
		notify(t("refusal.no_window"));
	} else state.redraw();
}

/** A tap on the stage with no claim there is a late taste, or else a false start. @type {(event: PointerEvent) => void} */
export function drum({ target, clientX, clientY }) {
	if (state.view.window || !seated() || (target instanceof Element && target.closest("button")))
		return;
	const { left = 0, right = 0, top = 0, bottom = 0 } = tasteWasAt ?? {};
	const aimed = left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
	if (guard.press(now()) === "late" && aimed) {
		guard.answered = send({ type: "challenge", rev: guard.rev });
	}
}

// A finger answers as it lands. A click answers only if no finger made it: a key, or a reader.
for (const type of ["pointerdown", "pointerup"]) {
	addEventListener(type, () => {
		pointerAt = now();
	});
}

/** @type {(type: "challenge" | "pass", id: string, ...label: Child[]) => VNode} */
function trigger(type, id, ...label) {
	/** @type {(event: MouseEvent) => void} */
	const onpointerdown = (event) => {
		event.preventDefault();
		if (!event.button) answer(type);
	};
	/** @type {(event: MouseEvent) => unknown} */
	const onclick = ({ detail }) => (!detail || now() - pointerAt > CLICK_FOLLOWS_MS) && answer(type);
	/** @type {(event: KeyboardEvent) => unknown} */
	const onkeydown = (event) => event.repeat && event.preventDefault();
	const lock = Math.max(0, guard.lockedUntil - now()) / facts.ms.lock;
	const props = { id, class: `${id} ${lock ? "locked" : ""}`, "--lock": lock };
	const keys = { "aria-keyshortcuts": type === "challenge" ? "F2" : undefined };
	return h(
		"button",
		{ type: "button", ...props, ...keys, onpointerdown, onclick, onkeydown },
		label,
	);
}

/** Why this seat cannot answer, if it cannot. */
function whyNot() {
	const { window, seat = -1, pause } = state.view;
	if (state.link !== "online") return t("taste.offline");
	if (pause) return t("refusal.paused");
	if (!seated()) return t("refusal.watching");
	if (myTurn()) return t("taste.yours");
	if (state.window?.answer === "challenge") return t("taste.sent");
	if (state.window?.answer || window?.passed?.includes(seat)) return t("taste.passed");
	if (deciding()) return "";
	return t(me().cards || me().score >= facts.fine ? "taste.sat_out" : "refusal.cannot_taste");
}

function buttons() {
	const cost = t(me().cards ? "taste.wrong" : "taste.fined", { points: facts.fine });
	const seconds = (Math.ceil((guard.lockedUntil - now()) / 100) / 10).toFixed(1);
	const label =
		now() < guard.lockedUntil
			? [h("b", "", icon("lock"), t("taste.early")), h("small", "", t("taste.locked", { seconds }))]
			: [h("b", "", t("taste.taste")), h("small", "", t("taste.right")), h("small", "", cost)];
	return [
		trigger("challenge", "taste", label),
		trigger("pass", "pass", h("b", "", t("taste.pass")), h("small", "", t("taste.safe"))),
	];
}

/** @type {(window: TasteWindow) => Child} */
export function tasteTest({ claim, ms_left }) {
	const open = state.link === "online" && state.window;
	const name = nicks()[state.view.active ?? 0];
	const why = whyNot();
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
		h("div", { key: "answers", class: "answers" }, why ? h("p", "", why) : buttons()),
	];
}
