"""What `stirfry host` was asked for: checked once, then handed to the host's process."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

import click
import msgspec
from msgspec.structs import replace

from stirfry.client.text.i18n import _
from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.rules import MAX_PLAYERS, Variant
from stirfry.protocol.settings import configured
from stirfry.protocol.text import clean_name
from stirfry.protocol.view import Level, Pace, Settings
from stirfry.server.table import Setup
from stirfry.server.table.succession import Takeover

LONGEST_BOT_DELAY = 60


class _Piped:
    """Sent as one line of JSON. Unlike msgspec, `json` accepts file names that are not UTF-8."""

    def to_json(self) -> bytes:
        return json.dumps(vars(self), default=msgspec.to_builtins).encode() + b"\n"

    @classmethod
    def from_json(cls, line: bytes) -> Self:
        return msgspec.convert(json.loads(line), cls)


@dataclass
class Answer(_Piped):
    """From the host's process: the table that it has opened, or else its HostError."""

    setup: Setup | None = None
    fingerprint: str = ""
    text: str = ""
    values: dict[str, Any] = field(default_factory=dict)


@dataclass
class Job(_Piped):
    password: str | None = None
    target: int | None = None
    variants: list[str] = field(default_factory=list)
    window: float | None = None
    turn_time: float | None = None
    bots: int | None = None
    bot_level: Level = "normal"
    bot_delay: float | None = None
    bot_pace: Pace | None = None
    bot_talk: bool | None = None
    match: int | None = None
    rotate: bool | None = None
    players: int | None = None
    web: bool = False
    web_port: int | None = None
    web_names: list[str] = field(default_factory=list)
    resume: str | None = None  # "" is the latest table.
    port: int | None = None
    bind: str | None = None
    no_announce: bool = False
    internet: bool = False
    solo: bool = False
    seed: int | None = None
    seat_name: str | None = None  # The hosting player's; a headless host has none.
    journal: str | None = None  # The file that `resume` turned out to mean.
    takeover: Takeover | None = None  # Given if this computer takes a table over.

    def settings(self, base: Settings) -> Settings:
        """Raises Refusal. A resumed game keeps the rules that it was dealt under."""
        change = Configure(window=self.window, turn_time=self.turn_time, rotate=self.rotate)
        change = replace(change, pace=self.bot_pace, talk=self.bot_talk)
        if self.is_new:
            variants = tuple(map(Variant, self.variants)) or None
            change = replace(change, target=self.target, variants=variants, match=self.match)
        return configured(base, change)

    @property
    def is_new(self) -> bool:
        return self.resume is None and self.takeover is None

    @property
    def has_house_rules(self) -> bool:
        """Whether it shares this computer's house rules, which a script must not depend on."""
        return self.seat_name is not None and self.seed is None

    @property
    def names_rules(self) -> bool:
        """Whether it asks for anything that only a new table can have."""
        rules = self.target, self.variants, self.match, self.seed
        return any((*rules, self.bots, self.players))

    def check(self, headless: bool) -> None:
        """Raises click.UsageError."""
        try:
            self.settings(Settings())
        except Refusal as refusal:
            raise click.UsageError(_(refusal.reason.text)) from None
        if self.internet and not self.password:
            raise click.UsageError(
                _("--internet lets anyone dial the table. Give a --password too.")
            )
        if self.bots == MAX_PLAYERS and not headless:
            raise click.UsageError(_("Five bots leave no seat for you. Choose at most --bots 4."))
        if not 0 <= (self.bot_delay or 0) <= LONGEST_BOT_DELAY:
            raise click.UsageError(_("Choose a --bot-delay from 0 to 60 seconds."))
        if not -(2**63) <= (self.seed or 0) < 2**63:
            raise click.UsageError(_("That --seed is too long. Choose one of up to 18 digits."))


def seat_name(typed: str) -> str:
    if not (name := clean_name(typed)):
        raise click.UsageError(_("Give a name with at least one visible character."))
    return name
