"""The evening's sums: a tally for each player, and the standings and awards that follow.

A tally takes in finished games alone, and no hidden card of a game whose bluffs stay secret, so
all of it may be shown to anyone at any time.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from stirfry.protocol.cards import Cards, is_true
from stirfry.protocol.evening import LISTED, Award, Evening, Standing
from stirfry.protocol.events import Cooked, Discarded, Event, Tasted, Untasted


class Tally(Struct, frozen=True, omit_defaults=True):
    """One player's evening. The journal stores it: add fields with defaults, and rename none."""

    games: int = 0
    points: int = 0
    bluffs: int = 0  # Only those that nobody tasted.
    catches: int = 0
    dish_points: int = 0
    dish: Cards = ()
    quickest_ms: int | None = None  # Of a taste that caught a bluff.

    @classmethod
    def of_game(cls, events: Sequence[Event], seat: int, score: int, revealed: bool) -> "Tally":
        """For a finished game, of which this player played `events` at `seat`."""
        tally = cls(games=1, points=score, bluffs=_bluffs(events, seat) if revealed else 0)
        for event in events:
            if isinstance(event, Tasted) and event.seat == seat and not event.honest:
                tally += cls(catches=1, quickest_ms=event.ms)
            elif isinstance(event, Cooked) and event.seat == seat:
                tally += cls(dish_points=event.points, dish=event.cards)
        return tally

    def __add__(self, later: "Tally") -> "Tally":
        """Counts are added, and the better dish and the quicker taste are kept."""
        cook = later if later.dish_points > self.dish_points else self
        times = [ms for ms in (self.quickest_ms, later.quickest_ms) if ms is not None]
        return Tally(
            games=self.games + later.games,
            points=self.points + later.points,
            bluffs=self.bluffs + later.bluffs,
            catches=self.catches + later.catches,
            dish_points=cook.dish_points,
            dish=cook.dish,
            quickest_ms=min(times, default=None),
        )


class Entrant(NamedTuple):
    name: str
    wins: int
    tally: Tally
    bot: bool = False


def sum_up(entrants: Iterable[Entrant]) -> Evening:
    """The standings and awards of those who have finished a game."""
    played = [entrant for entrant in entrants if entrant.tally.games or entrant.wins]
    played.sort(key=lambda entrant: (-entrant.wins, -entrant.tally.points))
    return Evening(_standings(played[:LISTED]), _awards({e.name: e.tally for e in played}))


def _bluffs(events: Sequence[Event], seat: int) -> int:
    count, lying = 0, False
    for event in events:
        if isinstance(event, Discarded):
            lying = event.cards is not None and not is_true(event.claim, event.cards)
        elif isinstance(event, Untasted) and event.seat == seat and lying:
            count += 1
    return count


def _standings(ranked: Sequence[Entrant]) -> tuple[Standing, ...]:
    results = [(entrant.wins, entrant.tally.points) for entrant in ranked]
    return tuple(
        Standing(name, results.index((won, tally.points)) + 1, won, tally.games, tally.points, bot)
        for name, won, tally, bot in ranked
    )


def _awards(tallies: Mapping[str, Tally]) -> tuple[Award, ...]:
    # Times are shown in hundredths of a second, and those that read alike are a tie.
    times = {
        name: max(round(tally.quickest_ms, -1), 10)
        for name, tally in tallies.items()
        if tally.quickest_ms is not None
    }
    numbers = {
        "liar": {name: tally.bluffs for name, tally in tallies.items()},
        "taster": {name: tally.catches for name, tally in tallies.items()},
        "dish": {name: tally.dish_points for name, tally in tallies.items()},
        "quick": times,
    }
    awards = []
    for kind, by_name in numbers.items():
        best = (min if kind == "quick" else max)(by_name.values(), default=0)
        if best:
            names = tuple(name for name, number in by_name.items() if number == best)
            dishes = {tallies[name].dish for name in names} if kind == "dish" else set()
            awards.append(
                Award(kind, names[:LISTED], best, dishes.pop() if len(dishes) == 1 else ())
            )
    return tuple(awards)
