"""What the screens about a finished game share: its cards, and the way to ask for its review."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.dom import DOMNode
from textual.message import Message
from textual.worker import get_current_worker

from stirfry.client.text import game
from stirfry.client.ui import art
from stirfry.protocol.cards import Card
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Review

Reviewer = Callable[[Record], Review]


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


def face(card: Card | None, simple: bool, large: bool = False, count: int = 1) -> Content:
    """Draw a card in its frame, or the back of a card for None."""
    if card is None:
        picture, colour, name = art.lattice(*((12, 6) if large else (8, 3)), simple), "back", ""
    else:
        picture, colour = art.picture(card, large, simple), card.value
        name = game.card_name(card, short=True)
    copies = f"×{count}" if count > 1 else ""
    top, bottom = (Content.styled(label, f"${colour} bold") for label in (copies, name))
    return art.stacked(art.framed(picture, f"${colour}", top=top, bottom=bottom))


def faces(hand: Sequence[Card | None], simple: bool) -> list[Content]:
    """Draw a hand, with the copies of a card as one face."""
    return [face(card, simple, count=count) for card, count in Counter(hand).items()]
