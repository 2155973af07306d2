// The big screen: it watches the table as nobody, and draws whichever scene fits.

import { stayAwake } from "../awake.js";
import { h, patch } from "../dom.js";
import { facts, learnFacts } from "../facts.js";
import { matchGoal } from "../podium.js";
import { close, open } from "../socket.js";
import { enable, play } from "../sounds.js";
import { languageAmong, refusalLine, speak, t } from "../words.js";
import { between, lost } from "./between.js";
import { game, wok } from "./game.js";
import { seats } from "./seats.js";
import { apply, linger, now, playing, state, tick } from "./state.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {string | undefined} */
let password;
let justTyped = false;
let loud = false;
/** @type {string | undefined} */
let lastSound;

/** @type {(message: HostMessage) => void} */
function hear(message) {
	if (message.type === "update") apply(message);
	else if (message.type === "record") state.record = message;
	else if (message.type === "refused") refused(message);
	justTyped = false;
	draw();
}

/** Unless it needs a password, the screen goes on dialling: a new table may open here. @type {(refusal: Refused) => void} */
function refused(refusal) {
	if (refusal.reason === "moved") state.link = "moved";
	else if (refusal.code === "closed") state.link = state.view ? "closed" : "offline";
	else if (refusal.code === "password" || refusal.reason === "guesses") {
		close();
		const wrong = refusal.code === "password" ? justTyped && t("join.wrong") : refusalLine(refusal);
		Object.assign(state, { link: "locked", problem: wrong || undefined });
	} else state.problem = refusalLine(refusal);
}

function connect() {
	const dropped = () => {
		state.lostAt ??= now();
		if (state.link === "online") state.link = "offline";
	};
	open({ greeting: () => ({ name: "", screen: true, password }), hear, lost: dropped });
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
	if (link === "locked") return door();
	if (link === "closed") return between();
	if (link === "online") return playing() || linger.scene ? game() : between();
	return lost();
}

/** What the game is played to, and how it stands. */
function notes() {
	const { view, room } = state;
	const goal = view.variants.includes("bullseye") ? "table.exactly" : "table.target";
	const target = t(goal, { target: view.target });
	if (!playing()) return matchGoal(room) || target;
	const end = view.turns_left ? t("table.last_round", { count: view.turns_left }) : target;
	return `${end} · ${t("table.deck", { count: view.deck })}`;
}

function awning() {
	const online = state.link === "online";
	const news = state.talk.get("");
	const sound = { id: "sound", class: loud ? "on" : "" };
	return h(
		"header",
		"awning",
		h("i", "lantern"),
		h("i", "lantern"),
		h("b", "title", t("game.title")),
		h("p", "", online && notes()),
		state.link !== "locked" && h("button", sound, t(loud ? "tv.sound_off" : "tv.sound_on")),
		news && h("p", "news", news.text),
	);
}

function draw() {
	tick();
	const shown = scene();
	const { key, content, look = "", sound } = shown;
	const stage = h("main", { key, class: `stage ${look}`, "data-scene": key }, content);
	patch(app, [awning(), stage, !look.includes("whole") && seats(shown)]);
	if (sound && sound !== lastSound) play(sound.split(" ")[0]);
	lastSound = sound;
	stayAwake(state.link === "online");
}

// A click anywhere will do: aiming is hard with a remote control.
addEventListener("click", ({ target }) => {
	if (state.link === "locked") return;
	loud = !(loud && target === document.getElementById("sound"));
	enable(loud);
	draw();
});

await learnFacts();
const wish = new URLSearchParams(location.search).get("lang") ?? "";
await speak(languageAmong(Object.keys(facts.languages), wish));
document.title = t("game.title");
connect();
draw();
setInterval(draw, 200);
