"""The menu in a game: the player's own seat and name, and what the owner may do."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Label

from stirfry.client.model import seating
from stirfry.client.model.action import Action
from stirfry.client.model.play import Play
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui.widgets.table.action_bar import ActionBar


class TableMenu(VerticalScroll, can_focus=False):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.border_title = _("Menu")
        self.border_subtitle = _("Arrows choose, Enter confirms, Esc closes")
        self._rows = seating.menu(play)

    def compose(self) -> ComposeResult:
        for about, actions in self._rows:
            with HorizontalGroup():
                yield Label(Content(short_name(about, 20)))
                yield ActionBar(partial(list[Action], actions), len(actions))

    def redraw(self) -> None:
        if (rows := seating.menu(self.play)) != self._rows:
            self._rows = rows
            self.refresh(recompose=True)
