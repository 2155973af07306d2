"""Where people gather before a game."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.text.rules import GIST
from stirfry.client.ui.messages import Prefer, Send
from stirfry.client.ui.screens.between import BetweenGames
from stirfry.client.ui.screens.dialogs import CANCEL, Answer, NameQuestion, Question
from stirfry.client.ui.widgets.controls import Caption, KeyButton
from stirfry.client.ui.widgets.invite import Invite, QrCode, web_url
from stirfry.client.ui.widgets.pictures import Ingredients
from stirfry.client.ui.widgets.rules_form import RulesForm
from stirfry.client.ui.widgets.seat_list import Remove, SeatList
from stirfry.protocol.messages import Kick, Rename, SwitchWeb


class LobbyScreen(BetweenGames):
    """Unless it is the `first` screen, nothing is chosen: a stray Enter must not deal."""

    HEADING = N_("Lobby")
    START = N_("Start the game"), "s"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+t,f2", "try_taste", priority=True)]
    KEYS = (
        (N_("S, then Enter"), N_("Start the game, if you own the table.")),
        ("R", N_("Say that you are ready, or ask for a seat.")),
        (N_("W, then Enter"), N_("Sit out, and watch.")),
        (N_("N, then Enter"), N_("Change your name.")),
        ("P", N_("Show or hide the QR code for phones.")),
        ("Ctrl+T F2", N_("Try the key that tastes a discard.")),
        ("/", N_("Chat. F4 to F9 send a taunt.")),
    )

    def __init__(self, table: TableModel, first: bool) -> None:
        super().__init__(table)
        self._first = first
        self._tasted = False
        self._show_code = table.owns or table.hosting  # Whoever invites people needs it.

    def body(self) -> ComposeResult:
        yield VerticalGroup(Ingredients(), Static(_(GIST), classes="gist"), id="banner")
        with Horizontal(id="columns"):
            yield Vertical(Invite(self.table), SeatList(self.table), id="people")
            yield RulesForm(self.table)
            yield QrCode()
        with HorizontalGroup(classes="buttons actions"):
            yield from self.main_buttons()
            yield KeyButton(_("Rename"), "n", weighty=True, action="screen.rename", id="rename")
            yield KeyButton(_("Last game"), action="app.go('recap')", id="recap")
            yield KeyButton(_("Standings"), action="app.go('podium')", id="standings")
            yield KeyButton(_("Settings"), action="app.settings", id="settings")
            yield Caption(id="taste-key")
        yield from self.talk()

    def on_mount(self) -> None:
        if self._first:
            self.choose("#start" if self.table.owns else "#ready")

    def hint(self) -> str:
        if self.table.owns:
            return _("To start, press S and then Enter.")
        if self.table.owner is None:
            return _("Waiting for players.")
        text = _("{name} starts the game. New to it? Press ? for the rules.")
        return text.format(name=self.table.owner)

    def advice(self) -> list[str]:
        if not self.table.name_is_guessed:
            return super().advice()
        text = _("You are here as {name}. To change that name, press N and then Enter.")
        return [*super().advice(), text.format(name=short_name(self.table.room.you, 14))]

    def redraw(self) -> None:
        super().redraw()
        url = self.query_one(QrCode).url = web_url(self.table.room)
        self.set_class(bool(url), "-phones")
        self.set_class(bool(url) and self._show_code, "-code")
        self.query_one(Invite).redraw(self._show_code)
        self.query_one(SeatList).redraw()
        self.query_one(RulesForm).redraw()
        self.query_one("#recap").display = self.table.record is not None
        self.query_one("#standings").display = self.table.room.evening is not None
        self.set_class(bool(self.table.record or self.table.room.evening), "-played")
        taste = Content.assemble((_("Try the taste key: "), "$muted"), ("Ctrl+T", "bold $gold"))
        if self._tasted:
            taste = Content.styled(_("✓ Ctrl+T tastes"), "bold $good")
        self.query_one("#taste-key", Caption).show(taste)

    def action_try_taste(self) -> None:
        self._tasted = True
        self.redraw()
        self.tell(_("That's the one! In a game, it calls the discard on the table a lie."))

    def action_phones(self) -> None:
        """Let phones in; after that, turn between their code and the rules."""
        if web_url(self.table.room):
            self._show_code = not self._show_code
        else:
            self._show_code = True
            self.post_message(Send(SwitchWeb(True)))
        self.redraw()

    def action_rename(self) -> None:
        def rename(name: str) -> None:
            self.table.name_is_guessed = False
            self.post_message(Send(Rename(name)))
            self.post_message(Prefer({"name": name}))

        self.app.push_screen(NameQuestion(self.table.room.you, rename))

    def on_rules_form_locked(self) -> None:
        self.tell(_("Only the table's owner can do that."))

    def on_remove(self, message: Remove) -> None:
        text, name = N_("Remove {name} from the table?"), message.name
        remove = Answer(N_("Remove"), "y", partial(self.post_message, Send(Kick(name))))
        question = Question(N_("Remove"), lambda: _(text).format(name=name), [remove, CANCEL])
        self.app.push_screen(question)
