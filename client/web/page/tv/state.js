// The latest scene from the host, and which of its slides is due.

import { changed } from "../changes.js";
import { Linger } from "../linger.js";
import { play } from "../sounds.js";
import { say } from "./talk.js";

/** `screen` is set by the first redraw. */
export const state = /** @type {BigScreen} */ ({ link: "offline" });
const linger = new Linger();

export const now = () => performance.now();
/** What remains of a countdown that the last scene gave. @type {(ms: number) => number} */
export const left = (ms) => Math.max(0, ms - (now() - state.heardAt));

/** A line as it reads at this instant. @type {(line?: Line) => string} */
export function read(line = "") {
	if (typeof line === "string") return line;
	if (line.type === "private") return line.discreet;
	return line.before + Math.ceil(left(line.ms ?? 0) / 1000) + line.after;
}

/** @type {(redraw: Redraw) => void} */
export function receive({ changes, news }) {
	const returning = state.link !== "online"; // A new connection's first scene comes whole.
	const shown = changed(returning ? undefined : state.shown, changes);
	const { screen } = shown;
	Object.assign(state, { shown, screen, link: "online", problem: undefined, refusal: undefined });
	if (news) state.heardAt = now();
	if (returning || news?.some(({ kind }) => kind === "started" || kind === "abandoned")) {
		linger.hear([]);
		state.paradeAt = state.guessed = undefined;
	}
	// The seats may change as soon as a game is over, while its win is still on the stage.
	if (screen.dealt) linger.hear(screen.moments);
	if (returning) linger.clear();
	news?.forEach(absorb);
}

/** @type {(told: Told) => void} */
function absorb(told) {
	const { kind, text } = told;
	play(kind);
	if (kind === "guessed") {
		const verdict = state.screen.moments?.find(({ kind }) => kind === "honest" || kind === "lie");
		state.guessed = { id: verdict?.id, text };
	} else if (told.talk ? kind !== "match_won" : kind === "abandoned") say(told);
}

/** The slide that is on, this long after the first began. @type {(slides: Slide[], ms: number) => Slide | undefined} */
function after(slides, ms) {
	let end = 0;
	return slides.find(({ hold_ms = 0 }) => {
		end += hold_ms;
		return ms < end;
	});
}

/** @returns {Slide | undefined} */
function moment() {
	linger.tick(now(), true);
	const shown = /** @type {Slide | undefined} */ (linger.moment);
	if (!shown || now() <= linger.since + (shown.most_ms ?? 0)) return shown;
	if (shown.kind === "win") state.paradeAt = now();
	linger.clear();
}

/** @returns {Slide} */
export function slideDue() {
	const { slides, parade = [] } = state.screen;
	if (state.link === "closed" || slides[0].kind === "pause") return slides[0];
	const passing = moment();
	if (passing) return passing;
	const sum = (/** @type {Slide[]} */ all) => all.reduce((ms, one) => ms + (one.hold_ms ?? 0), 0);
	const { paradeAt } = state;
	const ms = paradeAt === undefined ? now() : now() - paradeAt - sum(parade);
	return (ms < 0 ? after(parade, ms + sum(parade)) : after(slides, ms % sum(slides))) ?? slides[0];
}
