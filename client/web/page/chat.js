// Chat: the panel, the lines that are still on their way, and the bubbles of those who just spoke.

import { who } from "./cards.js";
import { button, field, h, icon, verbatim } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { nick } from "./names.js";
import { names, now, set, state, tell } from "./state.js";
import { said, t } from "./words.js";

const ECHO_MS = 2500; // A line that the host has not repeated by then is shown as not sent.
const BUBBLE_MS = 2500; // A bubble is shown for at least this long before the next takes its place.
const BUBBLES_WAITING = 4;

/** The host drops some invisible characters, so lines are compared without any. @type {(line: {text: string, taunt?: string}) => string} */
const gist = ({ text, taunt }) => taunt ?? text.replace(/[\p{C}\p{Z}]/gu, "");

/** How many of `lines` have this line's speaker and words. @type {(line: SentLine, lines: (SentLine | GameEvent)[]) => number} */
const repeats = (line, lines) =>
	lines.filter((one) => one.type === "said" && one.name === line.name && gist(one) === gist(line))
		.length;

/** Returns whether the line has left the phone. @type {(text: string, taunt?: string) => boolean} */
function say(text, taunt) {
	if (!gist({ text, taunt }) || !send({ type: "chat", text, taunt })) return false;
	const line = { type: "said", name: state.room.you ?? "", text, taunt, at: now(), earlier: 0 };
	line.earlier = repeats(line, [...state.talk, ...state.outbox.filter((one) => !isLost(one))]);
	set({ outbox: [...state.outbox, line] });
	return true;
}

/** A line has arrived once the table's talk holds one more like it, live or after a reconnection. */
export function clearOutbox() {
	state.outbox = state.outbox.filter((line) => repeats(line, state.talk) <= line.earlier);
}

const isLost = (/** @type {SentLine} */ { at }) => now() - at >= ECHO_MS;

/** Give a seated speaker's line its turn in a bubble. @type {(event: GameEvent) => void} */
export function queueBubble(event) {
	const from = Math.max(now(), (state.speech.at(-1)?.from ?? -Infinity) + BUBBLE_MS);
	const soon = from - now() <= BUBBLES_WAITING * BUBBLE_MS;
	if (soon && names().includes(event.name)) state.speech.push({ event, from });
}

/** What somebody typed is never translated by the browser. @type {(line: SentLine | GameEvent) => VNode} */
export const spoken = (line) => h("bdi", { translate: line.taunt ? undefined : "no" }, said(line));

/** The line whose turn it is, if there is one. */
export function bubble() {
	const { event, from } = state.speech.filter(({ from }) => from <= now()).pop() ?? {};
	const props = { key: from, class: `bubble seat${names().indexOf(event?.name ?? "")}` };
	return event && h("p", props, who(event.name), spoken(event));
}

/** The last thing that was said, for the bottom bar. A nudge is left out, as it soon goes stale. */
export function latest() {
	const lost = state.outbox.filter(isLost).pop();
	if (lost) return h("span", "latest problem", t("chat.lost"), " ", spoken(lost));
	const last = state.talk.filter(({ type }) => type !== "nudged").pop();
	const text = last ? tell({ ...last, name: last.name && nick(last.name) }) : t("chat.say");
	const translate = last?.type === "said" ? "no" : undefined;
	return h("span", { key: text, class: "latest", translate }, text);
}

/** @type {(line: SentLine) => VNode} */
function unsent(line) {
	const again = () =>
		say(line.text, line.taunt) && set({ outbox: state.outbox.filter((one) => one !== line) });
	const text = h("p", "", h("b", "problem", t("chat.lost")), " ", spoken(line));
	return h("li", "unsent", text, button(t("chat.again"), again, "small"));
}

export function chat() {
	/** @type {(event: Event) => void} */
	const oninput = (event) => set({ draft: field(event).value });
	/** @type {(event: Event) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		if (say(state.draft)) set({ draft: "" });
	};
	const label = t("chat.say");
	const input = { "aria-label": label, placeholder: label, maxlength: facts.chat_length };
	const typing = { enterkeyhint: "send", autocomplete: "off", value: state.draft, oninput };
	const submit = h("button", { class: "icon primary", "aria-label": t("chat.send") }, icon("send"));
	const taunt = (/** @type {string} */ id) =>
		button(t(`taunt.${id}`), () => say("", id) && set({ panel: undefined }));
	const line = (/** @type {GameEvent} */ event) =>
		event.type === "said"
			? h("li", "", h("b", "", verbatim(event.name)), " ", spoken(event))
			: h("li", "quiet", tell(event));
	return [
		h("form", { class: "say", onsubmit }, h("input", { ...input, ...typing }), submit),
		state.outbox.some(isLost) && h("ul", { key: "lost" }, state.outbox.filter(isLost).map(unsent)),
		h("div", "taunts", facts.taunts.map(taunt)),
		h("ul", "history", state.talk.map(line).reverse()),
	];
}
