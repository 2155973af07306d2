// Shortening players' names so that two which begin alike can still be told apart.
// client/text/names.py has the same rule for the terminal.

const ALIKE = 4; // Names that share this many letters may look the same in a narrow seat.

/** @type {string[]} */
let everyone = [];

/** Call with each update, so that names are compared with all that may be on screen. @type {(view: View, room: Room) => void} */
export function learnNames({ players }, { evening, queue = [], watchers = [] }) {
	const listed = [...players, ...(evening?.standings ?? [])].map(({ name }) => name);
	everyone = [...listed, ...queue, ...watchers];
}

/** Chinese characters take twice the room of letters. @type {(text: string, letters: number) => number} */
const fitting = (text, letters) => (/[\u2e80-\uffff]/.test(text) ? letters >> 1 : letters);

/**
 * A name's start, which may be cut, and the ending that tells it from the others, if it needs one.
 * The ending begins where the name first differs, or sooner if it would be under `least` letters.
 * @type {(name: string, least?: number) => string[]}
 */
export function parts(name, least = 3) {
	const [, stem = "", number] = name.match(/^(.*?)( \d+)?$/s) ?? [];
	const alone = number && !everyone.some((other) => other !== name && other.endsWith(number));
	if (alone) return [stem, number];
	const letters = [...name];
	const sharedWith = (/** @type {string} */ other) =>
		other === name ? 0 : [...other, ""].findIndex((letter, at) => letter !== letters[at]);
	const shared = Math.max(0, ...everyone.map(sharedWith));
	const alike = fitting(name, ALIKE);
	if (shared < alike) return [name, ""];
	const from = Math.max(alike, Math.min(shared, letters.length - fitting(name, least)));
	return [letters.slice(0, from).join(""), letters.slice(from).join("")];
}

/** @type {(text: string, room: number) => string} */
const cut = (text, room) =>
	[...text].length > room
		? `${[...text]
				.slice(0, room - 1)
				.join("")
				.trimEnd()}…`
		: text;

/** A name that is short enough for a sentence. @type {(name: string) => string} */
export function nick(name) {
	const room = fitting(name, 12);
	if ([...name].length <= room) return name;
	const [start, ending] = parts(name, 5);
	const kept = cut(ending, room / 2);
	return cut(start, room - [...kept].length) + kept;
}
