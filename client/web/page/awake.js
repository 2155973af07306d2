// Keep the screen on. The Wake Lock API needs HTTPS, but browsers also stay awake during a video
// call, and they treat any live stream as one. So the page plays a stream of a tiny canvas.

// WebKit needs a sound track too, so it gets a silent one. Other browsers get none, because it
// would stop the guest's music.
const muted = !navigator.vendor.startsWith("Apple");
const video = Object.assign(document.createElement("video"), { muted, playsInline: true });
const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
video.className = "awake";
video.setAttribute("aria-hidden", "true");

/** @type {AudioContext | undefined} */
let audio;
let wanted = false;
let painter = 0;
let failed = () => {};

/** `otherwise` is called if the browser refuses to play the stream. @type {(on: boolean, otherwise?: () => void) => void} */
export function stayAwake(on, otherwise = failed) {
	failed = otherwise;
	if (on === wanted) return;
	wanted = on;
	clearInterval(painter);
	if (on) {
		painter = setInterval(paint, 1000); // A stream plays only while frames come.
		play(false);
	} else {
		video.remove(); // Removing a video also pauses it.
		audio?.suspend();
	}
}

function paint() {
	canvas.getContext("2d")?.fillRect(0, 0, canvas.width, canvas.height);
}

function silence() {
	const session = Reflect.get(navigator, "audioSession");
	if (session) session.type = "ambient"; // It mixes with whatever else is playing.
	audio = new AudioContext();
	const source = new ConstantSourceNode(audio, { offset: 0 });
	const sink = audio.createMediaStreamDestination();
	source.connect(sink);
	source.start();
	return sink.stream.getTracks();
}

/** Some phones play nothing until they are touched. @type {(touched: boolean) => Promise<void>} */
async function play(touched) {
	if (!wanted) return;
	audio?.resume();
	if (video.isConnected && !video.paused) return;
	try {
		paint();
		video.srcObject ??= new MediaStream([
			...canvas.captureStream().getTracks(),
			...(muted ? [] : silence()),
		]);
		document.body.append(video);
		await video.play();
	} catch (error) {
		const { name } = /** @type {Error} */ (error);
		if (name !== "AbortError" && (touched || name !== "NotAllowedError")) failed();
	}
}
addEventListener("click", () => play(true));
document.addEventListener("visibilitychange", () => play(false));
