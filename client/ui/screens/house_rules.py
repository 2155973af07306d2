"""The owner's page for the next game's rules."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from stirfry.client.model.table import TableModel
from stirfry.client.net.link import Notice
from stirfry.client.present.blocks import Action, Buttons, Choice, within
from stirfry.client.present.house_rules import house_rules, summary
from stirfry.client.text.choices import DIALS, SWITCHES
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Do
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.actions import ActionRow, keeping_choice
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose, Stepper, Tick


class HouseRulesScreen(Page):
    HEADING = N_("House rules")
    AUTO_FOCUS = "Stepper"

    def __init__(self, table: TableModel) -> None:
        super().__init__(table)
        # An option holds every variant, so a tick waits until the host has answered the last.
        self._ticks: list[tuple[str, bool]] = []

    def _choices(self) -> dict[str, Choice]:
        return {str(each.id): each for each in within(Choice, house_rules(self.table.now))}

    def body(self) -> ComposeResult:
        dials, ticks = [], []
        for id, choice in self._choices().items():
            about = choice.about or (_((DIALS | SWITCHES)[id][1]) if id in DIALS | SWITCHES else "")
            if choice.switch:
                ticks.append(Tick(choice.label, about=about, id=id))
            else:
                dials.append(Stepper(choice.label, about=about, id=id))
        yield Horizontal(Panel("", *dials), Panel("", *ticks), id="choices")
        yield Panel(_("House rules"), Prose())
        yield ActionRow(classes="buttons actions")
        yield KeyButton(_("Done"), "Esc", action="screen.back", id="close")

    def hear(self, notice: Notice) -> None:
        super().hear(notice)
        del self._ticks[:1]
        self._send_tick()
        self.redraw()

    def redraw(self) -> None:
        if not (choices := self._choices()):  # They are in charge no longer.
            self.action_back()
            return
        for dial in self.query(Stepper):
            choice = choices[str(dial.id)]
            dial.value = choice.options[choice.chosen].label
        with self.prevent(Tick.Changed):
            for tick in self.query(Tick):
                id = str(tick.id)
                tick.value = dict(self._ticks).get(id, bool(choices[id].chosen))
        self.query_one(Prose).update(" · ".join(summary(self.table.now)))
        with keeping_choice(self):
            rows = within(Buttons, house_rules(self.table.now))
            self.query_one(ActionRow).show(action for row in rows for action in row.actions)

    def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        """It wraps around, so that Enter alone reaches every option."""
        if choice := self._choices().get(str(event.stepper.id)):
            self._take(choice, (choice.chosen + event.step) % len(choice.options))

    def on_checkbox_changed(self, event: Tick.Changed) -> None:
        self._ticks.append((str(event.checkbox.id), event.value))
        if len(self._ticks) == 1:
            self._send_tick()

    def _send_tick(self) -> None:
        if self._ticks and (choice := self._choices().get(self._ticks[0][0])):
            self._take(choice, self._ticks[0][1])

    def _take(self, choice: Choice, option: int) -> None:
        self.post_message(Do(Action(choice.id, choice.label, choice.options[option].sends)))
        if not self.table.online:
            self._ticks.clear()
            self.redraw()
