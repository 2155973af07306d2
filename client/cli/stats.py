"""`stirfry stats`"""

from collections import defaultdict
from typing import TYPE_CHECKING

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
    from stirfry.client.model.career import Career
    from stirfry.client.model.rivals import Rivals


@click.command("stats", help=N_("Show your wins, your rivals, and how your lies and tastes paid."))
def command() -> None:
    from stirfry.client.model.career import Career
    from stirfry.client.model.rivals import Rivals, Spellings
    from stirfry.client.store import records
    from stirfry.protocol.history import reader

    def left_out(trouble: Exception) -> None:
        click.echo(_("Left out: {why}").format(why=trouble), err=True)

    spellings = Spellings()
    players: dict[str, tuple[Career, Rivals]] = defaultdict(lambda: (Career(), Rivals()))
    for record in records.each_game(left_out):
        if player := reader(record):
            for sums in players[spellings.note(player.name, record)]:
                sums.add(record)
    if not players:
        click.echo(_("There is no finished game here yet: play one first."))
    for number, (look, (career, rivals)) in enumerate(players.items()):
        click.secho(f"\n{spellings[look]}" if number else spellings[look], bold=True)
        for line in (*_totals(career), *_rivals(rivals)):
            click.echo(f"  {line}".rstrip())


def _totals(career: "Career") -> list[str]:
    from stirfry.client.text.cells import cells, pad

    rows = _rows(career)
    column = max(cells(label) for label, _figure, _note in rows) + 2
    return [f"{pad(label, column)}{figure:>4}  {note}" for label, figure, note in rows]


def _rivals(rivals: "Rivals") -> list[str]:
    """Return a table of the people played and a table of the bots, with the same columns."""
    from stirfry.client.text.cells import columns

    results = rivals.results()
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

    def share(part: int, whole: int) -> str:
        return f"{part / whole:4.0%}" if whole else ""

    unknown, through = career.unknown_claims, career.got_through
    lost = ("  " + _("left out: the host changed"), unknown, "")
    return [
        (_("Games"), career.games, ""),
        ("  " + _("won"), career.wins, share(career.wins, career.games)),
        ("  " + _("points of the best dish"), career.best_dish, ""),
        (_("Claims"), career.claims, ""),
        *([lost] if unknown else []),
        ("  " + _("lies"), career.lies, share(career.lies, career.claims - unknown)),
        ("  " + _("lies that got through"), through, share(through, career.lies)),
        ("  " + _("cards drawn by lying"), career.cards_won, ""),
        ("  " + _("cards lost when caught"), career.cards_caught, ""),
        (_("Tastes"), career.tastes, ""),
        ("  " + _("right, each worth a card"), career.right, share(career.right, career.tastes)),
        ("  " + _("cards lost by wrong ones"), career.cards_forfeited, ""),
        ("  " + _("points lost by wrong ones"), career.points_fined, ""),
    ]
