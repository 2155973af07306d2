// The strip at the top, which nothing covers. It shows one notice or question at a time.

import { perform } from "./actions.js";
import { button, h, iconButton } from "./dom.js";
import { heirsDue, linkTo } from "./follow.js";
import { joinThisTable } from "./link.js";
import { save, saved } from "./saved.js";
import { toldToFollow } from "./silence.js";
import { set, state } from "./state.js";
import { t } from "./words.js";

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
/** @type {(act: () => void, label?: string) => VNode} */
const no = (act, label = t("alert.close")) => iconButton("close", label, act, { id: "alert-no" });

/** It opens a new tab, so that this page is still here if the heir's is not up yet. @type {(heir: Heir) => VNode} */
function follow(heir) {
	const onclick = () => set({ tried: heir.name });
	const link = { href: linkTo(heir), target: "_blank", rel: "opener", onclick };
	return h("a", { class: "follow primary", ...link }, t("link.follow", { name: heir.name }));
}

function connection() {
	const heirs = heirsDue();
	const stranger = state.trouble === "stranger";
	const joinIt = stranger && yes(t("link.join_it"), joinThisTable);
	if (heirs.length) {
		const name = state.tried ?? heirs[heirs.length - 1].name;
		// Unless the host said that it was going, the fault may be this phone's own.
		const known = toldToFollow() ? "link.heir" : "link.maybe_heir";
		const text = `${t(state.tried ? "link.tried" : known, { name })} ${stranger ? t("link.another") : ""}`;
		return strip("heirs", text, h("div", "heirs", heirs.map(follow), joinIt));
	}
	if (stranger) return strip("stranger", t("link.stranger"), joinIt);
	return state.trouble === "proxy" && strip("proxy", t("link.proxy"));
}

function fromHost() {
	const first = state.scene.alerts?.find(({ id }) => !state.dismissed.includes(id));
	if (!first) return undefined;
	const { id, text, yes: agree, no: decline } = first;
	return strip(
		id,
		text,
		agree && yes(agree.label, () => perform(agree)),
		decline && no(() => perform(decline), decline.label),
		first.passing && no(() => set({ dismissed: [...state.dismissed, id] })),
	);
}

const unsure = () =>
	state.unsure &&
	strip(
		"unsure",
		t("link.unsure", { action: state.unsure }),
		no(() => set({ unsure: undefined })),
	);

function dozing() {
	const understood = () => {
		save({ warned: true });
		state.redraw();
	};
	const due = state.dozes && state.scene.expected && !saved.warned;
	return due && strip("dozes", t("alert.dozes"), no(understood));
}

export const alert = () =>
	state.link === "online" ? unsure() || fromHost() || dozing() : connection();
