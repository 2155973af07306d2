// Shortening players' names so that two which begin alike can still be told apart.
// client/text/names.py has the same rule for the terminal.

const ALIKE = 4; // Names that share this many letters may look the same in a narrow seat.
const ENDING = 5; // The most letters that are kept from where two names differ.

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
 * Three parts of a name: the start, which may be cut; the letters that tell it from the others,
 * which are always shown; and the rest, which is the first to be cut.
 * @type {(name: string) => string[]}
 */
export function parts(name) {
	const [, stem = "", number] = name.match(/^(.*?)( \d+)?$/s) ?? [];
	if (number) return [stem, number, ""];
	const letters = [...name];
	const sharedWith = (/** @type {string} */ other) =>
		other === name ? 0 : [...other, ""].findIndex((letter, at) => letter !== letters[at]);
	const shared = Math.max(0, ...everyone.map(sharedWith));
	if (shared < fitting(name, ALIKE)) return [name, "", ""];
	const size = fitting(name, ENDING);
	const from = Math.max(1, Math.min(shared, letters.length - size));
	const cuts = [0, from, Math.max(from + size, shared + 1), letters.length];
	return [0, 1, 2].map((at) => letters.slice(cuts[at], cuts[at + 1]).join(""));
}

/** A name that is short enough for a sentence. @type {(name: string) => string} */
export function nick(name) {
	const room = fitting(name, 12);
	if ([...name].length <= room) return name;
	const [start, telling, rest] = parts(name).map((part) => [...part]);
	const kept = start.slice(0, room - 1 - telling.length);
	const gap = kept.length < start.length ? "…" : "";
	const head = gap ? kept.join("").trim() : kept.join("");
	return `${head}${gap}${telling.join("")}${rest.length ? "…" : ""}`;
}
