"""One table. Every call runs to its end without waiting, so their order is the order of events."""

import math
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol.events import Events, Talk, Won
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Level, Room
from stirfry.server.engine import Dealer, Game
from stirfry.server.table.guests import Guest, Outlet, Recipient
from stirfry.server.table.parts import Parts
from stirfry.server.table.people import Person
from stirfry.server.table.requests import Requests
from stirfry.server.table.saved import Entry, Saved, Setup, same_secret, secret
from stirfry.server.table.seats import Seat
from stirfry.server.table.views import Views

RECOUNT_AFTER = 1.0
CROWD = 20  # Beyond so many people, a new watcher is saved at the recount and not at once.

# Makes a bot, which answers through the given function, but never from inside `send`.
Hire = Callable[[Level, Callable[[wire.Request], None]], Recipient]


class Table:
    """Call `tick` when `deadline` comes; `on_change` says that the deadline may have moved.

    `save` gets each change before any guest hears of it, and says whether it was stored.
    """

    def __init__(
        self,
        saved: Saved,
        clock: Callable[[], float],
        hire: Hire,
        *,
        save: Callable[[Entry], bool] = lambda entry: True,
        dealer: Dealer | None = None,
    ) -> None:
        self._clock, self._hire, self._save = clock, hire, save
        self.parts = Parts(saved, clock, self._hire_guest, dealer)
        self._referee, self._joining = self.parts.referee, self.parts.joining
        self._requests = Requests(self.parts)
        self._views = Views(self.parts, saved.setup)
        self._outside = Room(saved.setup.settings)
        self._to_onlookers: Callable[[wire.Update], None] | None = None
        self._recount_at = math.inf  # When the room is next told again, whatever the game does.
        self._stored: Entry | None = None
        self.closed = False
        self.deadline = math.inf
        self.on_change: list[Callable[[], None]] = []
        self._commit(())

    def _hire_guest(self, level: Level) -> Guest:
        guest: Guest = Guest(self._hire(level, lambda request: self.request(guest, request)))
        return guest

    # For the host process

    @property
    def setup(self) -> Setup:
        return self.parts.setup

    @property
    def room(self) -> Room:
        return self._views.room

    @property
    def game(self) -> Game | None:
        return self._referee.game

    @property
    def rev(self) -> int:
        return self._referee.rev

    @property
    def playing(self) -> bool:
        return self._referee.playing

    @property
    def attended(self) -> bool:
        """Whether any person is connected."""
        return any(person.guest for person in self.parts.people)

    def tell_owner(self, message: wire.HostMessage) -> None:
        if (owner := self.parts.ownership.owner) and owner.guest:
            owner.guest.send(message)

    def reserve(self, name: str) -> str:
        """Keep the owner's seat for the hosting player, and return its token."""
        token = secret()
        self._joining.reserve(name, token)
        self.parts.amend(host_token=token)
        self._commit(())
        return token

    def add_bots(self, count: int, level: Level) -> None:
        self._commit(sum((self.parts.seating.add_bot(level) for _ in range(count)), ()))

    def post(self, **facts: Any) -> None:
        """Change the fields of the room that only the host process knows."""
        self._outside = replace(self._outside, **facts)
        self._commit(())

    def warn(self, warning: str, on: bool = True) -> None:
        self._set_warning(warning, on)
        self._commit(())

    def set_venue(self, **facts: Any) -> None:
        self.parts.amend(venue=replace(self.setup.venue, **facts))
        self._commit(())

    def whole(self) -> Entry:
        """All that there is to save, in one entry."""
        return Entry(self.rev, self.game, tuple(self._referee.opening), self.setup)

    def close(self, key: str, hand_over: bool = False) -> bool:
        """Send everyone away, if the key is this table's. What is saved stays as it is."""
        if not same_secret(self.setup.key, key):
            return False
        self._views.sum_up_evening()
        if hand_over and self.room.heirs:
            self.set_venue(handed_over=True)
        self.closed, self.deadline = True, math.inf
        people, seats = self.parts.people, self.parts.seats
        for guest in *(p.guest for p in people), *(s.player for s in seats), *self._joining.screens:
            if guest and not guest.gone:
                guest.dismiss(self._parting)
        self._notify()
        return True

    @property
    def _parting(self) -> Reason:
        return Reason.MOVED if self.setup.venue.handed_over else Reason.CLOSED

    # For connections

    def broadcast_with(self, to_onlookers: Callable[[wire.Update], None]) -> None:
        """An update that is the same for every watcher and screen is to go there, once."""
        self._to_onlookers = to_onlookers

    def tick(self) -> None:
        if self._clock() < self.deadline:
            return
        self._notify()  # A `shown` may have put it off.
        if self._clock() >= self.deadline:
            self._referee.expire_waits()
            self._commit(())

    def allow_until(self, moment: float) -> None:
        """The host has been stalled: let nothing run out before it has read what is waiting."""
        self._referee.allow_until(moment)
        self._notify()

    def person_behind(self, guest: Guest) -> Person | None:
        return self.parts.people.behind(guest)

    def only_watches(self, guest: Guest) -> bool:
        """Whether it neither has a seat nor owns the table."""
        keeper = self.parts.ownership.keeper
        return not (self.parts.seats.played_by(guest) or (keeper and keeper.guest is guest))

    def join(self, outlet: Outlet, hello: wire.Hello, address: str = "") -> Guest:
        """Raises Refusal."""
        if self.closed:
            raise Refusal(self._parting)
        self.tick()
        guest, events = self._joining.join(outlet, hello, self.setup)
        guest.note_heir(hello.can_host, address)
        self.parts.arrivals.bring(self.parts.seats.played_by(guest), hello.hand)
        if events or not (self.only_watches(guest) and self.parts.ownership.attended):
            self._commit(events)
        else:
            if len(self.setup.people) < CROWD:
                self.parts.gather()
                self._store(())
            self._recount_soon()
            self._views.greet(guest)
        return guest

    def drop(self, guest: Guest) -> None:
        if not guest.gone:
            self._depart(guest, self._joining.drop)

    def _depart(self, guest: Guest, how: Callable[[Guest], Events]) -> None:
        only_watched = self.only_watches(guest)
        events = how(guest)
        if only_watched and self.parts.ownership.attended:
            self._recount_soon()
        else:
            self._commit(events)

    def _recount_soon(self) -> None:
        """However fast watchers come and go, the others hear of it once a second at most."""
        self._joining.forget_surplus()
        self._views.describe(self.setup, self._outside)
        self._recount_at = min(self._recount_at, self._clock() + RECOUNT_AFTER)
        self._notify()

    def request(self, guest: Guest, request: wire.Request) -> None:
        """Carry it out, or send the guest a refusal and change nothing."""
        self.tick()
        if guest.gone:
            return
        seat = self.parts.seats.played_by(guest)
        if (
            seat
            and seat.covered
            and guest.outlet
            and isinstance(request, wire.Move | wire.AutoPass)
        ):
            self._commit(self.parts.seating.wake(seat))
        try:
            if isinstance(request, wire.Move):
                self._move(self._number_of(seat), request)
            elif isinstance(request, wire.Shown):
                self._shown(guest, seat, request.rev)
            elif isinstance(request, wire.AskHint):
                self._hint(guest, self._number_of(seat))
            elif isinstance(request, wire.Leave):
                self._depart(guest, self._joining.leave)
            else:
                self._commit(self._requests.carry_out(guest, request))
        except Refusal as refusal:
            guest.send(wire.Refused.of(refusal))

    def _number_of(self, seat: Seat | None) -> int:
        if seat is None:
            raise Refusal(Reason.WATCHING)
        return self.parts.seats.index(seat)

    def _move(self, seat: int, move: wire.Move) -> None:
        referee, challenge = self._referee, isinstance(move, wire.Challenge)
        if challenge and (late := referee.time_latecomer(seat, move.rev)):
            self._publish_move((late,))
            return
        events = referee.move(seat, move)
        if referee.playing and referee.turn_ends() > -math.inf:
            if events or not challenge:
                self._publish_move(events)
            self._notify()
        else:
            self._commit(events)

    def _shown(self, guest: Guest, seat: Seat | None, rev: int) -> None:
        guest.note_shown()
        if seat and seat.player is guest:
            self._referee.note_shown(self._number_of(seat), rev)
            if self._referee.race and self._referee.race.reactions:  # The verdict may be due.
                self._notify()

    def _hint(self, guest: Guest, seat: int) -> None:
        self._referee.require_game()
        if not self._referee.settings.hints:
            raise Refusal(Reason.NO_HINTS)
        guest.send(self._views.hint(seat))

    # After each change

    def _commit(self, events: Events) -> None:
        """Add all that follows from a change by itself, then save it and tell it."""
        if self.closed:
            return
        parts = self.parts
        now = self._clock()
        self._publish(parts.follow_up(events))
        if rotated := parts.seating.rotate():
            self._publish(parts.follow_up(rotated))
        if parts.ready_to_deal:
            self._publish(parts.follow_up(parts.deal()))
        self._recount_at = parts.next_change(after=now)
        self._notify()

    def _publish(self, events: Events) -> None:
        lasting = tuple(e for e in events if not isinstance(e, Talk)) if self.game else ()
        self.parts.gather()
        self._store(lasting)
        self._views.describe(self.setup, self._outside)
        self._views.tell_with_room(events, self._to_onlookers)
        self._referee.remember(lasting)
        if any(isinstance(event, Won) for event in lasting):
            self._views.send_records()

    def _publish_move(self, events: Events) -> None:
        """The short way, for a change to nothing but the game."""
        outside = self._outside
        self._store(events)
        if self._outside is outside:
            self._views.tell(events, self._to_onlookers)
        else:
            self._views.describe(self.setup, self._outside)
            self._views.tell_with_room(events, self._to_onlookers)
        self._referee.remember(events)

    def _store(self, events: Events) -> None:
        last, setup, game = self._stored, self.setup, self.game
        new_setup = last is None or last.setup is not setup
        if new_setup or events or (last and last.game is not game):
            self._stored = Entry(self.rev, game, (), setup)
            entry = Entry(self.rev, game, events, setup if new_setup else None)
            self._set_warning("unsaved", not self._save(entry))

    def _set_warning(self, warning: str, on: bool) -> None:
        warnings = self._outside.warnings
        if on != (warning in warnings):
            self._outside = replace(self._outside, warnings=tuple(sorted({*warnings} ^ {warning})))

    def _notify(self) -> None:
        if not self.closed:
            self.deadline = min(self._referee.deadline(), self._review_at())
        for listener in self.on_change:
            listener()

    def _review_at(self) -> float:
        """A new room goes to every watcher at once, which must not disturb a race."""
        return math.inf if self._referee.race and not self._referee.pause else self._recount_at
