// The coach's review, as protocol/review.py defines it. This file is not served.

interface CoachLine {
	kind: string;
	cards?: string[];
	claim?: string;
	seat?: number;
	turn?: number;
	number?: number;
	other?: number;
}

interface Mistake {
	event: number;
	hand: string[];
	heading: CoachLine;
	lines: CoachLine[];
}

interface Review {
	chances: { event: number; percent: number }[];
	mistakes: Mistake[];
	headline: CoachLine;
	balance: CoachLine;
	caveats: CoachLine[];
}

interface Reviewed {
	type: "review";
	game: string;
	turning_point?: CoachLine;
	review?: Review;
}
