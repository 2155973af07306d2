// The menu: the scene's actions, and then what belongs to this browser.

import { blocks } from "./blocks.js";
import { check, select } from "./controls.js";
import { button } from "./dom.js";
import { facts } from "./facts.js";
import { leave } from "./link.js";
import { save, saved } from "./saved.js";
import { enable } from "./sounds.js";
import { ask, hasHand, state } from "./state.js";
import { showTips } from "./tips.js";
import { language, speak, t } from "./words.js";

const THEMES = ["auto", "dark", "light"];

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

export const askToLeave = () =>
	ask(t(hasHand() ? "menu.leave_game" : "menu.leave_sure"), [t("menu.leave"), leave]);

/** @type {(offered?: Block[]) => Child} */
export function menu(offered) {
	const languages = Object.keys(facts.languages);
	const names = Object.values(facts.languages).map((name) => `\u2068${name}\u2069`);
	const themes = THEMES.map((id) => t(`theme.${id}`));
	const theme = Math.max(0, THEMES.indexOf(saved.theme ?? ""));
	const setSound = (/** @type {boolean} */ sound) => {
		enable(sound);
		prefer({ sound });
	};
	return [
		blocks(offered),
		button(t("menu.leave"), askToLeave, "", { id: "leave", key: "leave" }),
		check(t("menu.sound"), !!saved.sound, setSound),
		"vibrate" in navigator &&
			check(t("menu.vibrate"), !saved.still, (on) => prefer({ still: !on })),
		check(t("menu.tips"), !saved.taught, showTips),
		select(t("menu.language"), languages.indexOf(language), names, (at) =>
			setLanguage(languages[at]),
		),
		select(t("menu.theme"), theme, themes, (at) => prefer({ theme: THEMES[at] })),
	];
}
