// X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439), because browsers give a plain HTTP page no
// cipher. BigInt does not take constant time, so a private key must serve for one connection only.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const P25519 = 2n ** 255n - 19n;
const P1305 = 2n ** 130n - 5n;
const CHACHA_CONSTANT = new TextEncoder().encode("expand 32-byte k");
const TAG_LENGTH = 16;

/** Every number here is little-endian. @type {(bytes: Bytes) => bigint} */
const toNumber = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);

/** @type {(number: bigint, length: number) => Bytes} */
export const toBytes = (number, length) =>
	Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));

/** @type {(number: bigint) => bigint} */
function invert(number) {
	let result = 1n;
	for (const bit of (P25519 - 2n).toString(2)) {
		result = (result * result * (bit === "1" ? number : 1n)) % P25519;
	}
	return result;
}

/** The Montgomery ladder, with the RFC's names. @type {(scalar: Bytes, point?: Bytes) => Bytes} */
export function x25519(scalar, point = toBytes(9n, 32)) {
	const k = (toNumber(scalar) & (2n ** 254n - 8n)) | (2n ** 254n);
	const x1 = BigInt.asUintN(255, toNumber(point));
	let [x2, z2, x3, z3] = [1n, 0n, x1, 1n];
	for (const bit of k.toString(2)) {
		if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
		const [a, b, c, d] = [x2 + z2, x2 - z2, x3 + z3, x3 - z3];
		const [aa, bb, da, cb] = [a * a, b * b, d * a, c * b].map((one) => one % P25519);
		const e = aa - bb;
		x3 = (da + cb) ** 2n % P25519;
		z3 = (x1 * (da - cb) ** 2n) % P25519;
		x2 = (aa * bb) % P25519;
		z2 = (e * (aa + 121665n * e)) % P25519;
		if (bit === "1") [x2, z2, x3, z3] = [x3, z3, x2, z2];
	}
	// The remainder of a negative BigInt is negative.
	return toBytes((((x2 * invert(z2)) % P25519) + P25519) % P25519, 32);
}

/** @type {(x: Uint32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
	mix(x, a, b, d, 16);
	mix(x, c, d, b, 12);
	mix(x, a, b, d, 8);
	mix(x, c, d, b, 7);
}

/** @type {(x: Uint32Array, sum: number, added: number, rotated: number, bits: number) => void} */
function mix(x, sum, added, rotated, bits) {
	x[sum] += x[added];
	const word = x[rotated] ^ x[sum];
	x[rotated] = (word << bits) | (word >>> (32 - bits));
}

/** @type {(key: Bytes, counter: number, nonce: Bytes, data: Bytes) => Bytes} */
export function chacha20(key, counter, nonce, data) {
	const start = new DataView(
		Uint8Array.of(...CHACHA_CONSTANT, ...key, 0, 0, 0, 0, ...nonce).buffer,
	);
	const state = Uint32Array.from({ length: 16 }, (_, at) => start.getUint32(4 * at, true));
	const result = data.slice();
	for (let at = 0; at < data.length; at += 64) {
		state[12] = counter + at / 64;
		const x = state.slice();
		for (let round = 0; round < 10; round++) {
			for (let i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
			for (let i = 0; i < 4; i++)
				quarterRound(x, i, 4 + ((i + 1) % 4), 8 + ((i + 2) % 4), 12 + ((i + 3) % 4));
		}
		for (let i = 0; i < 64 && at + i < data.length; i++)
			result[at + i] ^= (x[i >> 2] + state[i >> 2]) >>> (8 * (i % 4));
	}
	return result;
}

/** The tag of the RFC's AEAD construction. @type {(key: Bytes, nonce: Bytes, extra: Bytes, text: Bytes) => Bytes} */
function poly1305(key, nonce, extra, text) {
	const oneTimeKey = chacha20(key, 0, nonce, new Uint8Array(32));
	const r = toNumber(oneTimeKey.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
	const lengths = toBytes(BigInt(extra.length) | (BigInt(text.length) << 64n), 16);
	let sum = 0n;
	for (const part of [extra, text, lengths]) {
		const padded = new Uint8Array(Math.ceil(part.length / 16) * 16);
		padded.set(part);
		const view = new DataView(padded.buffer);
		for (let at = 0; at < padded.length; at += 16) {
			const block = view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n);
			sum = ((sum + block + (1n << 128n)) * r) % P1305;
		}
	}
	return toBytes(sum + toNumber(oneTimeKey.subarray(16)), TAG_LENGTH);
}

/** @type {(key: Bytes, nonce: Bytes, data: Bytes, extra?: Bytes) => Bytes} */
export function encrypt(key, nonce, data, extra = new Uint8Array()) {
	const text = chacha20(key, 1, nonce, data);
	const message = new Uint8Array(text.length + TAG_LENGTH);
	message.set(text);
	message.set(poly1305(key, nonce, extra, text), text.length);
	return message;
}

/** Returns nothing unless the message is authentic. @type {(key: Bytes, nonce: Bytes, message: Bytes, extra?: Bytes) => Bytes | undefined} */
export function decrypt(key, nonce, message, extra = new Uint8Array()) {
	const [text, tag] = [message.subarray(0, -TAG_LENGTH), message.subarray(-TAG_LENGTH)];
	const wrong = poly1305(key, nonce, extra, text).reduce((bits, b, at) => bits | (b ^ tag[at]), 0);
	return wrong || tag.length < TAG_LENGTH ? undefined : chacha20(key, 1, nonce, text);
}
