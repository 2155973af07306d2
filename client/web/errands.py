"""What one page asks of the coach. The work is done in short steps, between the table's own."""

import warnings
from collections.abc import Callable
from datetime import date

import trio

from stirfry.client.present.practice import Course, Daily, Retry
from stirfry.client.present.study import Study, Work
from stirfry.client.web.aside import Aside, Asides
from stirfry.client.web.desk import Desk
from stirfry.client.web.practice import Practice
from stirfry.protocol.history import for_review
from stirfry.protocol.messages import Record, Reviewed
from stirfry.protocol.page import AskCoach, Visit
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.review import Mistake


class Errands:
    """A page has one piece of work at a time. `redraw` is called when there is news of it."""

    def __init__(self, desk: Desk, visit: Visit, redraw: Callable[[], object]) -> None:
        self._desk, self._visit, self._redraw = desk, visit, redraw
        self.studies: dict[str, Study | None] = {}  # By game. None is a game with no review.
        self.asides: Asides = {"retry": self._retry, "daily": self._daily}
        self._work: Work | None = None
        self._started = trio.Event()

    def hear(self, reviewed: Reviewed) -> None:
        record, review = self._record(reviewed.game), reviewed.review
        self.studies[reviewed.game] = (
            self._desk.study(record, review) if record and review else None
        )

    def ask(self, request: AskCoach) -> None:
        """Raises Refusal."""
        study, record, mistake = self._find(request.game, request.event)
        if request.do == "show":
            study.answered.add(mistake.event)
        elif request.do == "cancel":
            self.start(None)
        elif mistake.event not in study.proving:
            self.start(self._desk.prove(study, record, mistake))
        self._redraw()

    def _record(self, game: str) -> Record | None:
        record = self._visit.record_of(game)
        return record and for_review(record)

    def _find(self, game: str, event: int) -> tuple[Study, Record, Mistake]:
        record = self._record(game)
        if record and (study := self._desk.study(record)) and (mistake := study.mistake(event)):
            return study, record, mistake
        raise Refusal(Reason.NO_RECORD)

    # The private screens

    def _retry(self, _name: str, place: str) -> Aside:
        event, _space, game = place.partition(" ")
        study, record, mistake = self._find(game, int(event or 0))
        return self._practice(Retry(study, record, mistake.event), place)

    def _daily(self, name: str, _place: str) -> Aside:
        today = date.today()
        return self._practice(Daily(today, self._desk.rights(today, name)), "")

    def _practice(self, course: Course, place: str) -> Aside:
        return Practice(course, place, self._desk, self.start)

    # The work

    def start(self, work: Work | None) -> None:
        """It takes the place of any that is under way."""
        if self._work:
            self._work.close()
        self._work = work
        self._started.set()

    def step(self) -> bool:
        """Returns whether there is more to do."""
        try:
            has_news = self._work and next(self._work)
        except StopIteration:
            self._work, has_news = None, False
        except Exception as fault:  # It must not end the table.
            warnings.warn(f"The coach failed ({type(fault).__name__}).", stacklevel=1)
            self._work, has_news = None, True
        if has_news:
            self._redraw()
        return self._work is not None

    async def run(self) -> None:
        try:
            while True:
                await self._started.wait()
                self._started = trio.Event()
                while self.step():
                    await trio.lowlevel.checkpoint()
        finally:
            self.start(None)
