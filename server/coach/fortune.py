"""The chance to win as a game goes on, and the part that luck plays in it."""

from collections.abc import Sequence
from math import exp
from operator import mul

from msgspec.structs import replace

from stirfry.protocol.events import Drew
from stirfry.protocol.view import View
from stirfry.server.bots.hands import ALL, draws, pack
from stirfry.server.bots.hard import Option
from stirfry.server.bots.lookahead import CLAIMS, second_discard
from stirfry.server.bots.standing import Race
from stirfry.server.bots.tracker import Tracker
from stirfry.server.bots.values import race_shape
from stirfry.server.coach.judge import Judge, confidence
from stirfry.server.coach.replay import knows_hand

CROWD = 0.05  # How much safer each further seat makes a lead, as fitted to games between bots.
USUAL_DOUBT = 0.4  # The chance of a taste that is assumed when valuing a hand that was just drawn.
PRIOR_TASTES = 0.25  # How firmly `claim_luck` holds to the expected risks, counted in tastes.


def chances_to_win(view: View, tracker: Tracker, first: int) -> list[float]:
    """Every seat's chance between two turns, with `first` to play. They add up to 1.

    For two players this is the evaluator's `chance_to_win`.
    """
    seats = len(view.players)
    race = Race(replace(view, seat=view.seat or 0), tracker)
    turns = [race.unseen(seat) for seat in range(seats)]
    if knows_hand(view):
        bonus = view.players[race.me].bonus
        turns[race.me] = race.mine.with_bonus(race.mine.kept[pack(view.hand)], bonus)
    turns = [each + lag for each, lag in zip(turns, race.lag, strict=True)]
    tempo, spread = race_shape(*sorted(turns)[:2])
    spread /= confidence(view) * (1 + CROWD * (seats - 2))
    ends = [each + 2 * tempo * ((seat - first) % seats) / seats for seat, each in enumerate(turns)]
    weights = [exp((min(ends) - end) / spread) for end in ends]
    return [weight / sum(weights) for weight in weights]


def draw_luck(judge: Judge, view: View, drew: Drew) -> float:
    """How much better the cards were than the average of all that this draw could have brought."""
    race, hand = judge.race(view), pack(view.hand)
    rivals = race.rivals()
    kinds = [kind for kind in CLAIMS if kind not in view.used and race.looks_ahead]
    savings = [second_discard(kind, 0, (USUAL_DOUBT,) * len(CLAIMS[kind]), 45) for kind in kinds]

    def chance(cards: int) -> float:
        if drew.why in ("deal", "cook"):
            return race.chance(race.mine.kept[hand + cards], rivals)
        saved = max((table[hand + cards] for table in savings), default=0)
        return race.chance(race.mine.cooking[hand + cards] - saved, rivals)

    outcomes, odds = draws(ALL - hand - pack(judge.reader.out), drew.count)
    return chance(pack(drew.cards or ())) - sum(map(mul, odds, map(chance, outcomes)))


def claim_luck(claims: Sequence[tuple[Option, bool]]) -> float:
    """How well a player's discards turned out, given whether each of them was tasted.

    A table that seldom tastes is a habit of the rivals, not luck. So the expected risks are first
    scaled towards the number of tastes that there really were.
    """
    tastes, expected = sum(tasted for _, tasted in claims), sum(each.risk for each, _ in claims)
    scale = (tastes + PRIOR_TASTES) / (expected + PRIOR_TASTES)
    return sum(
        (tasted - min(each.risk * scale, 1)) * (each.tasted - each.untasted)
        for each, tasted in claims
    )
