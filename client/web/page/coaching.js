// The coach's lines, in words. client/text/review.py does the same for the terminal.

import { nick } from "./names.js";
import { cardNames, known, t } from "./words.js";

/** @type {(line: CoachLine, names: string[]) => string} */
export const coachLine = ({ kind, cards, claim, seat, turn = 0, number = 0, other = 0 }, names) =>
	known(`coach.${kind}`) &&
	t(`coach.${kind}`, {
		cards: cardNames(cards),
		claim: claim && t(`claim.${claim}`),
		name: seat === undefined ? "" : nick(names[seat]),
		turn,
		number,
		other,
	});
