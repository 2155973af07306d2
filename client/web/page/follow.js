// Following a table to its new host. Storage belongs to the old address, so the link to the new one
// carries the token and the hand in its fragment, which a browser sends to no server.

import { facts, inOrder } from "./facts.js";
import { save, saved } from "./saved.js";
import { due, noteHost } from "./silence.js";
import { state } from "./state.js";

const FOLLOWED = "followed"; // The new tab says this to the old one when it has reached the table.
const WORDS = /** @type {const} */ (["token", "name", "language", "theme"]);
const SWITCHES = /** @type {const} */ (["still", "sound", "taught", "warned", "hidden"]);

/** The hand that came in the link, until the new host has had it. @type {string[] | undefined} */
let carried;

/** Call when the host speaks, with whether it said that it is handing the table over. @type {(handOver: boolean) => void} */
export function heardHost(handOver) {
	noteHost(handOver);
	if (carried) opener?.postMessage(FOLLOWED, "*");
	carried = undefined;
}

export const heirsDue = () =>
	state.joined && !state.closed && state.link !== "online" ? due(state.scene.heirs) : [];

/** A hand is told only to the host that the link led to. */
export const handToTell = () => carried;

/** The heir whose page says in this message that the game goes on there. @type {(event: MessageEvent) => Heir | undefined} */
export const followedTo = ({ data, origin }) =>
	state.joined && data === FOLLOWED
		? state.scene.heirs?.find((heir) => new URL(heir.origin).origin === origin)
		: undefined;

/** @type {(heir: Heir) => string} */
export function linkTo(heir) {
	const fields = new URLSearchParams({ hand: String(state.scene.held ?? []) });
	for (const key of [...WORDS, ...SWITCHES]) if (saved[key]) fields.set(key, String(saved[key]));
	return `${heir.origin}/#${fields}`;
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
