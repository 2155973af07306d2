// The line between the stage and the hand: what the table is waiting for.

import { actionButtons } from "./actions.js";
import { h } from "./dom.js";
import { cue } from "./guide.js";
import { picked, question } from "./hand.js";
import { toldToFollow } from "./silence.js";
import { linger, playing, read, state } from "./state.js";
import { tasteTip } from "./tips.js";
import { t } from "./words.js";

/** A lost connection, a notice or a pause takes the place of the usual line. */
export function banner() {
	const { scene, game, notice } = state;
	/** @type {(text: string, ...more: Child[]) => VNode} */
	const strip = (text, ...more) =>
		h("div", { key: "banner", class: "prompt banner" }, h("p", "", text), more);
	if (state.link === "offline")
		return strip((toldToFollow() && scene.handed_over) || t("link.offline"));
	if (notice) return strip(notice.text);
	const paused = playing() ? game.paused : undefined;
	const why = paused?.lines.map((line) => read(line)).join(" ");
	return why && strip(why, actionButtons(paused?.actions, "primary"));
}

export function prompt() {
	const { picks, step, game } = state;
	const { line, clock, advice } = game.prompt;
	const cause = read(game.cause);
	const onStage = linger.moment?.lines?.some((one) => read(one) === cause);
	const untold = !picks.length && !game.claimed && !onStage && cause;
	const cued = cue();
	const text = h(
		"p",
		"",
		h(
			"b",
			"",
			step ? question(step) : state.scene.guide?.prompt || line,
			clock && ` ${read(clock)}`,
		),
		cued
			? h("span", { key: "cue", role: "status" }, cued.text)
			: h("span", "", !step && (untold || (picked()?.advice ?? read(advice)))),
	);
	return banner() || tasteTip() || h("div", "prompt", text);
}
