"""The table's rules: a summary for everyone, and the owner's controls."""

from collections.abc import Iterator
from typing import Any

from stirfry.client.present import actions
from stirfry.client.present.blocks import Actions, Blocks, Box, Buttons, Chips, Choice, Option
from stirfry.client.present.seats import goal
from stirfry.client.present.situation import Situation
from stirfry.client.text.choices import DIALS, PACES, SWITCHES, worded
from stirfry.client.text.evening import match_goal
from stirfry.client.text.game import EVENTS
from stirfry.client.text.i18n import _
from stirfry.client.text.rules import VARIANTS
from stirfry.protocol.messages import Configure
from stirfry.protocol.rules import Variant
from stirfry.protocol.settings import CHOICES, FIRST_GAME_WINDOW, with_variant
from stirfry.protocol.view import Settings


def house_rules(now: Situation) -> Box:
    """The owner's controls are folded away under what differs from the usual game."""
    blocks: Blocks = (Chips(tuple(summary(now))),)
    if now.may(Configure()):
        controls = (
            *_first_game(now),
            dial(now, "match"),
            first(now),
            *(dial(now, key) for key in ("target", "window")),
            *in_a_game(now),
            *(variant(now, each) for each in Variant),
            *(switch(now, key) for key in SWITCHES if key != "talk"),
            Buttons(restore(now)),
        )
        blocks += (Box("change", _("Change the rules"), controls, folds=True),)
    return Box("rules", _("House rules"), blocks)


def in_a_game(now: Situation) -> Blocks:
    """The settings that the owner is also offered in the middle of a game."""
    if not now.may(Configure()):
        return ()
    return dial(now, "turn_time"), dial(now, "pace"), switch(now, "talk")


def unusual(rules: Settings) -> Iterator[str]:
    """Each rule that differs from the usual game."""
    usual = Settings()
    for key, (label, _about) in DIALS.items():
        if (value := getattr(rules, key)) == getattr(usual, key):
            continue
        if key in ("target", "match"):
            yield goal(value, rules.variants) if key == "target" else match_goal(value)
        else:
            yield _("{name}: {text}").format(name=_(label), text=worded(key, value))
    yield from (_(name) for each, (name, _effect) in VARIANTS.items() if each in rules.variants)
    for key, (label, _about) in SWITCHES.items():
        if getattr(rules, key) != getattr(usual, key):
            yield _("{name}: {text}").format(name=_(label), text=_("off"))


def summary(now: Situation) -> Iterator[str]:
    room = now.room
    usual = _("The usual game: first to {target}").format(target=room.settings.target)
    yield from list(unusual(room.settings)) or [usual]
    for seat, player in enumerate(now.view.players):
        # It is the seat that goes first, so its player is not named if they are to give it up.
        if seat == room.first and (not room.up_next or player.name in room.up_next):
            yield _(EVENTS["started"]).format(name=now.names[seat])
    if room.seeded:
        yield _("Seeded: the host can foresee the cards.")
    if "unsaved" in room.warnings:
        yield _("Not being saved: check the host's disk.")


def restore(now: Situation) -> Actions:
    if not any(unusual(now.room.settings)):
        return ()
    usual = Configure(**{key: getattr(Settings(), key) for key in (*DIALS, *SWITCHES, "variants")})
    about = _("Every rule goes back to the usual one.")
    return actions.offer(now, "restore", _("Restore the usual rules"), usual, about)


def _option(label: str, **change: Any) -> Option:
    return Option(label, (Configure(**change),))


def dial(now: Situation, key: str) -> Choice:
    """A value that was given on the command line is listed among the usual ones."""
    value = getattr(now.room.settings, key)
    values = list(PACES) if key == "pace" else sorted({*CHOICES[key], value})
    options = tuple(_option(worded(key, each), **{key: each}) for each in values)
    return Choice(key, _(DIALS[key][0]), options, values.index(value) if value in values else 0)


def switch(now: Situation, key: str) -> Choice:
    options = _option("", **{key: False}), _option("", **{key: True})
    return Choice(
        key, _(SWITCHES[key][0]), options, int(getattr(now.room.settings, key)), switch=True
    )


def variant(now: Situation, variant: Variant) -> Choice:
    chosen = now.room.settings.variants
    others = tuple(each for each in Variant if each in chosen and each is not variant)
    options = _option("", variants=others), _option("", variants=with_variant(others, variant))
    name, effect = VARIANTS[variant]
    return Choice(variant, _(name), options, int(variant in chosen), _(effect), switch=True)


def first(now: Situation) -> Choice:
    names = (_option(now.name(each.name), first=each.name) for each in now.view.players)
    label = _("Goes first") if now.room.evening else _("Who ate stir fry last?")
    chosen = 0 if now.room.first is None else now.room.first + 1
    return Choice("first", label, (_option(_("at random"), first=""), *names), chosen)


def _first_game(now: Situation) -> Blocks:
    if now.room.evening or now.room.settings.window >= FIRST_GAME_WINDOW:
        return ()
    label = _("First game? Allow {seconds} s").format(seconds=FIRST_GAME_WINDOW)
    about = _("Gives newcomers longer to taste. It still ends once all have passed.")
    slower = Configure(window=FIRST_GAME_WINDOW)
    return (Buttons(actions.offer(now, "first-game", label, slower, about)),)
