// The false-start guard: client/model/guard.py, in milliseconds. Both pass one table of cases.

import { facts } from "./facts.js";

export class Guard {
	/** The `rev` of the last claim that was on screen, which an answer must carry. @type {number | undefined} */
	rev;
	answered = false;
	lockedUntil = -Infinity;
	shown = Infinity;
	gone = -Infinity;
	downUntil = -Infinity;

	/** Returns whether the claim has only now appeared. @type {(rev: number, now: number) => boolean} */
	show(rev, now) {
		const appeared = rev !== this.rev || this.gone !== Infinity;
		if (appeared) {
			this.answered &&= rev === this.rev;
			Object.assign(this, { rev, shown: now, gone: Infinity });
		}
		return appeared;
	}

	/** @type {(now: number) => void} */
	hide(now) {
		this.gone = Math.min(this.gone, now);
	}

	/** The claim may be answered afresh, after a pause or a lost connection. */
	forget() {
		Object.assign(this, { rev: undefined, answered: false, gone: -Infinity });
	}

	/** @type {(now: number) => "counts" | "late" | "early" | "held" | "repeated" | "no_window"} */
	press(now) {
		const { ms } = facts;
		const held = now < this.downUntil;
		this.downUntil = now + (held ? ms.let_go : ms.repeat);
		const recent = now - this.gone <= ms.still_timed;
		if (recent && this.answered) {
			this.downUntil = now + (held ? ms.let_go : ms.first_repeat);
			return "repeated";
		}
		const seen = recent && Math.min(now, this.gone) - this.shown >= ms.settle;
		if (!seen && now >= this.lockedUntil) this.lockedUntil = now + ms.lock;
		const onScreen = this.gone === Infinity;
		if (now < this.lockedUntil) return onScreen ? "early" : "no_window";
		if (held) return onScreen ? "held" : "no_window";
		this.downUntil = now + ms.first_repeat;
		return onScreen ? "counts" : "late";
	}
}
