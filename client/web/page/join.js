// The door: a name, a password if the table asks for one, and why a join failed. And the way out.

import { face } from "./cards.js";
import { button, h } from "./dom.js";
import { facts } from "./facts.js";
import { join, joinThisTable, leave } from "./link.js";
import { setLanguage } from "./menu.js";
import { rules } from "./panels.js";
import { podiumBoxes } from "./recap.js";
import { saved } from "./saved.js";
import { state } from "./state.js";
import { refusalLine, t } from "./words.js";

let locked = false;
let typedPassword = false;

/** @type {(wish: Wish) => void} */
function enter(wish) {
	const form = document.forms[0];
	if (!form.reportValidity()) return;
	const data = new FormData(form);
	const password = data.has("password") ? String(data.get("password")) : saved.password;
	typedPassword = !!data.get("password");
	join(wish, String(data.get("name")).trim(), password);
}

function problem() {
	const { refusal, link, trouble } = state;
	if (refusal?.code === "password" && typedPassword) return t("join.wrong");
	if (refusal) return refusalLine(refusal);
	if (link !== "offline") return link === "joining" ? t("join.joining") : "";
	const keys = { silent: "join.no_host", blocked: "link.blocked", stranger: "link.stranger" };
	return t(keys[trouble ?? "silent"]);
}

export function door() {
	const { refusal, trouble } = state;
	locked ||= refusal?.code === "password";
	const shut = refusal?.code === "full" || refusal?.code === "in_progress";
	/** @type {(event: Event) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		enter(shut && !mine ? "queue" : "sit");
	};
	const typed = document.querySelector("input")?.value.trim() ?? saved.name;
	const kept = saved.token && typed === saved.name && !saved.seatless && trouble !== "stranger";
	const mine = refusal?.reason === "seat_kept";
	const name = {
		name: "name",
		required: "",
		maxlength: facts.name_length,
		value: saved.name ?? "",
		oninput: state.redraw,
	};
	const password = { name: "password", type: "password", maxlength: 256, autocomplete: "off" };
	const language = (/** @type {[string, string]} */ [lang, label]) =>
		button(label, () => setLanguage(lang), "", {
			lang,
			"aria-pressed": lang === document.documentElement.lang,
		});
	return h(
		"main",
		{ key: "door", class: "door scroll" },
		h("div", "languages", Object.entries(facts.languages).map(language)),
		h(
			"div",
			{ class: "fan", "aria-hidden": true },
			["onion", "pork", "noodles", "shrimp", "mushrooms"].map((card, at) =>
				face(card, undefined, at),
			),
		),
		h("h1", "large", t("game.title")),
		h("p", "", t("game.gist")),
		h(
			"form",
			{ onsubmit },
			h(
				"label",
				"",
				t("join.name"),
				h("input", { ...name, autocomplete: "nickname", enterkeyhint: "go" }),
			),
			locked && h("label", { key: "password" }, t("join.password"), h("input", password)),
			h("p", { class: "problem", role: "status" }, problem()),
			h(
				"div",
				"row",
				button(t("join.watch"), () => enter("watch"), "", {
					id: "watch",
				}),
				mine
					? button(t("join.mine"), () => enter("claim"), "primary", { id: "mine", key: "mine" })
					: h(
							"button",
							{ id: "join", class: "primary" },
							t(shut ? "watch.sit" : kept ? "join.back" : "join.sit"),
						),
			),
		),
		h("details", "box rules", h("summary", "", t("panel.rules")), rules()),
	);
}

/** The host has closed the table: how the evening ended. */
export function farewell() {
	const another = state.trouble === "stranger";
	return h(
		"main",
		{ key: "farewell", class: "farewell scroll" },
		h("h1", "large", t(state.room.evening ? "evening.closed" : "game.title")),
		h(
			"p",
			{ role: "status" },
			t("refusal.closed"),
			" ",
			t(another ? "link.another" : "link.reopen"),
		),
		h(
			"div",
			"row",
			button(t("menu.leave"), leave),
			another && button(t("link.join_it"), joinThisTable, "primary"),
		),
		podiumBoxes(),
	);
}
