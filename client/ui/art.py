"""Pictures of the ingredients, card backs and large type, two pixels to a cell.

Each has a `simple` form of the same size, for ASCII and for terminals with few colours.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, zip_longest

from stirfry.client.ui import sprites
from stirfry.client.ui.ink import Block, Span, block, plain, say, width
from stirfry.protocol.cards import Card

SKETCHES = {
    Card.NOODLES: (" )))/ ", "\\~~~~/", " \\__/ "),
    Card.SOY: ("  []  ", " /  \\ ", " |__| "),
    Card.MUSHROOMS: (" .--. ", "(_.._)", "  ||  "),
    Card.GINGER: (" () _ ", "(  Y_)", " (__) "),
    Card.ONION: (" \\|/ ", "  |  ", " (_) "),
    Card.CHICKEN: ("  .--.", " (___)", "8/    "),
    Card.PORK: (" ^--^ ", "(o  o)", " (oo) "),
    Card.SHRIMP: (" .-o<<", "(((   ", " `-=< "),
}
WOK_SKETCH = (
    ("    ) ( )        ", "muted"),
    ("\\~o~*~o~*~/======", "gold"),
    (" \\_______/       ", "text"),
    ("  ^^^^^^^        ", "flame"),
)


def _columns(sheet: str) -> list[tuple[str, ...]]:
    return list(zip(*(row.split() for row in sheet.strip().splitlines()), strict=True))


def _halves(pixels: Sequence[str], paint: Mapping[str, str]) -> Block:
    def cell(top: str, bottom: str) -> tuple[str, str]:
        if top == bottom:  # A background fills its cell in every font; a block may not.
            return (" ", "text") if top == "." else ("█", f"{paint[top]} on {paint[top]}")
        if top == ".":
            return "▄", paint[bottom]
        return "▀", paint[top] if bottom == "." else f"{paint[top]} on {paint[bottom]}"

    rows = zip_longest(pixels[::2], pixels[1::2], fillvalue="." * len(pixels[0]))
    return tuple(
        tuple(
            Span("".join(char for char, _ink in run), ink)
            for ink, run in groupby(map(cell, upper, lower), key=lambda pair: pair[1])
        )
        for upper, lower in rows
    )


@cache
def picture(card: Card, large: bool = False, simple: bool = False, faded: bool = False) -> Block:
    """An ingredient: 8 cells by 3, or 12 by 6. `faded` leaves only its shadow."""
    if simple:
        # A dim drawing would still look like a card in the hand.
        sketch = [] if faded else [say(row, card.value) for row in SKETCHES[card]]
        return block(sketch, 12 if large else 8, 6 if large else 3, "centre", middle=True)
    pixels = _columns(sprites.LARGE if large else sprites.SMALL)[list(Card).index(card)]
    return _halves(pixels, dict.fromkeys(sprites.PAINT, "shadow") if faded else sprites.PAINT)


@cache
def lattice(cells: int, rows: int, simple: bool = False) -> Block:
    """The pattern on the back of a card."""
    if simple:
        return (say("▒" * cells, "back"),) * rows

    def pixel(x: int, y: int) -> str:
        from_middle = (abs(2 * x - cells + 1) + abs(2 * y - 2 * rows + 1)) // 2
        return "YYRRYRrrRrrRrrRrr"[from_middle + (rows < 4)]

    pixels = ["".join(pixel(x, y) for x in range(cells)) for y in range(2 * rows)]
    return _halves(pixels, sprites.PAINT)


@cache
def wok(large: bool = False, simple: bool = False) -> Block:
    """A wok over its flame: 22 cells by 5, or 44 by 10."""
    if simple:
        sketch = [say(row, ink) for row, ink in WOK_SKETCH]
        return block(sketch, 44 if large else 22, 10 if large else 5, "centre", middle=True)
    return _halves((sprites.LARGE_WOK if large else sprites.WOK).split(), sprites.PAINT)


@lru_cache(64)
def large_type(text: str, ink: str = "text", huge: bool = False, simple: bool = False) -> Block:
    """A word three rows high, or five if `huge`. Chinese is spaced out on a banner instead."""
    capitals = text.upper()
    if simple or not text or not set(capitals) <= set(sprites.LETTERS):
        # More than one word may hold a name, which stays as it was typed.
        word = say(f"   {' '.join(capitals) if text.isalpha() else text}   ")
        inside = block([word], width(word) + 8 * huge, 3 if huge else 1, "centre", middle=True)
        # No border: that would pass for a button, beside the one that tastes.
        stripe = say("━" * width(inside[0]), ink)
        return (stripe, *(say(plain(row), f"{ink} bold reverse") for row in inside), stripe)
    glyphs = dict(zip(sprites.LETTERS, _columns(sprites.TYPE), strict=True))
    pixels = [".".join(row) for row in zip(*(glyphs[letter] for letter in capitals), strict=True)]
    if huge:
        return tuple(say(row.replace(".", "  ").replace("#", "██"), ink) for row in pixels)
    return _halves(["." * len(pixels[0]), *pixels], {"#": ink})
