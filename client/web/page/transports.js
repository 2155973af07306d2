// Two ways to carry whole messages to and from the host, in order. Neither knows what is in them.

import { frames } from "./wire.js";

/** @typedef {import("./cipher.js").Bytes} Bytes */
/** @typedef {{ send: (message: Bytes) => void, close: () => void }} Connection */
/** After `close`, a transport calls neither function. @typedef {(hear: (message: Bytes) => void, ended: () => void) => Connection} Transport */

const SEND_MS = 5000;
const WAITING = 2; // As in polling.py. All of a browser's tabs share six connections to one host.

/** @type {Transport} */
export function webSocket(hear, ended) {
	const socket = new WebSocket(new URL("/sealed", location.href).href.replace("http", "ws"));
	socket.binaryType = "arraybuffer";
	socket.onmessage = ({ data }) => hear(new Uint8Array(data));
	socket.onclose = ended;
	return {
		send: (message) => socket.send(message),
		close: () => Object.assign(socket, { onmessage: null, onclose: null }).close(),
	};
}

/** Plain HTTP requests: some always wait for the host's messages, and each of ours has its own. @type {Transport} */
export function polling(hear, ended) {
	const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
	const waiting = new AbortController();
	let sent = 0;

	/** Returns nothing if the request fails. @type {(path: string, options: RequestInit) => Promise<Bytes | undefined>} */
	const post = (path, options) =>
		// Under the page's own referrer policy, some browsers would give the origin as "null".
		fetch(`/poll/${id}/${path}`, { method: "POST", referrerPolicy: "same-origin", ...options })
			.then(async (answer) => (answer.ok ? new Uint8Array(await answer.arrayBuffer()) : undefined))
			.catch(() => undefined);

	const answers = [post("open", { signal: waiting.signal })];
	let asked = 0;

	async function collect() {
		const body = await answers.shift();
		if (waiting.signal.aborted) return;
		if (!body?.length) return ended();
		// Ask again first, because drawing these messages takes time.
		while (answers.length < WAITING) {
			answers.push(post(`receive/${++asked}`, { signal: waiting.signal }));
		}
		collect();
		for (const message of frames(body)) if (!waiting.signal.aborted) hear(message);
	}

	/** @type {(body: Bytes) => Promise<void>} */
	async function send(body) {
		// A browser has few connections to one host, so a request must not hold one for ever.
		const request = new AbortController();
		setTimeout(() => request.abort(), SEND_MS);
		const answer = await post(`send/${sent++}`, {
			body,
			signal: request.signal,
			keepalive: !body.length,
		});
		if (!answer && !waiting.signal.aborted) ended();
	}

	collect();
	addEventListener("pagehide", ended); // The host would not notice that the tab has closed.
	return {
		send,
		close() {
			removeEventListener("pagehide", ended);
			waiting.abort();
			send(new Uint8Array()); // An empty message says goodbye, and may outlive the page.
		},
	};
}
