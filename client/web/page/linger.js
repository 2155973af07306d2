// Which of a game's moments is on the stage. The host moves on at once, but people need time to read.

export class Linger {
	/** @type {Moment | undefined} */
	moment;
	since = -Infinity;
	/** The scene's moments that come after this one. @type {Moment[]} */
	waiting = [];
	/** The id of the last moment that has had its turn. */
	seen = -1;

	get heldUntil() {
		return this.moment ? this.since + this.moment.hold_ms : -Infinity;
	}

	get hasWin() {
		return [this.moment, ...this.waiting].some((moment) => moment?.kind === "win");
	}

	/** Call with each scene. A claim or a deal takes all moments away. @type {(moments?: Moment[]) => void} */
	hear(moments = []) {
		this.moment = moments.find(({ id }) => id === this.moment?.id);
		if (!moments.length) this.seen = -1;
		this.waiting = moments.filter(({ id }) => id > this.seen);
	}

	/** Unless it shows `every` moment, the stage skips to the latest, and never falls behind. @type {(now: number, every?: boolean) => void} */
	tick(now, every) {
		const shown = this.waiting.filter(({ kind }) => kind !== "rest");
		const next = (every ? shown[0] : shown.pop()) ?? this.waiting[this.waiting.length - 1];
		if (!next || now < this.heldUntil) return;
		this.moment = next.kind === "rest" ? undefined : next;
		this.since = now;
		this.seen = next.id;
		this.waiting = this.waiting.filter(({ id }) => id > next.id);
	}

	/** Take off the stage all that has come so far. */
	clear() {
		this.seen = Math.max(this.seen, ...this.waiting.map(({ id }) => id));
		this.moment = undefined;
		this.waiting = [];
	}
}
