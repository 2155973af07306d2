// The big screen's shapes, for the type checker. This file is not served.
// The first five are those of client/present/tv/scene.py.

interface Face {
	name: Name;
	colour?: number;
	mood: string;
	tag?: Line;
	bot?: boolean;
	hat?: boolean;
}

type Chair = { seat: Seat; face: Face; level?: string };
type Column = { id: string; heading: string; faces: Face[]; more?: string };

interface Slide {
	kind: string;
	heading?: string;
	lead?: string;
	lines?: Line[];
	id?: number;
	hold_ms?: number;
	most_ms?: number;
	figure?: string;
	cards?: string[];
	face_down?: number;
	colour?: number;
	faces?: Face[];
	whole?: boolean;
	claimed?: Claimed;
	people?: Face[];
	places?: Place[];
	podium?: Podium;
	awards?: Awards;
}

/** A `Screen`. The browser has a use of its own for that name. */
interface ScreenScene {
	notes: string;
	chairs: Chair[];
	slides: Slide[];
	playing?: boolean;
	dealt?: boolean;
	moments?: Slide[];
	parade?: Slide[];
	free?: string[];
	board?: Column[];
	invitation?: Invitation;
	heirs?: Heir[];
}

/** A slide as it is laid out. */
interface Layout {
	content: Child;
	/** Class names. */
	look?: string;
	sound?: string;
}

interface TalkLine {
	told: Told;
	/** When it, or its latest part, came into view. */
	since: number;
}

interface BigScreen {
	link: "password" | "online" | "offline" | "closed";
	shown?: { screen: ScreenScene; farewell?: Block[] };
	screen: ScreenScene;
	heardAt: number;
	/** How the audience did, and the id of the verdict that this goes with. */
	guessed?: { id?: number; text: Line };
	/** When the last game's bluffs began to be shown. */
	paradeAt?: number;
	problem?: string;
	/** Why the table last turned this screen away, and when. */
	refusal?: { text: string; since: number };
}
