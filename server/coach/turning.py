"""The turning point of a game. It is worked out from public events, so anyone may see it."""

from collections.abc import Iterator
from itertools import pairwise

from stirfry.protocol import events as ev
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Line
from stirfry.server.bots.tracker import Tracker
from stirfry.server.coach.fortune import chances_to_win
from stirfry.server.coach.replay import moments


def turns(record: Record) -> Iterator[Line]:
    """For each turn of a game that one player won, what it did to the winner's chance."""
    if len(record.winners) != 1:
        return
    (winner,) = record.winners
    for (turn, before, _), (_, after, kind) in pairwise(_between_turns(record, winner)):
        yield Line(kind, seat=winner, turn=turn, number=before, other=after)


def rise(turn: Line) -> float:
    """The turning point is the turn for which this is greatest."""
    return turn.other - turn.number


def _between_turns(record: Record, winner: int) -> Iterator[tuple[int, int, str]]:
    """The coming turn's number, the winner's chance, and what stood out in the turn before."""
    tracker, kind = Tracker(), "turning_slip"
    for moment in moments(record.events, None, len(record.names), record.target, record.variants):
        match event := moment.event:
            case ev.Turn(seat) if not moment.before.turns_left:
                chance = chances_to_win(moment.before, tracker, seat)[winner]
                yield moment.turn, min(max(round(100 * chance), 1), 99), kind
                kind = "turning_slip"
            case ev.Won():
                yield (
                    moment.turn + 1,
                    100,
                    "turning_last_round" if moment.after.turns_left else kind,
                )
            case ev.Tasted(chef=chef, honest=False) if chef != winner:
                kind = "turning_caught"
            case ev.Tasted(seat, honest=True) if seat != winner:
                kind = "turning_wrong_taste"
            case ev.Cooked(seat) if seat == winner:
                kind = "turning_dish"
        tracker.follow(event)
        tracker.check(moment.after)
