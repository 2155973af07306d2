"""One table. Every call runs to its end without waiting, so their order is the order of events."""

import math
import random
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from stirfry.protocol import messages as wire
from stirfry.protocol.events import Abandoned, Events, Presence, Said, Won
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import MIN_PLAYERS
from stirfry.protocol.text import clean
from stirfry.protocol.view import Level, Room
from stirfry.server.engine import Dealer, Game
from stirfry.server.table import telling
from stirfry.server.table.configure import configured
from stirfry.server.table.guests import Guest, Inbox, Outlet, same_secret
from stirfry.server.table.match import Match
from stirfry.server.table.roster import Roster
from stirfry.server.table.saved import Entry, Saved, secret
from stirfry.server.table.seating import Seating, dismiss

RECOUNT_AFTER = 1.0

# Makes a bot, which answers through the given function, but never from inside `send`.
Hire = Callable[[Level, Callable[[wire.Request], None]], Inbox]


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
        seed = saved.setup.venue.seed
        self._random = (
            random.SystemRandom() if seed is None else random.Random(f"{seed}/{saved.rev}")
        )
        self._hire = hire
        self._save = save
        self.setup = saved.setup
        self.roster = Roster(saved.setup)
        self.match = Match(saved, self.roster, clock, dealer or self._random.sample)
        self._seating = Seating(self.match, self._hire_guest)
        self.room = self._outside = Room(saved.setup.settings)
        self.closed = False
        self.deadline = math.inf
        self.on_change: list[Callable[[], None]] = []
        self.to_spectators: Callable[[wire.Update], None] = self._to_each_spectator
        self._recount_at = math.inf
        self._stored: Entry | None = None
        self._commit(())

    def _hire_guest(self, name: str, level: Level) -> Guest:
        guest: Guest = Guest(name, self._hire(level, lambda request: self.request(guest, request)))
        return guest

    def _to_each_spectator(self, update: wire.Update) -> None:
        for guest in self.roster.spectators:
            guest.inbox.send(update)

    # For the host process

    @property
    def game(self) -> Game | None:
        return self.match.game

    @property
    def rev(self) -> int:
        return self.match.rev

    @property
    def playing(self) -> bool:
        return self.match.playing

    @property
    def attended(self) -> bool:
        """Whether any person is connected."""
        return bool(self.roster.people or self.roster.spectators)

    def tell_owner(self, message: wire.HostMessage) -> None:
        if (owner := self.roster.owner) and owner.guest:
            owner.guest.inbox.send(message)

    def reserve(self, name: str) -> str:
        """Keep the owner's seat for the hosting player, and return its token."""
        token = self._seating.reserve(name)
        self._commit(())
        return token

    def add_bots(self, count: int, level: Level) -> None:
        self._commit(sum((self._seating.add_bot(level) for _ in range(count)), ()))

    def post(self, **facts: Any) -> None:
        """Change the fields of the room that only the host process knows."""
        self._outside = replace(self._outside, **facts)
        self._commit(())

    def warn(self, warning: str, on: bool = True) -> None:
        self._set_warning(warning, on)
        self._commit(())

    def whole(self) -> Entry:
        """All that there is to save, in one entry."""
        return Entry(self.match.rev, self.match.game, tuple(self.match.opening), self.setup)

    def set_venue(self, **facts: Any) -> None:
        self.setup = replace(self.setup, venue=replace(self.setup.venue, **facts))
        self._commit(())

    def close(self, key: str) -> bool:
        """Send everyone away, if the key is this table's. What is saved stays as it is."""
        if not same_secret(self.setup.key, key):
            return False
        self.closed, self.deadline = True, math.inf
        for guest in self.roster.guests:
            if not guest.gone:
                dismiss(guest, Reason.CLOSED)
        self._notify()
        return True

    def tick(self) -> None:
        if self.match.clock() >= self.deadline:
            self.match.expire_waits()
            self._commit(())

    # For connections

    def join(self, line: Outlet, hello: wire.Hello) -> Guest:
        """Raises Refusal."""
        if self.closed:
            raise Refusal(Reason.CLOSED)
        self.tick()
        guest, events = self._seating.join(line, hello, self.setup)
        if guest.seat:
            self._commit(events)
        else:
            self._seating.welcome(self.setup)
            room = telling.describe_room(self.roster, self.setup, self._outside)
            telling.greet_spectator(self.match, self.setup, room, guest)
            self._recount_soon()
        return guest

    def drop(self, guest: Guest) -> None:
        if not guest.gone:
            self._depart(guest, on_purpose=False)

    def _depart(self, guest: Guest, on_purpose: bool) -> None:
        events = self._seating.depart(guest, on_purpose)
        if guest.seat:
            self._commit(events)
        else:
            self._recount_soon()

    def _recount_soon(self) -> None:
        """However fast spectators come and go, the others hear of it once a second at most."""
        self._recount_at = min(self._recount_at, self.match.clock() + RECOUNT_AFTER)
        self._notify()

    def request(self, guest: Guest, request: wire.Request) -> None:
        """Carry it out, or send the guest a refusal and change nothing."""
        self.tick()
        if guest.gone:
            return
        try:
            if isinstance(request, wire.Move):
                self._move(self._seat_of(guest), request)
            elif isinstance(request, wire.Leave):
                self._depart(guest, on_purpose=True)
            elif isinstance(request, wire.OwnerRequest):
                self._require_owner(guest)
                self._commit(self._as_owner(request))
            else:
                self._commit(self._as_anyone(guest, request))
        except Refusal as refusal:
            guest.inbox.send(wire.Refused.of(refusal))

    def _seat_of(self, guest: Guest) -> int:
        if guest.seat is None:
            raise Refusal(Reason.WATCHING)
        return self.roster.seats.index(guest.seat)

    def _require_owner(self, guest: Guest) -> None:
        if guest.line is None or guest.seat is None or guest.seat is not self.roster.owner:
            raise Refusal(Reason.NOT_OWNER)

    def _require_game(self, playing: bool) -> None:
        if self.match.playing != playing:
            raise Refusal(Reason.NO_GAME if playing else Reason.PLAYING)

    def _move(self, seat: int, move: wire.Move) -> None:
        challenge = isinstance(move, wire.Challenge)
        if challenge and (late := self.match.time_latecomer(seat, move.rev)):
            self._publish((late,), seats_changed=False)
            return
        events = self.match.move(seat, move)
        if self.match.playing and self.match.turn_ends() > -math.inf:
            if events or not challenge:
                self._publish(events, seats_changed=False)
            self._notify()
        else:
            self._commit(events)

    def _as_anyone(self, guest: Guest, request: wire.Request) -> Events:
        seating = self._seating
        if guest.seat and isinstance(request, wire.Sit | wire.AskSeat):
            raise Refusal(Reason.SEATED)
        match request:
            case wire.Chat(text=text, taunt=taunt):
                if taunt in wire.TAUNTS:
                    return (Said(guest.name, wire.TAUNTS[taunt], taunt),)
                return (Said(guest.name, text),) if (text := clean(text)) else ()
            case wire.Sit(on=on):
                seating.queue_up(guest, on)
            case wire.AskSeat(name=name):
                seating.ask_for(guest, name)
            case wire.Ready(on=on):
                self.roster.seats[self._seat_of(guest)].ready = on
            case wire.AutoPass(on=on):
                return self.match.pass_until_turn(self._seat_of(guest), on)
            case wire.GoOn():
                self._seat_of(guest)
                if not self.match.paused:
                    raise Refusal(Reason.NOT_PAUSED)
                if self.match.held:
                    self._require_owner(guest)
                self.match.go_on()
        return ()

    def _as_owner(self, request: wire.OwnerRequest) -> Events:
        seating = self._seating
        if isinstance(request, wire.Start | wire.MoveSeat | wire.AddBot):
            self._require_game(False)
        elif isinstance(request, wire.PauseGame | wire.Abandon):
            self._require_game(True)
        match request:
            case wire.Start():
                return self._start()
            case wire.Configure():
                self._configure(request)
            case wire.MoveSeat(name=name, to=to):
                seating.move_seat(name, to)
            case wire.Kick(name=name):
                return seating.kick(name)
            case wire.AddBot(level=level):
                return seating.add_bot(level)
            case wire.AnswerSeat(name=name, approve=approve):
                return seating.answer_request(name, approve)
            case wire.PauseGame():
                self.match.held = True
            case wire.Abandon():
                self.match.abandon()
                return (Abandoned(),)
            case wire.SwitchWeb(on=on):
                self.setup = replace(self.setup, venue=replace(self.setup.venue, web=on))
        return ()

    def _configure(self, change: wire.Configure) -> None:
        """Times, hints and stand-ins may change during a game too: the exit from a long wait."""
        roster = self.roster
        if (change.target, change.variants, change.reveal, change.first) != (None,) * 4:
            self._require_game(False)
        settings = configured(self.match.settings, change)
        if change.first:
            roster.picked = roster.seat_named(change.first)
        elif change.first is not None:
            roster.picked = roster.last_first = None
        if settings.turn_time != self.match.settings.turn_time:
            self.match.decision_began = self.match.clock()
        self.match.settings = settings

    def _start(self) -> Events:
        roster = self.roster
        if len(self.match.present) + len(roster.hopefuls()) < MIN_PLAYERS:
            raise Refusal(Reason.TOO_FEW)
        self.match.clear()
        vacant = roster.vacant()
        for seat in vacant:
            self._seating.remove(seat)
        events = tuple(Presence(seat.name, "left") for seat in vacant) + self._seating.admit_queue()
        first = roster.first
        if first is None:
            first = self._random.randrange(len(roster.seats))
        roster.picked, roster.last_first = None, roster.seats[first]
        reveal = self.match.settings.reveal
        self.setup = replace(self.setup, start_with=None, game_id=secret(), reveal=reveal)
        return self.match.deal(first) + events

    # After each change

    def _commit(self, events: Events) -> None:
        """Add all that follows from a change by itself, then save it and tell it."""
        if self.closed:
            return
        match, seating = self.match, self._seating
        self._recount_at = math.inf
        match.review_pause()
        events += seating.review_stand_ins() + match.settle_race()
        while played_out := match.play_out():
            events += played_out
        if not match.playing:
            events += seating.review_stand_ins()
        self._publish(events, seats_changed=True)

        if admitted := seating.admit_queue():
            self._publish(admitted, seats_changed=True)
        start_with, seats = self.setup.start_with, self.roster.seats
        if start_with and len(match.present) >= start_with and not any(s.expected for s in seats):
            self._publish(self._start(), seats_changed=True)
        self._notify()

    def _publish(self, events: Events, seats_changed: bool) -> None:
        match = self.match
        lasting = tuple(event for event in events if not isinstance(event, Said | Presence))
        if match.game is None:
            lasting = ()
        if seats_changed:
            setup = replace(self.setup, settings=match.settings, held=match.held)
            self.setup = self.roster.saved_in(setup)
        warnings = self._outside.warnings
        self._store(lasting)

        room = self.room
        if seats_changed or warnings != self._outside.warnings:
            self.room = telling.describe_room(self.roster, self.setup, self._outside)
        self._seating.welcome(self.setup)
        telling.tell(match, self.setup, events, self.room, self.room != room, self.to_spectators)
        match.remember(lasting)
        if any(isinstance(event, Won) for event in lasting):
            for guest in self.roster.guests:
                telling.send_record(match, self.setup, guest)

    def _store(self, events: Events) -> None:
        match, last = self.match, self._stored
        new_setup = last is None or last.setup != self.setup
        if new_setup or events or (last and last.game is not match.game):
            self._stored = Entry(match.rev, match.game, (), self.setup)
            entry = Entry(match.rev, match.game, events, self.setup if new_setup else None)
            self._set_warning("unsaved", not self._save(entry))

    def _set_warning(self, warning: str, on: bool) -> None:
        warnings = self._outside.warnings
        if on != (warning in warnings):
            self._outside = replace(self._outside, warnings=tuple(sorted({*warnings} ^ {warning})))

    def _notify(self) -> None:
        if not self.closed:
            # A new room goes to every spectator at once, which must not disturb a race.
            recount = math.inf if self.match.race and not self.match.paused else self._recount_at
            self.deadline = min(self.match.deadline(), recount)
        for listener in self.on_change:
            listener()
