"""What this client knows of its table: the latest of all that the host has said."""

from dataclasses import dataclass
from typing import Literal

from stirfry.client.model.presented import Presented
from stirfry.client.net.link import Notice, Offline
from stirfry.client.present.evening import closed
from stirfry.client.present.situation import NO_VIEW, Heard, Situation, played
from stirfry.protocol.messages import Record, Update
from stirfry.protocol.view import Phase

NAME_CELLS = 16  # The width to which a name in a sentence is cut.
Showing = Literal["lobby", "table", "recap", "podium"]


@dataclass
class Draft:
    """The line of chat that is being typed. It outlives every screen."""

    text: str = ""
    open: bool = False  # Whether keys go to the chat.


class TableModel(Heard):
    def __init__(self) -> None:
        super().__init__()
        self.hosting = False  # This computer runs the table, and its host is answering.
        self.record: Record | None = None  # The last game that ended here.
        self.result: Record | None = None  # That record until the next deal, if we saw its game.
        self.dish_is_up = False  # A game has just ended, and the player has not moved on yet.
        self.wish: Showing | None = None  # Where the player has gone since then.
        self.notices: list[str] = []  # For the player to read. Whoever shows one takes it out.
        self.dismissed: set[str] = set()  # The ids of the alerts that the player has closed.
        self._saw_game = False
        self._games_heard: set[str] = set()
        self.online = False
        self.outage: Offline | None = None
        self.draft = Draft()
        self.name_is_guessed = False  # The player has never been asked for one.
        self._presented = Presented(Situation(self.view, self.room))

    @property
    def presented(self) -> Presented:
        self._presented = self._presented.current()
        return self._presented

    @property
    def now(self) -> Situation:
        return self._presented.now

    def hear(self, notice: Notice) -> None:
        match notice:
            case Update():
                self._follow(notice)
            case Record():
                self._keep(notice)
            case Offline():
                self.online, self.outage = False, notice

    def forget_games(self) -> None:
        """The player is going to another table."""
        self.record, self.result, self.wish, self._saw_game = None, None, None, False
        self._games_heard.clear()

    def close(self) -> None:
        """The table has closed."""
        self.online, self.outage, self.view, self.room = False, None, NO_VIEW, closed(self.room)
        self._present()

    def _present(self) -> None:
        now = Situation(self.view, self.room, self.log, self.record, name_cells=NAME_CELLS)
        self._presented = Presented(now)

    def _keep(self, record: Record) -> None:
        """The host also sends records to a latecomer, and again after a reconnection."""
        if record.game in self._games_heard:
            return
        self._games_heard.add(record.game)
        self.record = record
        if not self.view.playing and (self._saw_game or played(record)):
            self.result, self.wish = record, None
        self._present()

    def _follow(self, update: Update) -> None:
        if update.view.playing:
            self._saw_game, self.dish_is_up, self.result, self.wish = True, False, None, None
        elif self.view.playing:
            self.dish_is_up = update.view.phase is Phase.OVER
        self.online, self.outage = True, None
        self.apply(update)
        self._present()
        if self.dismissed:  # An alert that has gone may come again.
            self.dismissed &= {alert.id for alert in self.presented.alerts}
