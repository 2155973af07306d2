// The big screen's token, which brings it back through a password or a lock.

import { keepToken, keptTokens } from "../tokens.js";

/** @type {string | undefined} */
export let token = keptTokens().find((kept) => kept.screen)?.token;

/** Pass nothing when the table has refused the token. @type {(given?: string) => void} */
export function setToken(given) {
	if (token && token !== given) keepToken({ token });
	if (given) keepToken({ token: given, screen: true });
	token = given;
}

/** Storage belongs to one address, so the link to an heir carries the token in its fragment. */
export const tokenFragment = () => (token ? `#${new URLSearchParams({ token })}` : "");

const carried = new URLSearchParams(location.hash.slice(1)).get("token");
if (carried) {
	setToken(carried);
	history.replaceState(null, "", location.pathname + location.search);
}
