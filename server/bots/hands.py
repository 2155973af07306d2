"""Hands as small integers. A card is a digit, so adding and removing cards is + and -."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate, combinations
from math import comb
from operator import mul
from typing import TypeVar

from stirfry.protocol.cards import COPIES, DECK, Card, Cards

K = TypeVar("K")
V = TypeVar("V")

*_PLACES, HANDS = accumulate((copies + 1 for copies in COPIES.values()), mul, initial=1)
PLACE = dict(zip(Card, _PLACES, strict=True))


class Memo(dict[K, V]):
    """A cached function that is indexed like a dict, which is faster than calling it."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


def pack(cards: Iterable[Card]) -> int:
    return sum(map(PLACE.__getitem__, cards))


@cache
def unpack(hand: int) -> Cards:
    cards: Cards = ()
    for card, copies in COPIES.items():
        hand, count = divmod(hand, copies + 1)
        cards += (card,) * count
    return cards


ALL = pack(DECK)


def subsets(hand: int, size: int) -> list[int]:
    """Every different choice of `size` cards from the hand."""
    return sorted(set(map(sum, combinations([PLACE[card] for card in unpack(hand)], size))))


@cache
def stacks(pool: int) -> tuple[tuple[int, int], ...]:
    """Each kind of card in the pool, and how many there are of it."""
    cards = unpack(pool)
    return tuple((PLACE[card], cards.count(card)) for card in dict.fromkeys(cards))


@lru_cache(maxsize=1024)
def draws(pool: int, count: int) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """Every different draw from the pool, and the chance of each."""
    left = len(unpack(pool))
    count = min(count, left)
    total, partial = comb(left, count), [(0, count, 1)]  # Cards so far, how many to go, and ways.
    for card, copies in stacks(pool):
        left -= copies
        partial = [
            (cards + card * taken, wanted - taken, ways * comb(copies, taken))
            for cards, wanted, ways in partial
            for taken in range(max(wanted - left, 0), min(copies, wanted) + 1)
        ]
    return tuple(each[0] for each in partial), tuple(each[2] / total for each in partial)
