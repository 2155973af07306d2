// What is stored across a reload. Each tab keeps its own seat, and a new tab takes the latest one.

import { keepToken, keptTokens } from "./tokens.js";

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

const kept = (/** @type {string} */ token) => keptTokens().find((one) => one.token === token);

// Release 1.2 stored no list of tokens, but only these two.
for (const { token, name } of [saved.former ?? {}, saved]) {
	if (token && !kept(token))
		keepToken({ token, name, seatless: token === saved.token && saved.seatless });
}
delete saved.former;

/** This browser's token for a name, in whatever case the name is typed. @type {(name?: string) => string | undefined} */
export function tokenFor(name = "") {
	const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase();
	const named = [saved, ...keptTokens()].filter((one) => one.token && one.name);
	return named.find((one) => fold(one.name ?? "") === fold(name))?.token;
}

/** Whether this name's token leads back to a seat, as far as this browser knows. @type {(name?: string) => boolean} */
export function hasSeat(name) {
	const token = tokenFor(name);
	return !!token && !(kept(token) ?? saved).seatless;
}

/** A token stays with its name, until it is dropped or replaced under that name. @type {(changes: Partial<Saved>) => void} */
export function save(changes) {
	const { token, name } = saved;
	Object.assign(saved, changes);
	if (token && token !== saved.token && name === saved.name) keepToken({ token });
	if (saved.token && (token !== saved.token || name !== saved.name || "seatless" in changes)) {
		const seatless = changes.seatless ?? kept(saved.token)?.seatless;
		keepToken({ token: saved.token, name: saved.name, seatless });
	}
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
