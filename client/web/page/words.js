// Every word on the page comes from the host, out of the terminal's catalogue.

/** @type {Words} */
export let words;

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

/** @type {(language: string) => Promise<void>} */
export async function speak(language) {
	words = await fetchJson(`/${language}.json`);
	document.documentElement.lang = language;
}

/** @type {(key: string) => string | undefined} */
function template(key) {
	const [group, name] = key.split(".");
	return words.phrases[group]?.[name];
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
	if (event.forced) return "ended_forced";
	return (event.winners?.length ?? 0) > 1 ? "won_shared" : type;
}

/**
 * What happened, told to the seat `you`; nothing for an event from a later release.
 * @type {(event: GameEvent, names: string[], you?: number) => string}
 */
export function sentence(event, names, you) {
	if (event.type === "presence") return t(`presence.${event.change}`, { name: event.name });
	if (event.type === "said") return t("game.said", { name: event.name, text: said(event) });
	const plain = `event.${kind(event, you)}`;
	const seats = event.winners ?? [event.seat];
	const form = you !== undefined && String(seats) === String(you) ? "you" : "seen";
	const hidden = !event.cards && known(`${plain}_seen`, event.type === "drew" ? plain : "");
	const key = known(hidden ? "" : `${plain}_${form}`, plain);
	if (!key) return "";
	return t(key, {
		...event,
		name: listed(seats.map((seat) => names[seat])),
		chef: names[event.chef],
		winner: names[event.winner],
		cards: cardNames(event.cards),
		claim: event.claim && t(`claim.${event.claim}`),
		owed: event.count + (event.short ?? 0),
		seconds: (Math.max(event.ms, 10) / 1000).toFixed(2),
	});
}

/** @type {(event: GameEvent) => string} */
export const said = ({ taunt, text }) => (known(`taunt.${taunt}`) ? t(`taunt.${taunt}`) : text);
