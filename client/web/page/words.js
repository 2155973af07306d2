// The words for the page's own parts. They come from the host, as every sentence of a scene does.

/** @type {Words} */
export let words;
/** The language of `words`. A browser that translates the page changes its `lang`, but not this. */
export let language = "";

/** @type {(path: string) => Promise<any>} */
export async function fetchJson(path) {
	for (;;) {
		try {
			return await (await fetch(path)).json();
		} catch {
			await new Promise((again) => setTimeout(again, 1000));
		}
	}
}

/** The language that is wished for, or else the first that the browser asks for. @type {(spoken: string[], wish?: string | null) => string} */
export const languageAmong = (spoken, wish) =>
	[wish ?? "", ...navigator.languages].flatMap((one) =>
		spoken.filter((ours) => ours.slice(0, 2) === one.slice(0, 2)),
	)[0] ?? spoken[0];

/** @type {(language: string) => Promise<void>} */
export async function speak(chosen) {
	words = await fetchJson(`/${chosen}.json`);
	document.documentElement.lang = language = chosen;
}

/** @type {(key: string, fields?: Record<string, unknown>) => string} */
export function t(key, fields = {}) {
	const [group, name] = key.split(".");
	const found = words.phrases[group]?.[name];
	if (found === undefined) throw new RangeError(key);
	return found.replace(/\{(\w+)\}/g, (_, field) => {
		if (field in fields) return String(fields[field]);
		throw new RangeError(`${key} ${field}`);
	});
}

/** A refusal at the door follows a change of language, though the host is not connected. @type {(refused: Refused) => string} */
export const refusalLine = ({ reason, code, text }) =>
	words.phrases.refusal[reason ?? code] ?? text;
