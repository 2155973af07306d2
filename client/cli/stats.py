"""`stirfry stats`"""

from typing import TYPE_CHECKING

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
    from stirfry.client.model.rivals import Games
    from stirfry.protocol.history import Career


@click.command("stats", help=N_("Show your wins, your rivals, and how your lies and tastes paid."))
def command() -> None:
    from stirfry.client.model.rivals import by_player
    from stirfry.client.store import records
    from stirfry.client.text.failure import Failure

    stored = []
    for path in records.paths():
        try:
            stored.append(records.load(path))
        except Failure as trouble:
            click.echo(_("Left out: {why}").format(why=trouble), err=True)
    players = by_player(stored)
    if not players:
        click.echo(_("There is no finished game here yet: play one first."))
    for number, (name, games) in enumerate(players.items()):
        click.secho(f"\n{name}" if number else name, bold=True)
        for line in (*_totals(games), *_rivals(games)):
            click.echo(f"  {line}".rstrip())


def _totals(games: "Games") -> list[str]:
    from stirfry.client.text.cells import cells, pad
    from stirfry.protocol.history import Career

    career = Career()
    for record, seat in games:
        career.add(record, seat)
    rows = _rows(career)
    column = max(cells(label) for label, _figure, _note in rows) + 2
    return [f"{pad(label, column)}{figure:>4}  {note}" for label, figure, note in rows]


def _rivals(games: "Games") -> list[str]:
    """Return a table of the people played and a table of the bots, with the same columns."""
    from stirfry.client.model.rivals import head_to_head
    from stirfry.client.text.cells import columns

    results = head_to_head(games)
    headings = [_("Games"), _("Ahead"), _("Behind"), _("Caught them"), _("Caught by")]
    rows: list[list[str]] = []
    for bots, title in ((False, _("Against people")), (True, _("Against bots"))):
        lines = [
            [f"  {rival.label}", *map(str, (r.games, r.ahead, r.behind, r.caught, r.caught_by))]
            for rival, r in results.items()
            if rival.bot == bots
        ]
        if lines:
            rows += [[], [title, *headings], *lines]
    return columns(rows, numbers=True)


def _rows(career: "Career") -> list[tuple[str, int, str]]:
    from stirfry.client.text.phrases import say

    def share(part: int, whole: int) -> str:
        return f"{part / whole:4.0%}" if whole else ""

    through = career.lies - career.caught
    return [
        (_("Games"), career.games, ""),
        ("  " + _("won"), career.wins, share(career.wins, career.games)),
        ("  " + _("points of the best dish"), career.best_dish, ""),
        (say("log.claims"), career.claims, ""),
        ("  " + _("lies"), career.lies, share(career.lies, career.claims)),
        ("  " + _("lies that got through"), through, share(through, career.lies)),
        ("  " + _("cards drawn by lying"), career.cards_won, ""),
        ("  " + _("cards lost when caught"), career.cards_caught, ""),
        (say("log.tastes"), career.tastes, ""),
        ("  " + _("right, each worth a card"), career.right, share(career.right, career.tastes)),
        ("  " + _("cards lost by wrong ones"), career.cards_forfeited, ""),
        ("  " + _("points lost by wrong ones"), career.points_fined, ""),
    ]
