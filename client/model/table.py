"""What this client knows of its table: the latest of all that the host has said."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from stirfry.client.net.link import Notice, Offline
from stirfry.protocol import permissions
from stirfry.protocol.evening import Standing
from stirfry.protocol.events import Event, Started, Talk
from stirfry.protocol.history import reader
from stirfry.protocol.messages import Record, Request, Update
from stirfry.protocol.view import Phase, Room, Settings, View

LOG_LIMIT = 10_000
TALK_LIMIT = 200
_NO_VIEW = View(0, Phase.LOBBY, (), (), 0, (), False, 1, (), ())
Showing = Literal["lobby", "table", "recap", "podium"]


@dataclass
class Draft:
    """The line of chat that is being typed. It outlives every screen."""

    text: str = ""
    open: bool = False  # Whether keys go to the chat.


class TableModel:
    def __init__(self) -> None:
        self.hosting = False  # This computer runs the table, and its host is answering.
        self.view = _NO_VIEW
        self.room = Room(Settings())
        self.log: deque[Event] = deque(maxlen=LOG_LIMIT)  # This game's events.
        self.talk: deque[Talk] = deque(maxlen=TALK_LIMIT)
        self.record: Record | None = None  # The last game that ended here.
        self.result: Record | None = None  # That record until the next deal, if we saw its game.
        self.dish_is_up = False  # A game has just ended, and the player has not moved on yet.
        self.wish: Showing | None = None  # Where the player has gone since then.
        self.notices: list[str] = []  # For the player to read. Whoever shows one takes it out.
        self._saw_game = False
        self._games_heard: set[str] = set()
        self.online = False
        self.outage: Offline | None = None
        self.draft = Draft()
        self.is_someone_else = False  # The player has said that they are not `room.namesake`.
        self.name_is_guessed = False  # The player has never been asked for one.

    @property
    def owner(self) -> str | None:
        return self.room.owner

    @property
    def owns(self) -> bool:
        """Whether the player owns the table, or acts for its absent owner."""
        return permissions.in_charge(self.view, self.room)

    def may(self, request: Request) -> bool:
        return permissions.may(request, self.view, self.room)

    @property
    def place_in_queue(self) -> int:
        """Counted from 1, or 0 for someone who is not queued."""
        return self.room.queued

    @property
    def is_queued(self) -> bool:
        return self.place_in_queue > 0

    @property
    def names(self) -> set[str]:
        """Everyone whom a screen may name, for `short_name` to tell apart."""
        return {each.name for each in self.view.players}.union(
            (line.name for line in self.standings), self.room.watchers
        )

    @property
    def standings(self) -> Sequence[Standing]:
        return self.room.evening.standings if self.room.evening else ()

    def hear(self, notice: Notice) -> None:
        match notice:
            case Update():
                self._apply(notice)
            case Record():
                self._keep(notice)
            case Offline():
                self.online, self.outage = False, notice

    def forget_games(self) -> None:
        """The player is going to another table."""
        self.record, self.result, self.wish, self._saw_game = None, None, None, False
        self._games_heard.clear()

    def close(self) -> None:
        """The table has closed. Unless a match was just won, the standings become the evening's."""
        room, self.online, self.outage = self.room, False, None
        settings = room.settings if room.match_winners else replace(room.settings, match=0)
        self.room = Room(
            settings,
            room.you,
            evening=room.evening and room.evening.closing,
            match_winners=room.match_winners,
        )
        self.view = _NO_VIEW

    def _keep(self, record: Record) -> None:
        """The host also sends records to a latecomer, and again after a reconnection."""
        if record.game in self._games_heard:
            return
        self._games_heard.add(record.game)
        self.record = record
        if not self.view.playing and (self._saw_game or reader(record)):
            self.result, self.wish = record, None

    def _apply(self, update: Update) -> None:
        if update.view.playing:
            self._saw_game, self.dish_is_up, self.result, self.wish = True, False, None, None
        elif self.view.playing:
            self.dish_is_up = update.view.phase is Phase.OVER
        reseated = len(update.view.players) < len(self.view.players)
        self.online, self.outage = True, None
        self.view = update.view
        self.room = update.room or self.room
        if update.log is not None or update.view.phase is Phase.LOBBY or reseated:
            self.log.clear()
            self.log.extend(update.log or ())
        if update.chat is not None:
            self.talk.clear()
            self.talk.extend(update.chat)
        for event in update.events:
            if isinstance(event, Talk):
                self.talk.append(event)
                continue
            if isinstance(event, Started):
                self.log.clear()
            self.log.append(event)
