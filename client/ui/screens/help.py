"""The help, over any page."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.help import Help

PAGE_KEYS = (
    (N_("Arrows, Tab"), N_("Move between the controls. Left and Right change a ‹ value ›.")),
    (N_("Enter, click"), N_("Use the control.")),
    ("Esc", N_("Go back.")),
    ("? F1", N_("Open or close this help.")),
    ("F3", N_("Switch between English and Chinese.")),
    ("Ctrl+Q", N_("Leave.")),
)


class HelpScreen(Page):
    """`keys` are untranslated."""

    HEADING = N_("Help")
    AUTO_FOCUS = "Help"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "back"),
        Binding("tab", "turn(1)", priority=True),
        Binding("shift+tab", "turn(-1)", priority=True),
    ]

    def __init__(self, table: TableModel, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__(table)
        self._keys = (*keys, *PAGE_KEYS)

    def body(self) -> ComposeResult:
        keys = [(_(key), _(meaning)) for key, meaning in self._keys]
        yield Help(keys, self.table.room.settings, id="help")

    def hint(self) -> str:
        return _("Left and Right turn the page, Up and Down scroll, Esc or Enter closes.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move" or not isinstance(self.focused, Help)

    def action_turn(self, step: int) -> None:
        self.query_one(Help).action_turn(step)

    def action_back(self) -> None:
        self.close()
