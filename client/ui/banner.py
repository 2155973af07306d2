"""The eight ingredients in a row, for screens with room to spare."""

from stirfry.client.ui import art, ink
from stirfry.protocol.cards import Card, Cards


def pictures(cards: Cards, large: bool, simple: bool, air: int = 1) -> ink.Block:
    drawn = (art.picture(card, large, simple) for card in cards)
    return tuple(ink.join(row, ink.gap(air)) for row in zip(*drawn, strict=True))


def masthead(width: int, height: int, simple: bool) -> ink.Block:
    """The game's name over its ingredients, for a page of this size."""
    name = art.large_type("STIR FRY 18", "flame", width >= 100 and height >= 30, simple)
    return (*name, (), *ingredients(width, 6 if height >= 30 else 3, simple), ())


def ingredients(width: int, height: int, simple: bool) -> ink.Block:
    large = width >= 112 and height >= 6
    return pictures(tuple(Card), large, simple, air=2 if width >= 100 else 1)
