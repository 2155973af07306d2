"""Lines of coloured text, measured in cells. No markup is ever parsed, so any text is safe.

Lines are plain tuples: they compare and hash quickly, which lets a screen cache what it drew
and repaint only the rows that differ.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cached_cell_len, cell_len, set_cell_size

from stirfry.client.text import cells as prose


class Span(NamedTuple):
    text: str
    ink: str = "text"  # See `theme.style`.
    tap: str = ""  # The command that a click here gives.


Line = tuple[Span, ...]
Block = tuple[Line, ...]
Align = Literal["left", "centre", "right"]

ROUND, DOUBLE, BARE = "╭─╮│╰╯", "╔═╗║╚╝", "      "


@lru_cache(512)
def say(text: str, ink: str = "text", tap: str = "") -> Line:
    return (Span(text, ink, tap),)


@lru_cache(256)
def gap(cells: int) -> Line:
    return (Span(" " * cells),) if cells > 0 else ()


def plain(line: Line) -> str:
    return "".join(span.text for span in line)


def width(line: Line) -> int:
    return sum([cached_cell_len(span[0]) for span in line])


def cut(text: str, cells: int) -> str:
    """`text`, or as much of it as fits before an ellipsis."""
    if cell_len(text) <= cells:
        return text
    return set_cell_size(text, cells - 1).rstrip() + "…" if cells > 0 else ""


@lru_cache(256)
def fit(line: Line, cells: int, align: Align = "left") -> Line:
    """Pad or cut a line to exactly `cells`."""
    spare = cells - width(line)
    if spare >= 0:
        before = {"left": 0, "centre": spare // 2, "right": spare}[align]
        return gap(before) + line + gap(spare - before)
    kept: list[Span] = []
    for span in line:
        if cell_len(span.text) >= cells:
            text = cut(span.text + " ", cells)
            return (*kept, span._replace(text=text), *gap(cells - cell_len(text)))
        kept.append(span)
        cells -= cell_len(span.text)
    return tuple(kept)


def spread(left: Line, right: Line, cells: int) -> Line:
    """One line with `right` at its end; `left` gives way."""
    right = fit(right, min(cells, width(right)))
    return fit(left, cells - width(right)) + right


def join(parts: Iterable[Line], between: Line) -> Line:
    line: Line = ()
    for part in parts:
        if plain(part):
            line += between + part if line else part
    return line


@lru_cache(256)
def on(line: Line, ground: str, tap: str = "") -> Line:
    """Lay a line on a background, and make all of it clickable if `tap` is given."""
    return tuple(
        Span(text, ink if " on " in ink else f"{ink} on {ground}", tap or own)
        for text, ink, own in line
    )


@lru_cache(256)
def wrap(text: str, cells: int, ink: str = "text") -> Block:
    """Break text between words, or between Chinese characters."""
    return tuple(say(row, ink) for row in prose.wrap(text, cells))


def block(
    lines: Sequence[Line], cells: int, rows: int, align: Align = "left", middle: bool = False
) -> Block:
    """Pad or cut lines to an exact rectangle."""
    above = max(0, rows - len(lines)) // 2 if middle else 0
    padded = [*[()] * above, *lines, *[()] * rows][:rows]
    return tuple([fit(line, cells, align) for line in padded])


def beside(*blocks: Block) -> Block:
    """Join rectangles of one height, left to right."""
    return tuple(sum(row, ()) for row in zip(*blocks, strict=True))


def rule(label: Line, cells: int, ink: str = "line", dash: str = "─", lead: int = -1) -> Line:
    """A horizontal line through `label`, which is centred or follows `lead` dashes."""
    label = fit(label, min(width(label), cells - max(lead, 0)))
    spare = cells - width(label)
    before = spare // 2 if lead < 0 else lead
    return say(dash * before, ink) + label + say(dash * (spare - before), ink)


def box(
    inside: Block, ink: str, edges: str = ROUND, top: Line = (), bottom: Line = (), lead: int = -1
) -> Block:
    """Frame a rectangle, with a label in its top and bottom edges."""
    cells = width(inside[0])
    top_left, dash, top_right, wall, bottom_left, bottom_right = tuple(edges)
    side = say(wall, ink)
    return (
        say(top_left, ink) + rule(top, cells, ink, dash, lead) + say(top_right, ink),
        *(side + line + side for line in inside),
        say(bottom_left, ink) + rule(bottom, cells, ink, dash) + say(bottom_right, ink),
    )
