"""The parts that hold a table's state, each built on those before it."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from stirfry.protocol.events import Events, Won
from stirfry.server.engine import Dealer
from stirfry.server.table import pause
from stirfry.server.table.arrivals import Arrivals
from stirfry.server.table.asking import Asking
from stirfry.server.table.joining import Joining
from stirfry.server.table.ownership import Ownership
from stirfry.server.table.people import People
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import Saved, Setup, secret
from stirfry.server.table.scoreboard import Scoreboard
from stirfry.server.table.seating import Seating
from stirfry.server.table.seats import GRACE, HireGuest, Seats


class Parts:
    def __init__(
        self, saved: Saved, clock: Callable[[], float], hire: HireGuest, dealer: Dealer | None
    ) -> None:
        self.setup = setup = saved.setup
        seed = setup.venue.seed
        self._random = (
            random.SystemRandom() if seed is None else random.Random(f"{seed}/{saved.rev}")
        )
        self.people = people = People(setup)
        self.seats = seats = Seats(setup, people, hire, clock())
        self.ownership = ownership = Ownership(setup, people, seats, clock())
        self.scoreboard = Scoreboard(people, seats)
        self.referee = referee = Referee(saved, seats, clock, dealer or self._random.sample)
        self.arrivals = Arrivals(saved, seats, referee)
        self.seating = seating = Seating(setup, people, seats, referee, hire)
        self.joining = Joining(people, seats, referee, seating, ownership)
        self.asking = Asking(people, seats, referee, seating, ownership)

    def amend(self, **fields: object) -> None:
        """Change what no part holds."""
        self.setup = replace(self.setup, **fields)

    def gather(self) -> Setup:
        """Bring `setup` up to date with every part. It stays the same object if nothing changed."""
        referee = self.referee
        setup = replace(self.setup, settings=referee.settings, held=referee.pause is pause.BY_OWNER)
        setup = self.seats.saved_in(self.people.saved_in(setup), self.people)
        setup = self.ownership.saved_in(self.seating.saved_in(setup))
        if setup != self.setup:
            self.setup = setup
        return self.setup

    def deal(self) -> Events:
        """Raises Refusal."""
        settings = self.referee.settings
        self.seating.require_players()
        self.scoreboard.go_on_to(settings.match)
        self.referee.clear()
        events = self.seating.seat_for_deal()
        first = self.seats.first
        if first is None:
            first = self._random.randrange(len(self.seats))
        self.amend(start_with=None, game_id=secret(), reveal=settings.reveal)
        return self.referee.deal(first) + events

    @property
    def ready_to_deal(self) -> bool:
        """Whether the first game is to be dealt without being asked for."""
        wanted = self.setup.start_with
        expected = any(seat.expected for seat in self.seats)
        return wanted is not None and len(self.referee.present) >= wanted and not expected

    def next_change(self, after: float) -> float:
        """When time alone will next change something, the game's own clocks apart."""
        moments = [person.dropped_at + GRACE for person in self.seating.queue]
        moments.append(self.ownership.rescue_at)
        return min([self.arrivals.deadline(), *(moment for moment in moments if moment > after)])

    def follow_up(self, events: Events) -> Events:
        """`events`, and all that follows from them by itself."""
        referee, now = self.referee, self.referee.clock()
        self.joining.forget_surplus()
        self.ownership.review(now)
        if granted := self.asking.review():
            events += granted
            self.ownership.review(now)
        events += self.arrivals.review()
        referee.review_pause(self.ownership.attended)
        events += self.seating.review_stand_ins() + referee.settle_race()
        while played_out := referee.play_out():
            events += played_out
        if referee.game and any(isinstance(event, Won) for event in events):
            history, goal = [*referee.opening, *events], referee.settings.match
            events += self.scoreboard.count(referee.game, history, self.setup.reveal, goal)
            events += self.seating.review_stand_ins()
        return events
