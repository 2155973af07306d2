"""A widget that shows lines of ink. One does for a whole screen, which keeps start-up short."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from stirfry.client.ui import ink, theme
from stirfry.client.ui.ink import Block, Line


class Sheet(Widget, can_focus=True):
    """`draw(width, height)` gives the lines; `redraw` repaints those that differ."""

    DEFAULT_CSS = "Sheet { width: 100%; height: 100%; }"

    def __init__(self, draw: Callable[[int, int], Sequence[Line]]) -> None:
        super().__init__()
        self._draw = draw
        self.lines: Block = ()

    @property
    def depth(self) -> theme.Depth:
        return theme.depth_of(self.app.console.color_system, self.app.no_color)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self, size: Size | None = None) -> None:
        """With its `size` given before the first layout, the first frame is not blank."""
        width, height = size or self.size
        if not width or not self.is_attached:
            return
        old, self.lines = self.lines, ink.block(self._draw(width, height), width, height)
        for y, line in enumerate(self.lines):
            if y >= len(old) or line != old[y]:
                self.refresh(Region(0, y, width, 1))

    def render_line(self, y: int) -> Strip:
        line = ink.fit(self.lines[y] if y < len(self.lines) else (), self.size.width)
        dark, depth = self.app.current_theme.dark, self.depth
        return Strip(Segment(span.text, theme.style(span.ink, dark, depth)) for span in line)

    def taps(self) -> dict[str, Region]:
        """The cells of everything that can be clicked."""
        found: dict[str, Region] = {}
        for y, line in enumerate(self.lines):
            for tap, region in _taps(line, y):
                found[tap] = found[tap].union(region) if tap in found else region
        return found

    def tap_at(self, x: int, y: int) -> str:
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            x -= ink.width((span,))
            if x < 0:
                return span.tap
        return ""


def show_now(widget: Widget) -> None:
    """Draw the answer to a key. Textual would first pass it round, and wait for its next frame."""
    if widget.is_attached and widget.screen.is_active and not widget.app._batch_count:
        widget.screen._compositor.update_widgets({widget})
        widget.screen._compositor_refresh()


@lru_cache(128)
def _taps(line: Line, y: int) -> list[tuple[str, Region]]:
    found, x = [], 0
    for tap, spans in groupby(line, key=lambda span: span.tap):
        cells = ink.width(tuple(spans))
        if tap:
            found.append((tap, Region(x, y, cells, 1)))
        x += cells
    return found


def panel(title: str, lines: Sequence[Line], width: int, height: int = 0, foot: Line = ()) -> Block:
    """Lines in a titled frame, with a cell of air on each side: they get `width - 4` cells."""
    inside = ink.block(lines, width - 4, height - 2 if height else len(lines))
    air = ink.gap(1)
    top = ink.say(f" {title} ", "gold bold") if title else ()
    foot = foot and air + foot + air
    return ink.box(tuple(air + line + air for line in inside), "line", top=top, bottom=foot, lead=1)


def centred(lines: Sequence[Line], width: int) -> list[Line]:
    return [ink.fit(line, width, "centre") for line in lines]


def middle(lines: Sequence[Line], width: int, height: int) -> Block:
    return ink.block(lines, width, height, "centre", middle=True)
