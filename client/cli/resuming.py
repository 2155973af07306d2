"""Which saved table `--resume` brings back, and what its host is told about it."""

import time
from dataclasses import dataclass
from pathlib import Path

import click

from stirfry.client.cli.job import Job
from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.events import Turn
from stirfry.protocol.text import clean
from stirfry.server.failure import HostError
from stirfry.server.store import journal, saves
from stirfry.server.store.saves import SavedTable
from stirfry.server.table import Setup


@dataclass(frozen=True)
class Resumed:
    table: SavedTable
    passed_over: list[Path]

    def notes(self, job: Job, setup: Setup) -> list[str]:
        """What to tell the host once the table is open. `setup` is that of the open table."""
        table = self.table
        notes = [_("Resumed: {table}.").format(table=describe(table))]
        for path in self.passed_over:
            notes.append(_("{file} cannot be resumed, and was passed over.").format(file=path))
        if table.damage:
            text = _(
                "The save was damaged at record {record}, so the game goes on from the one before. "
                "The damaged file is kept as {file}."
            )
            notes.append(text.format(record=table.damage, file=journal.damaged_copy(table.path)))
        was, now = table.saved.setup.venue, setup.venue
        if was.web and not now.web:
            notes.append(_("The page for phones could not start. Try another --web-port."))
        elif was.web and was.web_port not in (None, now.web_port) and not job.web_port:
            text = _("Port {old} was taken: the page for phones is now on port {new}.")
            notes.append(text.format(old=was.web_port, new=now.web_port))
        if job.names_rules:
            notes.append(_("A resumed game keeps its own rules, seats and seed."))
        return notes


def choose(job: Job) -> Resumed:
    """Find the table that `job.resume` means, and put its file into the job. Raises HostError."""
    home = data_folder()
    if job.resume:
        resumed = Resumed(SavedTable.at(Path(job.resume).expanduser().resolve()), [])
    else:
        table, unreadable = saves.latest(home)
        if table := table or saves.running(home):  # The journal will say that it is running.
            resumed = Resumed(table, unreadable)
        elif unreadable:
            resumed = Resumed(SavedTable.at(unreadable[0]), [])  # It raises, with the cause.
        else:
            raise HostError(N_("There is no saved table to resume. Start one: stirfry host"))
    job.journal = str(resumed.table.path)
    return resumed


def describe(table: SavedTable) -> str:
    saved = table.saved
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.changed))
    names = clean(", ".join(table.names)) or "-"
    if not (saved.game and saved.unfinished):
        return _("{names}; {when}; between games").format(names=names, when=when)
    turn = sum(isinstance(event, Turn) for event in saved.history)
    text = _("{names}; {when}; turn {turn}, {name} to play")
    return text.format(
        names=names, when=when, turn=turn, name=clean(table.names[saved.game.active])
    )


def remind(table: SavedTable | None) -> None:
    if table:
        text = _("A table is saved: {table}. To carry on there: stirfry host --resume")
        click.echo(text.format(table=describe(table)), err=True)
