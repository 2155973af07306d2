"""From a stream of frames to the table, whatever carries them."""

from contextlib import suppress
from typing import get_args

import trio
from msgspec.structs import replace

from stirfry.protocol import decode
from stirfry.protocol import messages as wire
from stirfry.protocol.framing import TO_HOST_LIMIT, FrameDecoder
from stirfry.protocol.page import (
    Choose,
    Display,
    KeptGame,
    OpenPage,
    PageOnly,
    PageRequest,
    StepAside,
)
from stirfry.protocol.refusals import FINAL_CODES, Reason, Refusal
from stirfry.server.net import limits, password
from stirfry.server.net.gallery import Gallery
from stirfry.server.net.sender import Sender
from stirfry.server.net.tls import TlsStream
from stirfry.server.table import Guest, Table
from stirfry.server.table.saved import knows_password

HELLO_WITHIN = 5.0
PARTING = 2.0  # Seconds for a closing connection's last messages to get out.
STALL = 0.03  # Seconds. A host that is later than this for a deadline has been suspended.
CATCH_UP = 0.1  # Seconds that it then takes to read what is waiting, before anything runs out.

# Each `rev` or `ping` that the host sends allows one such answer, beyond the rate limit.
_ANSWERS = dict.fromkeys((*get_args(wire.Move), Choose, wire.Start), "move") | {
    wire.Shown: "shown",
    wire.Pong: "pong",
}
# From a watcher, these reach nobody else.
_UNRATIONED = wire.PlayerRequest | wire.Leave | wire.Guess


class Door:
    """The way to one table. Keep `run` going, and call `serve` for each connection."""

    def __init__(self, table: Table, open_page: OpenPage | None = None) -> None:
        self.table, self.open_page = table, open_page
        self.pending = limits.Pending()
        self.guesses = limits.Guesses()
        self.password_check = trio.Lock()  # One slow hash runs at a time.
        # The seats' moves are read between one guess and the next, however many come at once.
        self.one_guess = trio.Lock()
        self.gallery = Gallery()
        self._talk = limits.Shares(limits.TALK, limits.GALLERY_TALK)
        self._asking = limits.Shares(limits.ASKING, limits.GALLERY_ASKING)
        self._alarm = trio.CancelScope()
        table.on_change.append(self._set_alarm)
        table.broadcast_with(self.gallery.post)

    def _set_alarm(self) -> None:
        """Bring the alarm forward if need be. Waking too early is cheaper than putting it off."""
        if self.table.deadline < self._alarm.deadline:
            self._alarm.deadline = self.table.deadline

    async def run(self) -> None:
        """Keep the table's time, until cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.gallery.run)
            while True:
                with trio.CancelScope(deadline=self.table.deadline) as self._alarm:
                    await trio.sleep_forever()
                self.notice_stall()
                self.table.tick()

    def notice_stall(self) -> None:
        """Call it before anything that could let a window or a turn run out."""
        now = trio.current_time()
        if now > self.table.deadline + STALL:
            self.table.allow_until(now + CATCH_UP)

    def ration(self, guest: Guest, request: PageRequest) -> None:
        """Raises Refusal if the person has asked for too much of this kind."""
        person, watches = self.table.person_behind(guest), self.table.only_watches(guest)
        if person and isinstance(request, wire.Chat | wire.Nudge | wire.Rename | StepAside):
            self._talk.spend(person, in_crowd=watches)
        elif person and watches:
            self._asking.spend(person, in_crowd=True)

    async def serve(self, stream: trio.abc.Stream, address: str, encrypted: bool = True) -> None:
        """Serve one peer until it is gone, then close the stream. No fault of a peer raises."""
        await _Session(self, stream, address, encrypted).run()


class _Session:
    def __init__(self, door: Door, stream: trio.abc.Stream, address: str, encrypted: bool) -> None:
        self._door = door
        self._table = door.table
        self._stream = stream
        self._address = address
        self._encrypted = encrypted
        self._sender = Sender(stream, door.gallery, self._note_quiet)
        self._guest: Guest | None = None
        self._whole = trio.CancelScope()
        self._greeted = trio.Event()

    async def run(self) -> None:
        pending = self._door.pending
        pending.add(self._whole, self._address)
        try:
            with self._whole:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._sender.write)
                    await self._listen()
                    pending.add(self._whole, self._address)
                    self._whole.relative_deadline = PARTING
                if isinstance(self._stream, TlsStream):
                    await self._stream.linger()
                await self._stream.aclose()
        finally:
            pending.discard(self._whole)
            await trio.aclose_forcefully(self._stream)
        if self._sender.fault:
            raise self._sender.fault

    async def _listen(self) -> None:
        sender = self._sender
        with sender.listening:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._watch)
                with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                    await self._read()
                sender.close()
        if self._guest:
            self._door.notice_stall()
            self._table.drop(self._guest)

    async def _watch(self) -> None:
        with trio.move_on_after(HELLO_WITHIN):
            await self._greeted.wait()
        if self._guest is None:
            self._refuse(Refusal(Reason.NO_HELLO))
            return
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._sender.run_page)
            await self._sender.ping()

    async def _read(self) -> None:
        sender, frames = self._sender, FrameDecoder(TO_HOST_LIMIT)
        while chunk := await self._stream.receive_some():
            sender.note_heard()
            frames.feed(chunk)
            self._door.notice_stall()
            while not sender.listening.cancel_called:
                try:
                    if (frame := frames.next_frame()) is None:
                        break
                    if isinstance(message := self._admit(frame), wire.Hello):
                        await self._greet(message)
                    elif isinstance(message, wire.Guess | Choose) and self._only_watches:
                        async with self._door.one_guess:
                            self._handle(message)
                    else:
                        self._handle(message)
                except Refusal as refusal:
                    self._refuse(refusal)

    def _note_quiet(self) -> None:
        if self._guest:
            self._table.note_quiet(self._guest)

    @property
    def _only_watches(self) -> bool:
        return self._guest is not None and self._table.only_watches(self._guest)

    def _admit(self, frame: bytes) -> wire.ClientMessage | PageOnly:
        """Decode a frame, and count it against the peer's allowance even if it is nonsense."""
        message = None
        try:
            message = decode.from_client(frame)
        finally:
            if not self._sender.allowance.spend(_ANSWERS.get(type(message))):
                raise Refusal(Reason.TOO_FAST)
        return message

    def _handle(self, message: wire.Pong | wire.Close | wire.Unlock | PageRequest) -> None:
        page = self._sender.page
        if isinstance(message, wire.Pong):
            self._sender.pong(message.n)
        elif isinstance(message, wire.Close):
            closed = self._table.close(message.key, bool(message.hand_over))
            raise Refusal(Reason.CLOSED if closed else Reason.NOT_OWNER)
        elif isinstance(message, wire.Unlock):
            if not self._table.unlock(message.key):
                raise Refusal(Reason.NOT_OWNER)
            self._sender.close()
        elif self._guest is None and isinstance(message, Display) and self._door.open_page:
            self._sender.page = self._door.open_page(message, self)
        elif self._guest is None:
            raise Refusal(Reason.HELLO_FIRST)
        elif page:
            page.ask(message)
        elif isinstance(message, PageOnly):
            raise Refusal(Reason.UNKNOWN)
        else:
            self.request(message)

    # These make the session a page's `Visit`.

    def request(self, request: wire.Request) -> None:
        assert self._guest
        try:
            if not isinstance(request, _UNRATIONED):
                self._door.ration(self._guest, request)
            self._table.request(self._guest, request)
        except Refusal as refusal:
            self._refuse(refusal)

    @property
    def bookmark(self) -> str:
        person = self._guest and self._table.person_behind(self._guest)
        return person.bookmark if person else ""

    @bookmark.setter
    def bookmark(self, bookmark: str) -> None:
        assert self._guest
        self._table.set_bookmark(self._guest, bookmark)

    def admit_learner(self) -> None:
        assert self._guest
        self._table.admit_learner(self._guest)
        self._door.ration(self._guest, StepAside())

    def finished_games(self) -> tuple[KeptGame, ...]:
        assert self._guest
        return self._table.finished_games(self._guest)

    def record_of(self, game: str) -> wire.Record | None:
        assert self._guest
        return self._table.record_of(self._guest, game)

    def flush(self) -> None:
        self._sender.catch_up()

    async def _greet(self, hello: wire.Hello) -> None:
        if self._guest:
            raise Refusal(Reason.GREETED)
        if not hello.password or hello.token is not None:
            self._join(hello)
            return
        guesses = self._door.guesses
        async with self._door.password_check:
            if guesses.used_up(self._address):
                raise Refusal(Reason.GUESSES)
            guesses.note(self._address)  # It counts even if the peer hangs up during the hash.
            digest = await password.digest_for(self._table.setup, hello.password)
            if knows_password(self._table.setup, hello.password, digest):
                guesses.forgive_last()
        self._join(hello, digest)

    def _join(self, hello: wire.Hello, digest: str | None = None) -> None:
        if not self._encrypted:  # An heir is sent the password's digest, so it needs TLS.
            hello = replace(hello, can_host=None)
        self._guest = self._table.join(self._sender, hello, self._address, digest)
        self._door.pending.discard(self._whole)
        self._greeted.set()

    def _refuse(self, refusal: Refusal) -> None:
        table = None if self._guest else self._table.setup.id
        self._sender.send(replace(wire.Refused.of(refusal), table=table))
        if refusal.reason.code in FINAL_CODES:
            self._sender.close()
