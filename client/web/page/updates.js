// Taking in a scene: what goes to the log, the chat and the stage, and when to vibrate.

import { changed } from "./changes.js";
import { clearOutbox, queueBubble, talkLine } from "./chat.js";
import { save } from "./saved.js";
import { play } from "./sounds.js";
import { announce, buzz, guard, linger, mayTaste, notify, now, read, state } from "./state.js";

const LOG_LIMIT = 2000;
const TALK_LIMIT = 200;
const BUZZES = { turn: [120], nudge: [200, 80, 200, 80, 200] };

/** @type {(redraw: Redraw) => void} */
export function receive({ changes, news, log, talk }) {
	const returning = state.link !== "online"; // A new connection's first scene comes whole.
	const before = state.joined ? state.scene : undefined;
	const couldTaste = mayTaste();
	state.shown = changed(returning ? undefined : state.shown, changes);
	const { scene } = state.shown;
	const { game } = scene;
	Object.assign(state, { scene, link: "online", joined: true, refusal: undefined });
	Object.assign(state, {
		game: game ?? state.game,
		log: log ?? state.log,
		talk: talk ?? state.talk,
	});
	if (before && scene.you !== before.you) save({ name: scene.you });
	if (news) state.heardAt = now();

	const moved = game?.rev !== before?.game?.rev;
	if (moved) Object.assign(state, { picks: [], step: undefined, movedAt: now() });
	if (returning) state.sentRev = undefined;
	if (!scene.lobby && !scene.guide) state.recap = true;
	else if (scene.lobby?.game) state.recap ??= !!scene.lobby.played;

	const switched = !scene.guide !== !before?.guide;
	if (switched) {
		linger.hear([]);
		state.notice = undefined;
	}
	if (scene.guide && moved) {
		linger.clear(); // The reader sets the pace.
		scrollTo(0, 0); // With large text, the coach's words may have scrolled away.
	}
	// The seats may change as soon as a game is over, while its win is still on the stage.
	if (game) linger.hear(game.moments);
	if (returning || switched) linger.clear();
	linger.tick(now());
	news?.forEach(absorb);
	clearOutbox();
	state.log.splice(0, state.log.length - LOG_LIMIT);
	state.talk.splice(0, state.talk.length - TALK_LIMIT);

	if (game?.paused) guard.forget();
	if (state.window && !game?.claimed) announce("", "alarm"); // Or a screen reader still finds it.
	if (!game?.claimed || game.paused) state.window = undefined;
	else if (moved || returning || !state.window || (mayTaste() && !couldTaste)) {
		Object.assign(state, { window: { id: now() }, notice: undefined });
		guard.forget();
		if (mayTaste()) announce(game.claimed.alarm, "alarm");
		if (mayTaste()) buzz([60, 40, 60]);
	}
}

/** @type {(told: Told) => void} */
function absorb(told) {
	const { kind } = told;
	play(kind);
	(told.talk ? state.talk : state.log).push(told);
	if (told.notice) notify(read(told.text));
	else if (kind !== "deal") announce(talkLine(told));
	if (told.buzz) buzz(BUZZES[told.buzz]);
	if (kind === "said") queueBubble(told);
	if (kind === "started") state.dismissed = [];
	if (kind === "started" && !state.draft) state.panel = undefined;
	if (kind === "won" && state.panel !== "chat") state.panel = undefined;
	if (kind === "won" && state.game.seated) save({ taught: true });
}
