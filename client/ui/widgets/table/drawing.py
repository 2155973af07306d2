"""Two widgets of a fixed size, whose contents change without any layout."""

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content, Span
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from stirfry.client.text.cells import wrap
from stirfry.client.ui.art import stacked

Words = Iterable[tuple[str, str]]  # Sentences, each with its style.


def rows_of(words: Words, cells: int) -> list[Content]:
    """Unlike Textual, this also breaks a row between Chinese characters."""
    return [Content.styled(row, style) for text, style in words for row in wrap(text, cells)]


def paragraphs(words: Words, cells: int) -> Content:
    return stacked(rows_of(words, cells))


class Caption(Static):
    """Text that is repainted only when it differs."""

    def show(self, text: Content) -> None:
        if not (isinstance(self.content, Content) and text.is_same(self.content)):
            self.update(text, layout=False)


class Drawing(Widget):
    """Pictures side by side, through the Line API: a card has too many colours to parse anew."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._pictures: list[tuple[str, tuple[Span, ...]]] = []
        self._centred = False
        self._rows: list[Strip] = []

    def show(self, *pictures: Content, centred: bool = False) -> None:
        wanted = [(picture.plain, tuple(picture.spans)) for picture in pictures if picture]
        if (wanted, centred) != (self._pictures, self._centred):
            self._pictures, self._centred, self._rows = wanted, centred, []
            self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._rows = []

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if len(self._rows) != height or self._rows[0].cell_length != width:
            base = self.visual_style
            columns = [_strips(*each, height, base, self.app.theme) for each in self._pictures]
            spare = max(0, width - sum(column[0].cell_length for column in columns))
            margin = [Strip.blank(spare // 2 * self._centred, base.rich_style)] * height
            self._rows = [
                Strip.join(row).adjust_cell_length(width, base.rich_style)
                for row in zip(margin, *columns, strict=True)
            ]
        return self._rows[y]


@lru_cache(192)
def _strips(
    text: str, spans: tuple[Span, ...], height: int, base: Style, _theme: str
) -> list[Strip]:
    """A picture as a rectangle of strips, in the middle of `height`."""
    runs = Content(text, list(spans)).render(base, end="")
    rows = list(Segment.split_lines(Segment(run, _shared(style)) for run, style in runs))[:height]
    width = max(map(Segment.get_line_length, rows))
    rows = Segment.align_middle(rows, width, height, base.rich_style)
    return Strip.from_lines(Segment.set_shape(rows, width, height, base.rich_style), width)


@lru_cache(1024)
def _shared(style: Style) -> RichStyle:
    """Rich remembers a style's escape code in the style itself, so equal ones should be one."""
    return style.rich_style
