// Between games: the last game's recap, or the seats and the next game's rules.

import { art } from "./cards.js";
import { toggle } from "./controls.js";
import { button, h } from "./dom.js";
import { facts } from "./facts.js";
import { send } from "./link.js";
import { people, sitButton } from "./people.js";
import { banner } from "./prompt.js";
import { recap, standingsBox } from "./recap.js";
import { houseRules, sendTarget, targetIsValid } from "./settings.js";
import { ask, me, nick, notify, owning, seated, set, state } from "./state.js";
import { known, listed, t } from "./words.js";

function start() {
	const away = state.view.players.filter(({ connected, bot }) => !connected && !bot);
	const deal = () => {
		sendTarget();
		send({ type: "start" });
	};
	const question = t("lobby.without", { names: listed(away.map(({ name }) => name)) });
	if (!targetIsValid()) notify(t("refusal.bad_target"));
	else if (away.length) ask(question, t("lobby.deal"), deal);
	else deal();
}

function footer() {
	const { view, room, record } = state;
	if (owning()) {
		const few = view.players.length + (room.queue?.length ?? 0) < facts.seats[0];
		const label = t(record ? "lobby.rematch" : "lobby.start");
		const props = { id: "start", key: "start", "aria-disabled": few || !targetIsValid() };
		return [!seated() && sitButton(), button(label, start, "primary", props)];
	}
	const ready = (/** @type {boolean} */ on) => send({ type: "ready", on });
	return [
		!!room.owner && h("p", "", t("lobby.waiting", { name: nick(room.owner) })),
		seated() ? toggle("ready", t("lobby.ready"), !!me().ready, ready) : sitButton(),
	];
}

/** Who is waiting to play, and whether the bots have become too easy. */
function offers() {
	const { queue = [], last_place, offer } = state.room;
	const level = offer && known(`level.${offer.level}`) && t(`level.${offer.level}`);
	/** @type {(key: string, text: string, choice: Child) => VNode} */
	const box = (key, text, choice) =>
		h("section", { key, class: "box offer" }, h("p", "", text), owning() && choice);
	const makeWay = () => send({ type: "make_way" });
	const raise = () => send({ type: "configure", bot_level: offer?.level });
	return [
		queue.length > 0 &&
			box(
				"queue",
				t("lobby.queue", { names: listed(queue) }),
				last_place && button(t("lobby.make_way", { name: nick(last_place) }), makeWay),
			),
		level &&
			box(
				"level",
				t("lobby.offer", { name: offer.name, level }),
				button(t("lobby.raise", { level }), raise),
			),
	];
}

function seats() {
	const { players } = state.view;
	const free = players.length < facts.seats[1];
	const addBot = (/** @type {string} */ level) =>
		button(t(`level.${level}`), () => send({ type: "add_bot", level }), "", { id: `add-${level}` });
	const bots = { class: "row levels", role: "group", "aria-label": t("lobby.add_bot") };
	return h(
		"section",
		{ key: "seats", class: "box" },
		h("h2", "", `${t("lobby.seats")} ${players.length}/${facts.seats[1]}`),
		people(),
		owning() &&
			free && [h("small", "", t("lobby.add_bot")), h("div", bots, facts.levels.map(addBot))],
		h("p", "quiet", t("lobby.invite", { url: location.host })),
		h("p", "quiet", t("lobby.tv", { url: `${location.host}/tv` })),
	);
}

function tabs() {
	/** @type {(recap: boolean, label: string) => VNode} */
	const tab = (recap, label) =>
		button(label, () => set({ recap }), "", { "aria-pressed": recap === !!state.recap });
	return h("div", "tabs", tab(true, t("recap.title")), tab(false, t("lobby.title")));
}

export function lobby() {
	const { view, record } = state;
	const reading = state.recap && record;
	const rules = button(t("panel.rules"), () => set({ panel: "rules" }));
	const content = reading
		? recap(record, offers())
		: [
				h("header", "hero", art("wok"), h("h1", "large", t("game.title"))),
				offers(),
				seats(),
				houseRules(),
				standingsBox(),
				h("section", "box", h("p", "", t("game.gist")), rules),
			];
	return h(
		"main",
		{ key: "lobby", class: "lobby settle", tabindex: -1, "data-phase": view.phase },
		!!record && tabs(),
		h("div", { key: `page ${!!reading}`, class: "scroll", tabindex: 0 }, content),
		banner(),
		h("div", { key: "go", class: "actions" }, h("div", "row", footer())),
	);
}
