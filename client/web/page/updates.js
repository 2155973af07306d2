// Taking in an update: what goes to the log, the chat and the stage, and when to vibrate.

import { clearOutbox, queueBubble } from "./chat.js";
import { facts } from "./facts.js";
import { learnNames } from "./names.js";
import { save } from "./saved.js";
import { hear } from "./sounds.js";
import {
	announce,
	atTable,
	buzz,
	guard,
	linger,
	may,
	names,
	notify,
	now,
	playing,
	seated,
	state,
	tell,
} from "./state.js";
import { t } from "./words.js";

const LOG_LIMIT = 2000;
const TALK_LIMIT = 200;

/** Updates that would bring back the lobby wait here while the stage shows who won. @type {Update[]} */
const held = [];

/** @type {(update: Update) => void} */
export function receive(update) {
	held.push(update);
	if (update.view.phase !== "lobby" || state.link !== "online") held.splice(0).forEach(apply);
	else catchUp();
}

export function catchUp() {
	if (!state.joined) held.length = 0;
	else if (playing() || !atTable()) held.splice(0).forEach(apply);
}

/** @type {(update: Update) => void} */
function apply({ view, events, room, log, chat, outlook }) {
	const moved = !state.joined || view.rev !== state.view.rev;
	const wasDeciding = state.joined && may("challenge");
	if (room && state.joined && room.you !== state.room.you) save({ name: room.you });
	Object.assign(state, { view, outlook, room: room ?? state.room, heardAt: now() });
	learnNames(view, state.room);
	Object.assign(state, { link: "online", joined: true, refusal: undefined });
	if (chat) state.talk = chat;
	if (log || view.phase === "lobby") {
		Object.assign(state, { log: log ?? [], cause: undefined, sentRev: undefined });
		linger.clear();
	}
	if (moved) Object.assign(state, { picks: [], step: undefined, movedAt: now() });
	if (playing()) Object.assign(state, { record: undefined, recap: true });

	linger.hear(events, now());
	events.forEach(absorb);
	clearOutbox();
	state.log.splice(0, state.log.length - LOG_LIMIT);
	state.talk.splice(0, state.talk.length - TALK_LIMIT);

	if (view.pause) guard.forget();
	if (!view.window || view.pause) state.window = undefined;
	else if (moved || log || !state.window || (may("challenge") && !wasDeciding)) {
		openWindow(view.window, !!log);
	}
}

/** @type {(window: TasteWindow, midway: boolean) => void} */
function openWindow({ claim, ms_left }, midway) {
	const total = Math.max(ms_left, midway ? state.room.settings.window * 1000 : 1);
	Object.assign(state, { window: { id: now(), total }, notice: undefined });
	guard.forget();
	if (!may("challenge")) return;
	const name = names()[state.view.active ?? 0];
	announce(t("taste.alarm", { name, claim: t(`claim.${claim}`) }), "alarm");
	buzz([60, 40, 60]);
}

/** @type {(event: GameEvent) => void} */
function absorb(event) {
	const { type } = event;
	const line = tell(event);
	hear(event);
	if (event.why !== "deal") announce(line, "news", type !== "said");
	if (facts.talk.includes(type)) {
		overhear(event, line);
		return;
	}
	if (type === "started") {
		Object.assign(state, { log: [], fresh: [], cause: undefined, dismissed: [] });
		if (!state.draft) state.panel = undefined;
	}
	state.log.push(event);
	if (type === "won" && state.panel !== "chat") state.panel = undefined;
	if (type === "won" && seated()) save({ taught: true });
	if (type === "abandoned") notify(line);

	if (!seated() || event.seat !== state.view.seat) return;
	if (type === "late") notify(line);
	if (["forfeited", "fined", "timed_out", "redealt"].includes(type) || event.forced)
		state.cause = event;
	if (type === "drew" && event.why !== "deal") state.fresh.push(...(event.cards ?? []));
	if (type === "turn") buzz([120]);
}

/** Chat, and news of the people at the table. @type {(event: GameEvent, line: string) => void} */
function overhear(event, line) {
	const { type, name } = event;
	const { you = "" } = state.room;
	state.talk.push(event);
	if (type === "said") queueBubble(event);
	const nudged = type === "nudged" && event.names?.includes(you);
	if (nudged) buzz([200, 80, 200, 80, 200]);
	if (nudged || (event.change === "declined" && name === you)) notify(line);
	if (type === "took_seat" && !state.view.window) notify(line);
}
