"""The one row that every screen gives to what cannot wait."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import _
from stirfry.client.ui.messages import Send
from stirfry.client.ui.widgets.controls import Caption, KeyButton
from stirfry.protocol.messages import AnswerSeat


class Alerts(HorizontalGroup):
    """A lost host, a request for a seat, or a disk that fails. Hidden while there is none."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table
        self._asker = ""

    def compose(self) -> ComposeResult:
        yield Caption()
        yield KeyButton(_("Yes"), "y", weighty=True, id="alert-y")
        yield KeyButton(_("No"), "n", weighty=True, id="alert-n")

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        table, text, asker = self.table, "", ""
        if table.room.you and not table.online:
            text = _("The host is out of reach. Reconnecting; your seat is kept.")
        elif table.owns and table.room.requests:
            request = table.room.requests[0]
            asker = request.name
            text = _("{name} asks for {other}'s seat.").format(name=asker, other=request.seat_of)
        elif "unsaved" in table.room.warnings:
            text = _("Games are not being saved. Check the host's disk.")
        if asker != self._asker and self.has_focus_within:
            self.screen.set_focus(None)  # An Enter on its way was meant for the last question.
        self._asker = asker
        self.display = bool(text)
        self.set_class(bool(asker), "-asking")
        for caption in self.query(Caption):
            caption.show(text)

    def choose(self, letter: str) -> bool:
        """Move the focus to the answer that has this letter, if there is one."""
        if found := bool(self._asker) and letter in ("y", "n"):
            self.screen.set_focus(self.query_one(f"#alert-{letter}"))
        return found

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.screen.set_focus(None)
        if self._asker:
            self.post_message(Send(AnswerSeat(self._asker, event.button.id == "alert-y")))
