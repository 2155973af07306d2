"""A table's changes on disk, each written before anyone hears of it.

The file is the line `stirfry journal 2`, then records: the body's length, the body's CRC-32,
the CRC-32 of those eight bytes (4 bytes each, big-endian), and one msgpack `Entry`. The length
has a checksum of its own so that damage to it is never mistaken for a torn last record.
"""

import os
import secrets
import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from stirfry.protocol.events import Event, Started
from stirfry.protocol.refusals import N_
from stirfry.server.failure import HostError
from stirfry.server.locks import open_private, try_lock
from stirfry.server.table import Entry, Saved, Setup
from stirfry.server.table.saved import upgraded
from stirfry.server.table.soundness import is_sound

NAME, VERSION = b"stirfry journal ", 2
FIRST_LINE = NAME + b"%d\n" % VERSION
RESTART_OVER = 512 * 1024  # Bytes; a deal then begins a fresh file, leaving old games behind.
REV_JUMP = 1_000_000  # Past any `rev` that a lost tail could have held.

_RUNNING = N_("That game is already running. Run `stirfry host` to rejoin it or close it.")
_HEAD = struct.Struct("!III")
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Entry).decode


def record(entry: Entry) -> bytes:
    body = _encode(entry)
    head = struct.pack("!II", len(body), zlib.crc32(body))
    return head + zlib.crc32(head).to_bytes(4) + body


def parse(data: bytes, file: str = "") -> tuple[Saved, int]:
    """The table, and how many bytes hold it: a torn last record is left out. Raises HostError."""
    if not data.startswith((FIRST_LINE, NAME + b"1\n")):
        version = data[len(NAME) :].partition(b"\n")[0][:6]
        if data.startswith(NAME) and version.isdigit() and int(version) > VERSION:
            text = N_("{file} was saved by a newer stirfry. Upgrade to resume it.")
        else:
            text = N_("{file} is not a saved stirfry game. Name a .journal file, or none.")
        raise HostError(text, file=file)

    offset, number = len(FIRST_LINE), 1
    last: Entry | None = None
    setup: Setup | None = None
    history: list[Event] = []
    try:
        while (body := _body_at(data, offset)) is not None:
            last = _decode(body)
            setup = last.setup or setup
            if last.game is None or (last.events and isinstance(last.events[0], Started)):
                history.clear()
            history += last.events
            offset, number = offset + _HEAD.size + len(body), number + 1
        if last is None or setup is None:
            raise ValueError("no table")
        saved = Saved(upgraded(setup), last.rev, last.game, tuple(history))
        if not is_sound(saved):
            raise ValueError("impossible table")
    except (ValueError, RecursionError, msgspec.DecodeError):
        text = N_(
            "{file} is damaged at record {record} (byte {byte}), and was left as it is. "
            "Resume a copy made earlier, or start a new game."
        )
        raise HostError(text, file=file, record=number, byte=offset) from None
    return saved, offset


def _body_at(data: bytes, offset: int) -> bytes | None:
    """None at the end, or at a torn end: cut short, or padded with zeros by a power cut."""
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


def read(path: Path) -> tuple[Saved, int]:
    try:
        data = path.read_bytes()
    except OSError as error:
        text = N_("Cannot read {file}: {cause}. Check the name, or start a new game.")
        raise HostError(text, file=str(path), cause=error.strerror) from None
    return parse(data, str(path))


def lock_of(path: Path) -> Path:
    return path.with_name(path.name + ".lock")


def in_use(path: Path) -> bool:
    """Whether a host is running this journal's table now."""
    try:
        with lock_of(path).open("rb") as lock:
            return not try_lock(lock.fileno())
    except OSError:
        return False


class Journal:
    """The one writer of a file. A disk that fails costs the saving, never the game."""

    def __init__(self, path: Path) -> None:
        """Raises HostError if another host has this journal."""
        self.path = path
        self.failure: str | None = None
        self.unsynced = False
        self.precious = False  # The user named this file, so it is never deleted.
        self._file: int | None = None
        self._lock: int | None = None
        self._size = 0
        self._setup: Setup | None = None
        with suppress(OSError):
            self._lock = open_private(lock_of(path), 0)
        if self._lock is not None and not try_lock(self._lock):
            os.close(self._lock)
            raise HostError(_RUNNING)

    @classmethod
    def resume(cls, path: Path) -> tuple["Journal", Saved]:
        """Read a table back, and carry on its file. Raises HostError, leaving it untouched."""
        read(path)  # Before the lock, which is a file: none is left beside a mistyped name.
        journal = cls(path)
        saved, size = read(path)
        saved = replace(saved, rev=saved.rev + REV_JUMP)
        journal._carry_on(saved, size)
        if journal.failure:  # The jump is not on record, so the next resume would repeat it.
            saved = replace(saved, rev=saved.rev + REV_JUMP * (1 + secrets.randbelow(2000)))
        return journal, saved

    def _open(self) -> int:
        """The file is locked too, as it could be moved away from its lock. Not so on Windows."""
        file = open_private(self.path, os.O_APPEND)
        if sys.platform != "win32" and not try_lock(file):
            os.close(file)
            raise HostError(_RUNNING)
        return file

    def _carry_on(self, saved: Saved, size: int) -> None:
        self._setup, self._size = saved.setup, size
        try:
            self._file = self._open()
            os.ftruncate(self._file, self._size)
            self._write(self._file, record(Entry(saved.rev, saved.game)))
            os.fsync(self._file)  # Or a second power cut could hand out the same revs again.
        except OSError as error:
            self._give_up(error)
            return
        if not self.path.read_bytes().startswith(FIRST_LINE):  # An older version.
            self.rewrite(Entry(saved.rev, saved.game, saved.history, saved.setup))

    def append(self, entry: Entry) -> bool:
        """Whether the entry is stored. After a failure, none is until `rewrite` succeeds."""
        first = self._setup is None
        self._setup = entry.setup or self._setup
        stands_alone = entry.game is None or (entry.events and isinstance(entry.events[0], Started))
        if first or (stands_alone and self._size > RESTART_OVER):
            return self.rewrite(replace(entry, setup=self._setup))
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
            self._file, self._size = open_private(fresh, os.O_TRUNC), 0
            self._write(self._file, FIRST_LINE + record(whole))
            if self.path.exists():
                os.fsync(self._file)
            self._close_file()  # Windows cannot rename an open file.
            fresh.replace(self.path)
            self._file, self.failure = self._open(), None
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
            os.fsync(file.fileno())

    def close(self, *, keep: bool) -> None:
        keep = keep or self.precious
        self._close_file()
        with suppress(OSError):
            if keep:
                self.sync()
            else:
                self.path.unlink(missing_ok=True)
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
        if not keep:
            with suppress(OSError):
                lock_of(self.path).unlink()
