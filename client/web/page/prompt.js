// The line between the stage and the hand: what the table is waiting for.

import { button, h } from "./dom.js";
import { dish } from "./facts.js";
import { toldToMove } from "./follow.js";
import { cookWarning, endQuestion, unused } from "./hand.js";
import { send } from "./link.js";
import {
	deciding,
	guard,
	linger,
	myTurn,
	nick,
	nicks,
	now,
	owning,
	seated,
	secondsLeft,
	state,
	tell,
} from "./state.js";
import { tasteTip } from "./tips.js";
import { known, listed, t } from "./words.js";

/** Whose move it is, and what can be done. @returns {[string, string]} */
function lines() {
	const { view, picks, step } = state;
	const name = nicks()[view.active ?? 0];
	if (view.phase === "over") return [t("prompt.over"), ""];
	if (view.window) {
		const others = listed(
			view.window.waiting.map((seat) => (seat === view.seat ? t("seat.you") : nicks()[seat])),
		);
		return [
			t(deciding() && !guard.answered ? "prompt.answer" : "prompt.window"),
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

/** What matters more than whose move it is: the link, a notice, a pause. */
export function banner() {
	const { view, room, notice } = state;
	/** @type {(text: string, ...more: Child[]) => VNode} */
	const strip = (text, ...more) =>
		h("div", { key: "banner", class: "prompt banner" }, h("p", "", text), more);
	if (state.link === "offline") return strip(t(toldToMove() ? "link.moving" : "link.offline"));
	if (notice) return strip(notice.text);
	if (!view.pause) return undefined;
	const { why, ms_left } = view.pause;
	const wait = ms_left === undefined ? "" : t("pause.until", { seconds: secondsLeft(ms_left) });
	const may = owning() || (why !== "owner" && seated());
	const goOn = may && button(t("pause.go_on"), () => send({ type: "go_on" }), "primary");
	const absent = nicks().filter((_, seat) => !view.players[seat].connected);
	const fields = { name: nick(room.owner ?? ""), names: listed(absent) };
	const key = known(why === "owner" || absent.length ? `pause.${why}` : "", "refusal.paused");
	return strip(`${t(key, fields)} ${wait}`, goOn);
}

export function prompt() {
	const { cause, picks, view } = state;
	const [line, advice] = lines();
	const untold = cause && !picks.length && !view.window && !linger.scene?.results.includes(cause);
	const text = h("p", "", h("b", "", line), h("span", "", untold ? tell(cause) : advice));
	return banner() ?? tasteTip() ?? h("div", "prompt", text);
}
