"""At a table that has just moved: hands come back, and then the missing cards are dealt."""

import math

from stirfry.protocol.cards import Cards
from stirfry.protocol.events import Events
from stirfry.server.engine.succession import bring_back, deal_again
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import Saved
from stirfry.server.table.seats import GRACE, Seat, Seats


class Arrivals:
    def __init__(self, saved: Saved, seats: Seats, referee: Referee) -> None:
        self._seats, self._referee = seats, referee
        now = referee.clock()
        self._ends = now + GRACE
        for seat, seconds in zip(seats, saved.waits, strict=False):
            if seat.person:
                seat.wait(now - GRACE + seconds)

    def bring(self, seat: Seat | None, hand: Cards | None) -> None:
        game = self._referee.game
        if game and game.undealt and seat and hand is not None:
            self._referee.take((bring_back(game, self._seats.index(seat), hand), ()))

    def review(self) -> Events:
        """Deal once all are back, or waited for long enough, or the game is told to go on."""
        referee, now = self._referee, self._referee.clock()
        if not (referee.game and referee.game.undealt):
            return ()
        for seat in self._seats:
            if seat.grace_ends is not None and now >= seat.grace_ends:
                seat.stop_waiting()
        if referee.pause and self._graces() and now < self._ends:
            return ()
        return referee.take(deal_again(referee.game, referee.dealer))

    def deadline(self) -> float:
        game = self._referee.game
        return min([self._ends, *self._graces()]) if game and game.undealt else math.inf

    def _graces(self) -> list[float]:
        return [seat.grace_ends for seat in self._seats if seat.grace_ends is not None]
