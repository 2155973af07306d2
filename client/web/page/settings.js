// The table's rules: a summary for everyone, and the owner's controls.

import { check, labelled, select } from "./controls.js";
import { button, field, h } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { matchGoal } from "./podium.js";
import { may, names, set, state } from "./state.js";
import { goal } from "./story.js";
import { t, words } from "./words.js";

const ANSWER_MS = 3000;
let forgetting = 0;

/** The host's settings, as they will be once it has had the changes that were just sent. @returns {Settings} */
const settings = () => ({ ...state.room.settings, ...state.wanted });

/** @type {(changes: Partial<Settings>) => void} */
function configure(changes) {
	const sent = send({ type: "configure", ...changes });
	set({ wanted: sent ? { ...state.wanted, ...changes } : {} });
	clearTimeout(forgetting);
	forgetting = setTimeout(() => set({ wanted: {} }), ANSWER_MS);
}

export function targetIsValid() {
	const typed = Number(state.typedTarget ?? settings().target);
	return Number.isInteger(typed) && typed >= facts.targets[0] && typed <= facts.targets[1];
}

/** Send the target that has been typed, if it is valid. */
export function sendTarget() {
	const { typedTarget } = state;
	if (typedTarget === undefined || !targetIsValid()) return;
	state.typedTarget = undefined;
	configure({ target: Number(typedTarget) });
}

function target() {
	const [min, max] = facts.targets;
	const input = h("input", {
		type: "number",
		min,
		max,
		value: state.typedTarget ?? String(settings().target),
		"aria-invalid": !targetIsValid(),
		oninput: (/** @type {Event} */ event) => set({ typedTarget: field(event).value }),
		onchange: sendTarget,
	});
	return labelled(t("setting.target"), input);
}

/** A value that was set on the command line is listed before the usual ones. @type {(name: "window" | "turn_time" | "match" | "pace") => VNode} */
function dial(name) {
	const value = settings()[name];
	const usual = words.choices[name];
	const options = usual.some(([one]) => one === value) ? usual : [[value, value], ...usual];
	return select(t(`setting.${name}`), value, options, (one) => configure({ [name]: one }));
}

/** @type {(name: "reveal" | "stand_ins" | "hints" | "talk") => VNode} */
const flag = (name) =>
	check(t(`setting.${name}`), settings()[name], (on) => configure({ [name]: on }));

/** @type {(id: string) => VNode} */
function variant(id) {
	const label = [t(`variant.${id}`), h("small", "", t(`variant_help.${id}`))];
	return check(label, settings().variants.includes(id), (on) => {
		const replaced = [id, ...facts.excludes[id]];
		const others = settings().variants.filter((other) => !replaced.includes(other));
		configure({ variants: on ? [...others, id] : others });
	});
}

/** The settings that the owner may also change in the middle of a game. */
export const liveSettings = () => [dial("turn_time"), dial("pace"), flag("talk")];

function ownersControls() {
	const starters = [["", t("lobby.random")], ...names().map((name) => [name, name, "no"])];
	const starter = names()[state.room.first ?? -1] ?? "";
	const slow = () => configure({ window: facts.first_game_window });
	const hurried = settings().window < facts.first_game_window && !state.room.evening;
	return [
		dial("match"),
		select(t("lobby.first"), starter, starters, (first) => send({ type: "configure", first })),
		hurried && button(t("lobby.slow", { seconds: facts.first_game_window }), slow),
		h(
			"details",
			"",
			h("summary", "", t("lobby.change")),
			target(),
			!targetIsValid() && h("p", "problem", t("refusal.bad_target")),
			dial("window"),
			liveSettings(),
			facts.variants.map(variant),
			/** @type {const} */ (["reveal", "stand_ins", "hints"]).map(flag),
		),
	];
}

export function houseRules() {
	const { settings, first, seeded, warnings } = state.room;
	const facets = [
		matchGoal(state.room),
		goal(settings),
		t("lobby.window", { seconds: settings.window }),
		settings.turn_time > 0 && t("lobby.turn_time", { seconds: settings.turn_time }),
		...settings.variants.map((id) => t(`variant.${id}`)),
		!may("configure") && first !== undefined && t("event.started", { name: names()[first] }),
		seeded && t("lobby.seeded"),
		warnings?.includes("unsaved") && t("table.unsaved"),
	];
	const chips = facets.map((text) => text && h("li", "", text));
	return h(
		"section",
		{ key: "rules", class: "box" },
		h("h2", "", t("lobby.next")),
		h("ul", "chips", chips),
		may("configure") && ownersControls(),
	);
}
