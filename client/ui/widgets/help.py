"""The card table, the rules and the keys."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.reactive import var
from textual.widgets import Button

from stirfry.client.text import guide
from stirfry.client.text.cells import cells, pad
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import GIST
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.cards import Card
from stirfry.protocol.view import Settings

TABS = (N_("Cards"), N_("Rules"), N_("Keys"))


class Help(Panel, can_focus=True, can_focus_children=False):
    """Three pages, at any size. `keys` are translated."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
        Binding("up", "read(-1)"),
        Binding("down", "read(1)"),
        Binding("pageup", "read(-5)"),
        Binding("pagedown", "read(5)"),
    ]
    page = var(0)

    def __init__(self, keys: Sequence[tuple[str, str]], rules: Settings, **options: Any) -> None:
        super().__init__(**options)
        self.keys, self.rules = keys, rules
        self.border_subtitle = "   ".join((_("←→ next page"), _("↑↓ scroll"), _("Esc close")))

    def compose(self) -> ComposeResult:
        with HorizontalGroup(classes="buttons"):
            for number, name in enumerate(TABS):
                yield KeyButton(_(name), tab_stop=False, name=str(number))
        with VerticalScroll():
            yield Prose()

    def watch_page(self) -> None:
        for number, tab in enumerate(self.query(KeyButton)):
            tab.set_class(number == self.page, "-chosen")
        self.query_one(Prose).show(page(self.page, self.keys, self.rules))
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.page = int(str(event.button.name))

    def action_turn(self, step: int) -> None:
        self.page = (self.page + step) % len(TABS)

    def action_read(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)


def page(number: int, keys: Sequence[tuple[str, str]], rules: Settings) -> list[Paragraph]:
    """The text under one of the `TABS`. `keys` are translated."""
    if number == 0:
        return _cards()
    return _rules(rules) if number == 1 else _keys(keys)


def _keys(keys: Sequence[tuple[str, str]]) -> list[Paragraph]:
    column = max(cells(key) for key, _meaning in keys) + 2
    return [
        Paragraph(meaning, head=Content.styled(pad(key, column), "bold $gold"))
        for key, meaning in keys
    ]


def _cards() -> list[Paragraph]:
    headings, *rows = guide.card_table()
    table = [Content.styled("".join(map(pad, headings, guide.COLUMNS)), "$muted")]
    for card, row in zip(Card, rows, strict=True):
        styles = (f"bold ${card}", "$muted", "bold", "", "$gold")
        table.append(Content.assemble(*zip(map(pad, row, guide.COLUMNS), styles, strict=True)))
    return [
        *(Paragraph("", head=row) for row in table),
        Paragraph(""),
        Paragraph(_("A dish is 3 to 5 different cards. A bonus replaces the card's plain points.")),
        Paragraph(_("Any two cards, called a pair, draw 3. Any one card can be called a protein.")),
        Paragraph(""),
        Paragraph(_(GIST), "$gold"),
    ]


def _rules(rules: Settings) -> list[Paragraph]:
    lines = []
    for heading, paragraphs in guide.sections(rules):
        lines += [Paragraph(""), Paragraph(heading, "bold $gold")]
        for mark, text in map(guide.hanging, paragraphs):
            lines.append(Paragraph(text, head=Content.styled(mark, "$flame")))
    return lines[1:]
