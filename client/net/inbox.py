"""Read a host's messages with care: it may be silent, broken or hostile."""

import time

import anyio
import anyio.lowlevel

from stirfry.client.net.dial import Wire
from stirfry.protocol.decode import from_host
from stirfry.protocol.framing import FROM_HOST_LIMIT, FrameDecoder, encode
from stirfry.protocol.messages import SILENCE, Ping, Pong, Record, Refused, Update, Welcome
from stirfry.protocol.refusals import Refusal

TICK = 1.0  # Seconds between looks at the clocks while nothing arrives.
PATIENCE = SILENCE - 1.0  # So that the banner is up within the limit, on a slow machine too.

Message = Welcome | Update | Record | Refused


class Dropped(Exception):
    """This wire is of no more use. `garbled` if the host sent nonsense on it."""

    def __init__(self, garbled: bool = False) -> None:
        self.garbled = garbled


class Inbox:
    """The messages on one wire. Pings are answered here, before anything is drawn."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self._frames = FrameDecoder(FROM_HOST_LIMIT)
        self._count = 0

    async def next(self) -> Message:
        """Raises Dropped."""
        while True:
            try:
                message = from_host(await self._frame())
            except Refusal:
                raise Dropped(garbled=True) from None
            if isinstance(message, Ping):
                self.wire.send(encode(Pong(message.n)))
            elif message is not None:
                return message

    async def _frame(self) -> bytes:
        if (frame := self._frames.next_frame()) is not None:
            self._count += 1
            if self._count % 8 == 0:  # A flood must leave time for keys.
                await anyio.lowlevel.checkpoint()
            return frame
        # The loop's clock stands still while a laptop sleeps; the wall clock does not.
        since, since_wall = anyio.current_time(), time.time()
        silent = 0.0
        while silent < PATIENCE:
            with anyio.move_on_after(min(TICK, PATIENCE - silent + 0.01)):
                if not (chunk := await self.wire.receive()):
                    raise Dropped
                self._frames.feed(chunk)
            if (frame := self._frames.next_frame()) is not None:
                return frame
            silent = max(anyio.current_time() - since, time.time() - since_wall)
        raise Dropped
