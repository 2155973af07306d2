"""Tokens on disk, so that the same `stirfry join` is the same person after a quit or a crash.

Each token is one file. The client that uses it holds a lock beside it, which the system frees when
the process ends, so another client on this machine can tell a live token from an abandoned one.
"""

import hashlib
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from stirfry.client.store.folders import data_folder

VERSION = 1
KEEP_DAYS = 90


class StoredToken(msgspec.Struct, frozen=True, omit_defaults=True):
    version: int
    token: str
    fingerprint: str  # The certificate that may be shown this token.
    table: str
    port: int
    name: str  # The name that the player gave, in lower case.
    watch: bool  # Whether they joined to watch.
    terminal: str  # Tells apart two players of one name on one machine.
    known_as: str = ""  # The table's name for this person, in lower case.
    others: tuple[str, ...] = ()  # The certificates of the table's heirs and former hosts.
    renamed_to: str = ""  # The last name that they asked for, which the table may have numbered.


class TokenStore:
    """A store holds the lock of at most one token. It ignores errors from the disk."""

    def __init__(self) -> None:
        self._folder = data_folder() / "seats"
        self._held: tuple[Path, BaseFileLock] | None = None

    def find(self, name: str, fingerprint: str, port: int, watch: bool) -> list[StoredToken]:
        """This player's tokens for tables that may be behind this certificate, likeliest first.

        The host's address plays no part, since it changes. One certificate may serve several
        tables, so the port is a hint.
        """
        here = terminal()
        found = [
            stored
            for stored in self._all()
            if name.casefold() in (stored.name, stored.known_as, stored.renamed_to)
            and fingerprint in (stored.fingerprint, *stored.others)
        ]
        return sorted(found, key=lambda s: (s.port != port, s.terminal != here, s.watch != watch))

    def idle(self, fingerprint: str, table: str | None) -> list[str]:
        """This host's tokens that no client is using, under any name, the latest first."""
        trial = TokenStore()
        ours = (s for s in self._all() if s.fingerprint == fingerprint and table in (None, s.table))
        found = [stored.token for stored in ours if trial.hold(stored.token)]
        trial.release()
        return found

    def look_up(self, token: str) -> StoredToken | None:
        return _read(self._path(token))

    def _path(self, token: str) -> Path:
        return self._folder / f"{hashlib.sha256(token.encode()).hexdigest()[:32]}.json"

    def hold(self, token: str) -> bool:
        """Lock a token for this client. Returns False if another client is using it."""
        path = self._path(token)
        if self._held and self._held[0] == path:
            return True
        self.release()
        lock = FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            return False
        except OSError:
            pass  # Tokens on a read-only disk cannot be locked, but can still be used.
        self._held = path, lock
        return True

    def keep(self, stored: StoredToken) -> None:
        """Store a token that a host has just confirmed, and hold it."""
        if not self.hold(stored.token) or not self._held or _is_newer(path := self._held[0]):
            return
        with suppress(OSError):
            if _read(path) != stored:
                draft = path.with_suffix(".tmp")
                draft.touch(0o600)
                draft.write_bytes(msgspec.json.encode(stored))
                draft.replace(path)
            os.utime(path)

    def forget(self) -> None:
        """Delete the token that is held."""
        held = self._held
        self.release()
        if held and not _is_newer(held[0]):
            _delete(held[0])

    def release(self) -> None:
        if self._held:
            self._held[1].release()
            self._held = None

    def _all(self) -> list[StoredToken]:
        """Every stored token, the latest first. Those unused for KEEP_DAYS are deleted."""
        dated = []
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                with suppress(OSError):
                    stored, used = _read(path), path.stat().st_mtime
                    if stored and time.time() - used > KEEP_DAYS * 86400:
                        _delete(path)
                    elif stored:
                        dated.append((used, stored))
        return [stored for _used, stored in sorted(dated, key=lambda pair: -pair[0])]


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
        path.with_suffix(".lock").unlink()


class _Versioned(msgspec.Struct):
    version: int


def _read(path: Path) -> StoredToken | None:
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=StoredToken)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    return stored if stored.version == VERSION else None


def _is_newer(path: Path) -> bool:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Versioned).version > VERSION
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return False


def terminal() -> str:
    if sys.platform != "win32":
        with suppress(OSError):
            return os.ttyname(0)
    return os.environ.get("WT_SESSION") or str(os.getppid())
