// Chat, the log, the rules and the menu. On a phone they take the hand's place, never the stage's.

import { art, bonusWords, who } from "./cards.js";
import { button, field, h, icon, iconButton } from "./dom.js";
import { facts } from "./facts.js";
import { leave, send } from "./link.js";
import { check, gallery, select } from "./lobby.js";
import { save, saved } from "./saved.js";
import { ask, names, owning, playing, seated, set, state, tell } from "./state.js";
import { known, said, speak, t, words } from "./words.js";

export const wide = matchMedia("(min-width: 960px) and (min-height: 560px)");
const close = () => set({ panel: undefined });

function chat() {
	/** @type {(event: Event) => void} */
	const oninput = (event) => set({ draft: field(event).value });
	/** @type {(event: Event) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		if (state.draft.trim() && send({ type: "chat", text: state.draft })) set({ draft: "" });
	};
	const label = t("chat.say");
	const input = { "aria-label": label, placeholder: label, maxlength: facts.chat_length };
	const taunt = (/** @type {string} */ id) =>
		button(t(`taunt.${id}`), () => send({ type: "chat", text: "", taunt: id }) && close());
	const line = (/** @type {GameEvent} */ event) =>
		event.type === "said"
			? h("li", "", h("b", "", h("bdi", "", event.name)), " ", h("bdi", "", said(event)))
			: h("li", "quiet", tell(event));
	return [
		h(
			"form",
			{ class: "say", onsubmit },
			h("input", {
				...input,
				enterkeyhint: "send",
				autocomplete: "off",
				value: state.draft,
				oninput,
			}),
			h("button", { class: "icon primary", "aria-label": t("chat.send") }, icon("send")),
		),
		h("div", "taunts", facts.taunts.map(taunt)),
		h("ul", "history", state.talk.map(line).reverse()),
	];
}

/** @type {(head: string[], rows: Child[][]) => VNode} */
function grid(head, rows) {
	const heads = head.map((key) => h("th", { scope: "col" }, t(key)));
	const body = rows.map(([first, ...rest]) =>
		h("tr", "", h("th", { scope: "row" }, first), ...rest.map((cell) => h("td", "", cell))),
	);
	return h("table", "", h("thead", "", h("tr", "", heads)), h("tbody", "", body));
}

function log() {
	/** @type {(test: (event: GameEvent) => boolean) => number} */
	const count = (test) => state.log.filter(test).length;
	const rows = names().map((name, seat) => [
		who(name),
		count((e) => e.type === "discarded" && e.seat === seat),
		count((e) => e.type === "tasted" && e.chef === seat && !e.honest),
		count((e) => e.type === "tasted" && e.seat === seat),
		state.room.wins?.[seat] ?? 0,
	]);
	const lines = state.log.map((event) => h("li", event.type === "turn" ? "turn" : "", tell(event)));
	return [
		grid(["log.player", "log.claims", "log.caught", "log.tastes", "log.wins"], rows),
		h("ul", "history", lines.reverse()),
	];
}

export function rules() {
	const variants = state.joined ? (playing() ? state.view : state.room.settings).variants : [];
	const cards = facts.cards.map((card) => [
		h("span", "tiles", art(card), `${t(`short.${card}`)} ×${facts.copies[card]}`),
		facts.values[card][0][0],
		bonusWords(card),
	]);
	/** @type {(section: [string, string[]]) => Child} */
	const section = ([heading, texts]) => [
		h("h2", "", heading),
		texts.map((text) => h("p", "", text)),
	];
	return [
		variants.map(
			(id) => known(`variant.${id}`) && section([t(`variant.${id}`), [t(`variant_help.${id}`)]]),
		),
		words.rules.map(section),
		grid(["rules.card", "rules.points", "rules.bonus"], cards),
		h("p", "quiet", t("rules.credit")),
	];
}

/** @type {(language: string) => Promise<void>} */
export async function setLanguage(language) {
	await speak(language);
	save({ language });
	state.redraw();
}

function menu() {
	/** @type {(changes: Partial<Saved>) => void} */
	const prefer = (changes) => {
		save(changes);
		state.redraw();
	};
	const themes = ["auto", "dark", "light"].map(
		(id) => /** @type {[string, string]} */ ([id, t(`theme.${id}`)]),
	);
	/** @type {(label: string, question: string, act: () => void) => VNode} */
	const careful = (label, question, act) => button(label, () => ask(question, label, act));
	return [
		h(
			"div",
			"row",
			owning() &&
				playing() && [
					!state.view.pause && button(t("menu.pause"), () => send({ type: "pause" }) && close()),
					careful(t("menu.abandon"), t("menu.abandon_sure"), () => send({ type: "abandon" })),
				],
			careful(
				t("menu.leave"),
				t(playing() && seated() ? "menu.leave_game" : "menu.leave_sure"),
				leave,
			),
		),
		select(
			t("menu.language"),
			document.documentElement.lang,
			Object.entries(facts.languages),
			setLanguage,
		),
		select(t("menu.theme"), saved.theme ?? "auto", themes, (theme) => prefer({ theme })),
		"vibrate" in navigator &&
			check(t("menu.vibrate"), !saved.still, (on) => prefer({ still: !on })),
		playing() && gallery(),
	];
}

function question() {
	const { text, yes = "", act } = state.question ?? {};
	const agree = () => {
		close();
		act?.();
	};
	const buttons = [button(t("move.back"), close), button(yes, agree, "primary")];
	return h("div", "question settle", h("p", "", text), h("div", "row", buttons));
}

/** @type {Record<string, () => Child>} */
const PANELS = { chat, log, rules, menu, ask: question };
const current = () => state.panel ?? (wide.matches ? "chat" : undefined);

export function panel() {
	const name = current();
	if (!name) return undefined;
	const props = {
		key: name,
		class: `panel ${name}`,
		tabindex: 0,
		"aria-label": t(`panel.${name}`),
	};
	return h("aside", props, PANELS[name]());
}

export function bar() {
	const last = state.talk[state.talk.length - 1];
	const toggle = (/** @type {string} */ name) => () =>
		set({ panel: state.panel === name ? undefined : name });
	const open = (/** @type {string} */ name) => ({ "aria-expanded": current() === name });
	const tool = (/** @type {"log" | "rules" | "menu"} */ name) =>
		iconButton(state.panel === name ? "close" : name, t(`panel.${name}`), toggle(name), {
			key: name,
			...open(name),
		});
	const hide = () => set({ hidden: !state.hidden, picks: [], step: undefined });
	const latest = h(
		"span",
		{ key: state.talk.length, class: "latest" },
		last ? tell(last) : t("chat.say"),
	);
	return h(
		"nav",
		"bar",
		button(
			[
				icon(state.panel === "chat" ? "close" : "chat"),
				h("span", "unseen", t("panel.chat")),
				latest,
			],
			toggle("chat"),
			"talk",
			open("chat"),
		),
		playing() &&
			seated() &&
			iconButton("eye", t("hand.hide"), hide, { "aria-pressed": state.hidden }),
		state.view.phase !== "lobby" && tool("log"),
		tool("rules"),
		tool("menu"),
	);
}
