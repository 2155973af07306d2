"""The cards of a finished game, as the replay and the review draw them."""

from collections import Counter
from collections.abc import Sequence

from textual.content import Content

from stirfry.client.text import game
from stirfry.client.ui import art
from stirfry.protocol.cards import Card


def face(card: Card | None, simple: bool, large: bool = False, count: int = 1) -> Content:
    """Draw a card in its frame, or the back of a card for None."""
    if card is None:
        picture, colour, name = art.lattice(*((12, 6) if large else (8, 3)), simple), "back", ""
    else:
        picture, colour = art.picture(card, large, simple), card.value
        name = game.card_name(card, short=True)
    copies = f"×{count}" if count > 1 else ""
    top, bottom = (Content.styled(label, f"${colour} bold") for label in (copies, name))
    return art.stacked(art.framed(picture, f"${colour}", top=top, bottom=bottom))


def faces(hand: Sequence[Card | None], simple: bool) -> list[Content]:
    """Draw a hand, with the copies of a card as one face."""
    return [face(card, simple, count=count) for card, count in Counter(hand).items()]
