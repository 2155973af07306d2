"""Filters that redraw every line for a terminal with fewer characters or colours."""

import unicodedata
from functools import cache, lru_cache
from math import dist

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Lab, rgb_to_lab
from textual.filter import LineFilter

from stirfry.client.text.cells import graphemes

_GROUPS = {
    "-": "─╌┄╴╶–—−·▃▄",
    "=": "━═▅▆",
    "|": "│┃║╎┆▏▕▎▊",
    "#": "█▇▓▒▌▐▉▋▍■▮",
    ".": "░…▂",
    "_": "▁",
    '"': "▀▔“”",
    "'": "‘’",
    "*": "★☆•●◆♦♛",
    "o": "○◇",
    "<": "‹←◀◂«",
    ">": "›→▶▸»",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "x": "×✗✘",
    "+": "✓✔",
}
_LOOKALIKES = {char: plain for plain, group in _GROUPS.items() for char in group}
# The user can change the first sixteen colours. The last, a light grey, is left out so that the
# light theme gets a white ground: on that grey, four of its colours have too little contrast.
_FIXED = range(16, 255)


class AsciiOnly(LineFilter):
    """Each replacement is as wide as its character. Letters that `encoding` has are kept."""

    def __init__(self, encoding: str, enabled: bool) -> None:
        super().__init__(enabled)
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else segment._replace(text=self._redrawn(segment.text))
            for segment in segments
        ]

    def _redrawn(self, text: str) -> str:
        return "".join(_plain(each, self._encoding) for each in graphemes(text))


@lru_cache(2048)
def _plain(char: str, encoding: str) -> str:
    """`char` is one character as a reader sees it, with any accents and joined emoji."""
    if char.isascii() or char in _LOOKALIKES:
        return _LOOKALIKES.get(char, char)
    if len(char) == 1 and "─" <= char <= "▟":
        return "+" if char <= "╿" else "#"
    is_text = all(unicodedata.category(part)[0] in "LNPZM" for part in char)
    if is_text and char.encode(encoding, "ignore").decode(encoding) == char:
        return char
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return bare[: cell_len(char)].ljust(cell_len(char), " " if bare else "?")


@cache
def _looks() -> dict[int, Lab]:
    return {n: rgb_to_lab(Color(*RichColor.from_ansi(n).get_truecolor())) for n in _FIXED}


@lru_cache(256)
def nearest(colour: RichColor | None) -> RichColor | None:
    if colour is None or colour.triplet is None:
        return colour
    wanted, looks = rgb_to_lab(Color(*colour.triplet)), _looks()
    return RichColor.from_ansi(min(looks, key=lambda number: dist(looks[number], wanted)))


@lru_cache(2048)
def _restyled(style: Style | None) -> Style | None:
    return style and style + Style.from_color(nearest(style.color), nearest(style.bgcolor))


class Nearest256(LineFilter):
    """Rich rounds each channel by itself, which turns a dark brown into an alarming red."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _restyled(style), control) for text, style, control in segments]
