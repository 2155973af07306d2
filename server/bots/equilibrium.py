"""How often a claim is a lie, and how often it is tasted, between players who cannot be read.

Each rate results from the best reply to the other one. A small network in `equilibrium.json`
gives both from the public facts of a claim. `bench/bots/train.py` trains it by fictitious play.
"""

from math import sqrt, tanh
from operator import mul

from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.rules import HAND
from stirfry.server.bots.tracker import Tracker
from stirfry.server.bots.values import HORIZON, learnt

Occasion = tuple[float, ...]


def occasion(
    tracker: Tracker, target: int, chef: int, taster: int, claim: Claim, later: bool = False
) -> Occasion:
    """The public facts of a claim, each roughly within ±1. `later` is after one more discard."""
    cards = tracker.before_claim + 2 * later
    needs = [min(max(target - tracker.scores[seat], 0), HORIZON) for seat in (chef, taster)]
    chef_holds = taster_holds = 0.0
    if claim is not Claim.PAIR:
        chef_holds = tracker.holds(chef, Card(claim), lacking=taster)
        taster_holds = tracker.holds(taster, Card(claim), lacking=chef)
    return (
        1,
        *(claim is each for each in Claim),
        later or tracker.second,
        (min(cards, 8) - 4) / 2,
        cards <= 2,
        cards <= 3,
        (min(tracker.began_from, 8) - 3) / 3,
        *(min(tracker.sizes[taster], HAND) == size for size in range(HAND)),
        (min(tracker.picked_from[taster], 8) - 3) / 3,
        *(need / 20 - 1.5 for need in needs),
        *(max(1.5 - need / 12, 0) for need in needs),
        3 * sqrt(chef_holds),
        2 * sqrt(taster_holds),
        *(sum(places[seat] for places in tracker.where.values()) - 0.7 for seat in (chef, taster)),
    )


def rates(facts: Occasion) -> tuple[float, float]:
    """The log-odds of a lie, and of a taste, when the taster does not hold what is claimed."""
    network = learnt("equilibrium")
    hidden = [tanh(sum(map(mul, weights, facts))) for weights in network["hidden"]]
    lie, taste = (sum(map(mul, weights, hidden)) for weights in network["rates"])
    return lie, taste
