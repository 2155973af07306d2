"""What each seat is doing, and whom the table waits for. All of it is public."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from stirfry.protocol.events import Event, Tasted
from stirfry.protocol.rules import BEST_DISH, may_taste
from stirfry.protocol.view import Room, View

SLOW_AFTER = 5  # Seconds of thinking before they are counted aloud, and a stand-in is offered.

Status = Literal[
    "away",
    "stand_in",  # A bot plays for them.
    "deciding",  # Whether to taste.
    "passed",
    "cannot_taste",
    "caught",
    "passing",  # Until their own turn.
    "leaving",  # After this game.
    "ready",
    "",
]


class Honesty(NamedTuple):
    """Of a seat's claims in this game, how many were `tasted`, and how many of those were lies."""

    caught: int
    tasted: int


def status(view: View, seat: int) -> Status:
    """The most pressing thing that is true of this seat."""
    player, window = view.players[seat], view.window
    if not player.connected:
        return "stand_in" if player.bot else "away"
    if not view.playing:
        return "ready" if player.ready else ""
    if window and seat in waiting_for(view):
        return "deciding"
    if window and seat in window.passed:
        return "passed"
    if window and seat != view.active and not may_taste(player.cards, player.score):
        return "cannot_taste"
    if seat == view.active and view.caught:
        return "caught"
    if player.passing:
        return "passing"
    return "leaving" if player.leaving else ""


def waiting_for(view: View) -> tuple[int, ...]:
    """The seats whose decision is due."""
    if not view.playing or view.pause or view.active is None:
        return ()
    return view.window.waiting if view.window else (view.active,)


def absent(view: View, room: Room) -> tuple[str, ...]:
    """The players, and the people in the queue, who would miss a deal."""
    return *(player.name for player in view.players if player.away), *room.queued_away


def needs(view: View, seat: int) -> int:
    """The points that a seat lacks, if it has scored and one more dish could win. Otherwise 0."""
    score = view.players[seat].score
    short = view.target - score
    return short if view.playing and score and 0 < short <= BEST_DISH else 0


def honesty(log: Iterable[Event], seat: int) -> Honesty:
    verdicts = [event.honest for event in log if isinstance(event, Tasted) and event.chef == seat]
    return Honesty(verdicts.count(False), len(verdicts))
