// Between games: the last game's recap, or the seats and the next game's rules.

import { art } from "./cards.js";
import { offer, toggle } from "./controls.js";
import { button, h } from "./dom.js";
import { facts } from "./facts.js";
import { invitation } from "./invite.js";
import { send } from "./link.js";
import { inviteButton, lockButton } from "./menu.js";
import { nick } from "./names.js";
import { people, sitButton } from "./people.js";
import { banner } from "./prompt.js";
import { recap, standingsBox } from "./recap.js";
import { houseRules, sendTarget, targetIsValid } from "./settings.js";
import { ask, may, me, notify, seated, set, state, whyNot } from "./state.js";
import { listed, t } from "./words.js";

const whyNotStart = () => (targetIsValid() ? whyNot("start") : t("refusal.bad_target"));

function start() {
	const names = listed(state.outlook.absent);
	const deal = () => {
		sendTarget();
		send({ type: "start" });
	};
	if (whyNotStart()) notify(whyNotStart());
	else if (names) ask(t("lobby.without", { names }), [t("lobby.deal"), deal]);
	else deal();
}

function footer() {
	const { room, record } = state;
	if (may("configure")) {
		const label = t(record ? "lobby.rematch" : "lobby.start");
		const props = { id: "start", key: "start", "aria-disabled": !!whyNotStart() };
		return [!seated() && sitButton(), button(label, start, "primary", props)];
	}
	const ready = (/** @type {boolean} */ on) => send({ type: "ready", on });
	return [
		!!room.owner && h("p", "", t("lobby.waiting", { name: nick(room.owner) })),
		may("ready") ? toggle("ready", t("lobby.ready"), !!me().ready, ready) : sitButton(),
	];
}

/** Who is waiting to play, and whether the bots have become too easy. */
function offers() {
	const { queue = [], last_place = "", offer: harder } = state.room;
	const level = harder && t(`level.${harder.level}`);
	/** @type {(key: string, text: string, choice: Child) => VNode} */
	const box = (key, text, choice) =>
		h("section", { key, class: "box offer" }, h("p", "", text), choice);
	const makeWay = offer(t("lobby.make_way", { name: nick(last_place) }), { type: "make_way" });
	const raise = offer(t("lobby.raise", { level }), { type: "configure", bot_level: harder?.level });
	return [
		queue.length > 0 && box("queue", t("lobby.queue", { names: listed(queue) }), makeWay),
		harder && box("level", t("lobby.offer", { name: harder.name, level }), raise),
	];
}

function seats() {
	const { view, room } = state;
	const { address } = invitation(room);
	const addBot = (/** @type {string} */ level) =>
		offer(t(`level.${level}`), { type: "add_bot", level }, "", {
			id: `add-${level}`,
			"data-once": "",
		});
	const bots = { class: "row levels", role: "group", "aria-label": t("lobby.add_bot") };
	return h(
		"section",
		{ key: "seats", class: "box" },
		h("h2", "", `${t("lobby.seats")} ${view.players.length}/${facts.seats[1]}`),
		people(),
		may("add_bot") && [
			h("small", "", t("lobby.add_bot")),
			h("div", bots, facts.levels.map(addBot)),
		],
		h("p", "quiet", t(room.settings.locked ? "lobby.locked" : "lobby.invite", { url: address })),
		h("p", "quiet", t("lobby.tv", { url: `${address}/tv` })),
		h("div", { key: "door", class: "row" }, inviteButton(), lockButton()),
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
