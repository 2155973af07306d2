// The taste test: the claim, the draining bar, and a button that no stray tap can reach.

import { back } from "./cards.js";
import { h, icon } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { transmit } from "./socket.js";
import {
	guard,
	left,
	linger,
	may,
	me,
	myTurn,
	nicks,
	notify,
	now,
	seated,
	secondsLeft,
	set,
	state,
	whyNot,
} from "./state.js";
import { wouldDraw } from "./story.js";
import { t } from "./words.js";

const CLICK_FOLLOWS_MS = 1000;

let pointerAt = -Infinity;
/** The last claim that was drawn, so that each is reported to the host only once. @type {State["window"]} */
let painted;
/** Where Taste last was, for a tap that lands just after it has gone. @type {DOMRect | undefined} */
let tasteWasAt;

/** Call after each drawing. Both the guard and the host time a claim from when it is painted. */
export function noticeClaim() {
	const claim = state.joined && state.link === "online" ? state.window : undefined;
	if (!claim) guard.hide(now());
	if (claim === painted) return;
	painted = claim;
	if (!claim || !may("challenge")) return;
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
	if (state.view.window && cannotAnswer() && !guard.answered) return notify(cannotAnswer());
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

/** While no claim is shown, a tap on the stage is either a late taste or a false start. @type {(event: PointerEvent) => void} */
export function drum({ target, clientX, clientY }) {
	if (state.view.window || !seated() || (target instanceof Element && target.closest("button")))
		return;
	const { left = 0, right = 0, top = 0, bottom = 0 } = tasteWasAt ?? {};
	const aimed = left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
	if (guard.press(now()) === "late" && aimed) {
		guard.answered = send({ type: "challenge", rev: guard.rev });
	}
}

// A finger answers as soon as it lands, so the click that follows it must not answer again. A click
// counts only if it came from a key or a screen reader.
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
	/** @type {(event: MouseEvent) => void} */
	const onclick = ({ detail }) => {
		if (!detail || now() - pointerAt > CLICK_FOLLOWS_MS) answer(type);
	};
	/** @type {(event: KeyboardEvent) => void} */
	const onkeydown = (event) => {
		if (event.repeat) event.preventDefault();
	};
	const lock = Math.max(0, guard.lockedUntil - now()) / facts.ms.lock;
	const props = { id, class: `${id} ${lock ? "locked" : ""}`, "--lock": lock };
	const keys = { "aria-keyshortcuts": type === "challenge" ? "F2" : undefined };
	return h(
		"button",
		{ type: "button", ...props, ...keys, onpointerdown, onclick, onkeydown },
		label,
	);
}

/** Why this seat cannot answer, or "" if it can. */
function cannotAnswer() {
	const { why_not, status } = state.outlook;
	if (state.link !== "online") return t("taste.offline");
	if (why_not.challenge === "own_discard") return t("taste.yours");
	if (state.window?.answer === "challenge") return t("taste.sent");
	if (state.window?.answer || why_not.challenge === "answered") return t("taste.passed");
	const satOut = why_not.challenge === "cannot_taste" && status[me().name] !== "cannot_taste";
	return satOut ? t("taste.sat_out") : whyNot("challenge");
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
	const why = cannotAnswer();
	const [caught, tasted] = state.outlook.honesty ?? [];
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
				h("p", "", wouldDraw(claim, state.view)),
				!!tasted && h("p", "record", t("taste.record", { caught, tasted })),
			),
			open &&
				h("b", { class: "clock", "aria-hidden": true, translate: "no" }, secondsLeft(ms_left)),
		),
		h("div", "drain", h("i", { "--part": open ? left(ms_left) / open.total : 1 })),
		h("div", { key: "answers", class: "answers" }, why ? h("p", "", why) : buttons()),
	];
}
