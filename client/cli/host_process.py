"""Start the host's process, for a player who will then join it like anyone else.

Textual needs asyncio and the host needs trio. With two processes, a screen that hangs also cannot
stall the table.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from stirfry.client.cli.job import Answer, Job
from stirfry.client.net.address import Address
from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import N_
from stirfry.server.failure import HostError
from stirfry.server.store import certificate, journal, saves
from stirfry.server.store.saves import SavedTable
from stirfry.server.table import Setup

if TYPE_CHECKING:
    from stirfry.client.net.ticket import Ticket

CLOSE_WITHIN = 5.0
_NO_START = N_("The host did not start. To see why, run: stirfry host --headless")


class HostProcess:
    def __init__(self, job: Job) -> None:
        """It starts in a session of its own, so that the table outlives this terminal."""
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "stirfry.client.cli.serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=flags,
            )
        except OSError:
            raise HostError(_NO_START) from None
        assert self._child.stdin
        with suppress(OSError), self._child.stdin as pipe:
            pipe.write(job.to_json())

    def wait_until_open(self) -> tuple[Setup, str]:
        """The table, and the fingerprint of its certificate. Raises HostError."""
        assert self._child.stdout
        with self._child.stdout as pipe:
            line = pipe.readline()
        if not line:
            raise HostError(_NO_START)
        answer = Answer.from_json(line)
        if answer.setup is None:
            raise HostError(answer.text, **answer.values)
        return answer.setup, answer.fingerprint


def ticket_to(setup: Setup, fingerprint: str) -> "Ticket":
    from stirfry.client.net.ticket import Ticket  # Imported late, so the host starts sooner.

    bind = (setup.venue.bind or "").strip("[] ")
    address = Address("127.0.0.1" if bind in ("", "0.0.0.0", "::") else bind, setup.venue.port)
    return Ticket(address, fingerprint, setup.key, setup.host_token)


def close_table(table: SavedTable) -> bool:
    """Close a table that runs on this computer, and say whether it did close."""
    import anyio

    anyio.run(ticket_to(table.saved.setup, certificate.identity(data_folder())[1]).close_table)
    return wait_for_close(table.path)


def unlock_table(port: int | None) -> int:
    """Unlock the latest locked table of this computer, and return its port. Raises HostError."""
    import anyio

    for table in saves.all_running(home := data_folder()):
        setup = table.saved.setup
        if setup.settings.locked and port in (None, setup.venue.port):
            anyio.run(ticket_to(setup, certificate.identity(home)[1]).unlock_table)
            if SavedTable.at(table.path).saved.setup.settings.locked:
                raise HostError(N_("The table does not answer. Try again."))
            return setup.venue.port
    raise HostError(
        N_("No locked table is running here. To open a saved one: stirfry host --resume")
    )


def wait_for_close(path: Path) -> bool:
    given_up = time.monotonic() + CLOSE_WITHIN
    while (running := journal.in_use(path)) and time.monotonic() < given_up:
        time.sleep(0.02)
    return not running
