"""The next game's rules: controls for the owner, and plain for the rest."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Label

from stirfry.client.model.table import TableModel
from stirfry.client.text.i18n import N_, _, ngettext
from stirfry.client.text.rules import VARIANTS
from stirfry.client.ui.messages import Send
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Stepper, Tick, next_of
from stirfry.protocol.messages import Configure
from stirfry.protocol.rules import Variant

FIRST_GAME_WINDOW = 12
# Each is keyed by its field of Settings, and has a label and an explanation.
DIALS = {
    "target": (N_("Points to win"), N_("The usual game is to 50. A good dish scores 10 to 20.")),
    "match": (N_("Match"), N_("The first to win so many games takes the match.")),
    "pace": (N_("Bots' pace"), N_("How long the bots pause, for you to read what they did.")),
    "turn_time": (
        N_("Time for a move"),
        N_("When it runs out, the turn is ended safely, with no claim."),
    ),
    "window": (N_("Time to taste"), N_("How long everyone has to call a discard a lie.")),
}
SWITCHES = {
    "hints": (N_("Hints"), N_("Anyone may ask for the odds, worked out from their own cards.")),
    "reveal": (N_("Reveal bluffs afterwards"), N_("The recap shows every lie that got through.")),
    "stand_ins": (
        N_("Bots stand in"),
        N_("A bot plays for anyone who drops out, until they return."),
    ),
    "talk": (N_("Bots talk"), N_("Now and then a bot says something. It gives nothing away.")),
}
STOPS = {
    "target": (10, 20, 30, 40, 50, 60, 75, 100, 150, 200, 300),
    "match": (0, 2, 3, 4, 5, 7, 10),
    "turn_time": (0, 15, 20, 30, 45, 60, 90, 120),
    "window": (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30),
}
PACES = {"slow": N_("slow"), "steady": N_("steady"), "quick": N_("quick")}
_RIVALS = {Variant.BULLSEYE, Variant.CLOSE_THE_KITCHEN}


def stepped(value: float, stops: Sequence[int], step: int) -> float:
    """The next stop in that direction. It goes round, so that Enter alone reaches them all."""
    ahead = [stop for stop in stops[::step] if (stop - value) * step > 0]
    return (ahead or stops[::step])[0]


def with_variant(variants: Sequence[str], variant: Variant) -> tuple[Variant, ...]:
    """Of the two variants that cannot be combined, the new one wins."""
    others = set(variants) - _RIVALS if variant in _RIVALS else set(variants)
    return tuple(known for known in Variant if known in others or known is variant)


def _worded(key: str, value: Any) -> str:
    if key == "target":
        return str(value)
    if key == "pace":
        return _(PACES.get(value, value))
    if key == "match":
        return (
            ngettext("{count} win", "{count} wins", value).format(count=value)
            if value
            else _("none")
        )
    return _("{seconds} s").format(seconds=f"{value:g}") if value else _("no limit")


class RulesForm(Panel):
    class Locked(Message):
        """Someone who is not the owner has tried to change a rule."""

    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Rules of this table"))
        self.table = table

    def compose(self) -> ComposeResult:
        for key, (label, about) in DIALS.items():
            yield Stepper(_(label), about=_(about), id=key)
        label = _("First game? Allow {seconds} s").format(seconds=FIRST_GAME_WINDOW)
        about = _("Gives newcomers longer to taste. It still ends once all have passed.")
        yield KeyButton(label, "f", about=about, id="first-game")
        yield Label(_("Variants"), id="variants", classes="muted")
        for key, (label, about) in (*VARIANTS.items(), *SWITCHES.items()):
            yield Tick(_(label), about=_(about), id=str(key))

    def redraw(self) -> None:
        room, owns = self.table.room, self.table.owns
        rules = room.settings
        for dial in self.query(Stepper):
            dial.value, dial.locked = _worded(str(dial.id), getattr(rules, str(dial.id))), not owns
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
            self._change(**{key: stepped(value, STOPS[key], event.step)})

    def on_checkbox_changed(self, event: Tick.Changed) -> None:
        """The ticks say what is wanted: the host may not have answered the last change yet."""
        key = str(event.checkbox.id)
        ticked = tuple(each for each in Variant if self.query_one(f"#{each}", Tick).value)
        if key in SWITCHES:
            self._change(**{key: event.value})
        else:
            self._change(variants=with_variant(ticked, Variant(key)) if event.value else ticked)

    def on_button_pressed(self) -> None:
        self._change(window=FIRST_GAME_WINDOW)

    def _change(self, **changes: Any) -> None:
        if self.table.owns:
            self.post_message(Send(Configure(**changes)))
        else:
            self.post_message(self.Locked())
        if not (self.table.owns and self.table.online):
            self.redraw()
