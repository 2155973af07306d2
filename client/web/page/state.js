// The latest of all that the host has said, and what this player is in the middle of.

import { Guard } from "./guard.js";
import { Linger } from "./linger.js";
import { saved } from "./saved.js";
import { sentence, talkLine } from "./words.js";

const NOTICE_MS = 4000;

/** `view` and `room` come before `joined` is set. @returns {Partial<State>} */
export const blank = () => ({
	link: "out",
	log: [],
	talk: [],
	speech: new Map(),
	picks: [],
	fresh: [],
	hidden: false,
	draft: "",
	wanted: {},
	dismissed: [],
});

export const state = /** @type {State} */ (blank());
export const guard = new Guard();
export const linger = new Linger();

export const now = () => performance.now();
export const playing = () => state.joined && !["lobby", "over"].includes(state.view.phase);
/** A finished game stays on screen until its winning dish has been seen. */
export const atTable = () =>
	playing() ||
	(state.joined && linger.hasWin && (linger.next.length > 0 || now() < linger.heldUntil));
export const seated = () => state.view.seat !== undefined;
export const owning = () => state.room.owner === state.room.you;
export const rescuing = () => state.room.rescuer === state.room.you;
export const myTurn = () => seated() && state.view.seat === state.view.active;
export const deciding = () => !!state.view.window?.waiting.includes(state.view.seat ?? -1);
export const me = () => state.view.players[state.view.seat ?? -1];
export const names = () => state.view.players.map((player) => player.name);

/** Names short enough for a sentence on the stage, unless that would make two alike. */
export function nicks() {
	const short = names().map(nick);
	return new Set(short).size < short.length ? names() : short;
}

/** @type {(name: string) => string} */
export function nick(name) {
	const [, stem = "", number = ""] = name.match(/^(.*?)( \d+)?$/s) ?? [];
	const fits = /[\u2e80-\uffff]/.test(stem) ? 6 : 12;
	const letters = [...stem];
	const start = letters.slice(0, fits - 1).join("");
	return letters.length > fits ? `${start.trim()}…${number}` : name;
}

/** What remains of a countdown that the last update gave. @type {(ms: number) => number} */
export const left = (ms) => Math.max(0, ms - (now() - state.heardAt));
/** @type {(ms: number) => number} */
export const secondsLeft = (ms) => Math.ceil(left(ms) / 1000);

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

/** @type {(text: string, yes: string, act: () => void) => void} */
export function ask(text, yes, act) {
	announce(text);
	set({ panel: "ask", question: { text, yes, act } });
}

/** Tell a screen reader. @type {(text: string, region?: string) => void} */
export function announce(text, region = "news") {
	const lines = /** @type {HTMLElement} */ (document.getElementById(region));
	while (lines.children.length > (region === "news" ? 20 : 0)) lines.children[0].remove();
	lines.appendChild(document.createElement("p")).textContent = text;
}

/** @type {(pattern: number[]) => void} */
export function buzz(pattern) {
	if (!saved.still && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** An event as a sentence, less any cards that are being hidden. @type {(event: GameEvent) => string} */
export function tell(event) {
	const secret = state.hidden && !["tasted", "cooked"].includes(event.type);
	return (
		talkLine(event, state.room.you) ||
		sentence(secret ? { ...event, cards: undefined } : event, nicks(), state.view.seat)
	);
}

/** What this person has just said, if anything. @type {(name: string) => GameEvent | undefined} */
export function speech(name) {
	const last = state.speech.get(name);
	return last && now() < last.until ? last.event : undefined;
}
