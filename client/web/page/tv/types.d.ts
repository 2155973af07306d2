// The big screen's shapes, for the type checker. This file is not served.

type Mood = "calm" | "wary" | "sly" | "glad" | "shocked" | "asleep";

/** What the middle of the screen shows, and the faces and tags of the players in it. */
interface Shown {
	key: string;
	content: Child;
	/** Class names. With `whole`, the seats are hidden to make room. */
	look?: string;
	sound?: string;
	moods?: Record<string, Mood>;
	tags?: Record<string, string>;
}

interface TalkLine {
	text: string;
	typed: boolean;
	/** When it, or its latest part, came into view. */
	since: number;
}

interface BigScreen {
	link: "password" | "online" | "offline" | "moved" | "closed";
	lostAt?: number;
	view: View;
	room: Room;
	names: string[];
	heardAt: number;
	log: GameEvent[];
	outlook: Outlook;
	untasted?: { claim: GameEvent; drew?: GameEvent; since: number };
	turningPoint?: CoachLine;
	record?: GameRecord;
	/** When the last game's bluffs began to be shown. */
	paradeAt?: number;
	problem?: string;
}
