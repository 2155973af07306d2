"""The two levels that play by rules of thumb."""

from random import Random

from stirfry.protocol.bot import Bot
from stirfry.protocol.cards import COPIES, DRAWS, PROTEINS, Card, Cards, Claim, without
from stirfry.protocol.events import Cooked, Events, Started, Turn
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, TurnMove
from stirfry.protocol.rules import HAND, Variant
from stirfry.protocol.scoring import by_worth, dish_points, dishes
from stirfry.protocol.view import View

STUCK_AFTER = 6  # After this many turns without a point, a bot shakes up its hand.


class Plain(Bot):
    """Honest and trusting: discards true pairs and idle proteins, and cooks whenever it can.

    Some hands never improve by themselves, in empty-pantry or bullseye above all. A bot that is
    stuck with one throws cards away at random, so that a game of bots always ends.
    """

    def __init__(self, rng: Random | None = None) -> None:
        super().__init__(rng)
        self.idle_turns = 0

    @property
    def stuck(self) -> bool:
        return self.idle_turns > STUCK_AFTER and self.idle_turns % 3 == 1

    def see(self, view: View, events: Events) -> None:
        for event in events:
            if isinstance(event, Turn):
                self.idle_turns += event.seat == view.seat
            elif isinstance(event, Started) or (
                isinstance(event, Cooked) and event.seat == view.seat and event.points
            ):
                self.idle_turns = 0

    def act(self, view: View) -> TurnMove:
        dish = view.best_dish() or ()
        if view.deck and not view.caught and not wins(view, dish):
            spare = tuple(reversed(by_worth(without(view.hand, dish))))
            if move := self.truth(view, spare) or self.lie(view, spare):
                return move
        if self.stuck and not dish and (move := self.shake_up(view)):
            return move
        return super().act(view)

    def keep(self, view: View) -> Cards:
        if self.stuck:
            return tuple(self.rng.sample(view.hand, HAND))
        if Variant.BULLSEYE in view.variants and 0 < need(view) < 12:  # Dear cards overshoot.
            fits = [dish for dish in dishes(COPIES) if dish_points(dish) == need(view)]
            aim = min(fits, key=lambda dish: len(set(dish) - set(view.hand)))
            wanted = tuple(card for card in aim if card in view.hand)
            return (wanted + without(view.hand, wanted))[:HAND]
        return super().keep(view)

    def truth(self, view: View, spare: Cards) -> TurnMove | None:
        """A true discard of `spare` cards, which come least useful first."""
        if "pair" not in view.used:
            for card in spare:
                if spare.count(card) >= 2:
                    return DiscardPair(view.rev, (card, card))
        if "protein" not in view.used:
            for card in spare:
                if card in PROTEINS and not self.saves(view, card):
                    return DiscardProtein(view.rev, card, card)
        return None

    def saves(self, view: View, protein: Card) -> bool:
        """Whether to keep a protein that is in no dish yet."""
        return False

    def lie(self, view: View, spare: Cards) -> TurnMove | None:
        """A false discard of `spare` cards, which come least useful first."""
        return None

    def shake_up(self, view: View) -> TurnMove | None:
        if misses := dishes(view.hand):
            return Cook(view.rev, self.rng.choice(misses))
        if view.hand and not view.caught and "protein" not in view.used:
            return DiscardProtein(view.rev, self.rng.choice(view.hand), self.rng.choice(PROTEINS))
        return None


class Easy(Plain):
    """Overlooks some discards, seldom fibs, and tastes on a whim, mostly to its own cost."""

    def truth(self, view: View, spare: Cards) -> TurnMove | None:
        return super().truth(view, spare) if self.rng.random() < 0.7 else None

    def lie(self, view: View, spare: Cards) -> TurnMove | None:
        if spare and not view.used and not view.best_dish() and self.rng.random() < 0.08:
            return DiscardProtein(view.rev, spare[0], Card.CHICKEN)
        return None

    def taste(self, view: View) -> bool:
        return self.rng.random() < 0.1


class Normal(Plain):
    """Lies where that is safest, and tastes when it is sure or has little to lose."""

    # How often it claims a protein that it does not hold, and how much it doubts each claim.
    DARING = {Card.CHICKEN: 0.16, Card.PORK: 0.05, Card.SHRIMP: 0.02}  # noqa: RUF012
    DOUBT = {Claim.CHICKEN: 0.6, Claim.PAIR: 0.8, Claim.PORK: 1.0, Claim.SHRIMP: 1.5}  # noqa: RUF012

    def saves(self, view: View, protein: Card) -> bool:
        partners = {Card.CHICKEN: Card.ONION, Card.PORK: Card.MUSHROOMS, Card.SHRIMP: Card.GINGER}
        return partners[protein] in view.hand and self.idle_turns < 3

    def lie(self, view: View, spare: Cards) -> TurnMove | None:
        junk = [card for card in spare if card not in PROTEINS]
        if Card.NOODLES in junk and view.hand.count(Card.NOODLES) == 1:
            junk.remove(Card.NOODLES)
        if "protein" not in view.used and junk:
            held = [card for card in view.hand if card in PROTEINS]
            if held and self.rng.random() < 0.6:  # No rival can hold it, so none can be sure.
                return DiscardProtein(view.rev, junk[0], max(held, key=lambda c: DRAWS[Claim(c)]))
            for claim, chance in self.DARING.items():
                if self.rng.random() < chance:
                    return DiscardProtein(view.rev, junk[0], claim)
        if "pair" not in view.used and len(junk) >= 2 and self.rng.random() < 0.1:
            return DiscardPair(view.rev, tuple(junk[:2]))
        return None

    def taste(self, view: View) -> bool:
        assert view.window is not None and view.active is not None
        claim = view.window.claim
        if disproves(view.hand, claim):
            return True
        nerve = (0.15, 0.25, 0.1, 0.04)[min(len(view.hand), HAND)]
        score = view.players[view.active].score
        if score > 0.7 * view.target and score == max(player.score for player in view.players):
            nerve += 0.15  # In a game to 50, this is a leader who is past 35.
        return self.rng.random() < nerve * self.DOUBT[claim]


def need(view: View) -> int:
    """The points between this seat and the target."""
    return view.target - (0 if view.seat is None else view.players[view.seat].score)


def wins(view: View, dish: Cards) -> bool:
    closing = Variant.CLOSE_THE_KITCHEN in view.variants
    return not closing and bool(dish) and dish_points(dish) >= need(view)


def disproves(hand: Cards, claim: Claim) -> bool:
    """Whether this hand holds the only copy of the card claimed."""
    return claim is not Claim.PAIR and hand.count(Card(claim)) == COPIES[Card(claim)]
