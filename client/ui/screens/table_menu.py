"""The table's menu between games. In a game it is a panel of the table's own screen."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll

from stirfry.client.model.keys import Place
from stirfry.client.net.link import Notice
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.actions import ActionRow, keeping_choice
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel


class TableMenuScreen(Page):
    HEADING = N_("Menu")
    PLACE = Place.BETWEEN
    OFFERS_INVITATION = False  # It is one of the actions.
    OFFERS_MENU = True  # Its key closes it again.

    def body(self) -> ComposeResult:
        self._rows: list[tuple[Caption, ActionRow]] = []
        yield Panel(_("Menu"), VerticalScroll(id="rows", can_focus=False))
        yield KeyButton(_("Close"), "Esc", action="screen.back", id="close")

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        self.redraw()

    def redraw(self) -> None:
        menu = self.table.presented.menu
        while len(self._rows) < len(menu):
            self._rows.append((Caption(), ActionRow(classes="buttons")))
            self.query_one("#rows").mount(HorizontalGroup(*self._rows[-1]))
        with keeping_choice(self):
            for n, (caption, row) in enumerate(self._rows):
                about, buttons = menu[n] if n < len(menu) else ("", [])
                caption.show(short_name(about, 17, self.table.now.everyone))
                row.show_buttons(buttons)
