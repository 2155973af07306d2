"""The row that every page gives to the most pressing alert."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from stirfry.client.model.alerts import FAULTS, NO_ALERT, answer, most_pressing
from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import _
from stirfry.client.ui.messages import Do
from stirfry.client.ui.widgets.controls import KeyButton


class Alerts(HorizontalGroup):
    """It is hidden while there is no alert."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table
        self._alert = NO_ALERT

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
        self.set_class(alert.id not in FAULTS, "-asking")
        self.query_one(Static).update(alert.text)
        for button, given in zip(self.query(KeyButton), (alert.yes, alert.no), strict=True):
            label = given.label if given else ""
            button.relabel(label)
            button.about = _("Press Enter to answer: {answer}").format(answer=label)
            button.display = bool(label)
        if alert.id == "carry on":
            self.screen.set_focus(self.query_one("#alert-y"))
        elif self.has_focus_within:
            self.screen.set_focus(None)  # An Enter on its way was meant for the last question.

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.screen.set_focus(None)
        if action := answer(self.table, yes=event.button.id == "alert-y"):
            self.post_message(Do(action))
        self.redraw()
