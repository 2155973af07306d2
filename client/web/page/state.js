// The latest of all that the host has said, and what this player is in the middle of.

import { saved } from "./saved.js";
import { sentence, t } from "./words.js";

const SHOW_MS = 3000; // A verdict or a dish stays at least this long.
const NOTICE_MS = 4000;
const LOG_LIMIT = 2000;
const TALK_LIMIT = 200;

/** `view` and `room` come before `joined` is set. */
export const state = /** @type {State} */ (
	/** @type {Partial<State>} */ ({
		link: "out",
		log: [],
		talk: [],
		picks: [],
		fresh: [],
		shows: [],
		holdUntil: 0,
		hidden: false,
		draft: "",
	})
);

export const now = () => performance.now();
export const playing = () => state.joined && !["lobby", "over"].includes(state.view.phase);
export const seated = () => state.view.seat !== undefined;
export const owning = () => seated() && state.view.seat === state.view.owner;
export const myTurn = () => seated() && state.view.seat === state.view.active;
export const names = () => state.view.players.map((player) => player.name);
/** Names short enough for a sentence on the stage, unless that would make two alike. */
export function nicks() {
	const short = names().map((name) => {
		const [, stem = "", number = ""] = name.match(/^(.*?)( \d+)?$/s) ?? [];
		const fits = /[\u2e80-\uffff]/.test(stem) ? 6 : 12;
		const letters = [...stem];
		return letters.length > fits
			? `${letters
					.slice(0, fits - 1)
					.join("")
					.trim()}…${number}`
			: name;
	});
	return new Set(short).size < short.length ? names() : short;
}
export const me = () => state.view.players[state.view.seat ?? -1];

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
	return sentence(secret ? { ...event, cards: undefined } : event, nicks(), state.view.seat);
}

/** What the stage lingers on now. */
export function show() {
	const { shows } = state;
	while (shows.length > 1 && (!shows[0].event || now() - shows[0].at >= SHOW_MS)) {
		shows.shift();
		shows[0].at = now();
	}
	return shows[0];
}

/** @type {(update: Update) => void} */
export function apply({ view, events, room, log }) {
	const old = state.joined ? state.view : undefined;
	const moved = view.rev !== old?.rev;
	Object.assign(state, { view, room: room ?? state.room, heardAt: now() });
	Object.assign(state, { link: "online", joined: true, refusal: undefined });
	if (log || view.phase === "lobby" || view.players.length < (old?.players.length ?? 0)) {
		Object.assign(state, { log: log ?? [], shows: [], cause: undefined, sentRev: undefined });
	}
	if (moved) Object.assign(state, { picks: [], step: undefined, movedAt: now() });
	events.forEach(absorb);
	state.log.splice(0, state.log.length - LOG_LIMIT);
	state.talk.splice(0, state.talk.length - TALK_LIMIT);

	if (!view.window || view.pause) state.window = undefined;
	else if (moved || log || !state.window) {
		const total = Math.max(view.window.ms_left, log ? state.room.settings.window * 1000 : 1);
		state.window = { id: now(), shownAt: Number.POSITIVE_INFINITY, total };
		state.shows = [];
		state.notice = undefined;
		if (view.window.waiting.includes(view.seat ?? -1)) {
			const claim = { name: names()[view.active ?? 0], claim: t(`claim.${view.window.claim}`) };
			announce(t("taste.alarm", claim), "alarm");
			buzz([60, 40, 60]);
		}
	}
}

/** @type {(event: GameEvent) => void} */
function absorb(event) {
	const { type } = event;
	const mine = seated() && event.seat === state.view.seat;
	if (type === "started") {
		Object.assign(state, { log: [], shows: [], fresh: [], holdUntil: 0 });
		Object.assign(state, { cause: undefined, record: undefined, panel: typing() });
	}
	(type === "said" || type === "presence" ? state.talk : state.log).push(event);
	if (event.why !== "deal") announce(tell(event));

	if (type === "tasted" || type === "cooked") {
		state.shows = [...state.shows.slice(0, 1), { event, after: [], at: now() }];
	} else if (["forfeited", "fined", "late"].includes(type) || event.forced) {
		state.shows[state.shows.length - 1]?.after.push(event);
	} else if (type === "ended" && state.shows.length) state.shows.push({ after: [], at: now() });

	if (type === "won") state.holdUntil = now() + SHOW_MS * (state.shows.length > 1 ? 2 : 1.2);
	if (type === "abandoned" || (type === "late" && mine)) notify(tell(event));
	if (event.change === "declined" && event.name === state.room.you) notify(tell(event));
	if (!mine) return;
	if (["forfeited", "fined", "timed_out"].includes(type) || event.forced) state.cause = event;
	if (type === "drew" && event.why !== "deal") state.fresh.push(...(event.cards ?? []));
	if (type === "turn") buzz([120]);
}

const typing = () => (state.panel === "chat" && state.draft ? "chat" : undefined);
