"""What the screens between games share: the chat, and the buttons that lead to a deal."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Label

from stirfry.client.model.keys import Key, Place
from stirfry.client.net.link import Notice
from stirfry.client.text.game import UNSEATED, listed
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.levels import LEVELS, level_name
from stirfry.client.text.names import short_name
from stirfry.client.ui.messages import Send
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.screens.dialogs import Answer, Question
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.widgets.chat import ChatInput, ChatLog
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.messages import Configure, MakeWay, Ready, Request, Sit, Start
from stirfry.protocol.permissions import why_not
from stirfry.protocol.seats import absent


class BetweenGames(Page):
    PLACE = Place.BETWEEN
    START: ClassVar[str] = N_("Rematch")  # The label of the owner's button.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(Key.CHAT.bound, "chat", priority=True),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    def main_buttons(self) -> ComposeResult:
        """The owner starts, a player says that they are ready, and a watcher asks to sit."""
        yield KeyButton(_(self.START), Key.START, action="screen.start", id="start", classes="main")
        yield KeyButton("", Key.READY, action="screen.ready", id="ready")
        yield KeyButton("", Key.SIT, action="screen.sit", id="sit")

    def talk(self) -> ComposeResult:
        with Panel(_("Table talk"), id="table-talk"):
            yield ChatLog(self.table)
            yield Prose(id="advice")
            way = KeyButton(_("Last place makes way"), weighty=True, action="screen.make_way")
            yield HorizontalGroup(Caption(), way, id="queue", classes="offer")
            level = KeyButton(_("Try them"), weighty=True, action="screen.next_level")
            yield HorizontalGroup(Caption(), level, id="offer", classes="offer")
            yield HorizontalGroup(Label(" / ", id="slash"), ChatInput(self.table))

    def hint(self) -> str:
        if self.table.owns:
            return _("For a rematch, press S and then Enter.")
        if self.table.owner is None:
            return _("Waiting for players.")
        return _("{name} starts the rematch.").format(name=self.table.owner)

    def advice(self) -> list[str]:
        """Lines that stay beneath the talk for as long as they are true."""
        room = self.table.room
        lines = [_(UNSEATED[room.unseated])] if room.unseated in UNSEATED else []
        if place := self.table.place_in_queue:
            text = _("You are number {place} in the queue, and get a seat when one is free.")
            lines.append(text.format(place=place))
        if room.seeded:
            lines.append(_("This game is seeded: whoever runs the host can foresee the cards."))
        return lines

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        if not self.table.view.playing:
            self.redraw()

    def redraw(self) -> None:
        self._redraw_buttons()
        self._redraw_offers()
        self.query_one(ChatLog).redraw()
        self.query_one("#advice", Prose).show([Paragraph(text, "$gold") for text in self.advice()])
        self.update_hint()

    def _redraw_buttons(self) -> None:
        table, me = self.table, self.table.view.me
        start, ready, sit = (self.query_one(id, KeyButton) for id in ("#start", "#ready", "#sit"))
        start.display, ready.display = table.owns, table.may(Ready(True)) and not table.owns
        reason = why_not(Start(), table.view, table.room)
        start.about = (
            _(reason.text) if reason else _("Press Enter to deal. Nobody has to be ready.")
        )
        if me:
            ready.relabel(_("Not ready") if me.ready else _("I'm ready"))
            ready.about = "" if me.ready else _("Press Enter to say that you are ready.")
            sit.relabel(_("Sit out"))
            sit.about = _("Give up your seat and watch. You keep your wins.")
        else:
            sit.relabel(_("Just watch") if table.is_queued else _("Take a seat"))
            sit.about = _("You are watching. Those who ask get the free seats, in order.")

    def _redraw_offers(self) -> None:
        room, waiting, offer = self.table.room, "", ""
        if room.queue:
            waiting = _("Waiting for a seat: {names}").format(names=listed(room.queue))
        if room.last_place:
            about = _("{name} came last, and would join the end of the queue.")
            self.query_one("#queue KeyButton", KeyButton).about = about.format(name=room.last_place)
        if room.offer:
            offer = _("{name} has won three running. Try {level} bots?")
            offer = offer.format(
                name=short_name(room.offer.name, 20, self.table.names),
                level=level_name(room.offer.level),
            )
        rows = (waiting, self.table.may(MakeWay())), (offer, self.table.may(Configure()))
        for row, (text, allowed) in zip(self.query(".offer"), rows, strict=True):
            row.display = bool(text)
            row.query_one(Caption).show(text)
            row.query_one(KeyButton).display = allowed

    def action_start(self) -> None:
        deal = partial(self.post_message, Send(Start()))
        if away := absent(self.table.view, self.table.room):
            text = N_("Deal without {names}? Whoever is away keeps their wins, and plays next.")
            answers = [Answer(N_("Deal"), Key.YES, deal), Answer(N_("Wait"), Key.NO)]
            self.app.push_screen(
                Question(
                    N_("Not all are here"), lambda: _(text).format(names=listed(away)), answers
                )
            )
        else:
            deal()

    def action_ready(self) -> None:
        if me := self.table.view.me:
            self._send_once(Ready(not me.ready))

    def action_sit(self) -> None:
        self._send_once(Sit(self.table.view.seat is None and not self.table.is_queued))

    def action_make_way(self) -> None:
        self._send_once(MakeWay())

    def action_next_level(self) -> None:
        if (offer := self.table.room.offer) and offer.level in LEVELS:
            self._send_once(Configure(bot_level=offer.level))

    def _send_once(self, request: Request) -> None:
        self.set_focus(None)  # A second Enter would undo or repeat it.
        self.post_message(Send(request))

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
