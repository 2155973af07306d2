"""Deals the cards that a seat cannot see, in a way that fits all that it has seen."""

from collections import Counter
from random import Random
from typing import NamedTuple

from stirfry.protocol.cards import DECK, PROTEINS, Card, Cards, Claim, in_order, is_true, without
from stirfry.protocol.view import View
from stirfry.server.bots.hands import pack, subsets, unpack
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.tracker import OUT, claimed_cards
from stirfry.server.bots.values import HORIZON, position


class Deal(NamedTuple):
    hands: tuple[Cards, ...]
    deck: Cards
    out: Cards
    discard: Cards  # Under a rival's open claim.


def deal_afresh(view: View, reader: Reader, rng: Random) -> Deal:
    """`reader` has followed the game for the view's seat, which has no open claim of its own."""
    pool = list((Counter(DECK) - Counter(view.hand + reader.out)).elements())
    rng.shuffle(pool)
    discard = _claimed(view, reader, pool, rng) if view.window else ()
    room = {seat: player.cards for seat, player in enumerate(view.players) if seat != view.seat}
    room[OUT] = max(view.out - len(reader.out) - len(discard), 0)
    held: dict[int, list[Card]] = {place: [] for place in room}
    pool = list(without(tuple(pool), discard))
    in_deck: list[Card] = []
    for card in (card for card in PROTEINS if card in pool):
        where = reader.tracker.where[card]
        places = [place for place in room if len(held[place]) < room[place]]
        odds = [where[place] + 1e-6 for place in places]
        deck_odds = (where[OUT - 1] + 1e-6) * (len(in_deck) < view.deck)
        (pile,) = rng.choices([*(held[place] for place in places), in_deck], [*odds, deck_odds])
        pile.append(card)
        pool.remove(card)
    for place, cards in held.items():
        spare = 0 if place == OUT else max(reader.tracker.picked_from[place] - room[place], 0)
        cards += _best(cards, pool, room[place] - len(cards), spare)
        rng.shuffle(pool)
    hands = tuple(in_order(held.get(seat, view.hand)) for seat in range(len(view.players)))
    return Deal(hands, in_order(pool + in_deck), reader.out + tuple(held[OUT]), in_order(discard))


def _claimed(view: View, reader: Reader, pool: list[Card], rng: Random) -> Cards:
    """Cards for the open claim, which is a lie as often as the reader expects."""
    assert view.window is not None and view.active is not None
    claim = view.window.claim
    plain = [card for card in pool if card not in PROTEINS] + [c for c in pool if c in PROTEINS]
    if claim is Claim.PAIR:
        ways: list[Cards] = [(a, b) for n, b in enumerate(plain) for a in plain[:n]]
    else:
        ways = [(card,) for card in plain]
    true = rng.random() >= reader.lie_chance(view.active, claim)
    return next(
        (way for way in ways if is_true(claim, way) == true), ways[0][: claimed_cards(claim)]
    )


def _best(held: list[Card], pool: list[Card], count: int, spare: int) -> Cards:
    """Take from the pool the `count` cards that a player would keep of `spare` more than that."""
    worth, base = position(HORIZON).kept, pack(held)
    seen = pack(pool[: count + spare])
    kept = unpack(min(subsets(seen, count), key=lambda cards: worth[base + cards]))
    for card in kept:
        pool.remove(card)
    return kept
