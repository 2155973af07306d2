"""The hosting player: start the host's process, then join it like anyone else.

Textual needs asyncio and the host needs trio; apart, a hung screen cannot stall the table either.
"""

import gc
import json
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict

import click

from stirfry.client.cli.common import require_terminal
from stirfry.client.cli.job import Job, seat_name
from stirfry.client.net.address import Address
from stirfry.client.store import settings
from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.framing import encode
from stirfry.protocol.messages import Close
from stirfry.protocol.text import clean
from stirfry.server import certificate, journal, saves
from stirfry.server.failure import HostError

CLOSE_WITHIN = 5.0


def host_and_play(job: Job, name: str | None) -> None:
    require_terminal()
    prefs = settings.load()
    job.seat_name = seat_name(settings.default_name(prefs) if name is None else name)
    ticket = _earlier_table()
    notice = None if ticket else job.notice()
    if notice:
        click.echo(notice, err=True)
    child = None if ticket else _start(job)

    # The screens load while the host starts. That makes no garbage worth looking for.
    gc.disable()
    from stirfry.client.net.connection import Connection
    from stirfry.client.ui.app import play_hosted

    ours = ticket or _ticket_from(child)
    link = Connection(
        Address(ours.address, ours.port),
        job.seat_name,
        password=job.password,
        token=ours.token,
        fingerprint=ours.fingerprint,
    )
    play_hosted(link, prefs, lambda: close_table(ours), notice=notice)


def _earlier_table() -> saves.Ticket | None:
    """If this user's last table is still running: a ticket to it, should they want to go back."""
    home = data_folder()
    table = saves.running(home)
    if table is None:
        return None
    ticket = saves.ticket(table.saved.setup, certificate.identity(home)[1])
    text = _("Your earlier table is still running, on port {port}. Seated: {names}")
    click.echo(text.format(port=ticket.port, names=clean(", ".join(table.names)) or "-"))
    choice = click.prompt(
        _("Type r to rejoin it, c to close it, or n to open a new one beside it"),
        type=click.Choice(["r", "c", "n"], case_sensitive=False),
        default="r",
        show_choices=False,
    )
    if choice == "c":
        close_table(ticket)
        given_up = time.monotonic() + CLOSE_WITHIN
        while journal.in_use(table.path):
            if time.monotonic() > given_up:
                raise HostError(N_("The earlier table does not answer. Try again, and type n."))
            time.sleep(0.05)
    return ticket if choice == "r" else None


def _start(job: Job) -> "subprocess.Popen[bytes]":
    """In a session of its own, so that the table outlives this terminal."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "stirfry.client.cli.serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    assert child.stdin
    with suppress(OSError), child.stdin:
        child.stdin.write(json.dumps(asdict(job)).encode() + b"\n")
    return child


def _ticket_from(child: "subprocess.Popen[bytes] | None") -> saves.Ticket:
    assert child and child.stdout
    with child.stdout:
        line = child.stdout.readline()
    if not line:
        raise HostError(N_("The host did not start. To see why, run: stirfry host --headless"))
    answer = json.loads(line)
    if "ticket" not in answer:
        raise HostError(answer["text"], **answer["values"])
    return saves.Ticket(**answer["ticket"])


def close_table(ticket: saves.Ticket) -> None:
    """Ask the host to close, if it is still there. Its own certificate is the only one trusted."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with (
        suppress(OSError),
        socket.create_connection((ticket.address, ticket.port), CLOSE_WITHIN) as plain,
        context.wrap_socket(plain) as secure,
    ):
        if certificate.fingerprint(secure.getpeercert(True) or b"") == ticket.fingerprint:
            secure.sendall(encode(Close(ticket.key)))
            secure.recv(1)
