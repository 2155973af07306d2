"""What a screen can ask of the coach, and the values of practice. None of it goes over the wire."""

from collections import Counter, deque
from collections.abc import Iterator
from datetime import date
from typing import Protocol, TypeVar

from msgspec import Struct, convert, to_builtins

from stirfry.protocol.bot import is_due
from stirfry.protocol.cards import DECK
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Move, Record
from stirfry.protocol.review import Choice, Habit, Lines, PlayedOut, Rated, Review
from stirfry.protocol.rules import HAND, MIN_PLAYERS
from stirfry.protocol.view import Phase, View

T = TypeVar("T")
# Work in steps of a few milliseconds. The last step yields the result, and to cancel is to stop
# iterating. On an event loop, await a checkpoint after each step.
Steps = Iterator[T | None]
PER_DAY = 5


class Position(Struct, frozen=True):
    """A decision to make: the player's view, which has the names, and the game as they saw it."""

    view: View
    log: Events

    def is_sound(self) -> bool:
        """Whether the cards add up, and the seat has a decision that the coach can judge."""
        view = self.view
        if view.me is None or not is_due(view) or len(view.players) < MIN_PLAYERS:
            return False
        counted = len(view.hand) == view.me.cards and view.out >= 0
        if not counted or Counter(view.hand) - Counter(DECK):
            return False
        if view.phase is Phase.PUT_BACK and len(view.hand) <= HAND:
            return False
        return view.phase is Phase.ACT or not view.turns_left


class Answer(Struct, frozen=True):
    """The coach's verdict on a move in practice."""

    yours: Rated
    other: Rated | None  # The better move or, after a right answer, the best of the wrong ones.
    lines: Lines  # Say why the better of the two is better.

    @property
    def right(self) -> bool:
        return not self.yours.mistake


class Coaching(Protocol):
    """The module `server.coach.coaching`, which the commands hand to the screens."""

    def review(self, record: Record) -> Steps[Review]:
        """The review for the record's own seat, which must not be None."""

    def position(self, record: Record, event: int) -> Steps[Position]:
        """The position in which the record's own seat made the decision with this `event`."""

    def play_out(self, position: Position, played: Choice, best: Choice) -> Steps[PlayedOut]:
        """Yields the totals as they grow. Give the last to `Review.with_play_out`."""

    def judge(self, position: Position, move: Move) -> Steps[Answer]:
        """The move's `rev` does not matter. Raises Refusal if it is illegal."""

    def daily(self, day: date) -> tuple[Position, ...]:
        """The day's five positions."""

    def fresh(self, seed: int, habit: Habit | None = None) -> Steps[Position]:
        """A new position with a clear answer, or one that tempts a player with this habit."""


def finish(steps: Steps[T]) -> T:
    """Run all the steps, and return the result."""
    (result,) = deque(steps, maxlen=1)
    assert result is not None
    return result


def as_choice(move: Move) -> Choice:
    return convert(to_builtins(move), Choice)


def as_move(choice: Choice, rev: int = 0) -> Move:
    move: Move = convert({**to_builtins(choice), "rev": rev}, Move)
    return move
