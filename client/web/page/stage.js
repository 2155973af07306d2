// The middle of the table. It holds no other button while a claim can come, so that a tap
// that is meant for Taste cannot land on one.

import { art, flipped, plate } from "./cards.js";
import { h, paragraphs } from "./dom.js";
import { bestDish, dish, gain, isTrue } from "./facts.js";
import { discardFault } from "./hand.js";
import { linger, me, nicks, now, state, tell } from "./state.js";
import { drum, tasteTest } from "./taste.js";
import { turnTip } from "./tips.js";
import { t } from "./words.js";

/** @type {(scene: Scene) => Child} */
function verdict({ event, results, late }) {
	const paid = results.filter(
		({ type, forced }) => ["forfeited", "fined"].includes(type) || forced,
	);
	const after = [...paid, ...late];
	const { cards = [], honest } = event;
	/** @type {(key: string, seat: number) => string} */
	const about = (key, seat) =>
		t(seat === state.view.seat ? `${key}_you` : key, { name: nicks()[seat] });
	const goesOn = !after.some(({ forced }) => forced);
	const costs = honest
		? []
		: [about("stage.bonus", event.seat), goesOn ? about("stage.caught", event.chef) : ""];
	const word = honest ? "honest" : "lie";
	const stamp = h("h2", `large stamp ${word}`, t(honest ? "stage.honest" : "stage.lie"));
	return [
		h("div", "scene", flipped(cards), h("div", "words", stamp, h("p", "", tell(event)))),
		lines([...costs, ...after.slice(0, 2).map(tell)]),
	];
}

/** @type {(event: GameEvent, won?: GameEvent) => Child} */
function served(event, won) {
	const forMe = event.stand_in && event.seat === state.view.seat;
	const name = forMe ? t("game.stand_in") : nicks()[event.seat];
	return [
		h(
			"h2",
			"served",
			h("span", "", t("stage.cooked", { name })),
			h("b", "large stamp", `+${event.points}`),
		),
		plate(event.cards ?? []),
		won
			? h("p", "large stamp honest", tell(won))
			: lines(event.points ? recent(1, event) : [tell(event)]),
	];
}

/** @type {(texts: string[]) => VNode} */
const lines = (texts) => h("div", "lines", paragraphs(texts));

/** @type {(count: number, since?: GameEvent) => string[]} */
const recent = (count, since) =>
	state.log
		.slice(since ? state.log.indexOf(since) + 1 : 0)
		.filter(({ type, why }) => type !== "turn" && why !== "deal")
		.slice(-count)
		.map(tell);

/** What the picked cards would do. */
function preview() {
	const { picks, view, step } = state;
	const fault = dish(picks);
	const shown = (/** @type {string[]} */ ...texts) => [plate(picks.slice(0, 6)), lines(texts)];
	if (view.phase === "put_back") return shown(t("stage.keeping"));
	if (step === "claim") return shown(t("stage.risk"));
	if (typeof fault !== "string") {
		const points = gain(picks, view);
		const best = gain(bestDish(view), view);
		return [
			h("h2", "served", h("span", "", t("stage.dish")), h("b", "large", `+${points}`)),
			...shown(
				points ? t("stage.total", { score: me().score + points }) : t("stage.miss"),
				best > points ? t("stage.better", { points: best }) : "",
			),
		];
	}
	if (picks.length > 2) return shown(t(`refusal.${fault}`));
	if (discardFault()) return shown(discardFault(), t(`refusal.${fault}`));
	if (picks.length === 1) return shown(t("stage.one_card"), t("stage.may_lie"));
	return shown(t("stage.two_cards"), isTrue("pair", picks) ? "" : t("stage.untrue"));
}

/** @type {(scene: Scene) => Child} */
function lingering(scene) {
	const { event, dish } = scene;
	if (event.type === "tasted") return verdict(scene);
	if (event.type === "cooked") return served(event);
	return dish ? served(dish, event) : h("p", "large stamp honest", tell(event));
}

/** @returns {[string | number, Child]} */
function scene() {
	const { window } = state.view;
	if (window) return [`window ${state.window?.id}`, tasteTest(window)];
	if (state.picks.length && !state.hidden) return ["picks", preview()];
	const tip = turnTip(linger.next.length > 0 || now() < linger.heldUntil);
	if (tip) return ["tip", tip];
	if (linger.scene) return [linger.since, lingering(linger.scene)];
	const begun = state.log.some(({ type }) => ["discarded", "cooked", "ended"].includes(type));
	const texts = begun ? recent(3) : [t("game.gist"), ...recent(1)];
	return ["idle", h("div", "scene idle", art("wok"), lines(texts))];
}

export function stage() {
	const [key, content] = scene();
	const props = {
		class: `stage ${state.window ? "tasting" : ""}`,
		"aria-label": t("stage.title"),
		tabindex: -1,
		onpointerdown: drum,
	};
	return h(
		"section",
		props,
		h("div", { key, class: key === "tip" ? "tip settle" : undefined }, content),
	);
}
