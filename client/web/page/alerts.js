// The strip at the top, which nothing covers. It shows one notice or question at a time.

import { button, h, iconButton } from "./dom.js";
import { heirsDue, linkTo } from "./follow.js";
import { joinThisTable, send } from "./link.js";
import { nick } from "./names.js";
import { save, saved } from "./saved.js";
import { may, me, nicks, playing, seated, set, state, tell } from "./state.js";
import { listed, t } from "./words.js";

/** @type {(id: string, text: string, ...buttons: Child[]) => VNode} */
const strip = (id, text, ...buttons) =>
	h(
		"section",
		{ key: id, class: "alert settle", "aria-label": t("alert.title") },
		h("p", { role: "alert" }, text),
		buttons,
	);

/** @type {(label: string, act: () => void) => VNode} */
const yes = (label, act) => button(label, act, "primary", { id: "alert-yes" });
/** @type {(label: string, act: () => void) => VNode} */
const no = (label, act) => iconButton("close", label, act, { id: "alert-no" });

/** A strip that can be dismissed until the next deal. @type {(id: string, text: string, offer?: Child) => Child} */
function passing(id, text, offer) {
	const dismiss = () => set({ dismissed: [...state.dismissed, id] });
	return !state.dismissed.includes(id) && strip(id, text, offer, no(t("alert.close"), dismiss));
}

/** It opens a new tab, so that this page is still here if the heir's is not up yet. @type {(heir: Heir) => VNode} */
function follow(heir) {
	const onclick = () => set({ tried: heir.name });
	const link = { href: linkTo(heir), target: "_blank", rel: "opener", onclick };
	return h("a", { class: "follow primary", ...link }, t("link.follow", { name: nick(heir.name) }));
}

function connection() {
	const heirs = heirsDue();
	const stranger = state.trouble === "stranger";
	const joinIt = stranger && yes(t("link.join_it"), joinThisTable);
	if (heirs.length) {
		const name = nick(state.tried ?? heirs[heirs.length - 1].name);
		const advice = t(state.tried ? "link.tried" : "link.heir", { name });
		const text = `${advice} ${stranger ? t("link.another") : ""}`;
		return strip("heirs", text, h("div", "heirs", heirs.map(follow), joinIt));
	}
	if (stranger) return strip("stranger", t("link.stranger"), joinIt);
	return state.trouble === "proxy" && strip("blocked", t("link.proxy"));
}

function request() {
	const asked = state.room.requests?.find(({ name }) => may(`answer_seat ${name}`));
	if (!asked) return undefined;
	const { name, seat_of, same } = asked;
	const reply = (/** @type {boolean} */ approve) => () =>
		send({ type: "answer_seat", name, approve });
	return strip(
		`request ${name}`,
		t(same ? "watch.same" : "watch.request", { name: nick(name), seat_of: nick(seat_of) }),
		yes(t("watch.approve"), reply(true)),
		no(t("watch.decline"), reply(false)),
	);
}

/** What this person should know, or can do, about their own seat. */
function mySeat() {
	const { namesake, requests, unseated, rescuer, you } = state.room;
	const claim = () => send({ type: "ask_seat", name: namesake });
	const comeBack = () => send({ type: "sit", on: true });
	const people = yes(t("panel.people"), () => set({ panel: "people" }));
	const mine = requests?.find(({ name }) => name === you);
	if (mine) return passing("asked", t("watch.asked", { name: nick(mine.seat_of) }));
	if (seated() && me().idle) return strip("idle", t("alert.idle"), yes(t("alert.back"), comeBack));
	const isThatYou = namesake && t("alert.namesake", { name: nick(namesake) });
	return [
		isThatYou && passing("namesake", isThatYou, yes(t("join.mine"), claim)),
		rescuer === you && passing("rescue", t(playing() ? "alert.rescue" : "alert.deserted"), people),
		unseated && passing(unseated, t(`unseated.${unseated}`)),
	].find(Boolean);
}

/** What a change of host has altered. It is shown until play has gone on for a turn or two. */
function succession() {
	const at = state.log.map(({ type }) => type).lastIndexOf("moved");
	const since = state.log.slice(at);
	if (at < 0 || since.filter(({ type }) => type === "turn").length > 1) return undefined;
	const told = since.filter(
		({ type, misfit }) => misfit || ["moved", "taken_back", "reshuffled"].includes(type),
	);
	const redealt = since.filter(({ type, misfit }) => type === "redealt" && !misfit);
	const names = listed(redealt.map(({ seat }) => nicks()[seat]));
	const lines = [...told.map(tell), names && t("alert.redealt", { names })];
	// It gives way during a claim, which needs the room.
	return !state.window && passing(`succession ${at} ${told.length} ${names}`, lines.join(" "));
}

function dozing() {
	const understood = () => {
		save({ warned: true });
		state.redraw();
	};
	const due = state.dozes && seated() && !saved.warned;
	return due && strip("dozes", t("alert.dozes"), no(t("alert.close"), understood));
}

export const alert = () =>
	state.link === "online" ? request() || mySeat() || succession() || dozing() : connection();
