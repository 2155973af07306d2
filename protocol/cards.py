"""The eighteen cards, and what can be claimed of them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum


class Card(StrEnum):
    """An ingredient, in the order in which hands are sorted. Copies have no identity."""

    NOODLES = "noodles"
    SOY = "soy"
    MUSHROOMS = "mushrooms"
    GINGER = "ginger"
    ONION = "onion"
    CHICKEN = "chicken"
    PORK = "pork"
    SHRIMP = "shrimp"


class Claim(StrEnum):
    """What a face-down discard is said to be."""

    PAIR = "pair"
    CHICKEN = "chicken"
    PORK = "pork"
    SHRIMP = "shrimp"


Cards = tuple[Card, ...]

COPIES = dict(zip(Card, (5, 3, 3, 2, 2, 1, 1, 1), strict=True))
DECK: Cards = tuple(card for card, copies in COPIES.items() for _ in range(copies))
DRAWS = {Claim.PAIR: 3, Claim.CHICKEN: 2, Claim.PORK: 3, Claim.SHRIMP: 4}
PROTEINS = (Card.CHICKEN, Card.PORK, Card.SHRIMP)

_PLACE = {card: place for place, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Cards, taken: Iterable[Card]) -> Cards:
    """Remove one copy for each card taken. Raises ValueError if one is not there."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def is_true(claim: Claim, cards: Sequence[Card]) -> bool:
    """Any two alike are a pair, noodles too; a protein is true only of that very card."""
    if claim is Claim.PAIR:
        return cards[0] is cards[1]
    return cards[0].value == claim.value
