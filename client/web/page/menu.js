// The menu: what this person can do about their seat and the table, and their preferences.

import { check, offer, select } from "./controls.js";
import { button, h, verbatim } from "./dom.js";
import { facts } from "./facts.js";
import { invitation } from "./invite.js";
import { leave, send } from "./link.js";
import { sitButton } from "./people.js";
import { save, saved } from "./saved.js";
import { liveSettings } from "./settings.js";
import { enable } from "./sounds.js";
import { ask, may, playing, seated, set, state } from "./state.js";
import { showTips } from "./tips.js";
import { language, speak, t } from "./words.js";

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
	ask(question, [t("menu.leave"), leave]);
}

export const inviteButton = () => button(t("panel.invite"), () => set({ panel: "invite" }));

export function lockButton() {
	const locked = !state.room.settings.locked;
	const act = () => send({ type: "configure", locked });
	const props = { id: "lock", key: "lock", "data-once": "" };
	return may("lock") && button(t(locked ? "menu.lock" : "menu.unlock"), act, "", props);
}

export function invite() {
	if (state.room.settings.locked) return [h("p", "", t("lobby.locked")), lockButton()];
	const { code, address } = invitation(state.room);
	const advice = h("p", "quiet", t("invite.wifi"), " ", t("invite.data"));
	return h(
		"div",
		"invitation",
		code,
		h("h2", "", t("tv.scan")),
		h("b", "", verbatim(address)),
		advice,
	);
}

function commands() {
	const abandon = () =>
		ask(t("menu.abandon_sure"), [t("menu.abandon"), () => send({ type: "abandon" })]);
	return [
		inviteButton(),
		playing() && button(t("panel.people"), () => set({ panel: "people" })),
		!state.view.pause && offer(t("menu.pause"), { type: "pause" }),
		lockButton(),
		button(t("panel.rename"), () => set({ panel: "rename" })),
		may("abandon") && button(t("menu.abandon"), abandon),
		seated() && sitButton(),
		button(t("menu.leave"), askToLeave, "", { id: "leave", key: "leave" }),
	];
}

export function menu() {
	const themes = ["auto", "dark", "light"].map((id) => [id, t(`theme.${id}`)]);
	const languages = Object.entries(facts.languages).map((entry) => [...entry, "no"]);
	const setSound = (/** @type {boolean} */ sound) => {
		enable(sound);
		prefer({ sound });
	};
	return [
		h("div", "commands", commands()),
		playing() && may("configure") && liveSettings(),
		check(t("menu.sound"), !!saved.sound, setSound),
		"vibrate" in navigator &&
			check(t("menu.vibrate"), !saved.still, (on) => prefer({ still: !on })),
		check(t("menu.tips"), !saved.taught, showTips),
		select(t("menu.language"), language, languages, setLanguage),
		select(t("menu.theme"), saved.theme ?? "auto", themes, (theme) => prefer({ theme })),
	];
}
