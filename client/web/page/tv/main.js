// The big screen: it watches the table without a name or a seat, and draws whichever slide is due.

import { stayAwake } from "../awake.js";
import { h, patch, verbatim } from "../dom.js";
import { facts, learnFacts } from "../facts.js";
import { qrCode } from "../qr.js";
import { due, missedHost, noteHost, toldToFollow } from "../silence.js";
import { close, open, transmit } from "../socket.js";
import { enable, play } from "../sounds.js";
import { credentials } from "../tokens.js";
import { language, languageAmong, refusalLine, speak, t } from "../words.js";
import { board, counter, seated } from "./seats.js";
import { caption, LAYOUTS, wok } from "./slides.js";
import { now, receive, slideDue, state } from "./state.js";
import { advanceTalk, speech } from "./talk.js";
import { setToken, token, tokenFragment } from "./token.js";

const HEIRS = 4; // No more fit on the screen.
const REFUSAL_MS = 5000; // The screen dials more often than this, so an older refusal no longer holds.

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {string | undefined} */
let password;
let justTyped = false;
let loud = false;
/** @type {string | undefined} */
let lastSound;

/** @type {Caller["hear"]} */
function hear(message) {
	if (message.type === "welcome") setToken(message.token);
	else if (message.type === "redraw") receive(message);
	if (message.type === "refused") refused(message);
	else if (state.link === "online") noteHost(false);
	justTyped = false;
	draw();
}

/** The screen goes on dialling unless it needs a password, because a new table may open here. @type {(refusal: Refused) => void} */
function refused(refusal) {
	const { code, reason } = refusal;
	if (["bad_token", "kicked", "replaced"].includes(code)) setToken();
	if (code === "closed") {
		noteHost(reason === "moved");
		state.link = state.screen && reason !== "moved" ? "closed" : "offline";
	} else if (code === "password" || reason === "guesses") {
		close();
		const wrong = code === "password" ? justTyped && t("join.wrong") : refusalLine(refusal);
		Object.assign(state, { link: "password", problem: wrong || undefined });
	} else if (state.link !== "online" && code !== "bad_token") {
		Object.assign(state, {
			link: "offline",
			refusal: { text: refusalLine(refusal), since: now() },
		});
	}
}

function connect() {
	open({
		greeting() {
			transmit({ type: "display", language, origin: location.origin, screen: true });
			return { name: "", screen: true, ...credentials(token, password) };
		},
		hear,
		lost(why) {
			if (why === "proxy") state.problem = t("link.proxy");
			if (state.link === "online") state.link = "offline";
			missedHost();
		},
	});
}

function door() {
	const onsubmit = (/** @type {Event} */ event) => {
		event.preventDefault();
		password = String(new FormData(document.forms[0]).get("password"));
		document.forms[0].reset();
		justTyped = true;
		connect();
	};
	const field = { name: "password", type: "password", autofocus: "", autocomplete: "off" };
	return h(
		"form",
		{ class: "caption", onsubmit },
		h("label", "", h("h1", "", t("join.password")), h("input", field)),
		h("button", "primary", t("tv.enter")),
		h("p", { role: "status" }, state.problem),
	);
}

/** @type {(heir: Heir) => VNode} */
function linkTo({ name, origin }) {
	const href = `${origin}/tv${location.search}${tokenFragment()}`;
	return h("a", { href }, h("b", "", name), verbatim(`${origin.split("//")[1]}/tv`));
}

/** What is shown in place of a table: its name, and its content. @returns {[string, Child]} */
function outside() {
	const { link, problem, refusal } = state;
	if (link === "password") return ["door", [wok(), door()]];
	if (link === "closed") return ["closed", caption(t("refusal.closed"))];
	const links = due(state.screen?.heirs).slice(0, HEIRS).map(linkTo);
	if (refusal && now() < refusal.since + REFUSAL_MS && !links.length) {
		return ["refused", [wok(true), caption(t("tv.refused"), refusal.text, t("tv.trying"))]];
	}
	const heading = t(toldToFollow() ? "tv.moved" : "tv.offline");
	const words = caption(heading, problem, links.length > 0 && t("tv.follow"), ...links);
	return [toldToFollow() || links.length ? "lost_host" : "lost_link", [wok(true), words]];
}

function awning() {
	const sound = { id: "sound", class: loud ? "on" : "" };
	return h(
		"header",
		"awning",
		h("i", "lantern"),
		h("i", "lantern"),
		h("b", "title", t("game.title")),
		h("p", "", state.link === "online" && state.screen.notes),
		state.link !== "password" && h("button", sound, t(loud ? "tv.sound_off" : "tv.sound_on")),
		speech("", "news"),
	);
}

/** The way in for a latecomer. */
function signpost() {
	const invitation = state.screen?.invitation;
	if (!invitation) return;
	// Each piece is kept whole, so a long address breaks at a dot or before its port.
	const pieces = invitation.address.split(/(?=\.[a-z]|:\d+$)/).map((piece) => h("span", "", piece));
	return h("aside", { key: "signpost", class: "signpost" }, qrCode(invitation), verbatim(pieces));
}

/** @type {(name: string, key: string, look: string, content: Child) => VNode} */
const stage = (name, key, look, content) =>
	h("main", { key, class: `stage ${look}`, "data-scene": name }, content);

/** @returns {Child} */
function withoutTable() {
	const [name, content] = outside();
	advanceTalk([]);
	return [name === "lost_link" && signpost(), stage(name, name, "", content)];
}

/** @returns {Child} */
function withTable() {
	const slide = slideDue();
	const { kind, id, colour, whole } = slide;
	const { content, look = "", sound } = LAYOUTS[kind](slide);
	const { board: columns = [] } = state.screen;
	advanceTalk(whole ? [] : seated());
	if (sound && sound !== lastSound) play(sound.split(" ")[0]);
	// The podium may take turns with the standings, and has its fanfare only once.
	if (kind !== "standings") lastSound = sound;
	return [
		columns.length > 0 && kind !== "podium" && board(columns),
		kind !== "lobby" && signpost(),
		stage(kind, `${kind} ${id}`, `seat${colour} ${look}`, content),
		!whole && counter(slide),
	];
}

function draw() {
	const { link, shown } = state;
	const there = link === "online" || (link === "closed" && shown?.farewell?.length);
	const rest = there ? withTable() : withoutTable();
	patch(app, [awning(), rest]);
	stayAwake(link === "online");
}

// A click anywhere turns the sound on, because aiming is hard with a remote control.
addEventListener("click", ({ target }) => {
	if (state.link === "password") return;
	loud = !(loud && target === document.getElementById("sound"));
	enable(loud);
	draw();
});

// Old televisions cannot await at the top level of a module.
learnFacts().then(async () => {
	const wish = new URLSearchParams(location.search).get("lang") ?? "";
	await speak(languageAmong(Object.keys(facts.languages), wish));
	document.title = t("game.title");
	connect();
	draw();
	setInterval(draw, 200);
});
