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
    def of_moves(cls, events: Sequence[Event], revealed: bool) -> "Tally":
        """For the events of a finished game whose author is this player."""
        tally = cls(bluffs=_bluffs(events) if revealed else 0)
        for event in events:
            if isinstance(event, Tasted) and not event.honest:
                tally += cls(catches=1, quickest_ms=event.ms)
            elif isinstance(event, Cooked):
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

    @property
    def merit(self) -> tuple[int, float]:
        """Places go by wins, and then by points per game, so that sitting one out costs nothing."""
        return self.wins, self.tally.points / max(self.tally.games, 1)


def sum_up(entrants: Iterable[Entrant]) -> Evening:
    """The standings of those who have finished a game, and the awards of anyone who played."""
    ranked = sorted(entrants, key=lambda entrant: entrant.merit, reverse=True)
    finishers = [entrant for entrant in ranked if entrant.tally.games or entrant.wins]
    return Evening(_standings(finishers[:LISTED]), _awards({e.name: e.tally for e in ranked}))


def _bluffs(events: Sequence[Event]) -> int:
    count, lying = 0, False
    for event in events:
        if isinstance(event, Discarded):
            lying = event.cards is not None and not is_true(event.claim, event.cards)
        elif isinstance(event, Untasted) and lying:
            count += 1
    return count


def _standings(ranked: Sequence[Entrant]) -> tuple[Standing, ...]:
    merits = [entrant.merit for entrant in ranked]
    return tuple(
        Standing(name, merits.index(merit) + 1, won, tally.games, tally.points, bot)
        for (name, won, tally, bot), merit in zip(ranked, merits, strict=True)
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
