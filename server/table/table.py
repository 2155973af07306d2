"""One table. Every call runs to its end without waiting, so their order is the order of events."""

import math
from collections.abc import Callable
from typing import Any, Protocol

from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol.events import Events, Said
from stirfry.protocol.page import KeptGame
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Level, Room, View
from stirfry.server.engine import Dealer, Game
from stirfry.server.table import asking, joining, requests, rotation, seating
from stirfry.server.table.guests import Guest, Outlet, Recipient
from stirfry.server.table.people import MAX_LEARNERS, Person
from stirfry.server.table.publisher import Publisher
from stirfry.server.table.saved import Entry, Saved, Setup, same_secret, secret
from stirfry.server.table.seats import GRACE, Seat
from stirfry.server.table.state import TableState
from stirfry.server.table.views import Views

RECOUNT_AFTER = 1.0  # Seconds until the others hear that a watcher has come or gone.

# Makes a bot, which answers through the given function, but never from inside `send`.
Hire = Callable[[Level, Callable[[wire.Request], None]], Recipient]
Answer = Callable[[wire.HostMessage], None]


class Coach(Protocol):
    """Each method returns at once, and calls `answer` when its work is done."""

    def hint(self, view: View, log: Events, answer: Answer) -> None: ...

    def review(self, record: wire.Record, answer: Answer) -> None: ...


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
        coach: Coach | None = None,
    ) -> None:
        self._clock, self._hire, self._coach = clock, hire, coach
        self.state = TableState(saved, clock, self._hire_guest, dealer)
        self._referee, self._authority = self.state.referee, self.state.authority
        self._views = Views(self.state, saved.chat)
        self._publisher = Publisher(self.state, self._views, save, saved.finished)
        self._recount_at = math.inf  # When time alone may next change the room.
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
        return self.state.setup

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
    def chat(self) -> tuple[Said, ...]:
        return tuple(self._views.chat)

    @property
    def attended(self) -> bool:
        """Whether any person is connected."""
        return any(person.guest for person in self.state.people)

    @property
    def has_seat(self) -> bool:
        """Whether a newcomer could sit down now, and so need not queue."""
        seats = self.state.seats
        return not self.playing and (not seats.full or any(seat.vacant for seat in seats))

    def tell_owner(self, message: wire.HostMessage) -> None:
        if (owner := self._authority.in_charge) and owner.guest:
            owner.guest.send(message)

    def reserve(self, name: str) -> str:
        """Keep the owner's seat for the hosting player, and return its token."""
        token = secret()
        joining.reserve(self.state, name, token)
        self._commit(())
        return token

    def add_bots(self, count: int, level: Level) -> None:
        self._commit(sum((seating.add_bot(self.state, level) for _ in range(count)), ()))

    def post(self, **facts: Any) -> None:
        """Change the fields of the room that only the host process knows."""
        self._views.outside = replace(self._views.outside, **facts)
        self._commit(())

    def warn(self, warning: str, on: bool = True) -> None:
        self._publisher.warn(warning, on)
        self._commit(())

    def set_venue(self, **facts: Any) -> None:
        self.state.amend(venue=replace(self.setup.venue, **facts))
        self._commit(())

    def whole(self) -> Entry:
        """All that there is to save, in one entry."""
        history, finished = tuple(self._referee.history), self.state.scoreboard.games.all
        return Entry(self.rev, self.game, history, self.setup, finished)

    def close(self, key: str, hand_over: bool = False) -> bool:
        """Send everyone away, if the key is this table's. Nothing is saved after this."""
        if not same_secret(self.setup.key, key):
            return False
        if self.closed:
            return True
        self.state.audience.count()
        self.set_venue(handed_over=hand_over and bool(self.room.heirs))
        self.closed, self.deadline = True, math.inf
        people, seats = self.state.people, self.state.seats
        for guest in *(p.guest for p in people), *(s.player for s in seats), *self.state.screens:
            if guest and not guest.gone:
                guest.dismiss(self._parting)
        self._notify()
        return True

    def unlock(self, key: str) -> bool:
        """Let everyone in again, if the key is this table's."""
        if is_right := same_secret(self.setup.key, key):
            self._referee.configure(replace(self._referee.settings, locked=False))
            self._commit(())
        return is_right

    @property
    def _parting(self) -> Reason:
        return Reason.MOVED if self.setup.venue.handed_over else Reason.CLOSED

    # For connections

    def broadcast_with(self, to_onlookers: Callable[[wire.Update], None]) -> None:
        """Send there, once, each update that is the same for every watcher and screen."""
        self._views.to_onlookers = to_onlookers

    def tick(self) -> None:
        if self._clock() < self.deadline:
            return
        self._notify()  # A `shown` message may have moved the deadline.
        if self._clock() >= self.deadline:
            self._referee.expire_waits()
            self._commit(())

    def allow_until(self, moment: float) -> None:
        """Let nothing run out before `moment`, so that a stalled host can read what is waiting."""
        self._referee.allow_until(moment)
        self._notify()

    def person_behind(self, guest: Guest) -> Person | None:
        return self.state.people.behind(guest)

    def finished_games(self, guest: Guest) -> tuple[KeptGame, ...]:
        """The games that the table keeps, the oldest first."""
        return self._views.games(guest)

    def record_of(self, guest: Guest, game: str | None = None) -> wire.Record | None:
        """A kept game, or else the last one, as this guest may see it."""
        return self._views.record(guest, game)

    def admit_learner(self, guest: Guest) -> None:
        """Raises Refusal unless there is room for them on a private screen."""
        if self.person_behind(guest) is None:
            raise Refusal(Reason.SCREEN)
        others = (each for each in self.state.people if each.guest is not guest)
        if sum(each.is_learning for each in others) >= MAX_LEARNERS:
            raise Refusal(Reason.LESSONS_FULL)

    def set_bookmark(self, guest: Guest, bookmark: str) -> None:
        if person := self.person_behind(guest):
            was, person.bookmark = person.bookmark, bookmark
            if bool(was) != bool(bookmark):
                self._commit(())

    def only_watches(self, guest: Guest) -> bool:
        """Whether it neither has a seat nor owns the table."""
        owner = self._authority.owner
        return not (self.state.seats.played_by(guest) or (owner and owner.guest is guest))

    def join(
        self, outlet: Outlet, hello: wire.Hello, address: str = "", digest: str | None = None
    ) -> Guest:
        """`digest` is that of the hello's password, if the table's is slow. Raises Refusal."""
        if self.closed:
            raise Refusal(self._parting)
        self.tick()
        guest, events = joining.join(self.state, outlet, hello, digest)
        guest.address, guest.wants_last_record = address, bool(hello.last_record)
        seats = self.state.seats
        self._referee.bring_hand(seats.number(seats.played_by(guest)), hello.hand)
        if events or not (self.only_watches(guest) and self._authority.attended):
            self._commit(events)
        else:
            self._recount_soon()
            self._publisher.arrival(guest)
        return guest

    def drop(self, guest: Guest) -> None:
        if not guest.gone:
            self._depart(guest, joining.drop)

    def _depart(self, guest: Guest, how: Callable[[TableState, Guest], Events]) -> None:
        only_watched = self.only_watches(guest)
        events = how(self.state, guest)
        if only_watched and self._authority.attended:
            self._recount_soon()
        else:
            self._commit(events)

    def _recount_soon(self) -> None:
        """However fast watchers come and go, the others hear of it once a second at most.

        But between games they hear at once who plays next, since the deal may come at any moment.
        """
        joining.forget_surplus(self.state)
        promised = self.room.up_next
        self._views.describe()
        wait = RECOUNT_AFTER if self.playing or self.room.up_next == promised else 0
        self._recount_at = min(self._recount_at, self._clock() + wait)
        self._notify()

    def note_quiet(self, guest: Guest) -> None:
        """Call it when a connection goes quiet, and when it is heard from again."""
        if self.person_behind(guest) in self.state.queue:
            self._recount_soon()

    def request(self, guest: Guest, request: wire.Request) -> None:
        """Carry it out, or send the guest a refusal and change nothing."""
        self.tick()
        if guest.gone:
            return
        seat = self.state.seats.played_by(guest)
        try:
            if isinstance(request, wire.Move):
                self._move(guest, seat, request)
            elif isinstance(request, wire.Shown):
                self._shown(guest, seat, request.rev)
            elif isinstance(request, wire.Leave):
                self._depart(guest, joining.leave)
            elif isinstance(request, wire.AskReview):
                self._review(guest, request.game)
            elif person := self.person_behind(guest):
                self._carry_out(guest, person, request)
            elif seat and isinstance(request, wire.Chat):
                self._commit(requests.bot_says(seat, request, self._referee.settings))
            else:
                manages = isinstance(request, wire.OwnerRequest)
                raise Refusal(Reason.NOT_OWNER if manages else Reason.SCREEN)
        except Refusal as refusal:
            guest.send(wire.Refused.of(refusal))

    def _carry_out(
        self, guest: Guest, person: Person, request: requests.Change | wire.Guess | wire.AskHint
    ) -> None:
        if isinstance(request, wire.Start):
            self._views.describe()  # Someone in the queue may have gone quiet this very moment.
        view, room = self._views.seen_by(guest)
        if reason := why_not(request, view, room):
            raise Refusal(reason)
        if isinstance(request, wire.Guess):
            self.state.audience.guess(person, request.lie)
            self._views.tell_guess(guest, person.guess, view)
        elif not isinstance(request, wire.AskHint):
            self._commit(requests.carry_out(self.state, person, request, view))
        elif self._coach is None:
            raise Refusal(Reason.UNKNOWN)
        else:
            self._coach.hint(view, self._views.log(view.seat), guest.send)

    def _review(self, guest: Guest, game: str | None) -> None:
        if self._coach is None:
            raise Refusal(Reason.UNKNOWN)
        if (record := self._views.record(guest, game, to_review=True)) is None:
            raise Refusal(Reason.NO_RECORD)
        self._coach.review(record, guest.send)

    def _move(self, guest: Guest, seat: Seat | None, move: wire.Move) -> None:
        if seat is None:
            raise Refusal(Reason.WATCHING)
        referee, number = self._referee, self.state.seats.index(seat)
        challenge = isinstance(move, wire.Challenge)
        if challenge and (late := referee.tasting.time_latecomer(number, move.rev)):
            self._publisher.move((late,))
            return
        by_stand_in = guest is seat.stand_in
        events = referee.move(number, move, by_stand_in)
        events += self.state.audience.hear(events)
        if rotation.may_reorder(self.state, events):
            wait = RECOUNT_AFTER if self.state.people.are_a_crowd else 0
            self._recount_at = min(self._recount_at, self._clock() + wait)
        if seat.covered and not by_stand_in:
            self._commit(seating.wake(referee, seat) + events)
        elif referee.playing and referee.turn_ends() > -math.inf:
            if events or not challenge:
                self._publisher.move(events)
            self._notify()
        else:
            self._commit(events)

    def _shown(self, guest: Guest, seat: Seat | None, rev: int) -> None:
        guest.sends_shown = True
        if seat and seat.player is guest:
            self._referee.note_shown(self.state.seats.index(seat), rev)
            if self._referee.race and self._referee.race.reactions:  # The verdict may be due.
                self._notify()

    # After each change

    def _commit(self, events: Events) -> None:
        """Add all that follows from a change by itself, then save it and tell it."""
        if self.closed:
            return
        state, now = self.state, self._clock()
        # Seats change only after the end of a game has been told to those who sat in them.
        self._publisher.change(requests.follow_up(state, events))
        if seated := asking.review(state) + seating.fill_seats(state):
            self._publisher.change(requests.follow_up(state, seated))
        wanted = self.setup.start_with
        if wanted and len(self._referee.present) >= wanted and not state.seats.expecting:
            self._publisher.change(requests.follow_up(state, seating.deal(state)))
        moments = [person.dropped_at + GRACE for person in state.queue]
        moments += self._authority.deserted_at, self._authority.next_minute
        self._recount_at = min((moment for moment in moments if moment > now), default=math.inf)
        self._notify()

    def _notify(self) -> None:
        if not self.closed:
            # Sending a new room to every watcher takes time, so it waits until a race is over.
            racing = self._referee.race and not self._referee.pause
            counts = math.inf if self._referee.race else self.state.audience.count_at
            recount = math.inf if racing else min(self._recount_at, counts)
            self.deadline = min(self._referee.deadline(), recount)
        for listener in self.on_change:
            listener()
