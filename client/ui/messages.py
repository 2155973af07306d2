"""What a screen or a widget can ask of the app."""

from dataclasses import dataclass

from textual.message import Message

from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.protocol.messages import Request


@dataclass
class Send(Message):
    """Send this to the host."""

    request: Request


@dataclass
class Prefer(Message):
    """Change these preferences, with effect at once, and remember them."""

    changes: dict[str, object]


@dataclass
class Join(Message):
    """Try to join this table."""

    place: Address | NearbyTable


class CarryOn(Message):
    """Take the table over from a host that is gone."""


class JoinOther(Message):
    """Stop waiting for this table, and join the one that its host has opened."""


class GameSeen(Message):
    """The winning dish has been seen."""


@dataclass
class Call(Message):
    """Get the player's attention. `title` goes to the terminal, so no player may have typed it."""

    title: str
    ring: bool = False
