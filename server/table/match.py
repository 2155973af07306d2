"""The game on a table, and its clocks: the window, the turn, and each absent player's grace."""

import math
from collections import deque
from collections.abc import Callable

from stirfry.protocol.events import Event, Events, Late, Started, TimedOut, Turn, Won
from stirfry.protocol.messages import Challenge, Move, Pass
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Phase, Settings
from stirfry.server import engine
from stirfry.server.table.race import LATE_LIMIT, Race
from stirfry.server.table.roster import Roster
from stirfry.server.table.saved import Saved

GRACE = 30.0
HISTORY_LIMIT = 5000  # Events; some twenty usual games. It keeps a log or a record in one frame.


class Match:
    """Methods return the events that they cause, for the table to save and to tell."""

    def __init__(
        self, saved: Saved, roster: Roster, clock: Callable[[], float], dealer: engine.Dealer
    ) -> None:
        self.roster = roster
        self.clock = clock
        self.dealer = dealer
        self.settings: Settings = saved.setup.settings
        self.rev = saved.rev
        self.game = saved.game
        self.opening: list[Event] = []  # For the record, which is replayed from the deal.
        self.recent: deque[Event] = deque(maxlen=HISTORY_LIMIT)  # For the log.
        self.remember(saved.history)

        self.race: Race | None = None
        self.verdict: tuple[Race, int, float] | None = None  # The last race, who won, and when.
        self.decision_began = clock()
        self.held = saved.setup.held and self.playing  # The owner has paused.
        self.alone_by_choice = False
        self._extended = -1
        self.resume_ends: float | None = None
        self.paused: str | None = None
        if self.playing:
            self.resume_ends = clock() + GRACE
            self.paused = "resumed"
            self._open_race()

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.phase is not Phase.OVER

    @property
    def present(self) -> list[int]:
        return [index for index, seat in enumerate(self.roster.seats) if seat.player]

    def remember(self, events: Events) -> None:
        if events and isinstance(events[0], Started):
            self.opening.clear()
            self.recent.clear()
        self.opening += events[: HISTORY_LIMIT - len(self.opening)]
        self.recent += events

    def deal(self, first: int) -> Events:
        self.clear()
        for seat in self.roster.seats:
            seat.ready = False
        target, variants = self.settings.target, self.settings.variants
        return self._take(engine.deal(len(self.roster.seats), first, target, variants, self.dealer))

    def clear(self) -> None:
        """Take the game off the table."""
        self.game = self.race = self.verdict = self.resume_ends = None
        self.held = self.alone_by_choice = False
        self.opening.clear()
        self.recent.clear()
        for seat in self.roster.seats:
            seat.passing = False

    def abandon(self) -> None:
        """Go back to the lobby."""
        if self.game is not None:
            self.rev += 1
        self.clear()

    def welcome_back(self, seat: int) -> None:
        """Give a returning player their decision's full time, but only once for each."""
        if self.game and self.game.active == seat and self._extended != self.rev:
            self.decision_began, self._extended = self.clock(), self.rev

    def move(self, seat: int, move: Move) -> Events:
        """Raises Refusal. A challenge joins the race in silence, and returns no event."""
        if move.rev != self.rev:
            raise Refusal(Reason.STALE)
        if self.game is None or not self.playing:
            raise Refusal(Reason.NO_GAME)
        if self.paused:
            raise Refusal(Reason.PAUSED)
        if isinstance(move, Challenge | Pass):
            self._answer(seat, isinstance(move, Challenge), self.game)
            return self.settle_race()
        return self._take(engine.play(self.game, seat, move, self.dealer)) + self.settle_race()

    def _answer(self, seat: int, challenges: bool, game: engine.Game) -> None:
        race = self.race
        if race is None:
            raise Refusal(Reason.NO_WINDOW)
        if seat not in race.credits:
            raise Refusal(Reason.OWN_DISCARD if seat == game.active else Reason.CANNOT_TASTE)
        if not race.may_answer(seat):
            raise Refusal(Reason.ANSWERED)
        if not challenges:
            race.passed.append(seat)
        elif (reaction := race.reaction(seat, self.clock())) <= race.length:
            race.reactions[seat] = reaction
        else:
            raise Refusal(Reason.STALE)

    def time_latecomer(self, seat: int, rev: int) -> Late | None:
        """By how much a challenge missed, if it came just after the verdict on window `rev`."""
        if self.verdict is None:
            return None
        race, winner, decided = self.verdict
        if rev != race.rev or self.clock() > decided + LATE_LIMIT or not race.may_answer(seat):
            return None
        race.reactions[seat] = race.reaction(seat, self.clock())
        return race.margin(seat, winner)

    def pass_until_turn(self, seat: int, on: bool) -> Events:
        if not self.playing:
            raise Refusal(Reason.NO_GAME)
        self.roster.seats[seat].passing = on
        if on and self.race and self.race.may_answer(seat):
            self.race.passed.append(seat)
        return self.settle_race()

    def _take(self, step: engine.Step) -> Events:
        self.game, events = step
        self.rev += 1
        self.decision_began = self.clock()
        self.race = None
        self._open_race()
        for event in events:
            if isinstance(event, Turn):
                self.roster.seats[event.seat].passing = False
            elif isinstance(event, Won):
                for winner in event.winners:
                    self.roster.seats[winner].wins += 1
        return events

    # The window

    def _open_race(self) -> None:
        """Give the open discard, if any, its full time. Passes stand."""
        if self.game is None or self.game.claim is None:
            return
        seats = self.roster.seats
        guests = {index: seats[index].guest for index in engine.tasters(self.game)}
        trips = {i: g.line.round_trip if g and g.line else 0.0 for i, g in guests.items()}
        passed = self.race.passed if self.race else [i for i in trips if seats[i].passing]
        self.race = Race(self.rev, self.clock(), self.settings.window, trips)
        self.race.passed = passed

    def _race_ends(self) -> float:
        race = self.race
        # A challenge made before a pause is still decided.
        if race is None or (self.paused and not race.reactions):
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
        events = self._take(engine.close_window(self.game, winner, self.dealer))
        if winner is None:
            return events
        self.verdict = race, winner, self.clock()
        return events + tuple(race.margin(s, winner) for s in race.reactions if s != winner)

    def _cut_off(self) -> list[int]:
        """Seats whose drop would pause the game, and is likely but not yet certain.

        A silent drop takes longer to prove than a window lasts: that must be no free bluff.
        """
        lines = {i: s.guest.line for i, s in enumerate(self.roster.seats) if s.guest}
        quiet = [index for index, line in lines.items() if line and line.quiet]
        return quiet if len(self.roster.people) - len(quiet) <= 1 else []

    # Pauses and absences

    def review_pause(self) -> None:
        """Pause or go on, as who is present calls for. Going on restarts every clock."""
        seats, people = self.roster.seats, len(self.roster.people)
        someone_absent = any(seat.absent for seat in seats)
        if not someone_absent:
            self.resume_ends = None
        was, self.paused = self.paused, None
        if self.playing:
            if self.held:
                self.paused = "owner"
            elif self.resume_ends is not None:
                self.paused = "resumed"
            elif someone_absent and people <= 1 and not self.alone_by_choice:
                self.paused = "alone"
        if was and not self.paused:
            self.decision_began = self.clock()
            if self.race and not self.race.reactions:
                self._open_race()
            for seat in seats:
                if seat.grace_ends is not None:
                    seat.grace_ends = self.clock() + GRACE

    def go_on(self) -> None:
        if self.paused != "owner":
            self.alone_by_choice = len(self.roster.people) == 1
            self._stop_waiting()
        self.held = False

    def _stop_waiting(self) -> None:
        self.resume_ends = None
        for seat in self.roster.seats:
            seat.grace_ends = None

    def expire_waits(self) -> None:
        now = self.clock()
        if self.resume_ends is not None and now >= self.resume_ends:
            self._stop_waiting()
        for seat in self.roster.seats:
            if not self.paused and seat.grace_ends is not None and now >= seat.grace_ends:
                seat.grace_ends, seat.expected = None, False

    def turn_ends(self) -> float:
        """When the host makes the active seat's decision for it."""
        game = self.game
        if game is None or self.paused or game.phase not in (Phase.ACT, Phase.PUT_BACK):
            return math.inf
        seat = self.roster.seats[game.active]
        if seat.player is None:
            return -math.inf if seat.grace_ends is None else math.inf
        limit = self.settings.turn_time
        return self.decision_began + limit if limit and seat.guest and seat.token else math.inf

    def play_out(self) -> Events:
        """End the turn, with no claim and no dish, if its time has come."""
        if self.game is None or self.clock() < self.turn_ends():
            return ()
        seat = self.game.active
        if seat in self._cut_off():
            self.decision_began = self.clock()
            return ()
        events: Events = (TimedOut(seat),)
        while True:
            move = engine.safe_move(self.game)
            events += self._take(engine.play(self.game, seat, move, self.dealer))
            if self.game.phase is not Phase.PUT_BACK:
                return events

    def deadline(self) -> float:
        """When time alone will next change something."""
        running = self.playing and not self.paused
        waits = [self.resume_ends]
        waits += [seat.grace_ends for seat in self.roster.seats if running or seat.expected]
        return min(self._race_ends(), self.turn_ends(), *(w for w in waits if w is not None))
