// The shapes of the page's own state and of the host's JSON, for the type checker. It is not served.

/** A line of chat that has been sent. The table had already heard `earlier` lines just like it. */
type SentLine = Told & { at: number; earlier: number };

/** The label of a button that answers a question, and what the button does. */
type Answer = [string, () => unknown];

interface Refused {
	type: "refused";
	code: string;
	text: string;
	reason?: string;
	table?: string;
}

type HostMessage =
	| Redraw
	| Refused
	| { type: "welcome"; table: string; token?: string }
	| { type: "ping"; n: number };

type Message = { type: string } & Record<string, unknown>;

/**
 * Why there is no connection. With `proxy`, a proxy rewrites the Host header. With `stranger`,
 * a different table answers at this address.
 */
type Trouble = "silent" | "proxy" | "stranger";

/** What is chosen at the door. `queue` is to watch and play next; `claim` is "that is my seat". A learner queues too. */
type Wish = "sit" | "watch" | "queue" | "claim" | "learn";

/** What socket.js needs from the page that it connects. */
interface Caller {
	greeting: () => Props | undefined;
	hear: (message: HostMessage) => void;
	lost: (why: Trouble) => void;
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
	/** The key has a bit for each kind of card in a dish. The value is each card's points. */
	dishes: Record<number, number[]>;
	deck: number;
	taunts: string[];
	name_length: number;
	chat_length: number;
}

interface Words {
	phrases: Record<string, Record<string, string>>;
	rules: Block[];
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
	shown: { scene: Scene; panel?: Panel; farewell?: Block[] };
	scene: Scene;
	/** The scene's, or else the last one that there was. */
	game: Game;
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
	log: Told[];
	talk: Told[];
	/** Lines that have a bubble, or are waiting for one. */
	speech: { told: Told; from: number }[];
	outbox: SentLine[];
	/** Whether the lobby shows the last game rather than the seats. */
	recap?: boolean;
	/** The label of an action that the host has not answered yet, and of one that it never did. */
	unanswered?: string;
	unsure?: string;
	dismissed: string[];
	dozes?: boolean;
	picks: string[];
	step?: string;
	sentRev?: number;
	window?: { id: number; answer?: string };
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
