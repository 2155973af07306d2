"""Estimates how likely each rival is to lie, to taste, and to hold a protein."""

from collections import defaultdict
from math import log

from stirfry.protocol import events as ev
from stirfry.protocol.cards import Card, Cards, Claim
from stirfry.protocol.odds import known_out
from stirfry.protocol.rules import HAND, may_taste
from stirfry.protocol.view import View
from stirfry.server.bots.equilibrium import Occasion, occasion, rates
from stirfry.server.bots.habits import Features, Habits, chance_of, log_odds
from stirfry.server.bots.tracker import TASTES_HELD, Tracker

Act = tuple[float, Features]  # An act's log-odds at equilibrium, and how players depart from it.
KNOWS: Act = log_odds(TASTES_HELD), [("knows", 1, 3.0)]  # To taste a protein that one holds.


class Rival:
    def __init__(self) -> None:
        self.tasting, self.lying = Habits(), Habits()


class Reader:
    """Follows each game at one table. It expects the equilibrium, and learns habits by name."""

    def __init__(self) -> None:
        self.tracker = Tracker()
        self.out: Cards = ()  # The cards that this seat saw leave play in this turn.
        self._turn: list[ev.Event] = []
        self._by_name: defaultdict[str, Rival] = defaultdict(Rival)
        self._rivals: list[Rival] = []
        self._me = self._target = 0
        self._hand: Cards = ()

    def see(self, view: View, events: ev.Events) -> None:
        if view.seat is None:
            return
        self._me, self._target = view.seat, view.target
        self._rivals = [self._by_name[player.name] for player in view.players]
        for event in events:
            match event:
                case ev.Started() | ev.Moved(whole=False):  # Some cards are dealt again.
                    self.tracker = Tracker()
                    self._turn.clear()
                case ev.Turn():
                    self._turn.clear()
                case ev.Untasted():
                    self._learn(event.seat, event.claim, None)
                case ev.Tasted():
                    self._learn(event.chef, event.claim, event)
            self.tracker.follow(event)
            if isinstance(event, ev.Discarded | ev.Tasted | ev.Forfeited | ev.Cooked | ev.Ended):
                self._turn.append(event)
        self.tracker.check(view)
        self._hand, self.out = view.hand, known_out(self._turn)

    def holds(self, seat: int, claim: Claim) -> float:
        """The chance that a rival has the protein claimed."""
        if claim is Claim.PAIR or self._seen(claim):
            return 0.0
        return self.tracker.holds(seat, Card(claim), lacking=self._me)

    def lie_chance(self, chef: int, claim: Claim) -> float:
        if self._seen(claim):
            return 1.0
        return self._rivals[chef].lying.chance(*self._lying(chef, claim))

    def taste_chance(self, seat: int, chef: int, claim: Claim, later: bool = False) -> float:
        """The chance that `seat` tastes this claim on a guess: now, or after one more discard."""
        return self._rivals[seat].tasting.chance(*self._tasting(seat, chef, claim, later))

    def knows_chance(self, seat: int) -> float:
        """The chance that `seat` tastes a claim of the protein that they hold."""
        return self._rivals[seat].tasting.chance(*KNOWS)

    def occasion(self, chef: int, taster: int, claim: Claim, later: bool = False) -> Occasion:
        return occasion(self.tracker, self._target, chef, taster, claim, later)

    def _seen(self, claim: Claim) -> bool:
        return claim is not Claim.PAIR and Card(claim) in self._hand + self.out

    def _lying(self, chef: int, claim: Claim) -> Act:
        alone, _ = rates(self.occasion(chef, self._me, claim))
        usual = alone - log(len(self._rivals) - 1)  # With more tasters, lies are rarer.
        return usual, [("lies", 1, 2.0), (("lies", claim), 1, 0.5)]

    def _tasting(self, seat: int, chef: int, claim: Claim, later: bool = False) -> Act:
        _, alone = rates(self.occasion(chef, seat, claim, later))
        # At a larger table, all the tasters together taste as often as a single one would.
        usual = log_odds(1 - chance_of(-alone) ** (1 / (len(self._rivals) - 1)))
        cards = self.tracker.sizes[seat]
        return usual, [
            ("tastes", 1, 1.5),
            ("tastes when it pays", alone + 1, 0.3),
            (("tastes", min(cards, HAND)), 1, 0.7),
            (("tastes light", cards <= 1), 1, 0.7),
            (("tastes", claim), 1, 0.3),
        ]

    def _learn(self, chef: int, claim: Claim, tasted: ev.Tasted | None) -> None:
        if tasted and chef != self._me and not self._seen(claim):
            self._rivals[chef].lying.learn(*self._lying(chef, claim), not tasted.honest)
        for seat, rival in enumerate(self._rivals):
            able = may_taste(self.tracker.sizes[seat], self.tracker.scores[seat])
            if seat in (chef, self._me) or not able:
                continue
            habits, guess = rival.tasting, self._tasting(seat, chef, claim)
            did = tasted is not None and tasted.seat == seat
            seen = 1.0 if did or tasted is None else 0.5  # They may only have lost the race.
            holds = 0.0 if tasted and tasted.honest else self.holds(seat, claim)
            knowing, guessing = habits.chance(*KNOWS), habits.chance(*guess)
            odds = (knowing / guessing if did else (1 - knowing) / (1 - guessing)) ** seen
            holds *= odds / (holds * odds + 1 - holds)
            habits.learn(*KNOWS, did * holds, seen * holds)
            habits.learn(*guess, did * (1 - holds), seen * (1 - holds))
