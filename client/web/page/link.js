// Being at a table: joining, coming back as the same person, and being turned away.

import { settingAnswered } from "./controls.js";
import { facts } from "./facts.js";
import { followedTo, handToTell, heardHost } from "./follow.js";
import { replaced, save, saved, tokenFor } from "./saved.js";
import { missedHost } from "./silence.js";
import { close, open, redial, transmit } from "./socket.js";
import { announce, blank, guard, hasHand, linger, notify, set, state } from "./state.js";
import { credentials } from "./tokens.js";
import { receive } from "./updates.js";
import { language, t } from "./words.js";

const EVENING_MS = 12 * 3600_000; // A token that is older than this is dropped when a table refuses it.

/** What was chosen at the door, until the table has let us in. @type {Wish | undefined} */
let wish;
/** The last `display` that this connection was sent, as JSON. */
let lastDisplay = "";

/** A new name is a new person. The old name's token is kept, in case it is typed again. @type {(chosen: Wish, name: string, password?: string) => void} */
export function join(chosen, name, password) {
	const same = name === saved.name;
	if (state.link === "joining" && same && chosen === wish) return; // The second tap of two.
	wish = chosen;
	const stay = chosen === "sit" ? "sit" : "watch";
	save({ name, password, token: tokenFor(name), stay, knock: same ? saved.knock : undefined });
	rejoin();
}

/** Go back to the table that is stored. */
export function rejoin() {
	// If the host's answer is lost, the random `knock` tells it that the next hello is the same person.
	const knock = saved.knock ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
	save({ stay: saved.stay, knock });
	Object.assign(state, { trouble: undefined, closed: false, recap: undefined });
	set({ link: "joining", joined: false, refusal: undefined });
	open({ greeting, hear, lost });
}

/** Give up waiting, and join the table that is at this address now. */
export const joinThisTable = () => join("sit", saved.name ?? "", saved.password);

export function leave() {
	transmit({ type: "leave" });
	save({ stay: undefined, seatless: !hasHand() });
	stop();
}

/** Returns whether the message has left. Nothing is queued while offline. @type {(message: Message) => boolean} */
export function send(message) {
	const sent = state.link === "online" && transmit(message);
	if (!sent) notify(t("link.unsent"));
	return sent;
}

/** Tell the host how the table is to be presented, if that has changed. */
export function tellDisplay() {
	const tips = saved.taught ? undefined : (saved.tips ?? []);
	const message = {
		type: "display",
		language,
		origin: location.origin,
		panel: state.panel ?? "",
		tips,
	};
	const text = JSON.stringify(message);
	if (text !== lastDisplay && transmit(message)) lastDisplay = text;
}

/** @type {(refusal?: Refused) => void} */
function stop(refusal) {
	close();
	linger.clear();
	Object.assign(state, blank(), { trouble: undefined, closed: false });
	set({ joined: false, refusal });
}

addEventListener("message", (event) => {
	const heir = state.link !== "online" && followedTo(event);
	if (!heir) return;
	save({ stay: undefined });
	state.wentTo = heir;
	stop();
});

/** @type {Caller["greeting"]} */
function greeting() {
	if (replaced()) return void stop({ type: "refused", code: "replaced", text: "" });
	lastDisplay = "";
	tellDisplay();
	const { name, token, password, stay, knock } = saved;
	const just_watch = !!token && wish === "watch";
	const who = { name, knock, ...credentials(token, password) };
	return { ...who, watch: stay === "watch", just_watch, last_record: true, hand: handToTell() };
}

/** @type {Caller["lost"]} */
function lost(why) {
	if (state.link === "online") announce(t("link.offline"));
	guard.forget();
	missedHost();
	const unsure = state.unanswered ?? state.unsure;
	answered(true);
	set({ link: "offline", trouble: why, unsure });
}

/** The wait for the host's answer to a request is over. @type {(failed?: boolean) => void} */
function answered(failed) {
	state.unanswered = undefined;
	settingAnswered(failed);
}

/** @type {Caller["hear"]} */
function hear(message) {
	switch (message.type) {
		case "ping":
			if (state.link === "online") heardHost(false);
			break;
		case "welcome":
			save({ token: message.token, table: message.table, stay: saved.stay, at: Date.now() });
			save({ knock: undefined, seatless: false });
			break;
		case "redraw":
			Object.assign(state, { trouble: undefined, closed: false, tried: undefined });
			heardHost(false);
			receive(message);
			fulfil();
			state.redraw();
			if (message.news) answered();
			break;
		case "refused":
			refused(message);
	}
}

/** A token puts its bearer back where they were, so ask for what they chose at the door. */
function fulfil() {
	const { expected, alerts } = state.scene;
	const plays = wish === "sit" || wish === "queue" || wish === "learn";
	if (plays && !expected) send({ type: "sit", on: true });
	if (wish === "learn") send({ type: "step_aside", name: "lesson" });
	if (wish === "claim") alerts?.find(({ id }) => id === "namesake")?.yes?.sends?.forEach(send);
	wish = undefined;
}

/** @type {(refusal: Refused) => void} */
function refused(refusal) {
	const { code } = refusal;
	answered(true);
	if (code === "bad_token") tokenUnknown(refusal);
	else if (code === "closed" && state.joined) {
		// The host may be started again, so the page goes on dialling.
		const handOver = refusal.reason === "moved";
		heardHost(handOver);
		Object.assign(state, { closed: !handOver, panel: undefined });
		redial();
	} else if (facts.final.includes(code) || state.link !== "online") {
		// A replaced tab leaves the storage to the tab that has the seat now.
		if (code === "kicked") save({ token: undefined, stay: undefined });
		else if (code !== "replaced") save({ stay: undefined });
		stop(refusal);
	} else {
		state.sentRev = undefined;
		// A lost race is better explained by its margin, which may be on screen already.
		if (code !== "stale" || !state.notice) notify(refusal.text);
	}
}

/** If another table answers, ours may yet be resumed, so its token is kept until the player chooses. @type {(refusal: Refused) => void} */
function tokenUnknown({ table }) {
	const stale = !state.joined && Date.now() - (saved.at ?? 0) > EVENING_MS;
	if (wish || stale || (table && table === saved.table)) {
		save({ token: undefined, stay: saved.stay });
		rejoin();
	} else redial("stranger");
}
