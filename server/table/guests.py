"""A guest is one connection, or one running bot: whom the table talks to at this moment."""

from typing import Protocol

from stirfry.protocol.messages import VERSIONS, HostMessage, Refused, Welcome
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.succession import CanHost
from stirfry.protocol.view import Room


class Recipient(Protocol):
    """Neither method may block, or call back into the table."""

    def send(self, message: HostMessage) -> None: ...

    def close(self) -> None:
        """Deliver what was sent, then hang up."""


class Outlet(Recipient, Protocol):
    """A connection over the network."""

    @property
    def round_trip(self) -> float:
        """Seconds, by the last few pings."""

    @property
    def quiet(self) -> bool:
        """Whether it has missed pings, though not yet enough to count as gone."""


class Guest:
    def __init__(
        self, recipient: Recipient, outlet: Outlet | None = None, token: str | None = None
    ) -> None:
        """`outlet` is `recipient` again for a connection, and None for a bot."""
        self.send = recipient.send
        self.outlet = outlet
        self.token = token  # In clear only here, and only while connected.
        self.room: Room | None = None  # As last told. None: the log and the chat are due too.
        self.gone = False  # Whatever it still sends, and its hanging up, change nothing.
        self.sends_shown = False
        self.can_host: CanHost | None = None
        self.address = ""
        self.recipient = recipient
        self._welcome_due = outlet is not None

    @property
    def name(self) -> str:
        """As it was last told."""
        return self.room.you if self.room else ""

    @property
    def quiet(self) -> bool:
        return self.outlet is not None and self.outlet.quiet

    def start_afresh(self, *, welcome: bool) -> None:
        """It sees the table from another place, so it is told everything again."""
        self.room = None
        self._welcome_due |= welcome

    def welcome(self, table: str) -> None:
        """Send the welcome, if one is due."""
        if self._welcome_due:
            self._welcome_due = False
            self.send(Welcome(VERSIONS[-1], table, self.token))

    def note_room(self, room: Room) -> None:
        self.room = room

    def note_heir(self, can_host: CanHost | None, address: str) -> None:
        self.can_host, self.address = can_host, address

    def note_shown(self) -> None:
        self.sends_shown = True

    def dismiss(self, reason: Reason | None = None) -> None:
        if reason:
            self.send(Refused.of(Refusal(reason)))
        self.recipient.close()
        self.gone = True
