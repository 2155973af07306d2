"""The table's widgets draw through the Line API, so that a change needs no layout."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.containers import Vertical
from textual.content import Content, Span
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from stirfry.client.model.play import Play
from stirfry.client.text.cells import wrap
from stirfry.client.ui.art import NOTHING, Picture, fit

# A row is kept in parts, because each part is then rendered once however often it is shown.
Row = Sequence[Content]


class Drawing(Widget):
    """A band of the table. The stylesheet gives it its size, and `draw` fills that."""

    virtual_size = Reactive(Size(0, 0))  # It never scrolls, so a new size needs no second layout.

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self._rows: list[tuple[object, Strip]] = []  # Each row's text and styles, and its strip.
        self._drawn_for: object = None
        self._subject: object = None

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def subject(self) -> object:
        """A costly drawing returns all that it shows here, and is skipped while that is equal."""
        return object()

    @property
    def has_frame(self) -> bool:
        """Whether the terminal has room for a border round the seats and the stage."""
        return self.screen.has_class("-wide", "-roomy")

    def forget(self) -> None:
        """Draw afresh when the widget is next painted."""
        self._drawn_for, self._rows = None, []

    def on_unmount(self) -> None:
        self.forget()  # A cache in Textual keeps the widgets of the last dozen games.

    def changes(self) -> list[Region]:
        """Bring the drawing up to date, and return the rows of the screen that have changed."""
        (x, y, cells, _height), before = self.region, self._rows
        if not cells or self._drawn_for is None:  # It is hidden, or about to be painted whole.
            self.forget()
        elif self.subject() != self._subject:
            self._draw()
        changed = (
            n for n, row in enumerate(self._rows) if n >= len(before) or row is not before[n]
        )
        return [Region(x, y + n, cells, 1) for n in changed]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != (self.outer_size, self._ink()):
            self._draw()
        return [strip.crop(crop.x, crop.right) for _text, strip in self._rows[crop.y : crop.bottom]]

    def _ink(self) -> "_Ink":
        app = self.app
        return _Ink(self.visual_style, app.theme, tuple(self.get_line_filters()), app.console)

    def _draw(self) -> None:
        (cells, height), ink = self.outer_size, self._ink()
        before = self._rows if self._drawn_for == (self.outer_size, ink) else []
        self._drawn_for, self._rows, paint = (self.outer_size, ink), [], _painter(ink)
        for y, row in enumerate((*self.draw(cells, height), *[()] * height)[:height]):
            text = [(part.plain, part.spans) for part in row]
            if y < len(before) and before[y][0] == text:
                self._rows.append(before[y])
            else:
                parts = [paint(part.plain, tuple(part.spans)) for part in padded(row, cells)]
                self._rows.append((text, Strip.join(parts)))
        self._subject = self.subject()


class Felt(Vertical):
    """It holds the drawings, and asks for one repaint of all that has changed in any of them.

    If each asked for its own, Textual could paint a frame with only some of them up to date.
    """

    BLANK = True
    once_painted: Callable[[], object] | None = None  # It is called when the next frame is out.

    def render_lines(self, crop: Region) -> list[Strip]:
        # Asked any sooner, a busy Textual may make the call before it has painted the frame.
        if self.once_painted:
            self.call_after_refresh(self.once_painted)
            self.once_painted = None
        return super().render_lines(crop)

    def redraw(self, afresh: bool = False) -> None:
        """Use `afresh` when sizes or the language are about to change."""
        drawings = self.walk_children(Drawing)
        if afresh:
            for drawing in drawings:
                drawing.forget()
            self.refresh(layout=True)
        elif rows := [row for drawing in drawings for row in drawing.changes()]:
            origin = -self.region.offset
            self.refresh(*(row.translate(origin) for row in rows))


class _Ink(NamedTuple):
    """All that decides how a text is sent to the terminal."""

    style: Style
    theme: str  # It gives the variables in a text's styles their values.
    filters: tuple[LineFilter, ...]
    console: Console


@lru_cache(4)
def _painter(ink: _Ink) -> Callable[[str, tuple[Span, ...]], Strip]:
    """A function that renders a text. `Content.render` would combine its styles every time."""

    @lru_cache(1024)
    def combined(layers: tuple[Style | str, ...]) -> RichStyle:
        parsed = (Style.parse(each) if isinstance(each, str) else each for each in layers)
        return Style.combine([ink.style, *parsed]).rich_style

    @lru_cache(1024)
    def paint(text: str, spans: tuple[Span, ...]) -> Strip:
        cuts, runs = sorted({0, len(text), *(cut for span in spans for cut in span[:2])}), []
        for start, end in pairwise(cuts):
            layers = tuple([style for first, last, style in spans if first <= start < last])
            runs.append(Segment(text[start:end], combined(layers)))
        for each in ink.filters:
            runs = each.apply(runs, ink.style.background or Color(0, 0, 0))
        strip = Strip(runs, cell_len(text))
        strip.render(ink.console)  # The strip keeps the result, and so does a row that joins it.
        return strip

    return paint


@lru_cache(256)
def blank(cells: int) -> Content:
    return Content(" " * cells)


def width(row: Row) -> int:
    return sum([part.cell_length for part in row])


def padded(row: Row, cells: int) -> Row:
    """The row, padded or cut to exactly `cells`."""
    spare = cells - width(row)
    if spare < 0:
        return [fit(NOTHING.join(row), cells)]
    return [*row, blank(spare)] if spare else row


def beside(pictures: Iterable[Picture], cells: int, height: int, centred: bool) -> list[Row]:
    """Pictures from left to right, each in the middle of the height."""
    sized = [(each, max(row.cell_length for row in each)) for each in pictures if each]
    spare = cells - sum(wide for _each, wide in sized)
    margin = max(0, spare) // 2 if centred else 0
    rows = [[blank(margin)] for _y in range(height)]
    for picture, wide in sized:
        for y, row in enumerate(rows, start=-(max(0, height - len(picture)) // 2)):
            part = picture[y] if 0 <= y < len(picture) else NOTHING
            gap = wide - part.cell_length
            row += [part, blank(gap)] if gap else [part]
    return [padded(row, cells) if spare < 0 else [*row, blank(spare - margin)] for row in rows]


def rule(cells: int, ends: str, left: Content = NOTHING, right: Content = NOTHING) -> Row:
    """A line across, between the two characters of `ends`, with a label at either side."""
    right = right.pad(1, 1) if right else right
    room = cells - right.cell_length - 4
    left = left.pad(1, 1).truncate(max(room, 0), ellipsis=True) if left else left
    start, middle, end = (ends[0] + "─", "─" * (room - left.cell_length), "─" + ends[1])
    return [_line(start), left, _line(middle), right, _line(end)]


def boxed(
    rows: Sequence[Row], cells: int, height: int, title: Content = NOTHING, foot: str = ""
) -> list[Row]:
    """The rows inside a border, which is part of `cells` and `height`."""
    wall, inside = _line("│"), (*rows, *[()] * height)[: height - 2]
    return [
        rule(cells, "╭╮", title),
        *([wall, *padded(row, cells - 2), wall] for row in inside),
        rule(cells, "╰╯", right=Content.styled(foot, "$muted")),
    ]


@lru_cache(64)
def _line(text: str) -> Content:
    return Content.styled(text, "$line")


def rows_of(words: Iterable[tuple[str, str]], cells: int) -> list[Content]:
    """Wrap sentences, each with its style. Unlike Textual, this can break a line of Chinese."""
    return [Content.styled(row, style) for text, style in words for row in wrap(text, cells)]
