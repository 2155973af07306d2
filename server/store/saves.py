"""This user's tables on disk: those still running, and those that can be resumed."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stirfry.server.failure import HostError
from stirfry.server.store import journal
from stirfry.server.table import Saved

RECENT = 7 * 24 * 3600  # Seconds for which the user is reminded of a saved table.
KEPT = 20  # The most saves that stay in the folder, besides those of running tables.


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
    def worth_resuming(self) -> bool:
        """It is not if it was opened by mistake, or was for the bots alone and has been closed."""
        setup = self.saved.setup
        guests = any(place != setup.hosting for place in range(len(setup.people)))
        return (guests or bool(setup.game_id)) and not (setup.venue.solo and setup.venue.closed)

    @property
    def is_running(self) -> bool:
        """A host that only waits for an heir to fetch the table does not count."""
        return journal.in_use(self.path) and not self.saved.setup.venue.handed_over


def path_for(home: Path, table_id: str) -> Path:
    return home / "tables" / f"{table_id}.journal"


def _changed(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _journals(home: Path) -> list[Path]:
    """Newest first."""
    with suppress(OSError):
        return sorted((home / "tables").glob("*.journal"), key=_changed)[::-1]
    return []


def _readable(paths: Iterable[Path]) -> Iterator[SavedTable]:
    for path in paths:
        with suppress(HostError):
            yield SavedTable.at(path)


def latest(home: Path) -> tuple[SavedTable | None, list[Path]]:
    """The table that a plain `--resume` opens, and the newer files that could not be read."""
    fallback, unreadable = None, []
    for path in _journals(home):
        if (table := next(_readable([path]), None)) is None:
            unreadable.append(path)
        elif not table.is_running:
            if table.worth_resuming:
                return table, unreadable
            fallback = fallback or table
    return fallback, unreadable


def resumable(home: Path) -> SavedTable | None:
    """The table that `--resume` would open, if it is recent and was not handed over."""
    recent = (path for path in _journals(home) if _changed(path) > time.time() - RECENT)
    table = next((t for t in _readable(recent) if t.worth_resuming and not t.is_running), None)
    return table if table and not table.saved.setup.venue.handed_over else None


def interrupted(home: Path) -> SavedTable | None:
    """The resumable table, unless it was closed between games."""
    table = resumable(home)
    return table if table and not table.saved.setup.venue.closed else None


def all_running(home: Path) -> Iterator[SavedTable]:
    in_use = filter(journal.in_use, _journals(home))
    return (table for table in _readable(in_use) if table.is_running)


def running(home: Path) -> SavedTable | None:
    return next(all_running(home), None)


def delete_oldest(home: Path) -> None:
    """Keep the newest saves. A file that cannot be read stays, as a newer release may know it.

    Those that are not worth resuming go first, so that games with bots push out no evening's.
    """
    idle = [path for path in _journals(home) if not journal.in_use(path)]
    tables = _readable(idle) if len(idle) > KEPT else ()
    for table in sorted(tables, key=lambda table: not table.worth_resuming)[KEPT:]:
        with suppress(HostError):  # Another host may just have resumed it.
            journal.Journal(table.path).close(keep=False)
