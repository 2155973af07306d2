// The bottom bar and its panels. On a phone a panel takes the hand's place, never the stage's.

import { art, bonusWords, who } from "./cards.js";
import { button, field, h, icon, iconButton } from "./dom.js";
import { facts } from "./facts.js";
import { hint, mayHint, toggleHint } from "./hint.js";
import { send } from "./link.js";
import { menu } from "./menu.js";
import { people, renamePanel } from "./people.js";
import { names, playing, seated, set, state, tell } from "./state.js";
import { known, said, t, words } from "./words.js";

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

export function log() {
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
	const usual = { target: facts.target, variants: [] };
	const table = state.joined ? (playing() ? state.view : state.room.settings) : usual;
	const { target, variants } = table;
	const cards = facts.cards.map((card) => [
		h("span", "tiles", art(card), `${t(`short.${card}`)} ×${facts.copies[card]}`),
		facts.values[card][0][0],
		bonusWords(card),
	]);
	/** A paragraph has a wording for each variant that changes it. @type {(wordings: Record<string, string>) => string} */
	const wording = (wordings) =>
		wordings[variants.find((id) => id in wordings) ?? ""].replace("{target}", String(target));
	/** @type {(section: [string, string[]]) => Child} */
	const section = ([heading, texts]) => [
		h("h2", "", heading),
		texts.map((text) => h("p", "", text)),
	];
	return [
		variants.map(
			(id) => known(`variant.${id}`) && section([t(`variant.${id}`), [t(`variant_help.${id}`)]]),
		),
		words.rules.map(([heading, paragraphs]) => section([heading, paragraphs.map(wording)])),
		grid(["rules.card", "rules.points", "rules.bonus"], cards),
		h("p", "quiet", t("rules.credit")),
	];
}

function question() {
	const { text, yes = "", act } = state.question ?? {};
	const agree = () => {
		close();
		act?.();
	};
	const buttons = [button(t("move.back"), close), button(yes, agree, "primary", { id: "confirm" })];
	return h("div", "question settle", h("p", "", text), h("div", "row", buttons));
}

/** @type {Record<string, () => Child>} */
const PANELS = { chat, log, rules, menu, hint, people, rename: renamePanel, ask: question };
const current = () => state.panel ?? (wide.matches ? "chat" : undefined);

export function panel() {
	if (state.panel === "hint" && (!mayHint() || state.hidden)) state.panel = undefined;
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
	const last = state.talk.filter(({ type }) => type !== "nudged").pop(); // A nudge soon goes stale.
	/** The menu's button also closes the panels that the menu leads to. */
	const owner = ["people", "rename"].includes(state.panel ?? "") ? "menu" : state.panel;
	const toggle = (/** @type {string} */ name) => () =>
		set({ panel: owner === name ? undefined : name });
	const open = (/** @type {string} */ name) => ({ "aria-expanded": current() === name });
	const tool = (/** @type {"log" | "rules" | "menu"} */ name) =>
		iconButton(owner === name ? "close" : name, t(`panel.${name}`), toggle(name), {
			id: name,
			key: name,
			...open(name),
		});
	const hide = () => set({ hidden: !state.hidden, picks: [], step: undefined });
	const latest = h(
		"span",
		{ key: last && tell(last), class: "latest" },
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
			{ id: "chat", ...open("chat") },
		),
		mayHint() &&
			button([icon("hint"), h("small", "", t("panel.hint"))], toggleHint, "icon named", {
				id: "hint",
				key: "hint",
				...open("hint"),
			}),
		playing() &&
			seated() &&
			iconButton("eye", t("hand.hide"), hide, { id: "hide", "aria-pressed": state.hidden }),
		state.view.phase !== "lobby" && tool("log"),
		tool("rules"),
		tool("menu"),
	);
}
