"""The host's process. Run as a module, it takes its job from `stirfry host` over a pipe."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING

import click
import trio
from msgspec.structs import replace

from stirfry.client.cli import resuming
from stirfry.client.cli.host_process import close_table
from stirfry.client.cli.job import Answer, Job
from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.messages import PORT
from stirfry.protocol.page import Display, Page, Visit
from stirfry.protocol.view import Settings
from stirfry.server.failure import HostError
from stirfry.server.hand_over import with_whole
from stirfry.server.host import Host
from stirfry.server.net import tcp
from stirfry.server.net.password import slow_digest
from stirfry.server.store import certificate, house_rules, saves
from stirfry.server.store.journal import Journal, in_use
from stirfry.server.table import Saved, Table, Venue, new_table
from stirfry.server.table.saved import password_digest
from stirfry.server.table.succession import Takeover, inherit

if TYPE_CHECKING:
    from stirfry.server.web.answers import Files

PORTS_TO_TRY = 20


def serve(job: Job, ready: Callable[[Table, str], None]) -> None:
    """Host until closed. `ready` gets the table and the certificate's hash. Raises HostError."""
    home = data_folder()
    context, fingerprint = certificate.identity(home)
    if job.takeover:
        saved, journal, listener = _inherited(job.takeover, home)
    elif job.journal:
        saved, journal, listener = _resumed(job, Path(job.journal))
    else:
        saved, journal, listener = _new(job, home)
    venue = saved.setup.venue
    venue = replace(
        venue,
        port=listener.getsockname()[1],
        bind=job.bind or venue.bind,
        announce=venue.announce and not job.no_announce,
        web=venue.web or job.web or job.web_port is not None or bool(job.web_names),
        web_names=tuple(dict.fromkeys([*venue.web_names, *job.web_names])),
        web_port=(job.web_port or venue.web_port or job.web_port),
        internet=venue.internet or job.internet,
        solo=(venue.solo and not job.bind) or job.solo,
        handed_over=False,
        taken_by=None,
        closed=False,
        bot_delay=venue.bot_delay if job.bot_delay is None else job.bot_delay,
    )
    setup = replace(saved.setup, venue=venue, settings=job.settings(saved.setup.settings))
    if job.password and not job.is_new:  # Tokens need no password, so nobody is shut out.
        setup = replace(setup, password=password_digest(setup.id, job.password), slow_password=None)
    if setup.password and not setup.slow_password:  # This is slow, so it precedes the event loop.
        setup = replace(setup, slow_password=slow_digest(setup.id, setup.password))

    def prepare(table: Table) -> None:
        # A table that was headless gains a hosting player, unless they were a guest at it.
        known = [person.name for person in setup.people]
        if job.seat_name and setup.hosting is None and job.seat_name not in known:
            table.reserve(job.seat_name)
        if job.is_new:
            table.add_bots(job.bots or 0, job.bot_level)
        if job.has_house_rules and venue.seed is None and not venue.moved:
            _remember_rules(table, home)

    saved = replace(saved, setup=setup)
    host = Host(saved, journal, listener, context, _load_files, _warn, _open_page)
    run = partial(host.run, prepare, lambda table: ready(table, fingerprint))
    needs_web = job.is_new or bool(job.web_port)  # A saved table opens even without its page.
    try:
        trio.run(partial(run, linger=not (job.seat_name or job.takeover), needs_web=needs_web))
    except HostError:
        journal.close(keep=not job.is_new)
        raise
    saves.delete_oldest(home)


def _remember_rules(table: Table, home: Path) -> None:
    """Store the table's rules now, and whenever they change."""
    stored = None

    def store() -> None:
        nonlocal stored
        if table.setup.settings is not stored:
            house_rules.store(home, stored := table.setup.settings)

    table.on_change.append(store)
    store()


def _new(job: Job, home: Path) -> tuple[Saved, Journal, socket]:
    if job.port is None:
        listener = tcp.listen(job.bind, PORT, PORTS_TO_TRY)
    else:
        listener = tcp.listen(job.bind, job.port)
    venue = Venue(seed=job.seed)
    rules = house_rules.load(home) if job.has_house_rules else Settings()
    saved = new_table(rules, venue, password=job.password, start_with=job.players)
    return saved, Journal(saves.path_for(home, saved.setup.id)), listener


def _resumed(job: Job, path: Path) -> tuple[Saved, Journal, socket]:
    if in_use(path) and not (waiting := saves.SavedTable.at(path)).is_running:
        close_table(waiting)  # No heir has fetched it yet, and now none may.
    journal, saved = Journal.resume(path)
    journal.precious = bool(job.resume)
    venue = saved.setup.venue
    bind = job.bind or venue.bind
    try:
        return saved, journal, tcp.listen(bind, job.port or venue.port)
    except HostError:
        if job.port != 0:
            raise
        return saved, journal, tcp.listen(bind, 0)


def _inherited(takeover: Takeover, home: Path) -> tuple[Saved, Journal, socket]:
    """The table opens only on the port that the guests were told. Else the next heir may try."""
    try:
        saved = inherit(takeover)
    except ValueError:
        raise HostError(N_("Too little is known of the table to carry it on here.")) from None
    venue, path = saved.setup.venue, saves.path_for(home, saved.setup.id)
    # This computer may have hosted the table before, and that process may only have been asleep.
    if in_use(path) and saves.SavedTable.at(path).is_running:
        _close_old_copy(path)
    try:
        listener = tcp.listen(venue.bind, venue.port)
    except HostError:
        text = N_("Port {port} is not free. Close what uses it, and try again.")
        raise HostError(text, port=venue.port) from None
    # The save holds every hand, so it is asked for only now that the table is sure to open here.
    if takeover.old_host:
        from stirfry.client.net.hand_over import fetch_table

        whole = trio.run(fetch_table, takeover.old_host, takeover.token)
        saved = with_whole(takeover, whole) or saved
    if in_use(path):  # The old host may run on this computer too.
        _close_old_copy(path)
    journal = Journal(path)
    journal.begin(saved)
    return saved, journal, listener


def _close_old_copy(path: Path) -> None:
    if not close_table(saves.SavedTable.at(path)):
        text = N_("An old copy of this table still runs here and does not answer. Try again.")
        raise HostError(text)


def _load_files() -> "Files":
    import_module("stirfry.client.cli.pages")  # So that the first phone does not wait for it.
    from stirfry.client.web.files import files

    return files()


def _open_page(display: Display, visit: Visit) -> Page:
    from stirfry.client.cli.pages import open_page

    return open_page(display, visit)


def _warn(warning: HostError) -> None:
    with suppress(OSError):
        click.echo(_(warning.text).format(**warning.values), err=True)


def _with_port(address: str, port: int | None) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def run_headless(job: Job) -> None:
    def ready(table: Table, fingerprint: str) -> None:
        room = table.room
        best, *others = room.addresses
        # Programs read these first lines, so they are never translated.
        lines = [f"listening on {_with_port(best, room.port)}"]
        if room.web_port:
            lines.append(f"web on http://{_with_port(best, room.web_port)}/")
        typed = [a if room.port == PORT else _with_port(a, room.port) for a in (best, *others)]
        lines.append(_("Friends join with: stirfry join {address}").format(address=typed[0]))
        if others:
            lines.append(_("Other addresses: {addresses}").format(addresses=", ".join(typed[1:])))
        if room.web_port and (names := table.setup.venue.web_names):
            pages = ", ".join(f"http://{name}:{room.web_port}/" for name in names)
            lines.append(_("The page also answers at: {addresses}").format(addresses=pages))
        lines += resumed.notes(job, table.setup) if resumed else []
        with suppress(OSError):
            click.echo("\n".join(lines))

    resumed = None if job.is_new else resuming.choose(job)
    if job.is_new:
        resuming.remind(saves.interrupted(data_folder()))
    serve(job, ready)


def _run_for_parent() -> None:
    """Send the hosting player's token over the pipe, so that no guest can become owner first."""

    def send(answer: Answer) -> None:
        with suppress(OSError):
            sys.stdout.buffer.write(answer.to_json())
            sys.stdout.flush()
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    try:
        job = Job.from_json(sys.stdin.buffer.readline())
        serve(job, lambda table, fingerprint: send(Answer(table.setup, fingerprint)))
    except HostError as error:
        send(Answer(text=error.text, values=error.values))


if __name__ == "__main__":
    _run_for_parent()
