"""The cipher of a page's connection: X25519 (RFC 7748) and ChaCha20-Poly1305 (RFC 8439).

There is no I/O here. The page's half is in client/web/page/seal.js.
"""

from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

# Cards' names differ in length, so a message is padded to a multiple of BLOCK bytes. One that is
# under TINY, such as a ping, has no room for a card and is not padded.
BLOCK, TINY = 256, 32
_END = b"\x01"  # This comes between the data and the zeros that pad it.


class BrokenSealError(Exception):
    """The peer's key is unusable, or a message was changed, repeated, left out or reordered."""


class Seal:
    """One end of one connection. Send `public_key` to the peer, and pass theirs to `agree`."""

    def __init__(self) -> None:
        self._private_key = X25519PrivateKey.generate()
        self.public_key = self._private_key.public_key().public_bytes_raw()
        self._sent, self._received = count(), count()

    def agree(self, their_key: bytes, *, as_page: bool = False) -> None:
        """Derive a key for each direction. Raises BrokenSealError."""
        try:
            secret = self._private_key.exchange(X25519PublicKey.from_public_bytes(their_key))
        except ValueError as error:
            raise BrokenSealError from error
        # A page has no hash function, so the keys are the secret's first 64 bytes of key stream.
        keys = ChaCha20Poly1305(secret).encrypt(_nonce(0), bytes(64), None)
        to_host, to_page = ChaCha20Poly1305(keys[:32]), ChaCha20Poly1305(keys[32:64])
        self._outgoing, self._incoming = (to_host, to_page) if as_page else (to_page, to_host)

    def wrap(self, data: bytes) -> bytes:
        padding = bytes(0 if len(data) < TINY else -(len(data) + len(_END)) % BLOCK)
        return self._outgoing.encrypt(_nonce(next(self._sent)), data + _END + padding, None)

    def unwrap(self, message: bytes) -> bytes:
        """Raises BrokenSealError."""
        try:
            padded = self._incoming.decrypt(_nonce(next(self._received)), message, None)
        except InvalidTag as error:
            raise BrokenSealError from error
        return padded.rpartition(_END)[0]


def _nonce(number: int) -> bytes:
    return number.to_bytes(12, "little")
