// The line between the stage and the hand: what the table is waiting for.

import { offer } from "./controls.js";
import { h } from "./dom.js";
import { dish, facts } from "./facts.js";
import { toldToFollow } from "./follow.js";
import { endQuestion, unused } from "./hand.js";
import { nick } from "./names.js";
import { guard, left, linger, may, myTurn, now, secondsLeft, state, tell } from "./state.js";
import { pauseLines } from "./story.js";
import { tasteTip } from "./tips.js";
import { listed, t } from "./words.js";

/** Whose move it is, and what can be done. @returns {[string, string]} */
function lines() {
	const { view, room, picks, step } = state;
	const name = nick(view.players[view.active ?? 0].name);
	if (view.phase === "over") return [t("prompt.over"), ""];
	if (view.window) {
		const called = (/** @type {string} */ one) => (one === room.you ? t("seat.you") : nick(one));
		const names = listed(state.outlook.waiting_for.map(called));
		const line = t(may("challenge") && !guard.answered ? "prompt.answer" : "prompt.window");
		return [line, names && t("prompt.waiting", { names })];
	}
	const waited = now() - state.movedAt;
	const limit =
		view.turn_ms === undefined ? "" : t("prompt.limit", { seconds: secondsLeft(view.turn_ms) });
	if (!myTurn()) {
		const { grace_ms, bot } = view.players[view.active ?? 0];
		if (!bot && grace_ms !== undefined) {
			const key = room.settings.stand_ins ? "prompt.grace_bot" : "prompt.grace";
			return ["", t(key, { name, seconds: secondsLeft(grace_ms) })];
		}
		const thinking = t("prompt.thinking", { seconds: Math.floor(waited / 1000) });
		return [t("event.turn", { name }), limit || (waited >= facts.ms.slow_after ? thinking : "")];
	}
	const yours = (/** @type {string} */ text) => `${text} ${limit}`;
	if (view.phase === "put_back") return [yours(t("prompt.pick_three")), t("prompt.keep")];
	if (step) return [yours(step === "end" ? endQuestion() : t("move.call_it")), ""];
	const advice = typeof dish(picks) === "string" ? t(`tap.${unused()}`) : t(`unused.${unused()}`);
	return [yours(t("event.turn_you")), advice];
}

/** A lost connection, a notice or a pause takes the place of the usual line. */
export function banner() {
	const { view, room, notice } = state;
	/** @type {(text: string, ...more: Child[]) => VNode} */
	const strip = (text, ...more) =>
		h("div", { key: "banner", class: "prompt banner" }, h("p", "", text), more);
	if (state.link === "offline") {
		const hosts = { handed_by: nick(room.hosting ?? ""), name: nick(room.heirs?.[0].name ?? "") };
		return strip(t(toldToFollow() ? "event.moved_handed" : "link.offline", hosts));
	}
	if (notice) return strip(notice.text);
	if (!view.pause) return undefined;
	const goOn = offer(t("pause.go_on"), { type: "go_on" }, "primary");
	return strip(pauseLines(view.pause, state, left).join(" "), goOn);
}

export function prompt() {
	const { cause, picks, view } = state;
	const [line, advice] = lines();
	const untold = cause && !picks.length && !view.window && !linger.scene?.results.includes(cause);
	const text = h("p", "", h("b", "", line), h("span", "", untold ? tell(cause) : advice));
	return banner() ?? tasteTip() ?? h("div", "prompt", text);
}
