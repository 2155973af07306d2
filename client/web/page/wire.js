// The same frames as the terminal's: a 4-byte length, and then the message in msgpack.
// Only the parts of msgpack that the messages use are implemented.

/** @type {(number: number) => number[]} */
const four = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/** @type {(value: unknown) => number[]} */
function pack(value) {
	if (value === undefined || value === null) return [0xc0];
	if (typeof value === "boolean") return [value ? 0xc3 : 0xc2];
	if (typeof value === "number") {
		if (Number.isSafeInteger(value))
			return [0xd3, ...four(Math.floor(value / 2 ** 32)), ...four(value)];
		const float = new DataView(new ArrayBuffer(8));
		float.setFloat64(0, value);
		return [0xcb, ...new Uint8Array(float.buffer)];
	}
	if (typeof value === "string") {
		const text = new TextEncoder().encode(value);
		return [0xdb, ...four(text.length), ...text];
	}
	if (Array.isArray(value)) return [0xdd, ...four(value.length), ...value.flatMap(pack)];
	const entries = Object.entries(value);
	return [0xdf, ...four(entries.length), ...entries.flat().flatMap(pack)];
}

/** @type {(message: Message) => Uint8Array<ArrayBuffer>} */
export function encode(message) {
	const body = pack(message);
	return Uint8Array.from([...four(body.length), ...body]);
}

/** Nil becomes undefined, like an absent field. @type {(bytes: Uint8Array) => unknown} */
function unpack(bytes) {
	let at = 0;
	const take = (/** @type {number} */ size) => {
		at += size;
		return bytes.subarray(at - size, at);
	};
	const uint = (/** @type {number} */ size) => take(size).reduce((sum, b) => sum * 256 + b, 0);
	const int = (/** @type {number} */ size) =>
		take(size).reduce((sum, b, i) => sum * 256 + (i ? b : (b << 24) >> 24), 0);
	const text = (/** @type {number} */ size) => new TextDecoder().decode(take(size));
	const list = (/** @type {number} */ length) => Array.from({ length }, next);
	const map = (/** @type {number} */ length) =>
		Object.fromEntries(Array.from({ length }, () => [next(), next()]));

	/** @returns {unknown} */
	function next() {
		const tag = uint(1);
		if (tag < 0x80) return tag;
		if (tag < 0x90) return map(tag & 15);
		if (tag < 0xa0) return list(tag & 15);
		if (tag < 0xc0) return text(tag & 31);
		if (tag >= 0xe0) return tag - 256;
		if (tag >= 0xde) return map(uint(2 << (tag - 0xde)));
		if (tag >= 0xdc) return list(uint(2 << (tag - 0xdc)));
		if (tag >= 0xd9) return text(uint(1 << (tag - 0xd9)));
		if (tag >= 0xd0 && tag <= 0xd3) return int(1 << (tag - 0xd0));
		if (tag >= 0xcc && tag <= 0xcf) return uint(1 << (tag - 0xcc));
		if (tag === 0xcb) return new DataView(take(8).slice().buffer).getFloat64(0);
		if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
		if (tag === 0xc0) return undefined;
		throw new RangeError(String(tag));
	}
	return next();
}

/** The body of each frame. @type {(bytes: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer>[]} */
export function frames(bytes) {
	const lengths = new DataView(bytes.buffer, bytes.byteOffset);
	const bodies = [];
	for (let at = 0, end = 0; at + 4 <= bytes.length; at = end) {
		end = at + 4 + lengths.getUint32(at);
		bodies.push(bytes.subarray(at + 4, end));
	}
	return bodies;
}

/** The host seals only whole frames. @type {(bytes: Uint8Array<ArrayBuffer>) => (HostMessage | Shortened)[]} */
export const decode = (bytes) =>
	/** @type {(HostMessage | Shortened)[]} */ (frames(bytes).map(unpack));
