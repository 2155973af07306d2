"""What the screens between games share: the table's talk, and the way to a deal."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Label

from stirfry.client.model.keys import Place
from stirfry.client.net.link import Notice
from stirfry.client.text.game import UNSEATED, listed
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.levels import LEVELS, level_name
from stirfry.client.text.names import short_name
from stirfry.client.ui.messages import Send
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.screens.dialogs import Answer, Question
from stirfry.client.ui.widgets.chat import ChatInput, ChatLog
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.messages import Configure, MakeWay, Ready, Sit, Start


class BetweenGames(Page):
    PLACE = Place.BETWEEN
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
        yield KeyButton("", "w", weighty=True, action="screen.sit", id="sit")

    def talk(self) -> ComposeResult:
        with Panel(_("Table talk"), id="table-talk"):
            yield ChatLog(self.table)
            yield Prose(id="advice")
            way = KeyButton(_("Last place makes way"), "k", weighty=True, action="screen.make_way")
            yield HorizontalGroup(Caption(), way, id="queue", classes="offer")
            level = KeyButton(_("Try them"), "t", weighty=True, action="screen.next_level")
            yield HorizontalGroup(Caption(), level, id="offer", classes="offer")
            yield HorizontalGroup(Label(" / ", id="slash"), ChatInput(self.table))

    def hint(self) -> str:
        if self.table.owns:
            return _("For a rematch, press R and then Enter.")
        if self.table.owner is None:
            return _("Waiting for players.")
        return _("{name} starts the rematch.").format(name=self.table.owner)

    def advice(self) -> list[str]:
        """What stays beneath the talk for as long as it holds."""
        room = self.table.room
        lines = [_(UNSEATED[room.unseated])] if room.unseated in UNSEATED else []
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
        view, room, owns = self.table.view, self.table.room, self.table.owns
        start, ready, sit = self.query("#start, #ready, #sit").results(KeyButton)
        start.display, ready.display, sit.display = owns, not owns, owns or view.seat is not None
        start.about = _("Press Enter to deal. Nobody has to be ready.")
        if sum(player.connected for player in view.players) + len(room.queue) < 2:
            start.about = _("It takes two to play. Wait for a friend, or add a bot.")
        if view.seat is None:
            ready.relabel(_("Just watch") if self.table.is_queued else _("Take a seat"))
            sit.relabel(_("Sit out") if self.table.is_queued else _("Sit down"))
            ready.about = sit.about = _(
                "You are watching. Those who ask get the free seats, in order."
            )
        else:
            ready.relabel(_("Not ready") if view.players[view.seat].ready else _("I'm ready"))
            sit.relabel(_("Sit out"))
            ready.about, sit.about = "", _("Give up your seat and watch. You keep your wins.")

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
                name=short_name(room.offer.name, 20), level=level_name(room.offer.level)
            )
        rows = (waiting, room.last_place), (offer, room.offer)
        for row, (text, choice) in zip(self.query(".offer"), rows, strict=True):
            row.display = bool(text)
            row.query_one(Caption).show(text)
            row.query_one(KeyButton).display = self.table.owns and bool(choice)

    def action_start(self) -> None:
        deal = partial(self.post_message, Send(Start()))
        if away := self.table.away:
            text = N_("Deal without {names}? Whoever is away keeps their wins, and plays next.")
            answers = [Answer(N_("Deal"), "y", deal), Answer(N_("Wait"), "n")]
            self.app.push_screen(
                Question(
                    N_("Not all are here"), lambda: _(text).format(names=listed(away)), answers
                )
            )
        else:
            deal()

    def action_ready(self) -> None:
        view = self.table.view
        if view.seat is None:
            self.action_sit()
        else:
            self.post_message(Send(Ready(not view.players[view.seat].ready)))

    def action_sit(self) -> None:
        self.set_focus(None)  # A second Enter would undo it.
        self.post_message(Send(Sit(self.table.view.seat is None and not self.table.is_queued)))

    def action_make_way(self) -> None:
        self.set_focus(None)
        self.post_message(Send(MakeWay()))

    def action_next_level(self) -> None:
        self.set_focus(None)
        if (offer := self.table.room.offer) and offer.level in LEVELS:
            self.post_message(Send(Configure(bot_level=offer.level)))

    def action_chat(self) -> None:
        self.choose("#chat")

    def action_page(self, step: int) -> None:
        log = self.query_one(ChatLog)
        log.scroll_relative(y=step * max(log.size.height - 1, 1), animate=False)

    def action_back(self) -> None:
        self.set_focus(None)

    def action_letter(self, letter: str) -> None:
        self._step_back()  # They may be typing a line, without having opened the chat.
        super().action_letter(letter)

    def on_screen_suspend(self) -> None:
        self._step_back()

    def _step_back(self) -> None:
        """Take the focus off Start and its like: the next Enter may be meant for another."""
        if isinstance(self.focused, KeyButton) and self.focused.weighty:
            self.set_focus(None)
