"""The chance to win as a game goes on, and the part that the luck of the draws plays in it."""

from collections import Counter
from math import exp
from operator import mul
from random import Random
from statistics import fmean

from msgspec.structs import replace

from stirfry.protocol import events as ev
from stirfry.protocol.cards import DECK, Card, Cards, in_order
from stirfry.protocol.rules import HAND
from stirfry.protocol.view import View
from stirfry.server.bots.hands import draws, pack
from stirfry.server.bots.lookahead import CLAIMS
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.standing import Race
from stirfry.server.bots.tracker import Tracker
from stirfry.server.bots.values import race_shape
from stirfry.server.coach.hidden import deal_afresh
from stirfry.server.coach.judge import confidence
from stirfry.server.coach.replay import knows_hand

CROWD = 0.05  # How much safer each further seat makes a lead, as fitted to games between bots.
USUAL_DOUBT = 0.4  # The chance of a taste that is assumed when valuing a hand that was just drawn.
GUESSES = 8  # How many likely decks stand in for one that the record does not show.


def chances_to_win(view: View, tracker: Tracker, first: int) -> list[float]:
    """Every seat's chance between two turns, with `first` to play. They add up to 1.

    For two players this is the evaluator's `chance_to_win`.
    """
    seats = len(view.players)
    race = Race(replace(view, seat=view.seat or 0, active=None), tracker)
    turns = [race.unseen(seat) for seat in range(seats)]
    if knows_hand(view):
        bonus = view.players[race.me].bonus
        turns[race.me] = race.mine.with_bonus(race.mine.kept[pack(view.hand)], bonus)
    turns = [each + lag for each, lag in zip(turns, race.lag, strict=True)]
    tempo, spread = race_shape(*sorted(turns)[:2])
    spread /= confidence(view) * (1 + CROWD * (seats - 2))
    ends = [each + 2 * tempo * ((seat - first) % seats) / seats for seat, each in enumerate(turns)]
    weights = [exp((min(ends) - end) / spread) for end in ends]
    return [weight / sum(weights) for weight in weights]


def dealt_in(view: View) -> View:
    """The view during the deal, as if everyone had their cards already."""
    return replace(view, players=tuple(replace(each, cards=HAND) for each in view.players))


class Luck:
    """Adds up how much better each draw was for one seat than the deck's average would have been.

    It is the only part of a review that reads the others' hidden cards. While the record shows
    them all, every player's draws count, against the real deck, so the sum is 0 on average.
    """

    def __init__(self, seats: int) -> None:
        self.total = 0.0
        self.guessed = False  # Whether a draw came from a deck that the record does not show.
        self.chances = [1 / seats] * seats  # As the turn began.
        self._hands: list[Counter[Card]] = [Counter() for _ in range(seats)]
        self._out: Counter[Card] = Counter()

    def follow(self, event: ev.Event, view: View, reader: Reader) -> None:
        """`event` is as the record has it. `view` and `reader` are the seat's, just before it."""
        cards = Counter(getattr(event, "cards", None) or ())
        match event:
            case ev.Drew(seat):
                self._draw(event, view, reader)
                self._hands[seat] += cards
            case ev.Discarded(seat) | ev.Forfeited(seat):
                self._hands[seat] -= cards
                self._out += cards
            case ev.Cooked(seat) | ev.Ended(seat) | ev.Returned(seat):
                self._hands[seat] -= cards
                self._out.clear()
            case ev.Redealt(seat):
                self._hands[seat] = cards

    def _draw(self, drew: ev.Drew, view: View, reader: Reader) -> None:
        deck = Counter(DECK) - sum(self._hands, self._out)
        sizes = [hand.total() for hand in self._hands]
        known = sizes == [player.cards for player in view.players] and deck.total() == view.deck
        if known and drew.cards is not None and Counter(drew.cards) <= deck:
            hand = in_order(self._hands[drew.seat].elements())
            theirs = replace(view, seat=drew.seat, hand=hand)
            gain = _gain(drew, theirs, reader.tracker, [in_order(deck.elements())])
            self.total += gain * self._share(view, drew.seat)
            return
        self.guessed = True
        if drew.seat == view.seat and drew.cards and knows_hand(view):
            rng = Random(view.deck)
            decks = [deal_afresh(view, reader, rng).deck for _ in range(GUESSES)]
            self.total += _gain(drew, view, reader.tracker, decks)

    def _share(self, view: View, seat: int) -> float:
        """What this seat gains, for each point of chance that `seat` does."""
        assert view.seat is not None
        if seat == view.seat:
            return 1
        if view.turns_left:
            return -(view.players[view.seat].score == max(each.score for each in view.players))
        return -self.chances[view.seat] / max(1 - self.chances[seat], 1e-9)


def _gain(drew: ev.Drew, view: View, tracker: Tracker, decks: list[Cards]) -> float:
    """The chance to win that this draw gave the view's seat, above the average from such decks."""
    race = Race(dealt_in(view) if drew.why == "deal" else view, tracker)
    hand, table, left = pack(view.hand), race.chances(race.rivals()), view.deck - drew.count
    savings = [
        race.second_discard(kind, 0, (USUAL_DOUBT,) * len(claims), 45, left)
        for kind, claims in CLAIMS.items()
        if kind not in view.used and left >= 2
    ]

    def chance(cards: int) -> float:
        if drew.why in ("deal", "cook"):
            return table[race.mine.kept[hand + cards]]
        saved = max((each[hand + cards] for each in savings), default=0)
        return table[race.mine.cooking[hand + cards] - saved]

    if drew.why == "cook" and view.turns_left:  # There is no next turn to use the card in.
        return 0
    usual = (draws(pack(deck), drew.count) for deck in decks)
    mean = fmean(sum(map(mul, odds, map(chance, outcomes))) for outcomes, odds in usual)
    return chance(pack(drew.cards or ())) - mean
