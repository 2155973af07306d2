// Sentences about a game that the phone and the big screen both tell.

import { facts } from "./facts.js";
import { nick } from "./names.js";
import { cardNames, known, listed, t } from "./words.js";

/** @type {(rules: View | Settings) => string} */
export const goal = ({ target, variants }) =>
	t(variants.includes("bullseye") ? "table.exactly" : "table.target", { target });

/** @type {(claim: string, view: View) => string} */
export const wouldDraw = (claim, { deck }) =>
	t("taste.draws", { count: Math.min(facts.draws[claim], deck) });

/** @type {(bluff: Recap["bluffs"][0], names: string[]) => string} */
export const bluffLine = ({ seat, claim, cards }, names) =>
	t("recap.bluff", { name: names[seat], claim: t(`claim.${claim}`), cards: cardNames(cards) });

/** What is said where no more bluffs are shown. @type {(record: GameRecord) => string} */
export const noBluffs = ({ revealed, recap }) =>
	t(revealed ? "recap.none" : recap.moved ? "recap.moved" : "recap.secret");

/** Why the game stands still. `left` is what remains of a countdown. @type {(pause: NonNullable<View["pause"]>, table: {view: View, room: Room}, left: (ms: number) => number) => string[]} */
export function pauseLines({ why, ms_left }, { view, room }, left) {
	const absent = view.players.filter(({ connected }) => !connected).map(({ name }) => nick(name));
	const key = why === "owner" || absent.length ? `pause.${why}` : "refusal.paused";
	const until = ms_left ? t("pause.until", { seconds: Math.ceil(left(ms_left) / 1000) }) : "";
	return [t(key, { name: nick(room.owner ?? ""), names: listed(absent) }), until];
}

/** client/text/review.py does the same for the terminal. @type {(line: CoachLine, names: string[]) => string} */
export function coachLine({ kind, cards, claim, seat, turn = 0, number = 0, other = 0 }, names) {
	const name = seat === undefined ? "" : nick(names[seat]);
	const fields = { name, cards: cardNames(cards), claim: claim && t(`claim.${claim}`) };
	return known(`coach.${kind}`) && t(`coach.${kind}`, { ...fields, turn, number, other });
}
