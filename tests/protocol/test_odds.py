from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from stirfry.protocol import events, odds
from stirfry.protocol.cards import DECK, Card, Claim, is_true, without
from stirfry.protocol.scoring import dish_points, dishes
from stirfry.server.engine import plain_view

N, S, M, G, O, C, P, SH = Card  # noqa: E741
POOLS = [DECK, without(DECK, (N, N, SH)), without(DECK, (N, N, N, N, S, S, M, M, G, C)), (N, P)]


@pytest.mark.parametrize("pool", POOLS)
@pytest.mark.parametrize("claim", Claim)
def test_the_chance_to_hold_a_claim_matches_counting_every_hand(pool, claim):
    for size in range(min(len(pool), 5) + 1):
        hands = list(combinations(pool, size))
        cards = 2 if claim is Claim.PAIR else 1
        able = sum(any(is_true(claim, some) for some in combinations(h, cards)) for h in hands)
        assert odds.chance_to_hold(claim, pool, size) == pytest.approx(able / len(hands))


@pytest.mark.parametrize("pool", POOLS)
@pytest.mark.parametrize("count", range(5))
def test_draws_and_their_dishes_match_counting_every_draw(pool, count):
    every = list(combinations(pool, min(count, len(pool))))
    outcomes = odds.draws(pool, count)
    assert dict(outcomes) == pytest.approx({d: n / len(every) for d, n in Counter(every).items()})

    points = [max(map(dish_points, dishes((G, O, *drawn))), default=0) for drawn in every]
    view = replace(plain_view(["Ana"]), seat=0, target=50)
    counted = sum(map(bool, points)) / len(every), sum(points) / len(every)
    assert odds.prospect(view, (G, O), outcomes) == pytest.approx(counted)


def test_only_this_turns_cards_are_out_and_each_counts_once():
    log = [
        events.Tasted(1, 0, Claim.PORK, (P,), True),
        events.Turn(0),
        events.Discarded(0, Claim.PAIR, (S, G)),
        events.Untasted(0, Claim.PAIR),
        events.Discarded(0, Claim.SHRIMP, (SH,)),
        events.Tasted(1, 0, Claim.SHRIMP, (SH,), True),
        events.Forfeited(1, 3, None),
    ]
    assert sorted(odds.known_out(log)) == sorted((S, G, SH))
    for clean_up in (events.Ended(0), events.Cooked(0, (N, S, M), 4, 4)):
        assert odds.known_out([*log, clean_up]) == ()
    view = replace(plain_view(["Ana", "Bo"]), hand=(N, S))
    assert odds.unseen(view, log) == without(DECK, (N, S, S, G, SH))
