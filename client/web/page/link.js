// The WebSocket: join, answer pings, and come back to the same seat whenever it breaks.

import { facts } from "./facts.js";
import { replaced, save, saved } from "./saved.js";
import { announce, apply, notify, now, set, state } from "./state.js";
import { decoder, encode } from "./wire.js";
import { refusalLine, t } from "./words.js";

const patience = () => facts.silence * 500; // Half the host's, in ms: be back before it notices.

/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let failures = 0;
let lastHeard = 0;

/** Another name than last time is another player. @type {(changes: Partial<Saved>) => void} */
export function join(changes) {
	const same = changes.stay === "sit" && changes.name === saved.name;
	save({ token: same ? saved.token : undefined, ...changes });
	set({ link: "joining", refusal: undefined });
	connect();
}

export function leave() {
	socket?.readyState === WebSocket.OPEN && socket.send(encode({ type: "leave" }));
	save({ stay: undefined, token: state.view.phase === "lobby" ? undefined : saved.token });
	stop();
}

/** Nothing is queued while offline. @type {(message: Message) => boolean} */
export function send(message) {
	const open = state.link === "online" && socket?.readyState === WebSocket.OPEN;
	if (open) socket?.send(encode(message));
	else notify(t("link.unsent"));
	return open;
}

/** @type {(refusal?: Refused) => void} */
function stop(refusal) {
	hangUp();
	set({ link: "out", joined: false, refusal, panel: undefined, record: undefined, talk: [] });
}

function hangUp() {
	clearTimeout(timer);
	if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
	socket = undefined;
}

/** @type {(act: () => void, ms: number) => void} */
function next(act, ms) {
	clearTimeout(timer);
	timer = setTimeout(act, ms);
}

function connect() {
	hangUp();
	const line = new WebSocket(new URL("table", location.href).href.replace("http", "ws"));
	const messages = decoder();
	socket = line;
	line.binaryType = "arraybuffer";
	line.onclose = lost;
	line.onopen = () => {
		const { name, token, password, stay } = saved;
		const hello = { versions: facts.versions, name, token, password, watch: stay === "watch" };
		line.send(encode({ type: "hello", ...hello }));
	};
	line.onmessage = ({ data }) => {
		lastHeard = now();
		next(lost, patience());
		for (const message of messages(data)) if (socket === line) hear(message);
	};
	next(lost, patience());
}

function lost() {
	hangUp();
	if (state.link !== "offline") announce(t("link.offline"));
	set({ link: "offline" });
	next(retry, Math.min(2000, 125 * 2 ** failures++));
}

function retry() {
	if (replaced()) stop({ type: "refused", code: "replaced", text: "" });
	else if (!document.hidden) connect();
}

/** After a lock or a change of network, a socket may be dead without saying so. */
function wake() {
	if (state.link === "offline") retry();
	else if (state.link === "online" && now() - lastHeard > patience() / 2) lost();
}
addEventListener("online", wake);
addEventListener("pageshow", wake);
document.addEventListener("visibilitychange", wake);

/** @type {(message: HostMessage) => void} */
function hear(message) {
	switch (message.type) {
		case "ping":
			socket?.send(encode({ type: "pong", n: message.n }));
			break;
		case "welcome":
			failures = 0;
			save({ token: message.token, stay: message.token ? "sit" : "watch" });
			break;
		case "update":
			apply(message);
			state.redraw();
			break;
		case "record":
			set({ record: message });
			break;
		case "refused":
			refused(message);
	}
}

/** @type {(refusal: Refused) => void} */
function refused(refusal) {
	const { code } = refusal;
	if (code === "bad_token") {
		save({ token: undefined, stay: saved.stay });
		set({ joined: false, link: "joining", record: undefined });
		connect();
	} else if (facts.final.includes(code) || state.link !== "online") {
		// A replaced tab leaves the storage to the tab that has the seat now.
		if (code === "kicked") save({ token: undefined, stay: undefined });
		else if (code !== "replaced") save({ stay: undefined });
		stop(refusal);
	} else {
		state.sentRev = undefined;
		// A lost race is explained by the margin, which may have come already.
		if (code !== "stale" || !state.notice) notify(refusalLine(refusal));
	}
}
