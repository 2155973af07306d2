"""A private screen, such as the lesson. A page shows it in place of the table, until the deal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from itertools import count

from msgspec.structs import replace

from stirfry.client.present.blocks import Actions
from stirfry.client.present.game import game
from stirfry.client.present.scene import Guide, Scene
from stirfry.client.present.situation import Heard, Situation
from stirfry.protocol.events import Event, Talk
from stirfry.protocol.messages import Move, Update
from stirfry.protocol.page import Display

# No real table counts so far. So a tap on a private screen is never taken for a move in the real
# game, though the deal may come while the tap is on its way.
FIRST_REV = 2**30
_revs = count(FIRST_REV)


class Aside(ABC):
    """It is drawn as the ordinary table, with a `Guide` above it."""

    def __init__(self) -> None:
        self.heard = Heard()
        self.news: list[Event] = []  # The page has yet to be told these.

    def show(self, update: Update) -> None:
        """The page puts its picks down, and may answer an open claim afresh."""
        self.heard.apply(replace(update, view=replace(update.view, rev=next(_revs))))
        self.news += (event for event in update.events if not isinstance(event, Talk))

    def situation(self, page: Display) -> Situation:
        heard = self.heard
        return Situation(heard.view, heard.room, heard.log, page=replace(page, tips=None))

    def over(self, real: Scene, page: Display) -> Scene:
        """The real table's alerts stay, as they may need an answer."""
        now = self.situation(page)
        shown = replace(game(now), hints=False, actions=self.buttons())
        if shown.actions:
            shown = replace(shown, moves=None)
        return replace(real, game=shown, lobby=None, guide=self.guide(now))

    @property
    @abstractmethod
    def place(self) -> str:
        """How far the reader has come. After a reload, it is opened again at this place."""

    @abstractmethod
    def guide(self, now: Situation) -> Guide: ...

    @abstractmethod
    def buttons(self) -> Actions:
        """What takes the place of the moves, if anything. One that sends `Choose` is `press`ed."""

    @abstractmethod
    def press(self, action: str) -> None: ...

    @abstractmethod
    def play(self, move: Move) -> None:
        """The reader's move or answer to a claim. It must `show` something, or the page waits."""


# By name. Each is opened with the reader's name, and a `place` or else "".
Asides = Mapping[str, Callable[[str, str], Aside]]
