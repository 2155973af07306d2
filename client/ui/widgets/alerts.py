"""The one row that every screen gives to what cannot wait."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widgets import Button

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui.messages import CarryOn, JoinOther, Send
from stirfry.client.ui.widgets.controls import Caption, KeyButton
from stirfry.protocol.messages import AnswerSeat, AskSeat


class Alert(NamedTuple):
    """A text, and the labels of its answers."""

    kind: str = ""
    text: str = ""
    yes: str = ""
    no: str = ""


def _most_pressing(table: TableModel) -> Alert:
    room = table.room
    if outage := table.outage:
        if outage.offer:
            other = _("Join the new table") if outage.other_table else ""
            return Alert("carry on", outage.text, _("Carry on here"), other)
        return Alert("offline", outage.text, _("Join it") if outage.other_table else "")
    if table.owns and room.requests:
        request = room.requests[0]
        text = _("{name} says that they are {other}. Are they?")
        if not request.same:
            text = _("{name} asks for {other}'s seat.")
        text = text.format(name=short_name(request.name, 16), other=short_name(request.seat_of, 16))
        return Alert("request", text, _("Yes"), _("No"))
    if room.namesake and any(request.name == room.you for request in room.requests):
        return Alert("asked", _("The owner is being asked whether that is you."))
    if room.namesake and not table.is_someone_else:
        text = _("{name} is away. Is that you?").format(name=short_name(room.namesake, 24))
        return Alert("namesake", text, _("That is my seat"), _("No"))
    if "unsaved" in room.warnings:
        return Alert("unsaved", _("Games are not being saved. Check the host's disk."))
    return Alert()


class Alerts(HorizontalGroup):
    """A lost host, a question about a seat, or a disk that fails. Hidden while there is none."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table
        self._alert = Alert()

    def compose(self) -> ComposeResult:
        yield Caption()
        yield KeyButton("", "y", weighty=True, id="alert-y")
        yield KeyButton("", "n", weighty=True, id="alert-n")

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if (alert := _most_pressing(self.table)) == self._alert:
            return
        self._alert, self.display = alert, bool(alert.text)
        self.set_class(alert.kind not in ("offline", "unsaved"), "-asking")
        self.query_one(Caption).show(alert.text)
        for button, label in zip(self.query(KeyButton), (alert.yes, alert.no), strict=True):
            button.relabel(label)
            button.about = _("Press Enter to answer: {answer}").format(answer=label)
            button.display = bool(label)
        if alert.kind == "carry on":
            self.choose("y")
        elif self.has_focus_within:
            self.screen.set_focus(None)  # An Enter on its way was meant for the last question.

    def choose(self, letter: str) -> bool:
        """Move the focus to the answer that has this letter, if there is one."""
        if found := bool({"y": self._alert.yes, "n": self._alert.no}.get(letter)):
            self.screen.set_focus(self.query_one(f"#alert-{letter}"))
        return found

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.screen.set_focus(None)
        if message := self._answer(yes=event.button.id == "alert-y"):
            self.post_message(message)
        self.redraw()

    def _answer(self, yes: bool) -> Message | None:
        room = self.table.room
        match self._alert.kind:
            case "carry on" if yes:
                return CarryOn()
            case "carry on" | "offline":
                return JoinOther()
            case "request" if room.requests:
                return Send(AnswerSeat(room.requests[0].name, yes))
            case "namesake" if room.namesake and yes:
                return Send(AskSeat(room.namesake))
            case "namesake":
                self.table.is_someone_else = True
        return None
