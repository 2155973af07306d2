// The hand, as eight places that never move, and the row of moves beneath it.

import { actionButton, actionButtons, choose, perform } from "./actions.js";
import { art, bonuses } from "./cards.js";
import { changed } from "./changes.js";
import { button, h } from "./dom.js";
import { copies, facts } from "./facts.js";
import { cued, cuedCard } from "./guide.js";
import { send } from "./link.js";
import { announce, notify, read, set, state } from "./state.js";
import { t } from "./words.js";

/** What the scene offers for the cards that are picked. @returns {PickOffer | undefined} */
export function picked() {
	const { moves, hand } = state.game;
	const place = facts.cards.reduce(
		(sum, card) => sum * (copies(hand, card) + 1) + copies(state.picks, card),
		0,
	);
	return moves?.picks.slice(0, moves.index.charCodeAt(place) + 1).reduce(changed);
}

/** Each tap picks one more copy of a card, and a tap after the last puts them all back. @type {(card: string) => void} */
function pick(card) {
	const { picks, game } = state;
	if (state.hidden) set({ hidden: false });
	else if (game.why_not) notify(game.why_not);
	else if (!copies(game.hand, card)) notify(t("hand.lacked"));
	else if (copies(picks, card) < copies(game.hand, card)) choose([...picks, card]);
	else choose(picks.filter((other) => other !== card));
}

/** @type {(card: string) => VNode} */
function place(card) {
	const act = () => pick(card);
	if (state.hidden) return button("", act, "card back", { "aria-label": t("hand.show") });
	const held = copies(state.game.hand, card);
	const picked = copies(state.picks, card);
	const [[points]] = facts.values[card];
	const fields = { card: t(`card.${card}`), held, picked, points, copies: facts.copies[card] };
	const label = [t("hand.card", fields), t(`bonus.${card}`)];
	const picture = h(
		"span",
		{ class: "picture", "aria-hidden": true },
		art(card),
		h("span", "name", t(`short.${card}`)),
		h("b", "points", points),
		h("span", "copies", t("hand.copies", fields)),
		picked > 0
			? h("b", "picked", picked > 1 ? `✓${picked}` : "✓")
			: held > 0 && copies(state.game.fresh, card) > 0 && h("i", "new", t("hand.new")),
		card === facts.cards[0] ? h("span", "bonuses", t("hand.base")) : bonuses(card, state.picks),
	);
	return button(
		[picture, h("span", "unseen", label.join(" "))],
		act,
		`card ${card} ${held ? "held" : "lacked"} ${held > 1 ? "stack" : ""} ${cuedCard(card)}`,
		{ "aria-pressed": picked > 0, "data-held": held },
	);
}

export const hand = () =>
	h("section", { class: "hand", "aria-label": t("hand.title") }, facts.cards.map(place));

/** What a move asks before it is made. @type {(step: string) => string} */
export const question = (step) =>
	read(step === "claim" ? state.game.moves?.claiming?.[0] : state.game.moves?.ending);

/** @type {(action: Action) => void} */
function press(action) {
	const { id, why_not, picks } = action;
	const { rev } = state.game;
	// A hidden hand is always asked before its turn ends, so that nothing shows whether it has a dish.
	const step = action.opens || (state.hidden && id === "end" && id);
	if (why_not || picks?.length) perform(action);
	else if (step) {
		announce(question(step));
		set({ step, notice: undefined });
	} else if (
		state.sentRev !== rev &&
		send({ type: "choose", rev, action: id, cards: state.picks })
	) {
		set({ sentRev: rev, notice: undefined });
	}
}

/** The button that picks some cards puts them down again. @type {(action: Action) => Child} */
function move(action) {
	if (action.picks?.length && String(action.picks) === String(state.picks)) {
		return button(t("table.clear"), () => choose([]), "", { id: "clear", key: action.id });
	}
	return actionButton(action, action.id.replace("claim-", "claim "), () => press(action));
}

export function moves() {
	const { step, game } = state;
	const answers =
		step === "claim" ? game.moves?.claims : step && game.moves?.end && [game.moves.end];
	const goBack = button(t("table.back"), () => set({ step: undefined }), cued("back"), {
		id: "back",
	});
	const own = answers ? [answers.map(move), goBack] : picked()?.actions.map(move);
	const key = own ? `${step} ${game.rev}` : "waiting";
	const others = state.link === "online" && actionButtons(game.actions);
	return h(
		"div",
		{ class: "actions", role: "group", tabindex: -1, "aria-label": t("table.moves") },
		h("div", { key, class: "row settle" }, own ?? others),
	);
}
