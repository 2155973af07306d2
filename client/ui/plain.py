"""Redraw every line of the screen in ASCII, cell for cell."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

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


class AsciiOnly(LineFilter):
    """Letters that `encoding` has are kept, so that names and Chinese stay readable."""

    def __init__(self, encoding: str, enabled: bool) -> None:
        super().__init__(enabled)
        self._encoding = encoding

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else segment._replace(text="".join(_plain(c, self._encoding) for c in segment.text))
            for segment in segments
        ]


@lru_cache(2048)
def _plain(char: str, encoding: str) -> str:
    if char.isascii() or char in _LOOKALIKES:
        return _LOOKALIKES.get(char, char)
    if "─" <= char <= "▟":
        return "+" if char <= "╿" else "#"
    if unicodedata.category(char)[0] in "LNPZM" and char.encode(encoding, "ignore"):
        return char
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return bare[: cell_len(char)].ljust(cell_len(char), " " if bare else "?")
