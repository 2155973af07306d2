"""The cards that a player has picked from their hand, and the cursor that picks them."""

from typing import NamedTuple

from stirfry.protocol.cards import Card, Cards, in_order

DIGITS = {card: str(place) for place, card in enumerate(Card, start=1)}


class Place(NamedTuple):
    """One ingredient's place in a hand. Each has one, held or not, so that nothing slides."""

    card: Card
    held: int
    picked: int = 0
    partners: Cards = ()  # The bonus that applies.
    fresh: bool = False
    cursor: bool = False
    face_down: bool = False


def repicked(picked: Cards, hand: Cards, card: Card, step: int = 0) -> Cards:
    """With one more copy, or one fewer; with no `step`, round to none after the last."""
    held, count = hand.count(card), picked.count(card)
    count = min(max(count + step, 0), held) if step else (count + 1) % (held + 1)
    return in_order([*(other for other in picked if other is not card), *[card] * count])


def moved(cursor: Card | None, stops: list[Card], step: int) -> Card:
    """Where a cursor is after `step`. One that is on none of the `stops` enters from an end."""
    if cursor not in stops:
        return stops[min(step, 0)]
    return stops[(stops.index(cursor) + step) % len(stops)]
