"""What the lobby and the recap share: a table between games, its talk, and the way to a deal."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from stirfry.client.net.link import Notice
from stirfry.client.text.game import refusal_line, talk_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import ink
from stirfry.client.ui.chat import TAUNT_KEYS, ChatLine
from stirfry.client.ui.ink import Line, gap, say
from stirfry.client.ui.page import FIELD, Control, Page
from stirfry.client.ui.sheet import panel
from stirfry.protocol.events import Said
from stirfry.protocol.messages import TAUNTS, Chat, Ready, Refused, Request, Sit, Start

if TYPE_CHECKING:
    from stirfry.client.ui.stay import Stay

START = "start"


class Gathering(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, the field has the focus before the next key is handed to anyone.
        Binding("slash", "chat", priority=True),
        *(Binding(key, f"taunt('{taunt}')", priority=True) for key, taunt in TAUNT_KEYS.items()),
    ]
    LEAVE = N_("Leave")
    LEAVE_FIELD = ("tab", "shift+tab", "f1")

    def __init__(self, stay: "Stay", cursor: str = "") -> None:
        super().__init__(cursor, ChatLine(stay.sitting))
        self.stay = stay
        self.sitting = stay.sitting
        self._opening, stay.notice = stay.notice, ""

    @property
    def owns(self) -> bool:
        view = self.sitting.view
        return view.seat is not None and view.seat == view.owner

    def on_mount(self) -> None:
        self.sitting.listeners.append(self._hear)

    def on_unmount(self) -> None:
        self.sitting.listeners.remove(self._hear)

    def on_screen_suspend(self) -> None:
        self.step_back()

    def on_chat_line_closed(self) -> None:
        self.choose("")

    def step_back(self) -> None:
        """Take the cursor off Start, where an Enter meant for something else would deal."""
        if self.cursor == START:
            self.cursor = ""

    def back(self) -> None:
        self.choose("")

    def press(self, key: str, character: str) -> None:
        if character.isalnum():
            self.step_back()  # They may be typing a line, without having opened the chat.
        super().press(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "chat" or self.cursor != FIELD

    def action_chat(self) -> None:
        self.choose(FIELD)

    def action_taunt(self, taunt: str) -> None:
        self.send(Chat(TAUNTS[taunt], taunt))

    def _hear(self, notice: Notice) -> None:
        if isinstance(notice, Refused):
            self.notice = refusal_line(notice)
        if not self.sitting.view.playing:
            self.redraw()

    def send(self, request: Request) -> None:
        if not self.sitting.send(request):
            self.tell(_("Not sent: the host is out of reach."))

    def main_button(self, label: str, hotkey: str) -> Line:
        """The owner starts, a player says that they are ready, and a spectator asks to sit."""
        view, room = self.sitting.view, self.sitting.room
        if self.owns:
            about = _("Press Enter to deal. Nobody has to be ready.")
            if sum(player.connected for player in view.players) + len(room.queue) < 2:
                about = _("It takes two to play. Wait for a friend, or add a bot.")
            control = Control(lambda: self.send(Start()), about, hotkey, weighty=True)
            return self.button(START, label, control, "flame bold")
        if view.seat is None:
            queued = room.you in room.queue
            about = _("You are watching. Those who ask get the free seats, in order.")
            label = _("Just watch") if queued else _("Take a seat")
            return self.button(
                "sit", label, Control(lambda: self.send(Sit(not queued)), about, "r")
            )
        ready = view.players[view.seat].ready
        control = Control(lambda: self.send(Ready(not ready)), self.waiting_line(), "r")
        return self.button("ready", _("Not ready") if ready else _("I'm ready"), control)

    def waiting_line(self) -> str:
        view = self.sitting.view
        if view.owner is None:
            return _("Waiting for players.")
        return _("{name} starts the game. New to it? Press ? for the rules.").format(
            name=view.players[view.owner].name
        )

    def talk(self, width: int, rows: int, advice: str = "") -> list[Line]:
        """The last things said, any banner, and then the field: `rows` in all."""
        framed = rows > 5
        cells = width - (4 if framed else 2)
        lines = list(ink.wrap(self._opening, cells, "gold"))
        for event in list(self.sitting.talk)[-rows:]:
            lines += ink.wrap(
                talk_line(event), cells, "text" if isinstance(event, Said) else "muted"
            )
        lines += ink.wrap(advice, cells, "gold") if advice else ()
        room = self.sitting.room
        if room.seeded:
            lines.append(
                say(_("This game is seeded: whoever runs the host can foresee the cards."), "gold")
            )
        if "unsaved" in room.warnings:
            lines.append(say(_("Games are not being saved. Check the host's disk."), "bad bold"))
        if not self.sitting.online:
            text = _("The host is out of reach. Reconnecting; your seat is kept.")
            lines.append(say(ink.plain(ink.fit(say(text), cells, "centre")), "bad bold reverse"))
        about = _("Enter sends. Esc or Tab leaves the chat.")
        field = say(" / ", "gold on panel") + self.field_place(cells - 3, about)
        lines = [*([()] * rows), *lines, field]
        if framed:
            return list(panel(_("Table talk"), lines[2 - rows :], width))
        return [gap(1) + line for line in lines[-rows:]]
