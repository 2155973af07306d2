// The sealed connection: greet the host, answer its pings, and dial again whenever it breaks.

import { spellOut } from "./changes.js";
import { facts } from "./facts.js";
import { agree } from "./seal.js";
import { polling, webSocket } from "./transports.js";
import { decode, encode } from "./wire.js";

const KNOCK_MS = 3000;
const UPGRADE_MS = 2500; // A WebSocket that takes longer than this is given up for polling.
const LONGEST_REST_MS = 1000;
/** Half the silence that the host allows, so that the page is back before the host notices. */
const silenceMs = () => facts.silence * 500;
const edition = document.querySelector("meta[name=edition]")?.getAttribute("content") ?? "";

/** @type {Caller | undefined} */
let caller;
/** @type {import("./transports.js").Connection | undefined} */
let connection;
/** It is set once the host's key has come. @type {import("./seal.js").Seal | undefined} */
let seal;
/** The transport to try first. Once a WebSocket has worked, it is always that. @type {import("./transports.js").Transport | undefined} */
let proven;
/** @type {AbortController | undefined} */
let knock;
let timer = 0;
let failures = 0;
let lastHeard = 0;

/** Stay connected to the host until `close` is called. @type {(who: Caller) => void} */
export function open(who) {
	caller = who;
	failures = 0;
	dial();
}

export function close() {
	caller = undefined;
	hangUp();
}

/** Returns whether the connection was open. @type {(message: Message) => boolean} */
export function transmit(message) {
	if (seal) connection?.send(seal.wrap(encode(message)));
	return !!seal;
}

/** Give up this connection, and dial again shortly. @type {(why?: Trouble) => void} */
export function redial(why = "silent") {
	hangUp();
	next(() => document.hidden || dial(), Math.min(LONGEST_REST_MS, 125 * 2 ** failures++));
	caller?.lost(why);
}

function hangUp() {
	clearTimeout(timer);
	knock?.abort();
	connection?.close();
	connection = seal = knock = undefined;
}

/** @type {(act: () => void, ms: number) => void} */
function next(act, ms) {
	clearTimeout(timer);
	timer = setTimeout(act, ms);
}

/**
 * A `fetch` goes first, because Firefox delays a WebSocket for up to a minute after failed ones.
 * Its answer also tells whether a proxy rewrites the Host header, which would fail the WebSocket,
 * and whether the host now has another release than the one that this page came from.
 */
async function dial() {
	hangUp();
	const attempt = new AbortController();
	knock = attempt;
	next(() => attempt.abort(), KNOCK_MS);
	const request = fetch(`/knock?${new URLSearchParams({ at: location.origin, edition })}`, {
		cache: "no-store",
		signal: attempt.signal,
	});
	const answer = await request.then((response) => response.text()).catch(() => undefined);
	if (knock !== attempt) return;
	if (answer === "open") connect(proven ?? webSocket);
	else if (answer === "stale") location.reload();
	else redial(answer === "proxy" ? answer : "silent");
}

/** @type {(transport: import("./transports.js").Transport) => void} */
function connect(transport) {
	hangUp();
	const failed = () => (transport === webSocket && !seal ? connect(polling) : redial());
	const opened = transport((bytes) => (seal ? hear(bytes) : greet(bytes)), failed);
	connection = opened;
	lastHeard = performance.now();
	next(failed, transport === webSocket ? UPGRADE_MS : silenceMs());

	/** @param {import("./cipher.js").Bytes} hostKey */
	function greet(hostKey) {
		seal = agree(hostKey);
		if (!seal) return failed();
		opened.send(seal.publicKey);
		next(redial, silenceMs());
		const greeting = caller?.greeting();
		if (greeting) transmit({ type: "hello", versions: facts.versions, ...greeting });
	}

	/** @param {import("./cipher.js").Bytes} sealed */
	function hear(sealed) {
		const bytes = seal?.unwrap(sealed);
		if (!bytes) return redial();
		if (proven !== webSocket) proven = transport;
		lastHeard = performance.now();
		next(redial, silenceMs());
		for (const message of decode(bytes)) {
			if (connection !== opened) return;
			if (message.type === "ping") {
				failures = 0; // The host pings only those whom it has let in.
				transmit({ type: "pong", n: message.n });
			}
			caller?.hear(message.type === "short" ? spellOut(message) : message);
		}
	}
}

/** After a screen lock or a change of network, a connection may be dead without having closed. */
function wake() {
	if (!caller || document.hidden) return;
	if (!connection) dial();
	else if (performance.now() - lastHeard > silenceMs() / 2) redial();
}
addEventListener("online", wake);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);
