"""Exact odds from what one seat knows, taking every unseen card to be equally likely."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from stirfry.protocol.cards import DECK, Card, Cards, Claim, without
from stirfry.protocol.events import Cooked, Discarded, Ended, Event, Forfeited, Tasted, Turn
from stirfry.protocol.rules import best_dish
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import View


def known_out(log: Sequence[Event]) -> Cards:
    """The cards that this seat has seen leave play, and that clean-up has yet to return."""
    cards: Cards = ()
    shown = False  # Whether the discard that comes next, going backwards, was tasted.
    for event in reversed(log):
        match event:
            case Turn() | Cooked() | Ended():
                break
            case Tasted():
                cards, shown = cards + event.cards, True
            case Discarded() if shown:
                shown = False
            case Discarded() | Forfeited():
                cards += event.cards or ()
    return cards


def unseen(view: View, log: Sequence[Event]) -> Cards:
    """The cards that may be in the deck, in another hand, or face down."""
    seen = Counter(view.hand + known_out(log))
    return without(DECK, (seen & Counter(DECK)).elements())


def chance_to_hold(claim: Claim, pool: Cards, size: int) -> float:
    """The chance that `size` random cards of `pool` could make this claim truthfully."""
    size = min(size, len(pool))
    if claim is not Claim.PAIR:
        return size / len(pool) if Card(claim) in pool else 0.0
    all_different = [1] + [0] * size  # The ways to pick so many cards with no two alike.
    for copies in Counter(pool).values():
        for count in range(size, 0, -1):
            all_different[count] += all_different[count - 1] * copies
    return 1 - all_different[size] / comb(len(pool), size)


def draws(pool: Cards, count: int) -> list[tuple[Cards, float]]:
    """Every different draw of `count` cards from `pool`, with its chance."""
    count = min(count, len(pool))
    partial: list[tuple[Cards, int]] = [((), 1)]
    for card, copies in Counter(pool).items():
        partial = [
            (cards + (card,) * taken, ways * comb(copies, taken))
            for cards, ways in partial
            for taken in range(min(copies, count - len(cards)) + 1)
        ]
    total = comb(len(pool), count)
    return [(cards, ways / total) for cards, ways in partial if len(cards) == count]


def prospect(view: View, kept: Cards, outcomes: list[tuple[Cards, float]]) -> tuple[float, float]:
    """The chance of a dish that scores, and the mean points of the best, after one of `draws`."""
    score = 0 if view.seat is None else view.players[view.seat].score
    chance = mean = 0.0
    for drawn, odds in outcomes:
        if dish := best_dish(kept + drawn, score, view.target, view.variants):
            chance += odds
            mean += odds * dish_points(dish)
    return chance, mean
