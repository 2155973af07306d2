// Keep the screen on. The Wake Lock API needs HTTPS, but browsers also stay awake for a video
// call, and take any live stream for one: here, a muted film of a canvas of a few pixels.

const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
video.className = "awake";
video.setAttribute("aria-hidden", "true");

let wanted = false;
let painter = 0;
let failed = () => {};

/** `otherwise` is called if the browser will not have it. @type {(on: boolean, otherwise?: () => void) => void} */
export function stayAwake(on, otherwise = failed) {
	failed = otherwise;
	if (on === wanted) return;
	wanted = on;
	clearInterval(painter);
	if (on) {
		painter = setInterval(paint, 1000); // A stream plays only while frames come.
		play(false);
	} else video.remove(); // Which pauses it.
}

function paint() {
	const pen = canvas.getContext("2d");
	pen?.fillRect(0, 0, canvas.width, canvas.height);
}

/** A phone that is saving power plays nothing until it is touched. @type {(touched: boolean) => Promise<void>} */
async function play(touched) {
	if (!wanted || (video.isConnected && !video.paused)) return;
	try {
		paint();
		video.srcObject ??= canvas.captureStream();
		document.body.append(video);
		await video.play();
	} catch (error) {
		const { name } = /** @type {Error} */ (error);
		if (name !== "AbortError" && (touched || name !== "NotAllowedError")) failed();
	}
}
addEventListener("click", () => play(true));
document.addEventListener("visibilitychange", () => play(false));
