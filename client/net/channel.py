"""Messages to and from a host on one wire. The host may be silent, broken or hostile."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
import anyio.lowlevel

from stirfry.client.net.dial import Wire
from stirfry.client.net.errors import failure, refusal_text
from stirfry.client.net.link import Disconnected
from stirfry.client.net.tasks import background
from stirfry.protocol.decode import from_host
from stirfry.protocol.framing import FROM_HOST_LIMIT, FrameDecoder, encode_padded
from stirfry.protocol.messages import (
    SILENCE,
    ClientMessage,
    Close,
    Hello,
    Hint,
    Leave,
    Ping,
    Pong,
    Record,
    Refused,
    Reviewed,
    Update,
    Welcome,
)
from stirfry.protocol.refusals import Reason, Refusal

TICK = 1.0  # Seconds between looks at the clocks while nothing arrives.
SILENCE_LIMIT = SILENCE - 1.0  # A second less, so that a slow machine shows its banner in time.
OUTBOX_LIMIT = 1024  # Messages that may wait behind the system's own buffer.

Message = Welcome | Update | Record | Hint | Reviewed | Refused


class Dropped(Exception):
    """The connection has ended: the host hung up, was `silent`, or sent a `garbled` message."""

    def __init__(self, *, garbled: bool = False, silent: bool = False) -> None:
        self.garbled, self.silent = garbled, silent


class Channel:
    """Use `open_channel`. Pings are answered here, before anything is drawn."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self.said_goodbye = False
        self._frames = FrameDecoder(FROM_HOST_LIMIT)
        self._count = 0
        self._outbox, self._unsent = anyio.create_memory_object_stream[bytes](OUTBOX_LIMIT)
        self._clogged = False

    def send(self, message: ClientMessage) -> bool:
        """Never blocks. False if the host has long stopped reading."""
        self.said_goodbye |= isinstance(message, Leave | Close)
        try:
            self._outbox.send_nowait(encode_padded(message))
        except (anyio.WouldBlock, anyio.ClosedResourceError):
            self._clogged = True
        return not self._clogged

    async def write(self) -> None:
        with self._outbox, self._unsent:
            async for data in self._unsent:
                await self.wire.send(data)

    async def receive(self) -> Message:
        """Raises Dropped."""
        while True:
            try:
                message = from_host(await self._frame())
            except Refusal:
                raise Dropped(garbled=True) from None
            if isinstance(message, Ping):
                self.send(Pong(message.n))
            elif message is not None:
                return message

    async def _frame(self) -> bytes:
        self._count += 1
        if self._count % 8 == 0:  # Let key presses be handled during a flood of messages.
            await anyio.lowlevel.checkpoint()
        # The loop's clock stands still while a laptop sleeps; the wall clock does not.
        since, since_wall = anyio.current_time(), time.time()
        while (frame := self._frames.next_frame()) is None:
            silent = max(anyio.current_time() - since, time.time() - since_wall)
            if silent >= SILENCE_LIMIT:
                raise Dropped(silent=True)
            with anyio.move_on_after(min(TICK, SILENCE_LIMIT - silent + 0.01)):
                if self._clogged or not (chunk := await self.wire.receive()):
                    raise Dropped
                self._frames.feed(chunk)
        return frame


@asynccontextmanager
async def open_channel(wire: Wire) -> AsyncIterator[Channel]:
    """Closes the wire at the end of the block.

    Unless we said goodbye, it is aborted: a hello that arrived late would replace our next
    connection at the table.
    """
    channel = Channel(wire)
    try:
        async with background() as tasks:
            tasks.start_soon(channel.write)
            yield channel
    finally:
        await wire.close(abort=not channel.said_goodbye)


async def probe(wire: Wire, deadline: float) -> Refused:
    """Learn the host's versions and its table's id, and close the wire. Raises Disconnected.

    A hello that offers no version is refused with both. It takes no seat and gives nothing away.
    """
    async with open_channel(wire) as channel:
        channel.send(Hello((), "probe"))
        with suppress(Dropped), anyio.CancelScope(deadline=deadline):
            if isinstance(answer := await channel.receive(), Refused):
                if answer.versions:
                    return answer
                if answer.reason == Reason.FAR_AWAY:
                    raise Disconnected(answer.code, refusal_text(answer), answer.reason)
    raise failure("not_stirfry", wire.address)
