// What is stored across a reload. Each tab keeps its own seat, and a new tab takes the latest one.

const KEY = "stirfry";
const VERSION = 1;

/** @type {(store: "localStorage" | "sessionStorage") => Saved | undefined} */
function read(store) {
	try {
		return JSON.parse(window[store].getItem(KEY) ?? "") ?? undefined;
	} catch {
		return undefined; // The storage is empty, damaged or forbidden.
	}
}

/** @type {Saved} */
export const saved = [read("sessionStorage"), read("localStorage")].find(
	(found) => found?.version === VERSION,
) ?? { version: VERSION };

const tab = String(Math.random());

/** @type {(changes: Partial<Saved>) => void} */
export function save(changes) {
	Object.assign(saved, changes);
	for (const store of /** @type {const} */ (["sessionStorage", "localStorage"])) {
		const old = read(store);
		if ((old?.version ?? 0) > VERSION) continue;
		// The copy that tabs share has no password. It takes this tab's seat only when that changes.
		const shared = { ...("stay" in changes || !old ? { ...saved, tab } : old), ...changes };
		const value = store === "localStorage" ? { ...shared, password: undefined } : saved;
		try {
			window[store].setItem(KEY, JSON.stringify(value));
		} catch {
			// Without storage, the seat lasts as long as the page.
		}
	}
}

/** Whether another tab took up this seat while this one slept. */
export function replaced() {
	const shared = read("localStorage");
	return !!saved.token && shared?.token === saved.token && shared.tab !== tab;
}
