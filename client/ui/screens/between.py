"""What the screens between games share: the chat, and the buttons that lead to a deal."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Label

from stirfry.client.model.keys import Key, Place
from stirfry.client.net.link import Notice
from stirfry.client.present import actions, lobby
from stirfry.client.present.blocks import Actions, Buttons, Text, within
from stirfry.client.text.i18n import _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.widgets.actions import ActionRow, keeping_choice
from stirfry.client.ui.widgets.chat import ChatInput, ChatLog
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose


class BetweenGames(Page):
    PLACE = Place.BETWEEN
    OFFERS_MENU = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(Key.CHAT.bound, "chat", priority=True),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    def main_buttons(self) -> ActionRow:
        row = ActionRow(id="deal", classes="buttons")
        row.show(self.main_actions())
        return row

    def main_actions(self) -> Actions:
        """The owner starts, a player says that they are ready, and a watcher asks to sit."""
        now = self.table.now
        plays = now.view.me or now.room.queued
        own_seat = () if now.in_charge and plays else actions.own_seat(now)
        return *actions.deal(now), *actions.ready(now), *own_seat

    def lobby_button(self) -> KeyButton:
        about = _("Change the seats, the bots or the rules.")
        return KeyButton(_("Lobby"), Key.LOG, about=about, action="app.go('lobby')", id="lobby")

    def talk(self) -> ComposeResult:
        with Panel(_("Table talk"), id="table-talk"):
            yield ChatLog(self.table)
            yield Prose(id="advice")
            with VerticalGroup(id="foot"):
                yield ActionRow(id="offers", classes="buttons")
                yield HorizontalGroup(Label(" / ", id="slash"), ChatInput(self.table))

    def hint(self) -> str:
        now = self.table.now
        if now.in_charge:
            return _("To deal, press S and then Enter.")
        if now.room.owner is None:
            return _("Waiting for players.")
        text = _("{name} starts the game. New to it? Press ? for the rules.")
        return text.format(name=now.name(now.room.owner))

    def advice(self) -> list[str]:
        """Lines that stay beneath the talk for as long as they are true."""
        offers = within(Text, *lobby.offers(self.table.now))
        shown = (each.text for each in offers if each.tone != "quiet" or self.has_class("-tall"))
        return [*self.table.presented.news.values(), *shown]

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        if not self.table.view.playing:
            with keeping_choice(self):
                self.redraw()

    def redraw(self) -> None:
        offers = within(Buttons, *lobby.offers(self.table.now))
        self.query_one("#deal", ActionRow).show(self.main_actions())
        self.query_one("#offers", ActionRow).show(each for row in offers for each in row.actions)
        self.query_one(ChatLog).redraw()
        self.query_one("#advice", Prose).show([Paragraph(text, "$gold") for text in self.advice()])
        self.update_hint()

    def action_chat(self) -> None:
        self.choose("#chat")

    def action_page(self, step: int) -> None:
        log = self.query_one(ChatLog)
        scroll_by(log, step * max(log.size.height - 1, 1))

    def action_back(self) -> None:
        self.set_focus(None)

    def action_letter(self, letter: str) -> None:
        self._step_back()  # They may be typing a sentence, thinking that the chat is open.
        super().action_letter(letter)

    def on_screen_suspend(self) -> None:
        self._step_back()

    def _step_back(self) -> None:
        """Take the focus off a button such as Start, so that a stray Enter cannot press it."""
        if isinstance(self.focused, KeyButton) and self.focused.weighty:
            self.set_focus(None)
