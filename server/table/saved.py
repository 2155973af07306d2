"""What a table must remember to outlive its host.

The journal stores these as they are: add fields with defaults, and never rename one.
"""

import hashlib
import hmac
import operator
import os

from msgspec import Struct, field
from msgspec.structs import astuple

from stirfry.protocol.events import Events, Said
from stirfry.protocol.messages import Holder, Record
from stirfry.protocol.succession import Heir
from stirfry.protocol.view import Level, Phase, Settings
from stirfry.server.engine import Game
from stirfry.server.evening import Tally

# `rev` rises by so much at a resume or a change of host, past any that was sent but not saved.
REV_JUMP = 1_000_000
GAMES_KEPT = 20  # The most finished games that a table keeps.
REMOVED_HEIRS = 32  # The most certificates that are remembered as no longer trusted.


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
    taken_by: Heir | None = None  # Who then fetched it.
    closed: bool = False  # It was closed between games.
    internet: bool = False  # It admits peers from any network.
    solo: bool = False  # It was opened to play the bots.


class Row(Struct, frozen=True, omit_defaults=True):
    """The results of one person or bot so far."""

    id: str  # The hash of a person's token, or a `bot_id`.
    name: str
    bot: bool = False
    wins: int = 0
    match_wins: int = 0
    tally: Tally = Tally()
    streak: int = 0  # Wins in a row, up to the last game.
    last_score: int | None = None  # From the end of a game that they played until the next deal.
    took_match: bool = False

    def __add__(self, later: "Row") -> "Row":
        return Row(
            later.id,
            later.name,
            later.bot,
            self.wins + later.wins,
            self.match_wins + later.match_wins,
            self.tally + later.tally,
            max(self.streak, later.streak),
            self.last_score if later.last_score is None else later.last_score,
            self.took_match or later.took_match,
        )


class Stint(Struct, frozen=True):
    """One player's time in one seat of one game."""

    id: str  # As in their `Row`.
    holder: Holder


class FinishedGame(Struct, frozen=True):
    """It holds every hidden card, so it is no part of the setup, which heirs are sent."""

    record: Record  # It has no reader. Its `not_own` is None only if nobody's can be told.
    ids: tuple[str, ...]  # One for each of the record's holders.


class Results(Struct, frozen=True, omit_defaults=True):
    """What version 2 kept with each person and each bot's seat, in place of a row."""

    wins: int = 0
    match_wins: int = 0
    tally: Tally | None = None


class Turn(Struct, frozen=True, order=True, array_like=True):
    """A person's claim to the next game. The lowest plays first."""

    games: int = 0  # With those that a latecomer is taken to have had.
    last_game: int = 0  # It is higher for a later game.
    minus_score: int = 0  # In that game.


class Guesses(Struct, frozen=True, array_like=True):
    """How many of a person's guesses have turned out each way."""

    smelled: int = 0  # They called a lie a lie.
    trusted: int = 0  # They called a true claim true.
    fooled: int = 0
    false_alarms: int = 0

    @classmethod
    def one(cls, lie: bool, honest: bool) -> "Guesses":
        if honest:
            return cls(false_alarms=1) if lie else cls(trusted=1)
        return cls(smelled=1) if lie else cls(fooled=1)

    def __add__(self, other: "Guesses") -> "Guesses":
        return Guesses(*map(operator.add, astuple(self), astuple(other)))

    @property
    def right(self) -> int:
        return self.smelled + self.trusted

    @property
    def wrong(self) -> int:
        return self.fooled + self.false_alarms

    @property
    def made(self) -> int:
        return self.right + self.wrong


class SavedPerson(Struct, frozen=True, omit_defaults=True):
    name: str
    token_hash: str
    old_hash: str | None = None
    unproven: bool = False
    unseated: str | None = None
    program: bool = False
    fingerprint: str | None = None
    namesake: int | None = None
    made_way_why: str | None = None
    turn: Turn = Turn()
    guesses: Guesses = Guesses()
    unscored: tuple[tuple[int, bool], ...] = ()
    results: Results | None = None  # Only in version 2.


class SavedSeat(Struct, frozen=True, omit_defaults=True):
    """A person's seat has a `person`, and a bot's has a `level`."""

    name: str
    person: int | None = None
    level: Level | None = None
    owed_to: int | None = field(default=None, name="lender")
    leaving: bool = False
    since: int = 0  # Only in versions 2 and 3, which had no `lineup`.
    results: Results | None = None  # Only in version 2.
    # Only in version 1, which had no people:
    token: str | None = None
    hosting: bool = False
    wins: int = 0


class Setup(Struct, frozen=True, omit_defaults=True):
    """All of a table but its game. People are named by their place in `people`."""

    id: str
    key: str  # Whoever has it may close the table.
    settings: Settings
    venue: Venue
    password: str | None = None  # A digest.
    start_with: int | None = None  # The first game is dealt once this many are seated.
    people: tuple[SavedPerson, ...] = ()
    kicked: tuple[str, ...] = ()  # Hashes of tokens.
    seats: tuple[SavedSeat, ...] = ()
    queue: tuple[int, ...] = ()
    owner: int | None = None
    hosting: int | None = None
    host_token: str | None = None  # The hosting player's, for `stirfry host` to rejoin with.
    picked: int | None = None  # The seat that the owner chose to start the next game.
    last_first: int | None = None  # The seat that started the last one.
    game_id: str = ""
    reveal: bool = True  # As agreed when this game was dealt.
    held: bool = False  # The owner has paused.
    slow_password: str | None = None  # A digest that is slow to guess, for heirs to hold.
    left: tuple[SavedPerson, ...] = ()  # People who left and were forgotten.
    screens: tuple[str, ...] = ()  # Hashes of the big screens' tokens.
    browsers: tuple[tuple[str, ...], ...] = ()  # Hashes of the tokens that one browser has held.
    looks: dict[str, int] = {}  # By name.
    rows: tuple[Row, ...] = ()
    streak_level: Level | None = None
    removed_heirs: tuple[str, ...] = ()  # Fingerprints.
    marks_decisions: bool = False  # This game's events say which ones no person decided.
    lineup: tuple[Stint, ...] = ()  # Of the game under way.
    departed: tuple[str, ...] = ()  # Only in version 3: the hashes of `left`.
    unproven: tuple[int, ...] = field(default=(), name="minders")  # Only in version 2.
    owners_seat: int | None = field(default=None, name="keeper")  # Only in version 1.


class Entry(Struct, frozen=True, omit_defaults=True):
    """One change. It holds the resulting state, so reading it back needs no rules or chance."""

    rev: int
    game: Game | None = None
    events: Events = ()
    setup: Setup | None = None  # If it changed.
    finished: tuple[FinishedGame, ...] = ()  # Those that are new, or have changed.


class Saved(Struct, frozen=True):
    """A table to open: a new one, or the sum of a journal's entries."""

    setup: Setup
    rev: int = 0
    game: Game | None = None
    history: Events = ()
    waits: tuple[float, ...] = ()  # Seconds to wait for each seat, just after a change of host.
    finished: tuple[FinishedGame, ...] = ()  # The oldest first.
    chat: tuple[Said, ...] = ()  # Only after a hand-over, since no journal holds it.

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


def bot_id(name: str) -> str:
    """A bot that is added later under the same name is the same player."""
    return f"bot {name}"


def secret() -> str:
    """128 bits from the operating system, whatever the table's seed."""
    return os.urandom(16).hex()


def token_hash(token: str) -> str:
    """All that a table keeps of a token. Nobody can join with it, so heirs may hold it."""
    return _digest(token)[:32]


def knock_token(key: str, knock: str) -> str:
    """The token for a first hello. A hello that is sent again gets the same one."""
    return hmac.digest(key.encode(), knock.encode(errors="replace"), "sha256").hex()[:32]


def password_digest(table_id: str, password: str) -> str:
    return _digest(f"{table_id}:{password}")


def knows_password(setup: Setup, typed: str, slow_digest: str | None) -> bool:
    digest = slow_digest or password_digest(setup.id, typed)
    return setup.password is None or same_secret(setup.password, digest)


def same_secret(ours: str, theirs: str) -> bool:
    """Compare in constant time."""
    return hmac.compare_digest(ours.encode(), theirs.encode(errors="replace"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
