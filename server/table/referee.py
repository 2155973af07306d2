"""The game on a table, and when time moves it on. `tasting` and `pauses` do the rest."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from stirfry.protocol.cards import Cards
from stirfry.protocol.events import Event, Events, TimedOut, Turn
from stirfry.protocol.history import Decision
from stirfry.protocol.messages import Challenge, Move, Pass
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Phase, Settings
from stirfry.server import engine
from stirfry.server.engine.succession import deal_again
from stirfry.server.table.pauses import ALONE, BY_OWNER, Pause, cut_off, pause_due
from stirfry.server.table.proofs import with_proven_hand
from stirfry.server.table.race import Race
from stirfry.server.table.saved import Saved
from stirfry.server.table.seats import GRACE, Attendance, Seat, Seats
from stirfry.server.table.tasting import Tasting


class Referee:
    """Methods return the events that they cause, for the table to save and to tell."""

    def __init__(
        self, saved: Saved, seats: Seats, clock: Callable[[], float], dealer: engine.Dealer
    ) -> None:
        self._seats = seats
        self.dealer = dealer
        self.clock = clock
        self.settings = saved.setup.settings
        self.rev = saved.rev
        self.game = saved.game
        self.history: list[Event] = list(saved.history)  # A new list for each game.

        self.tasting = Tasting(seats, clock)
        self.pause: Pause | None = None
        self._decision_began = clock()
        self._extended = -1  # The last `rev` at which a returning player was given more time.
        self._hands_due = clock() + GRACE
        for seat, seconds in zip(seats, saved.waits, strict=False):
            if seat.person and seconds:
                seat.attend(Attendance.AWAITED, clock() + seconds)
            else:
                seat.stop_waiting()
        if self.playing:
            why = "moved" if saved.waits or (self.game and self.game.undealt) else "resumed"
            self.pause = BY_OWNER if saved.setup.held else Pause(why, clock() + GRACE)
            self._open_race()

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.phase is not Phase.OVER

    @property
    def running(self) -> bool:
        return self.playing and self.pause is None

    @property
    def present(self) -> list[int]:
        return [index for index, seat in enumerate(self._seats) if seat.player]

    def configure(self, settings: Settings) -> None:
        if settings.turn_time != self.settings.turn_time:
            self._decision_began = self.clock()
        self.settings = settings

    def remember(self, events: Events) -> None:
        self.history += events

    def deal(self, first: int) -> Events:
        self._seats.begin_game(first)
        target, variants = self.settings.target, self.settings.variants
        return self.take(engine.deal(len(self._seats), first, target, variants, self.dealer))

    def clear(self) -> None:
        """Take the game off the table."""
        self.game = self.pause = None
        self.tasting = Tasting(self._seats, self.clock)
        self.history = []
        for seat in self._seats:
            seat.passing = False

    def abandon(self) -> None:
        """Go back to the lobby."""
        if self.game is not None:
            self.rev += 1
        self.clear()

    def release(self, seat: Seat) -> None:
        """Call it before a seat changes. A finished game goes, as its scores go by seat."""
        self.tasting.withdraw(self._seats.index(seat))
        if self.game and not self.playing and self._seats.index(seat) < len(self.game.hands):
            self.abandon()

    def welcome_back(self, seat: Seat) -> None:
        """Give a returning player the full time for their decision, but only once per decision."""
        if self.game and self.game.active == self._seats.index(seat) and self._extended != self.rev:
            self._decision_began, self._extended = self.clock(), self.rev

    def move(self, seat: int, move: Move, by_stand_in: bool) -> Events:
        """Raises Refusal. A challenge causes no event until the race has been decided."""
        if move.rev != self.rev:
            raise Refusal(Reason.STALE)
        if self.game is None or not self.playing:
            raise Refusal(Reason.NO_GAME)
        if self.pause:
            raise Refusal(Reason.PAUSED)
        if isinstance(move, Challenge | Pass):
            self.tasting.answer(seat, isinstance(move, Challenge), self.game.active, by_stand_in)
            return self.settle_race()
        events = self.take(engine.play(self.game, seat, move, self.dealer))
        if by_stand_in:
            events = tuple(
                replace(e, stand_in=True) if isinstance(e, Decision) else e for e in events
            )
        return events + self.settle_race()

    def take(self, step: engine.Step) -> Events:
        self.game, events = step
        self.rev += 1
        self._decision_began = self.clock()
        self.tasting.close()
        self._open_race()
        for event in events:
            if isinstance(event, Turn):
                self._seats[event.seat].passing = False
        return events

    # The window

    @property
    def race(self) -> Race | None:
        return self.tasting.race

    def _open_race(self) -> None:
        if self.game:
            self.tasting.open(self.game, self.rev, self.settings.window)

    def note_shown(self, seat: int, rev: int) -> None:
        if not self.pause:
            self.tasting.note_shown(seat, rev)

    def pass_until_turn(self, seat: int, on: bool) -> Events:
        self._seats[seat].passing = on
        if on and self.race:
            self.race.note_pass(seat)
        return self.settle_race()

    def _race_ends(self) -> float:
        race = self.race
        # A challenge made before a pause is still decided.
        if race is None or (self.pause and not race.reactions):
            return math.inf
        return race.closes_at(self.present)

    def settle_race(self) -> Events:
        race = self.race
        if race is None or self.game is None or self.clock() < self._race_ends():
            return ()
        if race.winner is None and any(map(race.may_answer, cut_off(self._seats))):
            self._open_race()
            return ()
        return self.take(self.tasting.decide(race, self.game, self.dealer))

    # After a change of host

    def bring_hand(self, seat: int | None, hand: Cards | None) -> None:
        if self.game and self.game.undealt and seat is not None and hand is not None:
            token = (guest := self._seats[seat].player) and guest.token
            self.take((with_proven_hand(self.game, seat, token or "", hand), ()))

    def deal_missing(self) -> Events:
        """Deal what nobody brought back, once all are here or the wait for them has ended."""
        if not (self.game and self.game.undealt):
            return ()
        self.expire_waits()
        if self.pause and self._seats.graces and self.clock() < self._hands_due:
            return ()
        return self.take(deal_again(self.game, self.dealer))

    # Pauses and absences

    def go_on(self) -> None:
        """End the owner's pause, or else the wait for whoever is absent."""
        if self.pause is not BY_OWNER:
            for seat in self._seats:
                seat.stop_waiting()
        self._unpause()

    def review_pause(self, attended: bool) -> None:
        """Pause or go on, depending on who is present."""
        now, stand_ins = self.clock(), self.settings.stand_ins
        if not self.playing:
            self.pause = None
        elif due := pause_due(self.pause, self._seats, now, attended=attended, stand_ins=stand_ins):
            self.pause = due
        elif self.pause is ALONE:
            self._unpause()
        elif self.pause:  # The absent have had their time since the table opened again.
            self.go_on()

    def _unpause(self) -> None:
        """Start every clock again."""
        self.pause, self._decision_began = None, self.clock()
        if self.race and not self.race.reactions:
            self._open_race()
        for seat in self._seats:
            if seat.grace_ends is not None:
                seat.wait(self.clock())

    def expire_waits(self) -> None:
        """A pause stops these clocks too, except while hands are being brought back."""
        if not self.pause or (self.game and self.game.undealt):
            for seat in self._seats:
                if seat.grace_ends is not None and self.clock() >= seat.grace_ends:
                    seat.stop_waiting()

    # The turn, and the next deadline

    def allow_until(self, moment: float) -> None:
        """Let no window or decision run out before `moment`."""
        if self.race and not self.race.reactions and not self.pause:
            self.race.length = max(self.race.length, moment - self.race.opened)
        self._decision_began = max(self._decision_began, moment - self.settings.turn_time)

    def turn_ends(self) -> float:
        """When the host makes the active seat's decision for it."""
        game = self.game
        if game is None or self.pause or game.phase not in (Phase.ACT, Phase.PUT_BACK):
            return math.inf
        seat = self._seats[game.active]
        if seat.player is None:
            return -math.inf if seat.grace_ends is None else math.inf
        limit = self.settings.turn_time
        return self._decision_began + limit if limit and seat.player.outlet else math.inf

    def play_out(self) -> Events:
        """End the turn, with no claim and no dish, if its time has come."""
        if self.game is None or self.clock() < self.turn_ends():
            return ()
        seat = self.game.active
        if seat in cut_off(self._seats):
            self._decision_began = self.clock()
            return ()
        events: Events = (TimedOut(seat),)
        while True:
            move = engine.safe_move(self.game)
            events += self.take(engine.play(self.game, seat, move, self.dealer))
            if self.game.phase is not Phase.PUT_BACK:
                return events

    def deadline(self) -> float:
        """When time alone will next change something."""
        due = self._race_ends() if self.race else self.turn_ends()
        if self.game and self.game.undealt:
            return min(self._hands_due, *self._seats.graces, due)
        if self.pause:
            return min(due, self.pause.ends)
        return min([due, *self._seats.graces]) if self.playing or self._seats.expecting else due
