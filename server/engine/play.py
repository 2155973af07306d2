"""Moves, and all that follows from them by itself."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.cards import (
    DECK,
    DRAWS,
    PROTEINS,
    Cards,
    Claim,
    in_order,
    is_true,
    without,
)
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, PutBack, TurnMove
from stirfry.protocol.permissions import why_not_move
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.rules import FINE, HAND, Variant, may_taste, scored
from stirfry.protocol.scoring import SMALLEST_DISH, by_worth, dish_fault, dish_points
from stirfry.protocol.view import Discard, Phase
from stirfry.server.engine.state import Dealer, Game, Step, put


def deal(players: int, first: int, target: int, variants: Sequence[str], dealer: Dealer) -> Step:
    """Deal three cards to each seat in order, then begin `first`'s turn."""
    zeros = (0,) * players
    game = Game(target, tuple(variants), Phase.ACT, first, ((),) * players, zeros, zeros, DECK)
    step = _Step(game, dealer)
    step.events.append(events.Started(first))
    for seat in range(players):
        step.draw(seat, HAND, "deal")
    step.begin_turn(first)
    return step.result()


def play(game: Game, seat: int, move: TurnMove, dealer: Dealer) -> Step:
    """Make the active player's move, whatever its `rev`. Raises Refusal if it is illegal."""
    if reason := why_not_move(move, seat, game):
        raise Refusal(reason)
    step = _Step(game, dealer)
    match move:
        case DiscardPair(cards=cards):
            if len(cards) != 2:
                raise Refusal(Reason.PAIR_IS_TWO)
            step.discard("pair", in_order(cards), Claim.PAIR)
        case DiscardProtein(card=card, claim=claim):
            if claim not in PROTEINS:
                raise Refusal(Reason.NOT_A_PROTEIN)
            step.discard("protein", (card,), Claim(claim))
        case Cook(cards=cards):
            step.cook(in_order(cards))
        case EndTurn():
            step.end_turn()
        case PutBack(cards=cards):
            step.put_back(in_order(cards))
    return step.result()


def tasters(game: Game) -> tuple[int, ...]:
    """The seats that may challenge the active player's discard."""
    return tuple(
        seat
        for seat, hand in enumerate(game.hands)
        if seat != game.active and may_taste(len(hand), game.scores[seat])
    )


def close_window(game: Game, taster: int | None, dealer: Dealer) -> Step:
    """Settle the open discard, tasted by `taster` or by nobody. Raises Refusal if illegal."""
    if game.claim is None:
        raise Refusal(Reason.NO_WINDOW)
    if taster is not None and taster not in tasters(game):
        raise Refusal(Reason.OWN_DISCARD if taster == game.active else Reason.CANNOT_TASTE)
    step = _Step(game, dealer)
    step.settle(game.claim, taster)
    return step.result()


def safe_move(game: Game) -> TurnMove:
    """What the host plays for an absent seat: no claim, no dish, and the best cards kept.

    Which move it is never depends on a hidden card.
    """
    if game.phase is Phase.ACT:
        return EndTurn(0)
    return PutBack(0, by_worth(game.hands[game.active])[HAND:])


class _Step:
    """Works out one move. Each method replaces `game`, and adds what happened to `events`."""

    def __init__(self, game: Game, dealer: Dealer) -> None:
        self.game = game
        self.dealer = dealer
        self.events: list[events.Event] = []

    def result(self) -> Step:
        return self.game, tuple(self.events)

    def set(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def draw(self, seat: int, owed: int, why: Literal["deal", "turn", "discard", "cook"]) -> None:
        game = self.game
        count = min(owed, len(game.deck))
        cards = in_order(self.dealer(game.deck, count))
        hand = in_order(game.hands[seat] + cards)
        self.set(deck=without(game.deck, cards), hands=put(game.hands, seat, hand))
        self.events.append(events.Drew(seat, why, count, owed - count, cards))

    def take(self, cards: Cards) -> None:
        """Take cards out of the active player's hand."""
        game = self.game
        try:
            hand = without(game.hands[game.active], cards)
        except ValueError:
            raise Refusal(Reason.NOT_IN_HAND) from None
        self.set(hands=put(game.hands, game.active, hand))

    def begin_turn(self, seat: int) -> None:
        game = self.game
        bonus = game.bonuses[seat]
        usual = 0 if Variant.EMPTY_PANTRY in game.variants and game.hands[seat] else 1
        bonuses = put(game.bonuses, seat, 0)
        self.set(phase=Phase.ACT, active=seat, used=(), caught=False, bonuses=bonuses)
        self.events.append(events.Turn(seat, bonus))
        if owed := usual + bonus:
            self.draw(seat, owed, "turn")

    def discard(self, kind: Discard, cards: Cards, claim: Claim) -> None:
        game = self.game
        self.take(cards)
        self.set(phase=Phase.TASTE, discard=cards, claim=claim, used=(*game.used, kind))
        self.events.append(events.Discarded(game.active, claim, cards))

    def settle(self, claim: Claim, taster: int | None) -> None:
        game = self.game
        chef = game.active
        self.set(phase=Phase.ACT, discard=(), claim=None, out=game.out + game.discard)
        if taster is None:
            self.events.append(events.Untasted(chef, claim))
        else:
            honest = is_true(claim, game.discard)
            self.events.append(events.Tasted(taster, chef, claim, game.discard, honest))
            if not honest:
                self.catch(taster)
                return
            self.punish(taster)
        self.draw(chef, DRAWS[claim], "discard")

    def catch(self, taster: int) -> None:
        game = self.game
        self.set(caught=True, bonuses=put(game.bonuses, taster, game.bonuses[taster] + 1))
        if len(game.hands[game.active]) < SMALLEST_DISH:
            self.end_turn(forced=True)

    def punish(self, taster: int) -> None:
        game = self.game
        if hand := game.hands[taster]:
            self.set(hands=put(game.hands, taster, ()), out=game.out + hand)
            self.events.append(events.Forfeited(taster, len(hand), hand))
        else:
            self.set(scores=put(game.scores, taster, game.scores[taster] - FINE))
            self.events.append(events.Fined(taster, FINE))

    def cook(self, dish: Cards) -> None:
        game = self.game
        chef = game.active
        if fault := dish_fault(dish):
            raise Refusal(fault)
        self.take(dish)
        points = scored(dish_points(dish), game.scores[chef], game.target, game.variants)
        score = game.scores[chef] + points
        self.set(scores=put(game.scores, chef, score))
        self.events.append(events.Cooked(chef, dish, points, score))
        self.clean_up(dish)
        if score >= game.target and game.closer is None:
            if Variant.CLOSE_THE_KITCHEN not in game.variants:
                self.finish()
                return
            self.set(closer=chef)
            self.events.append(events.LastRound(chef))
        if not game.caught:
            self.draw(chef, 1, "cook")
        self.trim_hand()

    def end_turn(self, forced: bool = False) -> None:
        self.events.append(events.Ended(self.game.active, forced))
        self.clean_up()
        self.trim_hand()

    def put_back(self, cards: Cards) -> None:
        seat = self.game.active
        if len(self.game.hands[seat]) - len(cards) != HAND:
            raise Refusal(Reason.KEEP_THREE)
        self.take(cards)
        self.events.append(events.Returned(seat, len(cards), cards))
        self.clean_up(cards)
        self.trim_hand()

    def clean_up(self, cards: Cards = ()) -> None:
        self.set(deck=in_order(self.game.deck + self.game.out + cards), out=())

    def trim_hand(self) -> None:
        """Have a hand of more than three cards put back, or else pass the turn on."""
        game = self.game
        following = (game.active + 1) % len(game.hands)
        if len(game.hands[game.active]) > HAND:
            self.set(phase=Phase.PUT_BACK)
        elif following == game.closer:
            self.finish()
        else:
            self.begin_turn(following)

    def finish(self) -> None:
        scores = self.game.scores
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        self.set(phase=Phase.OVER, winners=winners, used=(), caught=False)
        self.events.append(events.Won(winners))
