"""Seat tokens on disk, so that the same `stirfry join` finds its seat after a quit or a crash.

Each seat is one file. The client that sits there holds a lock on it, which the system frees when
the process ends, so another client on this machine can tell a live seat from an abandoned one.
"""

import hashlib
import os
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from stirfry.client.store.folders import data_folder

VERSION = 1
KEEP_DAYS = 90


class Seat(msgspec.Struct, frozen=True):
    version: int
    token: str
    fingerprint: str  # The only certificate that may be shown this token.
    table: str
    port: int
    name: str  # As asked for: the table may have added a number.
    watch: bool  # Joined as a spectator, and was seated later.
    terminal: str  # Tells apart two players of one name on one machine.


class SeatTokens:
    """One player's stored seats; it holds at most one. A disk that fails is passed over."""

    def __init__(self, name: str, watch: bool) -> None:
        self._folder = data_folder() / "seats"
        self._name = name.casefold()
        self._watch = watch
        self._held: tuple[Path, int] | None = None

    def claim(
        self, fingerprint: str, port: int, table: str | None, tried: Collection[str]
    ) -> Seat | None:
        """Hold the likeliest seat behind this certificate that nobody here is sitting in.

        The host's address plays no part, since it changes. One certificate may serve several
        tables, so the port is a hint unless the `table` is known.
        """
        self.release()
        here = _terminal()
        seats = [
            seat
            for seat in self._stored()
            if (seat.fingerprint, seat.name) == (fingerprint, self._name)
            and table in (None, seat.table)
            and (seat.watch or not self._watch)
            and seat.token not in tried
        ]
        seats.sort(key=lambda seat: (seat.port != port, seat.terminal != here))
        return next(
            (seat for seat in seats if self._hold(self._path(seat.token)) is not None), None
        )

    def keep(self, token: str, fingerprint: str, table: str, port: int) -> None:
        """Store the seat that a host has just confirmed, and hold it."""
        path = self._path(token)
        seat = Seat(VERSION, token, fingerprint, table, port, self._name, self._watch, _terminal())
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file = self._hold(path, os.O_CREAT)
            if file is None or _is_newer(path):
                return
            if _read(path) != seat:
                data = msgspec.json.encode(seat)
                os.lseek(file, 0, os.SEEK_SET)
                os.write(file, data)
                os.ftruncate(file, len(data))
            os.utime(path)

    def forget(self) -> None:
        """Delete the seat that is held."""
        held = self._held
        self.release()
        if held and not _is_newer(held[0]):
            with suppress(OSError):
                held[0].unlink()

    def release(self) -> None:
        if self._held:
            os.close(self._held[1])
            self._held = None

    def _path(self, token: str) -> Path:
        return self._folder / f"{hashlib.sha256(token.encode()).hexdigest()[:32]}.json"

    def _stored(self) -> list[Seat]:
        """The latest first. Seats that nobody has come back for are cleared away."""
        dated = []
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                with suppress(OSError):
                    seat, used = _read(path), path.stat().st_mtime
                    if seat and time.time() - used > KEEP_DAYS * 86400:
                        path.unlink()
                    elif seat:
                        dated.append((used, seat))
        return [seat for _used, seat in sorted(dated, key=lambda pair: -pair[0])]

    def _hold(self, path: Path, flags: int = 0) -> int | None:
        """The open, locked file; None if it is another client's or cannot be opened."""
        if self._held and self._held[0] == path:
            return self._held[1]
        self.release()
        try:
            try:
                file = os.open(path, os.O_RDWR | flags, 0o600)
            except OSError:
                file = os.open(path, os.O_RDONLY)  # A read-only disk still knows its seats.
        except OSError:
            return None
        if not _lock(file):
            os.close(file)
            return None
        self._held = path, file
        return file


class _Versioned(msgspec.Struct):
    version: int


def _read(path: Path) -> Seat | None:
    try:
        seat = msgspec.json.decode(path.read_bytes(), type=Seat)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    return seat if seat.version == VERSION else None


def _is_newer(path: Path) -> bool:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Versioned).version > VERSION
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return False


def _lock(file: int) -> bool:
    """False if another holds the file. A file system without locks counts as free."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(file, 1 << 20, os.SEEK_SET)  # Past the text, so that others can read it.
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


def _terminal() -> str:
    if sys.platform != "win32":
        with suppress(OSError):
            return os.ttyname(0)
    return os.environ.get("WT_SESSION") or str(os.getppid())
