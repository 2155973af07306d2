"""A guest is something that the table sends messages to: one connection, or one running bot."""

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
        """In seconds, as measured by the last few pings."""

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
        self.token = token  # The table keeps only a hash of it once the connection has ended.
        self.room: Room | None = None  # As last sent. While None, the log and the chat are due too.
        self.gone = False  # Whatever it still sends, and its hanging up, change nothing.
        self.sends_shown = False
        self.wants_last_record = False
        self.can_host: CanHost | None = None
        self.address = ""
        self.recipient = recipient
        self._welcome_due = outlet is not None

    @property
    def name(self) -> str:
        """The name that it was last sent as its own."""
        return self.room.you if self.room else ""

    @property
    def quiet(self) -> bool:
        return self.outlet is not None and self.outlet.quiet

    def start_afresh(self, *, welcome: bool) -> None:
        """Have the log and the room sent again, because its seat or its name has changed."""
        self.room = None
        self._welcome_due |= welcome

    def welcome(self, table: str) -> None:
        if self._welcome_due:
            self._welcome_due = False
            self.send(Welcome(VERSIONS[-1], table, self.token))

    def dismiss(self, reason: Reason | None = None) -> None:
        if reason:
            self.send(Refused.of(Refusal(reason)))
        self.recipient.close()
        self.gone = True
