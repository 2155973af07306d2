// A screen is a plain tree that is patched into the page. Strings become text nodes, never HTML.

const SVG = new Set(["svg", "path", "text", "circle"]);
/** The host puts these around each name in a sentence. Players cannot type them. */
const NAME_MARKS = /[\u2068\u2069]/g;
/** @typedef {{ child: VNode | string, node: ChildNode }} Part */
/** What was last drawn inside each element. @type {WeakMap<Element, Part[]>} */
const drawn = new WeakMap();

/** @type {(tag: string, props?: Props | string, ...children: Child[]) => VNode} */
export const h = (tag, props = {}, ...children) => ({
	tag,
	props: typeof props === "string" ? { class: props || undefined } : props,
	children: flat(children),
});

/** @type {(child: Child) => (VNode | string)[]} */
function flat(child) {
	if (Array.isArray(child)) return child.flatMap(flat);
	if (child === false || child === undefined || child === "") return [];
	if (typeof child !== "string") return [typeof child === "number" ? String(child) : child];
	const pieces = child.split(NAME_MARKS);
	if (pieces.length === 1) return [child];
	return [
		h(
			"span",
			"",
			pieces.map((piece, at) => (at % 2 ? verbatim(piece) : piece)),
		),
	];
}

/** A sentence without the marks around its names. @type {(text: string) => string} */
export const plain = (text) => text.replace(NAME_MARKS, "");

/** @type {(label: Child, onclick: () => void, look?: string, props?: Props) => VNode} */
export const button = (label, onclick, look, props) =>
	h("button", { type: "button", class: look, onclick, ...props }, label);

/** A paragraph for each text that is not empty. @type {(texts: Child[], look?: string) => Child} */
export const paragraphs = (texts, look = "") => texts.map((text) => text && h("p", look, text));

/** Chat, or a name that stands alone: the browser must not translate it. @type {(text: Child) => VNode} */
export const verbatim = (text) => h("bdi", { translate: "no" }, text);

/** @type {(child: VNode | string) => string} */
const identity = (child) =>
	typeof child === "object" ? `${child.tag} ${child.props.key ?? ""}` : "";

/**
 * An element with the same tag and key is kept, and with it focus, typing and animation.
 * A browser's translator swaps text nodes for its own, so children are compared with what was
 * last drawn, not with the page. A translation stays until the text that it came from changes.
 * @type {(parent: Element, children: Child) => void}
 */
export function patch(parent, children) {
	const before = drawn.get(parent) ?? [];
	const spare = [...before];
	let changed = false;
	const after = flat(children).map((child, at) => {
		const found = spare.findIndex((old) => identity(old.child) === identity(child));
		const old = found < 0 ? undefined : spare.splice(found, 1)[0];
		const node = old?.node ?? create(child);
		if (!old || old !== before[at]) changed = true;
		if (typeof child !== "string") {
			update(/** @type {HTMLElement} */ (node), child, old?.child);
			if (!parent.contains(node)) changed = true;
		} else if (child !== old?.child) changed = true;
		return { child, node };
	});
	drawn.set(parent, after);
	if (changed || spare.length) arrange(parent, after);
}

/** Make these the parent's only nodes, in order. @type {(parent: Element, parts: Part[]) => void} */
function arrange(parent, parts) {
	for (const part of parts) {
		if (typeof part.child !== "string") continue;
		// A translator may remember a text node that it took out, and not translate it again.
		if (part.node.parentNode !== parent) part.node = new Text(part.child);
		else if (part.node.nodeValue !== part.child) part.node.nodeValue = part.child;
	}
	const nodes = parts.map(({ node }) => node);
	for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
	nodes.forEach((node, at) => {
		if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
	});
}

/** @type {(child: VNode | string) => ChildNode} */
function create(child) {
	if (typeof child === "string") return new Text();
	return SVG.has(child.tag)
		? document.createElementNS("http://www.w3.org/2000/svg", child.tag)
		: document.createElement(child.tag);
}

/** @type {(element: HTMLElement, child: VNode, before?: VNode | string) => void} */
function update(element, child, before) {
	const old = typeof before === "object" ? before.props : {};
	patch(element, child.children);
	for (const name of Object.keys({ ...old, ...child.props })) {
		const value = child.props[name];
		if (name === "key" || (value === old[name] && name !== "checked")) continue;
		if (/^(on|value$|checked$)/.test(name)) {
			// Setting a field to the value that it already holds would interrupt an input method.
			if (element.tagName === "OPTION" || Reflect.get(element, name) !== value)
				Reflect.set(element, name, value);
		} else if (name.startsWith("--")) element.style.setProperty(name, String(value));
		else if (value === undefined) element.removeAttribute(name);
		else element.setAttribute(name, String(value));
	}
}

/** @type {(event: Event) => HTMLInputElement} */
export const field = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @type {Record<string, string>} */
const ICONS = {
	chat: "M4 5h16v11H10l-4 4v-4H4z",
	log: "M8 6h12M8 12h12M8 18h12M4 6h0M4 12h0M4 18h0",
	rules: "M8.5 8.5a3.5 3.5 0 1 1 5.5 3c-1.5 1-2 1.5-2 3M12 19h0",
	menu: "M4 6h16M4 12h16M4 18h16",
	eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
	up: "m6 14 6-6 6 6",
	close: "M6 6l12 12M18 6 6 18",
	lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
	hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.5 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5z",
	send: "M5 12h14m-6-6 6 6-6 6",
};

/** @type {(name: string, label: string, act: () => void, props?: Props) => VNode} */
export const iconButton = (name, label, act, props) =>
	button(icon(name), act, "icon", { key: name, "aria-label": label, title: label, ...props });

/** @type {(name: string) => VNode} */
export const icon = (name) =>
	h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
