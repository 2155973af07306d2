"""How the three levels play. Their real win rates are measured under bench/bots/."""

from itertools import combinations
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from bench.bots import styles
from bench.bots.report import play
from stirfry.protocol import events
from stirfry.protocol.cards import DECK, Card, Claim, without
from stirfry.protocol.messages import Cook, DiscardProtein
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase, Player, View, Window
from stirfry.server.bots import lookahead, values
from stirfry.server.bots.hands import pack
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.plain import Easy, Normal, Plain
from stirfry.server.simulate import simulate


def cards(names):
    return tuple(map(Card, names.split()))


def view(hand, claim=None, scores=(0, 0), names=("Me", "Ana"), **changes):
    hand = cards(hand)
    sizes = (len(hand), *[3] * (len(names) - 1))
    players = tuple(Player(*row, 0, True) for row in zip(names, scores, sizes, strict=True))
    mine = View(1, Phase.ACT, hand, players, 18 - sum(sizes), (), False, 50, (), (), 0, 0, 0)
    if claim:
        mine = replace(mine, phase=Phase.TASTE, active=1, window=Window(claim, 6000, (0,)))
    return replace(mine, **changes)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("target", "variants"),
    [
        (4, ("bullseye",)),
        (27, ("bullseye", "empty-pantry")),
        (30, ("empty-pantry",)),
        (30, ("close-the-kitchen",)),
        (20, ("close-the-kitchen", "empty-pantry")),
        (70, ()),
    ],
)
def test_bots_finish_every_variant_with_legal_moves(level, target, variants):
    for players in (2, 3, 5):
        *_, results = simulate([LEVELS[level]] * players, 2, 1, target=target, variants=variants)
        assert (results.games, results.unfinished) == (2, 0)


def test_a_seed_repeats_every_choice():
    first, again, other = (play([Hard, Normal, Easy], 4, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_levels_are_in_order():
    assert play([Hard, Normal], 40, 1).win_rate(0)[0] > 0.7
    assert play([Normal, Easy], 300, 1).win_rate(0)[0] > 0.55


def tastes(bot, seen):
    return mean(bot.taste(seen) for _ in range(1500))


def test_normal_tastes_like_a_regular():
    bot = Normal(Random(1))
    assert tastes(bot, view("noodles soy pork", Claim.PORK)) == 1
    chicken, shrimp = (tastes(bot, view("soy", claim)) for claim in (Claim.CHICKEN, Claim.SHRIMP))
    full_hand = tastes(bot, view("noodles soy ginger", Claim.SHRIMP))
    leader = tastes(bot, view("noodles soy ginger", Claim.SHRIMP, scores=(20, 36)))
    assert chicken < shrimp
    assert 2 * full_hand < min(shrimp, leader)


def test_normal_lies_with_what_it_can_vouch_for_and_otherwise_mostly_as_chicken():
    bot = Normal(Random(1))

    def claims(hand):
        moves = [bot.act(view(hand)) for _ in range(500)]
        return [(move.card, move.claim) for move in moves if isinstance(move, DiscardProtein)]

    vouched = claims("soy mushrooms ginger shrimp")
    assert Card.SHRIMP not in [card for card, _ in vouched]  # Saved for the ginger beside it.
    assert vouched.count((Card.SOY, Card.SHRIMP)) > len(vouched) / 2
    bare = [claim for _, claim in claims("soy mushrooms ginger onion")]
    assert bare.count(Card.CHICKEN) > bare.count(Card.PORK) > bare.count(Card.SHRIMP)


@pytest.mark.parametrize("level", LEVELS.values())
def test_a_winning_dish_is_cooked_at_once(level):
    move = level(Random(1)).act(view("noodles soy soy ginger pork", scores=(45, 40)))
    assert isinstance(move, Cook)
    assert dish_points(move.cards) >= 5


def test_hard_cooks_the_exact_bullseye_rather_than_its_best_dish():
    seen = view("noodles soy mushrooms shrimp", scores=(46, 0), variants=("bullseye",))
    assert Hard(Random(1)).act(seen) == Cook(1, cards("noodles soy mushrooms"))


def test_hard_cooks_its_best_dish_in_the_last_round():
    seen = view("noodles soy ginger shrimp", scores=(45, 50), variants=("close-the-kitchen",))
    seen = replace(seen, turns_left=1, used=("pair", "protein"))
    assert Hard(Random(1)).act(seen) == Cook(1, seen.hand)


def turn_of(seat, honest):
    shown = (Card.PORK if honest else Card.SOY,)
    return (
        events.Turn(seat),
        events.Drew(seat, "turn", 1),
        events.Discarded(seat, Claim.PORK),
        events.Tasted(0, seat, Claim.PORK, shown, honest),
        events.Ended(seat),
    )


def doubts(bot, table, seat):
    bot.see(table, turn_of(seat, True)[:3])
    return bot.reader.lie_chance(seat, Claim.PORK)


def test_hard_remembers_players_by_name_and_follows_a_change_of_style():
    bot, table = Hard(Random(1)), view("noodles", names=("Me", "Ana", "Bo"), scores=(0, 0, 0))
    for _ in range(12):
        bot.see(table, turn_of(1, honest=False) + turn_of(2, honest=True))

    swapped = view("noodles", names=("Me", "Bo", "Ana"), scores=(0, 0, 0))
    bot.see(swapped, (events.Started(1), *(events.Drew(n, "deal", 3) for n in (1, 2))))
    assert doubts(bot, swapped, 1) < 0.2
    assert doubts(bot, swapped, 2) > 0.8
    for _ in range(40):
        bot.see(swapped, turn_of(2, honest=True))
    assert doubts(bot, swapped, 2) < 0.5


def test_hard_lies_to_the_trusting_and_tastes_the_liar():
    def figures(*style):
        hard, rival = play([Hard, styles.style(*style)], 20, 1).seats
        return (
            (hard["lies"] - hard["caught"]) / hard["claims"],
            hard["caught"],
            hard["tastes"] / rival["claims"],
        )

    lies, _, tasted = figures(*styles.HONEST)
    assert lies > 0.5
    assert tasted < 0.2
    assert figures(*styles.CHALLENGER)[1] < 10  # Caught, in 20 games.
    assert figures(*styles.LIAR)[2] > 0.4


def test_hard_knows_that_a_protein_it_saw_leave_play_cannot_be_claimed():
    bot, table = Hard(Random(1)), view("noodles soy ginger", Claim.PORK)
    turn = (
        events.Turn(1),
        events.Discarded(1, Claim.PAIR),
        events.Tasted(0, 1, Claim.PAIR, cards("soy soy"), True),
        events.Forfeited(0, 1, cards("pork")),
        events.Drew(1, "discard", 3),
        events.Discarded(1, Claim.PORK),
    )
    bot.see(table, turn)
    assert bot.reader.lie_chance(1, Claim.PORK) > 0.999


@pytest.mark.parametrize(("out", "count"), [("shrimp", 4), ("soy soy", 3), ("soy onion pork", 3)])
def test_the_value_of_a_draw_matches_counting_every_draw(out, count):
    hand, out = cards("noodles ginger"), cards(out)
    cooking = values.position(values.HORIZON).cooking
    every = [cooking[pack(hand + d)] for d in combinations(without(DECK, hand + out), count)]
    assert lookahead.after_draw(pack(hand), pack(out), count) == pytest.approx(mean(every))


def test_the_shipped_values_cover_every_small_hand_at_every_score():
    data = values.learnt()
    assert set(data["hands"]) == {pack(h) for size in range(4) for h in combinations(DECK, size)}
    for rules in ("first_past", "bullseye"):
        assert [len(row) for row in data[rules]["kept"]] == [len(data["hands"])] * values.HORIZON


def test_the_plain_player_of_the_benchmarks_never_lies_or_tastes():
    plain = play([Plain, Normal], 30, 1).seats[0]
    assert plain["claims"] > plain["lies"] == plain["tastes"] == 0
