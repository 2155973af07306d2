"""Coming and going: hello, drops, goodbyes, kicks and names."""

from stirfry.protocol.events import Events, Presence, Renamed
from stirfry.protocol.messages import VERSIONS, Hello
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.text import clean_name
from stirfry.server.table.guests import Guest, Outlet
from stirfry.server.table.ownership import Ownership
from stirfry.server.table.people import People, Person
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import (
    Setup,
    knock_token,
    password_digest,
    same_secret,
    secret,
    token_hash,
)
from stirfry.server.table.seating import Seating
from stirfry.server.table.seats import Seats

MAX_WATCHERS, MAX_SCREENS = 200, 16
SHORTEST_KNOCK = 16  # Characters. Two clients could hit on the same shorter one.


class Joining:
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
        self.screens: list[Guest] = []

    @property
    def watchers(self) -> list[Person]:
        """Those who are here without a seat."""
        seated = {seat.occupant for seat in self._seats}
        return [person for person in self._people if person.guest and person not in seated]

    def reserve(self, name: str, token: str) -> None:
        """Keep the owner's place for the hosting player, and a seat if one is to be had."""
        person = Person(self._seating.free_name(name), token_hash=token_hash(token))
        self._people.add(person)
        if not (self._referee.playing or self._seats.full):
            self._seats.add(person).expect(self._referee.clock())
        self._ownership.reserve(person)

    def join(self, outlet: Outlet, hello: Hello, setup: Setup) -> tuple[Guest, Events]:
        if not set(hello.versions) & set(VERSIONS):
            raise Refusal(Reason.VERSION)
        token = hello.token
        if token is None:
            digest = password_digest(setup.id, hello.password or "")
            if setup.password is not None and not same_secret(setup.password, digest):
                raise Refusal(Reason.PASSWORD)
            if hello.screen:
                return self._add_screen(outlet), ()
            knock = hello.knock or ""
            token = knock_token(setup.key, knock) if len(knock) >= SHORTEST_KNOCK else secret()
        guest = Guest(outlet, outlet, token)
        if person := self._people.holder(token):
            return guest, self._come_back(person, guest, token, bool(hello.just_watch))
        if hello.token is not None:
            raise Refusal(Reason.BAD_TOKEN)
        return guest, self._come_in(hello, guest, token)

    def _add_screen(self, outlet: Outlet) -> Guest:
        if len(self.screens) >= MAX_SCREENS:
            raise Refusal(Reason.GALLERY_FULL)
        self.screens.append(Guest(outlet, outlet))
        return self.screens[-1]

    def _come_in(self, hello: Hello, guest: Guest, token: str) -> Events:
        name = self._seating.free_name(hello.name)
        namesake = self._people.named_like(clean_name(hello.name))
        watches = hello.watch or hello.just_watch
        if watches:
            self._require_room_to_watch()
        elif self._referee.playing:
            raise Refusal(
                Reason.SEAT_KEPT if namesake and not namesake.here else Reason.IN_PROGRESS
            )
        else:
            self._seating.make_room(Reason.FULL)
        person = Person(name, guest=guest, token_hash=token_hash(token), namesake=namesake)
        self._people.add(person)
        return () if watches else self._seating.sit_down(person)

    def _require_room_to_watch(self) -> None:
        if len(self.watchers) >= MAX_WATCHERS:
            raise Refusal(Reason.GALLERY_FULL)

    def _come_back(self, person: Person, guest: Guest, token: str, just_watch: bool) -> Events:
        if not (person.guest or person.results.tally or self._matters(person)):
            self._require_room_to_watch()
        events = self._expose_claimant(person) if token_hash(token) == person.old_hash else ()
        was_here = person.guest
        if was_here:
            was_here.dismiss(Reason.REPLACED)
        person.connect(guest)
        self._ownership.greet(person)
        for other in self._people:
            if other.namesake is person:
                other.set_namesake(None)

        if seat := self._seats.of(person):
            if not was_here:
                events += (Presence(person.name, "joined" if seat.expected else "back"),)
                self._referee.welcome_back(seat)
            if not (seat.covered and seat.leaving):  # Else they came to watch, and still do.
                seat.take_up()
        elif seat := next((seat for seat in self._seats if seat.lender is person), None):
            events += self._seating.swap(seat, person)
        if just_watch:
            events += self._seating.sit(person, False)
            if seat and self._referee.playing:
                seat.cover()
        return events + self._seating.rotate()

    def _expose_claimant(self, person: Person) -> Events:
        claimant = person.split(self._seating.free_name(person.name))
        self._people.add(claimant)
        self._ownership.trust(person)
        if claimant.guest:
            claimant.guest.start_afresh(welcome=False)
        return (Renamed(claimant.name, person.name),)

    def _matters(self, person: Person) -> bool:
        return person in self._needed()

    def _needed(self) -> list[Person | None]:
        """Those whom the table may not forget."""
        seated = [each for seat in self._seats for each in (seat.person, seat.lender)]
        return [self._ownership.hosting, self._ownership.keeper, *seated]

    def forget_surplus(self) -> None:
        self._people.forget_surplus(self._needed())

    def drop(self, guest: Guest) -> Events:
        guest.dismiss()
        now = self._referee.clock()
        if (person := self._people.behind(guest)) is None:
            self.screens = [screen for screen in self.screens if screen is not guest]
            return ()
        person.disconnect(now)
        if (seat := self._seats.of(person)) is None:
            return ()
        if not seat.covered:
            seat.wait(now)
        return (Presence(person.name, "away"),)

    def leave(self, guest: Guest) -> Events:
        """A drop on purpose: nobody waits for them, and the table passes on."""
        person, referee = self._people.behind(guest), self._referee
        self.drop(guest)
        if person is None:
            return ()
        person.disconnect()
        self._ownership.give_up(person)
        seat = self._seats.of(person)
        if seat is None:
            self._seating.queue_up(person, False)
        elif referee.game is None:
            self._seating.unseat(seat, None)
        elif referee.settings.stand_ins or len(self._seats.people_here) > 1:
            seat.stop_waiting()
        if not (person.results.wins or self._matters(person)):
            self._people.forget(person)
        return (Presence(person.name, "left"),) if seat else ()

    def kick(self, name: str, by: Person) -> Events:
        person, ownership = self._people.named(name), self._ownership
        seat = self._seats.of(person) if person else self._seats.named(name)
        if by in ownership.minders and (person or self._referee.playing):
            raise Refusal(Reason.RESCUER)
        if person and person in (by, ownership.hosting):
            raise Refusal(Reason.KEEPS_SEAT)
        if person:
            if person.guest:
                person.guest.dismiss(Reason.KICKED)
            person.disconnect()
            self._people.ban(person)
        events: Events = (Presence(name, "kicked"),)
        if seat and not self._referee.playing:
            self._seating.remove(seat)
        elif seat and person:
            events += self._seating.finish_with_bot(seat)
        elif seat:  # A bot finishes its own hand.
            seat.set_leaving(True)
        return events

    def rename(self, person: Person, typed: str) -> Events:
        was = person.name
        person.rename(self._seating.free_name(typed, person))
        return (Renamed(person.name, was),) if person.name != was else ()
