// The big screen: it watches the table without a name or a seat, and draws whichever scene fits.

import { stayAwake } from "../awake.js";
import { h, patch, verbatim } from "../dom.js";
import { facts, learnFacts } from "../facts.js";
import { matchGoal } from "../podium.js";
import { close, open, transmit } from "../socket.js";
import { enable, play } from "../sounds.js";
import { credentials } from "../tokens.js";
import { languageAmong, refusalLine, speak, t } from "../words.js";
import { between, lost } from "./between.js";
import { game, wok } from "./game.js";
import { seats } from "./seats.js";
import { apply, linger, now, playing, state, tick } from "./state.js";
import { advanceTalk, speech } from "./talk.js";
import { setToken, token } from "./token.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {string | undefined} */
let password;
let justTyped = false;
let loud = false;
/** @type {string | undefined} */
let lastSound;
/** It comes only when it changes, just before an update. @type {Outlook} */
let outlook;
/** It comes just before the record that it sums up. @type {Recap} */
let recap;

/** @type {(message: HostMessage) => void} */
function hear(message) {
	if (message.type === "outlook") outlook = message;
	else if (message.type === "welcome") setToken(message.token);
	else if (message.type === "recap") recap = message;
	else if (message.type === "update") apply({ ...message, outlook });
	else if (message.type === "record") {
		state.record = { ...message, recap };
		transmit({ type: "ask_review" });
	} else if (message.type === "review") state.turningPoint = message.turning_point;
	else if (message.type === "refused") refused(message);
	justTyped = false;
	draw();
}

/** The screen goes on dialling unless it needs a password, because a new table may open here. @type {(refusal: Refused) => void} */
function refused(refusal) {
	if (["bad_token", "kicked", "replaced"].includes(refusal.code)) setToken();
	else if (refusal.reason === "moved") state.link = "moved";
	else if (refusal.code === "closed") state.link = state.view ? "closed" : "offline";
	else if (refusal.code === "password" || refusal.reason === "guesses") {
		close();
		const wrong = refusal.code === "password" ? justTyped && t("join.wrong") : refusalLine(refusal);
		Object.assign(state, { link: "password", problem: wrong || undefined });
	} else if (state.link !== "online") state.problem = refusalLine(refusal);
}

function connect() {
	const dropped = (/** @type {Trouble} */ why) => {
		if (why !== "silent") state.problem = t(`link.${why}`);
		state.lostAt ??= now();
		if (state.link === "online") state.link = "offline";
	};
	open({
		greeting: () => ({ name: "", screen: true, ...credentials(token, password) }),
		hear,
		lost: dropped,
	});
}

/** @returns {Shown} */
function door() {
	const onsubmit = (/** @type {Event} */ event) => {
		event.preventDefault();
		password = String(new FormData(document.forms[0]).get("password"));
		justTyped = true;
		connect();
	};
	const field = { name: "password", type: "password", autofocus: "", autocomplete: "off" };
	const form = h(
		"form",
		{ class: "caption", onsubmit },
		h("label", "", h("h1", "", t("join.password")), h("input", field)),
		h("button", "primary", t("tv.enter")),
		h("p", { role: "status" }, state.problem),
	);
	return { key: "door", content: [wok(), form], look: "whole" };
}

/** @returns {Shown} */
function scene() {
	const { link } = state;
	if (link === "password") return door();
	if (link === "closed") return between();
	if (link === "online") return playing() || linger.scene ? game() : between();
	return lost();
}

/** What the game is played to, and how it stands. */
function notes() {
	const { view, room } = state;
	const target = goal(view);
	if (!playing()) return matchGoal(room) || target;
	const end = view.turns_left ? t("table.last_round", { count: view.turns_left }) : target;
	return `${end} · ${t("table.deck", { count: view.deck })}`;
}

function awning() {
	const online = state.link === "online";
	const sound = { id: "sound", class: loud ? "on" : "" };
	return h(
		"header",
		"awning",
		h("i", "lantern"),
		h("i", "lantern"),
		h("b", "title", t("game.title")),
		h("p", "", online && notes()),
		state.link !== "password" && h("button", sound, t(loud ? "tv.sound_off" : "tv.sound_on")),
		speech("", "news"),
	);
}

/** The way in for a latecomer, wherever there is a table to join. @type {(shown: Shown) => Child} */
function signpost({ key }) {
	const { link, room } = state;
	const there = link === "online" ? key !== "lobby" : key === "lost link";
	if (!there || !room || room.settings.locked) return;
	const { address, code } = invitation(room);
	// Each piece is kept whole, so a long address breaks at a dot or before its port.
	const pieces = address.split(/(?=\.[a-z]|:\d+$)/).map((piece) => h("span", "", piece));
	return h("aside", "signpost", code, verbatim(pieces));
}

function draw() {
	tick();
	advanceTalk();
	const shown = scene();
	const { key, content, look = "", sound } = shown;
	const stage = h("main", { key, class: `stage ${look}`, "data-scene": key }, content);
	patch(app, [awning(), signpost(shown), stage, !look.includes("whole") && seats(shown)]);
	if (sound && sound !== lastSound) play(sound.split(" ")[0]);
	lastSound = sound;
	stayAwake(state.link === "online");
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
