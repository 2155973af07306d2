"""The rules that a table agrees on, and what follows from public facts alone."""

from collections.abc import Collection
from enum import StrEnum

from stirfry.protocol.cards import Card, Cards
from stirfry.protocol.scoring import dish_points, dishes

MIN_PLAYERS, MAX_PLAYERS = 2, 5
HAND = 3
FINE = 5  # Points lost for a wrong taste with no cards in hand.
CHEAPEST_DISH, BEST_DISH = 4, 24
TARGET, MASTER_CHEF_TARGET = 50, 300
MIN_TARGET, MAX_TARGET = CHEAPEST_DISH, 1_000_000
MAX_MATCH = 99  # Wins.


class Variant(StrEnum):
    MASTER_CHEF = "master-chef"
    CLOSE_THE_KITCHEN = "close-the-kitchen"
    BULLSEYE = "bullseye"
    EMPTY_PANTRY = "empty-pantry"


def may_taste(cards: int, score: int) -> bool:
    """Whether a player has something to lose by a wrong guess."""
    return cards > 0 or score >= FINE


def scored(points: int, score: int, target: int, variants: Collection[str]) -> int:
    """What a dish worth `points` adds to `score`: in bullseye, a miss adds nothing."""
    short = target - score - points
    if Variant.BULLSEYE in variants and short != 0 and short < CHEAPEST_DISH:
        return 0
    return points


def best_dish(
    hand: Collection[Card], score: int, target: int, variants: Collection[str]
) -> Cards | None:
    """The dish in this hand that adds most to the score, or None if none adds anything."""
    for dish in dishes(hand):
        if scored(dish_points(dish), score, target, variants):
            return dish
    return None
