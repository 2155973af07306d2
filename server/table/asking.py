"""Asking for another's seat, or to be oneself again after losing a token."""

from stirfry.protocol.events import Events, Presence, Renamed
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import SeatRequest
from stirfry.server.table.ownership import Ownership
from stirfry.server.table.people import Occupant, People, Person
from stirfry.server.table.referee import Referee
from stirfry.server.table.seating import Seating
from stirfry.server.table.seats import Seats


class Asking:
    """Methods return the events that they cause. One that raises Refusal has changed nothing."""

    def __init__(
        self,
        people: People,
        seats: Seats,
        referee: Referee,
        seating: Seating,
        ownership: Ownership,
    ) -> None:
        self._people, self._seats, self._referee = people, seats, referee
        self._seating, self._ownership = seating, ownership
        self._wanted: dict[Person, Occupant] = {}

    @property
    def requests(self) -> list[SeatRequest]:
        """Of those who are here. Another's is kept for their return."""
        return [
            SeatRequest(person.name, wanted.name, wanted is person.namesake)
            for person, wanted in self._wanted.items()
            if person.guest
        ]

    def namesake_of(self, person: Person) -> Person | None:
        """Whom this person could claim to be."""
        namesake = person.namesake
        return namesake if namesake and not self._obstacle(person, namesake) else None

    def _obstacle(self, person: Person, wanted: Occupant) -> Reason | None:
        own, seat = self._seats.of(person), self._seats.of(wanted)
        if wanted is person.namesake:
            if own and seat and self._referee.playing:  # One person cannot hold two hands.
                return Reason.SEATED
            return Reason.NOT_VACANT if wanted.guest or (seat and seat.expected) else None
        if own:
            return Reason.SEATED
        return None if seat and (seat.vacant or seat.level) else Reason.NOT_VACANT

    def ask(self, person: Person, name: str) -> None:
        wanted = self._people.named(name) or self._seats.named(name).occupant
        if obstacle := self._obstacle(person, wanted):
            raise Refusal(obstacle)
        self._wanted[person] = wanted

    def answer(self, name: str, approve: bool, by: Person) -> Events:
        person = self._people.named(name)
        if person is None or person.guest is None or person not in self._wanted:
            raise Refusal(Reason.NOBODY)
        if approve:
            return self._grant(person, for_good=by not in self._ownership.minders)
        del self._wanted[person]
        return (Presence(name, "declined"),)

    def review(self) -> Events:
        """Drop what can no longer be granted, and grant what there is nobody else to ask about."""
        self._wanted = {
            person: wanted
            for person, wanted in self._wanted.items()
            if person in self._people and not self._obstacle(person, wanted)
        }
        ownership = self._ownership
        person = ownership.rescuer or ownership.owner
        if person is None or person.guest is None or person not in self._wanted:
            return ()
        if ownership.rescuer or self._wanted[person] is person.namesake:
            ownership.distrust(person)
        return self._grant(person, for_good=person not in ownership.minders) + self.review()

    def _grant(self, person: Person, for_good: bool) -> Events:
        """Unless `for_good`, the old token can undo it."""
        wanted = self._wanted.pop(person)
        if person.namesake and wanted is person.namesake:
            return self._recognise(person, person.namesake, for_good)
        seat = self._seats.named(wanted.name)
        if for_good and seat.person:
            self._ownership.give_up(seat.person)
        return self._seating.swap(seat, person, seat.lender or (None if for_good else seat.person))

    def _recognise(self, double: Person, person: Person, for_good: bool) -> Events:
        """`double` turns out to be `person`."""
        seating, spare, seat = self._seating, self._seats.of(double), self._seats.of(person)
        person.absorb(double, for_good=for_good and person is not self._ownership.hosting)
        double.disconnect()
        self._ownership.hand_over(double, person)
        self._ownership.greet(person)
        self._people.forget(double)
        if seat:
            seat.take_up()
            self._referee.welcome_back(seat)
            if spare:
                seating.remove(spare)
        elif spare:
            seating.swap(spare, person, spare.lender)
        elif lent := next((seat for seat in self._seats if seat.lender is person), None):
            seating.swap(lent, person)
        else:
            seating.queue_up(person, True)
        if person.guest:
            person.guest.start_afresh(welcome=True)
        return Renamed(person.name, double.name), Presence(person.name, "back")
