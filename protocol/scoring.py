"""Which cards make a dish, and what it is worth."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations

from stirfry.protocol.cards import Card, Cards, in_order, without
from stirfry.protocol.refusals import Reason

SMALLEST_DISH, LARGEST_DISH = 3, 5

# For each card, its worth beside other cards: plain first, the highest figure last.
VALUES: dict[Card, dict[Cards, int]] = {
    Card.NOODLES: {(): 1},
    Card.SOY: {(): 1, (Card.ONION,): 2, (Card.GINGER,): 3},
    Card.MUSHROOMS: {(): 2, (Card.CHICKEN,): 3},
    Card.GINGER: {(): 2, (Card.PORK,): 4},
    Card.ONION: {(): 3, (Card.SHRIMP,): 5},
    Card.CHICKEN: {(): 3, (Card.ONION,): 5, (Card.ONION, Card.GINGER): 7},
    Card.PORK: {(): 5, (Card.MUSHROOMS,): 8},
    Card.SHRIMP: {(): 6, (Card.GINGER,): 9, (Card.SOY, Card.GINGER): 11},
}


def card_points(card: Card, dish: Collection[Card]) -> tuple[int, Cards]:
    """The card's worth in this dish, and the cards that it owes that figure to."""
    return max(
        (points, partners)
        for partners, points in VALUES[card].items()
        if all(partner in dish for partner in partners)
    )


def dish_points(dish: Collection[Card]) -> int:
    return _points(frozenset(dish))


@cache
def _points(dish: frozenset[Card]) -> int:
    return sum(card_points(card, dish)[0] for card in dish)


def dish_fault(cards: Sequence[Card]) -> Reason | None:
    """Why these cards are no dish, or None if they are one."""
    if len(set(cards)) < len(cards):
        return Reason.TWO_OF_A_KIND
    if len(cards) < SMALLEST_DISH:
        return Reason.DISH_TOO_SMALL
    if len(cards) > LARGEST_DISH:
        return Reason.DISH_TOO_LARGE
    if Card.NOODLES not in cards:
        return Reason.NO_NOODLES
    return None


def dishes(hand: Collection[Card]) -> tuple[Cards, ...]:
    """Every dish that this hand can cook: most points first, then fewest cards."""
    return _dishes(frozenset(hand))


@cache
def _dishes(kinds: frozenset[Card]) -> tuple[Cards, ...]:
    if Card.NOODLES not in kinds:
        return ()
    others = [card for card in Card if card in kinds and card is not Card.NOODLES]
    found = [
        (Card.NOODLES, *rest)
        for size in range(SMALLEST_DISH, LARGEST_DISH + 1)
        for rest in combinations(others, size - 1)
    ]
    return tuple(sorted(found, key=dish_points, reverse=True))


def by_worth(hand: Cards) -> Cards:
    """A rule of thumb, best first: one noodles, then the dearest kinds, then spare copies."""
    kinds = in_order(set(hand))
    ranked = kinds[:1] + kinds[:0:-1] if Card.NOODLES in kinds else kinds[::-1]
    return (*ranked, *reversed(without(hand, kinds)))
