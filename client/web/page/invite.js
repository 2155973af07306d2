// The address at which a newcomer can open the page, and its QR code.

import { h } from "./dom.js";
import { t } from "./words.js";

/** A name with a domain, other than those that only some devices can look up. */
const DNS_NAME = /\.(?!local$|localhost$)[a-z][^.]*$/;
const RETRY_MS = 2000;

/** @type {(address: string, port?: number) => string} */
export const authority = (address, port) =>
	`${address.includes(":") ? `[${address}]` : address}:${port}`;

/**
 * This page's own address is the best one if it came through a proxy or by a name that the host
 * allowed. Otherwise it may be `localhost`, so the host's own idea of its address is used.
 * @type {(room: Room) => string}
 */
function origin({ addresses = [], web_port }) {
	const known = addresses.map((address) => authority(address, web_port));
	const proven =
		location.protocol === "https:" ||
		DNS_NAME.test(location.hostname) ||
		known.includes(location.host);
	return proven || !web_port || !known.length ? location.origin : `http://${known[0]}`;
}

/** `address` is for reading out, and `code` is an `img.qr`. @type {(room: Room) => { address: string, code: VNode }} */
export function invitation(room) {
	const address = origin(room).replace("http://", "");
	const src = `/qr.svg?${new URLSearchParams({ at: address })}`;
	const onerror = (/** @type {{ target: HTMLImageElement }} */ { target }) =>
		setTimeout(() => target.isConnected && target.setAttribute("src", target.src), RETRY_MS);
	return { address, code: h("img", { class: "qr", src, alt: t("tv.scan"), onerror }) };
}
