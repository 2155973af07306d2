// Choose a language, draw whichever screen fits, and go back to the table if there is one.

import { alert } from "./alerts.js";
import { stayAwake } from "./awake.js";
import { catchBack, closeSomething } from "./back.js";
import { h, patch } from "./dom.js";
import { facts, learnFacts } from "./facts.js";
import { arrive } from "./follow.js";
import { door, farewell } from "./join.js";
import { fitAboveKeyboard } from "./keyboard.js";
import { rejoin } from "./link.js";
import { lobby } from "./lobby.js";
import { bar, panel, wide } from "./panels.js";
import { saved } from "./saved.js";
import { enable } from "./sounds.js";
import {
	atTable,
	buzz,
	linger,
	myTurn,
	now,
	playing,
	seated,
	set,
	speech,
	state,
} from "./state.js";
import { table } from "./table.js";
import { answer, noticeClaim } from "./taste.js";
import { catchUp } from "./updates.js";
import { languageAmong, speak, t } from "./words.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const daylight = matchMedia("(prefers-color-scheme: light)");
let timer = 0;
let reminded = 0;

function screen() {
	if (!state.joined) return door();
	if (state.closed) return farewell();
	const strip = alert();
	const look = [
		atTable() && "playing",
		state.panel && `open with-${state.panel}`,
		strip && "alerted",
		fitAboveKeyboard() && state.panel && "cramped",
	];
	const classes = `shell ${look.filter(Boolean).join(" ")}`;
	return h("div", classes, strip, atTable() ? table() : lobby(), panel(), bar());
}

function draw() {
	if (state.notice && now() > state.notice.until) state.notice = undefined;
	linger.tick(now());
	catchUp();
	const focused = document.activeElement;
	patch(app, screen());
	noticeClaim();
	// A keyboard or a screen reader keeps its place when its button goes.
	if (focused && !focused.isConnected) {
		const place = app.querySelector(".open .panel") ?? app.querySelector("[tabindex='-1']");
		/** @type {HTMLElement | null} */ (place)?.focus({ preventScroll: true });
	}

	const called = playing() && myTurn() && !state.closed;
	document.title = called ? `${t("event.turn_you")} · ${t("game.title")}` : t("game.title");
	const chosen = saved.theme === "auto" ? undefined : saved.theme;
	document.documentElement.dataset.theme = chosen ?? (daylight.matches ? "light" : "dark");
	if (called && now() - state.movedAt > facts.ms.reminder && reminded !== state.movedAt) {
		reminded = state.movedAt;
		buzz([120]);
	}
	clearTimeout(timer);
	const ticking = atTable() || state.notice || [...state.speech.keys()].some(speech);
	if (ticking) timer = setTimeout(draw, state.window ? 100 : 500);
	// It starts with the tap that asks for a seat, as a phone may play nothing without one.
	const sitting = state.joined ? seated() && !state.closed : state.link === "joining";
	stayAwake(sitting, () => set({ dozes: true }));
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
for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, draw);
catchBack();
if (saved.stay) rejoin();
else draw();
