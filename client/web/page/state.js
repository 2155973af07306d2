// The latest scene from the host, and what this player is in the middle of doing.

import { patch } from "./dom.js";
import { facts } from "./facts.js";
import { Guard } from "./guard.js";
import { Linger } from "./linger.js";
import { saved } from "./saved.js";

const NOTICE_MS = 4000;

/** The state at the door. `scene` arrives with `joined`. @returns {Partial<State>} */
export const blank = () => ({
	link: "out",
	log: [],
	talk: [],
	speech: [],
	outbox: [],
	picks: [],
	hidden: !!saved.hidden,
	draft: "",
	dismissed: [],
	unsure: undefined,
	panel: undefined,
});

export const state = /** @type {State} */ (blank());
export const guard = new Guard();
export const linger = new Linger();

/** The clock stands still during a drawing, so that all of a screen shows the same instant. */
export const now = () => state.drawingAt ?? performance.now();
export const playing = () => state.joined && !state.scene.lobby;
export const stageIsBusy = () => linger.waiting.length > 0 || now() < linger.heldUntil;
/** A finished game stays on screen until its winning dish has been seen. */
export const atTable = () => playing() || (state.joined && linger.hasWin && stageIsBusy());
export const hasHand = () => playing() && !!state.game.seated;
export const mayTaste = () => playing() && !!state.game.claimed && !state.game.claimed.why_not;
export const isSlow = () => now() - state.movedAt >= facts.ms.slow_after;

/** What remains of a countdown that the last scene gave. @type {(ms: number) => number} */
export const left = (ms) => Math.max(0, ms - (now() - state.heardAt));

/** A line of a scene as it reads at this instant. @type {(line?: Line) => string} */
export function read(line = "") {
	if (typeof line === "string") return line;
	if (line.type === "private") return state.hidden ? line.discreet : line.text;
	if (line.ms !== undefined) return line.before + Math.ceil(left(line.ms) / 1000) + line.after;
	return isSlow() ? line.before + Math.floor((now() - state.movedAt) / 1000) + line.after : "";
}

/** @type {(changes: Partial<State>) => void} */
export function set(changes) {
	Object.assign(state, changes);
	state.redraw();
}

/** @type {(text: string) => void} */
export function notify(text) {
	announce(text);
	set({ notice: { text, until: now() + NOTICE_MS } });
}

/** Ask for confirmation. Each answer is a label and what it does. @type {(text: string, ...answers: Answer[]) => void} */
export function ask(text, ...answers) {
	announce(text);
	set({ panel: "ask", question: { text, answers } });
}

/** Tell a screen reader. @type {(text: Child, region?: string) => void} */
export function announce(text, region = "news") {
	const lines = /** @type {HTMLElement} */ (document.getElementById(region));
	while (lines.children.length > (region === "news" ? 20 : 0)) lines.children[0].remove();
	const line = document.createElement("p");
	patch(line, text);
	lines.append(line);
}

/** @type {(pattern: number[]) => void} */
export function buzz(pattern) {
	if (!saved.still && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
