"""The link to a table: it joins, comes back after a drop, and follows a change of host."""

from collections.abc import Callable
from typing import Self

import anyio
from msgspec.structs import replace

from stirfry.client.net.address import Address
from stirfry.client.net.channel import SILENCE_LIMIT, Channel, Dropped, Message, open_channel, probe
from stirfry.client.net.dial import Dial, Wire, dial_tls
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.errors import failure, refusal_text
from stirfry.client.net.finder import Finder
from stirfry.client.net.identity import Identity
from stirfry.client.net.link import Disconnected, Notice
from stirfry.client.net.outage import Outage
from stirfry.client.net.succession import CanTakeOver, Succession
from stirfry.client.net.tasks import background
from stirfry.client.net.ticket import Ticket
from stirfry.client.text.i18n import _
from stirfry.protocol.cards import Cards
from stirfry.protocol.messages import (
    Chat,
    Close,
    Leave,
    Refused,
    Rename,
    Request,
    Sit,
    Update,
    Welcome,
)
from stirfry.protocol.refusals import FINAL_CODES, Reason
from stirfry.protocol.succession import Heir, OldHost
from stirfry.protocol.text import clean

JOIN_TIME = 4.5  # Seconds from dialling to the first update.
BACKOFF = (0.0, 0.1, 0.25, 0.5, 1.0)
GOODBYE_TIME = 0.5
STEADY_TIME = 3.0  # A connection that lasted this long starts the backoff afresh.
# A host speaks every two seconds, so after a silence it has been gone for at least this long.
SURELY_GONE = SILENCE_LIMIT - 2.0
GARBLED_LIMIT = 3
PASSING_CODES = {"too_fast", "bad_frame"}  # After these refusals we connect again.


class Connection:
    """A `Link` to a host. With a `standby`, this computer offers itself as the table's heir."""

    def __init__(
        self,
        address: Address,
        name: str,
        *,
        password: str | None = None,
        watch: bool = False,
        standby: CanTakeOver | None = None,
        program: bool = False,
        dial: Dial = dial_tls,
    ) -> None:
        self.address = address  # Where the host last answered.
        self._me = Identity(name, password, watch)
        self._program = program  # A bot plays through this link.
        self._finder = Finder([address], dial)
        self._succession = Succession()
        self._standby = standby
        self._ticket: Ticket | None = None
        self._channel: Channel | None = None  # Set while online.
        self._outage: Outage | None = None
        self._setbacks = self._garbled = 0
        self._left = self.closed_table = False
        self.handed_to: Heir | None = None
        self._unsent_close: Close | None = None
        self._running: anyio.CancelScope | None = None

    @classmethod
    def to(
        cls,
        table: NearbyTable,
        name: str,
        *,
        password: str | None = None,
        watch: bool = False,
        standby: CanTakeOver | None = None,
    ) -> Self:
        """Join a table that was found nearby, by whichever of its addresses works."""
        link = cls(table.addresses[0], name, password=password, watch=watch, standby=standby)
        link._finder.addresses, link._me.table = table.addresses, table.id
        return link

    def host_with(self, ticket: Ticket) -> None:
        """Be the hosting player of the table that runs on this computer."""
        self._ticket, self._finder.addresses = ticket, [ticket.address]
        self._me.token = ticket.token
        self._me.pin(ticket.fingerprint)

    @property
    def hosting(self) -> bool:
        return self._ticket is not None

    @property
    def table(self) -> str | None:
        """The table's id."""
        return self._me.table

    # What the player can do. Each returns at once.

    def send(self, request: Request) -> bool:
        if isinstance(request, Chat):
            request = Chat(clean(request.text), request.taunt)
        sent = self._channel is not None and self._channel.send(request)
        if isinstance(request, Rename):
            self._me.renaming(request.name, self._succession.room)
        elif isinstance(request, Leave):
            self._stop()
        return sent

    def close_table(self) -> None:
        self._close(hand_over=False)

    def hand_over(self) -> None:
        self._close(hand_over=True)

    def close_now(self) -> None:
        """Close this computer's table. Call it only after the event loop has ended."""
        if self._ticket:
            self.closed_table = True
            anyio.run(self._ticket.close_table)

    def carry_on(self) -> None:
        """Take up the offer of `Offline.offer`."""
        if self._outage:
            self._outage.carry_on()

    def join_other(self) -> None:
        """Give up waiting, for the table of `Offline.other_table`."""
        if self._outage:
            self._outage.join_other()

    def _close(self, hand_over: bool) -> None:
        if self._ticket:
            self.closed_table = True
            self.handed_to = next(iter(self._succession.others), None) if hand_over else None
            close = Close(self._ticket.key, hand_over or None)
            if not (self._channel and self._channel.send(close)):
                self._unsent_close = close
        self._stop()

    def _stop(self) -> None:
        """Let the host hang up first, because closing with unread input can lose our goodbye."""
        self._left = True
        if self._running:
            self._running.deadline = anyio.current_time() + (GOODBYE_TIME if self._channel else 0)

    # Staying at the table

    async def run(self, on_notice: Callable[[Notice], None]) -> None:
        self._tell = on_notice
        try:
            with anyio.CancelScope() as self._running:
                if not self._left:
                    await self._stay()
        finally:
            self._me.release()
        if self._ticket and self._unsent_close:
            await self._ticket.close_table(bool(self._unsent_close.hand_over))

    async def _stay(self) -> None:
        # The hosting player's table is known to be there, however busy their machine is.
        seconds = JOIN_TIME * (2 if self.hosting else 1)
        deadline = anyio.current_time() + seconds
        try:
            wire = await self._finder.reach_host(self._me.fingerprint, seconds)
            outage = await self._visit(wire, deadline)
        except Dropped:
            raise failure("not_stirfry", self.address) from None
        async with background() as tasks:
            while not self._left:
                self._outage = outage
                outage.report()
                tasks.start_soon(outage.watch)
                outage = await self._come_back(outage)

    async def _visit(self, wire: Wire, deadline: float, hand: Cards | None = None) -> Outage:
        """Try each token that may be ours, and then none. Once in, listen until the link drops.

        Raises Dropped or Disconnected if we do not get in, and Disconnected if we are sent away.
        """
        me = self._me
        while True:
            self.address = wire.address
            if me.must_know_table(wire):
                me.table = (await probe(wire, deadline)).table or ""
            else:
                async with open_channel(wire) as channel:
                    answer = await self._greet(channel, deadline, hand)
                    if isinstance(answer, Update):
                        return await self._listen(channel, answer)
                self._refused_at_the_door(answer)
            seconds = deadline - anyio.current_time()
            wire = await self._finder.reach(wire.address, [wire.fingerprint], seconds)

    async def _greet(
        self, channel: Channel, deadline: float, hand: Cards | None
    ) -> Update | Refused:
        at_home = self._ticket is not None and self._ticket.address == self.address
        offer = self._standby.offer(self.address) if self._standby and not at_home else None
        hello = self._me.hello(channel.wire)
        channel.send(replace(hello, can_host=offer, hand=hand, program=self._program or None))
        welcome = None
        with anyio.CancelScope(deadline=deadline):
            while True:
                match message := await channel.receive():
                    case Welcome():
                        welcome = message
                    case Update() if welcome:
                        self._arrive(welcome, channel, message)
                        return message
                    case Refused():
                        return message
        raise Dropped

    def _refused_at_the_door(self, refused: Refused) -> None:
        """Returns if it is worth trying another token, or none. Otherwise it raises."""
        me, outage = self._me, self._outage
        if refused.code != "bad_token" or me.token is None:
            raise self._sent_away(refused)
        if outage and me.settled and refused.table != me.table and not outage.wants_other_table:
            outage.met_other_table()
            raise Dropped
        if outage and outage.wants_other_table:
            self._ticket = None
        me.drop_token(refused)

    def _arrive(self, welcome: Welcome, channel: Channel, update: Update) -> None:
        me, view, wire = self._me, update.view, channel.wire
        came_to_play = me.stored and me.stored.watch and not me.watch  # Last time they watched.
        if came_to_play and (view.seat is None or view.players[view.seat].idle):
            channel.send(Sit(True))
        if self._ticket and self._ticket.address != wire.address:
            self._ticket = None
        me.welcomed(welcome, wire)
        self._finder.found_at(wire.address)
        if self._outage:
            self._outage.end()
            self._outage = None

    async def _listen(self, channel: Channel, message: Message) -> Outage:
        self._channel, since = channel, anyio.current_time()
        drop, handed_over = Dropped(), False
        try:
            while not (isinstance(message, Refused) and message.code in FINAL_CODES):
                self._hear(message, channel.wire)
                message = await channel.receive()
            handed_over = message.reason == Reason.MOVED and bool(self._succession.room.heirs)
            if not (handed_over or self._left or message.code in PASSING_CODES):
                raise self._sent_away(message)
        except Dropped as caught:
            drop = caught
        finally:
            self._channel = None
        now = anyio.current_time()
        if now - since > STEADY_TIME:
            self._garbled = self._setbacks = 0
        self._count_nonsense(drop)
        parts = self._me, self._finder, self._succession, self._tell
        silent_for = SURELY_GONE if drop.silent else 0.0
        outage = Outage(*parts, silent_for=silent_for, handed_over=handed_over)
        outage.old_host = self._old_host() if handed_over else None
        return outage

    def _old_host(self) -> OldHost:
        return OldHost(self.address.host, self.address.port, self._me.fingerprint or "")

    def _hear(self, message: Message, wire: Wire) -> None:
        if isinstance(message, Welcome):
            self._me.welcomed(message, wire)
            self._me.keep(self._succession.room)
            return
        if isinstance(message, Update):
            self._succession.hear(message)
            if message.room:
                self._me.distrust(message.room.removed_heirs)
                self._me.keep(message.room)
        if not self._left:
            self._tell(message)

    def _sent_away(self, refused: Refused) -> Disconnected:
        if refused.code == "kicked":
            self._me.drop_token(refused)
        if self._me.password and refused.code == "password":
            return Disconnected("password", _("That password is wrong. Ask the host for it again."))
        return Disconnected(refused.code, refusal_text(refused), refused.reason or "")

    def _count_nonsense(self, drop: Dropped) -> None:
        if drop.garbled:
            self._garbled += 1
        if self._garbled >= GARBLED_LIMIT:
            raise failure("lost", self.address) from None

    async def _come_back(self, outage: Outage) -> Outage:
        """Try for as long as it takes: the host may be asleep, or waiting to be resumed."""
        while True:
            if outage.wants_to_host and self._standby:
                if ticket := await outage.take_over(self._standby):
                    self.host_with(ticket)
                self._setbacks = 0
            reached = await outage.redial(BACKOFF[min(self._setbacks, len(BACKOFF) - 1)])
            self._setbacks += 1
            if reached is None:
                continue
            try:
                return await self._visit(reached[0], anyio.current_time() + JOIN_TIME, reached[1])
            except Dropped as drop:
                self._count_nonsense(drop)
            except Disconnected as error:
                handed_over = error.reason == Reason.MOVED and self._succession.room.heirs
                if error.code in {*FINAL_CODES, "lost"} - PASSING_CODES and not handed_over:
                    raise
                if handed_over:
                    outage.old_host = self._old_host()
