// What lingers on the stage: client/model/stage.py, in milliseconds. A test compares the two.

import { facts } from "./facts.js";

export class Linger {
	/** A verdict, a dish or a win. @type {Scene | undefined} */
	scene;
	since = -Infinity;
	/** At most one scene waits, so that the stage skips ahead and never falls behind. @type {(Scene | undefined)[]} */
	next = [];

	get heldUntil() {
		if (!this.scene) return -Infinity;
		return this.since + facts.ms[this.scene.event.type === "won" ? "win_hold" : "hold"];
	}

	get hasWin() {
		return [this.scene, ...this.next].some((scene) => scene?.event.type === "won");
	}

	/** @type {(events: GameEvent[], now: number) => void} */
	hear(events, now) {
		/** What these events have staged so far. @type {Scene | undefined} */
		let latest;
		for (const event of events) {
			const { type } = event;
			if (type === "started" || type === "discarded") this.clear();
			else if (type === "tasted" || type === "cooked") {
				latest = { event, results: [], late: [] };
				this.queue(latest, now);
			} else if (type === "won") {
				const dish = latest?.event.type === "cooked" ? latest.event : undefined;
				if (dish && this.scene === latest) this.clear();
				const winning = dish && event.winners?.includes(dish.seat) ? dish : undefined;
				this.queue({ event, results: [], late: [], dish: winning }, now);
			} else if (type === "late" && this.scene?.event.type === "tasted") {
				this.scene.late.push(event);
			} else if (latest?.event.type === "tasted") latest.results.push(event);
			else if (type === "ended" && !this.next.length) this.queue(undefined, now);
		}
	}

	/** @type {(now: number) => void} */
	tick(now) {
		if (!this.next.length || now < this.heldUntil) return;
		this.scene = this.next.pop();
		this.since = now;
	}

	clear() {
		this.scene = undefined;
		this.next = [];
	}

	/** @type {(scene: Scene | undefined, now: number) => void} */
	queue(scene, now) {
		this.next = [scene];
		this.tick(now);
	}
}
