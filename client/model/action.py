"""One thing that a player is offered."""

from typing import NamedTuple

from stirfry.protocol.messages import Request


class Action(NamedTuple):
    id: str
    key: str  # As the button shows it.
    label: str
    note: str = ""  # What pressing it would do, or why that is not possible.
    request: Request | None = None
    possible: bool = True
    at_once: bool = False  # Its key presses it. Otherwise the key chooses it, and Enter presses it.
    final: bool = False  # It cannot be undone, so the player is asked first.
