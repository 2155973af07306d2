"""A place at a table across the network: join, pin, answer pings, and come back after a drop."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

import anyio

from stirfry.client.net.address import Address
from stirfry.client.net.dial import Dial, Wire, dial_tls, first_of
from stirfry.client.net.discovery import DiscoveryOff, NearbyTable, browse
from stirfry.client.net.errors import failure, refusal_text
from stirfry.client.net.inbox import Dropped, Inbox, Message
from stirfry.client.net.link import Disconnected, Notice, Offline
from stirfry.client.store.tokens import SeatTokens
from stirfry.client.text.i18n import _
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import (
    VERSIONS,
    Chat,
    Hello,
    Leave,
    Refused,
    Request,
    Sit,
    Update,
    Welcome,
)
from stirfry.protocol.refusals import FINAL_CODES
from stirfry.protocol.text import clean, clean_name

JOIN_TIME = 4.5  # Seconds from dialling to the first update.
REDIAL_TIME = 3.0  # Shorter, because TCP's own retries slow down just when the Wi-Fi is back.
BACKOFF = (0.0, 0.1, 0.25, 0.5, 1.0)
SEARCH_AFTER = 2.0  # Offline for this long, look for the table at other addresses too.
SEARCH_AGAIN = 30.0
GOODBYE_TIME = 0.5
STEADY_TIME = 3.0  # A connection that lasted this long starts the backoff afresh.
STRANGER_LIMIT = 30  # Dials in a row that meet another certificate, before giving up.
GARBLED_LIMIT = 3
TOKEN_LIMIT = 5  # Stored seats tried in one join.
PASSING_CODES = ("too_fast", "bad_frame")  # These end a connection, but not the stay.


class Connection:
    """A `Link` to a host. `token` and `fingerprint` are known only to the hosting player."""

    def __init__(
        self,
        address: Address,
        name: str,
        *,
        password: str | None = None,
        watch: bool = False,
        token: str | None = None,
        fingerprint: str | None = None,
        dial: Dial = dial_tls,
    ) -> None:
        self.address = address  # Where the host last answered.
        self._addresses: Sequence[Address] = (address,)
        self._name = clean_name(name)
        self._password = password and password.encode(errors="replace").decode()
        self._watch = watch
        self._token = token
        self._fingerprint = fingerprint
        self._dial = dial
        self._table: str | None = None
        self._tokens = SeatTokens(self._name, watch)
        self._wire: Wire | None = None  # Set while online.
        self._stayed = False  # Once welcomed, no other stored seat can be ours.
        self._wants_seat = False
        self._setbacks = 0
        self._left = False
        self._stay: anyio.CancelScope | None = None

    @classmethod
    def to(
        cls, table: NearbyTable, name: str, *, password: str | None = None, watch: bool = False
    ) -> Self:
        """Join a table that was found nearby, by whichever of its addresses works."""
        connection = cls(table.addresses[0], name, password=password, watch=watch)
        connection._addresses, connection._table = table.addresses, table.id
        return connection

    def send(self, request: Request) -> bool:
        if isinstance(request, Chat):
            request = Chat(clean(request.text), request.taunt)
        sent = self._wire is not None and self._wire.send(encode(request))
        if isinstance(request, Sit) and sent:
            self._wants_seat = request.on
        elif isinstance(request, Leave):
            self._left = True
            if self._stay:
                self._stay.cancel()
        return sent

    async def run(self, on_notice: Callable[[Notice], None]) -> None:
        try:
            with anyio.CancelScope() as self._stay:
                if not self._left:
                    await self._stay_seated(on_notice)
        except Disconnected as error:
            if error.code == "kicked":
                self._tokens.forget()
            raise
        finally:
            self._tokens.release()

    async def _stay_seated(self, on_notice: Callable[[Notice], None]) -> None:
        # The hosting player's table is known to be there, however busy their machine is.
        deadline = anyio.current_time() + JOIN_TIME * (2 if self._fingerprint else 1)
        try:
            inbox, update = await self._join(await self._reach(deadline), deadline)
        except Dropped:
            raise failure("not_stirfry", self.address) from None
        garbled = 0
        while True:
            since = anyio.current_time()
            try:
                await self._listen(inbox, update, on_notice)
            except Dropped as drop:
                if anyio.current_time() - since > STEADY_TIME:
                    garbled = self._setbacks = 0
                garbled += drop.garbled
            if garbled >= GARBLED_LIMIT:
                raise failure("lost", self.address)
            on_notice(Offline())
            inbox, update = await self._rejoin()

    async def _listen(
        self, inbox: Inbox, message: Message, on_notice: Callable[[Notice], None]
    ) -> None:
        wire = self._wire = inbox.wire
        dropped = False
        try:
            if self._wants_seat:
                self.send(Sit(True))
            while not self._left:
                if isinstance(message, Welcome):
                    self._welcomed(message, wire)
                elif isinstance(message, Refused) and message.code in FINAL_CODES:
                    raise Dropped if message.code in PASSING_CODES else self._refused(message)
                else:
                    on_notice(message)
                message = await inbox.next()
            await anyio.sleep_forever()
        except Dropped:
            dropped = True
            raise
        finally:
            self._wire = None
            try:
                if self._left:
                    await _hear_out(wire)
            finally:
                wire.close(abort=dropped)

    async def _join(self, wire: Wire, deadline: float) -> tuple[Inbox, Update]:
        """Greet the host with each token that may be ours, and at last with none."""
        tried: list[str] = []
        while True:
            token, certain = self._token, True
            if token is None and len(tried) < TOKEN_LIMIT and not self._stayed:
                port = wire.address.port
                if seat := self._tokens.claim(wire.fingerprint, port, self._table, tried):
                    token, certain = seat.token, seat.port == port or seat.table == self._table
            answer = await self._greet(inbox := Inbox(wire), token, deadline)
            if isinstance(answer, Update):
                return inbox, answer
            if answer.code != "bad_token" or token is None:
                raise self._refused(answer)
            tried.append(token)
            self._token = None
            if certain:  # Else it may still be good at another table of the same computer.
                self._tokens.forget()
            self._tokens.release()
            wire = await self._open(wire.address, deadline)

    async def _greet(self, inbox: Inbox, token: str | None, deadline: float) -> Update | Refused:
        """Say hello. The wire stays open only if the answer is an update."""
        wire, welcomed, joined = inbox.wire, False, False
        self.address = wire.address
        watch = (self._watch and token is None) or None
        try:
            wire.send(encode(Hello(VERSIONS, self._name, token, self._password, watch)))
            with anyio.CancelScope(deadline=deadline):
                while True:
                    match await inbox.next():
                        case Welcome() as welcome:
                            self._token = token
                            self._welcomed(welcome, wire)
                            welcomed = True
                        case Update() as update if welcomed:
                            joined = True
                            return update
                        case Refused() as refused:
                            return refused
            raise Dropped
        finally:
            if not joined:  # A hello that arrived late would unseat our next connection.
                wire.close(abort=True)

    def _welcomed(self, welcome: Welcome, wire: Wire) -> None:
        self._fingerprint, self._table, self._stayed = wire.fingerprint, welcome.table, True
        if welcome.token and welcome.token != self._token:
            self._tokens.forget()
        self._token = welcome.token or self._token
        if self._token:
            self._wants_seat = False
            self._tokens.keep(self._token, wire.fingerprint, welcome.table, wire.address.port)

    def _refused(self, refused: Refused) -> Disconnected:
        if self._password and refused.code == "password":
            return Disconnected("password", _("That password is wrong. Ask the host for it again."))
        return Disconnected(refused.code, refusal_text(refused))

    async def _rejoin(self) -> tuple[Inbox, Update]:
        """Try for as long as it takes: the host may be asleep, or waiting to be resumed."""
        async with anyio.create_task_group() as group:
            group.start_soon(self._search)
            outcome: tuple[Inbox, Update] | Disconnected
            try:
                outcome = await self._redial()
            except Disconnected as error:
                outcome = error  # Raised here, it would reach the caller wrapped in a group.
            group.cancel_scope.cancel()
        if isinstance(outcome, Disconnected):
            raise outcome
        return outcome

    async def _redial(self) -> tuple[Inbox, Update]:
        strangers = garbled = 0
        while True:
            await anyio.sleep(BACKOFF[min(self._setbacks, len(BACKOFF) - 1)])
            self._setbacks += 1
            try:
                wire = await self._reach(anyio.current_time() + REDIAL_TIME)
                return await self._join(wire, anyio.current_time() + JOIN_TIME)
            except Dropped as drop:
                garbled += drop.garbled
                if garbled >= GARBLED_LIMIT:
                    raise failure("lost", self.address) from None
            except Disconnected as error:
                strangers = strangers + 1 if error.code == "certificate" else 0
                final = error.code in FINAL_CODES and error.code not in PASSING_CODES
                if final or strangers >= STRANGER_LIMIT:
                    raise

    async def _search(self) -> None:
        """Follow a host that has moved. Its certificate decides whether it is really ours."""
        known = self._addresses

        def consider(tables: list[NearbyTable]) -> None:
            for table in tables:
                if table.id == self._table:
                    self._addresses = list(dict.fromkeys([*table.addresses, *known]))[:12]

        await anyio.sleep(SEARCH_AFTER)
        while True:
            with suppress(DiscoveryOff):  # Perhaps only until the Wi-Fi is back.
                await browse(consider)
            await anyio.sleep(SEARCH_AGAIN)

    async def _reach(self, deadline: float) -> Wire:
        return await first_of([partial(self._open, place, deadline) for place in self._addresses])

    async def _open(self, address: Address, deadline: float) -> Wire:
        wire = await self._dial(address, deadline)
        if self._fingerprint not in (None, wire.fingerprint):
            wire.close()
            raise failure("certificate", address)
        return wire


async def _hear_out(wire: Wire) -> None:
    """Let the host hang up first: closing on unread bytes can destroy our goodbye."""
    with anyio.move_on_after(GOODBYE_TIME, shield=True):
        while await wire.receive():
            pass
