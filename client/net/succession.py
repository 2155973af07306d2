"""What a client remembers so that its table can carry on after a change of host."""

from collections import deque
from typing import Protocol

from stirfry.client.net.address import Address
from stirfry.client.net.ticket import Ticket
from stirfry.protocol.cards import Cards
from stirfry.protocol.events import Event, Started, Talk
from stirfry.protocol.messages import EVENT_LIMIT, Update
from stirfry.protocol.succession import HEIR_WAIT, CanHost, Heir, OldHost
from stirfry.protocol.view import Phase, Room, Settings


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
        self._log: deque[Event] = deque(maxlen=EVENT_LIMIT)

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
        view = self.known.view
        return (view.hand_for_heir(self._log) or None) if view.playing else None

    @property
    def others(self) -> list[Heir]:
        return [heir for heir in self.room.heirs if heir.name != self.room.you]

    def turn_after(self, seconds: float) -> tuple[str, bool]:
        """After so long without a host: the latest heir whose turn has come, and if ours has."""
        due = [heir.name for heir in self.room.heirs[: int(seconds // HEIR_WAIT)]]
        return due[-1] if due else "", self.room.you in due and self.room.bequest is not None
