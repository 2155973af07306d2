// The hand, as eight places that never move, and the moves that can be made with it.

import { art, bonuses, bonusWords } from "./cards.js";
import { offer, toggle } from "./controls.js";
import { button, h } from "./dom.js";
import { bestDish, cookable, copies, dish, facts, gain, inOrder, without } from "./facts.js";
import { send } from "./link.js";
import { nick } from "./names.js";
import { sitButton } from "./people.js";
import {
	announce,
	linger,
	may,
	me,
	myTurn,
	names,
	notify,
	now,
	playing,
	seated,
	set,
	state,
	whyNot,
} from "./state.js";
import { t } from "./words.js";

/** Why no move can be made now, or "" if one can. */
const blocked = () => (may("put_back") ? "" : whyNot("end_turn"));

/** Each tap picks one more copy of a card, and a tap after the last puts them all back. @type {(card: string) => void} */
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
	const fields = { card: t(`card.${card}`), held, picked, points, copies: facts.copies[card] };
	const label = [t("hand.card", fields), bonusWords(card)];
	const picture = h(
		"span",
		{ class: "picture", "aria-hidden": true },
		art(card),
		h("span", "name", t(`short.${card}`)),
		h("b", "points", points),
		h("span", "copies", t("hand.copies", fields)),
		picked > 0
			? h("b", "picked", picked > 1 ? `✓${picked}` : "✓")
			: held > 0 && state.fresh.includes(card) && h("i", "new", t("hand.new")),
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
function draws(claim) {
	const owed = facts.draws[claim];
	const count = Math.min(owed, state.view.deck);
	return t(count < owed ? "move.draw_short" : "move.draw", { count, owed });
}

/** Why the picked cards cannot be cooked, if they cannot. */
function cookFault() {
	const fault = dish(state.picks);
	if (typeof fault !== "string") return "";
	return t(state.picks.length ? `refusal.${fault}` : "move.pick_dish");
}

/** Why the picked cards cannot be discarded, if they cannot. */
export function discardFault() {
	const [pair, protein] = [whyNot("discard_pair"), whyNot("discard_protein")];
	if (pair && protein) return state.view.caught ? pair : t("move.both_used");
	return [undefined, protein, pair][state.picks.length] ?? t("move.pick_discard");
}

/** The kinds of discard that are still open, such as "pair_protein", or "none". */
export const unused = () =>
	["pair", "protein"].filter((kind) => may(`discard_${kind}`)).join("_") || "none";

/** An impossible move keeps its place, and says why when it is tapped. @type {(id: string, label: string, act: () => void, more?: {detail?: string, why?: string, look?: string}) => VNode} */
function action(id, label, act, { detail, why, look } = {}) {
	const content = [h("b", "", label), detail && h("small", "", detail)];
	return button(content, why ? () => notify(why) : act, look, { id, "aria-disabled": !!why });
}

/** @type {(step: State["step"], question: string) => void} */
function goTo(step, question) {
	announce(question);
	set({ step, notice: undefined });
}

/** The row's name, and its buttons, while it is this person's move. @returns {[string, Child]} */
function choices() {
	const { view, picks, step } = state;
	/** @type {(type: string, fields?: Props) => () => void} */
	const move = (type, fields) => () => {
		if (state.sentRev === view.rev || !send({ type, rev: view.rev, ...fields })) return;
		set({ sentRev: view.rev, fresh: [], cause: undefined, notice: undefined });
	};
	const goBack = action("back", t("move.back"), () => set({ step: undefined }));

	if (may("put_back")) {
		const why = picks.length === facts.hand ? "" : t("refusal.keep_three");
		const put = move("put_back", { cards: without(view.hand, picks) });
		const detail = `${picks.length}/${facts.hand}`;
		return ["keep", action("keep", t("move.keep"), put, { detail, why, look: "primary" })];
	}
	const callIt = (/** @type {string} */ claim) => {
		const discard = move("discard_protein", { card: picks[0], claim });
		const more = { detail: draws(claim), look: `claim ${claim}` };
		return action(`claim-${claim}`, t(`claim.${claim}`), discard, more);
	};
	if (step === "claim") return [step, [facts.proteins.map(callIt), goBack]];
	if (step) return [step, [action("end-anyway", t("move.end_anyway"), move("end_turn")), goBack]];

	const best = bestDish(view);
	const pair = picks.length === 2;
	const noDish = () => notify(t(cookable(view).length ? "move.no_score" : "move.no_dish"));
	const end = best.length || state.hidden ? () => goTo("end", endQuestion()) : move("end_turn");
	const askWhich = () => goTo("claim", t("move.call_it"));
	const discard = pair ? move("discard_pair", { cards: picks }) : askWhich;
	/** @type {(why: string, detail: string) => Props} */
	const primary = (why, detail) => ({ why, detail: why ? "" : detail, look: "primary" });
	const drawing = primary(discardFault(), pair ? draws("pair") : "");
	const cooking = primary(cookFault(), `+${gain(picks, view)}`);
	const buttons = [
		action("discard", t(pair ? "move.pair" : "move.discard"), discard, drawing),
		best.length > 0 && String(best) === String(picks)
			? action("clear", t("move.clear"), () => choose([]))
			: action("best", t("move.best"), best.length ? () => choose(best) : noDish),
		action("cook", t("move.cook"), move("cook", { cards: picks }), cooking),
		action("end", t("move.end"), end),
	];
	return ["act", buttons];
}

/** A nudge for the people whom the table waits for and, if one of them is slow, a stand-in. */
function prods() {
	if (state.link !== "online" || may("challenge")) return [];
	const [name = ""] = state.view.window ? [] : state.outlook.waiting_for;
	const slow = now() - state.movedAt >= facts.ms.slow_after || state.outlook.absent.includes(name);
	const label = [h("b", "", t("people.stand_in")), h("small", { translate: "no" }, nick(name))];
	return [
		offer(t("people.nudge"), { type: "nudge" }, "", { id: "nudge" }),
		slow && offer(label, { type: "stand_in", name }, "", { id: "stand-in" }),
	];
}

/** The row's name, and its buttons, while it is not this person's move. @returns {[string, Child]} */
function waiting() {
	if (!playing()) return ["", ""];
	if (myTurn()) return ["wait", prods()];
	if (seated()) {
		const doze = (/** @type {boolean} */ on) => send({ type: "auto_pass", on });
		return ["pass", [toggle("auto-pass", t("move.auto_pass"), !!me().passing, doze), prods()]];
	}
	const vacant = names().some((name) => may(`ask_seat ${name}`));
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
