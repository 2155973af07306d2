// The QR code of an invitation, which the host draws.

import { h } from "./dom.js";

const RETRY_MS = 2000;

/** @type {(invitation: Invitation) => VNode} */
export function qrCode({ address, heading }) {
	const src = `/qr.svg?${new URLSearchParams({ at: address })}`;
	const onerror = (/** @type {{ target: HTMLImageElement }} */ { target }) =>
		setTimeout(() => target.isConnected && target.setAttribute("src", target.src), RETRY_MS);
	return h("img", { class: "qr", src, alt: heading, onerror });
}
