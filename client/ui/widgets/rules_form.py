"""The next game's rules: the owner can change them, and the others can read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Label

from stirfry.client.model.table import TableModel
from stirfry.client.text.choices import DIALS, PACES, SWITCHES, worded
from stirfry.client.text.i18n import _
from stirfry.client.text.rules import VARIANTS
from stirfry.client.ui.messages import Send
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Stepper, Tick, next_of
from stirfry.protocol.messages import Configure
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import Variant
from stirfry.protocol.settings import CHOICES, FIRST_GAME_WINDOW, with_variant


def stepped(value: float, stops: Sequence[int], step: int) -> float:
    """The next stop in that direction. It wraps around, so that Enter alone reaches them all."""
    ahead = [stop for stop in stops[::step] if (stop - value) * step > 0]
    return (ahead or stops[::step])[0]


class RulesForm(Panel):
    @dataclass
    class Refused(Message):
        """The host would refuse this change, so it was not sent."""

        reason: Reason

    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Rules of this table"))
        self.table = table

    def compose(self) -> ComposeResult:
        for key, (label, about) in DIALS.items():
            yield Stepper(_(label), about=_(about), id=key)
        label = _("First game? Allow {seconds} s").format(seconds=FIRST_GAME_WINDOW)
        about = _("Gives newcomers longer to taste. It still ends once all have passed.")
        yield KeyButton(label, about=about, id="first-game")
        yield Label(_("Variants"), id="variants", classes="muted")
        for key, (label, about) in (*VARIANTS.items(), *SWITCHES.items()):
            yield Tick(_(label), about=_(about), id=str(key))

    def redraw(self) -> None:
        room, owns = self.table.room, self.table.may(Configure())
        rules = room.settings
        for dial in self.query(Stepper):
            dial.value, dial.locked = worded(str(dial.id), getattr(rules, str(dial.id))), not owns
        with self.prevent(Tick.Changed):
            for tick in self.query(Tick):
                tick.value = getattr(rules, str(tick.id), tick.id in rules.variants)
        is_first = not any(room.wins) and rules.window < FIRST_GAME_WINDOW
        self.query_one("#first-game").display = owns and is_first

    def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        key = str(event.stepper.id)
        value = getattr(self.table.room.settings, key)
        if key == "pace":
            self._change(pace=next_of(list(PACES), value, event.step))
        else:
            self._change(**{key: stepped(value, CHOICES[key], event.step)})

    def on_checkbox_changed(self, event: Tick.Changed) -> None:
        """Read the ticks and not the room, as the host may not have answered the last change."""
        key = str(event.checkbox.id)
        ticked = tuple(each for each in Variant if self.query_one(f"#{each}", Tick).value)
        if key in SWITCHES:
            self._change(**{key: event.value})
        else:
            self._change(variants=with_variant(ticked, Variant(key)) if event.value else ticked)

    def on_button_pressed(self) -> None:
        self._change(window=FIRST_GAME_WINDOW)

    def _change(self, **changes: Any) -> None:
        change = Configure(**changes)
        reason = why_not(change, self.table.view, self.table.room)
        self.post_message(self.Refused(reason) if reason else Send(change))
        if reason or not self.table.online:
            self.redraw()
