"""One thing that a player is offered."""

from typing import NamedTuple

from stirfry.protocol.messages import Request


class Action(NamedTuple):
    id: str
    key: str
    label: str
    note: str = ""  # What pressing it would do, or why that is not possible.
    request: Request | None = None
    possible: bool = True
    at_once: bool = False  # Its key presses it; any other only chooses it, for Enter to press.
    final: bool = False  # It cannot be undone, so its note is put as a question first.
