// The hand, as eight places that never move, and the moves that can be made with it.

import { art, bonuses, bonusWords } from "./cards.js";
import { toggle } from "./controls.js";
import { button, h } from "./dom.js";
import { bestDish, cookable, copies, dish, facts, gain, inOrder, without } from "./facts.js";
import { send } from "./link.js";
import { sitButton } from "./people.js";
import {
	announce,
	deciding,
	linger,
	me,
	myTurn,
	nick,
	notify,
	now,
	owning,
	playing,
	seated,
	set,
	state,
} from "./state.js";
import { t } from "./words.js";

const IDLE_MS = 15000; // From then on, the owner is offered a stand-in for the player.

/** Why no move can be made now, if none can. */
function blocked() {
	const { view } = state;
	if (!playing()) return t("refusal.no_game");
	if (!seated()) return t("refusal.watching");
	if (view.pause) return t("refusal.paused");
	if (!myTurn()) return t("refusal.not_your_turn");
	return view.phase === "taste" ? t("refusal.window_open") : "";
}

/** A tap picks a card, then another copy, then none. @type {(card: string) => void} */
function pick(card) {
	const { picks, view } = state;
	if (state.hidden) set({ hidden: false });
	else if (blocked()) notify(blocked());
	else if (!view.hand.includes(card)) notify(t("hand.lacked"));
	else if (copies(picks, card) < copies(view.hand, card)) choose([...picks, card]);
	else choose(picks.filter((other) => other !== card));
}

/** @type {(cards: string[]) => void} */
export function choose(cards) {
	linger.clear();
	set({ picks: inOrder(cards), step: undefined, notice: undefined, hidden: false });
}

/** @type {(card: string) => VNode} */
function place(card) {
	const act = () => pick(card);
	if (state.hidden) return button("", act, "card back", { "aria-label": t("hand.show") });
	const held = copies(state.view.hand, card);
	const picked = copies(state.picks, card);
	const [[points]] = facts.values[card];
	const label = [
		t("hand.card", { card: t(`card.${card}`), held, picked, points }),
		bonusWords(card),
	];
	const count = held < 2 ? "✓" : picked ? `${picked}/${held}` : `×${held}`;
	const picture = h(
		"span",
		{ class: "picture", "aria-hidden": true },
		art(card),
		h("span", "name", t(`short.${card}`)),
		h("b", "points", points),
		(held > 1 || picked > 0) && h("b", "copies", count),
		held > 0 && state.fresh.includes(card) && h("i", "new", t("hand.new")),
		card === facts.cards[0] ? h("span", "bonuses", t("hand.base")) : bonuses(card, state.picks),
	);
	return button(
		[picture, h("span", "unseen", label.join(" "))],
		act,
		`card ${card} ${held ? "held" : "lacked"} ${held > 1 ? "stack" : ""}`,
		{ "aria-pressed": picked > 0, "data-held": held },
	);
}

export const hand = () =>
	h("section", { class: "hand", "aria-label": t("hand.title") }, facts.cards.map(place));

/** What a claim would really draw. @type {(claim: string) => string} */
export function draws(claim) {
	const owed = facts.draws[claim];
	const count = Math.min(owed, state.view.deck);
	return t(count < owed ? "move.draw_short" : "move.draw", { count, owed });
}

/** Why the picked cards cannot be cooked, if they cannot. */
export function cookFault() {
	const fault = dish(state.picks);
	if (typeof fault !== "string") return "";
	return t(state.picks.length ? `refusal.${fault}` : "move.pick_dish");
}

/** Why the picked cards cannot be discarded, if they cannot. */
export function discardFault() {
	const { picks, view } = state;
	if (view.caught) return t("refusal.caught");
	const kind = ["", "protein", "pair"][picks.length];
	if (view.used.length > 1) return t("move.both_used");
	if (!kind) return t("move.pick_discard");
	return view.used.includes(kind) ? t(`refusal.${kind}_used`) : "";
}

export const unused = () =>
	["pair", "protein"].filter((kind) => !state.view.caught && !state.view.used.includes(kind));

/** An impossible action stays in its place, and says why. @type {(id: string, label: string, detail: string, why: string, act: () => void, look?: string) => VNode} */
const action = (id, label, detail, why, act, look) =>
	button(
		[h("b", "", label), detail && h("small", "", detail)],
		why ? () => notify(why) : act,
		look,
		{
			id,
			"aria-disabled": !!why,
		},
	);

/** @type {(step: State["step"], question: string) => void} */
function goTo(step, question) {
	announce(question);
	set({ step, notice: undefined });
}

/** The row's name, and its buttons. @returns {[string, Child]} */
function choices() {
	const { view, picks, step } = state;
	/** @type {(type: string, fields?: Props) => () => void} */
	const move = (type, fields) => () => {
		if (state.sentRev === view.rev || !send({ type, rev: view.rev, ...fields })) return;
		set({ sentRev: view.rev, fresh: [], cause: undefined, notice: undefined });
	};
	const goBack = action("back", t("move.back"), "", "", () => set({ step: undefined }));

	if (view.phase === "put_back") {
		const why = picks.length === facts.hand ? "" : t("refusal.keep_three");
		const put = move("put_back", { cards: without(view.hand, picks) });
		const count = `${picks.length}/${facts.hand}`;
		return ["keep", action("keep", t("move.keep"), count, why, put, "primary")];
	}
	if (step === "claim") {
		const claims = facts.proteins.map((claim) => {
			const discard = move("discard_protein", { card: picks[0], claim });
			return action(
				`claim-${claim}`,
				t(`claim.${claim}`),
				draws(claim),
				"",
				discard,
				`claim ${claim}`,
			);
		});
		return [step, [claims, goBack]];
	}
	if (step === "end")
		return [step, [action("end-anyway", t("move.end_anyway"), "", "", move("end_turn")), goBack]];

	const best = bestDish(view);
	const pair = picks.length === 2;
	const pickBest = () =>
		best.length
			? choose(best)
			: notify(t(cookable(view).length ? "move.no_score" : "move.no_dish"));
	const points = `+${gain(picks, view)}`;
	const end = best.length || state.hidden ? () => goTo("end", endQuestion()) : move("end_turn");
	const discard = pair
		? move("discard_pair", { cards: picks })
		: () => goTo("claim", t("move.call_it"));
	const drawing = pair && !discardFault() ? draws("pair") : "";
	const bestPicked = best.length > 0 && String(best) === String(picks);
	return [
		"act",
		[
			action(
				"discard",
				t(pair ? "move.pair" : "move.discard"),
				drawing,
				discardFault(),
				discard,
				"primary",
			),
			bestPicked
				? action("clear", t("move.clear"), "", "", () => choose([]))
				: action("best", t("move.best"), "", "", pickBest),
			action(
				"cook",
				t("move.cook"),
				cookFault() ? "" : points,
				cookFault(),
				move("cook", { cards: picks }),
				"primary",
			),
			action("end", t("move.end"), "", "", end),
		],
	];
}

/** A nudge for the people whom the table waits for, and the owner's remedy if that fails. */
function prods() {
	const { players, window, active = 0, seat, pause } = state.view;
	const awaited = (window?.waiting ?? [active]).filter((one) => one !== seat && !players[one].bot);
	if (pause || state.link !== "online" || deciding() || !awaited.length) return [];
	const { name, connected } = players[awaited[0]];
	const idle = !window && owning() && (!connected || now() - state.movedAt > IDLE_MS);
	const standIn = () => send({ type: "stand_in", name });
	const nudge = () => send({ type: "nudge" });
	return [
		awaited.some((one) => players[one].connected) &&
			button(t("people.nudge"), nudge, "", { id: "nudge", key: "nudge" }),
		idle && action("stand-in", t("people.stand_in"), nick(name), "", standIn),
	];
}

/** @returns {[string, Child]} */
function waiting() {
	if (!playing()) return ["", ""];
	if (myTurn()) return ["wait", prods()];
	if (seated()) {
		const doze = (/** @type {boolean} */ on) => send({ type: "auto_pass", on });
		return ["pass", [toggle("auto-pass", t("move.auto_pass"), !!me().passing, doze), prods()]];
	}
	const vacant = state.view.players.some(
		({ bot, connected, idle }) => !idle && (bot || !connected),
	);
	const takeOver = button(t("watch.take_over"), () => set({ panel: "people" }), "", { key: "ask" });
	return ["watch", [sitButton(), vacant && takeOver, prods()]];
}

export function actions() {
	const [key, buttons] = blocked() ? waiting() : choices();
	return h(
		"div",
		{ class: "actions", role: "group", tabindex: -1, "aria-label": t("move.title") },
		h("div", { key: key + (myTurn() ? state.view.rev : ""), class: "row settle" }, buttons),
	);
}

export const endQuestion = () =>
	t(state.hidden ? "move.sure_hidden" : "move.sure", {
		points: gain(bestDish(state.view), state.view),
	});

/** What cooking now would give up. */
export function cookWarning() {
	return t(`unused.${unused().join("_") || "none"}`);
}
