"""Who runs the table: its keeper, someone in their place, or at a deserted table a watcher."""

import math

from msgspec.structs import replace

from stirfry.server.table.people import People, Person
from stirfry.server.table.saved import Setup
from stirfry.server.table.seats import GRACE, Seats


class Ownership:
    def __init__(self, setup: Setup, people: People, seats: Seats, now: float) -> None:
        self._people, self._seats = people, seats
        self.keeper = people.at(setup.owner)  # The owner, unless absent.
        self.hosting = people.at(setup.hosting)
        # They came by their place with nobody's leave, so nothing that they do may be final.
        self.minders = [people[index] for index in setup.minders]
        self.rescue_at = now + GRACE
        self.rescuer: Person | None = None

    def saved_in(self, setup: Setup) -> Setup:
        index = self._people.index
        minders = tuple(i for i in map(index, self.minders) if i is not None)
        return replace(
            setup, owner=index(self.keeper), hosting=index(self.hosting), minders=minders
        )

    @property
    def owner(self) -> Person | None:
        """While the keeper is away, the first player present owns the table in their place."""
        keeper, seat = self.keeper, self._seats.of(self.keeper)
        if keeper and (keeper.guest or (seat and seat.expected)):
            return keeper
        return min(self._seats.people_here, key=self.minders.__contains__, default=keeper)

    @property
    def attended(self) -> bool:
        """Whether the owner is here, as they are whenever any player is."""
        return (owner := self.owner) is not None and owner.guest is not None

    def reserve(self, person: Person) -> None:
        self.keeper = self.hosting = person

    def greet(self, person: Person) -> None:
        """The hosting player always gets the table back."""
        if person is self.hosting:
            self.keeper = person

    def give_up(self, person: Person) -> None:
        if person is self.keeper:
            self.keeper = None

    def hand_over(self, old: Person, new: Person) -> None:
        if old is self.keeper:
            self.keeper = new
        self.minders = [new if minder is old else minder for minder in self.minders]

    def distrust(self, person: Person) -> None:
        if person not in self.minders:
            self.minders.append(person)

    def trust(self, person: Person) -> None:
        if person in self.minders:
            self.minders.remove(person)

    def review(self, now: float) -> None:
        """Fill a keeper's empty place, and name the rescuer once the table is long deserted."""
        if self.keeper not in self._people:
            self.keeper = next((p for p in self._seats.people_here if p not in self.minders), None)
        if self.keeper and self.keeper.guest and self.keeper not in self.minders:
            self.minders.clear()
        self.rescue_at = math.inf if self.attended else min(self.rescue_at, now + GRACE)
        watchers = (person for person in self._people if person.guest)
        self.rescuer = next(watchers, None) if now >= self.rescue_at and self._seats else None
