// What people say. It has a band of its own above the seats, so it never covers the stage.

import { h, verbatim } from "../dom.js";
import { facts } from "../facts.js";

const QUEUED = 4; // The most lines that are kept for one speaker.
const HURRIED = 0.6; // A line gets this share of the usual time if another waits behind it.

/** Each speaker's lines, in order. Those of people with no seat are under "". @type {Map<string, TalkLine[]>} */
const lines = new Map();

/** `typed` is true of a person's own words, which are not translated. @type {(speaker: string, text: string, typed: boolean) => void} */
export function say(speaker, text, typed) {
	const queue = [...(lines.get(speaker) ?? []), { text, typed, since: performance.now() }];
	if (queue.length > QUEUED) queue.splice(1, 1);
	lines.set(speaker, queue);
}

/** When a line's time is up, scroll to the part that did not fit, or go on to the next line. */
export function advanceTalk() {
	const now = performance.now();
	const boxes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-speaker]")]);
	for (const [speaker, queue] of lines) {
		if (now - queue[0].since < facts.ms.speech * (queue[1] ? HURRIED : 1)) continue;
		const box = boxes.find(({ dataset }) => dataset.speaker === speaker);
		const unread = box ? box.scrollHeight - box.scrollTop - box.clientHeight : 0;
		if (box && unread > box.clientHeight / 4) box.scrollTop += box.getBoundingClientRect().height;
		else queue.shift();
		if (queue[0]) queue[0].since = now;
		else lines.delete(speaker);
	}
}

/** @type {(speaker: string, look: string) => Child} */
export function speech(speaker, look) {
	const line = lines.get(speaker)?.[0];
	if (!line) return;
	const words = h("div", { "data-speaker": speaker }, line.typed ? verbatim(line.text) : line.text);
	return h("div", { key: line.text, class: look }, words);
}

/** A bubble may spread halfway to the next speaker on each side. `names` are all the seats'. @type {(names: string[], seat: number) => Child} */
export function bubble(names, seat) {
	const reach = (/** @type {string[]} */ neighbours) => {
		const silent = neighbours.findIndex((name) => lines.has(name));
		return 0.5 + (silent < 0 ? neighbours.length : silent / 2);
	};
	const left = reach(names.slice(0, seat).reverse());
	const right = reach(names.slice(seat + 1));
	const props = { key: "talk", class: "talk", "--left": left, "--right": right };
	return lines.has(names[seat]) && h("div", props, speech(names[seat], "bubble"));
}
