"""A screen that shows ready-made rows, and repaints only what changed.

No widget is mounted, restyled or laid out between a key and its picture. Changes to rows on
which no widget lies go to the terminal at once: Textual's own path waits for its next frame and
rewrites whole rows, which costs several times as much when they hold pictures.
"""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.filter import ANSIToTruecolor, LineFilter, Monochrome
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from stirfry.client.ui.ink import Line, Span, width
from stirfry.client.ui.theme import Depth, depth_of, style

# A row of fewer spans is rewritten whole. It may hold a name, whose emoji the terminal
# measures differently, and then a jump into the row would land in the wrong cell.
_PICTURE_SPANS = 24


class Patches(CompositorUpdate):
    """Pieces of rows, ready for the terminal."""

    def __init__(self, sequence: str) -> None:
        self._sequence = sequence

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Segment(self._sequence)

    def render_segments(self, console: Console) -> str:
        return self._sequence


def difference(old: Line, new: Line) -> tuple[int, Line]:
    """The cell at which `new` starts to differ, and the spans that must be drawn from there."""
    shared = min(len(old), len(new))
    if shared < _PICTURE_SPANS:
        return 0, new
    first = next((n for n in range(shared) if old[n] != new[n]), shared)
    last = next((n for n in range(shared - first) if old[~n] != new[~n]), shared - first)
    return width(new[:first]), new[first : len(new) - last]


class Canvas(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    DEFAULT_CSS = "Canvas { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Line] = ()
        self._strips: dict[int, Strip] = {}
        self._encoded = lru_cache(1024)(self._encode)
        self._palette: tuple[bool, Depth, list[LineFilter]] = (True, "full", [])
        self._cells = 0
        self._on_terminal = False  # Whether there is a picture to patch.

    @property
    def depth(self) -> Depth:
        return depth_of(self.app.console.color_system, self.app.no_color)

    def shown(self) -> None:
        """Called when the rows have gone to the terminal."""

    def show(self, rows: Sequence[Line], cells: int) -> None:
        app, old, self.rows = self.app, self.rows, rows
        # Inks already suit the terminal's colours, so Textual need not convert them.
        filters = [
            f for f in self.get_line_filters() if not isinstance(f, ANSIToTruecolor | Monochrome)
        ]
        palette = (app.current_theme.dark, self.depth, filters)
        if (palette, cells, len(rows)) != (self._palette, self._cells, len(old)):
            self._palette, self._cells, self._on_terminal = palette, cells, False
            self._strips.clear()
            self._encoded.cache_clear()
            self.refresh()
            return
        changed = [y for y, row in enumerate(rows) if row != old[y]]
        if not changed:
            return
        for y in changed:
            self._strips.pop(y, None)
        left = set(changed)  # For Textual to draw.
        if self.is_active and self._on_terminal and not app._batch_count:
            left &= {y for child in self.children if child.display for y in child.region.line_range}
        if patches := [self._patch(y, old[y], rows[y]) for y in changed if y not in left]:
            app._display(self, Patches("".join(patches)))
        if left:
            self.refresh(*(Region(0, y, cells, 1) for y in left))
        else:
            self.shown()

    def on_screen_suspend(self) -> None:
        self._on_terminal = False

    def tap_at(self, x: int, y: int) -> str:
        """The command that a click on this cell gives, if any."""
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.tap
        return ""

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.is_active:
            self._on_terminal = True
            self.shown()
        for y in crop.line_range:
            if y not in self._strips:
                self._strips[y] = self._strip(self.rows[y] if y < len(self.rows) else ())
        strips = [self._strips[y] for y in crop.line_range]
        if crop.x or any(strip.cell_length != crop.width for strip in strips):
            return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
        return strips

    def _patch(self, y: int, old: Line, new: Line) -> str:
        x, spans = difference(old, new)
        return f"\x1b[{y + 1};{x + 1}H" + "".join(map(self._encoded, spans))

    def _encode(self, span: Span) -> str:
        return self._strip((span,)).render(self.app.console)

    def _strip(self, line: Line) -> Strip:
        dark, depth, filters = self._palette
        strip = Strip([Segment(text, style(ink, dark, depth)) for text, ink, _tap in line])
        for line_filter in filters:
            strip = strip.apply_filter(line_filter, self.styles.background)
        return strip
