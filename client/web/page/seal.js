// The keys of one connection, and the sealing of its messages. The host's half is server/web/seal.py.

import { chacha20, decrypt, encrypt, toBytes, x25519 } from "./cipher.js";

/** @typedef {import("./cipher.js").Bytes} Bytes */
/** @typedef {{ publicKey: Bytes, wrap: (data: Bytes) => Bytes, unwrap: (message: Bytes) => Bytes | undefined }} Seal */

// Cards' names differ in length, so each message is padded to a multiple of this many bytes.
const BLOCK = 256;
const END = 1; // This comes between the data and the zeros that pad it.

const nonce = (/** @type {number} */ number) => toBytes(BigInt(number), 12);

/** Returns nothing if the host's key is unusable. @type {(hostKey: Bytes) => Seal | undefined} */
export function agree(hostKey) {
	if (hostKey.length !== 32) return;
	const privateKey = crypto.getRandomValues(new Uint8Array(32));
	const secret = x25519(privateKey, hostKey);
	if (!secret.some(Boolean)) return;
	const keys = chacha20(secret, 1, nonce(0), new Uint8Array(64));
	const [toHost, toPage] = [keys.subarray(0, 32), keys.subarray(32)];
	let [sent, received] = [0, 0];
	return {
		publicKey: x25519(privateKey),
		wrap(data) {
			const padded = new Uint8Array(Math.ceil((data.length + 1) / BLOCK) * BLOCK);
			padded.set(data);
			padded[data.length] = END;
			return encrypt(toHost, nonce(sent++), padded);
		},
		// Each message has its own nonce, so one that is repeated or out of order is not authentic.
		unwrap(message) {
			const padded = decrypt(toPage, nonce(received++), message);
			return padded?.subarray(0, padded.lastIndexOf(END));
		},
	};
}
