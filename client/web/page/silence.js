// How long the host has been silent, and so whose turn it is to carry on.

import { facts } from "./facts.js";

let lastHeard = 0; // By the calendar's clock, because the others stop while a phone sleeps.
let losses = 0;
let told = false;

/** Call when the host speaks, with whether it said that it is handing the table over. @type {(handOver: boolean) => void} */
export function noteHost(handOver) {
	lastHeard = Date.now();
	losses = 0;
	told = handOver;
}

export const toldToFollow = () => told;

/** Call when the connection breaks, or an attempt to reach the old host fails. */
export function missedHost() {
	losses++;
}

// A page that has been asleep or off the network tries the old host again first.
for (const type of ["online", "visibilitychange"]) {
	addEventListener(type, () => {
		losses = Math.min(losses, 1);
	});
}

/** The heirs whose turn has come: one at once after a hand-over, and one more after each wait. @type {(heirs?: Heir[]) => Heir[]} */
export function due(heirs = []) {
	if (!(told || losses > 1) || !navigator.onLine) return [];
	const waits = Math.floor((Date.now() - lastHeard) / facts.ms.heir_wait);
	return heirs.slice(0, waits + Number(told));
}
