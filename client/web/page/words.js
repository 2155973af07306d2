// Every word on the page comes from the host, out of the terminal's catalogue.

/** Events of these types name their cards only to the seat that they are about. */
const SECRETS = ["drew", "discarded", "forfeited", "returned", "redealt"];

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

/** @type {(key: string) => string | undefined} */
function template(key) {
	const [group, ...name] = key.split(".");
	return words.phrases[group]?.[name.join(".")];
}

/** The first of these keys that has a phrase. @type {(...keys: string[]) => string} */
export const known = (...keys) => keys.find(template) ?? "";

/** @type {(key: string, fields?: Record<string, unknown>) => string} */
export function t(key, fields = {}) {
	const found = template(key);
	if (found === undefined) throw new RangeError(key);
	return found.replace(/\{(\w+)\}/g, (_, name) => {
		if (name in fields) return String(fields[name]);
		throw new RangeError(`${key} ${name}`);
	});
}

/** @type {(items: string[]) => string} */
export const listed = (items) =>
	items.length ? items.reduce((first, second) => t("game.comma", { first, second })) : "";

/** @type {(cards?: string[]) => string} */
export const cardNames = (cards = []) => listed(cards.map((card) => t(`short.${card}`)));

/** @type {(ms: number) => string} */
export const seconds = (ms) => (Math.max(ms, 10) / 1000).toFixed(2);

/** @type {(refused: Refused) => string} */
export function refusalLine({ reason, code, text }) {
	const key = known(`refusal.${reason}`, `refusal.${code}`);
	return key ? t(key) : text;
}

/** @type {(event: GameEvent, you?: number) => string} */
function kind(event, you) {
	const { type } = event;
	if (type === "turn" && event.bonus) return "turn_bonus";
	if (type === "drew" && !event.count) return "drew_nothing";
	if (type === "drew" && event.short) return "drew_short";
	if (type === "tasted" && event.honest) return "tasted_true";
	if (type === "tasted") return event.chef === you ? "tasted_lie_chef" : "tasted_lie";
	if (type === "cooked" && !event.points) return "cooked_miss";
	if (event.misfit) return "redealt_misfit";
	if (event.handed_by) return "moved_handed";
	if (event.forced) return "ended_forced";
	return (event.winners?.length ?? 0) > 1 ? "won_shared" : type;
}

/**
 * An event as a sentence for the player at the seat `you`. client/text/game.py does the same.
 * @type {(event: GameEvent, names: string[], you?: number) => string}
 */
export function sentence(event, names, you) {
	const talk = talkLine(event);
	if (talk) return talk;
	if (event.stand_in && event.seat === you) {
		const cast = names.map((name, seat) => (seat === you ? t("game.stand_in") : name));
		return sentence(event, cast);
	}
	const plain = `event.${kind(event, you)}`;
	const seats = event.winners ?? [event.seat];
	const form = you !== undefined && String(seats) === String(you) ? "you" : "seen";
	const hidden = !event.cards && SECRETS.includes(event.type);
	const key = known(hidden ? "" : `${plain}_${form}`, plain);
	if (!key) return "";
	return t(key, {
		...event,
		name: event.name ?? listed(seats.map((seat) => names[seat])),
		chef: names[event.chef],
		winner: names[event.winner],
		cards: cardNames(event.cards),
		claim: event.claim && t(`claim.${event.claim}`),
		owed: event.count + (event.short ?? 0),
		seconds: seconds(event.ms),
	});
}

/** @type {(line: {text: string, taunt?: string}) => string} */
export const said = ({ taunt, text }) => (known(`taunt.${taunt}`) ? t(`taunt.${taunt}`) : text);

/** Chat, or news about people, as a sentence for the person `you`. Any other event gives "". @type {(event: GameEvent, you?: string) => string} */
export function talkLine(event, you = "") {
	const { type, name, names = [] } = event;
	if (type === "presence") {
		return t(known(`presence.${event.why}`, `presence.${event.change}`), { name });
	}
	if (type === "said") return t("game.said", { name, text: said(event) });
	const mine = names.includes(you) ? `news.${type}_you` : "";
	const key = known(mine, names.length > 1 ? `news.${type}_shared` : "", `news.${type}`);
	return key && t(key, { ...event, name: name ?? listed(names), names: listed(names) });
}

/** One line of a hint. @type {(advice: Advice) => string} */
export const adviceLine = ({ kind, cards, claim, points = 0, ...counts }) =>
	t(`hint.${kind}`, {
		cards: cardNames(cards),
		claim: claim && t(`claim.${claim}`),
		points: points.toFixed(kind === "dish" ? 0 : 1),
		percent: counts.percent ?? 0,
		size: counts.size ?? 0,
		true: counts.honest ?? 0,
		false: counts.lies ?? 0,
	});
