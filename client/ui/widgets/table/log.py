"""What has happened in this game, and everyone's record in it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Resize
from textual.reactive import var
from textual.style import Style
from textual.widgets import RichLog, Static

from stirfry.client.model.play import Play
from stirfry.client.text.cells import wrap
from stirfry.client.text.game import sentence
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui.art import fit, stacked
from stirfry.client.ui.theme import SEAT_COLOURS
from stirfry.client.ui.widgets.chat import ChatLog
from stirfry.client.ui.widgets.controls import Panel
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
    text = sentence(play.discreet(event), play.names, play.view.seat)
    return text, STYLES.get(type(event), "$muted")


def latest(play: Play, count: int) -> list[tuple[str, str]]:
    """The last few events, each as a sentence and its style. Whose turn it is shows elsewhere."""
    news = (e for e in reversed(play.table.log) if _is_news(e) and type(e) is not events.Turn)
    return [_told(play, event) for event in islice(news, count)][::-1]


def tally(log: Iterable[events.Event]) -> Counter[tuple[int, str]]:
    """Each seat's claims and tastes, from public events alone."""
    counts: Counter[tuple[int, str]] = Counter()
    for event in log:
        if isinstance(event, events.Discarded):
            counts[event.seat, "claims"] += 1
        elif isinstance(event, events.Tasted):
            counts[event.chef, "honest" if event.honest else "caught"] += 1
            counts[event.seat, "tastes"] += 1
            counts[event.seat, "right"] += not event.honest
    return counts


class GameLog(RichLog, can_focus=False):
    """It follows the game, unless the reader has scrolled back."""

    def __init__(self, play: Play) -> None:
        super().__init__(min_width=0)
        self.play = play
        self._last: events.Event | None = None
        self._written_for: object = None

    def on_resize(self, event: Resize) -> None:
        self.call_later(self.redraw)  # After RichLog has taken note of its size.

    def redraw(self) -> None:
        play, cells = self.play, self.scrollable_content_region.width
        if cells < 10:
            return
        log, following = play.table.log, self.is_vertical_scroll_end
        new = list(takewhile(lambda event: event is not self._last, reversed(log)))[::-1]
        reader = cells, play.hidden, play.view.seat
        if reader != self._written_for or (len(new) == len(log) and self.lines):
            new = list(log)
            self.clear()
        self._last, self._written_for = log[-1] if log else None, reader
        rows = []
        for event in filter(_is_news, new):
            (text, style), indent = _told(play, event), " " * (type(event) is not events.Turn)
            ink = Style.parse(style).rich_style
            rows += [Text(indent + row, ink) for row in wrap(text, cells - len(indent))]
        if rows:
            self.write(Text("\n").join(rows), cells, scroll_end=following)


class Records(Static):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.border_title = _("On the record")

    def on_show(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.display:
            return
        table = self.play.table
        counts = tally(table.log)
        counts.update({(seat, "wins"): wins for seat, wins in enumerate(table.room.wins)})
        columns = {
            "claims": _("Claims"),
            "honest": _("Proved"),
            "caught": _("Caught"),
            "tastes": _("Tastes"),
            "right": _("Right"),
            "wins": _("Wins"),
        }

        def row(name: Content, figures: Iterable[str]) -> Content:
            return Content.assemble(fit(name, 21), *(fit(Content(f), 9, "right") for f in figures))

        rows = [row(Content(), columns.values()).stylize("$muted")]
        for seat, name in enumerate(self.play.names):
            who = Content.styled(short_name(name, 20), f"${SEAT_COLOURS[seat]} bold")
            rows.append(row(who, (str(counts[seat, column]) for column in columns)))
        if stacked(rows) != self.content:
            self.update(stacked(rows))


class LogBook(Vertical, can_focus=True):
    """The records, the whole game and all the talk. Keys scroll one of the two logs."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "read_talk(False)"),
        Binding("right", "read_talk(True)"),
        Binding("up", "read(-1)"),
        Binding("down", "read(1)"),
        Binding("pageup", "read(-8)"),
        Binding("pagedown", "read(8)"),
        Binding("home", "read(-1_000_000)"),
        Binding("end", "read(1_000_000)"),
    ]
    reading_talk = var(False)

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._records, self._game, self._talk = Records(play), GameLog(play), ChatLog(play.table)

    def compose(self) -> ComposeResult:
        yield self._records
        with Horizontal():
            yield Panel(_("This game"), self._game, id="game")
            yield Panel(_("Table talk"), self._talk)

    def on_resize(self) -> None:
        self._records.display = self.size.height > 14
        self.redraw()

    def redraw(self) -> None:
        for part in (self._records, self._game, self._talk):
            part.redraw()

    def watch_reading_talk(self, talk: bool) -> None:
        for panel, is_read in zip(self.query(Panel), (not talk, talk), strict=True):
            panel.border_subtitle = _("↑↓ scroll") if is_read else _("←→ to here")
            panel.set_class(is_read, "-read")

    def action_read_talk(self, talk: bool) -> None:
        self.reading_talk = talk

    def action_read(self, rows: int) -> None:
        log = self._talk if self.reading_talk else self._game
        log.scroll_relative(y=rows, animate=False, immediate=True)
