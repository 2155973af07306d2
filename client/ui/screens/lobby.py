"""Where people gather before a game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.present.blocks import Action, Actions
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.text.rules import GIST
from stirfry.client.ui.screens.between import BetweenGames
from stirfry.client.ui.widgets.controls import Caption, KeyButton
from stirfry.client.ui.widgets.invite import Invite, QrCode, web_url
from stirfry.client.ui.widgets.pictures import Ingredients
from stirfry.client.ui.widgets.rules_summary import RulesSummary
from stirfry.client.ui.widgets.seat_list import SeatList, Watchers
from stirfry.protocol.messages import Configure


class LobbyScreen(BetweenGames):
    """A button is chosen only if this is the `first` screen, so a stray Enter cannot deal."""

    HEADING = N_("Lobby")
    OFFERS_INVITATION = False  # It is on the screen already.
    BINDINGS: ClassVar[list[BindingType]] = [Binding(Key.TASTE.bound, "try_taste", priority=True)]

    def __init__(self, table: TableModel, first: bool) -> None:
        super().__init__(table)
        self._first = first
        self._tasted = False
        self._show_code = table.now.in_charge or table.hosting  # Whoever invites people needs it.
        self._set_classes()

    def body(self) -> ComposeResult:
        yield VerticalGroup(Ingredients(), Static(_(GIST), classes="gist"), id="banner")
        with Horizontal(id="columns"):
            yield Vertical(Invite(self.table, in_lobby=True), SeatList(self.table), id="people")
            yield Vertical(RulesSummary(self.table), Watchers(self.table), id="beside")
            yield QrCode()
        with HorizontalGroup(classes="buttons actions"):
            yield self.main_buttons()
            yield KeyButton(_("House rules"), action="app.house_rules", id="house-rules")
            yield KeyButton(_("Last game"), action="app.go('recap')", id="recap")
            yield KeyButton(_("Standings"), action="app.go('podium')", id="standings")
            yield KeyButton(_("Settings"), action="app.settings", id="settings")
            yield Caption(id="taste-key")
        yield from self.talk()

    def on_mount(self) -> None:
        if self._first and self.table.view.me:  # An Enter must not give up a place in the queue.
            self.choose("#deal KeyButton")

    def main_actions(self) -> Actions:
        rename = Action("rename", _("Rename"), opens="rename")
        return *super().main_actions(), *((rename,) if self.table.name_is_guessed else ())

    def advice(self) -> list[str]:
        if not self.table.name_is_guessed:
            return super().advice()
        text = _("You are here as {name}. To change that name, press I and then Enter.")
        return [*super().advice(), text.format(name=short_name(self.table.room.you, 14))]

    def _set_classes(self) -> None:
        """They are set together, because each change makes Textual style every widget again."""
        room = self.table.room
        phones, played = bool(web_url(self.table.now)), bool(self.table.record or room.evening)
        self.update_classes(
            {"-phones": phones, "-code": phones and self._show_code, "-played": played}
        )

    def redraw(self) -> None:
        super().redraw()
        self._set_classes()
        self.query_one(QrCode).url = web_url(self.table.now)
        self.query_one(Invite).redraw(self._show_code)
        self.query_one(SeatList).redraw()
        self.query_one(Watchers).redraw()
        self.query_one(RulesSummary).redraw()
        self.query_one("#house-rules").display = self.table.now.may(Configure())
        self.query_one("#recap").display = self.table.record is not None
        self.query_one("#standings").display = self.table.room.evening is not None
        taste = Content.assemble(
            (_("Try the taste key: "), "$muted"), (Key.TASTE.label, "bold $gold")
        )
        if self._tasted:
            taste = Content.styled(_("✓ Ctrl+T tastes"), "bold $good")
        self.query_one("#taste-key", Caption).show(taste)

    def action_try_taste(self) -> None:
        self._tasted = True
        self.redraw()
        self.tell(_("That's the one! In a game, it calls the discard on the table a lie."))

    def action_code(self) -> None:
        self._show_code = not self._show_code
        self.redraw()
