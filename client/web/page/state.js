// The latest of all that the host has said, and what this player is in the middle of doing.

import { Guard } from "./guard.js";
import { Linger } from "./linger.js";
import { nick } from "./names.js";
import { saved } from "./saved.js";
import { sentence, t, talkLine } from "./words.js";

const NOTICE_MS = 4000;

/** The state at the door. `view`, `room` and `outlook` arrive with `joined`. @returns {Partial<State>} */
export const blank = () => ({
	link: "out",
	log: [],
	talk: [],
	speech: [],
	outbox: [],
	picks: [],
	fresh: [],
	hidden: !!saved.hidden,
	hint: undefined,
	hintAsked: undefined,
	draft: "",
	wanted: {},
	dismissed: [],
});

export const state = /** @type {State} */ (blank());
export const guard = new Guard();
export const linger = new Linger();

/** The clock stands still during a drawing, so that all of a screen shows the same instant. */
export const now = () => state.drawingAt ?? performance.now();
export const playing = () => state.joined && !["lobby", "over"].includes(state.view.phase);
/** A finished game stays on screen until its winning dish has been seen. */
export const atTable = () =>
	playing() ||
	(state.joined && linger.hasWin && (linger.next.length > 0 || now() < linger.heldUntil));
export const seated = () => state.view.seat !== undefined;
export const myTurn = () => seated() && state.view.seat === state.view.active;
export const me = () => state.view.players[state.view.seat ?? -1];
export const names = () => state.view.players.map((player) => player.name);
export const nicks = () => names().map(nick);

/** Whether the host would accept a request, such as "start" or "kick Bo". @type {(request: string) => boolean} */
export const may = (request) => state.outlook.why_not[request] === "";
/** The host's reason for refusing it, in words, or "". @type {(request: string) => string} */
export const whyNot = (request) =>
	may(request) ? "" : t(`refusal.${state.outlook.why_not[request]}`);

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

/** Ask for confirmation. Each answer is a label and what it does. @type {(text: string, ...answers: Answer[]) => void} */
export function ask(text, ...answers) {
	announce(text);
	set({ panel: "ask", question: { text, answers } });
}

/** Tell a screen reader. @type {(text: string, region?: string, translate?: boolean) => void} */
export function announce(text, region = "news", translate = true) {
	const lines = /** @type {HTMLElement} */ (document.getElementById(region));
	while (lines.children.length > (region === "news" ? 20 : 0)) lines.children[0].remove();
	lines.append(Object.assign(document.createElement("p"), { textContent: text, translate }));
}

/** @type {(pattern: number[]) => void} */
export function buzz(pattern) {
	if (!saved.still && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** An event as a sentence. While the hand is hidden, it names no secret card. @type {(event: GameEvent) => string} */
export function tell(event) {
	const secret = state.hidden && !["tasted", "cooked"].includes(event.type);
	return (
		talkLine(event, state.room.you) ||
		sentence(secret ? { ...event, cards: undefined } : event, nicks(), state.view.seat)
	);
}
