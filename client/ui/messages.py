"""What a screen or a widget can ask of the app."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.dom import DOMNode
from textual.message import Message
from textual.worker import Worker

from stirfry.client.model.coach import Coach
from stirfry.client.net.address import Address
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.present.blocks import Action
from stirfry.client.present.study import Study, Work
from stirfry.protocol.messages import Record, Request

if TYPE_CHECKING:
    from stirfry.client.model.drills import Notebook
    from stirfry.client.present.practice import Course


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
class Consult(Message):
    """Set the coach to work for `asker`, in place of any work that it has under way.

    `on_news` is called whenever there is something to show, and `then` once the work is done.
    """

    asker: DOMNode
    work: Callable[[Coach], Work]
    on_news: Callable[[], object] = lambda: None
    then: Callable[[], object] = lambda: None

    def start(self, coach: Coach) -> Worker[None]:
        async def run() -> None:
            await asyncio.to_thread(coach.load)
            try:
                with closing(self.work(coach)) as steps:
                    for has_news in steps:
                        if has_news:
                            self.asker.call_later(self.on_news)
                        await asyncio.sleep(0)
            finally:
                self.asker.call_later(self.on_news)
            self.asker.call_later(self.then)

        return self.asker.run_worker(run, group="coach", exclusive=True)


@dataclass
class Judged(Message):
    """The review that was asked for is ready."""

    study: Study


def judge(asker: DOMNode, record: Record) -> None:
    """Have this record reviewed, unless it is a watcher's. `asker` is then sent a `Judged`."""

    def work(coach: Coach) -> Work:
        asker.post_message(Judged((yield from coach.study(record))))

    if record.seat is not None:
        asker.post_message(Consult(asker, work))


@dataclass
class Practise(Message):
    """Open this course, which keeps its results in the `notebook` if it keeps any."""

    course: "Course"
    notebook: "Notebook | None" = None


@dataclass
class LookBack(Message):
    """Open this game's review, or its replay at the event with the index `at`."""

    record: Record
    review: bool = False
    at: int = 0
