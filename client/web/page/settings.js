// The table's rules: a summary for everyone, and the owner's controls.

import { check, labelled, select } from "./controls.js";
import { button, field, h } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { matchGoal } from "./podium.js";
import { names, owning, set, state } from "./state.js";
import { known, t } from "./words.js";

const FIRST_GAME_WINDOW = 12;
const ANSWER_MS = 3000;
let forgetting = 0;

/** The host's settings, under the changes that are still on their way to it. @returns {Settings} */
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

/** Send the target that has been typed, if it is one. */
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

/** @type {(name: "window" | "turn_time" | "match", usual: number[], word: (value: number) => string) => VNode} */
function number(name, usual, word) {
	const value = settings()[name];
	const all = [...new Set([...usual, value])].sort((one, other) => one - other);
	const options = all.map((one) => [one, word(one)]);
	return select(t(`setting.${name}`), value, options, (one) => configure({ [name]: Number(one) }));
}

/** @type {(seconds: number) => string} */
const time = (seconds) => t(seconds ? "setting.seconds" : "setting.off", { seconds });

/** @type {(name: "reveal" | "stand_ins" | "hints" | "talk") => VNode} */
const flag = (name) =>
	check(t(`setting.${name}`), settings()[name], (on) => configure({ [name]: on }));

/** @type {(id: string) => VNode} */
function variant(id) {
	const label = [t(`variant.${id}`), h("small", "", t(`variant_help.${id}`))];
	return check(label, settings().variants.includes(id), (on) => {
		const others = settings().variants.filter((other) => other !== id);
		configure({ variants: on ? [...others, id] : others });
	});
}

/** What the owner may change in the middle of a game too. */
export function liveSettings() {
	const paces = facts.paces.map((id) => [id, t(`pace.${id}`)]);
	return [
		number("turn_time", [0, 30, 60, 120], time),
		select(t("setting.pace"), settings().pace, paces, (pace) => configure({ pace })),
		flag("talk"),
	];
}

/** @type {(rules: View | Settings) => string} */
export const goal = ({ target, variants }) =>
	t(variants.includes("bullseye") ? "table.exactly" : "table.target", { target });

function ownersControls() {
	const starters = [["", t("lobby.random")], ...names().map((name) => [name, name])];
	const starter = names()[state.room.first ?? -1] ?? "";
	const slow = () => configure({ window: FIRST_GAME_WINDOW });
	const hurried = settings().window < FIRST_GAME_WINDOW && !state.room.evening;
	return [
		number("match", [0, 2, 3, 5], (count) => t(count ? "setting.wins" : "setting.none", { count })),
		select(t("lobby.first"), starter, starters, (first) => send({ type: "configure", first })),
		hurried && button(t("lobby.slow", { seconds: FIRST_GAME_WINDOW }), slow),
		h(
			"details",
			"",
			h("summary", "", t("lobby.change")),
			target(),
			!targetIsValid() && h("p", "problem", t("refusal.bad_target")),
			number("window", [4, 6, 8, FIRST_GAME_WINDOW, 20], time),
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
		...settings.variants.map((id) => known(`variant.${id}`) && t(`variant.${id}`)),
		!owning() && first !== undefined && t("event.started", { name: names()[first] }),
		seeded && t("lobby.seeded"),
		warnings?.includes("unsaved") && t("table.unsaved"),
	];
	const chips = facets.map((text) => text && h("li", "", text));
	return h(
		"section",
		{ key: "rules", class: "box" },
		h("h2", "", t("lobby.next")),
		h("ul", "chips", chips),
		owning() && ownersControls(),
	);
}
