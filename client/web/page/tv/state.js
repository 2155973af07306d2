// What the big screen knows of the table.

import { facts } from "../facts.js";
import { Linger } from "../linger.js";
import { hear } from "../sounds.js";
import { said, sentence } from "../words.js";

const STALE_MS = 3000; // A verdict or a dish leaves the stage this long after it may.

/** `view` and `room` are there once the link has been online. */
export const state = /** @type {BigScreen} */ ({ link: "offline", talk: new Map() });
export const linger = new Linger();

export const now = () => performance.now();
export const playing = () => !["lobby", "over"].includes(state.view.phase);
/** What remains of a countdown that the last update gave. @type {(ms: number) => number} */
export const left = (ms) => Math.max(0, ms - (now() - state.heardAt));
/** @type {(event: GameEvent) => string} */
export const tell = (event) => sentence(event, state.names);

/** @type {(update: Update) => void} */
export function apply({ view, events, room = state.room, log }) {
	Object.assign(state, { view, room, link: "online", heardAt: now() });
	state.problem = state.lostAt = undefined;
	// Seats may change as soon as a game is over, while its last events are still on the stage.
	if (view.phase !== "lobby" || log) state.names = view.players.map(({ name }) => name);
	if (log || events.some(({ type }) => type === "started" || type === "abandoned")) {
		Object.assign(state, { log: log ?? [], record: undefined, paradeAt: undefined });
		linger.clear();
	}
	// With no hand to look after, the screen keeps up with the table and skips no dish.
	if (events.some(({ type }) => type === "cooked")) linger.clear();
	linger.hear(events, now());
	for (const event of events) {
		hear(event);
		if (event.type === "match_won") continue; // The podium tells it.
		if ([...facts.talk, "abandoned"].includes(event.type)) overhear(event);
		else if (event.why !== "deal") state.log = [...state.log.slice(-8), event];
	}
}

/** @type {(event: GameEvent) => void} */
function overhear(event) {
	const seated = event.type === "said" && state.view.players.some((p) => p.name === event.name);
	const text = seated ? said(event) : tell(event);
	state.talk.set(seated ? event.name : "", { text, until: now() + facts.ms.speech });
}

/** Let time pass. */
export function tick() {
	linger.tick(now());
	if (linger.scene && now() > linger.heldUntil + STALE_MS) {
		if (linger.hasWin) state.paradeAt = now();
		linger.clear();
	}
	for (const [name, { until }] of state.talk) if (now() > until) state.talk.delete(name);
}
