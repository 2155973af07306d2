"""One thing that a player is offered."""

from typing import NamedTuple

from stirfry.client.model.keys import Key
from stirfry.protocol.messages import Request


class Action(NamedTuple):
    id: str
    hotkey: Key | str  # A string is a digit or a mark to show in the place of a key.
    label: str
    note: str = ""  # What pressing it would do, or why that is not possible.
    request: Request | None = None
    possible: bool = True
    final: bool = False  # It cannot be undone, so the player is asked first.

    @property
    def key(self) -> str:
        return self.hotkey.label if isinstance(self.hotkey, Key) else self.hotkey

    @property
    def at_once(self) -> bool:
        """Whether its key presses it. Otherwise the key chooses it, and Enter presses it."""
        return isinstance(self.hotkey, Key) and (self.hotkey.at_once or not self.hotkey.letter)
