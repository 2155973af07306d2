// The big screen's shapes, for the type checker. Not served.

type Mood = "calm" | "wary" | "sly" | "glad" | "shocked" | "asleep";

/** What the middle of the screen shows, and how those whom it names take it. */
interface Shown {
	key: string;
	content: Child;
	/** Class names. With `whole`, it has the seats' room too. */
	look?: string;
	sound?: string;
	moods?: Record<string, Mood>;
	tags?: Record<string, string>;
}

interface BigScreen {
	link: "locked" | "online" | "offline" | "moved" | "closed";
	lostAt?: number;
	view: View;
	room: Room;
	names: string[];
	heardAt: number;
	log: GameEvent[];
	/** By speaker; under "" is the latest from or about anybody with no seat. */
	talk: Map<string, { text: string; until: number }>;
	record?: GameRecord;
	/** When the last game's bluffs began to be shown. */
	paradeAt?: number;
	problem?: string;
}
