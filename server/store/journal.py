"""A table's changes on disk, each written before anyone hears of it.

The file is the line `stirfry journal 4`, then records: the body's length, the body's CRC-32,
the CRC-32 of those eight bytes (4 bytes each, big-endian), and one msgpack `Entry`. The length
has a checksum of its own so that damage to it is never mistaken for a torn last record.
"""

import os
import secrets
import shutil
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec.structs import replace

from stirfry.protocol.events import Event, Started
from stirfry.protocol.framing import pack, unpack
from stirfry.protocol.refusals import N_
from stirfry.server.failure import HostError
from stirfry.server.store.files import flush_to_drive, open_private
from stirfry.server.table import Entry, Saved, Setup
from stirfry.server.table.saved import GAMES_KEPT, REV_JUMP, FinishedGame
from stirfry.server.table.soundness import is_sound
from stirfry.server.table.versions import upgraded

NAME, VERSION = b"stirfry journal ", 4
FIRST_LINE = NAME + b"%d\n" % VERSION
RESTART_OVER = 512 * 1024  # Bytes of changes, beyond which a deal begins a new file without them.
LOCK_WAIT = 0.2  # Seconds, in case another command is only checking whether the lock is held.

_HEAD = struct.Struct("!III")


class Reading(NamedTuple):
    saved: Saved  # As of the last good record. A last record torn by a crash is not damage.
    damage: int | None  # The number of the first bad record.


def record(entry: Entry) -> bytes:
    body = pack(entry)
    head = struct.pack("!II", len(body), zlib.crc32(body))
    return head + zlib.crc32(head).to_bytes(4) + body


def parse(data: bytes, file: str = "") -> Reading:
    """Raises HostError if no table can be had from it."""
    if not data.startswith(tuple(NAME + b"%d\n" % known for known in range(1, VERSION + 1))):
        version = data[len(NAME) :].partition(b"\n")[0][:6]
        if data.startswith(NAME) and version.isdigit() and int(version) > VERSION:
            text = N_("{file} was saved by a newer stirfry. Upgrade to resume it.")
        else:
            text = N_("{file} is not a saved stirfry game. Name a .journal file, or none.")
        raise HostError(text, file=file)

    offset, number, damage = len(FIRST_LINE), 1, None
    last: Entry | None = None
    setup: Setup | None = None
    history: list[Event] = []
    finished: tuple[FinishedGame, ...] = ()
    try:
        while (body := _body_at(data, offset)) is not None:
            last = msgspec.convert(unpack(body), Entry)
            setup = last.setup or setup
            if last.game is None or (last.events and isinstance(last.events[0], Started)):
                history.clear()
            history += last.events
            finished = _with(finished, last.finished)
            offset, number = offset + _HEAD.size + len(body), number + 1
    except (ValueError, RecursionError):
        damage = number
    if last and setup:
        saved = Saved(upgraded(setup), last.rev, last.game, tuple(history), finished=finished)
        if is_sound(saved):
            return Reading(saved, damage)
    text = N_(
        "{file} is damaged at record {record} (byte {byte}), and was left as it is. "
        "Start a new game."
    )
    raise HostError(text, file=file, record=number, byte=offset)


def _with(
    games: tuple[FinishedGame, ...], changed: tuple[FinishedGame, ...]
) -> tuple[FinishedGame, ...]:
    """A game that is saved again keeps its place."""
    if not changed:
        return games
    return tuple({game.record.game: game for game in games + changed}.values())[-GAMES_KEPT:]


def _body_at(data: bytes, offset: int) -> bytes | None:
    """None at the file's end, or if the last record is cut short or zeroed by a power cut."""
    start = offset + _HEAD.size
    if start > len(data):
        return None
    size, checksum, head_checksum = _HEAD.unpack_from(data, offset)
    end = start
    if zlib.crc32(data[offset : start - 4]) == head_checksum:
        end += size
        if end > len(data):
            return None
        if zlib.crc32(body := data[start:end]) == checksum:
            return body
    if not data[end - 1 :].strip(b"\0"):
        return None
    raise ValueError("checksum")


def read(path: Path) -> Reading:
    try:
        data = path.read_bytes()
    except OSError as error:
        text = N_("Cannot read {file}: {cause}. Check the name, or start a new game.")
        raise HostError(text, file=str(path), cause=error.strerror) from None
    return parse(data, str(path))


def damaged_copy(path: Path) -> Path:
    return path.with_name(path.name + ".damaged")


def _lock_of(path: Path) -> BaseFileLock:
    """The lock is a separate file, because the journal itself is replaced now and then."""
    return FileLock(path.with_name(path.name + ".lock"), mode=0o600, thread_local=False)


def in_use(path: Path) -> bool:
    """Whether a host is running this journal's table now."""
    lock = _lock_of(path)
    try:
        if Path(lock.lock_file).exists():
            lock.acquire(blocking=False)
            lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False


class Journal:
    """The one writer of a file. If the disk fails, saving stops and the game goes on."""

    def __init__(self, path: Path) -> None:
        """Raises HostError if another host has this journal."""
        self.path = path
        self.failure: str | None = None
        self.unsynced = False
        self.precious = False  # The user named this file, so it is never deleted.
        self._file: int | None = None
        self._lock = _lock_of(path)
        self._size = 0
        self._setup: Setup | None = None
        self._finished: tuple[FinishedGame, ...] = ()
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=LOCK_WAIT)
        except Timeout:
            text = N_("That game is already running. Run `stirfry host` to rejoin it or close it.")
            raise HostError(text) from None
        except OSError:
            pass  # The folder cannot be written, so no second writer is possible either.

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", Saved]:
        """Read a table back, and start its file afresh. Raises HostError, leaving it untouched."""
        read(path)  # This comes first, so that a mistyped name leaves no lock file behind.
        journal = cls(path)
        saved, damage = read(path)
        if damage:
            with suppress(OSError):
                shutil.copy(path, damaged_copy(path))
        # If records were lost or cannot be written, an earlier resume may have made the same jump.
        # A random number of jumps then keeps `rev` from repeating.
        jumps = 1 + secrets.randbelow(2000)
        saved = replace(saved, rev=saved.rev + REV_JUMP * (jumps if damage else 1))
        if not journal.begin(saved):
            saved = replace(saved, rev=saved.rev + REV_JUMP * jumps)
        return journal, saved

    def begin(self, saved: Saved) -> bool:
        """Start the file with a resumed or inherited table, and return whether it was stored."""
        self._setup, self._finished = saved.setup, saved.finished
        return self.rewrite(
            Entry(saved.rev, saved.game, saved.history, saved.setup, saved.finished)
        )

    def append(self, entry: Entry) -> bool:
        """Return whether the entry was stored. After a failure, none is until a `rewrite`."""
        first = self._setup is None
        self._setup = entry.setup or self._setup
        self._finished = _with(self._finished, entry.finished)
        stands_alone = entry.game is None or (entry.events and isinstance(entry.events[0], Started))
        if first or (stands_alone and self._size > RESTART_OVER):
            return self.rewrite(replace(entry, setup=self._setup, finished=self._finished))
        try:
            if self._file is not None:
                self._write(self._file, record(entry))
        except OSError as error:
            self._give_up(error)
        return self._file is not None

    def _write(self, file: int, data: bytes) -> None:
        self._size += len(data)
        self.unsynced = True
        while data:
            data = data[os.write(file, data) :]

    def rewrite(self, whole: Entry) -> bool:
        """Swap in a new file with this one entry; a crash leaves the old file or the new."""
        self._close_file()
        fresh = self.path.with_name(self.path.name + ".new")
        try:
            self._file = open_private(fresh, os.O_TRUNC)
            self._write(self._file, FIRST_LINE + record(whole))
            self._size = 0
            if self.path.exists():
                flush_to_drive(self._file)
            self._close_file()  # Windows cannot rename an open file.
            fresh.replace(self.path)
            self._file, self.failure = open_private(self.path, os.O_APPEND), None
        except OSError as error:
            self._give_up(error)
            with suppress(OSError):
                fresh.unlink()
        return self._file is not None

    def _give_up(self, error: OSError) -> None:
        self.failure = error.strerror or type(error).__name__
        self._close_file()

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError):
                os.close(file)

    def sync(self) -> None:
        """Push what was written to the disk itself. It blocks: call it from a thread."""
        self.unsynced = False
        with suppress(OSError), self.path.open("rb+") as file:
            flush_to_drive(file.fileno())

    def close(self, *, keep: bool) -> None:
        keep = keep or self.precious
        self._close_file()
        with suppress(OSError):
            if keep:
                self.sync()
            else:
                self.path.unlink(missing_ok=True)
        self._lock.release()
        if not keep:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
