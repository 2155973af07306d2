// The people: players at the counter, and those who wait or guess on a board beside it.

import { bun } from "../bun.js";
import { back, who } from "../cards.js";
import { h, verbatim } from "../dom.js";
import { faceOf, widthOf } from "./slides.js";
import { read, state } from "./state.js";
import { bubble } from "./talk.js";

export const seated = () => state.screen.chairs.map(({ seat }) => seat.name.join(""));

/** @type {(chair: Chair, at: number, slide: Slide) => VNode} */
function place({ seat, face, level }, at, slide) {
	const { playing, dealt, board } = state.screen;
	const { score, cards, bonus = 0 } = seat;
	const name = seat.name.join("");
	const passing = faceOf(slide.faces, seat.name);
	const tag = read(passing?.tag || face.tag);
	// A sign has two lines. A third would be lost, perhaps with all that tells two names apart.
	const mayWrap = !seat.name[1] || (!board?.length && /^\S{1,12} \S{1,12}$/.test(name));
	const look = `place seat${seat.colour} ${seat.active ? "active" : ""}`;
	return h(
		"li",
		{ key: name, class: look, "--width": widthOf(name) },
		bubble(seated(), at),
		bun({ ...face, mood: (passing ?? face).mood }),
		playing &&
			h("div", { key: "held", class: "held" }, back(), cards, bonus > 0 && h("b", "", `+${bonus}`)),
		tag && h("span", { key: "tag", class: `tag ${passing?.mood ?? ""}` }, tag),
		h(
			"div",
			{ key: "sign", class: "sign" },
			mayWrap ? verbatim(name) : who(seat.name),
			dealt ? h("b", { key: score, class: "score" }, score) : h("small", "", level),
			h("span", { key: "wins", class: "stars" }, seat.stars),
			dealt && h("i", { class: "meter", "--share": seat.percent / 100 }),
		),
	);
}

/** @type {(slide: Slide) => VNode} */
export function counter(slide) {
	const { chairs, free = [] } = state.screen;
	return h(
		"ol",
		"counter",
		chairs.map((chair, at) => place(chair, at, slide)),
		free.map((sign) => h("li", "place free", bun({ mood: "asleep" }), h("div", "sign", sign))),
	);
}

/** @type {(face: Face) => VNode} */
const row = (face) =>
	h("li", `seat${face.colour}`, bun(face), who(face.name), h("small", "", read(face.tag)));

/** @type {(columns: Column[]) => VNode} */
export const board = (columns) =>
	h(
		"aside",
		{ key: "board", class: "board", "--rows": columns.flatMap(({ faces }) => faces).length },
		columns.map(({ id, heading, faces, more }) =>
			h(
				"section",
				{ key: id, id },
				h("h2", "", heading, h("small", "", more)),
				h("ol", "", faces.map(row)),
			),
		),
	);
