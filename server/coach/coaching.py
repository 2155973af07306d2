"""All that a screen asks of the coach. `protocol.coaching.Coaching` describes these functions."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from stirfry.protocol.coaching import Answer, Position, Steps
from stirfry.protocol.messages import Move, Record
from stirfry.protocol.review import Choice, Habit, PlayedOut, Review
from stirfry.server.bots.lookahead import warm_up
from stirfry.server.coach import playout, practice, replay
from stirfry.server.coach.daily import daily
from stirfry.server.coach.pace import paced
from stirfry.server.coach.review import Reviewer

__all__ = ["daily", "fresh", "judge", "play_out", "position", "review"]

T = TypeVar("T")


def review(record: Record) -> Steps[Review]:
    return _gently(Reviewer(record).steps())


def position(record: Record, event: int) -> Steps[Position]:
    return paced(replay.position(record, event))


def play_out(position: Position, played: Choice, best: Choice) -> Steps[PlayedOut]:
    return paced(playout.play_out(position, played, best))


def judge(position: Position, move: Move) -> Steps[Answer]:
    return _gently(practice.judge(position, move))


def fresh(seed: int, habit: Habit | None = None) -> Steps[Position]:
    return _gently(practice.fresh(seed, habit))


def _gently(steps: Iterator[T | None]) -> Steps[T]:
    """The first steps in a process would be long ones, if the tables were not filled before."""
    return paced(chain(warm_up(), steps))
