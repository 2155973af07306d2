"""The sending half of one connection: a bounded queue, and the pings that time it."""

from collections import deque
from collections.abc import Callable

import trio

from stirfry.protocol.framing import FROM_HOST_LIMIT, encode_padded
from stirfry.protocol.messages import SILENCE, HostMessage, Ping, Record, Update
from stirfry.protocol.page import Page
from stirfry.server.net.gallery import Gallery
from stirfry.server.net.limits import FRAMES, Allowance

PING_EVERY = 1.8
FIRST_PINGS, FIRST_PINGS_APART = 5, 0.03
QUIET_AFTER = 4.0  # Two pings missed.


class Sender:
    """The table's outlet to one person. A reader that falls too far behind is cut off."""

    def __init__(
        self, stream: trio.abc.Stream, gallery: Gallery, on_quiet: Callable[[], None]
    ) -> None:
        """`on_quiet` is called whenever `quiet` has changed."""
        self.allowance = Allowance(*FRAMES)
        self._heard, self._on_quiet = trio.current_time(), on_quiet
        self.listening = trio.CancelScope()  # Cancelled when the connection is to end.
        self._stream = stream
        # A terminal's stream and a page's can both send without a switch of task.
        self._send_now: Callable[[bytes], int] | None = getattr(stream, "send_now", None)
        self._gallery = gallery
        self.page: Page | None = None  # If the peer is a page, this words its messages.
        self.fault: Exception | None = None  # A bug in `page`, which has ended this connection.
        self._queue = bytearray()
        self._writing = False
        self._wake = trio.lowlevel.ParkingLot()
        self._closed = False
        self._rev = -1
        self._watches = False
        self._pings: dict[int, float] = {}
        self._trips: deque[float] = deque(maxlen=5)

    @property
    def round_trip(self) -> float:
        trips = sorted(self._trips) or [0.0]
        return (trips[len(trips) // 2] + trips[(len(trips) - 1) // 2]) / 2

    @property
    def quiet(self) -> bool:
        return trio.current_time() >= self._heard + QUIET_AFTER

    def note_heard(self) -> None:
        was_quiet, self._heard = self.quiet, trio.current_time()
        if was_quiet:
            self._on_quiet()

    def send(self, message: HostMessage) -> None:
        if self._closed:
            return
        missed = self._gallery.missed_by(self)
        if type(message) is Update:
            if message.view.rev != self._rev:
                self._rev = message.view.rev
                self.allowance.grant("move")
                self.allowance.grant("shown")
            if message.room:  # It comes whenever someone sits down or stands up.
                self._watches = message.view.seat is None
                self._gallery.follow(self, on=self._watches)
        if self.page is None:
            self._push(b"".join(frame for _update, frame in missed) + encode_padded(message))
        elif self._watches and isinstance(message, Update | Record):
            self._present(self.page, *(update for update, _frame in missed), message, now=False)
            self._gallery.call_round()
        else:
            self._present(self.page, *(update for update, _frame in missed), message)

    def catch_up(self) -> None:
        missed = self._gallery.missed_by(self)
        if self.page is None:
            self._push(b"".join(frame for _update, frame in missed))
        elif not self._closed:
            self._present(self.page, *(update for update, _frame in missed))

    def _present(self, page: Page, *messages: HostMessage, now: bool = True) -> None:
        """This runs inside the table, which a bug in one page's scene must not stop."""
        try:
            for message in messages:
                page.hear(message)
            if now:
                self._push(page.frames())
        except Exception as fault:
            self._fail(fault)

    async def run_page(self) -> None:
        try:
            if self.page:
                await self.page.run()
        except Exception as fault:
            self._fail(fault)

    def _fail(self, fault: Exception) -> None:
        self.fault = fault
        self.close()

    def _push(self, data: bytes) -> None:
        """Write what the kernel takes at once, and leave the rest to `write`."""
        if data and self._send_now and not self._writing:
            data = data[self._send_now(data) :]
        if not data:
            return
        self._queue += data
        self._writing = True
        self._wake.unpark()
        if len(self._queue) > FROM_HOST_LIMIT:
            self._queue.clear()
            self.close()

    def close(self) -> None:
        self._gallery.follow(self, on=False)
        self._closed = True
        self._wake.unpark()
        self.listening.cancel()

    async def write(self) -> None:
        """The connection's one writer. Returns when closed and drained, or when it breaks."""
        try:
            while self._queue or not self._closed:
                if self._queue:
                    data, self._queue = bytes(self._queue), bytearray()
                    await self._stream.send_all(data)
                else:
                    self._writing = False
                    await self._wake.park()
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            self.close()

    async def ping(self) -> None:
        """Ping until the peer has been silent for too long, then close."""
        n, due = 0, trio.current_time()
        while (now := trio.current_time()) < self._heard + SILENCE:
            if now >= due:
                n += 1
                due = now + (FIRST_PINGS_APART if n < FIRST_PINGS else PING_EVERY)
                self._pings[n] = now
                self._pings.pop(n - 16, None)
                self.allowance.grant("pong")
                self.send(Ping(n))
            was_quiet = self.quiet
            await trio.sleep_until(min(due, self._heard + (SILENCE if was_quiet else QUIET_AFTER)))
            if self.quiet and not was_quiet:
                self._on_quiet()
        self.close()

    def pong(self, n: int) -> None:
        if (sent := self._pings.pop(n, None)) is not None:
            self._trips.append(trio.current_time() - sent)
