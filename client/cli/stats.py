"""`stirfry stats`"""

from typing import TYPE_CHECKING

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
    from stirfry.client.model.review import Tally


@click.command("stats", help=N_("Show your wins, and how your lies and tastes paid."))
def command() -> None:
    from stirfry.client.model.review import Tally
    from stirfry.client.store import records
    from stirfry.client.text.cells import cells, pad
    from stirfry.client.text.failure import Failure

    tallies: dict[str, Tally] = {}  # Several people may share a computer.
    for path in records.paths():
        try:
            record = records.load(path)
        except Failure as trouble:
            click.echo(_("Left out: {why}").format(why=trouble), err=True)
            continue
        if record.seat is not None:
            tallies.setdefault(record.names[record.seat], Tally()).add(record, record.seat)
    if not tallies:
        click.echo(_("There is no finished game here yet: play one first."))
    for number, (name, tally) in enumerate(tallies.items()):
        click.secho("\n" * bool(number) + name, bold=True)
        rows = _rows(tally)
        column = max(cells(label) for label, _figure, _note in rows) + 2
        for label, figure, note in rows:
            click.echo(f"  {pad(label, column)}{figure:>4}  {note}".rstrip())


def _rows(tally: "Tally") -> list[tuple[str, int, str]]:
    def share(part: int, whole: int) -> str:
        return f"{part / whole:4.0%}" if whole else ""

    through = tally.lies - tally.caught
    return [
        (_("Games"), tally.games, ""),
        ("  " + _("won"), tally.wins, share(tally.wins, tally.games)),
        ("  " + _("points of the best dish"), tally.best_dish, ""),
        (_("Claims"), tally.claims, ""),
        ("  " + _("lies"), tally.lies, share(tally.lies, tally.claims)),
        ("  " + _("lies that got through"), through, share(through, tally.lies)),
        ("  " + _("cards drawn by lying"), tally.cards_won, ""),
        ("  " + _("cards lost when caught"), tally.cards_caught, ""),
        (_("Tastes"), tally.tastes, ""),
        ("  " + _("right, each worth a card"), tally.right, share(tally.right, tally.tastes)),
        ("  " + _("cards lost by wrong ones"), tally.cards_forfeited, ""),
        ("  " + _("points lost by wrong ones"), tally.points_fined, ""),
    ]
