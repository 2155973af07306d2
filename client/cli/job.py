"""What `stirfry host` was asked for: checked once, then handed to the host's process."""

import time
from dataclasses import dataclass, field

import click

from stirfry.client.store.folders import data_folder
from stirfry.client.text.i18n import _
from stirfry.protocol.messages import Configure
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.rules import MAX_PLAYERS, Variant
from stirfry.protocol.text import clean, clean_name
from stirfry.protocol.view import Level, Settings
from stirfry.server import saves
from stirfry.server.table.configure import configured

LONGEST_BOT_DELAY = 60


@dataclass
class Job:
    password: str | None = None
    target: int | None = None
    variants: list[str] = field(default_factory=list)
    window: float | None = None
    turn_time: float | None = None
    bots: int | None = None
    bot_level: Level = "normal"
    bot_delay: float | None = None
    players: int | None = None
    web: bool = False
    web_port: int | None = None
    resume: str | None = None  # "" is the last unfinished game.
    port: int | None = None
    bind: str | None = None
    no_announce: bool = False
    seed: int | None = None
    seat_name: str | None = None  # The hosting player's; a headless host has none.

    def settings(self, base: Settings) -> Settings:
        """Raises Refusal. A resumed game keeps the rules that it was dealt under."""
        if self.resume is not None:
            return configured(base, Configure(window=self.window, turn_time=self.turn_time))
        variants = tuple(map(Variant, self.variants))
        return configured(base, Configure(self.target, variants, self.window, self.turn_time))

    def check(self, headless: bool) -> None:
        """Raises click.UsageError."""
        try:
            self.settings(Settings())
        except Refusal as refusal:
            raise click.UsageError(_(refusal.reason.text)) from None
        if self.bots == MAX_PLAYERS and not headless:
            raise click.UsageError(_("Five bots leave no seat for you. Choose at most --bots 4."))
        if not 0 <= (self.bot_delay or 0) <= LONGEST_BOT_DELAY:
            raise click.UsageError(_("Choose a --bot-delay from 0 to 60 seconds."))
        if not -(2**63) <= (self.seed or 0) < 2**63:
            raise click.UsageError(_("That --seed is too long. Choose one of up to 18 digits."))

    def notice(self) -> str | None:
        """What the person who typed this command may not expect."""
        if self.resume is not None:
            fixed = (self.password, self.target, self.variants, self.bots, self.players, self.seed)
            if any(fixed):
                return _("A resumed game keeps its own rules, seats, password and seed.")
        elif table := saves.unfinished(data_folder()):
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(table.changed))
            text = _("An unfinished game is saved ({names}; {when}). Use: stirfry host --resume")
            return text.format(names=clean(", ".join(table.names)), when=when)
        return None


def seat_name(typed: str) -> str:
    if not (name := clean_name(typed)):
        raise click.UsageError(_("Give a name with at least one visible character."))
    return name
