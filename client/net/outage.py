"""The time without a host: redialling it, waiting for its heirs, or taking the table over."""

from collections.abc import Callable

import anyio

from stirfry.client.net.channel import probe
from stirfry.client.net.dial import Wire
from stirfry.client.net.finder import Finder
from stirfry.client.net.identity import Identity
from stirfry.client.net.link import Disconnected, Offline
from stirfry.client.net.succession import CanTakeOver, Succession
from stirfry.client.net.tasks import background
from stirfry.client.net.ticket import Ticket
from stirfry.client.text.failure import Failure
from stirfry.protocol.cards import Cards
from stirfry.protocol.succession import HEIR_WAIT, OldHost

# TCP waits longer and longer between its retries, so a fresh dial finds a returning host sooner.
REDIAL_TIME = 3.0
FOLLOW_TIME = 1.5  # Shorter still once heirs are dialled too, so that they are followed soon.
FOLLOW_PAUSE = 0.5
STRANGER_LIMIT = 30  # Dials in a row that meet another certificate, before giving up.


class Outage:
    def __init__(
        self,
        me: Identity,
        finder: Finder,
        succession: Succession,
        tell: Callable[[Offline], None],
        *,
        silent_for: float,
        handed_over: bool,
    ) -> None:
        self._me, self._finder, self._succession, self._tell = me, finder, succession, tell
        self._handed_over = handed_over
        # After a hand-over the first heir's turn comes at once.
        self._began = anyio.current_time() - (HEIR_WAIT if handed_over else silent_for)
        self.old_host: OldHost | None = None  # Set once it has said that it handed the table over.
        self._told: Offline | None = None
        self._other_table = self._starting = False
        self._trouble = ""
        self._strangers = 0
        self._dialling, self._watching = anyio.CancelScope(), anyio.CancelScope()
        self.wants_other_table = self.wants_to_host = False

    @property
    def _seconds(self) -> float:
        return anyio.current_time() - self._began

    async def watch(self) -> None:
        """Until `end`: listen for the table elsewhere, and tell the player of each heir's turn."""
        with self._watching:
            async with background() as tasks:
                tasks.start_soon(self._finder.listen_for, self._me.table)
                while True:
                    await anyio.sleep(HEIR_WAIT - self._seconds % HEIR_WAIT + 0.001)
                    self.report()
                    if self._succession.others and self._seconds < 2 * HEIR_WAIT:
                        self._dialling.cancel()  # Start again, so as to dial the heirs too.

    def end(self) -> None:
        self._watching.cancel()

    def report(self) -> None:
        heir, offer = self._succession.turn_after(self._seconds)
        offer = offer and not self._starting
        room, first_turn = self._succession.room, self._seconds < 2 * HEIR_WAIT
        handed_by = (room.hosting or "") if self._handed_over and first_turn else ""
        news = Offline(self._other_table, heir, offer, self._starting, self._trouble, handed_by)
        if news != self._told and not self._watching.cancel_called:
            self._told = news
            self._tell(news)

    def met_other_table(self) -> None:
        self._other_table = True
        self.report()

    def join_other(self) -> None:
        if self._other_table:
            self.wants_other_table = True
            self._dialling.cancel()

    def carry_on(self) -> None:
        if self._told and self._told.offer:
            self.wants_to_host = True
            self._dialling.cancel()

    async def take_over(self, standby: CanTakeOver) -> Ticket | None:
        """None if no host could be started. The player is told why, and may try again."""
        self._starting = True
        self.report()
        known, hand = self._succession.known, self._succession.hand
        try:
            return await standby.take_over(known, hand, self._me.token or "", self.old_host)
        except Failure as error:
            self._starting, self._trouble = False, str(error)
            self.report()
            return None
        finally:
            self.wants_to_host = False

    async def redial(self, pause: float) -> tuple[Wire, Cards | None] | None:
        """Dial once, and return a wire and the hand to bring. Raises Disconnected to give up.

        The old host comes first, however long it has been gone: an heir that answers meanwhile
        is told nothing until this try of the host has failed. Only a host that has itself sent us
        to its heirs comes second, since it goes on answering while it waits for them.
        """
        heirs = self._succession.others if self._seconds >= HEIR_WAIT else []
        found: list[Wire] = []

        async def look_for_heir() -> None:
            if wire := await self._finder.reach_heir(heirs, self._me.table, FOLLOW_TIME):
                found.append(wire)

        try:
            with anyio.CancelScope() as self._dialling:
                await anyio.sleep(min(pause, FOLLOW_PAUSE) if heirs else pause)
                async with background() as tasks:
                    looking = tasks.start_soon(look_for_heir) if heirs else None
                    if looking and self.old_host:
                        await looking
                        if found:
                            return found.pop(), self._succession.hand
                    if wire := await self._reach_host(heirs_next=bool(heirs)):
                        return wire, None
                    if looking:
                        await looking
                if found:
                    return found.pop(), self._succession.hand
            return None
        finally:
            for unused in found:
                await unused.close()

    async def _reach_host(self, heirs_next: bool) -> Wire | None:
        me, seconds = self._me, FOLLOW_TIME if heirs_next else REDIAL_TIME
        try:
            wire = await self._finder.reach_host(me.fingerprint, seconds)
            self._strangers = 0
            if heirs_next and self._other_table and not self.wants_other_table:
                if (await probe(wire, anyio.current_time() + seconds)).table != me.table:
                    return None
                return await self._finder.reach_host(me.fingerprint, seconds)
            return wire
        except Disconnected as error:
            stranger = error.code == "certificate" and not self._succession.room.heirs
            self._strangers = self._strangers + 1 if stranger else 0
            if self._strangers >= STRANGER_LIMIT:
                raise
            self._other_table = self.wants_other_table = False
            self.report()
            return None
