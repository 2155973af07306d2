// Between games: the seats, the next game's rules, and the last game's recap above them.

import { art, who } from "./cards.js";
import { button, field, h, iconButton } from "./dom.js";
import { facts } from "./facts.js";
import { sitButton } from "./hand.js";
import { send } from "./link.js";
import { recap } from "./recap.js";
import { ask, me, names, notify, owning, seated, set, state } from "./state.js";
import { banner, goal } from "./table.js";
import { known, listed, t } from "./words.js";

const FIRST_GAME_WINDOW = 12;

/** @type {(changes: Props) => boolean} */
const configure = (changes) => send({ type: "configure", ...changes });

/** @type {(name: string, sure?: boolean) => VNode} */
function kick(name, sure) {
	const label = t("lobby.remove", { name });
	const act = () => send({ type: "kick", name });
	return iconButton(
		"close",
		label,
		sure ? act : () => ask(t("lobby.sure", { name }), t("lobby.removal"), act),
	);
}

/** @type {(player: Player, seat: number) => VNode} */
function chair({ name, bot, connected, ready }, seat) {
	const { view, room } = state;
	const wins = room.wins?.[seat];
	const tags = [
		seat === view.seat && t("seat.you"),
		seat === view.owner && t("seat.owner"),
		connected && bot && `${t("seat.bot")} · ${t(known(`level.${bot}`, "seat.bot"))}`,
		!connected && t("seat.away"),
		ready && t("seat.ready"),
		wins && t("seat.wins", { wins }),
	];
	const up = () => send({ type: "move_seat", name, to: seat - 1 });
	return h(
		"li",
		{ key: name, class: `seat${seat}` },
		h("span", { class: "avatar", "aria-hidden": true }, [...name][0]),
		h("div", "", who(name), h("small", "", tags.filter(Boolean).join(" · "))),
		owning() && seat > 0 && iconButton("up", t("lobby.move_up", { name }), up),
		owning() && seat !== view.seat && kick(name, !!bot),
	);
}

/** Spectators: how many, those who want a seat, and the latest to arrive. */
export function gallery() {
	const { watching, watchers = [], queue = [] } = state.room;
	const names = [...new Set([...queue, ...watchers])];
	const row = (/** @type {string} */ name) => {
		const label = queue.includes(name) ? t("lobby.queued", { name }) : name;
		return h("li", { key: name }, h("div", "", label), owning() && kick(name));
	};
	return [
		!!watching && h("p", "quiet", t("lobby.watching", { count: watching })),
		names.length > 0 && h("ul", "list", names.map(row)),
	];
}

/** @type {(label: string, value: unknown, options: [unknown, string][], act: (value: string) => unknown) => VNode} */
export function select(label, value, options, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(field(event).value);
	const choices = options.map(([value, text]) => h("option", { value }, text));
	const key = options.map(([value]) => value).join();
	return h(
		"label",
		"setting",
		h("span", "", label),
		h("select", { key, value, onchange }, choices),
	);
}

/** @type {(label: Child, checked: boolean, act: (on: boolean) => unknown) => VNode} */
export function check(label, checked, act) {
	/** @type {(event: Event) => unknown} */
	const onchange = (event) => act(field(event).checked);
	return h(
		"label",
		"setting",
		h("span", "", label),
		h("input", { type: "checkbox", checked, onchange }),
	);
}

/** @type {(name: "window" | "turn_time", usual: number[]) => VNode} */
function time(name, usual) {
	const value = state.room.settings[name];
	const all = [...new Set([...usual, value])].sort((one, other) => one - other);
	return select(
		t(`setting.${name}`),
		value,
		all.map((seconds) => [seconds, t(seconds ? "setting.seconds" : "setting.off", { seconds })]),
		(seconds) => configure({ [name]: Number(seconds) }),
	);
}

function settingsForm() {
	const { settings } = state.room;
	const { variants, target } = settings;
	const [min, max] = facts.targets;
	/** @type {(event: Event) => void} */
	const onchange = (event) => {
		const input = field(event);
		if (input.checkValidity() && configure({ target: Number(input.value) })) return;
		input.value = String(target);
		notify(t("refusal.bad_target"));
	};
	const number = { type: "number", required: "", min, max, value: target, onchange };
	return h(
		"details",
		"",
		h("summary", "", t("lobby.change")),
		h("label", "setting", h("span", "", t("setting.target")), h("input", number)),
		time("window", [4, 6, 8, FIRST_GAME_WINDOW, 20]),
		time("turn_time", [0, 30, 60, 120]),
		facts.variants.map((id) =>
			check(
				[t(`variant.${id}`), h("small", "", t(`variant_help.${id}`))],
				variants.includes(id),
				(on) =>
					configure({
						variants: on ? [...variants, id] : variants.filter((other) => other !== id),
					}),
			),
		),
		/** @type {const} */ (["reveal", "stand_ins", "hints"]).map((name) =>
			check(t(`setting.${name}`), settings[name], (on) => configure({ [name]: on })),
		),
	);
}

function nextGame() {
	const { settings, first, seeded, warnings, wins } = state.room;
	const facets = [
		goal(settings),
		t("lobby.window", { seconds: settings.window }),
		settings.turn_time > 0 && t("lobby.turn_time", { seconds: settings.turn_time }),
		...settings.variants.map((id) => known(`variant.${id}`) && t(`variant.${id}`)),
		!owning() && first !== undefined && t("event.started", { name: names()[first] }),
		seeded && t("lobby.seeded"),
		warnings?.includes("unsaved") && t("table.unsaved"),
	];
	const starters = names().map((name) => /** @type {[string, string]} */ ([name, name]));
	const slow = () => configure({ window: FIRST_GAME_WINDOW });
	const hurried = settings.window < FIRST_GAME_WINDOW && !wins?.some(Boolean);
	return h(
		"section",
		{ key: "next", class: "box" },
		h("h2", "", t("lobby.next")),
		h(
			"ul",
			"chips",
			facets.map((text) => text && h("li", "", text)),
		),
		owning() && [
			select(
				t("lobby.first"),
				names()[first ?? -1] ?? "",
				[["", t("lobby.random")], ...starters],
				(first) => configure({ first }),
			),
			hurried && button(t("lobby.slow", { seconds: FIRST_GAME_WINDOW }), slow),
			settingsForm(),
		],
	);
}

function footer() {
	const { view } = state;
	if (!seated()) return sitButton();
	if (owning()) {
		const label = t(view.phase === "over" ? "lobby.rematch" : "lobby.start");
		const few = view.players.length < facts.seats[0];
		return button(label, () => send({ type: "start" }), "primary", { "aria-disabled": few });
	}
	const on = !!me().ready;
	const owner = listed(names().filter((_, seat) => seat === view.owner));
	return [
		h("p", "", t("lobby.waiting", { name: owner })),
		button(t("lobby.ready"), () => send({ type: "ready", on: !on }), "toggle", {
			"aria-pressed": on,
		}),
	];
}

export function lobby() {
	const { view, record } = state;
	const over = view.phase === "over" && record;
	const addBot = (/** @type {string} */ level) =>
		button(t(`level.${level}`), () => send({ type: "add_bot", level }));
	const rules = button(t("panel.rules"), () => set({ panel: "rules" }));
	const free = view.players.length < facts.seats[1];
	return h(
		"main",
		{ key: `lobby ${!!over}`, class: "lobby settle", "data-phase": view.phase },
		h(
			"div",
			{ class: "scroll", tabindex: -1 },
			over ? recap(record) : h("header", "hero", art("wok"), h("h1", "large", t("game.title"))),
			h(
				"section",
				{ key: "seats", class: "box" },
				h("h2", "", `${t("lobby.seats")} ${view.players.length}/${facts.seats[1]}`),
				h("ol", "list", view.players.map(chair)),
				owning() &&
					free &&
					h(
						"div",
						{ class: "row", role: "group", "aria-label": t("lobby.add_bot") },
						h("small", "", t("lobby.add_bot")),
						facts.levels.map(addBot),
					),
				gallery(),
				free && h("p", "quiet", t("lobby.invite", { url: location.host })),
			),
			nextGame(),
			!over && h("section", "box", h("p", "", t("game.gist")), rules),
		),
		banner(),
		h("div", { key: "go", class: "actions" }, h("div", "row", footer())),
	);
}
