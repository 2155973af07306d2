"""This user's tables on disk: those still running, and those that can be resumed."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stirfry.server.failure import HostError
from stirfry.server.store import journal
from stirfry.server.table import Saved

RECENT = 7 * 24 * 3600  # Seconds for which the user is reminded of a saved table.


@dataclass(frozen=True)
class SavedTable:
    path: Path
    saved: Saved
    damage: int | None  # The number of the first record that cannot be read.
    changed: float  # Seconds since the epoch.

    @classmethod
    def at(cls, path: Path) -> "SavedTable":
        """Raises HostError."""
        saved, damage = journal.read(path)
        return cls(path, saved, damage, _changed(path))

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.saved.setup.seats]

    @property
    def was_played_at(self) -> bool:
        """Whether a guest came or a game was dealt, so that it was not opened by mistake."""
        setup = self.saved.setup
        guests = any(place != setup.hosting for place in range(len(setup.people)))
        return guests or bool(setup.game_id)


def path_for(home: Path, table_id: str) -> Path:
    return home / "tables" / f"{table_id}.journal"


def _changed(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _journals(home: Path, running: bool) -> list[Path]:
    """Newest first."""
    with suppress(OSError):
        paths = (home / "tables").glob("*.journal")
        return sorted((p for p in paths if journal.in_use(p) == running), key=_changed)[::-1]
    return []


def _readable(paths: list[Path]) -> Iterator[SavedTable]:
    for path in paths:
        with suppress(HostError):
            yield SavedTable.at(path)


def latest(home: Path) -> tuple[SavedTable | None, list[Path]]:
    """The table that a plain `--resume` opens, and the files that could not be read."""
    paths = _journals(home, running=False)
    tables = list(_readable(paths))
    readable = {table.path for table in tables}
    best = max(tables, key=lambda table: table.was_played_at, default=None)
    return best, [path for path in paths if path not in readable]


def resumable(home: Path) -> SavedTable | None:
    """The table that `--resume` would open, if it is recent and was not handed over."""
    recent = [path for path in _journals(home, False) if _changed(path) > time.time() - RECENT]
    table = next((table for table in _readable(recent) if table.was_played_at), None)
    return table if table and not table.saved.setup.venue.handed_over else None


def running(home: Path) -> SavedTable | None:
    return next(_readable(_journals(home, running=True)), None)
