// The shapes of the wire and of the host's JSON, for the type checker. Not served.

interface Player {
	name: string;
	score: number;
	cards: number;
	bonus: number;
	connected: boolean;
	bot?: string;
	grace_ms?: number;
	passing?: boolean;
	ready?: boolean;
}

interface TasteWindow {
	claim: string;
	ms_left: number;
	waiting: number[];
	passed?: number[];
}

interface View {
	rev: number;
	phase: "lobby" | "act" | "taste" | "put_back" | "over";
	hand: string[];
	players: Player[];
	deck: number;
	used: string[];
	caught: boolean;
	target: number;
	variants: string[];
	winners: number[];
	seat?: number;
	owner?: number;
	active?: number;
	window?: TasteWindow;
	turns_left?: number;
	pause?: { why: string; ms_left?: number };
	turn_ms?: number;
}

interface Settings {
	target: number;
	variants: string[];
	window: number;
	turn_time: number;
	hints: boolean;
	reveal: boolean;
	stand_ins: boolean;
	match: number;
}

interface Room {
	settings: Settings;
	you?: string;
	wins?: number[];
	first?: number;
	watching?: number;
	watchers?: string[];
	queue?: string[];
	requests?: { name: string; seat_of: string }[];
	seeded?: boolean;
	warnings?: string[];
	owner?: string;
	addresses?: string[];
	web_port?: number;
	evening?: { standings?: Standing[]; awards?: Award[] };
	match_winners?: string[];
	heirs?: { name: string; address: string; web_port?: number }[];
}

interface Standing {
	name: string;
	place: number;
	wins: number;
	points: number;
	bot?: boolean;
}

interface Award {
	kind: string;
	names: string[];
	number: number;
}

/** Each `type` has only some of these fields. */
interface GameEvent {
	type: string;
	seat: number;
	chef: number;
	winner: number;
	claim: string;
	name: string;
	text: string;
	change: string;
	count: number;
	points: number;
	score: number;
	ms: number;
	winners?: number[];
	cards?: string[];
	why?: string;
	taunt?: string;
	bonus?: number;
	short?: number;
	honest?: boolean;
	forced?: boolean;
}

interface Update {
	type: "update";
	view: View;
	events: GameEvent[];
	room?: Room;
	log?: GameEvent[];
}

interface GameRecord {
	type: "record";
	names: string[];
	target: number;
	scores: number[];
	winners: number[];
	revealed: boolean;
	events: GameEvent[];
	seat?: number;
}

interface Refused {
	type: "refused";
	code: string;
	text: string;
	reason?: string;
}

type HostMessage =
	Update | GameRecord | Refused | { type: "welcome"; token?: string } | { type: "ping"; n: number };

type Message = { type: string } & Record<string, unknown>;

/** Who keeps a line to the host. `blocked`: the host's page answers, but no WebSocket opens. */
interface Caller {
	greeting: () => Props | undefined;
	hear: (message: HostMessage) => void;
	lost: (why: "silent" | "blocked") => void;
}

/** A `tasted` with what came of it, a `cooked`, or a `won` with the dish that did it. */
interface Scene {
	event: GameEvent;
	results: GameEvent[];
	late: GameEvent[];
	dish?: GameEvent;
}

interface Facts {
	/** The terminal's timings. */
	ms: Record<string, number>;
	versions: number[];
	silence: number;
	final: string[];
	languages: Record<string, string>;
	cards: string[];
	copies: Record<string, number>;
	values: Record<string, [number, string[]][]>;
	draws: Record<string, number>;
	truths: Record<string, string[]>;
	proteins: string[];
	/** By a bit for each kind of card: each card's points, or why they make no dish. */
	dishes: (number[] | string)[];
	deck: number;
	hand: number;
	fine: number;
	cheapest: number;
	dearest: number;
	seats: [number, number];
	targets: [number, number];
	variants: string[];
	levels: string[];
	taunts: string[];
	name_length: number;
	chat_length: number;
}

interface Words {
	phrases: Record<string, Record<string, string>>;
	rules: [string, string[]][];
}

interface Saved {
	version: number;
	name?: string;
	token?: string;
	tab?: string;
	stay?: "sit" | "watch";
	password?: string;
	language?: string;
	theme?: string;
	still?: boolean;
}

interface State {
	view: View;
	room: Room;
	link: "out" | "joining" | "online" | "offline";
	joined: boolean;
	refusal?: Refused;
	heardAt: number;
	movedAt: number;
	log: GameEvent[];
	talk: GameEvent[];
	record?: GameRecord;
	picks: string[];
	fresh: string[];
	step?: "claim" | "end";
	sentRev?: number;
	window?: { id: number; shownAt: number; total: number; answer?: string };
	/** What the stage lingers on, the oldest first. An empty one clears it. */
	shows: { event?: GameEvent; after: GameEvent[]; at: number }[];
	cause?: GameEvent;
	notice?: { text: string; until: number };
	holdUntil: number;
	hidden: boolean;
	panel?: string;
	question?: { text: string; yes: string; act: () => void };
	draft: string;
	redraw: () => void;
}

type Props = Record<string, unknown>;
type Child = VNode | string | number | false | undefined | Child[];
interface VNode {
	tag: string;
	props: Props;
	children: (VNode | string)[];
}
