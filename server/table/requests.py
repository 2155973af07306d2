"""Who may ask for what, and which part of the table sees to it. Moves take a shorter way."""

from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol.events import Abandoned, Events, Nudged, Said
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.talk import LINES
from stirfry.protocol.text import clean
from stirfry.server.table import pause
from stirfry.server.table.configure import configured
from stirfry.server.table.guests import Guest
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import Person
from stirfry.server.table.seats import Seat

NUDGE_EVERY = 10.0


class Requests:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._referee, self._seats, self._ownership = parts.referee, parts.seats, parts.ownership
        self._nudged: dict[Person, float] = {}

    def carry_out(self, guest: Guest, request: wire.Request) -> Events:
        """The events that it causes. Raises Refusal, having changed nothing."""
        person = self._parts.people.behind(guest)
        if isinstance(request, wire.OwnerRequest):
            if person and person is self._ownership.owner:
                return self._as_owner(person, request)
            if person and person is self._ownership.rescuer:
                return self._as_rescuer(person, request)
            raise Refusal(Reason.NOT_OWNER)
        if person:
            return self._as_person(person, request)
        if guest.outlet:
            raise Refusal(Reason.SCREEN)
        return self._as_bot(guest, request)

    def _as_person(self, person: Person, request: wire.Request) -> Events:
        parts = self._parts
        match request:
            case wire.Chat():
                return _said(person.name, request)
            case wire.Rename(name=name):
                return parts.joining.rename(person, name)
            case wire.Nudge():
                return self._nudge(person)
            case wire.Sit(on=on):
                return parts.seating.sit(person, on)
            case wire.AskSeat(name=name):
                parts.asking.ask(person, name)
            case wire.GoOn():
                self._go_on(person)
            case wire.Ready(on=on):
                self._seat_of(person).set_ready(on)
            case wire.AutoPass(on=on):
                return self._referee.pass_until_turn(self._seats.index(self._seat_of(person)), on)
        return ()

    def _seat_of(self, person: Person) -> Seat:
        if (seat := self._seats.of(person)) is None:
            raise Refusal(Reason.WATCHING)
        return seat

    def _as_bot(self, guest: Guest, request: wire.Request) -> Events:
        """A stand-in says nothing: it would speak under a person's name."""
        seat = self._seats.played_by(guest)
        if not (isinstance(request, wire.Chat) and seat and seat.level):
            return ()
        if request.taunt not in LINES:
            return _said(seat.name, request)
        line = Said(seat.name, LINES[request.taunt], request.taunt)
        return (line,) if self._referee.settings.talk else ()

    def _as_rescuer(self, person: Person, request: wire.OwnerRequest) -> Events:
        if not isinstance(request, wire.Abandon):
            raise Refusal(Reason.NOT_OWNER)
        events = self._as_owner(person, request)
        self._ownership.distrust(person)
        return events

    def _as_owner(self, owner: Person, request: wire.OwnerRequest) -> Events:
        parts = self._parts
        if isinstance(request, wire.Start | wire.MoveSeat | wire.AddBot | wire.MakeWay):
            self._referee.require_game(False)
        elif isinstance(request, wire.PauseGame | wire.Abandon | wire.StandIn):
            self._referee.require_game()
        match request:
            case wire.Start():
                return parts.deal()
            case wire.Configure():
                self._configure(request)
            case wire.MoveSeat(name=name, to=to):
                parts.seating.move_seat(name, to)
            case wire.Kick(name=name):
                return parts.joining.kick(name, by=owner)
            case wire.AddBot(level=level):
                return parts.seating.add_bot(level)
            case wire.AnswerSeat(name=name, approve=approve):
                return parts.asking.answer(name, approve, by=owner)
            case wire.StandIn(name=name):
                parts.seating.cover(name)
            case wire.MakeWay():
                return parts.seating.make_way()
            case wire.PauseGame():
                self._referee.hold()
            case wire.Abandon():
                self._referee.abandon()
                return (Abandoned(),)
            case wire.SwitchWeb(on=on):
                parts.amend(venue=replace(parts.setup.venue, web=on))
        return ()

    def _configure(self, change: wire.Configure) -> None:
        """What cannot alter a game's result may change during one: the exit from a long wait."""
        rules = change.target, change.variants, change.reveal, change.match
        if any(each is not None for each in (*rules, change.first, change.bot_level)):
            self._referee.require_game(False)
        old = self._referee.settings
        settings = configured(old, change)
        if change.first is not None:
            self._seats.pick_first(self._seats.named(change.first) if change.first else None)
        if change.bot_level:
            self._parts.seating.level_bots(change.bot_level)
        if settings.match != old.match:
            self._parts.scoreboard.go_on_to(settings.match)
        self._referee.configure(settings)

    def _go_on(self, person: Person) -> None:
        owns = person is self._ownership.owner
        if not (owns or self._seats.of(person)):
            raise Refusal(Reason.WATCHING)
        if self._referee.pause is None:
            raise Refusal(Reason.NOT_PAUSED)
        if self._referee.pause is pause.BY_OWNER and not owns:
            raise Refusal(Reason.NOT_OWNER)
        self._referee.go_on()

    def _nudge(self, by: Person) -> Events:
        now = self._referee.clock()
        awaited = [seat.person for seat in self._referee.awaited() if not seat.stand_in]
        people = [person for person in awaited if person and person is not by]
        if not people:
            raise Refusal(Reason.NO_WAIT)
        self._nudged = {p: when for p, when in self._nudged.items() if now < when + NUDGE_EVERY}
        if not (people := [person for person in people if person not in self._nudged]):
            raise Refusal(Reason.JUST_NUDGED)
        self._nudged |= dict.fromkeys(people, now)
        return (Nudged(by.name, tuple(person.name for person in people)),)


def _said(name: str, chat: wire.Chat) -> Events:
    if chat.taunt in wire.TAUNTS:
        return (Said(name, wire.TAUNTS[chat.taunt], chat.taunt),)
    return (Said(name, text),) if (text := clean(chat.text)) else ()
