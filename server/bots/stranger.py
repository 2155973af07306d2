"""What a player is taken to do until they have been watched, and the ways they may differ.

A stranger is assumed to lie and taste where a strong player would. Those occasions were learnt
by self-play, and are in `values.json`.
"""

from functools import cache

from stirfry.protocol.cards import Claim
from stirfry.protocol.rules import HAND
from stirfry.server.bots.habits import Features, log_odds
from stirfry.server.bots.values import learnt

Act = tuple[float, Features]  # A stranger's log-odds of doing something, and its circumstances.

LIES = {Claim.PAIR: 0.3, Claim.CHICKEN: 0.06, Claim.PORK: 0.1, Claim.SHRIMP: 0.15}
TRUTHS = {Claim.PAIR: 0.85, Claim.CHICKEN: 0.4, Claim.PORK: 0.45, Claim.SHRIMP: 0.45}
KNOWS: Act = log_odds(0.85), [("knows", 1, 3.0)]  # Tastes a claim of the protein that they hold.


def occasion(
    claim: Claim, second: bool, cards: tuple[int, int], needs: tuple[int, int]
) -> tuple[str, ...]:
    """The public facts of a claim. `cards` and `needs` are the chef's, then the taster's."""
    kind = "pair" if claim is Claim.PAIR else "protein"
    order = "second" if second else "first"
    chef, taster = (min(max(need, 0) // 8, 4) for need in needs)
    return (
        f"{order} {claim}",
        f"{order} {kind} of {min(cards[0], 7)}",
        f"{kind} to {min(cards[1], HAND)}",
        f"{order} to {min(cards[1], HAND)}",
        f"chef needs {chef}",
        f"taster needs {taster}",
        f"lead {min(max(taster - chef, -2), 2)}",
    )


def usual(what: str, facts: tuple[str, ...]) -> float:
    """How far these facts shift the log-odds of a `taste` or a `lie`."""
    weights: dict[str, float] = learnt()[what]
    return sum([weights.get(fact, 0.0) for fact in facts])


def tasting(claim: Claim, cards: int, facts: tuple[str, ...]) -> Act:
    """Tasting on a guess, with so many cards to lose."""
    shift = usual("taste", facts)
    return log_odds(0.3) + shift, [
        ("tastes", 1, 1.5),
        ("tastes as the strong do", shift, 0.3),
        (("tastes", min(cards, HAND)), 1, 0.7),
        (("tastes light", cards <= 1), 1, 0.7),
        (("tastes", claim), 1, 0.3),
    ]


def lying(odds: float, facts: tuple[str, ...]) -> Act:
    """A claim being false, given the log-odds that the cards and the rates of `claiming` give."""
    shift = usual("lie", facts) + learnt()["lie"].get("odds", 0.0) * min(max(odds, -2), 2)
    return odds + shift, [("tell", 1, 0.3), ("lies as the strong do", shift, 0.2)]


@cache
def claiming(claim: Claim) -> tuple[Act, Act, Act]:
    """Making this claim in a turn: truly, falsely with the card in hand, and falsely without it."""
    pair = claim is Claim.PAIR
    lies = [("lies", 1, 2.0), (("lies", claim), 1, 0.6), (("lies pair", pair), 1, 0.4)]
    return (
        (log_odds(TRUTHS[claim]), [("truths", 1, 0.3), (("truths", claim), 1, 0.4)]),
        (log_odds(0.15), [("lies", 1, 2.0), ("vouches", 1, 2.0)]),
        (log_odds(LIES[claim]), lies),
    )
