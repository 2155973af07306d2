"""Coming and going: joining, dropping, watching, bots and stand-ins."""

from collections.abc import Callable

from stirfry.protocol.events import Change, Events, Presence
from stirfry.protocol.messages import VERSIONS, Hello, Refused, Welcome
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Level
from stirfry.server.table.guests import Guest, Outlet, Seat, same_secret
from stirfry.server.table.match import GRACE, Match
from stirfry.server.table.saved import Setup, password_digest, secret
from stirfry.server.table.telling import STAND_IN

MAX_SPECTATORS = 200


class Seating:
    """Methods return the events that they cause. One that raises Refusal has changed nothing."""

    def __init__(self, match: Match, hire: Callable[[str, Level], Guest]) -> None:
        self.match = match
        self.roster = match.roster
        self.hire = hire
        self.unwelcomed: list[Guest] = []  # A token goes out only once it is saved.
        for seat in self.roster.seats:
            if seat.level:
                seat.guest = self._bot_for(seat, seat.level)
            else:
                seat.grace_ends = match.clock() + GRACE

    def _bot_for(self, seat: Seat, level: Level) -> Guest:
        guest = self.hire(seat.name, level)
        guest.seat = seat
        return guest

    def welcome(self, setup: Setup) -> None:
        for guest in self.unwelcomed:
            token = guest.seat.token if guest.seat else None
            guest.inbox.send(Welcome(VERSIONS[-1], setup.id, token))
        self.unwelcomed.clear()

    def join(self, line: Outlet, hello: Hello, setup: Setup) -> tuple[Guest, Events]:
        roster = self.roster
        if not set(hello.versions) & set(VERSIONS):
            raise Refusal(Reason.VERSION)
        if hello.token is not None:
            guest = Guest("", line, line)
            return guest, self._seat(guest, roster.seat_for(hello.token), "back")
        digest = password_digest(setup.id, hello.password or "")
        if setup.password is not None and not same_secret(setup.password, digest):
            raise Refusal(Reason.PASSWORD)

        guest = Guest(roster.free_name(hello.name), line, line)
        if hello.watch:
            if len(roster.spectators) >= MAX_SPECTATORS:
                raise Refusal(Reason.GALLERY_FULL)
            roster.spectators.append(guest)
            self.unwelcomed.append(guest)
            return guest, ()
        if self.match.playing:
            raise Refusal(Reason.IN_PROGRESS)
        self._make_room(Reason.FULL)
        seat = roster.add(Seat(roster.free_name(hello.name), secret()))
        return guest, self._seat(guest, seat, "joined")

    def _make_room(self, otherwise: Reason) -> None:
        if self.roster.full:
            if not (vacant := self.roster.vacant()):
                raise Refusal(otherwise)
            # Whoever has been gone longest makes way, and the hosting player last of all.
            self.remove(min(vacant, key=lambda seat: (seat.hosting, seat.grace_ends or 0)))

    def _seat(self, guest: Guest, seat: Seat, change: Change) -> Events:
        roster, match = self.roster, self.match
        replaced = seat.guest
        if replaced:
            dismiss(replaced, Reason.REPLACED)
        else:
            match.welcome_back(roster.seats.index(seat))
        if guest in roster.spectators:
            roster.stop_watching(guest)
        if seat.expected:
            change = "joined"
        seat.guest, seat.grace_ends, seat.expected = guest, None, False
        guest.name, guest.seat, guest.new = seat.name, seat, True
        if seat.hosting or roster.keeper is None:
            roster.keeper = seat
        self._end_stand_in(seat)
        self._forget_requests(seat)
        self.unwelcomed.append(guest)
        return () if replaced else (Presence(seat.name, change),)

    def _forget_requests(self, seat: Seat) -> None:
        for spectator in self.roster.spectators:
            if spectator.asks_for is seat:
                spectator.asks_for = None

    def depart(self, guest: Guest, on_purpose: bool) -> Events:
        roster, seat = self.roster, guest.seat
        dismiss(guest)
        if seat is None:
            roster.stop_watching(guest)
            return ()
        seat.guest, seat.ready, seat.grace_ends = None, False, self.match.clock() + GRACE
        self.match.alone_by_choice = False
        if on_purpose and self.match.game is None:
            self.remove(seat)
        elif on_purpose and seat is roster.keeper:
            roster.keeper = next(iter(roster.people), None)
        return (Presence(seat.name, "left" if on_purpose else "away"),)

    def remove(self, seat: Seat) -> None:
        game = self.match.game
        if game and self.roster.seats.index(seat) < len(game.hands):
            self.match.abandon()  # Its scores and events go by seat number.
        self._forget_requests(seat)
        self.roster.remove(seat)

    def reserve(self, name: str) -> str:
        """Keep the owner's seat for the hosting player, and return its token."""
        token = secret()
        seat = self.roster.add(Seat(self.roster.free_name(name), token, hosting=True))
        seat.expected, seat.grace_ends = True, self.match.clock() + GRACE
        return token

    def add_bot(self, level: Level) -> Events:
        self._make_room(Reason.NO_ROOM)
        seat = self.roster.add(Seat(self.roster.bot_name(), level=level))
        seat.guest = self._bot_for(seat, level)
        return (Presence(seat.name, "joined"),)

    def kick(self, name: str) -> Events:
        roster = self.roster
        if guest := roster.spectator_named(name):
            roster.stop_watching(guest)
        else:
            seat = roster.seat_named(name)
            if self.match.playing:
                raise Refusal(Reason.PLAYING)
            if seat is roster.owner or seat.hosting:
                raise Refusal(Reason.KEEPS_SEAT)
            guest, seat.guest = seat.guest, None
            self.remove(seat)
        if guest:
            dismiss(guest, Reason.KICKED)
        return (Presence(name, "kicked"),)

    def move_seat(self, name: str, to: int) -> None:
        seats, seat = self.roster.seats, self.roster.seat_named(name)
        seats.remove(seat)
        seats.insert(to, seat)
        self.match.abandon()

    def queue_up(self, guest: Guest, on: bool) -> None:
        queue = self.roster.queue
        if on and guest not in queue:
            queue.append(guest)
        elif not on and guest in queue:
            queue.remove(guest)

    def admit_queue(self) -> Events:
        roster = self.roster
        events: Events = ()
        for guest in [] if self.match.playing else roster.hopefuls():
            if not roster.full:
                events += self._seat(guest, roster.add(Seat(guest.name, secret())), "joined")
        return events

    def ask_for(self, guest: Guest, name: str) -> None:
        seat = self.roster.seat_named(name)
        if seat not in self.roster.vacant():
            raise Refusal(Reason.NOT_VACANT)
        guest.asks_for = seat

    def answer_request(self, name: str, approve: bool) -> Events:
        roster = self.roster
        guest = roster.spectator_named(name)
        if guest is None or guest.asks_for is None:
            raise Refusal(Reason.NOBODY)
        seat, guest.asks_for = guest.asks_for, None
        if not approve:
            return (Presence(name, "declined"),)
        # The seat changes hands: the old token dies, and the table does not go with it.
        roster.keeper = roster.owner
        seat.token, seat.hosting = secret(), False
        return self._seat(guest, seat, "back")

    def review_stand_ins(self) -> Events:
        match = self.match
        events: Events = ()
        for seat in self.roster.seats:
            if not (match.playing and match.settings.stand_ins):
                self._end_stand_in(seat)
            elif seat.player is None and seat.grace_ends is None and not match.paused:
                seat.stand_in = self._bot_for(seat, STAND_IN)
                events += (Presence(seat.name, "stand_in"),)
        return events

    def _end_stand_in(self, seat: Seat) -> None:
        if seat.stand_in:
            dismiss(seat.stand_in)
            seat.stand_in = None


def dismiss(guest: Guest, reason: Reason | None = None) -> None:
    if reason:
        guest.inbox.send(Refused.of(Refusal(reason)))
    guest.inbox.close()
    guest.gone = True
