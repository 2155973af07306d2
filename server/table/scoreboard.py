"""The evening's results. A finished game adds to them, and no coming or going takes any away.

A person's row is kept under the hash of their token, and a bot's under its name. Someone who has
lost a token can have two rows. Both bear their name, and they are shown as one sum.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import get_args

from msgspec.structs import replace

from stirfry.protocol.evening import Evening
from stirfry.protocol.events import Event, Events, MatchWon
from stirfry.protocol.history import authors
from stirfry.protocol.messages import Holder, Record
from stirfry.protocol.view import Level, LevelOffer
from stirfry.server.engine import Game
from stirfry.server.evening import Entrant, Tally, sum_up
from stirfry.server.table.finished import FinishedGames, finished_game
from stirfry.server.table.lineup import Lineup
from stirfry.server.table.saved import Row, Saved, Setup
from stirfry.server.table.seats import Seats

LADDER: tuple[Level, ...] = get_args(Level)
STREAK = 3  # Wins in a row against one level, after which the next level is offered.
ROWS_KEPT = 100


class Scoreboard:
    """Wherever it appears, `goal` is the number of wins that takes the match, or 0 for no match."""

    def __init__(self, saved: Saved) -> None:
        self.streak_level = saved.setup.streak_level  # Of the bots in the last game.
        self.lineup = Lineup(saved.setup.lineup)
        self.games = FinishedGames(saved.finished)
        self._keep(saved.setup.rows)

    def _keep(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self._shown = {row.name: row for row in _summed(self.rows, "name")}

    def of(self, name: str) -> Row:
        return self._shown.get(name) or Row("", name)

    def has_played(self, name: str) -> bool:
        return name in self._shown

    def rename(self, ids: Collection[str | None], name: str) -> None:
        self._keep(replace(row, name=name) if row.id in ids else row for row in self.rows)
        self.lineup.rename(ids, name)

    def merge(self, ids: Collection[str | None], into: str) -> None:
        """Add these rows to another for good, once no token could take them apart again."""
        self._keep(_summed((replace(r, id=into) if r.id in ids else r for r in self.rows), "id"))
        self.lineup.merge(ids, into)
        self.games.merge(ids, into)

    def note_holders(self, seats: Seats, events_so_far: int) -> None:
        """Someone who loses their seat in a game gets a row at once, which keeps their name."""
        if ended := self.lineup.note(seats, events_so_far):
            rows = (Row(each.id, each.holder.name, bool(each.holder.bot)) for each in ended)
            self._keep(_summed([*self.rows, *rows], "id"))

    def count(self, game: Game, history: Events, setup: Setup, seats: Seats, goal: int) -> None:
        """Keep a game that has just ended.

        Each move counts for whoever made it. The points and the win go to whoever finished.
        """
        stints, self.lineup = self.lineup.stints, Lineup(())
        finished = finished_game(game, history, setup, stints, time.time())
        self.games.add(finished)
        moves = _moves_by_holder(replace(finished.record, events=history))
        played = [
            Row(s.id, s.holder.name, bool(s.holder.bot), tally=Tally.of_moves(own, setup.reveal))
            for s in stints
            if (own := moves[s.holder])
        ]
        level = _bot_level(seats)
        for index, seat in enumerate(seats):
            score, won = game.scores[index], int(index in game.winners)
            before = self.of(seat.name).streak if level == self.streak_level else 0
            row = Row(
                seat.row_id,
                seat.name,
                bot=bool(seat.kind),
                wins=won,
                match_wins=won if goal else 0,
                tally=Tally(games=1, points=score),
                streak=before + 1 if won and seat.person else 0,
                last_score=score,
            )
            played.append(row)
        self.streak_level = level
        self._keep(_summed([*(replace(row, streak=0) for row in self.rows), *played], "id"))
        self._drop_surplus({seat.name for seat in seats})

    def _drop_surplus(self, spared: set[str]) -> None:
        if (surplus := len(self._shown) - ROWS_KEPT) > 0:
            spared |= {name for award in self._sum_up(0).awards for name in award.names}
            others = [row for row in self._shown.values() if row.name not in spared]
            others.sort(key=lambda row: (row.wins, row.tally.points))
            dropped = {row.name for row in others[:surplus]}
            self._keep(row for row in self.rows if row.name not in dropped)

    @property
    def match_winners(self) -> tuple[str, ...]:
        return tuple(name for name, row in self._shown.items() if row.took_match)

    def _reached(self, goal: int) -> tuple[str, ...]:
        return tuple(name for name, row in self._shown.items() if 0 < goal <= row.match_wins)

    def decide_match(self, goal: int) -> Events:
        """The win is marked on the row that did most for it, in case the rows are parted later."""
        if self.match_winners or not (names := self._reached(goal)):
            return ()
        ranked = sorted(self.rows, key=lambda row: row.match_wins)
        best = {row.name: row for row in ranked if row.name in names}.values()
        self._keep(replace(row, took_match=row in best) for row in self.rows)
        return (MatchWon(names),)

    def go_on_to(self, goal: int) -> None:
        """Begin a new match, unless the one under way is undecided and still short of `goal`."""
        if goal == 0 or self.match_winners or self._reached(goal):
            self._keep(replace(row, match_wins=0, took_match=False) for row in self.rows)

    def begin_game(self, goal: int) -> None:
        self.go_on_to(goal)
        self._keep(replace(row, last_score=None) for row in self.rows)
        self.lineup = Lineup(())

    def evening(self, goal: int) -> Evening | None:
        evening = self._sum_up(goal)
        if not evening.standings:
            return None
        if goal and not self.match_winners:
            return replace(evening, overall=self._sum_up(0).standings)
        return evening

    def _sum_up(self, goal: int) -> Evening:
        return sum_up(
            Entrant(row.name, row.match_wins if goal else row.wins, row.tally, row.bot)
            for row in self._shown.values()
        )

    def offer(self, seats: Seats) -> LevelOffer | None:
        level = self.streak_level
        if level is None or level != _bot_level(seats) or level == LADDER[-1]:
            return None
        ready = [seat.name for seat in seats if self.of(seat.name).streak >= STREAK]
        return LevelOffer(ready[0], LADDER[LADDER.index(level) + 1]) if ready else None


def _moves_by_holder(record: Record) -> dict[Holder, list[Event]]:
    moves = defaultdict(list)
    for event, author in zip(record.events, authors(record), strict=True):
        if author and not author.proxy:
            moves[author.holder].append(event)
    return moves


def _summed(rows: Iterable[Row], key: str) -> Iterable[Row]:
    """One row for each value of the field `key`, in order of first appearance."""
    sums: dict[str, Row] = {}
    for row in rows:
        value = getattr(row, key)
        sums[value] = sums[value] + row if value in sums else row
    return sums.values()


def _bot_level(seats: Seats) -> Level | None:
    levels = [seat.level for seat in seats if seat.level and not seat.leaving]
    return max(levels, key=LADDER.index, default=None)
