"""What this client knows of its table: the latest of all that the host has said."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from stirfry.client.net.link import Notice, Offline
from stirfry.protocol.evening import Standing
from stirfry.protocol.events import Event, Started, Talk
from stirfry.protocol.messages import Record, Update
from stirfry.protocol.view import Phase, Room, Settings, View

LOG_LIMIT = 10_000
TALK_LIMIT = 200


@dataclass
class Draft:
    """The line of chat that is being typed. It outlives every screen."""

    text: str = ""
    open: bool = False  # Keys go to it.


class TableModel:
    def __init__(self) -> None:
        self.hosting = False  # This computer runs the table, and may close it.
        self.view = View(0, Phase.LOBBY, (), (), 0, (), False, 1, (), ())
        self.room = Room(Settings())
        self.log: deque[Event] = deque(maxlen=LOG_LIMIT)  # This game, seats as in `view`.
        self.talk: deque[Talk] = deque(maxlen=TALK_LIMIT)
        self.record: Record | None = None  # The last game that ended here.
        self.online = False
        self.outage: Offline | None = None
        self.draft = Draft()
        self.is_someone_else = False  # The player has said that they are not `room.namesake`.
        self.name_is_guessed = False  # The player has never been asked for one.

    @property
    def owner(self) -> str | None:
        """A released host names its owner only by their seat."""
        seat = self.view.owner
        return self.room.owner or (None if seat is None else self.view.players[seat].name)

    @property
    def owns(self) -> bool:
        return self.owner == self.room.you

    @property
    def is_queued(self) -> bool:
        return bool(self.room.queued) or self.room.you in self.room.queue

    @property
    def away(self) -> list[str]:
        """Between games: who would miss a deal."""
        return [player.name for player in self.view.players if not (player.connected or player.bot)]

    @property
    def standings(self) -> Sequence[Standing]:
        """A released host tells only the wins of those who are seated."""
        if self.room.evening:
            return self.room.evening.standings
        wins = self.room.wins
        lines = (
            Standing(player.name, 1 + sum(other > won for other in wins), won, 0, 0)
            for player, won in zip(self.view.players, wins, strict=False)
        )
        return sorted(lines, key=lambda line: line.place)

    def hear(self, notice: Notice) -> None:
        match notice:
            case Update():
                self._apply(notice)
            case Record():
                self.record = notice
            case Offline():
                self.online, self.outage = False, notice

    def _apply(self, update: Update) -> None:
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
