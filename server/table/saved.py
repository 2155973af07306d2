"""What a table must remember to outlive its host.

The journal stores these as they are: add fields with defaults, and never rename one.
"""

import hashlib
import hmac
import os

from msgspec import Struct
from msgspec.structs import replace

from stirfry.protocol.events import Events
from stirfry.protocol.view import Level, Phase, Settings
from stirfry.server.engine import Game
from stirfry.server.evening import Tally

REV_JUMP = 1_000_000  # At a resume or a move: past any `rev` that was told, and then lost.


class Venue(Struct, frozen=True, omit_defaults=True):
    """How the host runs this table, so that a resume needs no flags."""

    port: int = 0
    bind: str | None = None
    announce: bool = True
    web: bool = False
    web_port: int | None = None
    web_names: tuple[str, ...] = ()  # Host names, besides its own, under which the pages answer.
    bot_delay: float | None = None
    seed: int | None = None
    moved: bool = False  # It began on another computer.
    handed_over: bool = False  # It was closed here, to go on elsewhere.


class Results(Struct, frozen=True, omit_defaults=True):
    """One person's or bot's evening so far."""

    wins: int = 0
    match_wins: int = 0
    tally: Tally | None = None


NO_RESULTS = Results()


class SavedPerson(Struct, frozen=True, omit_defaults=True):
    name: str
    token_hash: str
    results: Results = NO_RESULTS
    old_hash: str | None = None
    namesake: int | None = None
    unseated: str | None = None


class SavedSeat(Struct, frozen=True, omit_defaults=True):
    """A person's seat has a `person`, and a bot's a `level` and its `results`."""

    name: str
    person: int | None = None
    level: Level | None = None
    results: Results = NO_RESULTS
    lender: int | None = None
    leaving: bool = False
    since: int = 0
    # Only in version 1, which had no people:
    token: str | None = None
    hosting: bool = False
    wins: int = 0


class Setup(Struct, frozen=True, omit_defaults=True):
    """All of a table but its game. People are named by their place in `people`."""

    id: str
    key: str  # Closes the table.
    settings: Settings
    venue: Venue
    password: str | None = None  # A digest.
    start_with: int | None = None  # Deal the first game once so many are seated.
    people: tuple[SavedPerson, ...] = ()
    kicked: tuple[str, ...] = ()  # Hashes of tokens.
    seats: tuple[SavedSeat, ...] = ()
    queue: tuple[int, ...] = ()
    owner: int | None = None
    hosting: int | None = None
    host_token: str | None = None  # The hosting player's, for `stirfry host` to rejoin with.
    minders: tuple[int, ...] = ()
    picked: int | None = None  # A seat, like `last_first`.
    last_first: int | None = None
    game_id: str = ""
    reveal: bool = True  # As agreed when this game was dealt.
    held: bool = False  # The owner has paused.
    keeper: int | None = None  # Only in version 1: the owner's seat.


class Entry(Struct, frozen=True, omit_defaults=True):
    """One change. It holds the resulting state, so reading it back needs no rules or chance."""

    rev: int
    game: Game | None = None
    events: Events = ()
    setup: Setup | None = None  # If it changed.


class Saved(Struct, frozen=True):
    """A table to open: a new one, or the sum of a journal's entries."""

    setup: Setup
    rev: int = 0
    game: Game | None = None
    history: Events = ()
    waits: tuple[float, ...] = ()  # Just after a move: for how long each seat is waited for.

    @property
    def unfinished(self) -> bool:
        return self.game is not None and self.game.phase is not Phase.OVER


def new_table(
    settings: Settings,
    venue: Venue | None = None,
    *,
    password: str | None = None,
    start_with: int | None = None,
) -> Saved:
    table_id = secret()[:16]
    digest = password_digest(table_id, password) if password else None
    return Saved(Setup(table_id, secret(), settings, venue or Venue(), digest, start_with))


def upgraded(setup: Setup) -> Setup:
    """Derive the people of a version 1 setup from its seats. A later one comes back unchanged."""
    if setup.people:
        return setup
    people: list[SavedPerson] = []
    seats = []
    for place, seat in enumerate(setup.seats):
        results = Results(seat.wins) if seat.wins else seat.results
        if seat.token is None:
            seats.append(replace(seat, results=results, wins=0))
            continue
        if seat.hosting:
            setup = replace(setup, hosting=len(people), host_token=seat.token)
        if place == setup.keeper:
            setup = replace(setup, owner=len(people))
        seats.append(SavedSeat(seat.name, person=len(people), level=seat.level))
        people.append(SavedPerson(seat.name, token_hash(seat.token), results))
    return replace(setup, people=tuple(people), seats=tuple(seats), keeper=None)


def secret() -> str:
    """128 bits from the operating system, whatever the table's seed."""
    return os.urandom(16).hex()


def token_hash(token: str) -> str:
    """All that a table keeps of a token. It opens no door, so others may hold it."""
    return _digest(token)[:32]


def knock_token(key: str, knock: str) -> str:
    """The token for a first hello: the same whenever it is sent again."""
    return hmac.digest(key.encode(), knock.encode(errors="replace"), "sha256").hex()[:32]


def password_digest(table_id: str, password: str) -> str:
    return _digest(f"{table_id}:{password}")


def same_secret(ours: str, theirs: str) -> bool:
    """Compare in constant time."""
    return hmac.compare_digest(ours.encode(), theirs.encode(errors="replace"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
