"""How one player has fared against each opponent, over their stored games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from stirfry.client.text.i18n import _
from stirfry.client.text.levels import level_name
from stirfry.protocol.events import Tasted
from stirfry.protocol.messages import Record
from stirfry.protocol.talk import BOT_NAMES
from stirfry.protocol.text import look_of
from stirfry.protocol.view import PROGRAM

Games = list[tuple[Record, int]]  # Each record comes with one player's seat in it.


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


def by_player(records: Iterable[Record]) -> dict[str, Games]:
    """Group games by who played them here, since several people may share a computer.

    Names that a table would treat as one are one player, who goes by the latest spelling.
    """
    games: dict[str, Games] = defaultdict(list)
    spelling = {}
    for record in records:
        if record.seat is not None:
            name = record.names[record.seat]
            spelling[look_of(name)] = name
            games[look_of(name)].append((record, record.seat))
    return {spelling[look]: theirs for look, theirs in games.items()}


def head_to_head(games: Games) -> dict[Rival, HeadToHead]:
    """Return the player's results against each rival, with the most played first."""
    spelling = {look_of(name): name for record, _seat in games for name in record.names}
    results: dict[Rival, HeadToHead] = defaultdict(HeadToHead)
    for record, mine in games:
        seats = defaultdict(list)
        for seat in range(len(record.names)):
            if seat != mine:
                seats[_rival(record, seat, spelling[look_of(record.names[seat])])].append(seat)
        catches = [e for e in record.events if isinstance(e, Tasted) and not e.honest]
        for rival, theirs in seats.items():
            lead = record.scores[mine] - max(record.scores[seat] for seat in theirs)
            result = results[rival]
            result.games += 1
            result.wins += mine in record.winners
            result.ahead += lead > 0
            result.behind += lead < 0
            result.caught += sum(e.seat == mine and e.chef in theirs for e in catches)
            result.caught_by += sum(e.chef == mine and e.seat in theirs for e in catches)
    return dict(sorted(results.items(), key=lambda item: -item[1].games))


def _rival(record: Record, seat: int, name: str) -> Rival:
    if seat >= len(record.bots):  # A record from release 1.0 does not say who was a bot.
        return Rival(True, "") if record.names[seat] in BOT_NAMES else Rival(False, name)
    level = record.bots[seat]
    return Rival(True, level) if level else Rival(False, name)
