// What the big screen knows of the table.

import { facts } from "../facts.js";
import { Linger } from "../linger.js";
import { hear } from "../sounds.js";
import { said, sentence } from "../words.js";
import { say } from "./talk.js";

const STALE_MS = 3000; // How long a verdict or a dish outstays its hold, if nothing follows it.

/** `view`, `room` and `outlook` are set by the first update. */
export const state = /** @type {BigScreen} */ ({ link: "offline" });
export const linger = new Linger();

export const now = () => performance.now();
export const playing = () => !["lobby", "over"].includes(state.view.phase);
/** What remains of a countdown that the last update gave. @type {(ms: number) => number} */
export const left = (ms) => Math.max(0, ms - (now() - state.heardAt));
/** @type {(event: GameEvent) => string} */
export const tell = (event) => sentence(event, state.names.map(nick));

/** @type {(update: Update) => void} */
export function apply({ view, events, room = state.room, log, outlook }) {
	Object.assign(state, { view, room, outlook, link: "online", heardAt: now() });
	state.problem = state.lostAt = undefined;
	learnNames(view, room);
	// Seats may change as soon as a game is over, while its last events are still on the stage.
	if (view.phase !== "lobby" || log) state.names = view.players.map(({ name }) => name);
	if (log || events.some(({ type }) => type === "started" || type === "abandoned")) {
		Object.assign(state, { log: log ?? [], record: undefined, paradeAt: undefined });
		state.turningPoint = state.untasted = undefined;
		linger.clear();
	}
	// A phone may skip a dish to keep a verdict in view. The big screen shows every dish at once.
	if (events.some(({ type }) => type === "cooked")) linger.clear();
	linger.hear(events, now());
	for (const event of events) {
		hear(event);
		noteUntasted(event);
		if (event.type === "match_won") continue; // The podium announces it.
		if ([...facts.talk, "abandoned"].includes(event.type)) overhear(event);
		else if (event.why !== "deal") state.log = [...state.log.slice(-8), event];
	}
}

/** A claim that nobody tasted stays on the stage, with what it drew. @type {(event: GameEvent) => void} */
function noteUntasted(event) {
	if (event.type === "untasted") {
		const claim = state.log.filter(({ type }) => type === "discarded").pop();
		state.untasted = claim && { claim, since: now() };
	} else if (["discarded", "cooked", "won"].includes(event.type)) state.untasted = undefined;
	else if (event.type === "drew" && state.untasted) state.untasted.drew ??= event;
}

/** @type {(event: GameEvent) => void} */
function overhear(event) {
	const seated = event.type === "said" && state.view.players.some((p) => p.name === event.name);
	const text = seated ? said(event) : tell(event);
	if (text) say(seated ? event.name : "", text, event.type === "said" && !event.taunt);
}

/** Take off the stage whatever has been there long enough. */
export function tick() {
	linger.tick(now());
	if (linger.scene && now() > linger.heldUntil + STALE_MS) {
		if (linger.hasWin) state.paradeAt = now();
		linger.clear();
	}
	if (state.untasted && now() > state.untasted.since + facts.ms.hold) state.untasted = undefined;
}
