"""The game on a table, and its clocks: the window, the turn, and each absent player's grace."""

import math
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from stirfry.protocol.events import Event, Events, Late, Started, Tasted, TimedOut, Turn
from stirfry.protocol.messages import Challenge, Move, Pass
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Phase, Settings
from stirfry.server import engine
from stirfry.server.table import pause
from stirfry.server.table.race import LATE_LIMIT, Race
from stirfry.server.table.saved import Saved
from stirfry.server.table.seats import GRACE, Seat, Seats

HISTORY_LIMIT = 5000  # Events; some twenty usual games. It keeps a log or a record in one frame.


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
        self.opening: list[Event] = []  # For the record, which is replayed from the deal.
        self.recent: deque[Event] = deque(maxlen=HISTORY_LIMIT)  # For the log.
        self.remember(saved.history)

        self.race: Race | None = None
        self.pause: pause.Pause | None = None
        self._verdict: tuple[Race, int, float] | None = None  # The last race, who won, and when.
        self._decision_began = clock()
        self._extended = -1
        if self.playing:
            why = "moved" if self.game and self.game.undealt else "resumed"
            self.pause = pause.BY_OWNER if saved.setup.held else pause.Pause(why, clock() + GRACE)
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

    def require_game(self, playing: bool = True) -> None:
        if self.playing != playing:
            raise Refusal(Reason.NO_GAME if playing else Reason.PLAYING)

    def configure(self, settings: Settings) -> None:
        if settings.turn_time != self.settings.turn_time:
            self._decision_began = self.clock()
        self.settings = settings

    def remember(self, events: Events) -> None:
        if events and isinstance(events[0], Started):
            self.opening.clear()
            self.recent.clear()
        self.opening += events[: HISTORY_LIMIT - len(self.opening)]
        self.recent += events

    def deal(self, first: int) -> Events:
        self.clear()
        self._seats.begin_game(first)
        target, variants = self.settings.target, self.settings.variants
        return self.take(engine.deal(len(self._seats), first, target, variants, self.dealer))

    def clear(self) -> None:
        """Take the game off the table."""
        self.game = self.race = self._verdict = self.pause = None
        self.opening.clear()
        self.recent.clear()
        for seat in self._seats:
            seat.set_passing(False)

    def abandon(self) -> None:
        """Go back to the lobby."""
        if self.game is not None:
            self.rev += 1
        self.clear()

    def release(self, seat: Seat) -> None:
        """Before a seat changes between games: the last game's scores go by seat number."""
        if self.game and not self.playing and self._seats.index(seat) < len(self.game.hands):
            self.abandon()

    def welcome_back(self, seat: Seat) -> None:
        """Give a returning player their decision's full time, but only once for each."""
        if self.game and self.game.active == self._seats.index(seat) and self._extended != self.rev:
            self._decision_began, self._extended = self.clock(), self.rev

    def move(self, seat: int, move: Move) -> Events:
        """Raises Refusal. A challenge joins the race in silence, and returns no event."""
        if move.rev != self.rev:
            raise Refusal(Reason.STALE)
        if self.game is None or not self.playing:
            raise Refusal(Reason.NO_GAME)
        if self.pause:
            raise Refusal(Reason.PAUSED)
        if isinstance(move, Challenge | Pass):
            self._answer(seat, isinstance(move, Challenge), self.game)
            return self.settle_race()
        return self.take(engine.play(self.game, seat, move, self.dealer)) + self.settle_race()

    def take(self, step: engine.Step) -> Events:
        self.game, events = step
        self.rev += 1
        self._decision_began = self.clock()
        self.race = None
        self._open_race()
        for event in events:
            if isinstance(event, Turn):
                self._seats[event.seat].set_passing(False)
        return events

    # The window

    def _open_race(self) -> None:
        """Give the open discard, if any, its full time. Passes stand."""
        if self.game is None or self.game.claim is None:
            return
        seats = self._seats
        guests = {index: seats[index].player for index in engine.tasters(self.game)}
        trips = {i: g.outlet.round_trip if g and g.outlet else 0.0 for i, g in guests.items()}
        drawing = [index for index, guest in guests.items() if guest and guest.sends_shown]
        passed = self.race.passed if self.race else [i for i in trips if seats[i].passing]
        self.race = Race(self.rev, self.clock(), self.settings.window, trips, drawing)
        for index in passed:
            self.race.note_pass(index)

    def note_shown(self, seat: int, rev: int) -> None:
        for race in (self.race, self._verdict and self._verdict[0]):
            if race and race.rev == rev and not self.pause:
                race.note_shown(seat, self.clock())

    def _answer(self, seat: int, challenges: bool, game: engine.Game) -> None:
        race, now = self.race, self.clock()
        if race is None:
            raise Refusal(Reason.NO_WINDOW)
        if seat not in race.credits:
            raise Refusal(Reason.OWN_DISCARD if seat == game.active else Reason.CANNOT_TASTE)
        if not race.may_answer(seat):
            raise Refusal(Reason.ANSWERED)
        if not challenges:
            race.note_pass(seat)
        elif race.reaction(seat, now) <= race.length:
            race.note_challenge(seat, now)
        else:
            raise Refusal(Reason.STALE)

    def time_latecomer(self, seat: int, rev: int) -> Late | None:
        """By how much a challenge missed, if it came just after the verdict on window `rev`."""
        if self._verdict is None:
            return None
        race, winner, decided = self._verdict
        if rev != race.rev or self.clock() > decided + LATE_LIMIT or not race.may_answer(seat):
            return None
        race.note_challenge(seat, self.clock())
        return race.margin(seat, winner)

    def pass_until_turn(self, seat: int, on: bool) -> Events:
        self.require_game()
        self._seats[seat].set_passing(on)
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
        winner = race.winner
        if winner is None and any(map(race.may_answer, self._cut_off())):
            self._open_race()
            return ()
        events = self.take(engine.close_window(self.game, winner, self.dealer))
        if winner is None:
            return events
        self._verdict = race, winner, self.clock()
        if (player := self._seats[winner].player) and player.outlet:
            ms = max(0, round(race.reactions[winner] * 1000))
            events = tuple(replace(e, ms=ms) if isinstance(e, Tasted) else e for e in events)
        return events + tuple(race.margin(s, winner) for s in race.reactions if s != winner)

    def _cut_off(self) -> list[int]:
        """Seats whose drop would pause the game, and is likely but not yet certain.

        A silent drop takes longer to prove than a window lasts: that must be no free bluff.
        """
        quiet = [i for i, seat in enumerate(self._seats) if seat.player and seat.player.quiet]
        return quiet if len(self._seats.people_here) - len(quiet) <= 1 else []

    # Pauses and absences

    def hold(self) -> None:
        self.pause = pause.BY_OWNER

    def go_on(self) -> None:
        """End the pause: the owner's, or else the wait for whoever is absent."""
        if self.pause is pause.BY_OWNER:
            self._unpause()
        else:
            for seat in self._seats:
                seat.stop_waiting()

    def review_pause(self, attended: bool) -> None:
        """Pause or go on, as who is present calls for."""
        now, stand_ins = self.clock(), self.settings.stand_ins
        new = pause.reviewed(self.pause, self._seats, now, attended=attended, stand_ins=stand_ins)
        if not self.playing:
            self.pause = None
        elif new:
            self.pause = new
        elif self.pause:
            if self.pause is not pause.ALONE:  # The absent have had their time since the resume.
                self.go_on()
            self._unpause()

    def _unpause(self) -> None:
        """Every clock starts again."""
        self.pause, self._decision_began = None, self.clock()
        if self.race and not self.race.reactions:
            self._open_race()
        for seat in self._seats:
            if seat.grace_ends is not None:
                seat.wait(self.clock())

    def expire_waits(self) -> None:
        for seat in self._seats:
            if not self.pause and seat.grace_ends is not None and self.clock() >= seat.grace_ends:
                seat.stop_waiting()

    def allow_until(self, moment: float) -> None:
        """Let no window or decision run out before `moment`."""
        if self.race and not self.race.reactions and not self.pause:
            self.race.keep_open(moment)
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
        if seat in self._cut_off():
            self._decision_began = self.clock()
            return ()
        events: Events = (TimedOut(seat),)
        while True:
            move = engine.safe_move(self.game)
            events += self.take(engine.play(self.game, seat, move, self.dealer))
            if self.game.phase is not Phase.PUT_BACK:
                return events

    def awaited(self) -> list[Seat]:
        """The seats that the table is seen to wait for."""
        if self.game is None or not self.running:
            return []
        due = self.race.waiting(self.present) if self.race else (self.game.active,)
        return [self._seats[index] for index in due]

    def deadline(self) -> float:
        """When time alone will next change something."""
        due = self._race_ends() if self.race else self.turn_ends()
        if self.pause:
            return min(due, self.pause.ends)
        for seat in self._seats:
            if seat.grace_ends is not None and (seat.expected or self.playing):
                due = min(due, seat.grace_ends)
        return due
