"""What a hand is worth at a score: the turns still needed to win, and the chance to win.

Turns are counted in hundredths. `values.json` has them for every hand of up to three cards at
every score, and `bench/bots/solve.py` rebuilds it. Larger hands are worked out from those.
"""

import json
from functools import cache, lru_cache
from importlib.resources import files
from math import exp, sqrt
from typing import Any

from stirfry.protocol.cards import Card
from stirfry.protocol.rules import CHEAPEST_DISH, HAND
from stirfry.protocol.scoring import dish_points, dishes
from stirfry.server.bots.hands import ALL, Memo, pack, stacks, unpack

VERSION = 1
TURN = 100
HORIZON = 50  # The tables cover scores up to this many points from the target.
FARTHEST = 1000  # Further from the target than this, all scores count as the same.


@cache
def learnt(name: str) -> dict[str, Any]:
    data: dict[str, Any] = json.loads((files(__package__) / f"{name}.json").read_text("utf-8"))
    if data["version"] != VERSION:
        raise ValueError(f"{name}.json is version {data['version']}, not {VERSION}: reinstall")
    return data


def chance_to_win(mine: float, rival: float) -> float:
    """The chance of a player whose turn has just ended, from theirs and a rival's turns to go."""
    if mine < TURN:  # This lies between having won and needing one more turn.
        return 1 - max(mine, 0) / TURN * (1 - chance_to_win(TURN, rival))
    tempo, spread = race_shape(mine, rival)
    return 1 / (1 + exp((mine - rival + tempo) / spread))


def race_shape(one: float, other: float) -> tuple[float, float]:
    """What it is worth to move first, and how uncertain a race of this length is, both in turns."""
    tempo, least, growth = learnt("equilibrium")["race"]
    return tempo, least + growth * sqrt(max(one + other - 2 * TURN, 0))


@lru_cache(maxsize=512)
def chances(rival: int, lag: int) -> Memo[int, float]:
    """`chance_to_win` against this rival as a table, for a player with `lag` more turns to go."""
    return Memo(lambda mine: chance_to_win(mine + lag, rival))


def turns_beyond(need: int) -> int:
    """The turns that it takes to come within the horizon, from `need` points short."""
    if need <= HORIZON:
        return 0
    far, near = (position(points).unseen_kept[HAND] for points in (HORIZON, HORIZON - 20))
    return (min(need, FARTHEST) - HORIZON) * (far - near) // 20


class Position:
    """Turns to go for a player who is `need` points short. Get one from `position`.

    Each table is indexed by a hand. `kept` applies at the end of a turn. `cooking` applies once
    the discards are over, and so does `caught`, which leaves out the draw for cooking.
    """

    def __init__(self, need: int, bullseye: bool) -> None:
        self.need, self.bullseye = need, bullseye
        rows = learnt("values")["bullseye" if bullseye else "first_past"]
        self._row = dict(zip(learnt("values")["hands"], rows["kept"][need - 1], strict=True))
        self.kept: Memo[int, int] = Memo(self._keep)
        self.refilled: Memo[int, int] = Memo(self._refill)
        self._after = Memo(self._after_scoring)
        self.cooking: Memo[int, int] = Memo(lambda hand: self._best(hand, True))
        self.caught: Memo[int, int] = Memo(lambda hand: self._best(hand, False))
        # The same for a hand that is not seen, by the number of cards that it was picked from.
        self.unseen_kept: list[int] = rows["unseen_kept"][need - 1]
        self.unseen_cooking: list[int] = rows["unseen_cooking"][need - 1]
        self.unseen_caught: list[int] = rows["unseen_caught"][need - 1]

    def after_dish(self, points: int, rest: int, refill: bool) -> int:
        """Turns to go with the hand `rest`, having cooked so many points."""
        if (after := self._after[points]) is None:
            return 0
        return after.refilled[rest] if refill else after.kept[rest]

    def with_bonus(self, turns: float, bonus: int) -> float:
        """Turns to go with extra draws owed, each as good as a third card is to two."""
        cut = (self.unseen_kept[3] - TURN) / max(self.unseen_kept[2] - TURN, 1)
        return float(TURN + (turns - TURN) * cut**bonus)

    def _after_scoring(self, points: int) -> "Position | None":
        short = self.need - points
        if short == 0 or (short < 0 and not self.bullseye):
            return None
        return self if self.bullseye and short < CHEAPEST_DISH else position(short, self.bullseye)

    def _keep(self, hand: int) -> int:
        if hand in self._row:
            return int(self._row[hand])
        return min(self.kept[hand - card] for card, _ in stacks(hand))

    def _refill(self, hand: int) -> int:
        total = sum(copies * self.kept[hand + card] for card, copies in stacks(ALL - hand))
        return round(total / len(unpack(ALL - hand)))

    def _best(self, hand: int, refill: bool) -> int:
        kept, options = _ways_to_end(hand)
        return min([self.kept[kept], *(self.after_dish(*way, refill) for way in options)])


class Ending(Position):
    """A position in which some dishes, or all, end this player's game without settling it.

    `ends` has the worth of scoring each number of points, or None where the player plays on.
    """

    def __init__(self, need: int, ends: tuple[int | None, ...]) -> None:
        super().__init__(min(max(need, 1), HORIZON), bullseye=False)
        self._ends = ends
        if (without_dish := ends[0]) is not None:
            self.kept = Memo(lambda hand: without_dish)

    def after_dish(self, points: int, rest: int, refill: bool) -> int:
        end = self._ends[points]
        return super().after_dish(points, rest, refill) if end is None else end


ending = lru_cache(maxsize=32)(Ending)


@lru_cache(maxsize=2 * HORIZON)
def _position(need: int, bullseye: bool) -> Position:
    return Position(need, bullseye)


def position(need: int, bullseye: bool = False) -> Position:
    return _position(min(max(need, 1), HORIZON), bullseye)


@cache
def _ways_to_end(hand: int) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The cards to keep if nothing is cooked, and those to keep after each possible score.

    They are chosen as if the target were far off, so that one answer fits every score.
    """
    worth = position(HORIZON).kept
    rests: dict[int, int] = {}
    for points, dish in menu(frozenset(unpack(hand))):
        rest = _best_three(hand - dish)
        if points not in rests or worth[rest] < worth[rests[points]]:
            rests[points] = rest
    return _best_three(hand), tuple(rests.items())


@cache
def _best_three(hand: int) -> int:
    if len(unpack(hand)) <= HAND:
        return hand
    smaller = (_best_three(hand - card) for card, _ in stacks(hand))
    return min(smaller, key=position(HORIZON).kept.__getitem__)


@cache
def menu(kinds: frozenset[Card]) -> list[tuple[int, int]]:
    """The points and the cards of each dish that these kinds of card make, best first."""
    return [(dish_points(dish), pack(dish)) for dish in dishes(kinds)]
