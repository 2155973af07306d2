"""The game on a table, and its clocks: the window, the turn, and each absent player's grace."""

import math
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from stirfry.protocol.cards import Cards
from stirfry.protocol.events import Event, Events, Late, Tasted, TimedOut, Turn, Untasted
from stirfry.protocol.history import Decision
from stirfry.protocol.messages import Challenge, Move, Pass
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Phase, Settings
from stirfry.server import engine
from stirfry.server.engine.succession import bring_back, deal_again
from stirfry.server.table.race import LATE_LIMIT, Race
from stirfry.server.table.saved import Saved
from stirfry.server.table.seats import GRACE, Attendance, Seat, Seats


class Pause(Struct, frozen=True):
    why: str
    ends: float = math.inf


BY_OWNER = Pause("owner")
ALONE = Pause("alone")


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

        self.race: Race | None = None
        self.pause: Pause | None = None
        self._verdict: tuple[Race, int, float] | None = None  # The last race, who won, and when.
        self._decision_began = clock()
        self._extended = -1  # The last `rev` at which a returning player was given more time.
        self._answered: set[int] = set()  # The seats whose people answered this claim themselves.
        self._hands_due = clock() + GRACE
        for seat, seconds in zip(seats, saved.waits, strict=False):
            if seat.person:
                seat.attend(Attendance.AWAITED, clock() + seconds)
        if self.playing:
            why = "moved" if self.game and self.game.undealt else "resumed"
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
        self.game = self.race = self._verdict = self.pause = None
        self.history = []
        for seat in self._seats:
            seat.passing = False

    def abandon(self) -> None:
        """Go back to the lobby."""
        if self.game is not None:
            self.rev += 1
        self.clear()

    def release(self, seat: Seat) -> None:
        """Clear a finished game away before one of its seats changes, as its scores go by seat."""
        if self.game and not self.playing and self._seats.index(seat) < len(self.game.hands):
            self.abandon()

    def welcome_back(self, seat: Seat) -> None:
        """Give a returning player the full time for their decision, but only once per decision."""
        if self.game and self.game.active == self._seats.index(seat) and self._extended != self.rev:
            self._decision_began, self._extended = self.clock(), self.rev

    def move(self, seat: int, move: Move) -> Events:
        """Raises Refusal. A challenge causes no event until the race has been decided."""
        if move.rev != self.rev:
            raise Refusal(Reason.STALE)
        if self.game is None or not self.playing:
            raise Refusal(Reason.NO_GAME)
        if self.pause:
            raise Refusal(Reason.PAUSED)
        if isinstance(move, Challenge | Pass):
            self._answer(seat, isinstance(move, Challenge), self.game)
            return self.settle_race()
        events = self.take(engine.play(self.game, seat, move, self.dealer))
        if self._seats[seat].stand_in:
            events = tuple(
                replace(e, stand_in=True) if isinstance(e, Decision) else e for e in events
            )
        return events + self.settle_race()

    def take(self, step: engine.Step) -> Events:
        self.game, events = step
        self.rev += 1
        self._decision_began = self.clock()
        self.race, self._answered = None, set()
        self._open_race()
        for event in events:
            if isinstance(event, Turn):
                self._seats[event.seat].passing = False
        return events

    # The window

    def _open_race(self) -> None:
        """Give the open claim, if there is one, its full time. Earlier passes still count."""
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
        if not self._seats[seat].stand_in:
            self._answered.add(seat)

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
        winner = race.winner
        if winner is None and any(map(race.may_answer, self._cut_off())):
            self._open_race()
            return ()
        silent = tuple(s for s in race.credits if self._seats[s].person and s not in self._answered)
        verdict, *rest = self.take(engine.close_window(self.game, winner, self.dealer))
        if isinstance(verdict, Untasted | Tasted):
            verdict = replace(verdict, unanswered=silent)
        if winner is None or not isinstance(verdict, Tasted):
            return verdict, *rest
        self._verdict = race, winner, self.clock()
        if winner in silent:
            verdict = replace(verdict, stand_in=True)
        elif (person := self._seats[winner].person) and not person.program:
            verdict = replace(verdict, ms=max(0, round(race.reactions[winner] * 1000)))
        return verdict, *rest, *(race.margin(s, winner) for s in race.reactions if s != winner)

    def _cut_off(self) -> list[int]:
        """The seats that have gone silent, if losing them would pause the game.

        A silent drop takes longer to prove than a window lasts, and must not give a free bluff.
        """
        quiet = [i for i, seat in enumerate(self._seats) if seat.player and seat.player.quiet]
        return quiet if len(self._seats.people_here) - len(quiet) <= 1 else []

    # After a change of host

    def bring_hand(self, seat: int | None, hand: Cards | None) -> None:
        if self.game and self.game.undealt and seat is not None and hand is not None:
            self.take((bring_back(self.game, seat, hand), ()))

    def deal_missing(self) -> Events:
        """Deal what nobody brought back, once all are here or the wait for them has ended."""
        if not (self.game and self.game.undealt):
            return ()
        self.expire_waits()
        if self.pause and self._graces() and self.clock() < self._hands_due:
            return ()
        return self.take(deal_again(self.game, self.dealer))

    # Pauses and absences

    def _graces(self) -> list[float]:
        return [seat.grace_ends for seat in self._seats if seat.grace_ends is not None]

    def go_on(self) -> None:
        """End the owner's pause, or else the wait for whoever is absent."""
        if self.pause is not BY_OWNER:
            for seat in self._seats:
                seat.stop_waiting()
        self._unpause()

    def review_pause(self, attended: bool) -> None:
        """Pause or go on, depending on who is present."""
        if not self.playing:
            self.pause = None
        elif due := self._pause_due(attended):
            self.pause = due
        elif self.pause is ALONE:
            self._unpause()
        elif self.pause:  # The absent have had their time since the table opened again.
            self.go_on()

    def _pause_due(self, attended: bool) -> Pause | None:
        pause, seats = self.pause, self._seats
        awaited = self._graces()
        if pause is BY_OWNER or (pause and awaited and self.clock() < pause.ends < math.inf):
            return pause
        if awaited and len(seats.people_here) <= 1:
            return ALONE
        if not self.settings.stand_ins and all(seat.absent and not seat.covered for seat in seats):
            return ALONE  # Otherwise empty turns would follow one another for ever.
        return ALONE if not attended and any(seat.absent for seat in seats) else None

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
        if seat in self._cut_off():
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
            return min(self._hands_due, *self._graces(), due)
        if self.pause:
            return min(due, self.pause.ends)
        return min([due, *self._graces()]) if self.playing or self._seats.expecting else due
