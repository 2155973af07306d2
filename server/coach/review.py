"""Reviews one player's game from its record."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from stirfry.protocol import events as ev
from stirfry.protocol.cards import in_order
from stirfry.protocol.coaching import Steps, finish
from stirfry.protocol.messages import Challenge, Cook, EndTurn, Move, Pass, PutBack, Record
from stirfry.protocol.review import (
    COSTLIEST,
    MOST_MISTAKES,
    Chance,
    Decision,
    Line,
    Mistake,
    Review,
)
from stirfry.protocol.rules import Variant, may_taste
from stirfry.server.bots.hard import discard
from stirfry.server.bots.tracker import Tracker
from stirfry.server.coach import explain, fortune
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.replay import Moment, decided_in, knows_hand, moments


def review(record: Record) -> Review:
    """The review for the record's own seat. Raises ValueError for a watcher's record."""
    return finish(Reviewer(record).steps())


class Reviewer:
    """Works through a record in short steps, so that a host can do other things in between."""

    def __init__(self, record: Record) -> None:
        if record.seat is None:
            raise ValueError("a watcher made no decisions")
        self._record, self._seat = record, record.seat
        self._not_own = set(record.not_own or ())
        self._judge = Judge()
        self._luck = fortune.Luck(len(record.names))
        self._start = 1 / len(record.names)
        self._turns: Counter[int | None] = Counter()  # How many each seat has begun.
        self._chances: list[Chance] = []
        self._decisions: list[Decision] = []
        self._mistakes: list[Mistake] = []
        self._wastes: set[int] = set()  # By event.
        self._timed_out = False  # Whether the timer is playing this turn.
        self._caveats = ["unmarked"] if record.not_own is None else []
        if Variant.EMPTY_PANTRY in record.variants:
            self._caveats.append("rough")

    def steps(self) -> Steps[Review]:
        record, judge = self._record, self._judge
        rules = len(record.names), record.target, record.variants
        try:
            for moment in moments(record.events, self._seat, *rules):
                self._follow(moment)
                yield from self._decide(moment)
                self._luck.follow(record.events[moment.number], moment.before, judge.reader)
                judge.see(moment.after, (moment.event,))
                yield None
        except (ValueError, LookupError, ArithmeticError):  # A file may hold impossible events.
            self._caveats.append("damaged")
        else:
            if not any(isinstance(event, ev.Won) for event in record.events):
                self._caveats.append("cut_short")
        yield self._result()

    def _follow(self, moment: Moment) -> None:
        view = moment.before
        match moment.event:
            case ev.Started(first):
                table = replace(fortune.dealt_in(view), seat=None)
                self._start = fortune.chances_to_win(table, Tracker(), first)[self._seat]
            case ev.Turn(seat):
                self._timed_out = False
                self._turns[seat] += 1
                if not view.turns_left:
                    chances = fortune.chances_to_win(view, self._judge.reader.tracker, seat)
                    self._luck.chances = chances
                    percent = min(max(_points(chances[self._seat]), 1), 99)  # Nothing is sure yet.
                    self._chances.append(Chance(moment.number, percent))
            case ev.Won(winners):
                self._chances.append(Chance(moment.number, 100 if self._seat in winners else 0))
            case ev.TimedOut(self._seat):
                self._timed_out = True
            case ev.Moved(whole=False):
                self._caveats.append("new_host")

    def _decide(self, moment: Moment) -> Iterator[None]:
        move, number = _move_shown(moment), moment.number
        if move is None or not knows_hand(moment.before):
            return
        if self._timed_out or number in self._not_own or getattr(moment.event, "stand_in", False):
            if not isinstance(move, Pass):
                self._caveats.append("not_own")
            return
        judge, view = self._judge, decided_in(moment, self._record.names)
        yield from (None for _ in judge.ponder(view))
        if not (worths := judge.weigh(view)):
            return
        yield None
        verdict, lines = explain.ruling(judge, view, move, worths)
        played, best = verdict.sides()
        cost, turn = round(best.percent - played.percent, 1), self._turns[view.active]
        chef, habit = view.active if view.window else None, verdict.habit if cost else None
        moves = played.move, best.move
        self._decisions.append(
            Decision(number, cost, played.mistake, *moves, best.percent, turn, chef, habit)
        )
        if played.mistake:
            heading = Line("your_turn" if chef is None else "their_turn", seat=chef, turn=turn)
            self._mistakes.append(Mistake(number, view.hand, heading, lines, view, played, best))
            if verdict.is_waste:
                self._wastes.add(number)
            if chef is None:  # The curve shows the drop.
                self._chances += Chance(number - 1, best.percent), Chance(number, played.percent)

    def _result(self) -> Review:
        mistakes = sorted(self._mistakes, key=lambda each: -round(each.cost, 1))
        unlike: dict[object, Mistake] = {}  # The same slip with the same hand is explained once.
        for each in mistakes:
            unlike.setdefault((each.hand, each.played.move, each.best.move), each)
        costliest = list(unlike.values())[:COSTLIEST]
        shown = [each for each in mistakes if each in costliest or each.event in self._wastes]
        caveats = self._caveats + ["hidden_deck"] * self._luck.guessed
        return Review(
            seat=self._seat,
            won=self._seat in self._record.winners,
            start=_points(self._start),
            luck=_points(self._luck.total),
            chances=tuple(self._chances),
            decisions=tuple(self._decisions),
            mistakes=tuple(shown[:MOST_MISTAKES]),
            caveats=tuple(Line(kind) for kind in dict.fromkeys(caveats)),
        ).summed()


def _move_shown(moment: Moment) -> Move | None:
    """The move of the seat's own that this event shows, if it shows one for certain.

    When somebody else tasted, the seat may have passed or only lost the race.
    """
    event, view = moment.event, moment.before
    assert view.seat is not None
    me = view.players[view.seat]
    match event:
        case ev.Discarded(view.seat, claim, cards) if cards:
            return discard(0, in_order(cards), claim)
        case ev.Cooked(view.seat, cards):
            return Cook(0, in_order(cards))
        case ev.Ended(view.seat, forced=False):
            return EndTurn(0)
        case ev.Returned(view.seat, cards=cards) if cards:
            return PutBack(0, in_order(cards))
        case ev.Tasted(view.seat) if view.window:
            return Challenge(0)
        case ev.Untasted(chef) if view.window and chef != view.seat:
            return Pass(0) if may_taste(me.cards, me.score) else None
    return None


def _points(chance: float) -> float:
    return round(100 * chance, 1)
