// Choose a language, draw whichever screen fits, and go back to the seat if there is one.

import { h, patch } from "./dom.js";
import { facts, learnFacts } from "./facts.js";
import { door } from "./join.js";
import { join } from "./link.js";
import { lobby } from "./lobby.js";
import { bar, panel, wide } from "./panels.js";
import { saved } from "./saved.js";
import { buzz, myTurn, now, playing, set, state } from "./state.js";
import { table } from "./table.js";
import { answer } from "./taste.js";
import { speak, t } from "./words.js";

const REMINDER_MS = 20000;
const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const daylight = matchMedia("(prefers-color-scheme: light)");
let timer = 0;
let reminded = 0;

function draw() {
	if (state.notice && now() > state.notice.until) state.notice = undefined;
	const atTable =
		playing() || (state.joined && state.view.phase === "over" && now() < state.holdUntil);
	const look = `shell ${atTable ? "playing" : ""} ${state.panel ? "open" : ""}`;
	const focused = document.activeElement;
	patch(app, state.joined ? h("div", look, atTable ? table() : lobby(), panel(), bar()) : door());
	// A keyboard or a screen reader keeps its place when its button goes.
	if (focused && !focused.isConnected) {
		const place = app.querySelector(".open .panel") ?? app.querySelector("[tabindex='-1']");
		/** @type {HTMLElement | null} */ (place)?.focus({ preventScroll: true });
	}

	const called = playing() && myTurn();
	document.title = called ? `${t("event.turn_you")} · ${t("game.title")}` : t("game.title");
	const chosen = saved.theme === "auto" ? undefined : saved.theme;
	document.documentElement.dataset.theme = chosen ?? (daylight.matches ? "light" : "dark");
	if (called && now() - state.movedAt > REMINDER_MS && reminded !== state.movedAt) {
		reminded = state.movedAt;
		buzz([120]);
	}
	clearTimeout(timer);
	if (atTable || state.notice) timer = setTimeout(draw, state.window ? 200 : 500);
}

addEventListener("keydown", (event) => {
	if (event.key === "F2" && playing()) answer("challenge");
	else if (event.key === "Escape" && !event.isComposing) {
		set(state.panel ? { panel: undefined } : state.step ? { step: undefined } : { picks: [] });
	}
});

await learnFacts();
const spoken = Object.keys(facts.languages);
const [language = spoken[0]] = [saved.language ?? "", ...navigator.languages].flatMap((wish) =>
	spoken.filter((ours) => ours.slice(0, 2) === wish.slice(0, 2)),
);
await speak(language);
state.redraw = draw;
for (const query of [wide, daylight]) query.addEventListener("change", draw);
if (saved.stay) join({ name: saved.name, stay: saved.stay });
else draw();
