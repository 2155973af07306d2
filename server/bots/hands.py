"""Hands as small integers. A card is a digit, so adding and removing cards is + and -."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import accumulate, combinations
from operator import mul
from typing import TypeVar

from stirfry.protocol import odds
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
    outcomes = odds.draws(unpack(pool), count)
    return tuple(pack(cards) for cards, _ in outcomes), tuple(chance for _, chance in outcomes)
