// Every token that this browser has been given at this address, newest first, shared by all its tabs.

const KEY = "stirfry-tokens";
const VERSION = 1;
const KEPT = 9; // A hello holds one token, and at most eight former ones.

/** A token with neither `name` nor `screen` is only ever sent as a former one. @typedef {{ token: string, name?: string, seatless?: boolean, screen?: boolean }} Kept */

/** @returns {{ version: number, tokens: Kept[] }} */
function read() {
	try {
		const stored = JSON.parse(localStorage.getItem(KEY) ?? "");
		if (stored.version > VERSION) return { version: stored.version, tokens: [] };
		return {
			version: VERSION,
			tokens: stored.tokens.filter((/** @type {Kept} */ one) => one.token),
		};
	} catch {
		return { version: VERSION, tokens: [] }; // The storage is empty, damaged or forbidden.
	}
}

export const keptTokens = () => read().tokens;

/** @type {(kept: Kept) => void} */
export function keepToken(kept) {
	const { version, tokens } = read();
	if (version > VERSION) return;
	const all = [kept, ...tokens.filter(({ token }) => token !== kept.token)];
	try {
		localStorage.setItem(KEY, JSON.stringify({ version, tokens: all.slice(0, KEPT) }));
	} catch {
		// Without storage, a token lasts as long as the page.
	}
}

/**
 * The fields of a hello that say who this is. A token needs no password. The other tokens tell the
 * host that they are one person's, so that a new name does not dodge a removal.
 * @type {(token?: string, password?: string) => Props}
 */
export function credentials(token, password) {
	const others = keptTokens().filter((kept) => kept.token !== token);
	const former = others.slice(0, KEPT - 1).map((kept) => kept.token);
	return {
		token,
		password: token ? undefined : password,
		former: former.length ? former : undefined,
	};
}
