"""Answers a table's requests for hints and reviews, without ever holding the table up.

The work is done in short steps, and the host's other tasks run between them. The evaluator is
imported only when it is first needed, so that a host starts quickly.
"""

import warnings
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

import trio

from stirfry.protocol.coaching import Steps
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Hint, HostMessage, Record, Reviewed
from stirfry.protocol.view import View
from stirfry.server.coach.pace import paced

if TYPE_CHECKING:
    from stirfry.server.coach.judge import Judge

Answer = Callable[[HostMessage], None]
KEPT_REVIEWS = 128  # Enough for every seat of all the games that a table keeps.


class _Job:
    """One answer that is being worked out, or has been, and who is still waiting for it."""

    def __init__(self, nursery: trio.Nursery, steps: Steps[HostMessage], queue: trio.Lock) -> None:
        """Jobs with the same `queue` are done one at a time."""
        self.waiting: list[Answer] = []
        self.message: HostMessage | None = None
        self.scope = trio.CancelScope()
        nursery.start_soon(self._run, steps, queue)

    def ask(self, answer: Answer) -> None:
        if self.message:
            answer(self.message)
        elif answer not in self.waiting:
            self.waiting.append(answer)

    async def _run(self, steps: Steps[HostMessage], queue: trio.Lock) -> None:
        with self.scope:
            try:
                async with queue:
                    for message in paced(steps):
                        await trio.lowlevel.checkpoint()
                        self.message = message
            except Exception as fault:  # It must not end the table, and its text could name a card.
                warnings.warn(f"The coach failed ({type(fault).__name__}).", stacklevel=1)
            while self.message and self.waiting:
                self.waiting.pop(0)(self.message)


class Coach:
    """Keeps each seat's latest hint and the latest reviews, so that asking again costs nothing."""

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._hints: dict[int | None, tuple[int, _Job]] = {}  # By seat, with the view's `rev`.
        self._reviews: dict[Hashable, _Job] = {}
        self._review_queue = trio.Lock()
        self._judges: dict[int | None, Judge] = {}  # Each has followed the game up to a hint.

    def hint(self, view: View, log: Events, answer: Answer) -> None:
        """`view` and `log` are as the seat that asks has seen them."""
        rev, job = self._hints.get(view.seat, (None, None))
        if job is None or rev != view.rev:
            if job:
                job.scope.cancel()
            job = _Job(self._nursery, self._hint(view, log), trio.Lock())
            self._hints[view.seat] = view.rev, job
        job.ask(answer)

    def review(self, record: Record, answer: Answer) -> None:
        """A record with no seat gets only the turning point."""
        about = record.game, record.seat, record.not_own
        if about not in self._reviews:
            if len(self._reviews) >= KEPT_REVIEWS:
                del self._reviews[next(iter(self._reviews))]
            self._reviews[about] = _Job(self._nursery, _review(record), self._review_queue)
        self._reviews[about].ask(answer)

    def _hint(self, view: View, log: Events) -> Steps[Hint]:
        from stirfry.server.coach.hint import hint
        from stirfry.server.coach.judge import Judge

        yield from hint(self._judges.setdefault(view.seat, Judge()), view, log)


def _review(record: Record) -> Steps[Reviewed]:
    from stirfry.server.bots.lookahead import warm_up
    from stirfry.server.coach import turning
    from stirfry.server.coach.review import Reviewer

    turns, review = [], None
    with suppress(ValueError):  # The record of a very long game may lack its start.
        for turn in turning.turns(record):
            turns.append(turn)
            yield None
    if record.seat is not None:
        yield from warm_up()
        for review in Reviewer(record).steps():  # noqa: B007
            yield None
    yield Reviewed(record.game, max(turns, key=turning.rise, default=None), review)
