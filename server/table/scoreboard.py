"""What outlasts a game: wins, the match, the standings, and streaks against the bots."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from stirfry.protocol.evening import Evening
from stirfry.protocol.events import Event, Events, MatchWon
from stirfry.protocol.view import Level, LevelOffer
from stirfry.server.engine import Game
from stirfry.server.evening import Entrant, Tally, sum_up
from stirfry.server.table.people import Occupant, People, SeatedBot
from stirfry.server.table.saved import Results
from stirfry.server.table.seats import Seats

LADDER: tuple[Level, ...] = get_args(Level)
STREAK = 3  # Wins running against one level, after which the next is offered.


class Scoreboard:
    """`goal` is the wins that take the match, or 0 for no match."""

    def __init__(self, people: People, seats: Seats) -> None:
        self._people, self._seats = people, seats
        self._streaks: dict[Occupant, int] = {}  # Against bots of `_streak_level`.
        self._streak_level: Level | None = None

    def _everyone(self) -> list[Occupant]:
        return [*self._people, *(seat.occupant for seat in self._seats if seat.level)]

    def _bot_level(self) -> Level | None:
        levels = [seat.level for seat in self._seats if seat.level and not seat.leaving]
        return max(levels, key=LADDER.index, default=None)

    def count(self, game: Game, history: Sequence[Event], revealed: bool, goal: int) -> Events:
        """Credit a game that has just ended to those who finished it."""
        for index, seat in enumerate(self._seats):
            old, score, won = seat.occupant.results, game.scores[index], index in game.winners
            tally = (old.tally or Tally()).after(history[seat.since :], index, score, revealed)
            seat.occupant.record(
                Results(old.wins + won, old.match_wins + (won and goal > 0), tally)
            )
            seat.end_game(score)

        level = self._bot_level()
        before = self._streaks if level == self._streak_level else {}
        winners = filter(None, (self._seats[index].person for index in game.winners))
        self._streaks = {person: before.get(person, 0) + 1 for person in winners}
        self._streak_level = level
        return (MatchWon(names),) if (names := self.match_winners(goal)) else ()

    def match_winners(self, goal: int) -> tuple[str, ...]:
        return tuple(each.name for each in self._everyone() if 0 < goal <= each.results.match_wins)

    def go_on_to(self, goal: int) -> None:
        """Begin a new match, unless the one so far is still short of `goal`."""
        if goal == 0 or self.match_winners(goal):
            for each in self._everyone():
                each.record(replace(each.results, match_wins=0))

    def evening(self, goal: int) -> Evening | None:
        entrants = [
            Entrant(
                each.name,
                each.results.match_wins if goal else each.results.wins,
                each.results.tally or Tally(),
                isinstance(each, SeatedBot),
            )
            for each in self._everyone()
            if each.results.tally or each.results.wins
        ]
        return sum_up(entrants) if entrants else None

    def offer(self) -> LevelOffer | None:
        level = self._streak_level
        if level is None or level != self._bot_level() or level == LADDER[-1]:
            return None
        ready = [p for p, wins in self._streaks.items() if wins >= STREAK and self._seats.of(p)]
        return LevelOffer(ready[0].name, LADDER[LADDER.index(level) + 1]) if ready else None
