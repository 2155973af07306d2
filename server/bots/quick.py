"""A player for play-outs, some twenty times as fast as `hard`, whose tables it shares.

It looks one discard ahead, plays for the fewest turns whatever the others' scores, and tastes about
as often as `hard` does. It takes its own cards and public facts as plain values, not as a view.
"""

from functools import lru_cache

from stirfry.protocol.cards import DRAWS, PROTEINS, Card, Cards, Claim, without
from stirfry.protocol.messages import Cook, EndTurn, PutBack, TurnMove
from stirfry.protocol.rules import BEST_DISH, HAND
from stirfry.protocol.view import Discard
from stirfry.server.bots import endgame, lookahead
from stirfry.server.bots.hands import pack, subsets, unpack
from stirfry.server.bots.hard import discard
from stirfry.server.bots.values import HORIZON, Position, menu, position

# How often `hard` tastes each claim on a guess, as the only rival and with a full hand.
GUESSES = {Claim.PAIR: 0.07, Claim.CHICKEN: 0.2, Claim.PORK: 0.24, Claim.SHRIMP: 0.3}
FEAR = 0.2  # It expects this much more, so that it lies no more often than `hard` does.


def taste_chance(hand: Cards, claim: Claim, seats: int) -> float:
    if claim is not Claim.PAIR and Card(claim) in hand:
        return 1.0
    return float(GUESSES[claim] * (seats - 1) ** -0.7 * (2 if len(hand) <= 1 else 1))


@lru_cache(maxsize=20_000)
def next_discard(
    mine: Position, hand: int, used: tuple[Discard, ...], deck: int, seats: int
) -> TurnMove | None:
    """The discard that saves most turns, if any does. `deck` need not count beyond four."""
    near = mine.need <= BEST_DISH
    if not near and mine is not position(HORIZON):  # Far from the target, all scores are alike.
        return next_discard(position(HORIZON), hand, used, deck, seats)
    least: float = mine.cooking[endgame.kinds_of(hand) if near else hand]
    best = None
    for kind in (kind for kind in lookahead.CLAIMS if kind not in used):
        for cards, claim, true in lookahead.discards(hand, kind):
            rest, count = hand - cards, min(DRAWS[claim], deck)
            if near:
                gone = pack(card for card in unpack(cards) if card in PROTEINS)
                turns = endgame.after_draw(mine, endgame.kinds_of(rest), gone, count)
            else:
                turns = lookahead.after_draw(rest, cards, count)
            if not true:
                safe = 1 - FEAR - GUESSES[claim]
                if kind == "protein" and Card(claim) not in unpack(hand):
                    safe *= (1 - lookahead.HELD) ** (seats - 1)
                turns += (1 - safe) * (mine.caught[rest] + lookahead.BONUS - turns)
            if turns < least:
                least, best = turns, discard(0, unpack(cards), claim)
    return best


@lru_cache(maxsize=20_000)
def finish(mine: Position, hand: int, caught: bool) -> TurnMove:
    """The best way to end the turn."""
    best: tuple[int, TurnMove] = mine.kept[hand], EndTurn(0)
    for points, dish in menu(frozenset(unpack(hand))):
        if (turns := mine.after_dish(points, hand - dish, not caught)) < best[0]:
            best = turns, Cook(0, unpack(dish))
    return best[1]


def put_back(mine: Position, hand: Cards) -> PutBack:
    kept = min(subsets(pack(hand), HAND), key=mine.kept.__getitem__)
    return PutBack(0, without(hand, unpack(kept)))
