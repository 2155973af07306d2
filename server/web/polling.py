"""The transport for a browser whose WebSockets do not get through: plain HTTP requests.

The page keeps requests waiting for the host's messages, and makes another for each of its own.
Both kinds are numbered, so that neither a claim nor a challenge waits for the message before it.
"""

from collections.abc import Callable

import trio

from stirfry.server.web.stream import LINGER

AHEAD = 32  # How far a message's number may be ahead of the next one to be read.
WAITING = 2  # How many requests may wait for the host's messages.
OUTBOX_BYTES = 64 * 1024  # Beyond this, the sender waits for the page to collect them.


class Polling:
    """A `Transport`, which the page's requests feed through `deliver` and `collect`."""

    def __init__(self) -> None:
        self._inbox: dict[int, bytes] = {}
        self._next = 0
        self._outbox = bytearray()
        self._collecting: set[int] = set()
        self._answered = 0
        self._ended = False
        self._changed = trio.lowlevel.ParkingLot()

    def deliver(self, number: int, message: bytes) -> None:
        """Take a message from the page. A repeated one ends the transport."""
        if number in self._inbox or not self._next <= number < self._next + AHEAD:
            self.abort()
        else:
            self._inbox[number] = message
            self._changed.unpark_all()

    async def collect(self, number: int) -> bytes:
        """Wait for the host's messages, each after its 4-byte length. At the end there are none."""
        if number in self._collecting or not self._answered <= number < self._answered + WAITING:
            self.abort()
            return b""
        self._collecting.add(number)
        await self._until(lambda: self._outbox and number == self._answered)
        self._collecting.remove(number)
        if number != self._answered:  # At the end, the last messages go to the earlier request.
            return b""
        self._answered += 1
        messages, self._outbox = self._outbox, bytearray()
        self._changed.unpark_all()
        return bytes(messages)

    def put(self, message: bytes) -> bool:
        if self._ended:
            return False
        self._outbox += len(message).to_bytes(4) + message
        self._changed.unpark_all()
        return len(self._outbox) < OUTBOX_BYTES

    async def flush(self) -> None:
        await self._until(lambda: len(self._outbox) < OUTBOX_BYTES)
        if self._ended:
            raise trio.BrokenResourceError

    async def receive(self) -> bytes | None:
        await self._until(lambda: self._next in self._inbox)
        if self._ended:
            return None
        self._next += 1
        return self._inbox.pop(self._next - 1) or None  # A page hangs up with an empty message.

    def abort(self) -> None:
        self._ended = True
        self._changed.unpark_all()

    async def aclose(self) -> None:
        try:
            with trio.move_on_after(LINGER):
                await self._until(lambda: not self._outbox)
        finally:
            self.abort()

    async def _until(self, condition: Callable[[], object]) -> None:
        if condition() or self._ended:
            await trio.lowlevel.checkpoint()
        while not (condition() or self._ended):
            await self._changed.park()
