"""From a stream of frames to the table, whatever carries them."""

from contextlib import suppress

import trio

from stirfry.protocol import decode
from stirfry.protocol.framing import TO_HOST_LIMIT, FrameDecoder
from stirfry.protocol.messages import ClientMessage, Close, Hello, Leave, Move, Pong, Refused, Start
from stirfry.protocol.refusals import FINAL_CODES, Reason, Refusal
from stirfry.server.gallery import Gallery
from stirfry.server.limits import GALLERY_BURST, GALLERY_RATE, Allowance, Guesses, Pending
from stirfry.server.line import Line
from stirfry.server.table import Guest, Table
from stirfry.server.tls import TlsStream

HELLO_WITHIN = 5.0
PARTING = 2.0  # For the last messages to get out.


class Door:
    """The way to one table. Keep `run` going, and call `serve` for each connection."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.pending = Pending()
        self.guesses = Guesses()
        self.gallery = Gallery()
        self.heckling = Allowance(GALLERY_RATE, GALLERY_BURST)
        self._alarm = trio.CancelScope()
        table.on_change.append(self._set_alarm)
        table.to_spectators = self.gallery.post

    def _set_alarm(self) -> None:
        if self._alarm.deadline != self.table.deadline:
            self._alarm.deadline = self.table.deadline

    async def run(self) -> None:
        """Keep the table's time, until cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.gallery.run)
            while True:
                with trio.CancelScope(deadline=self.table.deadline) as self._alarm:
                    await trio.sleep_forever()
                self.table.tick()

    async def serve(self, stream: trio.abc.Stream, address: str) -> None:
        """Serve one peer until it is gone, then close the stream. No fault of a peer raises."""
        await _Session(self, stream, address).run()


class _Session:
    def __init__(self, door: Door, stream: trio.abc.Stream, address: str) -> None:
        self._door = door
        self._table = door.table
        self._stream = stream
        self._address = address
        self._line = Line(stream, door.gallery)
        self._guest: Guest | None = None
        self._whole = trio.CancelScope()
        self._greeted = trio.Event()

    async def run(self) -> None:
        pending = self._door.pending
        pending.add(self._whole, self._address)
        try:
            with self._whole:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._line.write)
                    await self._listen()
                    pending.add(self._whole, self._address)
                    self._whole.relative_deadline = PARTING
                if isinstance(self._stream, TlsStream):
                    await self._stream.linger()
                await self._stream.aclose()
        finally:
            pending.discard(self._whole)
            await trio.aclose_forcefully(self._stream)

    async def _listen(self) -> None:
        line = self._line
        with line.listening:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._watch)
                with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                    await self._read()
                line.close()
        if self._guest:
            self._table.drop(self._guest)

    async def _watch(self) -> None:
        with trio.move_on_after(HELLO_WITHIN):
            await self._greeted.wait()
        if self._guest:
            await self._line.ping()
        else:
            self._refuse(Refusal(Reason.NO_HELLO))

    async def _read(self) -> None:
        line, frames = self._line, FrameDecoder(TO_HOST_LIMIT)
        while chunk := await self._stream.receive_some():
            line.heard = trio.current_time()
            frames.feed(chunk)
            while not line.listening.cancel_called:
                try:
                    if (frame := frames.next_frame()) is None:
                        break
                    self._handle(self._admit(frame))
                except Refusal as refusal:
                    self._refuse(refusal)

    def _admit(self, frame: bytes) -> ClientMessage:
        """Decode a frame, and count it against the peer's allowance even if it is nonsense."""
        message = None
        try:
            message = decode.from_client(frame)
        finally:
            move, pong = isinstance(message, Move | Start), isinstance(message, Pong)
            if not self._line.allowance.spend(move=move, pong=pong):
                raise Refusal(Reason.TOO_FAST)
        return message

    def _handle(self, message: ClientMessage) -> None:
        if isinstance(message, Pong):
            self._line.pong(message.n)
        elif isinstance(message, Hello):
            self._greet(message)
        elif isinstance(message, Close):
            raise Refusal(Reason.CLOSED if self._table.close(message.key) else Reason.NOT_OWNER)
        elif self._guest is None:
            raise Refusal(Reason.HELLO_FIRST)
        elif self._guest.seat or isinstance(message, Leave) or self._door.heckling.spend():
            self._table.request(self._guest, message)
        else:
            raise Refusal(Reason.CROWDED)

    def _greet(self, hello: Hello) -> None:
        guesses = self._door.guesses
        if self._guest:
            raise Refusal(Reason.GREETED)
        if hello.password and hello.token is None and guesses.used_up(self._address):
            raise Refusal(Reason.GUESSES)
        try:
            self._guest = self._table.join(self._line, hello)
        except Refusal as refusal:
            if refusal.reason is Reason.PASSWORD and hello.password:
                guesses.note(self._address)
            raise
        self._door.pending.discard(self._whole)
        self._greeted.set()

    def _refuse(self, refusal: Refusal) -> None:
        self._line.send(Refused.of(refusal))
        if refusal.reason.code in FINAL_CODES:
            self._line.close()
