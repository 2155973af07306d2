// Choose a language, draw whichever screen fits, and go back to the table if there is one.

import { alert } from "./alerts.js";
import { stayAwake } from "./awake.js";
import { catchBack, closeSomething } from "./back.js";
import { h, patch } from "./dom.js";
import { facts, learnFacts } from "./facts.js";
import { keepingFocus } from "./focus.js";
import { arrive } from "./follow.js";
import { door, farewell, forwarded } from "./join.js";
import { cramped, fitToView } from "./keyboard.js";
import { rejoin, tellDisplay } from "./link.js";
import { lobby } from "./lobby.js";
import { bar, panel, panelIsWhole, wide } from "./panels.js";
import { save, saved } from "./saved.js";
import { enable } from "./sounds.js";
import { atTable, buzz, linger, now, playing, set, state } from "./state.js";
import { table } from "./table.js";
import { answer, noticeClaim } from "./taste.js";
import { languageAmong, speak, t } from "./words.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const daylight = matchMedia("(prefers-color-scheme: light)");
let timer = 0;
let reminded = 0;
let lastTitle = "";

function screen() {
	if (!state.joined) return state.wentTo ? forwarded(state.wentTo) : door();
	if (state.closed) return farewell();
	const strip = alert();
	const looks = [
		atTable() && "playing",
		state.panel && `open with-${state.panel.split(" ")[0]}`,
		panelIsWhole() && "whole",
		strip && "alerted",
		cramped() && state.panel && "cramped",
	];
	const classes = `shell ${looks.filter(Boolean).join(" ")}`;
	const between = !atTable() && state.scene.lobby;
	return h("div", classes, strip, between ? lobby(between) : table(), panel(), bar());
}

function draw() {
	state.drawingAt = performance.now();
	try {
		if (state.notice && now() > state.notice.until) state.notice = undefined;
		state.speech = state.speech.filter(({ from }) => now() < from + facts.ms.speech);
		linger.tick(now());
		keepingFocus(() => patch(app, screen()));
		noticeClaim();
		clearTimeout(timer);
		const ticking = atTable() || state.notice || state.speech.length || state.outbox.length;
		if (ticking) timer = setTimeout(draw, state.window ? 100 : 500);
	} finally {
		state.drawingAt = undefined;
	}
	if (state.link === "online") tellDisplay();
	updateDevice();
}

/** Bring all that lies outside the screen up to date: title, theme, storage and vibration. */
function updateDevice() {
	const called = playing() && state.game.my_turn && !state.closed;
	const title = called ? `${t("game.your_turn")} · ${t("game.title")}` : t("game.title");
	if (title !== lastTitle) document.title = lastTitle = title; // A browser may have translated it.
	const chosen = saved.theme === "auto" ? undefined : saved.theme;
	document.documentElement.dataset.theme = chosen ?? (daylight.matches ? "light" : "dark");
	if (state.hidden !== !!saved.hidden) save({ hidden: state.hidden });
	if (called && now() - state.movedAt > facts.ms.reminder && reminded !== state.movedAt) {
		reminded = state.movedAt;
		buzz([120]);
	}
	// The film starts with the tap that asks for a seat, as a phone may play nothing without a tap.
	const expected = state.joined && !!state.scene.expected && !state.closed;
	stayAwake(expected || state.link === "joining", () => set({ dozes: true }));
}

addEventListener("keydown", (event) => {
	if (event.key === "F2" && !event.repeat && playing()) answer("challenge");
	else if (event.key === "Escape" && !event.isComposing && !closeSomething()) set({ picks: [] });
});
// Browsers let a page make sound only once it has been touched.
addEventListener("click", () => saved.sound && enable(true), { once: true });

await learnFacts();
arrive();
await speak(languageAmong(Object.keys(facts.languages), saved.language));
state.redraw = draw;
for (const query of [wide, daylight]) query.addEventListener("change", draw);
for (const type of ["resize", "scroll"]) {
	for (const listener of [fitToView, draw]) visualViewport?.addEventListener(type, listener);
}
fitToView();
catchBack();
if (saved.stay) rejoin();
else draw();
