"""Reviews one player's game from its record."""

from collections.abc import Iterator
from math import prod

from msgspec import convert, to_builtins

from stirfry.protocol import events as ev
from stirfry.protocol.cards import in_order
from stirfry.protocol.messages import Challenge, Cook, EndTurn, Move, Pass, PutBack, Record
from stirfry.protocol.review import MOST_MISTAKES, Chance, Choice, Decision, Line, Mistake, Review
from stirfry.protocol.rules import Variant, may_taste
from stirfry.server.bots.hard import Option, discard
from stirfry.server.coach import explain, fortune
from stirfry.server.coach.judge import Judge, Verdict
from stirfry.server.coach.replay import Moment, knows_hand, moments, seen_by


def review(record: Record) -> Review:
    """The review for the record's own seat. Raises ValueError for a watcher's record."""
    reviewer = Reviewer(record)
    for _ in reviewer.steps():
        pass
    return reviewer.result()


class Reviewer:
    """Works through a record in short steps, so that a host can do other things in between."""

    def __init__(self, record: Record) -> None:
        if record.seat is None:
            raise ValueError("a watcher made no decisions")
        self._record, self._seat = record, record.seat
        self._not_own = set(record.not_own or ())
        self._judge = Judge()
        self._chances: list[Chance] = []
        self._verdicts: list[tuple[Moment, Verdict]] = []
        self._draw_luck = 0.0
        self._claims: list[tuple[Option, bool]] = []  # Each with whether it was tasted.
        self._timed_out = False  # Whether the timer is playing this turn.
        self._claim: Option | None = None  # The player's own claim, while it is open.
        self._caveats = ["unmarked"] if record.not_own is None else []
        if Variant.EMPTY_PANTRY in record.variants:
            self._caveats.append("rough")

    def steps(self) -> Iterator[object]:
        record = self._record
        rules = len(record.names), record.target, record.variants
        try:
            for moment in moments(record.events, self._seat, *rules):
                yield from self._follow(moment)
                self._judge.see(moment.after, (moment.event,))
                yield None
        except (ValueError, LookupError, ArithmeticError):  # A file may hold impossible events.
            self._caveats.append("damaged")
        else:
            if not any(isinstance(event, ev.Won) for event in record.events):
                self._caveats.append("cut_short")

    def _follow(self, moment: Moment) -> Iterator[object]:
        event, view = moment.event, moment.before
        match event:
            case ev.Turn(seat):
                self._timed_out = False
                if not view.turns_left:
                    chances = fortune.chances_to_win(view, self._judge.reader.tracker, seat)
                    self._note_chance(moment.number, chances[self._seat])
            case ev.Won(winners):
                self._chances.append(Chance(moment.number, 100 if self._seat in winners else 0))
            case ev.TimedOut(self._seat):
                self._timed_out = True
            case ev.Moved(whole=False):
                self._claim = None
                self._caveats.append("new_host")
            case ev.Drew(self._seat) if event.cards and knows_hand(view):
                self._draw_luck += fortune.draw_luck(self._judge, view, event)
            case ev.Tasted() | ev.Untasted() if self._claim:
                self._claims.append((self._claim, isinstance(event, ev.Tasted)))
                self._claim = None
        move = _move_shown(moment)
        if move is None or not knows_hand(view):
            return
        if self._timed_out or moment.number in self._not_own or getattr(event, "stand_in", False):
            if not isinstance(move, Pass):
                self._caveats.append("not_own")
            return
        if not isinstance(move, Challenge | Pass | PutBack):
            yield from self._judge.ponder(view)
        verdict = self._judge.verdict(view, move)
        self._verdicts.append((moment, verdict))
        self._claim = verdict.played.option
        if verdict.is_mistake and verdict.lie_chance is None:  # The curve shows the drop.
            left = verdict.played.expected
            self._note_chance(moment.number - 1, left + verdict.cost)
            self._note_chance(moment.number, left)

    def _note_chance(self, event: int, chance: float) -> None:
        """Until the game is over, no chance is shown as 0 or 100."""
        self._chances.append(Chance(event, min(max(_points(chance), 1), 99)))

    def result(self) -> Review:
        mistakes = [each for each in self._verdicts if each[1].is_mistake]
        mistakes.sort(key=lambda each: -each[1].cost)
        # Each cost is taken from what the earlier ones left, so the total stays under 100.
        cost = _points(1 - prod(1 - verdict.cost for _, verdict in self._verdicts))
        luck = _points(min(max(self._draw_luck + fortune.claim_luck(self._claims), -1), 1))
        won = self._seat in self._record.winners
        return Review(
            seat=self._seat,
            cost=cost,
            luck=luck,
            chances=tuple(self._chances),
            decisions=tuple(_decision(*each) for each in self._verdicts),
            mistakes=tuple(self._mistake(*each) for each in mistakes[:MOST_MISTAKES]),
            headline=explain.headline(mistakes, judged=bool(self._verdicts)),
            balance=explain.balance(cost, luck, won) if self._verdicts else Line("unweighed"),
            caveats=tuple(Line(kind) for kind in dict.fromkeys(self._caveats)),
        )

    def _mistake(self, moment: Moment, verdict: Verdict) -> Mistake:
        heading = Line("heading", turn=moment.turn, number=round(100 * verdict.cost))
        log = [seen_by(self._seat, event) for event in self._record.events[: moment.number]]
        lines = explain.mistake(verdict, tuple(log))
        return Mistake(moment.number, verdict.view.hand, heading, lines)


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
        case ev.Tasted(view.seat) if view.window and not view.turns_left:
            return Challenge(0)
        case ev.Untasted(chef) if view.window and not view.turns_left and chef != view.seat:
            return Pass(0) if may_taste(me.cards, me.score) else None
    return None


def _decision(moment: Moment, verdict: Verdict) -> Decision:
    played, best = (convert(to_builtins(w.move), Choice) for w in (verdict.played, verdict.best))
    return Decision(moment.number, _points(verdict.cost), verdict.is_mistake, played, best)


def _points(chance: float) -> float:
    return round(100 * chance, 1)
