// The stage during a game: the turn, the claim, the flip, the dish and the win.

import { art, back, flipped, plate } from "../cards.js";
import { h, paragraphs } from "../dom.js";
import { seconds, sentence, t } from "../words.js";
import { left, linger, state, tell } from "./state.js";

const LAST_SECONDS = 3; // The clock ticks aloud for the last seconds of a taste test.
const LONG = 14; // A heading that is wider than this many em is set smaller.

/** Roughly how many em a text takes. Chinese is twice as wide as English. @type {(text: string) => number} */
export const widthOf = (text) => text.replace(/[\u2e80-\uffff]/g, "..").length * 0.62;

/** @type {(text: string, look?: string) => VNode} */
export const title = (text, look = "") =>
	h("h1", widthOf(text) > LONG ? `${look} long` : look, text);

/** @type {(heading: string, ...lines: Child[]) => VNode} */
export const caption = (heading, ...lines) =>
	h("div", "caption", title(heading), paragraphs(lines));

/** A caption with a line above its heading. @type {(lead: string, heading: VNode, ...lines: Child[]) => VNode} */
export const framed = (lead, heading, ...lines) =>
	h("div", "caption", h("p", "", lead), heading, paragraphs(lines));

/** @type {(cold?: boolean) => VNode} */
export const wok = (cold) => h("div", cold ? "wok cold" : "wok", art("wok"));

export const confetti = () =>
	h("div", "confetti", [[...Array(28).keys()].map((at) => h("i", { "--nth": at }))]);

/** @returns {Shown} */
function turn() {
	const { active = 0, turn_ms } = state.view;
	const recent = state.log.filter(
		({ type, why }) => !["turn", "untasted"].includes(type) && why !== "turn",
	);
	const limit = turn_ms && t("prompt.limit", { seconds: Math.ceil(left(turn_ms) / 1000) });
	const heading = t("event.turn", { name: state.names[active] }).replace(/[.\u3002]$/, "");
	const lines = [...recent.map(tell), limit].filter((line) => !!line).slice(-2);
	const content = [wok(), caption(heading, ...lines)];
	return { key: `turn ${active}`, content, look: `seat${active}` };
}

/** @type {(claim: string) => VNode} */
const faceDown = (claim) => h("div", "cards", back(), claim === "pair" && back());

/** @type {(window: TasteWindow) => Shown} */
function claimed({ claim, ms_left }) {
	const { active = 0, rev } = state.view;
	const count = Math.ceil(left(ms_left) / 1000);
	const share = Math.min(1, left(ms_left) / 1000 / state.room.settings.window);
	const content = [
		faceDown(claim),
		framed(
			t("taste.says", { name: nick(state.names[active]) }),
			h("h1", "shout", t(`claim.${claim}`), claim !== "pair" && art(claim)),
			wouldDraw(claim, state.view),
		),
		h(
			"div",
			{ class: `clock ${count > LAST_SECONDS ? "" : "urgent"}`, role: "timer", "--share": share },
			h("svg", { viewBox: "0 0 20 20" }, h("circle", { cx: 10, cy: 10, r: 9, pathLength: 1 })),
			count,
		),
	];
	const sound = count > LAST_SECONDS ? undefined : `tick ${count}`;
	return { key: `claim ${rev}`, content, look: "claim", sound };
}

/** @type {(outcome: NonNullable<BigScreen["untasted"]>) => Shown} */
function untasted({ claim, drew, since }) {
	const heading = h("h1", "", t("event.untasted"));
	const words = framed(tell(claim), heading, drew && tell(drew));
	const moods = { [state.names[claim.seat]]: /** @type {Mood} */ ("glad") };
	return { key: `untasted ${since}`, content: [faceDown(claim.claim), words], moods };
}

/** @type {(scene: Scene) => Shown} */
function verdict({ event, results, late }) {
	const { names } = state;
	const { honest, ms } = event;
	const [taster, chef] = [names[event.seat], names[event.chef]];
	const cost = results.find(({ type }) => type === "forfeited" || type === "fined");
	const margin = seconds(Math.min(...late.map(({ ms }) => ms)));
	const time = (/** @type {number} */ ms) => t("setting.seconds", { seconds: seconds(ms) });
	const words = framed(
		t("event.discarded", { name: nick(chef), claim: t(`claim.${event.claim}`) }),
		h("h1", "shout stamp", t(honest ? "stage.honest" : "stage.lie")),
		t(late.length ? "tv.race" : "tv.tasted", { name: nick(taster), seconds: margin }),
		cost && tell(cost),
	);
	return {
		key: `verdict ${linger.since}`,
		content: [flipped(event.cards), words],
		look: `rays ${honest ? "honest" : "lie"}`,
		moods: {
			...Object.fromEntries(late.map(({ seat }) => [names[seat], honest ? "sly" : "wary"])),
			[taster]: honest ? "shocked" : "glad",
			[chef]: honest ? "glad" : "shocked",
		},
		tags: {
			...Object.fromEntries(late.map(({ seat, ms }) => [names[seat], `+${time(ms)}`])),
			[taster]: ms === undefined ? "" : time(ms),
		},
	};
}

/** @type {(cooked: GameEvent) => Child} */
const plated = ({ cards = [], points }) => [h("b", "shout stamp", `+${points}`), plate(cards)];

/** @type {(event: GameEvent) => Shown} */
function served(event) {
	const { points, seat } = event;
	const name = state.names[seat];
	const heading = points ? t("stage.cooked", { name }) : t("stage.miss");
	return {
		key: `dish ${linger.since}`,
		content: [title(heading), plated(event)],
		look: "rays dish",
		moods: { [name]: points ? "glad" : "shocked" },
	};
}

/** @type {(scene: Scene) => Shown} */
function won({ event, dish }) {
	const winners = (event.winners ?? []).map((seat) => state.names[seat]);
	const heading = title(winners[1] ? tell(event) : sentence(event, state.names), "stamp");
	return {
		key: "won",
		content: [confetti(), heading, dish ? plated(dish) : h("div", "wok", art("hat"))],
		look: "rays dish won",
		moods: Object.fromEntries(winners.map((name) => [name, "glad"])),
	};
}

/** @type {(pause: NonNullable<View["pause"]>) => Shown} */
function paused(pause) {
	const words = caption(t("menu.pause"), ...pauseLines(pause, state, left));
	return { key: "pause", content: [wok(true), words] };
}

/** @returns {Shown} */
export function game() {
	const { window, pause } = state.view;
	const { scene } = linger;
	if (pause) return paused(pause);
	if (window) return claimed(window);
	if (state.untasted) return untasted(state.untasted);
	if (scene?.event.type === "tasted") return verdict(scene);
	if (scene?.event.type === "cooked") return served(scene.event);
	return scene ? won(scene) : turn();
}
