"""The help, over any page."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.help import Help


class HelpScreen(Page):
    HEADING = N_("Help")
    OFFERS_INVITATION = False
    AUTO_FOCUS = "Help"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)", priority=True),
        Binding("shift+tab", "turn(-1)", priority=True),
    ]

    def __init__(self, table: TableModel, keys: Callable[[], list[tuple[str, str]]]) -> None:
        super().__init__(table)
        self._keys = keys

    def body(self) -> ComposeResult:
        yield Help(self._keys(), self.table.room.settings, id="help")

    def hint(self) -> str:
        return _("Left and Right turn the page, Up and Down scroll, Esc closes.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move" or not isinstance(self.focused, Help)

    def action_turn(self, step: int) -> None:
        self.query_one(Help).action_turn(step)

    def action_back(self) -> None:
        self.close()
