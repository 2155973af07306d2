"""Pictures of the ingredients, card backs and large type, two pixels to a cell.

Each has a `simple` form of the same size, for ASCII and for terminals with few colours.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, zip_longest
from math import ceil
from typing import Literal

from rich.cells import cell_len
from textual.content import Content

from stirfry.client.ui import sprites
from stirfry.protocol.cards import Card

Picture = Sequence[Content]  # Its rows.

ROUND, DOUBLE, BARE = "╭─╮│╰╯", "╔═╗║╚╝", "      "
NOTHING = Content()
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
    ("    ) ( )        ", "$muted"),
    ("\\~o~*~o~*~/======", "$gold"),
    (" \\_______/       ", "$text"),
    ("  ^^^^^^^        ", "$flame"),
)


@cache
def picture(card: Card, large: bool = False, simple: bool = False, faded: bool = False) -> Picture:
    """An ingredient: 8 cells by 3, or 12 by 6. `faded` leaves only its shadow."""
    if simple:
        # A faded card gets no sketch, as even a dim one would look like a card that is held.
        sketch = [] if faded else [(row, f"${card}") for row in SKETCHES[card]]
        return _centred(sketch, 12, 6) if large else _centred(sketch, 8, 3)
    pixels = _columns(sprites.LARGE if large else sprites.SMALL)[list(Card).index(card)]
    return _halves(pixels, dict.fromkeys(sprites.PAINT, "$shadow") if faded else sprites.PAINT)


@cache
def lattice(cells: int, rows: int, simple: bool = False) -> Picture:
    """The pattern on the back of a card."""
    if simple:
        return _centred([("▒" * cells, "$back")] * rows, cells, rows)

    def pixel(x: int, y: int) -> str:
        from_middle = (abs(2 * x - cells + 1) + abs(2 * y - 2 * rows + 1)) // 2
        return "YYRRYRrrRrrRrrRrr"[from_middle + 1 if rows < 4 else from_middle]

    pixels = ["".join(pixel(x, y) for x in range(cells)) for y in range(2 * rows)]
    return _halves(pixels, sprites.PAINT)


@cache
def wok(large: bool = False, simple: bool = False) -> Picture:
    """A wok over its flame: 22 cells by 5, or 44 by 10."""
    if simple:
        return _centred(WOK_SKETCH, 44, 10) if large else _centred(WOK_SKETCH, 22, 5)
    return _halves((sprites.LARGE_WOK if large else sprites.WOK).split(), sprites.PAINT)


@lru_cache(64)
def large_type(
    text: str, colour: str = "text", huge: bool = False, simple: bool = False
) -> Picture:
    """A word three rows high, or five if `huge`. Chinese is spaced out on a banner instead."""
    capitals, ink = text.upper(), f"${colour}"
    if simple or not text or not set(capitals) <= set(sprites.LETTERS):
        # Only a single word is spaced out. A longer text may hold a name, which stays as typed.
        margin = " " * (7 if huge or not text.isascii() else 3)
        word = margin + (" ".join(capitals) if text.isalpha() else text) + margin
        cells, banner = cell_len(word), f"{ink} bold reverse"
        # The banner has no border, as it would then look like the Taste button beside it.
        solid = " " * cells, banner
        edge = [("━" * cells, ink), solid] if huge else [solid]
        return _centred([*edge, (word, banner), *edge[::-1]], cells, 5 if huge else 3)
    glyphs = dict(zip(sprites.LETTERS, _columns(sprites.TYPE), strict=True))
    pixels = [".".join(row) for row in zip(*(glyphs[letter] for letter in capitals), strict=True)]
    if huge:
        pixels = [row.replace(".", "..").replace("#", "##") for row in pixels for _half in "▀▄"]
        return _halves(pixels, {"#": ink})
    return _halves(["." * len(pixels[0]), *pixels], {"#": ink})


def framed(
    inside: Picture,
    style: str,
    edges: str = ROUND,
    top: Content = NOTHING,
    bottom: Content = NOTHING,
) -> Picture:
    """Rows of one width in a border, with a label in its top and bottom edges."""
    top_left, dash, top_right, wall, bottom_left, bottom_right = tuple(edges)
    cells = inside[0].cell_length

    def edge(left: str, label: Content, right: str) -> Content:
        label = label.truncate(cells)
        before, odd = divmod(cells - label.cell_length, 2)
        return Content.assemble(
            (left + dash * before, style), label, (dash * (before + odd) + right, style)
        )

    rows = (Content.assemble((wall, style), row, (wall, style)) for row in inside)
    return (edge(top_left, top, top_right), *rows, edge(bottom_left, bottom, bottom_right))


def stacked(rows: Picture) -> Content:
    return Content("\n").join(rows)


def fit(row: Content, cells: int, align: Literal["left", "center", "right"] = "left") -> Content:
    """Pad or cut a row to exactly `cells`."""
    spare = max(0, cells - row.cell_length)
    before = {"left": 0, "center": spare // 2, "right": spare}[align]
    return row.pad_left(before).truncate(max(cells, 0), ellipsis=True, pad=True)


def spread(left: Content, right: Content, cells: int) -> Content:
    """One row with `right` at its end. If both do not fit, `left` is cut."""
    return fit(left, cells - right.cell_length) + right


def bar(share: float, cells: int, colour: str) -> Content:
    """A progress bar. Its filled part is also thicker, so that it can be read without colour."""
    full = min(cells if share >= 1 else cells - 1, ceil(share * cells))
    return Content.assemble(("━" * full, f"{colour} bold"), ("─" * (cells - full), "$line"))


def _centred(sketch: Sequence[tuple[str, str]], cells: int, rows: int) -> Picture:
    above = (rows - len(sketch)) // 2
    padded = [*[("", "")] * above, *sketch, *[("", "")] * rows][:rows]
    return [fit(Content.styled(text, ink), cells, "center") for text, ink in padded]


def _columns(sheet: str) -> list[tuple[str, ...]]:
    return list(zip(*(row.split() for row in sheet.strip().splitlines()), strict=True))


def _halves(pixels: Sequence[str], paint: Mapping[str, str]) -> Picture:
    def cell(top: str, bottom: str) -> tuple[str, str]:
        if top == bottom:  # In some fonts a block leaves gaps, so its background is painted too.
            return (" ", "") if top == "." else ("█", f"{paint[top]} on {paint[top]}")
        if top == ".":
            return "▄", paint[bottom]
        return "▀", paint[top] if bottom == "." else f"{paint[top]} on {paint[bottom]}"

    def row(upper: str, lower: str) -> Content:
        runs = groupby(map(cell, upper, lower), key=lambda pair: pair[1])
        return Content.assemble(*(("".join(char for char, _ in run), ink) for ink, run in runs))

    pairs = zip_longest(pixels[::2], pixels[1::2], fillvalue="." * len(pixels[0]))
    return [row(upper, lower) for upper, lower in pairs]
