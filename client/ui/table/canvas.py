"""A screen that shows ready-made rows, and repaints only those that changed.

No widget is mounted, restyled or laid out between a key and its picture.
"""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment
from textual.filter import ANSIToTruecolor, Monochrome
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from stirfry.client.ui.ink import Line
from stirfry.client.ui.theme import Depth, depth_of, style


class Canvas(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    AUTO_FOCUS = ""
    DEFAULT_CSS = "Canvas { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Line] = ()
        self._strips: list[Strip] = []
        self._painted_with: object = None

    @property
    def depth(self) -> Depth:
        return depth_of(self.app.console.color_system, self.app.no_color)

    def show(self, rows: Sequence[Line], cells: int) -> None:
        dark, depth = self.app.current_theme.dark, self.depth
        # Inks already suit the terminal's colours, so Textual need not convert them.
        filters = [
            line_filter
            for line_filter in self.get_line_filters()
            if not isinstance(line_filter, ANSIToTruecolor | Monochrome)
        ]

        def strip(row: Line) -> Strip:
            made = Strip([Segment(text, style(ink, dark, depth)) for text, ink, _ in row], cells)
            for line_filter in filters:
                made = made.apply_filter(line_filter, self.styles.background)
            return made

        if (tools := (dark, depth, filters, cells, len(rows))) != self._painted_with:
            self._painted_with, self._strips = tools, [strip(row) for row in rows]
            self.refresh()
        elif changed := [y for y, row in enumerate(rows) if row != self.rows[y]]:
            for y in changed:
                self._strips[y] = strip(rows[y])
            self.refresh(*(Region(0, y, cells, 1) for y in changed))
        self.rows = rows

    def tap_at(self, x: int, y: int) -> str:
        """The command that a click on this cell gives, if any."""
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.tap
        return ""

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips[crop.y : crop.bottom]
        strips += [Strip.blank(crop.right)] * (crop.height - len(strips))
        if crop.x or any(strip.cell_length != crop.width for strip in strips):
            return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]
        return strips
