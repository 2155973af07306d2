"""What the screens between games share: the table's talk, and the way to a deal."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Label

from stirfry.client.net.link import Notice
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Send
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.chat import ChatInput, ChatLog
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.messages import Ready, Sit, Start


class BetweenGames(Page):
    START: ClassVar[tuple[str, str]] = (N_("Rematch"), "r")  # The owner's button, and its key.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "chat", priority=True),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    def main_buttons(self) -> ComposeResult:
        """The owner starts, a player says that they are ready, and a watcher asks to sit."""
        label, key = self.START
        yield KeyButton(
            _(label), key, weighty=True, action="screen.start", id="start", classes="main"
        )
        yield KeyButton("", "r", action="screen.ready", id="ready")

    def talk(self) -> ComposeResult:
        with Panel(_("Table talk"), id="talk"):
            yield ChatLog(self.table)
            yield Prose(id="advice")
            yield HorizontalGroup(Label(" / ", id="slash"), ChatInput(self.table))

    def hint(self) -> str:
        view = self.table.view
        if self.table.owns:
            return _("For a rematch, press R and then Enter.")
        if view.owner is None:
            return _("Waiting for players.")
        return _("{name} starts the rematch.").format(name=view.players[view.owner].name)

    def advice(self) -> list[str]:
        """What stays beneath the talk for as long as it holds."""
        if self.table.room.seeded:
            return [_("This game is seeded: whoever runs the host can foresee the cards.")]
        return []

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        if not self.table.view.playing:
            self.redraw()

    def redraw(self) -> None:
        table = self.table
        view, room = table.view, table.room
        start, ready = self.query_one("#start", KeyButton), self.query_one("#ready", KeyButton)
        start.display, ready.display = table.owns, not table.owns
        start.about = _("Press Enter to deal. Nobody has to be ready.")
        if sum(player.connected for player in view.players) + len(room.queue) < 2:
            start.about = _("It takes two to play. Wait for a friend, or add a bot.")
        if view.seat is None:
            ready.relabel(_("Just watch") if room.queued else _("Take a seat"))
            ready.about = _("You are watching. Those who ask get the free seats, in order.")
        else:
            ready.relabel(_("Not ready") if view.players[view.seat].ready else _("I'm ready"))
            ready.about = ""
        self.query_one(ChatLog).redraw()
        self.query_one("#advice", Prose).show([Paragraph(text, "$gold") for text in self.advice()])
        self.update_hint()

    def action_start(self) -> None:
        self.post_message(Send(Start()))

    def action_ready(self) -> None:
        view = self.table.view
        if view.seat is None:
            self.post_message(Send(Sit(not self.table.room.queued)))
        else:
            self.post_message(Send(Ready(not view.players[view.seat].ready)))

    def action_chat(self) -> None:
        self.choose("#chat")

    def action_page(self, step: int) -> None:
        log = self.query_one(ChatLog)
        log.scroll_relative(y=step * max(log.size.height - 1, 1), animate=False)

    def action_back(self) -> None:
        self.set_focus(None)

    def action_letter(self, letter: str) -> None:
        self._leave_start()  # They may be typing a line, without having opened the chat.
        super().action_letter(letter)

    def on_screen_suspend(self) -> None:
        self._leave_start()

    def _leave_start(self) -> None:
        """Take the focus off Start, where an Enter meant for something else would deal."""
        if self.focused and self.focused.id == "start":
            self.set_focus(None)
