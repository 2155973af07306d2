// Undoes what client/web/changes.py does to keep a scene small.

/** Returns the new value, and leaves `old` as it is. @type {(old: any, changes: any) => any} */
export function changed(old, changes) {
	if (typeof changes !== "object" || Array.isArray(changes) || "type" in changes) return changes;
	const value = "#" in changes ? old.slice(0, changes["#"]) : { ...old };
	for (const key in changes) if (key !== "#") value[key] = changed(value[key], changes[key]);
	return value;
}

/** The strings that this connection has been sent. @type {string[]} */
let vocabulary = [];

/** @type {(value: any) => any} */
function spelled(value) {
	if (typeof value === "number") return value < 0 ? vocabulary[~value] : value;
	if (typeof value !== "object") return value;
	if (Array.isArray(value)) return value.map(spelled);
	const entries = Object.entries(value);
	return Object.fromEntries(
		entries.map(([key, item]) => [vocabulary[key.charCodeAt(0)], spelled(item)]),
	);
}

/** Call with every such frame, in order. @type {(frame: Shortened) => Redraw} */
export function spellOut({ first, words = [], body }) {
	vocabulary = first ? words : vocabulary.concat(words);
	return spelled(body);
}
