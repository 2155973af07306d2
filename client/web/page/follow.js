// Following a table that has moved. Storage belongs to the old address, so the link to the new one
// carries the token and the hand, in the part of a URL that a browser sends to no server.

import { facts, inOrder } from "./facts.js";
import { save, saved } from "./saved.js";
import { myTurn, state } from "./state.js";

const WORDS = /** @type {const} */ (["token", "name", "language", "theme"]);
const SWITCHES = /** @type {const} */ (["still", "sound", "taught", "warned"]);

/** The hand that came in the link, until the new host has had it. @type {string[] | undefined} */
let carried;
let lastHeard = 0; // By the calendar: other clocks stop while a phone sleeps.
let losses = 0;
let told = false;

/** The host spoke; `moved` if it said that the table is being handed over. @type {(moved: boolean) => void} */
export function heardHost(moved) {
	lastHeard = Date.now();
	losses = 0;
	told = moved;
	carried = undefined;
}

export const toldToMove = () => told;

/** The line broke, or a try at the old host failed. */
export function missedHost() {
	losses++;
}

// A phone that has been asleep or off the network tries the old host again first.
for (const type of ["online", "visibilitychange"]) {
	addEventListener(type, () => {
		losses = Math.min(losses, 1);
	});
}

/** The heirs whose turn has come: one at once if told to move, and one more for each wait. */
export function heirsDue() {
	if (!state.joined || state.closed || state.link === "online" || !(told || losses > 1)) return [];
	const waits = Math.floor((Date.now() - lastHeard) / facts.ms.heir_wait);
	const due = state.room.heirs?.slice(0, waits + Number(told)) ?? [];
	return due.filter(({ web_port }) => web_port);
}

/** An open claim is taken back, so its cards count as held. */
function myHand() {
	const claim = state.log.filter(({ type }) => type === "discarded").pop();
	return inOrder([...state.view.hand, ...((state.view.window && myTurn() && claim?.cards) || [])]);
}

/** Only the host that a link led to is told a hand. */
export const handToTell = () => carried;

/** @type {(heir: Heir) => string} */
export function linkTo({ address, web_port }) {
	const fields = new URLSearchParams({ hand: myHand().join() });
	for (const key of [...WORDS, ...SWITCHES]) if (saved[key]) fields.set(key, String(saved[key]));
	return `http://${address.includes(":") ? `[${address}]` : address}:${web_port}/#${fields}`;
}

/** Take up the seat in this page's link, if there is one, and wipe it from the address bar. */
export function arrive() {
	const fields = new URLSearchParams(location.hash.slice(1));
	if (!fields.get("token") || !fields.get("name")) return;
	history.replaceState(null, "", location.pathname);
	carried = inOrder(fields.get("hand")?.split(",") ?? []).slice(0, facts.deck);
	save({
		...Object.fromEntries(WORDS.map((key) => [key, fields.get(key) ?? undefined])),
		...Object.fromEntries(SWITCHES.map((key) => [key, fields.has(key)])),
		stay: "sit",
		table: undefined,
		at: Date.now(),
	});
}
