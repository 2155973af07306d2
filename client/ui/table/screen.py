"""The screen on which a game is played."""

from dataclasses import dataclass

from textual.message import Message
from textual.screen import Screen

from stirfry.client.settings import Preferences
from stirfry.client.sitting import Sitting


class TableScreen(Screen[None]):
    class Finished(Message):
        """The winning dish has been seen."""

    @dataclass
    class Leaving(Message):
        close_table: bool

    def __init__(self, sitting: Sitting, prefs: Preferences) -> None:
        super().__init__()
        self.sitting = sitting
        self.prefs = prefs

    def action_leave(self) -> None:
        self.post_message(self.Leaving(close_table=False))
