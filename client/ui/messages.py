"""What a screen or a widget can ask of the app."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual.dom import DOMNode
from textual.message import Message
from textual.worker import get_current_worker

from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.present.blocks import Action
from stirfry.protocol.messages import Record, Request
from stirfry.protocol.review import Review

Reviewer = Callable[[Record], Review]


@dataclass
class Send(Message):
    """Send this to the host."""

    request: Request


@dataclass
class Prefer(Message):
    """Change these preferences, with effect at once, and remember them."""

    changes: dict[str, object]


@dataclass
class Join(Message):
    """Try to join this table."""

    place: Address | NearbyTable


@dataclass
class Do(Message):
    """Carry out one of the presenter's actions: ask its question, open its page, or send it."""

    action: Action


class GameSeen(Message):
    """The winning dish has been seen."""


@dataclass
class Call(Message):
    """Get the player's attention. `title` goes to the terminal, so no player may have typed it."""

    title: str
    ring: bool = False


@dataclass
class Judged(Message):
    """The review of this record is ready."""

    record: Record
    review: Review


@dataclass
class Judge(Message):
    """Ask the app to have these records reviewed. `asker` is sent a `Judged` for each."""

    asker: DOMNode
    records: Iterable[Record]  # They are taken in a thread, so they may be read lazily.

    def start(self, reviewer: Reviewer) -> None:
        def work() -> None:
            for record in self.records:
                if record.seat is not None and not get_current_worker().is_cancelled:
                    self.asker.post_message(Judged(record, reviewer(record)))

        self.asker.run_worker(work, group="judge", exclusive=True, thread=True)


@dataclass
class LookBack(Message):
    """Open this game's review, or its replay at the event with the index `at`."""

    record: Record
    review: bool = False
    at: int = 0
