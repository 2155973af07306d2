// What people say. It has a band of its own above the seats, so it never covers the stage.

import { h, verbatim } from "../dom.js";
import { facts } from "../facts.js";
import { read } from "./state.js";

const QUEUED = 4; // The most lines that are kept for one speaker.
const QUEUED_ABOVE = 12; // And for all those together whose lines go on the awning.
const HURRIED = 0.6; // A line gets this share of the usual time if another waits behind it.

/** Each speaker's lines, in order. Those of people with no seat in view are under "". @type {Map<string, TalkLine[]>} */
const lines = new Map();

/** @type {(told: Told, speaker?: string) => void} */
export function say(told, speaker = told.name?.join("") ?? "") {
	const queue = [...(lines.get(speaker) ?? []), { told, since: performance.now() }];
	if (queue.length > (speaker ? QUEUED : QUEUED_ABOVE)) queue.splice(1, 1);
	lines.set(speaker, queue);
}

/**
 * When a line's time is up, scroll to the part that did not fit, or go on to the next line.
 * `seated` are the people whose seats are in view.
 * @type {(seated: string[]) => void}
 */
export function advanceTalk(seated) {
	for (const [speaker, queue] of lines) {
		if (!speaker || seated.includes(speaker)) continue;
		for (const { told } of queue) say(told, "");
		lines.delete(speaker);
	}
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
	const told = lines.get(speaker)?.[0].told;
	if (!told) return;
	const { name, taunt } = told;
	const text = read(told.text);
	const signed = !speaker && name && [h("b", "", verbatim(name.join(""))), " "];
	const said = name && !taunt ? verbatim(text) : text;
	const words = h("div", { "data-speaker": speaker }, signed, said);
	return h("div", { key: `${name} ${text}`, class: look }, words);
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
