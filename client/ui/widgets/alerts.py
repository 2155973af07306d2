"""The row that every page gives to the most pressing alert."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widgets import Button, Static

from stirfry.client.model.alerts import Alert, most_pressing
from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import _
from stirfry.client.ui.messages import CarryOn, JoinOther, Send
from stirfry.client.ui.widgets.controls import KeyButton
from stirfry.protocol.messages import AnswerSeat, AskSeat


def answer(table: TableModel, yes: bool) -> Message | None:
    """Answer the most pressing alert. Returns the message to post, if it needs one."""
    room = table.room
    match most_pressing(table).kind:
        case "carry on" if yes:
            return CarryOn()
        case "carry on" | "offline":
            return JoinOther()
        case "request":
            return Send(AnswerSeat(room.requests[0].name, yes))
        case "namesake" if room.namesake and yes:
            return Send(AskSeat(room.namesake))
        case "namesake":
            table.is_someone_else = True
    return None


class Alerts(HorizontalGroup):
    """It is hidden while there is no alert."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table
        self._alert = Alert()

    def compose(self) -> ComposeResult:
        yield Static(markup=False)
        yield KeyButton("", Key.YES, id="alert-y")
        yield KeyButton("", Key.NO, id="alert-n")

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if (alert := most_pressing(self.table)) == self._alert:
            return
        self._alert, self.display = alert, bool(alert.text)
        self.set_class(alert.kind not in ("offline", "unsaved"), "-asking")
        self.query_one(Static).update(alert.text)
        for button, label in zip(self.query(KeyButton), (alert.yes, alert.no), strict=True):
            button.relabel(label)
            button.about = _("Press Enter to answer: {answer}").format(answer=label)
            button.display = bool(label)
        if alert.kind == "carry on":
            self.screen.set_focus(self.query_one("#alert-y"))
        elif self.has_focus_within:
            self.screen.set_focus(None)  # An Enter on its way was meant for the last question.

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.screen.set_focus(None)
        if message := answer(self.table, yes=event.button.id == "alert-y"):
            self.post_message(message)
        self.redraw()
