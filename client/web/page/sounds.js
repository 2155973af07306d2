// Short sounds, made on the spot from oscillators and noise.

/** A note is its delay and length in seconds, its pitch (0 for a hiss), and a pitch to slide to. @typedef {number[]} Note */

/** @type {(from: number, step: number, length: number, pitches: number[]) => Note[]} */
const run = (from, step, length, pitches) =>
	pitches.map((pitch, at) => [from + at * step, length, pitch]);
const GONG = [98, 147, 233, 311].map((pitch) => [0.5, 2.2, pitch, pitch * 0.97]);

/** Most sounds are named after the type of event that plays them. @type {Record<string, Note[]>} */
const SOUNDS = {
	started: run(0, 0.07, 0.05, [0, 0, 0, 0, 0, 0]),
	turn: [[0.4, 0.07, 880, 660]],
	discarded: run(0, 0.11, 0.2, [440, 587]),
	honest: run(0.2, 0.09, 0.4, [523, 659, 784]),
	lie: [...run(0.2, 0.18, 0.2, [311, 294]), [0.56, 0.55, 277, 196]],
	cooked: [[0, 0.8, 0], ...run(0.25, 0.07, 0.5, [1175, 1568])],
	won: [...GONG, ...run(0.6, 0.11, 0.5, [523, 587, 659, 784, 880, 1047])],
	podium: [...GONG, ...run(0, 0.16, 0.6, [392, 523, 659, 784, 659, 784, 1047])],
	said: [[0, 0.09, 500, 900]],
	joined: run(0, 0.08, 0.18, [659, 880]),
	bluff: run(0.3, 0.13, 0.12, [196, 233, 262, 330]),
	tick: [[0, 0.04, 1320]],
};

/** @type {AudioContext | undefined} */
let audio;
let wanted = false;

/** A browser allows sound only if this is called during a tap or a key press. @type {(on: boolean) => void} */
export function enable(on) {
	wanted = on;
	if (!on) return void audio?.suspend();
	if (!audio || audio.state === "closed") audio = new AudioContext();
	audio.resume();
}
// The system may suspend the audio, as iOS does when the screen locks. The next tap resumes it.
for (const type of ["pointerup", "click", "keydown"]) {
	addEventListener(type, () => wanted && audio?.state !== "running" && enable(true), true);
}

/** @type {(name: string) => void} */
export function play(name) {
	if (audio?.state !== "running") return;
	for (const [delay, length, pitch, slide = pitch] of SOUNDS[name] ?? []) {
		const start = audio.currentTime + delay;
		const source = pitch ? new OscillatorNode(audio, { type: "triangle" }) : hiss(audio, length);
		if (source instanceof OscillatorNode) {
			source.frequency.setValueAtTime(pitch, start).linearRampToValueAtTime(slide, start + length);
		}
		const volume = new GainNode(audio, { gain: 0 });
		volume.gain
			.setValueAtTime(0, start)
			.linearRampToValueAtTime(pitch ? 0.18 : 0.07, start + 0.01)
			.exponentialRampToValueAtTime(0.001, start + length);
		source.connect(volume).connect(audio.destination);
		source.start(start);
		source.stop(start + length);
	}
}

/** @type {(audio: AudioContext, seconds: number) => AudioBufferSourceNode} */
function hiss(audio, seconds) {
	const noise = new Float32Array(Math.ceil(audio.sampleRate * seconds));
	const buffer = audio.createBuffer(1, noise.length, audio.sampleRate);
	buffer.getChannelData(0).set(noise.map(() => Math.random() * 2 - 1));
	return new AudioBufferSourceNode(audio, { buffer });
}
