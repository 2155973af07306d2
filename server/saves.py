"""This user's tables on disk: those still running, and those that can be resumed."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stirfry.server import journal
from stirfry.server.failure import HostError
from stirfry.server.table import Saved, Setup

RECENT = 7 * 24 * 3600  # Seconds for which an unfinished game is worth a mention.


@dataclass(frozen=True)
class SavedTable:
    path: Path
    saved: Saved
    changed: float  # Seconds since the epoch.

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.saved.setup.seats]


@dataclass(frozen=True)
class Ticket:
    """What the user who runs a host needs, to sit at its table or to close it."""

    address: str
    port: int
    fingerprint: str
    key: str
    token: str | None


def ticket(setup: Setup, fingerprint: str) -> Ticket:
    bind = (setup.venue.bind or "").strip("[] ")
    address = "127.0.0.1" if bind in ("", "0.0.0.0", "::") else bind
    return Ticket(address, setup.venue.port, fingerprint, setup.key, setup.host_token)


def path_for(home: Path, table_id: str) -> Path:
    return home / "tables" / f"{table_id}.journal"


def _journals(home: Path, running: bool) -> list[tuple[float, Path]]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in (home / "tables").glob("*.journal"):
            with suppress(OSError):
                if journal.in_use(path) == running:
                    found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _readable(journals: list[tuple[float, Path]]) -> Iterator[SavedTable]:
    for changed, path in journals:
        with suppress(HostError):
            yield SavedTable(path, journal.read(path)[0], changed)


def latest(home: Path) -> Path | None:
    """What `--resume` means: the last unfinished game, or else the last table left behind.

    A damaged journal counts, so that its damage is reported and no older game resumed instead.
    """
    paths = [path for _, path in _journals(home, running=False)]
    for path in paths:
        try:
            if journal.read(path)[0].unfinished:
                return path
        except HostError:
            return path
    return next(iter(paths), None)


def unfinished(home: Path) -> SavedTable | None:
    """The last game that was left unfinished, if that was lately."""
    recent = [found for found in _journals(home, False) if found[0] > time.time() - RECENT]
    return next((table for table in _readable(recent) if table.saved.unfinished), None)


def running(home: Path) -> SavedTable | None:
    return next(_readable(_journals(home, running=True)), None)
