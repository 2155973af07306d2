"""The table's menu, in a game and between games: the presenter's actions, laid out in rows."""

from collections.abc import Iterator
from typing import NamedTuple

from stirfry.client.model.button import Button, buttons_for
from stirfry.client.present import actions, house_rules, people
from stirfry.client.present.blocks import Action, Choice
from stirfry.client.present.situation import Situation
from stirfry.client.text.cells import cells
from stirfry.client.text.game import listed
from stirfry.client.text.i18n import _

ROW_CELLS = 56  # The room for a row's buttons in the smallest terminal.


class MenuRow(NamedTuple):
    about: str  # Empty if it carries on from the row above.
    buttons: list[Button]


def menu_rows(now: Situation) -> list[MenuRow]:
    groups = [(about, buttons_for(offered)) for about, offered in actions.menu(now)]
    if now.view.playing:
        choices = (each for each in house_rules.in_a_game(now) if isinstance(each, Choice))
        groups += ((each.label, _options(each)) for each in choices)
    for person in (*people.players(now), *people.watchers(now)):
        groups.append(("".join(person.name or ()), buttons_for(person.actions)))
    for person in people.others(now):
        name = listed(filter(None, ("".join(person.name or ()), person.note)))
        groups.append((name, buttons_for(person.actions)))
    return [row for about, buttons in groups for row in _wrapped(about, buttons)]


def row_start(rows: list[MenuRow], chosen: str, step: int) -> str:
    """The first button in the row that is `step` from the chosen one's."""
    ids = [[button.id for button in row.buttons] for row in rows]
    here = next((n for n, row in enumerate(ids) if chosen in row), min(0, -step))
    return ids[(here + step) % len(ids)][0]


def _options(choice: Choice) -> list[Button]:
    labels = (_("Off"), _("On")) if choice.switch else (each.label for each in choice.options)
    return [
        Button(
            Action(f"{choice.id} {n}", label, option.sends, about=choice.about),
            "●" if n == choice.chosen else "",
        )
        for n, (label, option) in enumerate(zip(labels, choice.options, strict=True))
    ]


def _wrapped(about: str, buttons: list[Button]) -> Iterator[MenuRow]:
    row, used = MenuRow(about, []), 0
    for button in buttons:
        needs = cells(f" [{button.key} {button.label}]")
        if row.buttons and used + needs > ROW_CELLS:
            yield row
            row, used = MenuRow("", []), 0
        row.buttons.append(button)
        used += needs
    if row.buttons:
        yield row
