"""What a table must remember to outlive its host.

The journal stores these as they are: add fields with defaults, and never rename one.
"""

import hashlib
import os

from msgspec import Struct

from stirfry.protocol.events import Events
from stirfry.protocol.view import Level, Phase, Settings
from stirfry.server.engine import Game


class Venue(Struct, frozen=True, omit_defaults=True):
    """How the host runs this table, so that a resume needs no flags."""

    port: int = 0
    bind: str | None = None
    announce: bool = True
    web: bool = False
    web_port: int | None = None
    bot_delay: float | None = None
    seed: int | None = None


class SavedSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    token: str | None = None
    level: Level | None = None
    hosting: bool = False
    wins: int = 0


class Setup(Struct, frozen=True, omit_defaults=True):
    """All of a table but its game."""

    id: str
    key: str  # Closes the table.
    settings: Settings
    venue: Venue
    password: str | None = None  # A digest.
    start_with: int | None = None  # Deal the first game once so many are seated.
    seats: tuple[SavedSeat, ...] = ()
    keeper: int | None = None
    picked: int | None = None
    last_first: int | None = None
    game_id: str = ""
    reveal: bool = True  # As agreed when this game was dealt.
    held: bool = False  # The owner has paused.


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


def secret() -> str:
    """128 bits from the operating system, whatever the table's seed."""
    return os.urandom(16).hex()


def password_digest(table_id: str, password: str) -> str:
    return hashlib.sha256(f"{table_id}:{password}".encode(errors="replace")).hexdigest()
