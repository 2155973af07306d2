// Chat: the panel, the lines that are still on their way, and the bubbles of those who just spoke.

import { who } from "./cards.js";
import { button, field, h, icon, verbatim } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { now, read, set, state } from "./state.js";
import { t } from "./words.js";

const ECHO_MS = 2500; // A line that the host has not repeated by then is shown as not sent.
const BUBBLE_MS = 2500; // A bubble is shown for at least this long before the next takes its place.
const BUBBLES_WAITING = 4;

/** The host drops some invisible characters, so lines are compared without any. @type {(line: Told) => string} */
const gist = ({ text, taunt }) => taunt || read(text).replace(/[\p{C}\p{Z}]/gu, "");

/** How many of `lines` have this line's speaker and words. @type {(line: Told, lines: Told[]) => number} */
const repeats = (line, lines) =>
	lines.filter((one) => one.name?.join("") === line.name?.join("") && gist(one) === gist(line))
		.length;

/** Returns whether the line has left the phone. @type {(text: string, taunt?: string) => boolean} */
function say(text, taunt) {
	/** @type {SentLine} */
	const line = { kind: "said", name: [state.scene.you, ""], text, taunt, at: now(), earlier: 0 };
	if (!gist(line) || !send({ type: "chat", text: taunt ? "" : text, taunt })) return false;
	line.earlier = repeats(line, [...state.talk, ...state.outbox.filter((one) => !isLost(one))]);
	set({ outbox: [...state.outbox, line] });
	return true;
}

/** A line has arrived once the table's talk holds one more like it, live or after a reconnection. */
export function clearOutbox() {
	state.outbox = state.outbox.filter((line) => repeats(line, state.talk) <= line.earlier);
}

const isLost = (/** @type {SentLine} */ { at }) => now() - at >= ECHO_MS;

/** Give a seated speaker's line its turn in a bubble. @type {(told: Told) => void} */
export function queueBubble(told) {
	const from = Math.max(now(), (state.speech.at(-1)?.from ?? -Infinity) + BUBBLE_MS);
	const soon = from - now() <= BUBBLES_WAITING * BUBBLE_MS;
	if (soon && told.colour !== undefined) state.speech.push({ told, from });
}

/** What somebody typed is never translated by the browser. @type {(line: Told) => VNode} */
export const spoken = ({ text, taunt }) =>
	h("bdi", { translate: taunt ? undefined : "no" }, read(text));

/** @type {(told: Told) => Child} */
export const talkLine = (told) =>
	told.name ? [h("b", "", verbatim(told.name.join(""))), " ", spoken(told)] : read(told.text);

/** The line whose turn it is, if there is one. */
export function bubble() {
	const { told, from } = state.speech.filter(({ from }) => from <= now()).pop() ?? {};
	const props = { key: from, class: `bubble seat${told?.colour}` };
	return told?.name && h("p", props, who(told.name), spoken(told));
}

/** The last thing that was said, for the bottom bar. A nudge is left out, as it soon goes stale. */
export function latest() {
	const lost = state.outbox.filter(isLost).pop();
	if (lost) return h("span", "latest problem", t("chat.lost"), " ", spoken(lost));
	const last = state.talk.filter(({ kind }) => kind !== "nudged").pop();
	return h("span", { key: last?.text, class: "latest" }, last ? talkLine(last) : t("chat.say"));
}

/** @type {(line: SentLine) => VNode} */
function unsent(line) {
	const again = () =>
		say(read(line.text), line.taunt) && set({ outbox: state.outbox.filter((one) => one !== line) });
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
		button(t(`taunt.${id}`), () => say(t(`taunt.${id}`), id) && set({ panel: undefined }));
	const line = (/** @type {Told} */ told) => h("li", told.name ? "" : "quiet", talkLine(told));
	return [
		h("form", { class: "say", onsubmit }, h("input", { ...input, ...typing }), submit),
		state.outbox.some(isLost) && h("ul", { key: "lost" }, state.outbox.filter(isLost).map(unsent)),
		h("div", "taunts", facts.taunts.map(taunt)),
		h("ul", "history", state.talk.map(line).reverse()),
	];
}
