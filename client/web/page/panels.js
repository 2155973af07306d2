// The bottom bar and its panels. On a phone a panel takes the hand's place, and leaves the stage in view.

import { blocks } from "./blocks.js";
import { chat, latest } from "./chat.js";
import { button, h, icon, iconButton } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { menu } from "./menu.js";
import { hasHand, playing, read, set, state } from "./state.js";
import { t, words } from "./words.js";

export const wide = matchMedia("(min-width: 60em) and (min-height: 35em)");
const ON_THE_BAR = ["chat", "hint", "log", "rules", "ask"];
const close = () => set({ panel: undefined });
/** The host's part of a panel, once it has come. @type {(name: string) => Panel | undefined} */
const fromHost = (name) => (state.shown.panel?.name === name ? state.shown.panel : undefined);

export function history() {
	const lines = state.log.map(({ kind, text }) => h("li", kind === "turn" ? kind : "", read(text)));
	return h("ul", { key: "lines", class: "history" }, lines.reverse());
}

function question() {
	const { text, answers = [] } = state.question ?? {};
	/** @type {(answer: Answer, at: number) => VNode} */
	const choice = ([label, act], at) => {
		const agree = () => {
			close();
			act();
		};
		return button(label, agree, at ? "" : "primary", { id: at ? undefined : "confirm" });
	};
	const buttons = [button(t("table.back"), close), answers.map(choice)];
	return h(
		"div",
		"question settle",
		h("p", "", text),
		h("div", { class: "row", "data-once": "" }, buttons),
	);
}

function rename() {
	/** @type {(event: SubmitEvent) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
		if (send({ type: "rename", name })) close();
	};
	const input = {
		name: "name",
		required: "",
		maxlength: facts.name_length,
		value: state.scene.you,
	};
	const controls = [
		h("input", { ...input, "aria-label": t("join.name"), autocomplete: "nickname" }),
		h("button", { class: "primary", "data-once": "" }, t("join.rename")),
	];
	return [h("h2", "", t("join.name")), h("form", { class: "say", onsubmit }, controls)];
}

/** The panels that open without the host. Any other is the host's blocks alone. @type {Map<string, (offered?: Block[]) => Child>} */
const OWN = new Map(
	Object.entries({
		chat,
		log: (offered = []) => [blocks(offered), history()],
		menu,
		rename,
		ask: question,
		rules: (offered = words.rules) => blocks(offered),
	}),
);
const current = () => state.panel ?? (wide.matches ? "chat" : undefined);

/** The last panel keeps the whole screen until the next has come, so that nothing flashes. */
export const panelIsWhole = () =>
	!!state.panel && state.link === "online" && !!state.shown.panel?.whole;

export function panel() {
	if (state.panel === "hint" && !(playing() && state.game.hints && !state.hidden))
		state.panel = undefined;
	const name = current();
	if (!name) return undefined;
	const offered = fromHost(name);
	const title = offered?.title ?? words.phrases.panel[name];
	const props = {
		key: name,
		class: `panel ${name.split(" ")[0]}`,
		tabindex: 0,
		"aria-label": title,
	};
	if (!offered?.footer) return h("aside", props, (OWN.get(name) ?? blocks)(offered?.blocks));
	return h(
		"section",
		{ ...props, class: `${props.class} footed`, role: panelIsWhole() ? "main" : "complementary" },
		panelIsWhole() && h("h1", "unseen", title),
		h("div", { key: "scroll", class: "scroll", tabindex: 0 }, blocks(offered.blocks)),
		h("div", { key: "footer", class: "footer settle" }, blocks(offered.footer)),
	);
}

export function bar() {
	// The menu's button also closes the panels that the menu leads to.
	const open = state.panel && (ON_THE_BAR.includes(state.panel) ? state.panel : "menu");
	const toggle = (/** @type {string} */ name) => () =>
		set({ ...(name === "hint" && { hidden: false }), panel: open === name ? undefined : name });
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
		playing() && state.game.hints && button(bulb, toggle("hint"), "icon named", props("hint")),
		hasHand() &&
			iconButton("eye", t("hand.hide"), hide, { id: "hide", "aria-pressed": state.hidden }),
		state.scene.game && tool("log"),
		tool("rules"),
		tool("menu"),
	);
}
