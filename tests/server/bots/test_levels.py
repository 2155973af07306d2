"""How the levels play. Their real win rates are measured under bench/bots/."""

from copy import deepcopy
from itertools import combinations
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.cards import DECK, PROTEINS, Card, Claim, is_true, without
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase, Player, View, Window
from stirfry.server.bots import lookahead, values
from stirfry.server.bots.habits import Habits
from stirfry.server.bots.hands import pack
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.plain import Easy, Normal, Plain
from stirfry.server.bots.reader import Reader
from stirfry.server.bots.sharp import Sharp
from stirfry.server.simulate import simulate


def play(makers, games, seed):
    *_, results = simulate(makers, games, seed)
    return results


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
        *_, results = simulate([LEVELS[level]] * players, 1, 1, target=target, variants=variants)
        assert (results.games, results.unfinished) == (1, 0)


def test_a_seed_repeats_every_choice():
    first, again, other = (play([Hard, Normal, Easy], 4, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
def test_the_levels_are_in_order():
    assert play([Hard, Sharp], 60, 1).win_rate(0)[0] > 0.55
    assert play([Sharp, Normal], 60, 1).win_rate(0)[0] > 0.55
    assert play([Normal, Easy], 300, 1).win_rate(0)[0] > 0.55


def tastes(bot, seen):
    return mean(bot.taste(seen) for _ in range(600))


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


def seated(level, seen, *happened):
    bot = level(Random(1))
    bot.see(seen, happened)
    return bot


def test_hard_tastes_the_last_round_for_nothing_once_its_own_turns_are_over():
    seen = view("noodles ginger shrimp", Claim.CHICKEN, (52, 45), variants=("close-the-kitchen",))
    assert tastes(seated(Hard, seen), replace(seen, turns_left=1)) == 1
    assert tastes(seated(Hard, seen), replace(seen, turns_left=None)) < 0.5


def test_hard_fears_the_fine_however_far_off_the_target_is():
    near, far = (view("", Claim.PAIR, (10, 10), target=target) for target in (55, 300))
    (_, usual), (_, loss) = (seated(Hard, seen).stakes(seen, 1, Claim.PAIR) for seen in (near, far))
    assert loss == pytest.approx(usual, rel=0.2)


def test_hard_guesses_less_the_more_players_could():
    names = ("Me", "Ana", "Bo", "Cy", "Di")
    tables = (view("soy", Claim.SHRIMP, (0,) * n, names[:n]) for n in (2, 5))
    alone, crowded = (tastes(seated(Hard, seen), seen) for seen in tables)
    assert crowded < alone / 2


def lies(move):
    if isinstance(move, DiscardPair):
        return not is_true(Claim.PAIR, move.cards)
    return isinstance(move, DiscardProtein) and move.card != move.claim


def test_sharp_settles_for_a_fair_dish_that_hard_would_improve():
    seen = view("noodles soy soy soy onion pork")
    assert isinstance(seated(Sharp, seen).act(seen), Cook)
    assert not isinstance(seated(Hard, seen).act(seen), Cook)


def test_sharp_loses_its_nerve_for_two_turns_when_caught():
    seen = view("soy mushrooms ginger onion")
    bot = seated(Sharp, seen, events.Tasted(1, 0, Claim.PORK, (Card.SOY,), False))
    dared = []
    for _ in range(3):
        bot.see(seen, (events.Turn(0),))
        dared.append(lies(bot.act(seen)))
    assert dared == [False, False, True]


def test_sharp_judges_a_player_by_their_last_tasted_claim_alone():
    seen = view("noodles soy", Claim.PORK)
    reformed = seated(Sharp, seen, *turn_of(1, False) * 9, *turn_of(1, True))
    lapsed = seated(Sharp, seen, *turn_of(1, True) * 9, *turn_of(1, False))
    assert reformed.lie_chance(seen, 1, Claim.PORK) < lapsed.lie_chance(seen, 1, Claim.PORK)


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


def test_a_habit_is_believed_only_once_it_has_paid_and_is_soon_dropped():
    habits, act = Habits(), (0.0, [("always", 1, 1.5)])

    def after(times, did):
        for _ in range(times):
            habits.learn(*act, did)
        return habits.chance(*act)

    assert after(3, True) == 0.5
    assert after(30, True) > 0.85
    assert after(6, False) == pytest.approx(0.5, abs=0.05)


class Challenger(Plain):
    def taste(self, view):
        return True


class Liar(Plain):
    def truth(self, view, spare):
        return None

    def lie(self, view, spare):
        if spare and "protein" not in view.used:
            return DiscardProtein(view.rev, spare[0], Card.SHRIMP)
        if len(spare) >= 2 and "pair" not in view.used:
            return DiscardPair(view.rev, spare[:2])
        return None


def test_hard_lies_to_the_trusting_and_tastes_the_liar():
    def figures(style):
        hard, rival = play([Hard, style], 20, 1).seats
        return (
            (hard["lies"] - hard["caught"]) / hard["claims"],
            hard["caught"],
            hard["tastes"] / rival["claims"],
        )

    got_through, _, tasted = figures(Plain)
    assert got_through > 0.5
    assert tasted < 0.2
    assert figures(Challenger)[1] < 10  # Caught, in 20 games.
    assert figures(Liar)[2] > 0.4


class Auditor(Normal):
    """Compares what it can tell in public with the hand that it really holds."""

    def __init__(self, rng, trackers):
        super().__init__(rng)
        self.reader, self.trackers = Reader(), trackers

    def see(self, view, happened):
        super().see(view, happened)
        self.reader.see(view, happened)
        tracker = self.reader.tracker
        self.trackers.append(deepcopy(vars(tracker)))
        assert all(tracker.where[card][view.seat] > 0 for card in view.hand if card in PROTEINS)


def test_the_tracker_is_the_same_from_every_seat_and_never_rules_out_the_truth():
    trackers = []
    play([lambda rng: Auditor(rng, trackers)] * 3, 10, 1)
    assert trackers[0::3] == trackers[1::3] == trackers[2::3]


def test_hard_forgets_where_the_cards_were_after_a_change_of_host():
    seen = view("noodles soy ginger")
    bot = seated(Hard, seen, *turn_of(1, honest=True)[:4])
    assert bot.reader.lie_chance(1, Claim.PORK) == 1
    bot.see(seen, (events.Moved("Ana"), events.Redealt(0, 3), events.Reshuffled(1)))
    assert bot.reader.lie_chance(1, Claim.PORK) < 1
    assert bot.reader.holds(1, Claim.PORK) == pytest.approx(3 / 15)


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
    data = values.learnt("values")
    assert set(data["hands"]) == {pack(h) for size in range(4) for h in combinations(DECK, size)}
    for rules in ("first_past", "bullseye"):
        assert [len(row) for row in data[rules]["kept"]] == [len(data["hands"])] * values.HORIZON


def test_the_plain_player_of_the_benchmarks_never_lies_or_tastes():
    plain = play([Plain, Normal], 30, 1).seats[0]
    assert plain["claims"] > plain["lies"] == plain["tastes"] == 0
