"""Finished games on disk. Each is a JSON file, named after the time at which it ended."""

import hashlib
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec

from stirfry.client.store.folders import data_folder
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.protocol import decode
from stirfry.protocol.messages import Record
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.text import clean

VERSION = 1
SIZE_LIMIT = 16 * 1024 * 1024
_DAMAGE = msgspec.MsgspecError, Refusal, ValueError, OverflowError, RecursionError


class _Stored(msgspec.Struct):
    version: int
    record: object = None


class _Outline(Record, frozen=True, tag="record"):
    events: msgspec.Raw  # type: ignore[assignment]  # The decoder then skips over them.


class _StoredOutline(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(le=VERSION)]
    record: _Outline


def paths() -> list[Path]:
    """Return the path of every stored game, the oldest first."""
    return sorted((data_folder() / "records").glob("*.json"), key=lambda path: path.name)


def ended(path: Path) -> datetime:
    """Return the local time at which a stored game ended."""
    with suppress(ValueError, OverflowError, OSError):
        stamp = datetime.strptime(path.name[:15], "%Y%m%d-%H%M%S")
        return stamp.replace(tzinfo=UTC).astimezone()
    with suppress(OSError):  # Somebody has given the file a name of their own.
        return datetime.fromtimestamp(path.stat().st_mtime)
    return datetime.now()


def store(record: Record) -> None:
    """Store a record once, however often the host sends it. Raises Failure."""
    # The game's id is the host's text, so only a digest of it may go into a path.
    digest = hashlib.sha256(f"{record.seat} {record.game}".encode()).hexdigest()[:16]
    folder = data_folder() / "records"
    path = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{digest}.json"
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.glob(f"*-{digest}.json")):
            draft.write_bytes(msgspec.json.encode(_Stored(VERSION, record)))
            draft.replace(path)
    except OSError as error:
        text = _("This game was not stored ({why}): check {path}.")
        raise Failure(text.format(why=error.strerror, path=folder)) from None


def latest() -> Path:
    """Return the path of the last stored game. Raises Failure if there is none."""
    if stored := paths():
        return stored[-1]
    raise Failure(_("There is no finished game here yet: play one first."))


def load(path: Path) -> Record:
    """Raises Failure. A file may have come from anyone, so it is checked as a host's message is."""
    try:
        stored = msgspec.json.decode(_read(path), type=_Stored)
        if stored.version > VERSION:
            text = _("{path} is from a newer stirfry: upgrade to open it.")
            raise Failure(text.format(path=path))
        record = decode.from_host(msgspec.msgpack.encode(stored.record))
    except _DAMAGE:
        record = None
    if not isinstance(record, Record):
        text = _("{path} is not a game's record, or is damaged: choose another from {folder}.")
        raise Failure(text.format(path=path, folder=data_folder() / "records"))
    return record


def outlines() -> dict[Record, Path]:
    """Return who played each stored game and how it ended, the oldest first.

    These records have no events, which makes them many times quicker to read. A damaged file is
    left out; `stirfry stats` names it.
    """
    found = {}
    for path in paths():
        with suppress(Failure, *_DAMAGE):
            it = msgspec.json.decode(_read(path), type=_StoredOutline).record
            names, bots = tuple(map(clean, it.names)), tuple(bot and clean(bot) for bot in it.bots)
            result = it.scores, it.winners, it.revealed
            record = Record(clean(it.game), names, it.target, (), *result, (), it.seat, bots)
            decode.check_record(record)
            found[record] = path
    return found


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # Asking for the limit would allocate all of it. A pipe gives its size as 0.
            data = file.read(min(os.fstat(file.fileno()).st_size or SIZE_LIMIT, SIZE_LIMIT))
    except OSError as error:
        text = _("{path} cannot be read ({why}): check its name.")
        raise Failure(text.format(path=path, why=error.strerror)) from None
    return data.removeprefix(b"\xef\xbb\xbf")
