"""Those at a table, and how it reaches them."""

import hmac
from dataclasses import dataclass
from typing import Protocol

from stirfry.protocol.messages import HostMessage
from stirfry.protocol.view import Level


class Inbox(Protocol):
    """Neither method may block, or call back into the table."""

    def send(self, message: HostMessage) -> None: ...

    def close(self) -> None:
        """Deliver what was sent, then hang up."""


class Outlet(Inbox, Protocol):
    """A person's connection."""

    @property
    def round_trip(self) -> float:
        """Seconds, by the last few pings."""

    @property
    def quiet(self) -> bool:
        """Whether it has missed pings, though not yet enough to count as gone."""


@dataclass(eq=False)
class Guest:
    """One connection or one bot, seated or watching."""

    name: str
    inbox: Inbox
    line: Outlet | None = None  # The same as `inbox` for a person; a bot has none.
    seat: "Seat | None" = None
    new: bool = True  # Has yet to get the room and the log.
    asks_for: "Seat | None" = None
    gone: bool = False  # Whatever it still sends, and its hanging up, change nothing.


@dataclass(eq=False)
class Seat:
    name: str
    token: str | None = None  # A person's seat has a token,
    level: Level | None = None  # and a bot's has a level.
    hosting: bool = False
    wins: int = 0
    guest: Guest | None = None
    stand_in: Guest | None = None
    expected: bool = False  # Kept for the hosting player, who has not come yet.
    grace_ends: float | None = None  # Set from a drop until the table stops waiting.
    ready: bool = False
    passing: bool = False

    @property
    def player(self) -> Guest | None:
        """Whoever plays this seat now."""
        return self.guest or self.stand_in

    @property
    def absent(self) -> bool:
        return self.token is not None and self.guest is None


def same_secret(ours: str | None, theirs: str) -> bool:
    """Compare in constant time."""
    return ours is not None and hmac.compare_digest(ours.encode(), theirs.encode(errors="replace"))
