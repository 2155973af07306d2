"""The courses of practice that are remembered on this computer."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from random import randrange

from stirfry.client.model.coach import Coach
from stirfry.client.present.blocks import Blocks, Text
from stirfry.client.present.practice import Course, Daily, Dealing
from stirfry.client.present.study import Work, quietly
from stirfry.client.store import practice, records
from stirfry.client.store.practice import RECENT, Drill, Practice
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.client.text.practice import HABITS, comes_back
from stirfry.protocol.coaching import Coaching
from stirfry.protocol.history import for_review, reader
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Habit


class Notebook:
    """The practice file. If it cannot be used, practice goes on from memory."""

    def __init__(self) -> None:
        self.practice = Practice()
        self._troubles: dict[str, bool] = {}  # Whether each has been shown.
        self._usable = True
        self._read()

    def take_troubles(self) -> list[str]:
        """What the player must be told of the file, once."""
        new = [text for text, shown in self._troubles.items() if text and not shown]
        self._troubles = dict.fromkeys(self._troubles, True)
        return new

    def _read(self) -> None:
        try:
            self.practice, trouble = practice.load()
        except Failure as failure:
            trouble, self._usable = str(failure), False
        self._troubles.setdefault(trouble, False)

    @contextmanager
    def changing(self) -> Iterator[Practice]:
        """It is read again first, since another window may have changed it."""
        if self._usable:
            self._read()
        yield self.practice
        try:
            if self._usable:
                practice.save(self.practice)
        except Failure as failure:
            self._troubles[str(failure)], self._usable = False, False

    def take_in(self, coach: Coach, games: Iterable[Record]) -> Work:
        """Note these games' mistakes and habits. They come oldest first."""
        found = []
        for record in games:
            review, positions = (yield from coach.study(record)).review, {}
            for each in review.mistakes:
                positions[each.event] = yield from quietly(
                    coach.load().position(record, each.event)
                )
            found.append((record, review, positions))
        if found:
            with self.changing() as changed:
                for record, review, positions in found:
                    changed.note(record, review, positions, date.today())

    def catch_up(self, coach: Coach) -> Work:
        """Take in those of the latest stored games that are new."""
        played = [(each, path) for each, path in records.outlines().items() if reader(each)]
        new = [path for each, path in played[-RECENT:] if not self.practice.knows(for_review(each))]
        return self.take_in(coach, whole(new))


def whole(paths: Iterable[Path]) -> Iterator[Record]:
    """These stored games, ready for review. A damaged one is left out."""
    for path in paths:
        with suppress(Failure):
            yield for_review(records.load(path))


class Drills(Course):
    """The player's own mistakes that are due, and then fresh positions without end.

    With a `habit`, there are only fresh positions, which tempt a player who has it.
    """

    is_over = False

    def __init__(self, notebook: Notebook, habit: Habit | None = None) -> None:
        self._notebook, self._habit = notebook, habit
        self._seed = randrange(2**30)
        self._drill: Drill | None = None
        self._returns_in: int | None = None
        self._rights: list[bool] = []

    @property
    def title(self) -> str:
        if self._habit:
            return _("Practice against {habit}").format(habit=_(HABITS[self._habit]))
        return _("One of your own mistakes") if self._drill else _("A fresh position")

    def _due(self) -> list[Drill]:
        return [] if self._habit else self._notebook.practice.due(date.today())

    def _next(self, coach: Coaching) -> Dealing:
        self._drill = next(iter(self._due()), None)
        if self._drill:
            return self._drill.position
        self._seed += 1
        return (yield from quietly(coach.fresh(self._seed, self._habit)))

    def _mark(self, right: bool) -> None:
        self._rights.append(right)
        if self._drill:
            with self._notebook.changing() as changed:
                self._returns_in = changed.answer(self._drill, right, date.today())

    def notes(self) -> Blocks:
        score = _("So far: {right} of {count} right.")
        notes = [score.format(right=sum(self._rights), count=len(self._rights))]
        if self._drill:
            left = _("Your own mistakes left for today: {count}.").format(count=len(self._due()))
            notes = [comes_back(self._returns_in), left]
        return tuple(map(Text, notes))


class StoredDaily(Daily):
    def __init__(self, notebook: Notebook) -> None:
        today = date.today()
        super().__init__(today, list(notebook.practice.daily.get(today, ())))
        self._notebook = notebook

    def _mark(self, right: bool) -> None:
        with self._notebook.changing() as changed:
            changed.answer_daily(self.day, len(self.rights), right)
        super()._mark(right)
