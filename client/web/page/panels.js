// The bottom bar and its panels. On a phone a panel takes the hand's place, and leaves the stage in view.

import { art, bonusWords, who } from "./cards.js";
import { chat, latest } from "./chat.js";
import { button, h, icon, iconButton, paragraphs } from "./dom.js";
import { facts } from "./facts.js";
import { hint } from "./hint.js";
import { invite, menu } from "./menu.js";
import { people, rename } from "./people.js";
import { may, names, playing, seated, set, state, tell } from "./state.js";
import { t, words } from "./words.js";

export const wide = matchMedia("(min-width: 60em) and (min-height: 35em)");
const close = () => set({ panel: undefined });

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
	/** A paragraph has its usual wording, and one for each variant that changes it. @type {(wordings: Record<string, string>) => string} */
	const wording = (wordings) =>
		wordings[variants.find((id) => id in wordings) ?? ""].replace("{target}", String(target));
	/** @type {(section: [string, string[]]) => Child} */
	const section = ([heading, texts]) => [h("h2", "", heading), paragraphs(texts)];
	return [
		variants.map((id) => section([t(`variant.${id}`), [t(`variant_help.${id}`)]])),
		words.rules.map(([heading, paragraphs]) => section([heading, paragraphs.map(wording)])),
		grid(["rules.card", "rules.points", "rules.bonus"], cards),
		h("p", "quiet", t("rules.credit")),
	];
}

function question() {
	const { text, answers = [] } = state.question ?? {};
	/** @type {(answer: Answer, at: number) => VNode} */
	const choice = ([label, act], at) => {
		const agree = () => {
			close();
			act();
		};
		return at ? button(label, agree) : button(label, agree, "primary", { id: "confirm" });
	};
	const buttons = [button(t("move.back"), close), answers.map(choice)];
	return h("div", "question settle", h("p", "", text), h("div", "row", buttons));
}

/** @type {Record<string, () => Child>} */
const PANELS = { chat, log, rules, menu, hint, people, rename, invite, ask: question };
const current = () => state.panel ?? (wide.matches ? "chat" : undefined);

export function panel() {
	if (state.panel === "hint" && (!may("ask_hint") || state.hidden)) state.panel = undefined;
	const name = current();
	const props = { key: name, class: `panel ${name}`, tabindex: 0 };
	return name && h("aside", { ...props, "aria-label": t(`panel.${name}`) }, PANELS[name]());
}

export function bar() {
	// The menu's button also closes the panels that the menu leads to.
	const open = ["people", "rename", "invite"].includes(state.panel ?? "") ? "menu" : state.panel;
	const askAfresh = { hidden: false, hintAsked: undefined };
	const toggle = (/** @type {string} */ name) => () =>
		set({ ...(name === "hint" && askAfresh), panel: open === name ? undefined : name });
	/** @type {(id: string) => Props} */
	const props = (id) => ({ id, key: id, "aria-expanded": current() === id });
	const tool = (/** @type {"log" | "rules" | "menu"} */ name) =>
		iconButton(open === name ? "close" : name, t(`panel.${name}`), toggle(name), props(name));
	const hide = () => set({ hidden: !state.hidden, picks: [], step: undefined });
	const talk = [icon(open === "chat" ? "close" : "chat"), h("span", "unseen", t("panel.chat"))];
	const bulb = [icon("hint"), h("small", "", t("panel.hint"))];
	return h(
		"nav",
		"bar",
		button([talk, latest()], toggle("chat"), "talk", props("chat")),
		may("ask_hint") && button(bulb, toggle("hint"), "icon named", props("hint")),
		playing() &&
			seated() &&
			iconButton("eye", t("hand.hide"), hide, { id: "hide", "aria-pressed": state.hidden }),
		state.view.phase !== "lobby" && tool("log"),
		tool("rules"),
		tool("menu"),
	);
}
