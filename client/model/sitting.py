"""One stay at a table: the latest of all that its host has said, for any screen to draw."""

from collections import deque
from collections.abc import Callable

from stirfry.client.net.link import Link, Notice, Offline
from stirfry.protocol.events import Event, Presence, Said, Started
from stirfry.protocol.messages import Record, Request, Update
from stirfry.protocol.view import Phase, Room, Settings, View

LOG_LIMIT = 10_000
TALK_LIMIT = 200


class Sitting:
    def __init__(self, link: Link, hosting: bool = False) -> None:
        self.link = link
        self.hosting = hosting  # This program started the host, and may close the table.
        self.view = View(0, Phase.LOBBY, (), (), 0, (), False, 1, (), ())
        self.room = Room(Settings())
        self.log: deque[Event] = deque(maxlen=LOG_LIMIT)  # This game, seats as in `view`.
        self.talk: deque[Said | Presence] = deque(maxlen=TALK_LIMIT)
        self.record: Record | None = None  # The last game that ended here.
        self.online = False
        self.listeners: list[Callable[[Notice], None]] = []  # Called after each notice is applied.

    async def run(self) -> None:
        """Stay until cancelled, or until a `Leave` is sent. Raises Disconnected."""
        await self.link.run(self.hear)

    def send(self, request: Request) -> bool:
        return self.link.send(request)

    def hear(self, notice: Notice) -> None:
        match notice:
            case Update():
                self._apply(notice)
            case Record():
                self.record = notice
            case Offline():
                self.online = False
        for listener in tuple(self.listeners):
            listener(notice)

    def _apply(self, update: Update) -> None:
        reseated = len(update.view.players) < len(self.view.players)
        self.online = True
        self.view = update.view
        self.room = update.room or self.room
        if update.log is not None or update.view.phase is Phase.LOBBY or reseated:
            self.log.clear()
            self.log.extend(update.log or ())
        for event in update.events:
            if isinstance(event, Said | Presence):
                self.talk.append(event)
                continue
            if isinstance(event, Started):
                self.log.clear()
            self.log.append(event)
