"""How one player has fared against each opponent, over their stored games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from stirfry.client.text.i18n import _
from stirfry.client.text.levels import level_name
from stirfry.protocol import history
from stirfry.protocol.messages import Holder, Record
from stirfry.protocol.talk import BOT_NAMES
from stirfry.protocol.text import look_of
from stirfry.protocol.view import PROGRAM


class Rival(NamedTuple):
    """A person, by name, or all the bots of one level.

    The level is PROGRAM for guests' own bots, and "" if the record does not give it.
    """

    bot: bool
    name: str

    @property
    def label(self) -> str:
        if not self.bot:
            return self.name
        if self.name == PROGRAM:
            return _("guests' programs")
        return level_name(self.name) or _("level unknown")


@dataclass
class HeadToHead:
    games: int = 0
    wins: int = 0
    ahead: int = 0
    behind: int = 0
    caught: int = 0  # The rival's bluffs that this player caught.
    caught_by: int = 0


class Spellings:
    """Names that a table would treat as one are one player, who goes by the latest spelling."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[float, str]] = {}

    def note(self, name: str, record: Record) -> str:
        """Return what all spellings of this name have in common."""
        look, ended = look_of(name), record.ended or 0
        if look not in self._latest or ended >= self._latest[look][0]:
            self._latest[look] = ended, name
        return look

    def __getitem__(self, look: str) -> str:
        return self._latest[look][1]


def by_player(records: Iterable[Record]) -> dict[str, list[Record]]:
    """Group games by who played them here, since several people may share a computer."""
    games, spellings = defaultdict(list), Spellings()
    for record in records:
        if reader := history.reader(record):
            games[spellings.note(reader.name, record)].append(record)
    return {spellings[look]: theirs for look, theirs in games.items()}


class Rivals:
    """A game counts between those who finished it, and a catch between those who made the moves."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._results: dict[Rival, HeadToHead] = defaultdict(HeadToHead)
        self._spellings = Spellings()
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        if record.seat is not None:
            self._add_result(record, record.seat)
        for catch in history.catches(record):
            chef, taster = catch.chef, catch.taster
            if chef.is_reader and not taster.proxy:
                self._results[self._rival(taster.holder, record)].caught_by += 1
            elif taster.is_reader and not chef.proxy:
                self._results[self._rival(chef.holder, record)].caught += 1

    def _add_result(self, record: Record, mine: int) -> None:
        finishers = {holder.seat: holder for holder in history.holders(record)}
        scores = defaultdict(list)
        for seat, score in enumerate(record.scores):
            if seat != mine:
                scores[self._rival(finishers[seat], record)].append(score)
        for rival, theirs in scores.items():
            result, lead = self._results[rival], record.scores[mine] - max(theirs)
            result.games += 1
            result.wins += mine in record.winners
            result.ahead += lead > 0
            result.behind += lead < 0

    def _rival(self, holder: Holder, record: Record) -> Rival:
        if holder.bot:
            return Rival(True, holder.bot)
        # A record of release 1.0 does not say who was a bot.
        if not (record.holders or record.bots) and holder.name in BOT_NAMES:
            return Rival(True, "")
        return Rival(False, self._spellings.note(holder.name, record))

    def results(self) -> dict[Rival, HeadToHead]:
        """Return the player's results against each rival, with the most played first."""
        return {
            rival if rival.bot else Rival(False, self._spellings[rival.name]): result
            for rival, result in sorted(self._results.items(), key=lambda item: -item[1].games)
        }
