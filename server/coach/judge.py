"""Prices one decision by what the player could know, using `hard`'s evaluator.

Nobody knows exactly how often the others lie or taste. So each move is valued at three tables: one
that does so less than expected, the expected one, and one that does so more. A decision costs only
what another move would have gained at all three.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from stirfry.protocol.cards import without
from stirfry.protocol.coaching import as_choice
from stirfry.protocol.events import Event, Events, Started
from stirfry.protocol.messages import Challenge, Cook, EndTurn, Move, Pass, PutBack
from stirfry.protocol.odds import known_out
from stirfry.protocol.review import Habit, Rated
from stirfry.protocol.rules import HAND, Variant, scored
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase, View
from stirfry.server.bots.habits import chance_of, log_odds
from stirfry.server.bots.hands import pack, subsets, unpack
from stirfry.server.bots.hard import Hard, Option, discard
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.standing import Race
from stirfry.server.bots.values import menu
from stirfry.server.coach.replay import Replay

DOUBT = 1.0  # How far the other two tables lie from the expected one, in log-odds.
HONEST_ENOUGH = 0.6  # An honest move is advised if it gains this share of what a bluff gains.
# Giving up points to keep cards pays only if the next turn is played as well as `hard` plays it.
# So such advice must win back the points, and this share of them again.
BIRD_IN_HAND = 0.6
MISTAKE = 0.04  # The least cost that makes a mistake.
GAMBLE = 0.07  # The same where the choice was whether to lie or to taste on a guess.
WASTE = 10  # To give up so many points of a dish for nothing is a mistake, whatever it cost.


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
    def is_sure(self) -> bool:
        """Whether it is worth the same however the others lie and taste."""
        return len(set(self.chances)) == 1

    @property
    def expected(self) -> float:
        return self.chances[1]

    @property
    def kind(self) -> str:
        """`bluff`, `discard` for a true one, or else the move's type."""
        if self.option:
            return "discard" if self.option.true else "bluff"
        return str(self.move.__struct_config__.tag)

    def rated(self, mistake: bool) -> Rated:
        return Rated(as_choice(self.move), _percent(self.expected), mistake)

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

    @property
    def cost(self) -> float:
        return self.best.gain_over(self.played)

    @property
    def is_mistake(self) -> bool:
        guess = self.view.window is not None and not (self.played.is_sure and self.best.is_sure)
        gamble = guess or self.played.is_bluff or self.best.is_bluff
        return self.cost >= (GAMBLE if gamble else MISTAKE) or self.is_waste

    @property
    def is_waste(self) -> bool:
        view, move = self.view, self.played.move
        if not isinstance(move, Cook | EndTurn) or self.cost <= 0 or view.me is None:
            return False
        cooked = dish_points(move.cards) if isinstance(move, Cook) else 0
        cooked = scored(cooked, view.me.score, view.target, view.variants)
        lost = dish_points(view.best_dish() or ()) - cooked
        return lost >= WASTE and not isinstance(self.best.move, EndTurn)

    @property
    def habit(self) -> Habit:
        played, best = self.played.move, self.best.move
        if isinstance(played, Cook) and isinstance(best, Cook):
            more = dish_points(best.cards) > dish_points(played.cards)
            return "leaves_points" if more else "keeps_badly"
        match self.played.kind, self.best.kind:
            case "challenge", _:
                return "tastes_rashly"
            case "pass", _:
                return "trusts"
            case "put_back", _:
                return "keeps_badly"
            case ("bluff", "bluff") | ("discard", "discard"):
                return "wrong_discard"
            case "bluff", _:
                return "bluffs_rashly"
            case _, "bluff":
                return "never_bluffs"
            case "discard", _:
                return "overdraws"
            case "cook", _:
                return "cooks_early"
        return "leaves_points" if self.view.best_dish() else "ends_early"

    def sides(self) -> tuple[Rated, Rated]:
        """The move that was played and the best one. Their chances differ by the cost.

        The cost is the least gain at any table, so a move that is worth the same at all three keeps
        its own figure, and the other gives way. A mistake's are whole numbers, so that they add up
        as a screen shows them, unless that would hide the difference.
        """
        best = self.played.expected + self.cost if self.played.is_sure else self.best.expected
        mistake = self.is_mistake
        chances = max(best - self.cost, 0), best
        left, had = (_percent(chance, 0 if mistake else 1) for chance in chances)
        if mistake and left == had:
            left, had = (_percent(chance) for chance in chances)
            left, had = min(left, 99.8), max(had, round(min(left, 99.8) + 0.1, 1))
        played, advised = as_choice(self.played.move), as_choice(self.best.move)
        return Rated(played, left, mistake), Rated(advised, had)


class Judge(Hard):
    """`hard` without its random mixing. It must `see` the game up to the decision."""

    def __init__(self) -> None:
        super().__init__()
        self._replay: Replay | None = None
        self._followed: list[Event] = []

    def blur(self, chance: float, spread: float) -> float:
        return chance

    def race(self, view: View) -> Race:
        return Race(view, self.reader.tracker)

    def catch_up(self, view: View, log: Events) -> Iterator[None]:
        """See the game so far, just as a review will, and think about this view, in short steps."""
        if not self._followed or list(log[: len(self._followed)]) != self._followed:
            self.reader, self._followed, self._replay = Reader(), [], None
            if any(isinstance(event, Started) for event in log[:1]):  # A long log lacks its start.
                self._replay = Replay(view.seat, len(view.players), view.target, view.variants)
        with suppress(ValueError, LookupError, ArithmeticError):
            for event in log[len(self._followed) :] if self._replay else ():
                assert self._replay is not None
                moment = self._replay.follow(event)
                self.see(moment.after, (moment.event,))
                self._followed.append(event)
                yield None
        by_seat = tuple(replace(each, name=str(seat)) for seat, each in enumerate(view.players))
        self.see(replace(view, players=by_seat), ())  # The replay names the players so.
        self.reader.out = known_out(log)
        yield from (None for _ in self.ponder(view))

    def weigh(self, view: View) -> list[Worth]:
        """Every move that is open to the seat. In a last round, only its own turn is judged."""
        race = self.race(view)
        if view.turns_left and view.phase is not Phase.ACT:
            return []
        if view.window:
            assert view.active is not None
            claim = view.active, view.window.claim
            lies = _around(self.lie_chance(view, *claim))
            answers: tuple[Move, ...] = Challenge(0), Pass(0)
            outcomes = zip(answers, self.outcomes(view, race, *claim), strict=True)
            moves = [
                Worth(move, tuple(lie * false + (1 - lie) * true for lie in lies))
                for move, (false, true) in outcomes
            ]
        elif view.phase is Phase.PUT_BACK:
            moves = _keeps(view, race)
        else:
            options = () if view.caught else self.options(view, race)
            moves = [*_endings(view, race), *map(_discard, options)]
        return moves if race.is_last_turn else _tempered(view, moves)


def verdict(view: View, move: Move, worths: list[Worth]) -> Verdict:
    """Raises ValueError if the move is not among those that were weighed."""
    played = worths[[worth.move for worth in worths].index(move)]
    return Verdict(view, played, _better(played, worths))


def leaders(worths: list[Worth]) -> list[Worth]:
    """The best move of each kind, the best of all first. No other move can gain over that one."""
    found: dict[str, Worth] = {}
    for worth in sorted(worths, key=lambda worth: -round(worth.expected, 9)):
        found.setdefault(worth.kind, worth)
    return list(found.values())


def _percent(chance: float, digits: int = 1) -> float:
    """Only a certainty is called 0 or 100."""
    if round(chance, 9) in (0, 1):
        return 100 * round(chance)
    least = 10.0**-digits
    return min(max(round(100 * chance, digits), least), 100 - least)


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
    # Advice must not count on a rival's wrong taste, nor on a lie's being caught most of the time.
    risks = (0 if option.true else min(low, 0.5), *higher)
    chances = tuple(option._replace(risk=risk).chance for risk in risks)
    return Worth(discard(0, unpack(option.cards), option.claim), chances, option)


def _certain(move: Move, chance: float) -> Worth:
    return Worth(move, (chance,) * 3)


def _around(chance: float) -> tuple[float, ...]:
    """The chance of a lie or a taste at each of the three tables."""
    if not 0 < chance < 1:
        return (chance,) * 3
    return tuple(chance_of(log_odds(chance) + shift) for shift in (-DOUBT, 0, DOUBT))
