// The WebSocket: greet the host, answer its pings, and dial again whenever the connection breaks.

import { facts } from "./facts.js";
import { decoder, encode } from "./wire.js";

const KNOCK_MS = 3000;
const LONGEST_REST_MS = 1000;
/** Half the silence that the host allows, so that the page is back before the host notices. */
const silenceMs = () => facts.silence * 500;

/** @type {Caller | undefined} */
let caller;
/** @type {WebSocket | undefined} */
let socket;
/** @type {AbortController | undefined} */
let knock;
let timer = 0;
let failures = 0;
let unopened = 0; // How many sockets in a row failed to open although the host answered.
let lastHeard = 0;

/** Stay connected to the host until `close` is called. @type {(who: Caller) => void} */
export function open(who) {
	caller = who;
	failures = unopened = 0;
	dial();
}

export function close() {
	caller = undefined;
	hangUp();
}

/** Returns whether the socket was open. @type {(message: Message) => boolean} */
export function transmit(message) {
	if (socket?.readyState !== WebSocket.OPEN) return false;
	socket.send(encode(message));
	return true;
}

/** Give up this socket, and dial again shortly. @type {(why?: Trouble) => void} */
export function redial(why = unopened > 1 ? "blocked" : "silent") {
	hangUp();
	next(() => document.hidden || dial(), Math.min(LONGEST_REST_MS, 125 * 2 ** failures++));
	caller?.lost(why);
}

function hangUp() {
	clearTimeout(timer);
	knock?.abort();
	if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
	socket = knock = undefined;
}

/** @type {(act: () => void, ms: number) => void} */
function next(act, ms) {
	clearTimeout(timer);
	timer = setTimeout(act, ms);
}

/**
 * A `fetch` goes first, because Firefox delays a WebSocket for up to a minute after failed ones.
 * Its answer also tells whether a proxy rewrites the Host header, which would fail the WebSocket.
 */
async function dial() {
	hangUp();
	const attempt = new AbortController();
	knock = attempt;
	next(() => attempt.abort(), KNOCK_MS);
	const request = fetch(`/knock?${new URLSearchParams({ at: location.origin })}`, {
		cache: "no-store",
		signal: attempt.signal,
	});
	const answer = await request.then((response) => response.text()).catch(() => undefined);
	if (knock !== attempt) return;
	unopened = answer === "open" ? unopened + 1 : 0;
	if (answer === "open") connect();
	else redial(answer === "proxy" ? answer : "silent");
}

function connect() {
	const line = new WebSocket(new URL("/table", location.href).href.replace("http", "ws"));
	const messages = decoder();
	/** It comes only when it changes, just before an update. @type {Outlook} */
	let outlook;
	/** It comes just before the record that it sums up. @type {Recap} */
	let recap;
	socket = line;
	lastHeard = performance.now();
	line.binaryType = "arraybuffer";
	line.onclose = () => redial();
	line.onopen = () => {
		unopened = 0;
		const greeting = caller?.greeting();
		if (greeting) transmit({ type: "hello", versions: facts.versions, page: true, ...greeting });
	};
	line.onmessage = ({ data }) => {
		lastHeard = performance.now();
		next(redial, silenceMs());
		for (const message of messages(data)) {
			if (socket !== line) return;
			if (message.type === "outlook") outlook = message;
			if (message.type === "recap") recap = message;
			if (message.type === "record") message.recap = recap;
			if (message.type === "update") {
				failures = 0;
				message.outlook = outlook;
			}
			if (message.type === "ping") transmit({ type: "pong", n: message.n });
			caller?.hear(message);
		}
	};
	next(redial, silenceMs());
}

/** After a screen lock or a change of network, a socket may be dead without having closed. */
function wake() {
	if (!caller || document.hidden) return;
	if (!socket) dial();
	else if (performance.now() - lastHeard > silenceMs() / 2) redial();
}
addEventListener("online", wake);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
