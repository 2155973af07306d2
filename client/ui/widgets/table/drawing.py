"""Pictures through the Line API: a card has too many colours to be parsed for every frame."""

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content, Span
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from stirfry.client.text.cells import wrap
from stirfry.client.ui.art import NOTHING, Picture


def rows_of(words: Iterable[tuple[str, str]], cells: int) -> list[Content]:
    """Sentences, each with its style. Unlike Textual, this breaks between Chinese characters."""
    return [Content.styled(row, style) for text, style in words for row in wrap(text, cells)]


class Drawing(Widget):
    """Pictures side by side, each in the middle of its height. A change needs no layout."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[list[Strip]] = []

    def show(self, *pictures: Picture, centred: bool = False) -> None:
        """Only the rows that differ are repainted."""
        (width, height), ink = self.size, (self.visual_style, self.app.theme)
        sized = [(each, max(row.cell_length for row in each)) for each in pictures if each]
        margin = max(0, width - sum(cells for _each, cells in sized)) // 2 * centred
        rows = [[_strip("", (), margin, ink)] for _y in range(height)]
        for picture, cells in sized:
            above = max(0, height - len(picture)) // 2
            for y, parts in enumerate(rows, start=-above):
                row = picture[y] if 0 <= y < len(picture) else NOTHING
                parts.append(_strip(row.plain, tuple(row.spans), cells, ink))
        changed = [y for y in range(height) if rows[y : y + 1] != self._rows[y : y + 1]]
        self._rows = rows
        if changed:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def render_line(self, y: int) -> Strip:
        row = Strip.join(self._rows[y] if y < len(self._rows) else ())
        return row.adjust_cell_length(self.outer_size.width, self.visual_style.rich_style)


@lru_cache(1024)
def _strip(text: str, spans: tuple[Span, ...], cells: int, ink: tuple[Style, str]) -> Strip:
    """`ink` is the widget's own style, and the theme that gives the variables their values."""
    runs = Content(text, list(spans)).render(ink[0], end="")
    strip = Strip(Segment(run, _shared(style)) for run, style in runs if run)
    return strip.adjust_cell_length(cells, ink[0].rich_style)


@lru_cache(512)
def _shared(style: Style) -> RichStyle:
    """Rich keeps a style's escape code in the style itself, so equal ones should be one."""
    return style.rich_style
