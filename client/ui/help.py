"""The card table, the rules and the keys."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from stirfry.client.text import guide
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import GIST
from stirfry.client.ui import ink
from stirfry.client.ui.ink import Line, gap, say
from stirfry.client.ui.page import CHOSEN, Control, Page
from stirfry.client.ui.sheet import Sheet, middle, panel
from stirfry.protocol.cards import Card

TABS = (N_("Cards"), N_("Rules"), N_("Keys"))
PAGE_KEYS = (
    (N_("Arrows, Tab"), N_("Move between the controls. Left and Right change a ‹ value ›.")),
    (N_("Enter, click"), N_("Use the control.")),
    ("Esc", N_("Go back.")),
    ("? F1", N_("Open or close this help.")),
    ("F3", N_("Switch between English and Chinese.")),
    ("Ctrl+Q", N_("Leave.")),
)


class Book:
    """Three tabs of text, and the reader's place in them."""

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        self.keys = keys
        self.tab = self.top = 0

    def turn_to(self, tab: int) -> None:
        self.tab, self.top = tab % len(TABS), 0

    def draw(self, width: int, height: int) -> ink.Block:
        cells, rows = width - 4, max(height - 2, 1)
        lines = (_cards, _rules, self._keys)[self.tab](cells)
        self.top = max(0, min(self.top, len(lines) - rows))
        tabs = (
            say(f" {_(name)} ", CHOSEN if tab == self.tab else "text on panel", f"tab {tab}")
            for tab, name in enumerate(TABS)
        )
        foot = [say(_("←→ next page"), "muted", f"tab {(self.tab + 1) % len(TABS)}")]
        if self.top:
            foot.append(say(_("↑ back"), "gold", "up"))
        if self.top + rows < len(lines):
            foot.append(say(_("↓ more"), "gold bold", "down"))
        foot.append(say(_("Esc close"), "muted", "close"))
        framed = panel("", lines[self.top :], width, rows + 2, ink.join(foot, gap(3)))
        top = ink.rule(gap(1) + ink.join(tabs, gap(1)) + gap(1), width - 2, lead=1)
        return (say("╭", "line") + top + say("╮", "line"), *framed[1:])

    def tap(self, tap: str) -> None:
        if tap.startswith("tab "):
            self.turn_to(int(tap[-1]))
        self.top += {"up": -5, "down": 5}.get(tap, 0)

    def _keys(self, cells: int) -> list[Line]:
        column = max((ink.width(say(key)) for key, _meaning in self.keys), default=0) + 2
        return [
            ink.fit(say(key if not row else "", "gold bold"), column) + line
            for key, meaning in self.keys
            for row, line in enumerate(ink.wrap(meaning, max(cells - column, 2)))
        ]


def _cards(cells: int) -> list[Line]:
    table = [
        sum(
            (
                ink.fit(say(text, (colour, "muted", "text bold", "text", "gold")[n]), column)
                if colour
                else ink.fit(say(text, "muted"), column)
                for n, (text, column) in enumerate(zip(row, guide.COLUMNS, strict=True))
            ),
            (),
        )
        for colour, row in zip(("", *(f"{c} bold" for c in Card)), guide.card_table(), strict=True)
    ]
    dish = _("A dish is 3 to 5 different cards. A bonus replaces the card's plain points.")
    pair = _("Any two cards, called a pair, draw 3. Any one card can be called a protein.")
    notes = (line for text in (dish, pair) for line in ink.wrap(text, cells))
    return [*table, (), *notes, (), *ink.wrap(_(GIST), cells, "gold")]


def _rules(cells: int) -> list[Line]:
    lines: list[Line] = []
    for heading, paragraphs in guide.sections():
        lines += [(), say(heading, "gold bold")]
        for mark, text in map(guide.hanging, paragraphs):
            for row, line in enumerate(ink.wrap(text, max(cells - len(mark), 2))):
                lines.append((gap(len(mark)) if row else say(mark, "flame")) + line)
    return lines[1:]


class HelpPanel(Sheet):
    """The help as a widget of any size. `keys` are translated. Esc and `?` bubble up."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("up", "read(-1)"),
        Binding("down", "read(1)"),
        Binding("pageup", "read(-5)"),
        Binding("pagedown", "read(5)"),
    ]

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        self.book = Book(keys)
        super().__init__(self.book.draw)

    def translate(self) -> None:
        self.redraw()

    def action_turn(self, step: int) -> None:
        self.book.turn_to(self.book.tab + step)
        self.redraw()

    def action_read(self, rows: int) -> None:
        self.book.top += rows
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_read(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_read(-1)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if (tap := self.tap_at(event.x, event.y)) == "close":
            self.post_message(events.Key("escape", None))
        self.book.tap(tap)
        self.redraw()


class HelpPage(Page):
    """The help over any page. `keys` are untranslated."""

    HEADING = N_("Help")

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._keys = (*keys, *PAGE_KEYS)
        self.book = Book(())

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self.book.keys = [(_(key), _(meaning)) for key, meaning in self._keys]
        for tap in ("tab 0", "tab 1", "tab 2", "up", "down"):
            self.controls[tap] = Control(partial(self.book.tap, tap), mouse_only=True)
        self.controls["close"] = Control(self.back, mouse_only=True)
        return middle(self.book.draw(min(width, 100), height), width, height)

    def hint(self) -> str:
        return _("Left and Right turn the page, Up and Down scroll, Esc or Enter closes.")

    def press(self, key: str, character: str) -> None:
        if turn := {"left": -1, "right": 1, "tab": 1, "shift+tab": -1}.get(key):
            self.book.turn_to(self.book.tab + turn)
        elif key in ("up", "down"):
            self.scroll_by(1 if key == "down" else -1)
        else:
            super().press("escape" if key == "enter" else key, character)

    def scroll_by(self, rows: int) -> None:
        self.book.top += rows

    def open_help(self) -> None:
        self.back()

    def back(self) -> None:
        self.close()
