"""The taste tests at a table: who may answer the open claim, and what is told of the verdict.

`Race` does the arithmetic of one window. This ties it to the seats and the clock.
"""

from collections.abc import Callable

from msgspec.structs import replace

from stirfry.protocol.events import Late, Tasted, Untasted
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.server import engine
from stirfry.server.table.race import LATE_LIMIT, Race
from stirfry.server.table.seats import Seats


class Tasting:
    def __init__(self, seats: Seats, clock: Callable[[], float]) -> None:
        self._seats, self._clock = seats, clock
        self.race: Race | None = None
        self._answered: set[int] = set()  # The seats whose people answered this claim themselves.
        self._verdict: tuple[Race, int, float] | None = None  # The last race, who won, and when.

    def close(self) -> None:
        self.race, self._answered = None, set()

    def open(self, game: engine.Game, rev: int, length: float) -> None:
        """Give the open claim, if there is one, its full time. Earlier passes still count."""
        if game.claim is None:
            return
        seats = self._seats
        guests = {index: seats[index].player for index in engine.tasters(game)}
        trips = {i: g.outlet.round_trip if g and g.outlet else 0.0 for i, g in guests.items()}
        drawing = [index for index, guest in guests.items() if guest and guest.sends_shown]
        passed = self.race.passed if self.race else [i for i in trips if seats[i].passing]
        self.race = Race(rev, self._clock(), length, trips, drawing)
        for index in passed:
            self.race.note_pass(index)

    def withdraw(self, seat: int) -> None:
        """The seat changes hands, so its undecided taste must not be put down to the newcomer."""
        if self.race and self.race.reactions.pop(seat, None) is not None:
            self._answered.discard(seat)

    def note_shown(self, seat: int, rev: int) -> None:
        for race in (self.race, self._verdict and self._verdict[0]):
            if race and race.rev == rev:
                race.note_shown(seat, self._clock())

    def answer(self, seat: int, challenges: bool, chef: int, by_stand_in: bool) -> None:
        """Raises Refusal."""
        race, now = self.race, self._clock()
        if race is None:
            raise Refusal(Reason.NO_WINDOW)
        if seat not in race.credits:
            raise Refusal(Reason.OWN_DISCARD if seat == chef else Reason.CANNOT_TASTE)
        if not race.may_answer(seat):
            raise Refusal(Reason.ANSWERED)
        if not challenges:
            race.note_pass(seat)
        elif race.reaction(seat, now) <= race.length:
            race.note_challenge(seat, now)
        else:
            raise Refusal(Reason.STALE)
        if not by_stand_in:
            self._answered.add(seat)

    def decide(self, race: Race, game: engine.Game, dealer: engine.Dealer) -> engine.Step:
        """Close the window, and tell who gave no answer and how quick each taster was."""
        winner = race.winner
        game, (verdict, *rest) = engine.close_window(game, winner, dealer)
        silent = tuple(s for s in race.credits if self._seats[s].person and s not in self._answered)
        if isinstance(verdict, Untasted | Tasted):
            verdict = replace(verdict, unanswered=silent)
        if winner is not None and isinstance(verdict, Tasted):
            self._verdict = race, winner, self._clock()
            if winner in silent:
                verdict = replace(verdict, stand_in=True)
            elif (person := self._seats[winner].person) and not person.program:
                verdict = replace(verdict, ms=max(0, round(race.reactions[winner] * 1000)))
            rest += (race.margin(seat, winner) for seat in race.reactions if seat != winner)
        return game, (verdict, *rest)

    def time_latecomer(self, seat: int, rev: int) -> Late | None:
        """By how much a challenge missed, if it came just after the verdict on window `rev`."""
        if self._verdict is None:
            return None
        race, winner, decided = self._verdict
        if rev != race.rev or self._clock() > decided + LATE_LIMIT or not race.may_answer(seat):
            return None
        race.note_challenge(seat, self._clock())
        return race.margin(seat, winner)
