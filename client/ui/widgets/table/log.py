"""What has happened in this game, and everyone's record in it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from textual.content import Content

from stirfry.client.model.play import Play
from stirfry.client.present import news
from stirfry.client.text.i18n import _
from stirfry.client.ui.art import fit
from stirfry.client.ui.theme import colour_of
from stirfry.client.ui.widgets.chat import talk_paragraph
from stirfry.client.ui.widgets.table.drawing import Drawing, Row, blank, boxed, rows_of
from stirfry.protocol import events

STYLES = {
    events.Turn: "$muted bold",
    events.Cooked: "$gold",
    events.Won: "$gold bold",
    events.LastRound: "$gold bold",
    events.Tasted: "$flame",
    events.Discarded: "$text",
}


def _is_news(event: events.Event) -> bool:
    return not (isinstance(event, events.Drew) and event.why == "deal")


def _told(play: Play, event: events.Event) -> tuple[str, str]:
    return play.worded(news.line(play.situation, event)), STYLES.get(type(event), "$muted")


def latest(play: Play, count: int) -> list[tuple[str, str]]:
    """The last few events, each as a sentence and its style. The start of a turn is left out."""
    recent = (e for e in reversed(play.situation.log) if _is_news(e) and type(e) is not events.Turn)
    return [_told(play, event) for event in islice(recent, count)][::-1]


def records(play: Play, cells: int) -> list[Row]:
    grid = news.records(play.situation, wide=True)
    rows = [[blank(22), *(_figure(heading, "$muted") for heading in grid.head[1:])]]
    for seat, row in zip(play.game.seats, grid.rows, strict=True):
        name, *figures = row.cells
        who = Content.styled(f" {name}", f"{colour_of(seat.colour)} bold")
        rows.append([fit(who, 22), *(_figure(figure, "") for figure in figures)])
    return boxed(rows, cells, len(rows) + 2, Content.styled(_("On the record"), "$muted"))


@lru_cache(64)
def _figure(text: str, style: str) -> Content:
    return fit(Content.styled(text, style), 9, "right")


class Reader:
    """A window on some text. If it `follows`, it stays at the end until it is scrolled back."""

    def __init__(self, follows: bool = True) -> None:
        self._follows = follows
        self._top = None if follows else 0  # The first row in view. None means the last page.
        self.owed = 0  # The rows by which it will scroll when it is next drawn.

    def keep_in_view(self, row: int, height: int) -> None:
        self._top, self.owed = min(max(self._top or 0, row - height + 3), row), 0

    def boxed(
        self, backwards: Iterable[Content], cells: int, height: int, title: Content, foot: str = ""
    ) -> list[Row]:
        """`backwards` gives the last row first, so that only the rows in view need be made."""
        room, following = height - 2, self._top is None and not self.owed
        rows = list(islice(backwards, room + 1 if following else None))[::-1]
        last = max(0, len(rows) - room)
        top = min(max((last if self._top is None else self._top) + self.owed, 0), last)
        self._top, self.owed = None if top == last and self._follows else top, 0
        box = boxed([[blank(1), row] for row in rows[top : top + room]], cells, height, title, foot)
        for y, mark, is_more in ((1, "▲", top > 0), (-2, "▼", top < last)):
            if is_more:
                box[y] = [*box[y][:-1], Content.styled(mark, "$muted")]
        return box


def history(play: Play, cells: int) -> Iterable[Content]:
    """The game's rows for a `Reader` of this width."""
    for event in filter(_is_news, reversed(play.situation.log)):
        indent = 0 if type(event) is events.Turn else 1
        yield from _log_rows(*_told(play, event), indent, cells - 3)


@lru_cache(512)
def _log_rows(text: str, style: str, indent: int, cells: int) -> list[Content]:
    return [row.pad_left(indent) for row in reversed(rows_of([(text, style)], cells - indent))]


def talk(play: Play, cells: int) -> Iterable[Content]:
    """The talk's rows for a `Reader` of this width."""
    for event in reversed(play.table.talk):
        yield from reversed(talk_paragraph(event, play.table.room.you).rows(cells - 3))


class Side(Drawing):
    """The history and the talk, beside the stage in a wide terminal."""

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._history, self._talk = Reader(), Reader()

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        upper, play = height * 2 // 3, self.play
        first, second = (Content.styled(each, "$muted") for each in (_("History"), _("Table talk")))
        foot = "" if play.is_practice else _("/ to chat, F4-F9 to taunt")
        return [
            *self._history.boxed(history(play, cells), cells, upper, first),
            *self._talk.boxed(talk(play, cells), cells, height - upper, second, foot),
        ]

    def subject(self) -> object:
        play, readers = self.play, (self._history, self._talk)
        ends = [
            (len(each), each[-1] if each else None)
            for each in (play.situation.log, play.table.talk)
        ]
        return (
            ends,
            play.hidden,
            play.situation.names,
            play.view.seat,
            [each.owed for each in readers],
        )

    def reader_at(self, x: int, y: int) -> Reader:
        return self._history if y < self.size.height * 2 // 3 else self._talk
