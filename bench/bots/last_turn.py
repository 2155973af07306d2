"""Refit `standing.LAST_TURN`: `python -m bench.bots.last_turn`

`hard` plays the very last turn of close-the-kitchen, from random hands and random numbers of
points behind. A logistic curve is fitted to whether it caught up, and its weights are printed.
"""

from collections import Counter
from operator import mul
from random import Random

import click

from stirfry.protocol.cards import DECK, in_order, without
from stirfry.protocol.messages import EndTurn
from stirfry.protocol.rules import BEST_DISH, HAND, TARGET, Variant
from stirfry.protocol.view import Phase
from stirfry.server import engine
from stirfry.server.bots.habits import chance_of
from stirfry.server.bots.hands import pack, subsets, unpack
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.standing import last_turn_terms
from stirfry.server.bots.values import HORIZON, position
from stirfry.server.simulate import Match, Results


def last_turn(rng):
    """The terms of a random last turn, and whether it won. Seat 1 plays it, after seat 0."""
    seats, points = rng.randint(2, 5), rng.randint(4, BEST_DISH)
    size, bonus = rng.choice((0, 1, 2, 3, 3, 3)), rng.random() < 0.2
    spare = rng.randint(0, 4) if size == HAND else 0
    seen = pack(rng.sample(DECK, size + spare))
    hand = unpack(min(subsets(seen, size), key=position(HORIZON).kept.__getitem__))
    deck, hands = without(DECK, hand), []
    for seat in range(seats):
        hands.append(hand if seat == 1 else in_order(rng.sample(deck, rng.randint(1, HAND))))
        deck = deck if seat == 1 else without(deck, hands[-1])
    scores = tuple(TARGET - points if seat == 1 else TARGET for seat in range(seats))
    bonuses = tuple(int(bonus and seat == 1) for seat in range(seats))
    rules = TARGET, (Variant.CLOSE_THE_KITCHEN,)
    game = engine.Game(*rules, Phase.ACT, 0, tuple(hands), scores, bonuses, deck, closer=2 % seats)
    results = Results([Counter() for _ in range(seats)])
    bots = [Hard(Random(rng.random())) for _ in range(seats)]
    Match(bots, rng, results).run(engine.play(game, 0, EndTurn(0), rng.sample))
    return last_turn_terms(points, size + bonus, spare, seats), results.shares[0][1] > 0


def fit(turns):
    """Newton's method, with the linear system solved by elimination."""
    size = len(turns[0][0])
    weights = [0.0] * size
    for _ in range(8):
        rows = [[0.0] * (size + 1) for _ in range(size)]
        for terms, won in turns:
            chance = chance_of(sum(map(mul, weights, terms)))
            news = [*(chance * (1 - chance) * term for term in terms), won - chance]
            rows = [
                [a + t * b for a, b in zip(r, news, strict=True)]
                for r, t in zip(rows, terms, strict=True)
            ]
        for n in range(size):
            pivot = [each / rows[n][n] for each in rows[n]]
            rows = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
            rows[n] = pivot
        weights = [weight + row[-1] for weight, row in zip(weights, rows, strict=True)]
    return weights


@click.command(help=__doc__)
@click.option("--turns", default=4000)
def main(turns):
    rng = Random(1)
    print(tuple(round(weight, 2) for weight in fit([last_turn(rng) for _ in range(turns)])))


if __name__ == "__main__":
    main()
