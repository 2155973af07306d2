// The taste test: the claim, the draining bar, and a button that no stray tap can reach.

import { actionButtons } from "./actions.js";
import { back } from "./cards.js";
import { h, icon } from "./dom.js";
import { facts } from "./facts.js";
import { cued } from "./guide.js";
import { send } from "./link.js";
import { transmit } from "./socket.js";
import { guard, left, linger, mayTaste, notify, now, set, state } from "./state.js";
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
	if (!claim || !mayTaste()) return;
	const { rev } = state.game;
	const afterPaint = () => {
		if (painted !== claim) return;
		if (guard.show(rev, now())) transmit({ type: "shown", rev });
		tasteWasAt = document.getElementById("taste")?.getBoundingClientRect();
	};
	requestAnimationFrame(() => setTimeout(afterPaint));
}

const isVerdict = (/** @type {Moment | undefined} */ moment) =>
	moment?.kind === "honest" || moment?.kind === "lie";

/** @type {(type: "challenge" | "pass") => void} */
export function answer(type) {
	if (state.game.claimed && cannotAnswer() && !guard.answered) return notify(cannotAnswer());
	if (state.link !== "online") return notify(t("link.unsent"));
	const press = guard.press(now());
	if (press === "counts" || press === "late") {
		guard.answered = send({ type, rev: guard.rev });
		if (state.window) state.window.answer = type;
		set({ notice: undefined });
	} else if (press === "no_window" && !state.game.claimed && !isVerdict(linger.moment)) {
		notify(t("refusal.no_window"));
	} else state.redraw();
}

/** While no claim is shown, a tap on the stage is either a late taste or a false start. @type {(event: PointerEvent) => void} */
export function drum({ target, clientX, clientY }) {
	const { claimed, seated } = state.game;
	if (claimed || !seated || (target instanceof Element && target.closest("button"))) return;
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
	const props = { id, class: `${id} ${lock ? "locked" : ""} ${cued(id)}`, "--lock": lock };
	const keys = { "aria-keyshortcuts": type === "challenge" ? "F2" : undefined };
	return h(
		"button",
		{ type: "button", ...props, ...keys, onpointerdown, onclick, onkeydown },
		label,
	);
}

/** Why this seat cannot answer, or "" if it can. */
function cannotAnswer() {
	if (state.link !== "online") return t("taste.offline");
	const { answer } = state.window ?? {};
	const { guessed, claimed } = state.game;
	return answer ? t(`taste.${answer}_sent`) : guessed || claimed?.why_not || "";
}

/** @type {(stakes: string[]) => Child} */
function buttons(stakes) {
	const seconds = (Math.ceil((guard.lockedUntil - now()) / 100) / 10).toFixed(1);
	const label =
		now() < guard.lockedUntil
			? [h("b", "", icon("lock"), t("taste.early")), h("small", "", t("taste.locked", { seconds }))]
			: [h("b", "", t("taste.taste")), stakes.map((text) => h("small", "", text))];
	return [
		trigger("challenge", "taste", label),
		trigger("pass", "pass", h("b", "", t("taste.pass")), h("small", "", t("taste.safe"))),
	];
}

/** @type {(claimed: Claimed) => Child} */
export function tasteTest({ cards, says, word, draws, record, ms_left, ms_whole, stakes = [] }) {
	const open = state.link === "online" && state.window;
	const why = cannotAnswer();
	const clock = { class: "clock", "aria-hidden": true, translate: "no" };
	return [
		h(
			"div",
			"scene claimed",
			h("div", "cards dealt", Array.from({ length: cards }, back)),
			h(
				"div",
				"words",
				h("p", "", says),
				h("h2", "large", word),
				h("p", "", draws),
				record && h("p", "record", record),
			),
			open && h("b", clock, Math.ceil(left(ms_left) / 1000)),
		),
		h("div", "drain", h("i", { "--part": open ? left(ms_left) / ms_whole : 1 })),
		open && state.game.guesses?.length
			? h(
					"div",
					{ key: "guesses", class: "answers guesses settle" },
					actionButtons(state.game.guesses),
				)
			: h("div", { key: "answers", class: "answers" }, why ? h("p", "", why) : buttons(stakes)),
	];
}
