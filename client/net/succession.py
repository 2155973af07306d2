"""What a client remembers so that its table can carry on after a change of host."""

from collections import deque
from typing import Protocol

from stirfry.client.net.address import Address
from stirfry.client.net.ticket import Ticket
from stirfry.protocol.cards import Cards, in_order
from stirfry.protocol.events import Discarded, Event, Started, Talk
from stirfry.protocol.messages import Update
from stirfry.protocol.succession import HEIR_WAIT, CanHost, Heir, OldHost
from stirfry.protocol.view import Phase, Room, Settings

LOG_LIMIT = 5000  # A host remembers this many events too.


class CanTakeOver(Protocol):
    """A computer that can run a host."""

    def offer(self, table: Address) -> CanHost | None:
        """How it would carry on the table at this address."""

    async def take_over(
        self, known: Update, hand: Cards | None, token: str, old_host: OldHost | None = None
    ) -> Ticket:
        """Open the table that `known` describes, with its room and log. Raises Failure."""


class Succession:
    def __init__(self) -> None:
        self.room = Room(Settings())
        self._last: Update | None = None
        self._log: deque[Event] = deque(maxlen=LOG_LIMIT)

    def hear(self, update: Update) -> None:
        self._last, self.room = update, update.room or self.room
        if update.log is not None or update.view.phase is Phase.LOBBY:
            self._log.clear()
        for event in (update.log or ()) + update.events:
            if isinstance(event, Started):
                self._log.clear()
            if not isinstance(event, Talk):
                self._log.append(event)

    @property
    def known(self) -> Update:
        """All that this client knows of the table."""
        assert self._last
        return Update(self._last.view, (), self.room, tuple(self._log), proofs=self._last.proofs)

    @property
    def hand(self) -> Cards | None:
        """The cards to bring to a new host, with those of our open claim, which is taken back."""
        view = self.known.view
        if not view.playing or view.seat is None:
            return None
        if view.window and view.active == view.seat:
            claims = (event for event in reversed(self._log) if isinstance(event, Discarded))
            return in_order(view.hand + next((claim.cards or () for claim in claims), ()))
        return view.hand or None

    @property
    def others(self) -> list[Heir]:
        return [heir for heir in self.room.heirs if heir.name != self.room.you]

    def turn_after(self, seconds: float) -> tuple[str, bool]:
        """After so long without a host: the latest heir whose turn has come, and if ours has."""
        due = [heir.name for heir in self.room.heirs[: int(seconds // HEIR_WAIT)]]
        return due[-1] if due else "", self.room.you in due and self.room.bequest is not None
