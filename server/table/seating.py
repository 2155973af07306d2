"""Into seats and out of them: the queue, bots, substitutes and stand-ins."""

from msgspec.structs import replace

from stirfry.protocol.events import Events, Presence, StoodUp, TookSeat
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MAX_PLAYERS, MIN_PLAYERS
from stirfry.protocol.talk import BOT_NAMES
from stirfry.protocol.text import clean_name, unique_name
from stirfry.protocol.view import Level
from stirfry.server.table.people import Occupant, People, Person, SeatedBot
from stirfry.server.table.referee import Referee
from stirfry.server.table.saved import NO_RESULTS, Results, Setup
from stirfry.server.table.seats import HireGuest, Seat, Seats

STAND_IN: Level = "normal"


class Seating:
    """Methods return the events that they cause. One that raises Refusal has changed nothing."""

    def __init__(
        self, setup: Setup, people: People, seats: Seats, referee: Referee, hire: HireGuest
    ) -> None:
        self._people, self._seats, self._referee, self._hire = people, seats, referee, hire
        self._queue = [people[index] for index in setup.queue]
        self._made_way: list[Person] = []  # Since the last deal.

    def saved_in(self, setup: Setup) -> Setup:
        places = (self._people.index(person) for person in self.queue)
        return replace(setup, queue=tuple(place for place in places if place is not None))

    def free_name(self, typed: str, whose: Person | None = None) -> str:
        if not (name := clean_name(typed)):
            raise Refusal(Reason.NO_NAME)
        everyone = [*self._people, *(seat.occupant for seat in self._seats)]
        return unique_name(name, [each.name for each in everyone if each is not whose])

    # The three ways in which a seat changes

    def sit_down(self, person: Person, why: str | None = None) -> Events:
        self._seats.add(person)
        self._arrive(person)
        return (Presence(person.name, "joined", why),)

    def remove(self, seat: Seat, why: str | None = None) -> None:
        """Only between games. `why` is for a person who did not choose it."""
        self._referee.release(seat)
        self._seats.remove(seat)
        self._depart(seat.occupant, why)

    def swap(self, seat: Seat, occupant: Occupant, lender: Person | None = None) -> Events:
        """The seat goes to `occupant`, with its hand and score if a game is on."""
        old = seat.occupant
        self._referee.release(seat)
        seat.give_to(occupant, len(self._referee.opening), lender)
        self._referee.welcome_back(seat)
        self._depart(old, "replaced")
        if isinstance(occupant, Person):
            self._arrive(occupant)
        return (TookSeat(occupant.name, old.name),)

    def _arrive(self, person: Person) -> None:
        self.queue_up(person, False)
        person.set_unseated(None)
        if person.guest:
            person.guest.start_afresh(welcome=True)

    def _depart(self, occupant: Occupant, why: str | None) -> None:
        if isinstance(occupant, Person):
            occupant.set_unseated(why)
            if occupant.guest:
                occupant.guest.start_afresh(welcome=False)
        elif occupant.guest:
            occupant.guest.dismiss()

    # The queue

    @property
    def queue(self) -> list[Person]:
        """It holds absent people too, so that their place is kept."""
        return self._queue

    @property
    def hopefuls(self) -> list[Person]:
        """The queue, less those who are away or seem to be."""
        return [person for person in self._queue if person.here]

    def queue_up(self, person: Person, on: bool) -> None:
        if on and person not in self._queue:
            self._queue.append(person)
        elif not on and person in self._queue:
            self._queue.remove(person)

    def sit(self, person: Person, on: bool) -> Events:
        seat = self._seats.of(person)
        if seat is None:
            self.queue_up(person, on)
            person.set_unseated(None)
            return ()
        if on and not (seat.leaving or seat.covered):
            raise Refusal(Reason.SEATED)
        seat.set_leaving(not on)
        return self.wake(seat) if on else self.rotate()

    def unseat(self, seat: Seat, why: str | None) -> None:
        """Take the seat of someone who may still want one, and queue them for the next."""
        self.remove(seat, why)
        if seat.person and not seat.leaving:
            self.queue_up(seat.person, True)

    def make_room(self, otherwise: Reason) -> None:
        if self._seats.full:
            if not (vacant := [seat for seat in self._seats if seat.vacant]):
                raise Refusal(otherwise)
            self.unseat(min(vacant, key=lambda seat: seat.grace_ends or 0), "replaced")

    def rotate(self) -> Events:
        """Between games: those who asked to stand up do, and the queue fills the free seats."""
        self._queue = [person for person in self._queue if person in self._people]
        if self._referee.playing:
            return ()
        events: Events = ()
        for seat in [seat for seat in self._seats if seat.leaving and seat.person]:
            self.remove(seat)
            events += (StoodUp(seat.name),)
        if self._referee.game is None:  # Until then, a finished game stays up for its recap.
            for seat in [seat for seat in self._seats if seat.leaving]:
                self.remove(seat)
                events += (Presence(seat.name, "left"),)
        for person in self.hopefuls[: MAX_PLAYERS - len(self._seats)]:
            events += self.sit_down(person, "sat_down")
        return events

    @property
    def _staying(self) -> list[Seat]:
        return [seat for seat in self._seats if not (seat.vacant or seat.leaving)]

    def require_players(self) -> None:
        if len(self._staying) + len(self.hopefuls) < MIN_PLAYERS:
            raise Refusal(Reason.TOO_FEW)

    def seat_for_deal(self) -> Events:
        """The absent lose their seats, and the queue gets those and then the bots'."""
        events: Events = ()
        for person in self._people:
            if person.guest and person not in self._made_way:
                person.set_unseated(None)  # They have been told, and it is old news.
        self._made_way.clear()
        for seat in [seat for seat in self._seats if seat.vacant]:
            self.unseat(seat, "missed_deal")
            events += (Presence(seat.name, "left", "missed_deal"),)
        events += self.rotate()
        bots = [seat for seat in self._seats if seat.level]
        for person, seat in zip(self.hopefuls, reversed(bots), strict=False):
            events += self.swap(seat, person)
        return events

    def last_place(self) -> Seat | None:
        """The loser of the last game, if a deal would leave somebody else waiting."""
        people = [seat for seat in self._staying if seat.person]
        waiting = self.hopefuls[MAX_PLAYERS - len(people) :]
        if self._referee.playing or all(person in self._made_way for person in waiting):
            return None
        scores = {seat: seat.last_score for seat in people if seat.last_score is not None}
        return min(scores, key=scores.__getitem__, default=None)

    def make_way(self) -> Events:
        seat = self.last_place()
        if seat is None or (loser := seat.person) is None:
            raise Refusal(Reason.NO_QUEUE)
        events = self.swap(seat, next(p for p in self.hopefuls if p not in self._made_way))
        loser.set_unseated("made_way")
        self.queue_up(loser, True)
        self._made_way.append(loser)
        return events

    def move_seat(self, name: str, to: int) -> None:
        self._seats.move(self._seats.named(name), to)
        self._referee.abandon()

    # Bots

    def _bot(self, level: Level, name: str = "", results: Results = NO_RESULTS) -> SeatedBot:
        names = [self.free_name(name) for name in BOT_NAMES]
        name = name or min(names, key=lambda name: name not in BOT_NAMES)
        return SeatedBot(name, results, self._hire(level), level=level)

    def add_bot(self, level: Level) -> Events:
        self.make_room(Reason.NO_ROOM)
        return (Presence(self._seats.add(self._bot(level)).name, "joined"),)

    def level_bots(self, level: Level) -> None:
        for seat in self._seats:
            if seat.level not in (None, level) and not seat.leaving:
                self._depart(seat.occupant, None)
                seat.give_to(self._bot(level, seat.name, seat.occupant.results), 0, seat.lender)

    def finish_with_bot(self, seat: Seat) -> Events:
        events = self.swap(seat, self._bot(STAND_IN))
        seat.set_leaving(True)
        return events

    # Stand-ins

    def cover(self, name: str) -> None:
        seat = self._seats.named(name)
        if seat.level or seat.stand_in:
            raise Refusal(Reason.A_BOT)
        seat.cover()

    def wake(self, seat: Seat) -> Events:
        """Its person has acted, so they play for themselves again."""
        if not seat.covered:
            return ()
        seat.take_up()
        seat.set_leaving(False)
        self._referee.welcome_back(seat)
        return (Presence(seat.name, "back"),)

    def review_stand_ins(self) -> Events:
        referee = self._referee
        events: Events = ()
        for seat in self._seats:
            given_up = seat.absent and seat.grace_ends is None and referee.settings.stand_ins
            if not (referee.playing and (seat.covered or given_up)):
                seat.end_stand_in()
            elif seat.stand_in is None and (seat.covered or not referee.pause):
                seat.start_stand_in(self._hire(STAND_IN))
                events += (Presence(seat.name, "stand_in", None if seat.absent else "idle"),)
        return events
