// The door: a name, a password if the table asks for one, and why a join failed.

import { face } from "./cards.js";
import { button, h } from "./dom.js";
import { facts } from "./facts.js";
import { join } from "./link.js";
import { rules, setLanguage } from "./panels.js";
import { saved } from "./saved.js";
import { state } from "./state.js";
import { refusalLine, t } from "./words.js";

let locked = false;

/** @type {(stay: "sit" | "watch") => void} */
function enter(stay) {
	const form = document.forms[0];
	if (!form.reportValidity()) return;
	const data = new FormData(form);
	const password = data.has("password") ? String(data.get("password")) : saved.password;
	join({ name: String(data.get("name")).trim(), password, stay });
}

export function door() {
	const { refusal, link } = state;
	locked ||= refusal?.code === "password";
	const wrong = refusal?.code === "password" && saved.password;
	const shut = refusal?.code === "full" || refusal?.code === "in_progress";
	/** @type {(event: Event) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		enter("sit");
	};
	const waiting = { out: "", online: "", joining: t("join.joining"), offline: t("join.no_host") };
	const name = {
		name: "name",
		required: "",
		maxlength: facts.name_length,
		value: saved.name ?? "",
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
			h(
				"p",
				{ class: "problem", role: "status" },
				wrong ? t("join.wrong") : refusal ? refusalLine(refusal) : waiting[link],
			),
			h(
				"div",
				"row",
				button(t("join.watch"), () => enter("watch"), shut ? "primary" : ""),
				h("button", shut ? "" : "primary", t(saved.token ? "join.back" : "join.sit")),
			),
		),
		h("details", "box rules", h("summary", "", t("panel.rules")), rules()),
	);
}
