"""Rebuild server/bots/values.json: `python -m bench.bots.solve`. Needs numpy.

It finds the turns to win for every hand at every score, by dynamic programming over all 6,912
hands, in a solitaire where lies are caught at a fixed rate.
Arrays have a row for each hand and a column for each number of points still needed.
"""

import json
from pathlib import Path

import numpy as np

from stirfry.protocol.cards import COPIES, DECK, DRAWS, PROTEINS, Card, Claim
from stirfry.protocol.rules import HAND, Variant, scored
from stirfry.protocol.scoring import dish_points, dishes
from stirfry.server.bots import values
from stirfry.server.bots.hands import ALL, HANDS, PLACE, draws, pack, subsets, unpack
from stirfry.server.bots.values import HORIZON

EVERY = np.arange(HANDS)
COUNTS = np.array([[unpack(hand).count(card) for card in Card] for hand in EVERY])
SIZES = COUNTS.sum(axis=1)
SMALL = EVERY[SIZES <= HAND]
PLACES = np.array(list(PLACE.values()))
LEFT = np.array(list(COPIES.values())) - COUNTS
LARGEST = 12
DOUBT = 0.45


def holding(cards):
    return EVERY[(COUNTS[cards] <= COUNTS).all(axis=1)]


def drawing(turns, gone=0):
    """The mean of `turns` after one more card is drawn, from a deck that lacks `gone`."""
    left = np.maximum(LEFT - COUNTS[gone], 0)
    odds = (left / np.maximum(left.sum(axis=1, keepdims=True), 1)).astype(np.float32)
    return sum(odds[:, [k]] * turns[np.minimum(EVERY + PLACES[k], ALL)] for k in range(len(Card)))


def drawing_up_to_four(turns, gone):
    steps = [turns]
    for _ in range(4):
        steps.append(drawing(steps[-1], gone))
    return steps


def excluding(steps, hands, out, count, gone):
    """`steps[count]` with `out` missing from the deck too, as in `lookahead.after_draw`."""
    if not out or not count:
        return steps[count][hands]
    card = PLACE[unpack(out)[0]]
    pool = (len(DECK) - SIZES[hands] - SIZES[out] - SIZES[gone] + 1)[:, None].astype(np.float32)
    either = excluding(steps, hands, out - card, count, gone)
    with_it = excluding(steps, hands + card, out - card, count - 1, gone)
    return (pool * either - count * with_it) / (pool - count)


def ending(small, bullseye):
    """From the turns to go with each small hand: those of kept, cooking and caught hands."""
    kept = np.full((HANDS, HORIZON), np.inf, np.float32)
    kept[SMALL] = small
    for size in range(HAND + 1, len(DECK) + 1):
        for k, place in enumerate(PLACES):
            hands = EVERY[(size == SIZES) & (COUNTS[:, k] > 0)]
            kept[hands] = np.minimum(kept[hands], kept[hands - place])
    variants = [Variant.BULLSEYE] if bullseye else []
    tables = []
    for after in (drawing(kept), kept):
        best, padded = kept.copy(), np.pad(after, ((0, 0), (1, 0)))
        for dish in dishes(COPIES):
            needs = range(1, HORIZON + 1)
            short = [max(n - scored(dish_points(dish), 0, n, variants), 0) for n in needs]
            hands = holding(pack(dish))
            best[hands] = np.minimum(best[hands], padded[hands - pack(dish)][:, short])
        tables.append(best)
    return kept, *tables


def discarding(kind, otherwise, steps_without, caught, doubt, largest, gone=0):
    """The better of `otherwise` and the best discard of one kind, with lies tasted by `doubt`."""
    best = otherwise.copy()
    for cards in subsets(ALL - gone, 2 if kind == "pair" else 1):
        hands = holding(cards)
        hands = hands[(SIZES[hands] <= largest) & (LEFT[hands] >= COUNTS[gone]).all(axis=1)]
        for claim in [Claim.PAIR] if kind == "pair" else map(Claim, PROTEINS):
            true = len(set(unpack(cards))) == 1 if kind == "pair" else unpack(cards) == (claim,)
            if true and cards in steps_without:
                turns = steps_without[cards][DRAWS[claim]][hands - cards]
            else:
                turns = excluding(steps_without[gone], hands - cards, cards, DRAWS[claim], gone)
            if not true:
                risk = np.full((len(hands), 1), doubt, np.float32)
                if kind == "protein":  # A rival may hold the card, unless this hand does.
                    risk[COUNTS[hands, list(Card).index(claim)] == 0] += 0.15 * (1 - doubt)
                turns = turns + risk * (caught[hands - cards] + 0.2 - turns)
            best[hands] = np.minimum(best[hands], turns)
    return best


def one_turn(small, bullseye, doubt):
    """The turns to go with each small hand, given those after one more turn."""
    _, cooking, caught = ending(small, bullseye)
    gones = [0, *(PLACE[card] for card in PROTEINS)]
    last = {gone: drawing_up_to_four(cooking, gone) for gone in gones}
    pair_left = {
        gone: drawing_up_to_four(
            discarding("pair", cooking, {gone: last[gone]}, caught, doubt, 7, gone), gone
        )
        for gone in gones
    }
    protein_left = drawing_up_to_four(discarding("protein", cooking, last, caught, doubt, 5), 0)
    best = discarding("protein", cooking, pair_left, caught, doubt, 4)
    best = discarding("pair", best, {0: protein_left}, caught, doubt, 4)
    return 1 + drawing(best)[SMALL]


def solve(bullseye, doubt, rounds):
    small = np.tile(1 + np.arange(HORIZON, dtype=np.float32) / 10, (len(SMALL), 1))
    for _ in range(rounds):
        small = one_turn(small, bullseye, doubt)
    return small


def tables(small, bullseye):
    """One variant's part of `values.json`."""
    rows = {"kept": small}
    for name, turns in zip(("kept", "cooking", "caught"), ending(small, bullseye), strict=True):
        hands = (draws(ALL, size) for size in range(LARGEST + 1))
        rows[f"unseen_{name}"] = np.array([np.array(odds) @ turns[list(h)] for h, odds in hands])
    return {name: np.rint(100 * table.T).astype(int).tolist() for name, table in rows.items()}


def main():
    data = {"version": values.VERSION, "hands": SMALL.tolist()}
    data["first_past"] = tables(solve(False, DOUBT, rounds=12), False)
    data["bullseye"] = tables(solve(True, DOUBT, rounds=16), True)
    path = Path(values.__file__).with_name("values.json")
    path.write_text(json.dumps(data, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
