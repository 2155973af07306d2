"""Practice: a position on the ordinary table, and then the coach's verdict on the move."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from datetime import date

from msgspec.structs import replace

from stirfry.client.present.blocks import Action, Blocks, Box, Buttons, Entries, Entry, Text
from stirfry.client.present.review import Namer, laid_out, named
from stirfry.client.present.situation import Situation
from stirfry.client.present.study import Study, Work, quietly
from stirfry.client.text import practice as words
from stirfry.client.text.i18n import _
from stirfry.client.text.names import name_parts
from stirfry.protocol.coaching import PER_DAY, Answer, Coaching, Position
from stirfry.protocol.messages import Move, Record, Update
from stirfry.protocol.page import StepAside
from stirfry.protocol.view import Room, Settings

Dealing = Generator[bool, None, Position]


class Course(ABC):
    """Positions to answer, one after another."""

    position: Position | None = None
    answer: Answer | None = None  # To that position.

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether there is no further position."""

    @abstractmethod
    def _next(self, coach: Coaching) -> Dealing: ...

    @abstractmethod
    def _mark(self, right: bool) -> None: ...

    def notes(self) -> Blocks:
        """What is said beneath a verdict."""
        return ()

    def deal(self, coach: Coaching) -> Work:
        self.position = yield from self._next(coach)
        self.answer = None

    def judge(self, coach: Coaching, move: Move) -> Work:
        """Raises Refusal if the move is illegal."""
        assert self.position is not None
        self.answer = yield from quietly(coach.judge(self.position, move))
        self._mark(self.answer.right)
        yield True

    def verdict(self, name: Namer) -> tuple[Box, ...]:
        if self.position is None or (answer := self.answer) is None:
            return ()
        position = replace(self.position, view=named(self.position.view, name))
        case = words.answer_case(position, answer)
        blocks = laid_out(case, position.view.hand, best=0 if answer.right else 1)
        mark = "✓" if answer.right else "✗"
        return (Box("verdict", f"{mark} {case.heading}", blocks, stands_out=True),)


def seated(position: Position) -> Update:
    """What a table in this position would tell its player. It has no hints and no clock."""
    view = position.view
    assert view.me is not None
    settings = Settings(target=view.target, variants=view.variants, hints=False)
    room = Room(settings, view.me.name, (0,) * len(view.players))
    return Update(replace(view, owner=None), (), room, log=position.log)


@dataclass
class Retry(Course):
    """One mistake of a review, once more."""

    study: Study
    record: Record
    event: int

    @property
    def title(self) -> str:
        return _("Try it again")

    @property
    def is_over(self) -> bool:
        return self.answer is not None

    def _next(self, coach: Coaching) -> Dealing:
        return quietly(coach.position(self.record, self.event))

    def _mark(self, right: bool) -> None:
        self.study.answered.add(self.event)


@dataclass
class Daily(Course):
    """The day's five. It goes on after the answers that are already in `rights`."""

    day: date
    rights: list[bool] = field(default_factory=list)

    @property
    def title(self) -> str:
        number = min(len(self.rights) + (self.answer is None), PER_DAY)
        return _("Today's five: {number} of {count}").format(number=number, count=PER_DAY)

    @property
    def is_over(self) -> bool:
        return len(self.rights) >= PER_DAY

    def _next(self, coach: Coaching) -> Dealing:
        yield False
        return coach.daily(self.day)[len(self.rights)]

    def _mark(self, right: bool) -> None:
        self.rights.append(right)

    def notes(self) -> Blocks:
        if not self.is_over:
            return (Text(_("So far: {marks}").format(marks=words.marks(self.rights))),)
        compare = _("Your friends get the same five today, so compare! There are more tomorrow.")
        return Text(words.daily_score(self.day, self.rights), "strong"), Text(compare)


def daily_offer(now: Situation) -> Blocks:
    """For a page's lobby. A terminal has it in its first menu."""
    if now.page is None:
        return ()
    text = _("While you wait: find the best move in five positions. Everyone gets the same five.")
    start = Action("daily", _("Play today's five"), (StepAside("daily"),))
    return (Box("five", _("Today's five"), (Text(text), Buttons((start,)))),)


def friends(now: Situation, results: Mapping[str, list[bool]]) -> Blocks:
    """Those at this table who have answered all five, the best first."""
    done = {name: rights for name, rights in results.items() if len(rights) == PER_DAY}
    ranked = sorted(done, key=lambda name: -sum(done[name]))
    rows = tuple(
        Entry(
            name_parts(name, done), note=f"{sum(done[name])}/{PER_DAY}  {words.marks(done[name])}"
        )
        for name in ranked
    )
    return (Text(_("At this table"), "heading"), Entries(rows)) if len(rows) > 1 else ()
