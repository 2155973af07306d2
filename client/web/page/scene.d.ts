// The shapes of client/present/scene.py and blocks.py, for the type checker. This file is not served.
// A field that has its default value may be absent.

type Name = [start: string, ending: string];
type Line =
	| string
	| { type: "private"; text: string; discreet: string }
	| { type: "timed"; before: string; after: string; ms?: number };

interface Action {
	id: string;
	label: string;
	sends?: Message[];
	opens?: string;
	asks?: { text: string; answers: Action[] };
	picks?: string[];
	why_not?: string;
	detail?: string;
	about?: string;
	on?: boolean;
	icon?: string;
	main?: boolean;
	closes?: boolean;
	repeats?: boolean;
	once_slow?: boolean;
}

interface Buttons {
	type: "buttons";
	actions: Action[];
	label?: string;
	grid?: boolean;
}

interface Choice {
	type: "choice";
	id: string;
	label: string;
	options: { label: string; sends: Message[] }[];
	chosen: number;
	about?: string;
	switch?: boolean;
}

interface Entry {
	name?: Name;
	colour?: number;
	text?: string;
	note?: string;
	cards?: string[];
	actions?: Action[];
}

interface Grid {
	type: "grid";
	head: string[];
	rows: { cells: string[]; card?: string }[];
	sums?: boolean;
}

interface Side {
	label: string;
	move: string;
	chance: string;
	percent: number;
	cards?: string[];
	best?: boolean;
}

interface Chart {
	type: "chart";
	label: string;
	marks: string[];
	curves: { points: number[]; colour: number; name?: Name; figure?: string; filled?: boolean }[];
	pins?: number[][];
}

type Place = { place: number; name: Name; stars: string; wins: string; note: string };
type Roll = { names: Name[]; more?: string };
type Step = { place: number; roll: Roll; stars: string };
type Podium = { type: "podium"; steps: Step[] };
type Awards = {
	type: "awards";
	prizes: { kind: string; title: string; roll: Roll; feat: string }[];
};
type Invitation = { type: "invitation"; address: string; heading: string; advice: string };

interface Box {
	type: "box";
	id: string;
	heading: string;
	blocks: Block[];
	note?: string;
	folds?: boolean;
	stands_out?: boolean;
}

type Cards = { cards?: string[]; face_down?: number };
type Spread = Cards & { type: "spread"; dish?: boolean; caption?: string };
type Holding = Cards & { name: Name; colour: number; score: number; active?: boolean };

type Block =
	| { type: "text"; text: string; tone?: string }
	| { type: "hero"; text: string; winner?: boolean }
	| Spread
	| { type: "hands"; hands: Holding[] }
	| { type: "chips"; texts: string[] }
	| { type: "entries"; entries: Entry[] }
	| { type: "standings"; places: Place[] }
	| { type: "sides"; sides: Side[] }
	| { type: "meter"; text: string; percent: number }
	| Buttons
	| Choice
	| Grid
	| Chart
	| Podium
	| Awards
	| Invitation
	| Box;

interface Seat {
	name: Name;
	colour: number;
	score: number;
	cards: number;
	percent: number;
	bonus?: number;
	state?: string;
	status?: string;
	stars?: string;
	active?: boolean;
	mine?: boolean;
}

interface Claimed {
	claim: string;
	cards: number;
	says: string;
	word: string;
	draws: string;
	ms_left: number;
	ms_whole: number;
	record?: string;
	why_not?: string;
	stakes?: string[];
	alarm?: string;
}

interface Moment {
	id: number;
	kind: "honest" | "lie" | "dish" | "win" | "rest";
	hold_ms: number;
	heading?: string;
	figure?: string;
	cards?: string[];
	text?: string;
	lines?: Line[];
}

/** A `Pick`. TypeScript has a use of its own for that name. */
type PickOffer = { actions: Action[]; advice: string; lines?: string[]; points?: number };

interface Moves {
	/** Each after the first is its changes from the one before. */
	picks: PickOffer[];
	index: string;
	claims?: Action[];
	claiming?: string[];
	ending?: Line;
	end?: Action;
}

interface Game {
	rev: number;
	phase: string;
	aim: string;
	piles: string[];
	seats: Seat[];
	prompt: { line?: string; clock?: Line; advice?: Line };
	seated?: boolean;
	my_turn?: boolean;
	hand?: string[];
	fresh?: string[];
	claimed?: Claimed;
	moments?: Moment[];
	opening?: string;
	cause?: Line;
	paused?: { why: string; lines: Line[]; actions?: Action[] };
	moves?: Moves;
	why_not?: string;
	actions?: Action[];
	guesses?: Action[];
	guessed?: string;
	watching?: Block[];
	tips?: { id: string; text: string; card?: string; waits?: boolean }[];
	hints?: boolean;
}

interface Lobby {
	blocks: Block[];
	actions: Action[];
	waiting?: string;
	game?: string;
	recap?: Block[];
	played?: boolean;
}

type Heir = { name: string; origin: string };

interface Guide {
	title: string;
	text: string;
	leave: Action;
	prompt?: string;
	cards?: string[];
	cues?: { when: string; text: string; press?: string }[];
}

interface Scene {
	guide?: Guide;
	you: string;
	game?: Game;
	lobby?: Lobby;
	alerts?: { id: string; text: string; yes?: Action; no?: Action; passing?: boolean }[];
	expected?: boolean;
	heirs?: Heir[];
	held?: string[];
	handed_over?: string;
}

interface Told {
	kind: string;
	text: Line;
	talk?: boolean;
	name?: Name;
	colour?: number;
	taunt?: string;
	notice?: boolean;
	buzz?: "turn" | "nudge";
}

type Panel = { name: string; title: string; blocks: Block[]; footer?: Block[]; whole?: boolean };

/** client/web/redraws.py */
interface Redraw {
	type: "redraw";
	changes: unknown;
	news?: Told[];
	log?: Told[];
	talk?: Told[];
}

type Shortened = { type: "short"; first?: boolean; words?: string[]; body: unknown };
