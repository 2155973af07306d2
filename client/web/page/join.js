// The screens outside the table. The door asks for a name and, if need be, a password. The others
// say that the table has closed, or has gone to another host.

import { blocks } from "./blocks.js";
import { spread } from "./cards.js";
import { button, h } from "./dom.js";
import { facts } from "./facts.js";
import { join, joinThisTable, leave } from "./link.js";
import { setLanguage } from "./menu.js";
import { hasSeat, saved } from "./saved.js";
import { now, state } from "./state.js";
import { language, refusalLine, t, words } from "./words.js";

const SEATS_KNOWN_MS = 3000;
const FAN = ["onion", "pork", "noodles", "shrimp", "mushrooms"];

let passwordsRefused = 0;
/** @type {Refused | undefined} */
let lastRefusal;
let typedPassword = false;
/** Someone who is asked for the password on the way to the lesson still wants the lesson. */
let learns = false;
let seatsTaken = false;
let seatsAskedAt = -Infinity;

/** Ask whether a newcomer could sit down, so that the first button already says what it will do. */
async function askForSeats() {
	if (now() < seatsAskedAt + SEATS_KNOWN_MS) return;
	seatsAskedAt = now();
	const answer = await fetch("/seats")
		.then((response) => response.text())
		.catch(() => "");
	seatsTaken = answer === "taken";
	state.redraw();
	setTimeout(state.redraw, SEATS_KNOWN_MS); // It asks again for as long as the door is shown.
}

/** @type {(wish: Wish) => void} */
function enter(wish) {
	const form = document.forms[0];
	if (!form.reportValidity()) return;
	const data = new FormData(form);
	const password = String(data.get("password") ?? "") || saved.password;
	learns = wish === "learn";
	typedPassword = !!data.get("password");
	join(wish, String(data.get("name")).trim(), password);
}

/** @type {(refusal?: Refused) => string} */
function problem(refusal) {
	const { link, trouble } = state;
	if (refusal?.code === "password" && typedPassword) return t("join.wrong");
	if (refusal) return refusalLine(refusal);
	if (link !== "offline") return link === "joining" ? t("join.joining") : "";
	return t(trouble && trouble !== "silent" ? `link.${trouble}` : "join.silent");
}

export function door() {
	askForSeats();
	const typed = document.querySelector("input")?.value.trim() ?? saved.name;
	// "Is that you?" was asked about one name, and does not apply to another.
	const renamed = state.refusal?.reason === "seat_kept" && typed !== saved.name;
	const refusal = state.refusal && { ...state.refusal, ...(renamed && { reason: "in_progress" }) };
	const needsPassword = refusal?.code === "password";
	if (needsPassword && state.refusal !== lastRefusal) passwordsRefused++;
	lastRefusal = state.refusal;
	const kept = hasSeat(typed) && state.trouble !== "stranger";
	const shut = !kept && (seatsTaken || refusal?.code === "full" || refusal?.code === "in_progress");
	/** @type {(event: Event) => void} */
	const onsubmit = (event) => {
		event.preventDefault();
		if (learns && needsPassword) return enter("learn");
		enter(shut && !mine ? "queue" : "sit");
	};
	const mine = refusal?.reason === "seat_kept";
	const name = {
		name: "name",
		required: "",
		maxlength: facts.name_length,
		value: saved.name ?? "",
		oninput: state.redraw,
	};
	// Each refusal brings an empty field, so that a second tap cannot spend another guess.
	const secret = { key: passwordsRefused, required: needsPassword ? "" : undefined };
	const password = { name: "password", type: "password", maxlength: 256, autocomplete: "off" };
	const learn = button(t("join.learn"), () => enter("learn"), "", { id: "learn" });
	const speaking = (/** @type {[string, string]} */ [lang, label]) =>
		button(label, () => setLanguage(lang), "", {
			lang,
			translate: "no",
			"aria-pressed": lang === language,
		});
	return h(
		"main",
		{ key: "door", class: "door scroll" },
		h("div", "languages", Object.entries(facts.languages).map(speaking)),
		spread(FAN, { class: "fan", "aria-hidden": true }),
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
			passwordsRefused > 0 &&
				h("label", { key: "password" }, t("join.password"), h("input", { ...password, ...secret })),
			h(
				"p",
				{ class: "problem", role: "status" },
				problem(kept && typed !== saved.name ? undefined : refusal),
			),
			h(
				"div",
				"row",
				button(t("join.watch"), () => enter("watch"), "", { id: "watch" }),
				mine
					? button(t("join.mine"), () => enter("claim"), "primary", { id: "mine", key: "mine" })
					: h(
							"button",
							{ id: "join", class: "primary" },
							t(shut ? "join.next" : kept ? "join.back" : "join.sit"),
						),
			),
		),
		h("div", "learn", h("p", "", t("join.new")), learn),
		h("details", "box rules", h("summary", "", t("panel.rules")), blocks(words.rules)),
	);
}

/** The host has closed the table: how the evening ended. */
export function farewell() {
	const another = state.trouble === "stranger";
	const [heading, ...results] = state.shown.farewell ?? [];
	return h(
		"main",
		{ key: "farewell", class: "farewell scroll" },
		heading ? blocks([heading]) : h("h1", "large", t("game.title")),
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
		blocks(results),
	);
}

/** The game goes on in another tab, at this heir's table. @type {(heir: Heir) => VNode} */
export const forwarded = (heir) =>
	h(
		"main",
		{ key: "forwarded", class: "farewell scroll" },
		h("h1", "large", t("game.title")),
		h("p", { role: "status" }, t("link.moved", { name: heir.name }), " ", t("link.followed")),
		h("a", { href: heir.origin, translate: "no" }, `${heir.origin}/`),
	);
