// The WebSocket: greet the host, answer its pings, and dial again whenever the line breaks.

import { facts } from "./facts.js";
import { decoder, encode } from "./wire.js";

const KNOCK_MS = 3000;
const LONGEST_REST_MS = 1000;
const patience = () => facts.silence * 500; // Half the host's, in ms: be back before it notices.

/** @type {Caller | undefined} */
let caller;
/** @type {WebSocket | undefined} */
let socket;
/** @type {AbortController | undefined} */
let knock;
let timer = 0;
let failures = 0;
let unopened = 0; // Sockets in a row that never opened, though the host's page was there.
let lastHeard = 0;

/** Keep a line to the host until `close`. @type {(who: Caller) => void} */
export function open(who) {
	caller = who;
	failures = unopened = 0;
	dial();
}

export function close() {
	caller = undefined;
	hangUp();
}

/** Returns whether the line was open. @type {(message: Message) => boolean} */
export function transmit(message) {
	if (socket?.readyState !== WebSocket.OPEN) return false;
	socket.send(encode(message));
	return true;
}

/** Give up this line, and dial again shortly. @type {(why?: Trouble) => void} */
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

/** Firefox delays each failed WebSocket longer, up to a minute, so a `fetch` goes first. */
async function dial() {
	hangUp();
	const attempt = new AbortController();
	knock = attempt;
	next(() => attempt.abort(), KNOCK_MS);
	const request = fetch("/icon.svg", { cache: "no-store", signal: attempt.signal });
	const answer = await request.then((response) => response.text()).catch(() => undefined);
	if (knock !== attempt) return;
	unopened = answer ? unopened + 1 : 0;
	if (answer) connect();
	else redial();
}

function connect() {
	const line = new WebSocket(new URL("/table", location.href).href.replace("http", "ws"));
	const messages = decoder();
	socket = line;
	lastHeard = performance.now();
	line.binaryType = "arraybuffer";
	line.onclose = () => redial();
	line.onopen = () => {
		unopened = 0;
		const greeting = caller?.greeting();
		if (greeting) transmit({ type: "hello", versions: facts.versions, ...greeting });
	};
	line.onmessage = ({ data }) => {
		lastHeard = performance.now();
		next(redial, patience());
		for (const message of messages(data)) {
			if (socket !== line) return;
			if (message.type === "update") failures = 0;
			if (message.type === "ping") transmit({ type: "pong", n: message.n });
			caller?.hear(message);
		}
	};
	next(redial, patience());
}

/** After a lock or a change of network, a socket may be dead without saying so. */
function wake() {
	if (!caller || document.hidden) return;
	if (!socket) dial();
	else if (performance.now() - lastHeard > patience() / 2) redial();
}
addEventListener("online", wake);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
