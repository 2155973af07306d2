"""The lobby's list of the next game's rules: controls for the owner, and plain for the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import VARIANTS
from stirfry.client.ui import ink
from stirfry.client.ui.gathering import Gathering
from stirfry.client.ui.ink import Line, say
from stirfry.client.ui.page import Control
from stirfry.protocol.messages import Configure
from stirfry.protocol.rules import Variant

TARGETS = (10, 20, 30, 40, 50, 60, 75, 100, 150, 200, 300)
WINDOWS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30)
TURN_TIMES = (0, 15, 20, 30, 45, 60, 90, 120)
FIRST_GAME_WINDOW = 12
SWITCHES = {
    "hints": (N_("Hints"), N_("Anyone may ask for the odds, worked out from their own cards.")),
    "reveal": (N_("Reveal bluffs afterwards"), N_("The recap shows every lie that got through.")),
    "stand_ins": (
        N_("Bots stand in"),
        N_("A bot plays for anyone who drops out, until they return."),
    ),
}
_RIVALS = {Variant.BULLSEYE, Variant.CLOSE_THE_KITCHEN}


def stepped(value: float, stops: Sequence[int], step: int) -> float:
    """The next stop in that direction. It goes round, so that Enter alone reaches them all."""
    ahead = [stop for stop in stops[::step] if (stop - value) * step > 0]
    return (ahead or stops[::step])[0]


def toggled(variants: Sequence[str], variant: Variant) -> tuple[Variant, ...]:
    """Switch a variant; of the two that cannot be combined, the new one wins."""
    chosen = {known for known in Variant if known in variants}
    if variant in chosen:
        chosen.remove(variant)
    else:
        chosen = (chosen - _RIVALS if variant in _RIVALS else chosen) | {variant}
    return tuple(known for known in Variant if known in chosen)


def house_rules(page: Gathering, cells: int) -> list[Line]:
    rules = page.sitting.room.settings

    def change(request: Configure) -> None:
        if page.owns:
            page.send(request)
        else:
            page.tell(_("Only the table's owner can do that."))

    def dial(
        key: str, label: str, value: str, turn: Callable[[int], Configure], about: str
    ) -> Line:
        if page.owns:
            return page.dial(key, label, value, cells, lambda step: change(turn(step)), about)
        line = ink.spread(say(label), say(value, "gold bold"), cells)
        return page.control(key, line, Control(partial(change, Configure()), about))

    def seconds(value: float) -> str:
        return _("{seconds} s").format(seconds=f"{value:g}")

    lines = [
        dial(
            "target",
            _("Points to win"),
            str(rules.target),
            lambda step: Configure(target=int(stepped(rules.target, TARGETS, step))),
            _("The usual game is to 50. A good dish scores 10 to 20."),
        ),
        dial(
            "turn_time",
            _("Time for a move"),
            seconds(rules.turn_time) if rules.turn_time else _("no limit"),
            lambda step: Configure(turn_time=stepped(rules.turn_time, TURN_TIMES, step)),
            _("When it runs out, the turn is ended safely, with no claim."),
        ),
        dial(
            "window",
            _("Time to taste"),
            seconds(rules.window),
            lambda step: Configure(window=stepped(rules.window, WINDOWS, step)),
            _("How long everyone has to call a discard a lie."),
        ),
    ]
    if page.owns and rules.window < FIRST_GAME_WINDOW and not any(page.sitting.room.wins):
        label = _("First game? Allow {seconds} s").format(seconds=FIRST_GAME_WINDOW)
        about = _("Gives newcomers longer to taste. It still ends once all have passed.")
        longer = Control(partial(change, Configure(window=FIRST_GAME_WINDOW)), about, "f")
        lines.append(page.button("first_game", label, longer))
    lines += [(), say(_("Variants"), "muted")]
    for variant, (name, about) in VARIANTS.items():
        request = Configure(variants=toggled(rules.variants, variant))
        control = Control(partial(change, request), _(about))
        lines.append(page.switch(variant, _(name), variant in rules.variants, cells, control))
    lines.append(())
    for key, (name, about) in SWITCHES.items():
        on = getattr(rules, key)
        control = Control(partial(change, Configure(**{key: not on})), _(about))  # type: ignore[arg-type]
        lines.append(page.switch(key, _(name), on, cells, control))
    return lines
