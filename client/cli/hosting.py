"""The hosting player: go back to an earlier table or open one, and sit down at it."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stirfry.client.cli import resuming
from stirfry.client.cli.common import require_terminal
from stirfry.client.cli.host_process import HostProcess, close_table, ticket_to, wait_for_close
from stirfry.client.cli.job import Job, seat_name
from stirfry.client.net.address import Address
from stirfry.client.store import settings
from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.parting import print_on_leaving
from stirfry.protocol.succession import Heir
from stirfry.protocol.text import clean
from stirfry.server.failure import HostError
from stirfry.server.store import certificate, journal, saves
from stirfry.server.store.saves import SavedTable

if TYPE_CHECKING:
    from stirfry.client.net.connection import Connection

OFFER_WITHIN = 12 * 3600  # Seconds for which `stirfry host` offers to resume a saved table.


def host_and_play(job: Job, name: str | None, ask: bool, rejoin: bool = False) -> None:
    require_terminal()
    prefs, home = settings.load(), data_folder()
    job.seat_name = seat_name(settings.default_name(prefs) if name is None else name)
    rejoined = saves.running(home) if rejoin else None
    if ask and not rejoined:
        rejoined = _earlier_table()
    if ask and not rejoined and job.resume is None and _wants_to_carry_on():
        job.resume = ""
    resumed = None if rejoined or job.resume is None else resuming.choose(job)
    process = None if rejoined else HostProcess(job)

    # The screens load while the host starts.
    from stirfry.client.cli.review import coaching
    from stirfry.client.cli.standby import Standby
    from stirfry.client.net.connection import Connection
    from stirfry.client.ui.app import play_hosted

    if process:
        setup, fingerprint = process.wait_until_open()
    else:
        assert rejoined
        setup, fingerprint = rejoined.saved.setup, certificate.identity(home)[1]
    ticket = ticket_to(setup, fingerprint)
    link = Connection(ticket.address, job.seat_name, password=job.password, standby=Standby())
    link.host_with(ticket)
    try:
        notice = "\n".join(resumed.notes(job, setup)) if resumed else None
        play_hosted(link, prefs, notice, coaching)
    finally:
        say_what_is_left(link)


def say_what_is_left(link: "Connection") -> None:
    """After the screen has closed: how to get back to a table that ran on this computer."""
    path = saves.path_for(data_folder(), link.table or "")
    if link.handed_to:
        _see_the_table_off(path, link.handed_to)
    elif link.hosting:
        if link.closed_table:
            wait_for_close(path)
        if not journal.in_use(path):
            resuming.remind(saves.resumable(data_folder()))


def _see_the_table_off(path: Path, first: Heir) -> None:
    """Wait until an heir has fetched the table, so that the laptop is not shut too soon."""
    text = _("Keep this computer on until {name} carries on, so that nothing is lost. Waiting…")
    click.echo(text.format(name=first.name), err=True)
    try:
        ours = setup = SavedTable.at(path).saved.setup
        # An heir on this very computer takes the file over too, and gives the table a new key.
        while setup.key == ours.key and journal.in_use(path):
            time.sleep(1)
            setup = SavedTable.at(path).saved.setup
        heir = SavedTable.at(path).saved.setup.venue.taken_by if setup.key == ours.key else first
    except (HostError, KeyboardInterrupt):
        heir = None
    if heir:
        text = _("{name} has the table. You can come back with: stirfry join {address}")
    else:
        heir = first
        text = _(
            "Once {name} carries on, you can come back with: stirfry join {address}\n"
            "If nobody does: stirfry host --resume"
        )
    print_on_leaving(
        text.format(name=clean(heir.name), address=Address(heir.address, heir.port)), err=True
    )


def _choice(question: str, letters: str) -> str:
    """The first letter is the default."""
    choices = click.Choice(list(letters), case_sensitive=False)
    return str(click.prompt(question, type=choices, default=letters[0], show_choices=False))


def _earlier_table() -> SavedTable | None:
    """This user's last table, if it is still running and they want to go back to it."""
    table = saves.running(data_folder())
    if table is None:
        return None
    text = _("Your earlier table is still running, on port {port}. Seated: {names}")
    names = clean(", ".join(table.names)) or "-"
    click.echo(text.format(port=table.saved.setup.venue.port, names=names))
    choice = _choice(
        _("Type r to rejoin it, c to close it, or n to open a new one beside it"), "rcn"
    )
    if choice == "c" and not close_table(table):
        raise HostError(N_("The earlier table does not answer. Try again, and type n."))
    return table if choice == "r" else None


def _wants_to_carry_on() -> bool:
    table = saves.interrupted(data_folder())
    if table is None or table.changed < time.time() - OFFER_WITHIN:
        return False
    click.echo(_("A table is saved: {table}.").format(table=resuming.describe(table)))
    return _choice(_("Type c to carry on there, or n to open a new table"), "cn") == "c"
