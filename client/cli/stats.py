"""`stirfry stats`"""

from typing import TYPE_CHECKING

import click

from stirfry.client.text.i18n import N_, _

if TYPE_CHECKING:
    from stirfry.client.model.history import Tally
    from stirfry.protocol.messages import Record

    Games = list[tuple[Record, int]]  # Each with one player's seat in it.

BOTS = {
    "": N_("level unknown"),
    "easy": N_("easy"),
    "normal": N_("normal"),
    "sharp": N_("sharp"),
    "hard": N_("hard"),
}


@click.command("stats", help=N_("Show your wins, your rivals, and how your lies and tastes paid."))
def command() -> None:
    from stirfry.client.store import records
    from stirfry.client.text.failure import Failure

    players: dict[str, Games] = {}  # Several people may share a computer.
    for path in records.paths():
        try:
            record = records.load(path)
        except Failure as trouble:
            click.echo(_("Left out: {why}").format(why=trouble), err=True)
            continue
        if record.seat is not None:
            players.setdefault(record.names[record.seat], []).append((record, record.seat))
    if not players:
        click.echo(_("There is no finished game here yet: play one first."))
    for number, (name, games) in enumerate(players.items()):
        click.secho("\n" * bool(number) + name, bold=True)
        for line in (*_totals(games), *_rivals(games)):
            click.echo(f"  {line}".rstrip())


def _totals(games: "Games") -> list[str]:
    from stirfry.client.model.history import Tally
    from stirfry.client.text.cells import cells, pad

    tally = Tally()
    for record, seat in games:
        tally.add(record, seat)
    rows = _rows(tally)
    column = max(cells(label) for label, _figure, _note in rows) + 2
    return [f"{pad(label, column)}{figure:>4}  {note}" for label, figure, note in rows]


def _rivals(games: "Games") -> list[str]:
    """A table of the people played, and one of the bots, in the same columns."""
    from dataclasses import astuple

    from stirfry.client.model.rivals import head_to_head
    from stirfry.client.text.cells import columns

    results = head_to_head(games)
    headings = [_("Games"), _("Ahead"), _("Behind"), _("Caught them"), _("Caught by")]
    rows: list[list[str]] = []
    for bots, title in ((False, _("Against people")), (True, _("Against bots"))):
        names = {
            r: _(BOTS.get(r.name, BOTS[""])) if bots else r.name for r in results if r.bot == bots
        }
        if names:
            rows += [[], [title, *headings]]
            rows += [[f"  {name}", *map(str, astuple(results[r]))] for r, name in names.items()]
    return columns(rows, numbers=True)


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
