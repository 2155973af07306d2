"""The panels that a page opens on request, by name."""

from collections.abc import Callable
from typing import NamedTuple

from stirfry.client.present import actions, house_rules
from stirfry.client.present.blocks import Action, Blocks, Buttons, Entries, Entry, Part, Text
from stirfry.client.present.invitation import invite
from stirfry.client.present.news import records
from stirfry.client.present.people import people
from stirfry.client.present.rules import rules
from stirfry.client.present.situation import Situation
from stirfry.client.text.hints import hint_lines
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.moves import cards_of


class Panel(Part, frozen=True):
    name: str  # As it was asked for.
    title: str
    blocks: Blocks
    footer: Blocks = ()  # It stays in view while the rest scrolls.
    whole: bool = False  # It takes the whole screen.


class _Kind(NamedTuple):
    title: str
    blocks: Callable[[Situation], Blocks]


def panel(now: Situation, name: str) -> Panel | None:
    kind = _PANELS.get(name)
    return Panel(name, _(kind.title), kind.blocks(now)) if kind else None


def menu(now: Situation) -> Blocks:
    offered = sum((group.actions for group in actions.menu(now)), ())
    everyone = Action("people", _("People"), opens="people")
    in_a_game = house_rules.in_a_game(now) if now.view.playing else ()
    return Buttons((everyone, *offered), grid=True), *in_a_game


def _rules(now: Situation) -> Blocks:
    agreed = now.view if now.view.playing else now.room.settings
    return rules(agreed.target, agreed.variants)


def _hint(now: Situation) -> Blocks:
    """The page picks the cards of a line whose button is pressed."""
    if now.hint is None or now.hint.rev != now.view.rev:
        return (Text(_("Working it out…"), "quiet"),)
    rows = []
    for text, move in hint_lines(now.hint, now.view):
        cards = cards_of(move, now.view) if move and not now.view.pause else ()
        pick = (Action("pick", _("Pick"), picks=cards),) if cards else ()
        rows.append(Entry(text=text, actions=pick))
    return (Entries(tuple(rows)),)


_PANELS = {
    "menu": _Kind(N_("Menu"), menu),
    "people": _Kind(N_("People"), lambda now: people(now, arranging=True)),
    "invite": _Kind(N_("Invite a friend"), invite),
    "log": _Kind(N_("Log"), lambda now: (records(now),)),
    "rules": _Kind(N_("How to play"), _rules),
    "hint": _Kind(N_("Hint"), _hint),
}
