"""Reading the table: where each protein probably is, and how each rival lies and tastes."""

from collections import defaultdict
from functools import cache

from stirfry.protocol import events as ev
from stirfry.protocol.cards import DECK, PROTEINS, Card, Cards, Claim, without
from stirfry.protocol.odds import chance_to_hold
from stirfry.protocol.rules import HAND, MAX_PLAYERS, may_taste
from stirfry.protocol.view import View
from stirfry.server.bots.habits import Habits, log_odds
from stirfry.server.bots.stranger import KNOWS, Act, claiming, lying, occasion, tasting

IN_DECK, OUT = MAX_PLAYERS, MAX_PLAYERS + 1  # Where a card can be, besides in a seat.
SURE = 0.999


@cache
def _pair_chance(mine: Cards, size: int) -> float:
    return chance_to_hold(Claim.PAIR, without(DECK, mine), size)


class Rival:
    def __init__(self) -> None:
        self.tasting, self.claiming = Habits(), Habits()


class Reader:
    """Follows the events of each game at one table. Habits are kept by name."""

    def __init__(self) -> None:
        self._by_name: defaultdict[str, Rival] = defaultdict(Rival)
        self._rivals: list[Rival] = []
        self._me = 0
        self._hand: Cards = ()
        self._target = 0
        self._new_game()

    def _new_game(self) -> None:
        self.where = {card: [0.0] * IN_DECK + [1.0, 0.0] for card in PROTEINS}
        self.picked_from = [0] * MAX_PLAYERS  # How many cards each hand was chosen from.
        self._sizes = [0] * MAX_PLAYERS
        self._scores = [0] * MAX_PLAYERS
        self._new_turn()

    def _new_turn(self) -> None:
        self.out: Cards = ()  # Seen to leave play in this turn.
        self._out_count = 0
        self._claims: list[Claim] = []
        self._second = self._caught = False  # Whether a claim has been settled, and how.
        self._most = 0  # The active player's largest hand so far.

    def see(self, view: View, events: ev.Events) -> None:
        if view.seat is None:
            return
        self._me, self._hand, self._target = view.seat, view.hand, view.target
        self._rivals = [self._by_name[player.name] for player in view.players]
        for event in events:
            self._follow(event)
        for seat, player in enumerate(view.players):  # In case the game's start was missed.
            self._sizes[seat], self._scores[seat] = player.cards, player.score
        for card, places in self.where.items():
            if card in view.hand:
                self._place(card, self._me)
            elif places[self._me]:
                self._weigh(card, self._me, 0)

    def taste_chance(self, seat: int, chef: int, claim: Claim, later: bool = False) -> float:
        """The chance that `seat` tastes this claim on a guess: now, or after one more draw."""
        return self._rivals[seat].tasting.chance(*self._tasting(seat, chef, claim, later))

    def knows_chance(self, seat: int) -> float:
        """The chance that `seat` tastes a claim of the protein that they hold."""
        return self._rivals[seat].tasting.chance(*KNOWS)

    def lie_chance(self, chef: int, claim: Claim) -> float:
        """The chance that the claim now on the table is false."""
        lie = self.lie_by_cards(chef, claim)
        return (
            self._rivals[chef].claiming.chance(*self._lying(chef, claim, lie))
            if lie < SURE
            else lie
        )

    def lie_by_cards(self, chef: int, claim: Claim) -> float:
        """The same, from where the cards may be and how often the chef lies, on any occasion."""
        true, vouched, bare = self._stories(chef, claim)
        return (vouched + bare) / (true + vouched + bare)

    def occasion(self, seat: int, chef: int, claim: Claim, later: bool = False) -> tuple[str, ...]:
        cards = self._most + 2 * later, self._sizes[seat]
        needs = self._target - self._scores[chef], self._target - self._scores[seat]
        return occasion(claim, later or self._second, cards, needs)

    def _tasting(self, seat: int, chef: int, claim: Claim, later: bool = False) -> Act:
        return tasting(claim, self._sizes[seat], self.occasion(seat, chef, claim, later))

    def _lying(self, chef: int, claim: Claim, by_cards: float) -> Act:
        return lying(log_odds(by_cards), self.occasion(self._me, chef, claim))

    def _holds(self, chef: int, claim: Claim) -> float:
        if claim is Claim.PAIR:
            return _pair_chance(self._hand[:HAND], self._most)
        return self.where[Card(claim)][chef]

    def _stories(self, chef: int, claim: Claim) -> tuple[float, float, float]:
        """The chance of this claim being made in each of the three ways."""
        chance, holds = self._rivals[chef].claiming.chance, self._holds(chef, claim)
        truth, vouch, bare = claiming(claim)
        true = chance(*truth)
        vouched = 0.0 if claim is Claim.PAIR else (1 - true) * chance(*vouch)
        return holds * true, holds * vouched, (1 - holds) * chance(*bare) + 1e-9

    def _follow(self, event: ev.Event) -> None:
        match event:
            case ev.Drew():
                self._draw(event)
            case ev.Turn():
                self._new_turn()
                self._most = self._sizes[event.seat]
            case ev.Discarded():
                self._claims.append(event.claim)
                self._most = self._sizes[event.seat]
                self._lose(event.seat, 2 if event.claim is Claim.PAIR else 1, event.cards or ())
            case ev.Untasted():
                self._settle(event.seat, event.claim, None)
            case ev.Tasted():
                self._settle(event.chef, event.claim, event)
            case ev.Forfeited():
                self._lose(event.seat, event.count, event.cards or ())
                self._move(event.seat, OUT, 1)
                self.picked_from[event.seat] = 0
            case ev.Fined():
                self._scores[event.seat] -= event.points
            case ev.Cooked():
                self._end_discards(event.seat)
                self._cook(event)
            case ev.Ended():
                self._end_discards(event.seat)
            case ev.Returned():
                self._sizes[event.seat] -= event.count
                self._move(event.seat, IN_DECK, 0.1 * (event.seat != self._me))
                self._show(event.cards or (), IN_DECK)
            case ev.Started():
                self._new_game()

    def _draw(self, event: ev.Drew) -> None:
        deck = len(DECK) - sum(self._sizes) - self._out_count
        share = min(event.count / max(deck, 1), 1)
        self._sizes[event.seat] += event.count
        self.picked_from[event.seat] = self._sizes[event.seat]
        if event.why != "cook":
            self._most = self._sizes[event.seat]
        if event.seat != self._me:
            self._move(IN_DECK, event.seat, share)
            return
        for card in PROTEINS:
            self._weigh(card, IN_DECK, 1 - share)
        self._show(event.cards or (), self._me)

    def _lose(self, seat: int, count: int, cards: Cards) -> None:
        self._sizes[seat] -= count
        self.picked_from[seat] = self._sizes[seat]
        self._out_count += count
        self.out += cards
        self._show(cards, OUT)

    def _cook(self, event: ev.Cooked) -> None:
        seat = event.seat
        self._scores[seat] = event.score
        self._sizes[seat] -= len(event.cards)
        self.picked_from[seat] = self._sizes[seat]
        if seat != self._me:
            for card in PROTEINS:  # Few players leave a protein out of a dish with room for it.
                room = len(event.cards) < 5
                self._weigh(card, seat, (0.2 if room else 0.6) * (self._sizes[seat] > 0))
        self._show(event.cards, IN_DECK)

    def _settle(self, chef: int, claim: Claim, tasted: ev.Tasted | None) -> None:
        if chef != self._me:
            self._learn_claim(chef, claim, tasted)
            if tasted:
                self._show(tasted.cards, OUT)
        self._caught = tasted is not None and not tasted.honest
        for seat in range(len(self._rivals)):
            if seat not in (chef, self._me) and may_taste(self._sizes[seat], self._scores[seat]):
                self._learn_taste(seat, chef, claim, tasted)
        self._second = True

    def _learn_taste(self, seat: int, chef: int, claim: Claim, tasted: ev.Tasted | None) -> None:
        habits, guess = self._rivals[seat].tasting, self._tasting(seat, chef, claim)
        did = tasted is not None and tasted.seat == seat
        seen = 1.0 if did or tasted is None else 0.5  # They may only have lost the race.
        holds = 0.0
        if claim is not Claim.PAIR and self.where[Card(claim)][seat]:
            knowing, guessing = habits.chance(*KNOWS), habits.chance(*guess)
            odds = knowing / guessing if did else (1 - knowing) / (1 - guessing)
            self._weigh(Card(claim), seat, odds**seen)
            holds = self.where[Card(claim)][seat]
        habits.learn(*KNOWS, did * holds, seen * holds)
        habits.learn(*guess, did * (1 - holds), seen * (1 - holds))

    def _learn_claim(self, chef: int, claim: Claim, tasted: ev.Tasted | None) -> None:
        habits = self._rivals[chef].claiming
        true, vouched, bare = self._stories(chef, claim)
        if tasted:
            if (lie := self.lie_by_cards(chef, claim)) < SURE:
                habits.learn(*self._lying(chef, claim, lie), not tasted.honest)
            true, vouched, bare = (1, 0, 0) if tasted.honest else (0, vouched, bare)
        total = true + vouched + bare
        true, vouched, bare = true / total, vouched / total, bare / total
        truth, vouch, lie_act = claiming(claim)
        habits.learn(*truth, true, true + vouched)
        habits.learn(*vouch, vouched, vouched)
        habits.learn(*lie_act, bare, bare)
        if claim is Claim.PAIR:
            return
        places = self.where[Card(claim)]
        elsewhere = max(1 - places[chef], 1e-9)
        places[:] = [min(chance / elsewhere, 1) * bare for chance in places]
        places[chef] = vouched
        places[OUT] += true
        for other in PROTEINS:
            if Claim(other) is not claim:
                self._learn_silence(chef, Claim(other))

    def _learn_silence(self, chef: int, claim: Claim) -> None:
        """A claim that the chef could have made, and did not."""
        holds = self._holds(chef, claim)
        true, vouched, bare = self._stories(chef, claim)
        holds = (holds - true - vouched) / max(1 - true - vouched - bare, 1e-9)
        habits, (truth, vouch, lie) = self._rivals[chef].claiming, claiming(claim)
        habits.learn(*truth, 0, holds)
        habits.learn(*lie, 0, 1 - holds)
        if claim is not Claim.PAIR:
            habits.learn(*vouch, 0, holds)

    def _end_discards(self, chef: int) -> None:
        if chef != self._me and not self._caught:
            if Claim.PAIR not in self._claims:
                self._learn_silence(chef, Claim.PAIR)
            if set(self._claims) <= {Claim.PAIR}:
                for card in PROTEINS:
                    self._learn_silence(chef, Claim(card))
        self._move(OUT, IN_DECK, 1)
        self.out, self._out_count = (), 0

    def _show(self, cards: Cards, place: int) -> None:
        for card in cards:
            if card in self.where:
                self._place(card, place)

    def _place(self, card: Card, place: int) -> None:
        places = self.where[card] = [0.0] * (OUT + 1)
        places[place] = 1.0

    def _move(self, source: int, to: int, share: float) -> None:
        for places in self.where.values():
            moved = places[source] * share
            places[source] -= moved
            places[to] += moved

    def _weigh(self, card: Card, place: int, likelihood: float) -> None:
        """Bayes' rule, for news that is so many times as likely if the card is in `place`."""
        places = self.where[card]
        places[place] *= likelihood
        if (total := sum(places)) > 1e-9:
            places[:] = [chance / total for chance in places]
        else:
            self._place(card, IN_DECK)
