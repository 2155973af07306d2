"""The help, over any page."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose
from stirfry.client.ui.widgets.help import TABS, page


class HelpScreen(Page):
    HEADING = N_("Help")
    OFFERS_INVITATION = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("up", "read(-1)", priority=True),
        Binding("down", "read(1)", priority=True),
        Binding("pageup", "read(-5)", priority=True),
        Binding("pagedown", "read(5)", priority=True),
    ]

    def __init__(self, table: TableModel, keys: Callable[[], list[tuple[str, str]]]) -> None:
        super().__init__(table)
        self._keys, self._tab = keys, 0

    def body(self) -> ComposeResult:
        with Panel():
            with HorizontalGroup(id="tabs", classes="buttons"):
                for number, name in enumerate(TABS):
                    yield KeyButton(_(name), tab_stop=False, action=f"screen.open({number})")
            yield VerticalScroll(Prose(), can_focus=False)

    def hint(self) -> str:
        return _("Left and Right turn the page, Up and Down scroll, Esc closes.")

    def redraw(self) -> None:
        for number, tab in enumerate(self.query("#tabs KeyButton")):
            tab.set_class(number == self._tab, "-chosen")
        self.query_one(Prose).show(page(self._tab, self._keys(), self.table.room.settings))
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_open(self, tab: int) -> None:
        self._tab = tab % len(TABS)
        self.redraw()

    def action_turn(self, step: int) -> None:
        self.action_open(self._tab + step)

    def action_read(self, rows: int) -> None:
        scroll_by(self.query_one(VerticalScroll), rows)
