"""Answers a table's requests for hints and reviews, without ever holding the table up.

The work is done in short steps, and the host's other tasks run between them. The evaluator is
imported only when it is first needed, so that a host starts quickly.
"""

import warnings
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import trio

from stirfry.protocol.events import Events
from stirfry.protocol.hints import advice
from stirfry.protocol.messages import Hint, HostMessage, Record, Reviewed
from stirfry.protocol.view import Phase, View

T = TypeVar("T")
Answer = Callable[[HostMessage], None]


class _Job:
    """One answer that is being worked out, or has been, and who is still waiting for it."""

    def __init__(self, about: Hashable) -> None:
        self.about = about
        self.waiting: list[Answer] = []
        self.message: HostMessage | None = None
        self.scope = trio.CancelScope()


class Coach:
    """Keeps each seat's latest hint and review, so that asking again costs nothing."""

    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._jobs: dict[tuple[str, int | None], _Job] = {}

    def hint(self, view: View, log: Events, answer: Answer) -> None:
        """`view` and `log` are as the seat that asks has seen them."""
        self._ask(("hint", view.seat), view.rev, partial(_hint, view, log), answer)

    def review(self, record: Record, answer: Answer) -> None:
        """A record with no seat gets only the turning point."""
        about = record.game, record.not_own
        self._ask(("review", record.seat), about, partial(_review, record), answer)

    def _ask(
        self,
        slot: tuple[str, int | None],
        about: Hashable,
        work: Callable[[], Awaitable[HostMessage]],
        answer: Answer,
    ) -> None:
        job = self._jobs.get(slot)
        if job is None or job.about != about:
            if job:
                job.scope.cancel()
            job = self._jobs[slot] = _Job(about)
            self._nursery.start_soon(_run, job, work)
        if job.message:
            answer(job.message)
        elif answer not in job.waiting:
            job.waiting.append(answer)


async def _run(job: _Job, work: Callable[[], Awaitable[HostMessage]]) -> None:
    with job.scope:
        try:
            job.message = await work()
        except Exception as fault:  # It must not end the table, and its text could name a card.
            warnings.warn(f"The coach failed ({type(fault).__name__}).", stacklevel=1)
            return
        while job.waiting:
            job.waiting.pop(0)(job.message)


async def _hint(view: View, log: Events) -> Hint:
    if view.phase is not Phase.ACT or view.seat != view.active or view.caught:
        return Hint(view.rev, advice(view, log))
    from stirfry.server.bots.lookahead import warm_up
    from stirfry.server.coach.judge import Judge

    await _in_steps(warm_up())
    judge = Judge()
    await _in_steps(judge.catch_up(view, log))
    return Hint(view.rev, advice(view, log, judge.best_discards(view)))


async def _review(record: Record) -> Reviewed:
    from stirfry.server.bots.lookahead import warm_up
    from stirfry.server.coach import turning
    from stirfry.server.coach.review import Reviewer

    turning_point = None
    with suppress(ValueError):  # The record of a very long game may lack its start.
        turning_point = max(await _in_steps(turning.turns(record)), key=turning.rise)
    if record.seat is None:
        return Reviewed(record.game, turning_point)
    await _in_steps(warm_up())
    reviewer = Reviewer(record)
    await _in_steps(reviewer.steps())
    return Reviewed(record.game, turning_point, reviewer.result())


async def _in_steps(steps: Iterable[T]) -> list[T]:
    """Run through `steps`, and let other tasks run after each."""
    done = []
    for step in steps:
        done.append(step)
        await trio.lowlevel.checkpoint()
    return done
