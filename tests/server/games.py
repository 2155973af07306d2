"""Positions to test from, and random play."""

from msgspec.structs import replace

from stirfry.protocol.cards import DECK, PROTEINS, Card, in_order, without
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, PutBack
from stirfry.protocol.scoring import dishes
from stirfry.protocol.view import Phase
from stirfry.server.engine import Game


def cards(text):
    return in_order(map(Card, text.split()))


def position(*hands, **fields):
    """Seat 0 is to act, with these hands; the deck is the rest."""
    hands, zeros = tuple(map(cards, hands)), (0,) * len(hands)
    deck = without(DECK, sum(hands, fields.get("out", ())))
    return replace(Game(50, (), Phase.ACT, 0, hands, zeros, zeros, deck), **fields)


def every_card(game):
    return in_order(sum(game.hands, game.deck + game.out + game.discard))


def random_move(game, rng, rev=0):
    hand = game.hands[game.active]
    if game.phase is Phase.PUT_BACK:
        return PutBack(rev, tuple(rng.sample(hand, len(hand) - 3)))
    moves = [EndTurn(rev)]
    if dishes(hand):
        moves += [Cook(rev, rng.choice(dishes(hand)))] * 4
    if not game.caught and "pair" not in game.used and len(hand) >= 2:
        moves += [DiscardPair(rev, tuple(rng.sample(hand, 2)))] * 2
    if not game.caught and "protein" not in game.used and hand:
        moves += [DiscardProtein(rev, rng.choice(hand), rng.choice(PROTEINS))] * 2
    return rng.choice(moves)
