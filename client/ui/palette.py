"""Colours for a terminal that has 256, such as macOS's own.

Rich rounds each channel by itself, which turns a dark brown into an alarming red and cream into
pink. This picks the colour that looks nearest.
"""

from functools import cache, lru_cache
from math import dist

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Lab, rgb_to_lab
from textual.filter import LineFilter

_FIXED = range(16, 256)  # The first sixteen are the user's to change.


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
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, _restyled(style), control) for text, style, control in segments]
