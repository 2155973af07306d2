"""What practice remembers: the player's own mistakes, their habits, and the daily scores.

It is one file, apart from the games' records, and all but its dates can be rebuilt from those.
"""

import os
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from stirfry.client.store.folders import data_folder
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.protocol import decode
from stirfry.protocol.coaching import Position
from stirfry.protocol.messages import Record, Update
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.review import Habit, Review

VERSION = 1
INTERVALS = (
    1,
    3,
    7,
)  # Days until a mistake returns, by how often running it has been answered right.
RECENT = 20  # Games that count towards the costliest habit.
MOST_DRILLS, MOST_GAMES, MOST_DAYS = 100, 200, 30  # Beyond these, the oldest are forgotten.
SIZE_LIMIT = 64 * 1024 * 1024


class Drill(Struct):
    """One of the player's own mistakes."""

    game: str
    event: int
    position: Position
    due: date
    streak: Annotated[int, Meta(ge=0, lt=len(INTERVALS))] = 0


class Practice(Struct):
    """Change it with its methods, and then `save` it."""

    version: int = VERSION
    drills: list[Drill] = field(default_factory=list)
    games: dict[str, dict[Habit, float]] = field(default_factory=dict)  # What each habit cost.
    daily: dict[date, list[bool]] = field(default_factory=dict)  # First answers, in order.

    def knows(self, record: Record) -> bool:
        """Whether this game has been noted, so that it needs no review. An outline will do."""
        return _key(record) in self.games

    def note(
        self, record: Record, review: Review, positions: Mapping[int, Position], today: date
    ) -> None:
        """Take in a game. `positions` has those of its mistakes, by event.

        Call it again after a play-out, so that advice which was withdrawn is dropped.
        """
        game, costs = _key(record), dict[Habit, float]()
        standing = [each.event for each in review.mistakes if not each.withdrawn]
        if game not in self.games:
            self.drills += (Drill(game, event, positions[event], today) for event in standing)
        kept = (each for each in self.drills if each.game != game or each.event in standing)
        self.drills = list(kept)[-MOST_DRILLS:]
        for decision in review.decisions:
            if decision.mistake and decision.habit:
                costs[decision.habit] = round(costs.get(decision.habit, 0) + decision.cost, 1)
        self.games = dict(list((self.games | {game: costs}).items())[-MOST_GAMES:])

    def due(self, today: date) -> list[Drill]:
        """The mistakes to try again today, the longest overdue first."""
        return sorted((each for each in self.drills if each.due <= today), key=lambda d: d.due)

    def answer(self, drill: Drill, right: bool, today: date) -> int | None:
        """Returns the days until it comes back, or None if it has been learnt."""
        streak = drill.streak + 1 if right else 0
        self.drills = [d for d in self.drills if (d.game, d.event) != (drill.game, drill.event)]
        if streak == len(INTERVALS):
            return None
        due = today + timedelta(INTERVALS[streak])
        self.drills.append(Drill(drill.game, drill.event, drill.position, due, streak))
        return INTERVALS[streak]

    def answer_daily(self, day: date, number: int, right: bool) -> None:
        """Only the first answer to each of the day's positions counts. They go in order, from 0."""
        if number == len(self.daily.get(day, ())):
            self.daily.setdefault(day, []).append(right)
            self.daily = dict(list(self.daily.items())[-MOST_DAYS:])

    def costliest_habit(self, records: list[Record]) -> tuple[Habit, float, int] | None:
        """The habit, its total cost and the number of games, over the last 20 of these records.

        They come oldest first, and may be outlines.
        """
        games = [self.games[_key(each)] for each in records if self.knows(each)][-RECENT:]
        totals: Counter[Habit] = Counter()
        for costs in games:
            totals.update(costs)
        return (*totals.most_common(1)[0], len(games)) if totals else None


class _Versioned(Struct):
    version: int


def path() -> Path:
    return data_folder() / "practice.json"


def load() -> tuple[Practice, str]:
    """Returns a message too, if a damaged file was set aside. Raises Failure."""
    try:
        with path().open("rb") as file:
            data = file.read(min(os.fstat(file.fileno()).st_size, SIZE_LIMIT))
    except (FileNotFoundError, NotADirectoryError):
        return Practice(), ""
    except OSError as error:
        text = _("{path} cannot be read ({why}): fix that, or delete it.")
        raise Failure(text.format(path=path(), why=error.strerror)) from None
    try:
        return _parse(data.removeprefix(b"\xef\xbb\xbf")), ""
    except (msgspec.MsgspecError, Refusal, ValueError, RecursionError):
        return Practice(), _set_aside()


def save(practice: Practice) -> None:
    """Raises Failure."""
    draft = path().with_suffix(f".{os.getpid()}.tmp")
    try:
        path().parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.encode(practice))
        draft.replace(path())
    except OSError as error:
        raise _unwritable(error) from None


def _parse(data: bytes) -> Practice:
    if msgspec.json.decode(data, type=_Versioned).version > VERSION:
        raise Failure(_("{path} is from a newer stirfry: upgrade to open it.").format(path=path()))
    practice = msgspec.json.decode(data, type=Practice)
    for drill in practice.drills:  # A file may have been edited, so check it as a host's message.
        sent = Update(drill.position.view, (), log=drill.position.log)
        update = decode.from_host(msgspec.msgpack.encode(sent))
        assert isinstance(update, Update)
        drill.position = Position(update.view, update.log or ())
        if not drill.position.is_sound():
            raise ValueError("no decision is due")
    return practice


def _set_aside() -> str:
    names = (path().with_name(f"practice-damaged-{number}.json") for number in count(1))
    aside = next(name for name in names if not name.exists())
    try:
        path().replace(aside)
    except OSError as error:
        raise _unwritable(error) from None
    text = _("Your practice file was damaged, and is now {path}. Your games are safe.")
    return text.format(path=aside)


def _unwritable(error: OSError) -> Failure:
    text = _("{path} cannot be written ({why}), so this change lasts only until you quit.")
    return Failure(text.format(path=path(), why=error.strerror))


def _key(record: Record) -> str:
    return f"{record.seat} {record.game}"
