"""The cards that a player has picked from their hand, and the cursor that picks them."""

from typing import NamedTuple, TypeVar

from stirfry.protocol.cards import Card, Cards, in_order

T = TypeVar("T")
DIGITS = {card: str(place) for place, card in enumerate(Card, start=1)}


class Place(NamedTuple):
    """One ingredient's place in a hand. It stays there when none is held, so no card moves."""

    card: Card
    held: int
    picked: int = 0
    partners: Cards = ()  # The cards that give it its bonus in the dish at hand.
    fresh: bool = False
    cursor: bool = False
    face_down: bool = False


def repicked(picked: Cards, hand: Cards, card: Card, step: int = 0) -> Cards:
    """The picks with `step` more copies of this card. No `step` adds one, or drops them all."""
    held, count = hand.count(card), picked.count(card)
    count = min(max(count + step, 0), held) if step else (count + 1) % (held + 1)
    return in_order([*(other for other in picked if other is not card), *[card] * count])


def moved(cursor: T | None, stops: list[T], step: int) -> T:
    """Where the cursor is after `step`. If it is on none of the `stops`, it starts at an end."""
    if cursor is None or cursor not in stops:
        return stops[min(step, 0)]
    return stops[(stops.index(cursor) + step) % len(stops)]
