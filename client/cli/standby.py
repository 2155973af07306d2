"""This computer as a table's heir: what it offers the host, and how it takes the table over."""

import ipaddress
import os
import socket
from contextlib import suppress

import anyio.to_thread

from stirfry.client.net.address import Address
from stirfry.client.net.ticket import Ticket
from stirfry.client.store.folders import data_folder
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.protocol.cards import Cards
from stirfry.protocol.messages import Update
from stirfry.protocol.succession import TABLE_FORMAT, CanHost, OldHost
from stirfry.server.failure import HostError
from stirfry.server.net.addresses import is_shadowed
from stirfry.server.store import certificate

WEB_PORT = 18080


class Standby:
    def __init__(self) -> None:
        # Do this before connecting: making a certificate may take longer than a host waits.
        self._fingerprint = certificate.kept(data_folder())
        self._offer: CanHost | None = None

    def offer(self, table: Address) -> CanHost | None:
        """Offer the usual ports if they are free, since a firewall may have been opened for them.

        Later offers name the same ports while those are free, so older lists of heirs stay right.
        """
        if self._fingerprint is None:
            return None
        if self._offer:
            wanted = self._offer.port, self._offer.web_port
        else:
            wanted = (0, 0) if _is_this_computer(table) else (table.port, WEB_PORT)
        with suppress(OSError):
            port, web_port = map(_free_port, wanted)
            self._offer = CanHost(self._fingerprint, port, web_port, TABLE_FORMAT)
        return self._offer

    async def take_over(
        self, known: Update, hand: Cards | None, token: str, old_host: OldHost | None = None
    ) -> Ticket:
        def start() -> Ticket:
            # Imported late: most evenings never need the table's code on a guest's computer.
            from stirfry.client.cli.host_process import HostProcess, ticket_to
            from stirfry.client.cli.job import Job
            from stirfry.server.table.succession import Takeover

            job = Job(takeover=Takeover(known, hand, token, old_host))
            return ticket_to(*HostProcess(job).wait_until_open())

        try:
            return await anyio.to_thread.run_sync(start)
        except HostError as error:
            raise Failure(_(error.text).format(**error.values)) from None


def _is_this_computer(address: Address) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(address.host).is_loopback
    return address.host == "localhost"


def _free_port(wanted: int) -> int:
    """This binds without listening, so that no firewall asks a guest any question."""
    if is_shadowed("0.0.0.0", wanted):
        wanted = 0
    with socket.socket() as sock:
        if os.name == "posix":  # Else a dead host's closing connections would hold the port.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            sock.bind(("", wanted))
        except OSError:
            sock.bind(("", 0))
        return int(sock.getsockname()[1])
