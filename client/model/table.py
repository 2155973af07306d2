"""What this client knows of its table: the latest of all that the host has said."""

from collections import deque
from dataclasses import dataclass

from stirfry.client.net.link import Notice, Offline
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
    def __init__(self, hosting: bool = False) -> None:
        self.hosting = hosting  # This program started the host, and may close the table.
        self.view = View(0, Phase.LOBBY, (), (), 0, (), False, 1, (), ())
        self.room = Room(Settings())
        self.log: deque[Event] = deque(maxlen=LOG_LIMIT)  # This game, seats as in `view`.
        self.talk: deque[Talk] = deque(maxlen=TALK_LIMIT)
        self.record: Record | None = None  # The last game that ended here.
        self.online = False
        self.draft = Draft()
        self.name_is_guessed = False  # The player has never been asked for one.

    @property
    def owns(self) -> bool:
        return self.view.seat is not None and self.view.seat == self.view.owner

    def hear(self, notice: Notice) -> None:
        match notice:
            case Update():
                self._apply(notice)
            case Record():
                self.record = notice
            case Offline():
                self.online = False

    def _apply(self, update: Update) -> None:
        reseated = len(update.view.players) < len(self.view.players)
        self.online = True
        self.view = update.view
        self.room = update.room or self.room
        if update.log is not None or update.view.phase is Phase.LOBBY or reseated:
            self.log.clear()
            self.log.extend(update.log or ())
        for event in update.events:
            if isinstance(event, Talk):
                self.talk.append(event)
                continue
            if isinstance(event, Started):
                self.log.clear()
            self.log.append(event)
