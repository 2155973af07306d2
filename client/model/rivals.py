"""How one player has fared against each opponent, over their stored games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from stirfry.protocol.events import Tasted
from stirfry.protocol.messages import Record
from stirfry.protocol.talk import BOT_NAMES


class Rival(NamedTuple):
    """A person, by name, or all the bots of one level, which is "" if the record lacks it."""

    bot: bool
    name: str


@dataclass
class HeadToHead:
    games: int = 0
    ahead: int = 0
    behind: int = 0
    caught: int = 0  # The rival's bluffs that this player caught.
    caught_by: int = 0


def head_to_head(games: Iterable[tuple[Record, int]]) -> dict[Rival, HeadToHead]:
    """From each game's record and the player's seat in it. The most played come first."""
    results: dict[Rival, HeadToHead] = defaultdict(HeadToHead)
    for record, mine in games:
        seats = defaultdict(list)
        for seat in range(len(record.names)):
            if seat != mine:
                seats[_rival(record, seat)].append(seat)
        catches = [e for e in record.events if isinstance(e, Tasted) and not e.honest]
        for rival, theirs in seats.items():
            lead = record.scores[mine] - max(record.scores[seat] for seat in theirs)
            result = results[rival]
            result.games += 1
            result.ahead += lead > 0
            result.behind += lead < 0
            result.caught += sum(e.seat == mine and e.chef in theirs for e in catches)
            result.caught_by += sum(e.chef == mine and e.seat in theirs for e in catches)
    return dict(sorted(results.items(), key=lambda item: -item[1].games))


def _rival(record: Record, seat: int) -> Rival:
    name = record.names[seat]
    if seat >= len(record.bots):  # A host of version 1.0 does not say who was a bot.
        return Rival(True, "") if name in BOT_NAMES else Rival(False, name)
    level = record.bots[seat]
    return Rival(True, level) if level else Rival(False, name)
