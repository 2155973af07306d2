"""The whole state of a running table, and the setup in which it is saved."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from stirfry.server.engine import Dealer
from stirfry.server.table.audience import Audience
from stirfry.server.table.authority import Authority
from stirfry.server.table.guests import Guest
from stirfry.server.table.passes import Passes
from stirfry.server.table.pauses import BY_OWNER
from stirfry.server.table.people import Occupant, People, Person
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import Saved
from stirfry.server.table.scoreboard import Scoreboard
from stirfry.server.table.seats import HireGuest, Seats
from stirfry.server.table.versions import with_lineup


class TableState:
    def __init__(
        self, saved: Saved, clock: Callable[[], float], hire: HireGuest, dealer: Dealer | None
    ) -> None:
        self.setup = setup = saved.setup
        self.clock, self.hire = clock, hire
        seed = setup.venue.seed
        self.random = (
            random.SystemRandom() if seed is None else random.Random(f"{seed}/{saved.rev}")
        )
        self.people = People(setup)
        self.passes = Passes(setup, self.people)
        self.seats = Seats(setup, self.people, hire, clock())
        self.scoreboard = Scoreboard(with_lineup(saved))
        self.authority = Authority(setup, self.people, self.seats, clock)
        self.referee = Referee(saved, self.seats, clock, dealer or self.random.sample)
        self.audience = Audience(self.people, self.referee, clock)
        self.queue = [self.people[index] for index in setup.queue]  # Absent people keep a place.
        self.asked_for: dict[Person, Occupant] = {}  # Whose seat or name each asker wants.
        self.nudged_at: dict[Person, float] = {}
        self.screens: list[Guest] = []

    @property
    def watchers(self) -> list[Person]:
        """The people who are connected and have no seat."""
        seated = {seat.occupant for seat in self.seats}
        return [person for person in self.people if person.guest and person not in seated]

    def forget(self, person: Person) -> None:
        """Their token stops working. Their results stay on the scoreboard."""
        self.people.forget(person)
        self.queue = [each for each in self.queue if each is not person]
        self.asked_for.pop(person, None)
        if seat := self.seats.owed_to(person):
            seat.owed_to = None

    def amend(self, **fields: object) -> None:
        """Change the fields of the setup that no part holds."""
        self.setup = replace(self.setup, **fields)

    def gather(self) -> None:
        """Bring `setup` up to date with every part. It stays the same object if nothing changed."""
        people = self.people
        setup = replace(
            self.seats.saved_in(people.saved_in(self.passes.saved_in(self.setup)), people),
            settings=self.referee.settings,
            held=self.referee.pause is BY_OWNER,
            queue=tuple(map(people.index, self.queue)),
            owner=people.index(self.authority.owner),
            hosting=people.index(self.authority.hosting),
            rows=self.scoreboard.rows,
            lineup=self.scoreboard.lineup.stints,
            streak_level=self.scoreboard.streak_level,
        )
        if setup != self.setup:
            self.setup = setup
