"""Prices one decision by what the player could know, using `hard`'s evaluator.

Nobody knows exactly how often the others lie or taste. So each move is valued at three tables: one
that does so less than expected, the expected one, and one that does so more. A decision costs only
what another move would have gained at all three.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from stirfry.protocol.cards import Cards, Claim, without
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Challenge, Cook, EndTurn, Move, Pass, PutBack
from stirfry.protocol.rules import HAND, Variant
from stirfry.protocol.view import View
from stirfry.server.bots.habits import chance_of, log_odds
from stirfry.server.bots.hands import pack, subsets, unpack
from stirfry.server.bots.hard import Hard, Option, discard
from stirfry.server.bots.standing import Race
from stirfry.server.bots.values import menu
from stirfry.server.coach.replay import moments

DOUBT = 1.0  # How far the other two tables lie from the expected one, in log-odds.
HONEST_ENOUGH = 0.6  # An honest move is advised if it gains this share of what a bluff gains.
# Giving up points to keep cards pays only if the next turn is played as well as `hard` plays it.
# So such advice must win back the points, and this share of them again.
BIRD_IN_HAND = 0.6
MISTAKE = 0.04  # The least cost that makes a mistake.
GAMBLE = 0.07  # The same where the choice was whether to lie or to taste on a guess.


class Worth(NamedTuple):
    """A move, and the chance to win after it at each of the three tables."""

    move: Move
    chances: tuple[float, ...]
    option: Option | None = None  # For a discard.
    by_points: float | None = None  # For a turn's end: the chance to win if no card were kept.

    @property
    def is_bluff(self) -> bool:
        return self.option is not None and not self.option.true

    @property
    def expected(self) -> float:
        return self.chances[1]

    def gain_over(self, other: "Worth") -> float:
        """The least that this move gains over the other."""
        if self.option and other.option and self.option.claim is not other.option.claim:
            return min(self.chances) - max(other.chances)  # A table may doubt just one of them.
        gain = min(mine - theirs for mine, theirs in zip(self.chances, other.chances, strict=True))
        if self.by_points is not None and other.by_points is not None:
            gain -= BIRD_IN_HAND * max(other.by_points - self.by_points, 0)
        return gain


class Verdict(NamedTuple):
    view: View
    played: Worth
    best: Worth  # The move that was played, if no other is surely better.
    lie_chance: float | None = None  # For a claim that was tasted or passed.

    @property
    def cost(self) -> float:
        return self.best.gain_over(self.played)

    @property
    def is_mistake(self) -> bool:
        guess = self.lie_chance is not None and self.lie_chance < 1
        gamble = guess or self.played.is_bluff or self.best.is_bluff
        return self.cost >= (GAMBLE if gamble else MISTAKE)


class Judge(Hard):
    """`hard` without its random mixing. It must `see` the game up to the decision."""

    def blur(self, chance: float, spread: float) -> float:
        return chance

    def race(self, view: View) -> Race:
        return Race(view, self.reader.tracker)

    def catch_up(self, view: View, log: Events) -> Iterator[object]:
        """See the game so far and think about this view, in short steps."""
        with suppress(ValueError):  # The log of a very long game lacks its start.
            for moment in moments(log, view.seat, len(view.players), view.target, view.variants):
                self.see(moment.after, (moment.event,))
                yield None
        self.see(view, ())
        yield from self.ponder(view)

    def best_discards(self, view: View) -> list[tuple[Cards, Claim]]:
        """The best true discard and the best bluff, each only if it beats not discarding."""
        race = self.race(view)
        options = [] if view.caught else list(self.options(view, race))
        without_one = max(worth.expected for worth in _endings(view, race))
        kinds = ([each for each in options if each.true is true] for true in (True, False))
        best = (self.choose(view, kind, without_one) for kind in kinds)
        return [(unpack(option.cards), option.claim) for option in best if option]

    def verdict(self, view: View, move: Move) -> Verdict:
        """Raises ValueError if the move was not possible."""
        race, lie = self.race(view), None
        if isinstance(move, Challenge | Pass):
            assert view.window is not None and view.active is not None
            claim = view.active, view.window.claim
            lie, (gain, loss) = self.lie_chance(view, *claim), self.stakes(view, *claim)
            edges = tuple(each * gain - (1 - each) * loss for each in _around(lie))
            moves = [_certain(Pass(0), 0), Worth(Challenge(0), edges)]  # Only the gap matters.
        elif isinstance(move, PutBack):
            moves = _tempered(view, _keeps(view, race))
        else:
            options = () if view.caught else self.options(view, race)
            moves = _tempered(view, [*_endings(view, race), *map(_discard, options)])
        played = moves[[worth.move for worth in moves].index(move)]
        return Verdict(view, played, _better(played, moves), lie)


def confidence(view: View) -> float:
    """The factor by which the evaluator's log-odds must be scaled under these rules.

    Its tables assume a draw in every turn. With an empty pantry, a lead is less safe than that.
    """
    return 0.6 if Variant.EMPTY_PANTRY in view.variants else 1.0


def _tempered(view: View, moves: list[Worth]) -> list[Worth]:
    if (factor := confidence(view)) == 1:
        return moves

    def temper(chance: float) -> float:
        return chance_of(factor * log_odds(chance)) if 0 < chance < 1 else chance

    return [worth._replace(chances=tuple(map(temper, worth.chances))) for worth in moves]


def _better(played: Worth, moves: list[Worth]) -> Worth:
    """The move to advise. A bluff must gain clearly more than the best honest move does."""

    def merit(worth: Worth) -> float:
        return worth.gain_over(played) * (HONEST_ENOUGH if worth.is_bluff else 1)

    best = max(moves, key=merit)
    return best if merit(best) > 1e-9 else played


def _endings(view: View, race: Race) -> list[Worth]:
    """Every way to end the turn without another discard."""
    hand, mine, refill = pack(view.hand), race.mine, not view.caught

    def ending(move: Move, turns: int, points: int) -> Worth:
        by_points = race.chance(mine.after_dish(points, 0, refill=False))
        return Worth(move, (race.chance(turns),) * 3, by_points=by_points)

    dishes = [
        ending(Cook(0, unpack(dish)), mine.after_dish(points, hand - dish, refill), points)
        for points, dish in menu(frozenset(view.hand))
    ]
    return [*dishes, ending(EndTurn(0), mine.kept[hand], 0)]


def _keeps(view: View, race: Race) -> list[Worth]:
    return [
        _certain(PutBack(0, without(view.hand, unpack(kept))), race.chance(race.mine.kept[kept]))
        for kept in subsets(pack(view.hand), HAND)
    ]


def _discard(option: Option) -> Worth:
    low, *higher = _around(option.risk)
    risks = (0 if option.true else low, *higher)  # Advice must not count on a rival's wrong taste.
    chances = tuple(option._replace(risk=risk).chance for risk in risks)
    return Worth(discard(0, unpack(option.cards), option.claim), chances, option)


def _certain(move: Move, chance: float) -> Worth:
    return Worth(move, (chance,) * 3)


def _around(chance: float) -> tuple[float, ...]:
    """The chance of a lie or a taste at each of the three tables."""
    if not 0 < chance < 1:
        return (chance,) * 3
    return tuple(chance_of(log_odds(chance) + shift) for shift in (-DOUBT, 0, DOUBT))
