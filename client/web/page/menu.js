// The menu: what this person can do about their seat and the game, and their preferences.

import { check, select } from "./controls.js";
import { button, h } from "./dom.js";
import { facts } from "./facts.js";
import { leave, send } from "./link.js";
import { sitButton } from "./people.js";
import { save, saved } from "./saved.js";
import { liveSettings } from "./settings.js";
import { enable } from "./sounds.js";
import { ask, owning, playing, rescuing, seated, set, state } from "./state.js";
import { showTips } from "./tips.js";
import { speak, t } from "./words.js";

/** @type {(changes: Partial<Saved>) => void} */
function prefer(changes) {
	save(changes);
	state.redraw();
}

/** @type {(language: string) => Promise<void>} */
export async function setLanguage(language) {
	await speak(language);
	prefer({ language });
}

export function askToLeave() {
	const question = t(playing() && seated() ? "menu.leave_game" : "menu.leave_sure");
	ask(question, t("menu.leave"), leave);
}

function commands() {
	const pause = () => send({ type: "pause" }) && set({ panel: undefined });
	const abandon = () =>
		ask(t("menu.abandon_sure"), t("menu.abandon"), () => send({ type: "abandon" }));
	return [
		playing() && button(t("panel.people"), () => set({ panel: "people" })),
		button(t("panel.rename"), () => set({ panel: "rename" })),
		playing() && owning() && !state.view.pause && button(t("menu.pause"), pause),
		playing() && (owning() || rescuing()) && button(t("menu.abandon"), abandon),
		seated() && sitButton(),
		button(t("menu.leave"), askToLeave, "", { id: "leave" }),
	];
}

export function menu() {
	const themes = ["auto", "dark", "light"].map((id) => [id, t(`theme.${id}`)]);
	const languages = Object.entries(facts.languages);
	const setSound = (/** @type {boolean} */ sound) => {
		enable(sound);
		prefer({ sound });
	};
	return [
		h("div", "commands", commands()),
		playing() && owning() && liveSettings(),
		check(t("menu.sound"), !!saved.sound, setSound),
		"vibrate" in navigator &&
			check(t("menu.vibrate"), !saved.still, (on) => prefer({ still: !on })),
		check(t("menu.tips"), !saved.taught, showTips),
		select(t("menu.language"), document.documentElement.lang, languages, setLanguage),
		select(t("menu.theme"), saved.theme ?? "auto", themes, (theme) => prefer({ theme })),
	];
}
