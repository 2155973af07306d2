"""Messages to bytes, and bytes to frames: a 4-byte big-endian length, then msgpack."""

import msgpack
import msgspec

from stirfry.protocol.cards import Card
from stirfry.protocol.events import Tagged
from stirfry.protocol.refusals import Reason, Refusal

TO_HOST_LIMIT = 4 * 1024
FROM_HOST_LIMIT = 1024 * 1024
_HEADER = 4

_packer = msgpack.Packer()
_SHORT_BY = [(_packer.pack(card.value), max(map(len, Card)) - len(card)) for card in Card]


def pack(value: msgspec.Struct) -> bytes:
    body: bytes = _packer.pack(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return body


def unpack(body: bytes) -> object:
    """Plain maps and lists, for `msgspec.convert` to check. Raises ValueError."""
    return msgpack.unpackb(body)


def encode(message: Tagged) -> bytes:
    body = pack(message)
    return len(body).to_bytes(_HEADER) + body


def encode_padded(message: Tagged) -> bytes:
    """The frame, with a `pad` that makes every card take as many bytes as the longest name.

    TLS hides what is sent, but not its length, which would tell a listener a lie from the truth.
    """
    fields = msgspec.to_builtins(message)
    body: bytes = _packer.pack(fields)
    if found := [count * short for name, short in _SHORT_BY if (count := body.count(name))]:
        body = _packer.pack(fields | {"pad": bytes(sum(found))})
    return len(body).to_bytes(_HEADER) + body


class FrameDecoder:
    """Recover frames, however TCP splits or joins them."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._pending = bytearray()

    def feed(self, chunk: bytes | bytearray) -> None:
        self._pending += chunk

    def next_frame(self) -> bytes | None:
        """One whole body, or None until more arrives.

        Raises Refusal for an oversized frame, on its header alone.
        """
        pending = self._pending
        if len(pending) < _HEADER:
            return None
        size = int.from_bytes(pending[:_HEADER])
        if size > self._limit:
            raise Refusal(Reason.BAD_FRAME, f"A {size}-byte frame is over the {self._limit} limit.")
        end = _HEADER + size
        if len(pending) < end:
            return None
        body = bytes(pending[_HEADER:end])
        del pending[:end]
        return body
