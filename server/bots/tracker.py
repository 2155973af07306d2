"""What anybody at the table can tell: hand sizes, scores, and where each protein probably is."""

from copy import copy

from stirfry.protocol import events as ev
from stirfry.protocol.cards import DECK, PROTEINS, Card, Cards, Claim
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.view import View

IN_DECK, OUT = MAX_PLAYERS, MAX_PLAYERS + 1  # Where a card can be, besides in a seat.

# How often a turn has a claim of a given protein: a true one, a false one by the player who holds
# it, and a false one by a player who does not.
TRUE, VOUCHED, BARE = 0.45, 0.15, 0.12
TASTES_HELD, TASTES_ON_A_GUESS = 0.95, 0.3


class Tracker:
    """Follows one game by Bayes' rule. It reads no hidden card, so all seats agree."""

    def __init__(self) -> None:
        self.where = {card: [0.0] * IN_DECK + [1.0, 0.0] for card in PROTEINS}
        self.sizes = [0] * MAX_PLAYERS
        self.scores = [0] * MAX_PLAYERS
        self.picked_from = [0] * MAX_PLAYERS  # How many cards each hand was chosen from.
        self.began_from = 0  # `picked_from` for the hand that this turn began with.
        self.before_claim = 0  # The active player's cards, counting those under an open claim.
        self.second = False  # Whether this turn has had a claim settled.
        self._out = 0

    def copy(self) -> "Tracker":
        twin = Tracker()
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        twin.where = {card: list(places) for card, places in self.where.items()}
        return twin

    def check(self, view: View) -> None:
        """If some of the game was missed, start from the view, with the proteins anywhere."""
        sizes = [player.cards for player in view.players]
        self.scores[: len(sizes)] = [player.score for player in view.players]
        if sizes != self.sizes[: len(sizes)]:
            self.sizes = sizes + [0] * (MAX_PLAYERS - len(sizes))
            self.picked_from, self._out = list(self.sizes), view.out
            claimed = claimed_cards(view.window.claim) if view.window else 0
            self.before_claim = self.sizes[view.active or 0] + claimed
            for card in PROTEINS:
                self.where[card] = [n / len(DECK) for n in (*self.sizes, view.deck, view.out)]

    def holds(self, seat: int, card: Card, lacking: int) -> float:
        """The chance that `seat` has this protein, if the seat `lacking` has not."""
        places = self.where[card]
        return min(places[seat] / max(1 - places[lacking], 1e-9), 1)

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.Turn(seat=seat):
                self.began_from, self.before_claim = self.picked_from[seat], self.sizes[seat]
                self.second = False
            case ev.Drew(seat=seat, count=count):
                deck = len(DECK) - sum(self.sizes) - self._out
                self._move(IN_DECK, seat, min(count / max(deck, 1), 1))
                self._resize(seat, count)
                self.before_claim = self.sizes[seat]
            case ev.Discarded(seat=seat, claim=claim):
                self.sizes[seat] -= claimed_cards(claim)
                self._out += claimed_cards(claim)
            case ev.Untasted(seat=chef, claim=claim):
                self._settle(chef, claim, None)
            case ev.Tasted(chef=chef, claim=claim):
                self._settle(chef, claim, event)
                self._show(event.cards, OUT)
            case ev.Forfeited(seat=seat, count=count):
                self._resize(seat, -count)
                self._out += count
                self._move(seat, OUT, 1)
            case ev.Fined(seat=seat):
                self.scores[seat] -= event.points
            case ev.Cooked():
                self._cook(event)
                self._clean_up()
            case ev.Ended():
                self._clean_up()
            case ev.Returned(seat=seat):
                self.sizes[seat] -= event.count
                self._move(seat, IN_DECK, 0.1)  # Players seldom put a protein back.

    def _resize(self, seat: int, change: int) -> None:
        self.picked_from[seat] = self.sizes[seat] = self.sizes[seat] + change

    def _settle(self, chef: int, claim: Claim, tasted: ev.Tasted | None) -> None:
        self.second = True
        self._resize(chef, 0)
        if claim is Claim.PAIR:
            return
        card = Card(claim)
        places = self.where[card]
        true = 0.0 if tasted else places[chef] * TRUE
        places[:] = [chance * BARE for chance in places]
        places[chef] *= VOUCHED / BARE
        if tasted:
            places[tasted.seat] *= TASTES_HELD / TASTES_ON_A_GUESS
        else:
            places[OUT] += true
            for seat in set(range(MAX_PLAYERS)) - {chef}:
                places[seat] *= (1 - TASTES_HELD) / (1 - TASTES_ON_A_GUESS)
        self._weigh(card, chef, 1)

    def _cook(self, event: ev.Cooked) -> None:
        seat = event.seat
        self.scores[seat] = event.score
        self._resize(seat, -len(event.cards))
        left_out = 0.2 if len(event.cards) < 5 else 0.6  # A protein is seldom left out of a dish.
        for card in PROTEINS:
            self._weigh(card, seat, left_out * (self.sizes[seat] > 0))
        self._show(event.cards, IN_DECK)

    def _clean_up(self) -> None:
        self._move(OUT, IN_DECK, 1)
        self._out = 0

    def _show(self, cards: Cards, place: int) -> None:
        for card in cards:
            if card in self.where:
                self.where[card] = [float(each == place) for each in range(OUT + 1)]

    def _move(self, source: int, to: int, share: float) -> None:
        for places in self.where.values():
            moved = places[source] * share
            places[source] -= moved
            places[to] += moved

    def _weigh(self, card: Card, place: int, likelihood: float) -> None:
        """Apply Bayes' rule for news that is `likelihood` times as likely with the card there."""
        places = self.where[card]
        places[place] *= likelihood
        if (total := sum(places)) > 1e-9:
            places[:] = [chance / total for chance in places]
        else:
            self._show((card,), IN_DECK)


def claimed_cards(claim: Claim) -> int:
    return 2 if claim is Claim.PAIR else 1
