"""The two roles at a table: its owner, and whoever acts for an owner who is absent."""

import math
from collections.abc import Callable

from stirfry.server.table.people import People, Person
from stirfry.server.table.saved import Setup
from stirfry.server.table.seats import GRACE, Attendance, Seats

TRUSTED_AFTER = 600.0  # Seconds of acting for the owner, after which one may remove a person.


class Authority:
    def __init__(
        self, setup: Setup, people: People, seats: Seats, clock: Callable[[], float]
    ) -> None:
        self._people, self._seats, self._clock = people, seats, clock
        self.owner = people.at(setup.owner)
        self.hosting = people.at(setup.hosting)  # They always get the table back.
        self.in_charge: Person | None = None  # The owner, or whoever acts for them.
        self.rescuer: Person | None = None  # `in_charge`, if that is a deserted table's watcher.
        self.deserted_at = clock() + GRACE
        self.trusted_at = math.inf

    @property
    def attended(self) -> bool:
        """Whether the owner or any player is connected."""
        return bool((self.owner and self.owner.guest) or self._seats.people_here)

    @property
    def deserted(self) -> bool:
        return self._clock() >= self.deserted_at

    @property
    def shown_as_owner(self) -> Person | None:
        """Whom `room.owner` names. A rescuer has a field of their own."""
        return self.owner if self.rescuer else self.in_charge or self.owner

    @property
    def removal_waits(self) -> bool:
        return self._clock() < self.trusted_at < math.inf

    @property
    def removal_minutes(self) -> int:
        """How long that wait still is, rounded up."""
        return math.ceil((self.trusted_at - self._clock()) / 60 - 1e-9) if self.removal_waits else 0

    @property
    def next_minute(self) -> float:
        """When `removal_minutes` next falls."""
        return self.trusted_at - 60 * max(0, self.removal_minutes - 1)

    def is_true_owner(self, person: Person) -> bool:
        """Someone who was recognised as the owner without the owner's word is only acting."""
        return person is self.owner and not person.unproven

    def greet(self, person: Person) -> None:
        if person is self.hosting and not person.unproven:
            self.owner = person

    def review(self) -> None:
        """Fill the place of an owner who has quit, and decide who is in charge now."""
        now = self._clock()
        self.owner = self.owner or self._next_owner()
        self.deserted_at = math.inf if self.attended else min(self.deserted_at, now + GRACE)
        watchers = (person for person in self._people if person.guest)
        self.rescuer = next(watchers, None) if self.deserted and self._seats else None
        was, self.in_charge = self.in_charge, self.rescuer or self._owner_or_first_player()
        if self.in_charge is None or self.is_true_owner(self.in_charge):
            self.trusted_at = math.inf
        elif self.in_charge is not was:
            self.trusted_at = now + TRUSTED_AFTER

    def _owner_or_first_player(self) -> Person | None:
        owner, seat = self.owner, self._seats.of(self.owner)
        if owner and (owner.guest or (seat and seat.attendance is Attendance.EXPECTED)):
            return owner
        players = [person for person in self._settled() if person.guest] or self._seats.people_here
        return next(iter(players), None)

    def _next_owner(self) -> Person | None:
        """A player who has only dropped comes before any watcher who might sit down later."""
        players = self._settled()
        here = [person for person in players if person.guest]
        return next(iter(here or [p for p in players if not p.has_left]), None)

    def _settled(self) -> list[Person]:
        """The players whose seat and name no returning token can take back."""
        people = (seat.person for seat in self._seats if not seat.owed_to)
        return [person for person in people if person and not person.unproven]
