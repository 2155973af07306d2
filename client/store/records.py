"""Finished games on disk, one JSON file each. A game is known by its id and dated by its end."""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from stirfry.client.store.folders import data_folder
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.protocol import decode
from stirfry.protocol.messages import EVENT_LIMIT, Record
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.text import clean

VERSION = 1
SIZE_LIMIT = 2 * 2**20  # The longest game's record has about 300 KB, or 1 MB if it is indented.
_DAMAGE = msgspec.MsgspecError, Refusal, ValueError, OverflowError, RecursionError
_STAMP = "%Y%m%d-%H%M%S"


class _Stored(msgspec.Struct):
    version: int
    record: Any = None


class _Outline(Record, frozen=True, tag="record"):
    events: msgspec.Raw  # type: ignore[assignment]  # The decoder then skips over them.


class _StoredOutline(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(le=VERSION)]
    record: _Outline


def paths() -> list[Path]:
    """Return every file that may be a record, by name."""
    return sorted((data_folder() / "records").glob("*.json"), key=lambda path: path.name)


def _key(record: Record) -> str:
    """Two people who share a computer each have their own record of a game."""
    lost_seats = [f"{each.seat}@{each.since}" for each in record.holders if each.you]
    reader = lost_seats[0] if lost_seats and record.seat is None else record.seat
    return f"{reader} {record.game}"


def store(record: Record) -> None:
    """Store a record once, however often the host sends it. Raises Failure."""
    # The game's id is the host's text, so only a digest of it may go into a path.
    digest = hashlib.sha256(_key(record).encode()).hexdigest()[:16]
    folder, now = data_folder() / "records", time.time()
    # A host may not say when the game ended, or its clock may be ahead.
    dated = replace(record, ended=min(record.ended or now, now))
    path = folder / f"{datetime.now(UTC):{_STAMP}-%f}-{digest}.json"
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.glob(f"*-{digest}.json")):
            draft.write_bytes(msgspec.json.encode(_Stored(VERSION, dated)))
            draft.replace(path)
    except OSError as error:
        text = _("This game was not stored ({why}): check {path}.")
        raise Failure(text.format(why=error.strerror, path=folder)) from None


def latest() -> Path:
    """Return the path of the game that ended last. Raises Failure if there is none."""
    if stored := [*outlines().values()] or paths():  # Opening a damaged file will name it.
        return stored[-1]
    raise Failure(_("There is no finished game here yet: play one first."))


def load(path: Path) -> Record:
    """Raises Failure. A file may have come from anyone, so it is checked as a host's message is."""
    try:
        stored = msgspec.json.decode(_read(path), type=_Stored)
        if stored.version > VERSION:
            text = _("{path} is from a newer stirfry: upgrade to open it.")
            raise Failure(text.format(path=path))
        match stored.record:
            case {"events": list(events)} if len(events) > EVENT_LIMIT:
                raise _too_big(path)
        record = decode.from_host(msgspec.msgpack.encode(stored.record))
    except _DAMAGE:
        record = None
    if not isinstance(record, Record):
        text = _("{path} is not a game's record, or is damaged: choose another from {folder}.")
        raise Failure(text.format(path=path, folder=data_folder() / "records"))
    return replace(record, ended=record.ended or _date_of(path))


def each_game(left_out: Callable[[Failure], object]) -> Iterator[Record]:
    """Read the stored games one at a time, and each only once, whatever copies there are."""
    seen = set()
    for path in paths():
        try:
            record = load(path)
        except Failure as trouble:
            left_out(trouble)
            continue
        if _key(record) not in seen:
            seen.add(_key(record))
            yield record


def outlines() -> dict[Record, Path]:
    """Return who played each stored game and how it ended, in the order in which they ended.

    These records have no events, which makes them many times quicker to read. A damaged file is
    left out; `stirfry stats` names it.
    """
    found = []
    for path in paths():
        with suppress(Failure, *_DAMAGE):
            found.append((_outline(path), path))
    found.sort(key=lambda each: each[0].ended or 0)
    earliest: dict[str, tuple[Record, Path]] = {}  # A copy of an undated file may seem newer.
    for record, path in found:
        earliest.setdefault(_key(record), (record, path))
    return dict(earliest.values())


def _outline(path: Path) -> Record:
    it = msgspec.json.decode(_read(path), type=_StoredOutline).record
    names, bots = tuple(map(clean, it.names)), tuple(bot and clean(bot) for bot in it.bots)
    holders = tuple(replace(h, name=clean(h.name), bot=h.bot and clean(h.bot)) for h in it.holders)
    result = it.scores, it.winners, it.revealed
    record = Record(clean(it.game), names, it.target, (), *result, (), it.seat, bots)
    record = replace(record, holders=holders, ended=it.ended or _date_of(path))
    decode.check_record(record)
    return record


def _date_of(path: Path) -> float:
    """Releases before 1.3 put the time only in the file's name. A renamed file has its own."""
    if stamp := re.search(r"\d{8}-\d{6}", path.name):
        with suppress(ValueError):
            if (ended := datetime.strptime(stamp[0], _STAMP).replace(tzinfo=UTC).timestamp()) > 0:
                return min(ended, time.time())
    with suppress(OSError):
        return max(path.stat().st_mtime, 0)
    return 0


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # Asking for the limit would allocate all of it. A pipe gives its size as 0.
            size = os.fstat(file.fileno()).st_size or SIZE_LIMIT + 1
            data = file.read(min(size, SIZE_LIMIT + 1))
    except OSError as error:
        text = _("{path} cannot be read ({why}): check its name.")
        raise Failure(text.format(path=path, why=error.strerror)) from None
    if len(data) > SIZE_LIMIT:
        raise _too_big(path)
    return data.removeprefix(b"\xef\xbb\xbf")


def _too_big(path: Path) -> Failure:
    text = _(
        "{path} is bigger than any game's record, which has at most {megabytes} MB and "
        "{events} events: choose another file."
    )
    return Failure(text.format(path=path, megabytes=SIZE_LIMIT // 2**20, events=f"{EVENT_LIMIT:,}"))
