// A game in progress: the seats, the stage, whose move it is, and the hand.

import { who } from "./cards.js";
import { button, h, iconButton } from "./dom.js";
import { dish, facts } from "./facts.js";
import { actions, cookWarning, endQuestion, hand, unused } from "./hand.js";
import { send } from "./link.js";
import { stage } from "./stage.js";
import { myTurn, nicks, now, owning, seated, secondsLeft, show, state, tell } from "./state.js";
import { known, listed, t } from "./words.js";

/** @type {(player: Player, seat: number) => string} */
function status(player, seat) {
	const { window, active, caught, target, phase } = state.view;
	if (!player.connected) return t(player.bot ? "seat.stand_in" : "seat.away");
	if (window?.waiting.includes(seat)) return t("seat.deciding");
	if (window?.passed?.includes(seat)) return t("seat.passed");
	if (seat === active && caught) return t("seat.caught");
	if (player.passing) return t("seat.passing");
	const points = target - player.score;
	if (points > 0 && points <= facts.dearest && phase !== "over") return t("seat.needs", { points });
	return seat === state.view.seat ? t("seat.you") : player.bot ? t("seat.bot") : "";
}

/** @type {(player: Player, seat: number) => VNode} */
function chair(player, seat) {
	const { view } = state;
	const look = [seat === view.active && "active", seat === view.seat && "mine"];
	return h(
		"li",
		{ class: `seat seat${seat} ${look.filter(Boolean).join(" ")}`, "aria-current": !!look[0] },
		who(player.name),
		h("span", "unseen", t("seat.summary", { ...player })),
		h(
			"span",
			{ class: "figures", "aria-hidden": true },
			h("b", { key: player.score, class: "score" }, player.score),
			h("span", "held", player.cards, player.bonus > 0 && h("em", "", `+${player.bonus}`)),
		),
		h("span", "drain", h("i", { "--part": Math.min(1, player.score / view.target) })),
		h("small", "", status(player, seat)),
	);
}

/** Whose move it is, and what can be done. @returns {[string, string]} */
function prompt() {
	const { view, picks, step } = state;
	const name = nicks()[view.active ?? 0];
	if (view.phase === "over") return [t("prompt.over"), ""];
	if (view.window) {
		const { waiting } = view.window;
		const others = listed(
			waiting.map((seat) => (seat === view.seat ? t("seat.you") : nicks()[seat])),
		);
		const yours = waiting.includes(view.seat ?? -1) && !state.window?.answer;
		return [
			t(yours ? "prompt.answer" : "prompt.window"),
			others && t("prompt.waiting", { names: others }),
		];
	}
	const waited = Math.floor((now() - state.movedAt) / 1000);
	const limit =
		view.turn_ms === undefined ? "" : t("prompt.limit", { seconds: secondsLeft(view.turn_ms) });
	if (!myTurn()) {
		const { connected, grace_ms, bot } = view.players[view.active ?? 0];
		if (!connected && !bot && grace_ms !== undefined) {
			const key = state.room.settings.stand_ins ? "prompt.grace_bot" : "prompt.grace";
			return ["", t(key, { name, seconds: secondsLeft(grace_ms) })];
		}
		const clock = limit || (waited >= 5 ? t("prompt.thinking", { seconds: waited }) : "");
		return [t("event.turn", { name }), clock];
	}
	const yours = (/** @type {string} */ text) => `${text} ${limit}`;
	if (view.phase === "put_back") return [yours(t("prompt.pick_three")), t("prompt.keep")];
	if (step) return [yours(step === "end" ? endQuestion() : t("move.call_it")), ""];
	const advice = t(unused().length ? "prompt.act" : "prompt.cook");
	return [yours(t("event.turn_you")), typeof dish(picks) === "string" ? advice : cookWarning()];
}

/** What matters more than whose move it is: the link, a pause, a request. */
export function banner() {
	const { view, room, notice } = state;
	/** @type {(text: string, ...more: Child[]) => VNode} */
	const strip = (text, ...more) =>
		h("div", { key: "banner", class: "prompt banner" }, h("p", "", text), more);
	if (state.link === "offline") return strip(t("link.offline"));
	if (view.pause && !notice) {
		const { why, ms_left } = view.pause;
		const wait =
			ms_left === undefined ? "" : ` ${t("pause.until", { seconds: secondsLeft(ms_left) })}`;
		const may = why === "owner" ? owning() : seated();
		const goOn = may && button(t("pause.go_on"), () => send({ type: "go_on" }), "primary");
		const absent = view.players.filter(({ connected }) => !connected).map(({ name }) => name);
		const fields = { name: nicks()[view.owner ?? 0], names: listed(absent) };
		return strip(t(known(`pause.${why}`, "refusal.paused"), fields) + wait, goOn);
	}
	if (notice) return strip(notice.text);
	const [request] = (owning() && room.requests) || [];
	if (!request) return undefined;
	const reply = (/** @type {boolean} */ approve) => () =>
		send({ type: "answer_seat", name: request.name, approve });
	return strip(
		t("watch.request", request),
		button(t("watch.approve"), reply(true), "primary"),
		iconButton("close", t("watch.decline"), reply(false)),
	);
}

/** @type {(rules: View | Settings) => string} */
export const goal = ({ target, variants }) =>
	t(variants.includes("bullseye") ? "table.exactly" : "table.target", { target });

export function table() {
	const { view, room, cause } = state;
	const out = view.players.reduce((rest, { cards }) => rest - cards, facts.deck - view.deck);
	const [line, advice] = prompt();
	const detail =
		cause && !state.picks.length && !view.window && !show()?.after.includes(cause)
			? tell(cause)
			: advice;
	const count = view.turns_left;
	return h(
		"main",
		{ key: "table", class: `table ${myTurn() ? "yours" : ""}`, "data-phase": view.phase },
		h(
			"header",
			"",
			h("h1", "", count === undefined ? goal(view) : t("table.last_round", { count })),
			!!room.warnings?.includes("unsaved") && h("span", "", t("table.unsaved")),
			out > 0 && h("span", "", t("table.out", { count: out })),
			h("b", "", t("table.deck", { count: view.deck })),
		),
		h("ol", { class: "seats", "aria-label": t("lobby.seats") }, view.players.map(chair)),
		stage(),
		banner() ?? h("div", "prompt", h("p", "", h("b", "", line), h("span", "", detail))),
		h("div", { key: "tray", class: "tray" }, hand(), actions()),
	);
}
