// The shapes of the wire and of the host's JSON, for the type checker. This file is not served.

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
	idle?: boolean;
	leaving?: boolean;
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
	pace: string;
	talk: boolean;
	locked: boolean;
}

interface Room {
	settings: Settings;
	you?: string;
	wins?: number[];
	first?: number;
	watching?: number;
	watchers?: string[];
	queue?: string[];
	requests?: { name: string; seat_of: string; same?: boolean }[];
	seeded?: boolean;
	warnings?: string[];
	owner?: string;
	addresses?: string[];
	web_port?: number;
	evening?: { standings?: Standing[]; awards?: Award[] };
	match_winners?: string[];
	heirs?: Heir[];
	hosting?: string;
	rescuer?: string;
	last_place?: string;
	offer?: { name: string; level: string };
	queued?: number;
	unseated?: string;
	namesake?: string;
}

interface Heir {
	name: string;
	address: string;
	web_port?: number;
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
	names?: string[];
	cards?: string[];
	why?: string;
	taunt?: string;
	bonus?: number;
	short?: number;
	honest?: boolean;
	forced?: boolean;
	misfit?: boolean;
	stand_in?: boolean;
	handed_by?: string;
}

interface Update {
	type: "update";
	view: View;
	events: GameEvent[];
	room?: Room;
	log?: GameEvent[];
	chat?: GameEvent[];
	/** The page attaches the latest one. */
	outlook: Outlook;
}

/** protocol/outlook.py: what this person may do, and what each seat is doing. */
interface Outlook {
	type: "outlook";
	why_not: Record<string, string>;
	status: Record<string, string>;
	needs: Record<string, number>;
	waiting_for: string[];
	absent: string[];
	/** How many of the claimant's claims were caught, and how many were tasted. */
	honesty?: [number, number];
}

/** protocol/history.py: the sums of a finished game. */
interface Recap {
	type: "recap";
	bluffs: { seat: number; claim: string; cards: string[] }[];
	best_dish?: GameEvent;
	scores: number[][];
	moved: boolean;
}

/** A line of chat that has been sent. The table had already heard `earlier` lines just like it. */
interface SentLine {
	type: string;
	name: string;
	text: string;
	taunt?: string;
	at: number;
	earlier: number;
}

/** The label of a button that answers a question, and what the button does. */
type Answer = [string, () => unknown];

interface Advice {
	kind: string;
	cards?: string[];
	claim?: string;
	percent?: number;
	points?: number;
	size?: number;
	honest?: number;
	lies?: number;
}

interface Hint {
	type: "hint";
	rev: number;
	advice: Advice[];
}

interface GameRecord {
	type: "record";
	game: string;
	names: string[];
	target: number;
	scores: number[];
	winners: number[];
	revealed: boolean;
	events: GameEvent[];
	seat?: number;
	/** The page attaches it. */
	recap: Recap;
}

interface Refused {
	type: "refused";
	code: string;
	text: string;
	reason?: string;
	table?: string;
}

type HostMessage =
	| Update
	| GameRecord
	| Hint
	| Outlook
	| Recap
	| Reviewed
	| Refused
	| { type: "welcome"; table: string; token?: string }
	| { type: "ping"; n: number };

type Message = { type: string } & Record<string, unknown>;

/**
 * Why there is no connection. With `proxy`, a proxy rewrites the Host header. With `stranger`,
 * a different table answers at this address.
 */
type Trouble = "silent" | "proxy" | "stranger";

/** What is chosen at the door. `queue` is to watch and play next; `claim` is "that is my seat". */
type Wish = "sit" | "watch" | "queue" | "claim";

/** What socket.js needs from the page that it connects. */
interface Caller {
	greeting: () => Props | undefined;
	hear: (message: HostMessage) => void;
	lost: (why: Trouble) => void;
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
	/** The index has a bit for each kind of card. The value is each card's points, or a refusal. */
	dishes: (number[] | string)[];
	deck: number;
	hand: number;
	fine: number;
	cheapest: number;
	seats: [number, number];
	targets: [number, number];
	variants: string[];
	levels: string[];
	/** For each variant, those that it cannot be combined with. */
	excludes: Record<string, string[]>;
	first_game_window: number;
	/** The types of event that belong in the chat. */
	talk: string[];
	target: number;
	taunts: string[];
	name_length: number;
	chat_length: number;
}

interface Words {
	phrases: Record<string, Record<string, string>>;
	/** For each setting with a list of values: each value, and its label. */
	choices: Record<string, [number | string, string][]>;
	rules: [string, Record<string, string>[]][];
}

interface Saved {
	version: number;
	name?: string;
	token?: string;
	/** Only release 1.2 stored this. It is now the second of the list in tokens.js. */
	former?: { name?: string; token?: string };
	hidden?: boolean;
	tab?: string;
	stay?: "sit" | "watch";
	password?: string;
	language?: string;
	theme?: string;
	still?: boolean;
	sound?: boolean;
	/** The token's table, and when it last let us in. */
	table?: string;
	at?: number;
	knock?: string;
	/** The person left while they had no seat in a game, so the token leads back to none. */
	seatless?: boolean;
	/** The tips that have been read. Once `taught` is set, no tip is shown. */
	tips?: string[];
	taught?: boolean;
	/** The guest knows that this browser will not keep the screen on. */
	warned?: boolean;
}

interface State {
	view: View;
	room: Room;
	outlook: Outlook;
	drawingAt?: number;
	/** The heir whose Follow was tapped, and the one whose page has let this person in. */
	tried?: string;
	wentTo?: Heir;
	link: "out" | "joining" | "online" | "offline";
	joined: boolean;
	refusal?: Refused;
	trouble?: Trouble;
	/** The host has closed the table. */
	closed?: boolean;
	heardAt: number;
	movedAt: number;
	log: GameEvent[];
	talk: GameEvent[];
	/** Lines that have a bubble, or are waiting for one. */
	speech: { event: GameEvent; from: number }[];
	outbox: SentLine[];
	record?: GameRecord;
	/** Whether the lobby shows the record rather than the seats. */
	recap?: boolean;
	reviewed?: Reviewed;
	reviewAsked?: string;
	reviewOpen?: string;
	hint?: Hint;
	hintAsked?: number;
	/** Settings that the owner has sent, and the host may not have had yet. */
	wanted: Partial<Settings>;
	typedTarget?: string;
	dismissed: string[];
	dozes?: boolean;
	picks: string[];
	fresh: string[];
	step?: "claim" | "end";
	sentRev?: number;
	window?: { id: number; total: number; answer?: string };
	cause?: GameEvent;
	notice?: { text: string; until: number };
	hidden: boolean;
	panel?: string;
	question?: { text: string; answers: Answer[] };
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
