import random

import pytest

from stirfry.protocol import events
from stirfry.protocol.cards import DECK, Card
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, PutBack
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.view import Phase
from stirfry.server import engine
from tests.server.games import cards, every_card, position, random_move

END = EndTurn(0)


def top(deck, count):
    return deck[:count]


def pair(text):
    return DiscardPair(0, cards(text))


def protein(card, claim):
    return DiscardProtein(0, Card(card), Card(claim))


def cook(text):
    return Cook(0, cards(text))


def after(game, *steps):
    """Each step is the active player's move, or who tastes: a seat or None."""
    for step in steps:
        if step is None or isinstance(step, int):
            game, _ = engine.close_window(game, step, top)
        else:
            game, _ = engine.play(game, game.active, step, top)
        assert every_card(game) == DECK
    return game


def refusal(game, *steps):
    game = after(game, *steps[:-1])
    with pytest.raises(Refusal) as caught:
        after(game, steps[-1])
    return caught.value.reason


def sizes(game):
    return [len(hand) for hand in game.hands]


def view(game):
    return engine.observe(game, (), engine.plain_view("ABCDE"[: len(game.hands)]), [0])[0].view


def test_everyone_gets_three_and_the_first_player_draws_one():
    game, _ = engine.deal(4, 2, 50, (), top)
    assert (sizes(game), game.active, len(game.deck)) == ([3, 3, 4, 3], 2, 5)


@pytest.mark.parametrize(
    ("move", "drawn"),
    [
        (pair("soy pork"), 3),
        (protein("soy", "chicken"), 2),
        (protein("soy", "pork"), 3),
        (protein("pork", "shrimp"), 4),
    ],
)
def test_an_untasted_discard_draws_as_claimed_once_the_window_closes(move, drawn):
    game = after(position("soy pork ginger onion", "noodles"), move)
    assert game.phase is Phase.TASTE
    assert sizes(after(game, None))[0] == sizes(game)[0] + drawn


def test_each_discard_once_in_either_order():
    game = position("soy soy pork ginger onion onion", "shrimp")
    a_pair, a_protein = pair("soy soy"), protein("pork", "pork")
    assert after(game, a_pair, None, a_protein, None).used == ("pair", "protein")
    assert after(game, a_protein, None, a_pair, None).used == ("protein", "pair")
    assert refusal(game, a_pair, None, pair("onion onion")) == "pair_used"
    assert refusal(game, a_protein, None, protein("onion", "pork")) == "protein_used"


@pytest.mark.parametrize(
    ("move", "honest"),
    [
        (pair("noodles noodles"), True),
        (pair("noodles pork"), False),
        (protein("pork", "pork"), True),
        (protein("pork", "shrimp"), False),
        (protein("noodles", "chicken"), False),
    ],
)
def test_what_counts_as_true(move, honest):
    game = after(position("noodles noodles pork soy onion", "ginger"), move)
    tasted = engine.close_window(game, 1, top)[1][0]
    assert (tasted.honest, tasted.cards) == (honest, game.discard)


def test_a_wrong_taste_costs_the_hand_which_stays_out_until_clean_up():
    game = after(position("pork soy", "ginger shrimp", scores=(0, 9)), protein("pork", "pork"), 1)
    assert (sizes(game), game.scores) == ([4, 0], (0, 9))
    assert sorted(game.out) == sorted(cards("ginger pork shrimp"))
    assert {Card.SHRIMP, Card.PORK} <= set(after(game, END).deck)


def test_a_wrong_taste_with_no_cards_costs_five_points():
    game = after(position("pork soy", "", scores=(0, 5)), protein("pork", "pork"), 1)
    assert game.scores == (0, 0)


def test_only_others_with_a_card_or_five_points_may_taste():
    game = after(position("pork", "", "", "soy", scores=(9, 4, 5, 0)), protein("pork", "pork"))
    assert engine.tasters(game) == (2, 3)
    assert (refusal(game, 0), refusal(game, 1)) == ("own_discard", "cannot_taste")


def test_a_caught_player_may_cook_but_draws_nothing_more():
    game = after(position("noodles soy ginger onion", "pork"), protein("onion", "shrimp"), 1)
    assert (game.caught, sizes(game), game.bonuses) == (True, [3, 1], (0, 1))
    assert refusal(game, pair("noodles soy")) == "caught"
    game = after(game, cook("noodles soy ginger"))
    assert (game.scores, sizes(game), game.bonuses) == ((6, 0), [0, 3], (0, 0))


def test_a_caught_player_with_under_three_cards_is_done():
    game = after(position("noodles soy ginger", "pork"), protein("soy", "shrimp"))
    game, told = engine.close_window(game, 1, top)
    assert (game.active, game.caught, game.out) == (1, False, ())
    assert events.Ended(0, forced=True) in told


def test_three_cards_and_no_dish_still_wait_for_their_player():
    game = after(position("soy soy soy ginger", "pork"), protein("ginger", "shrimp"), 1)
    assert (game.active, game.phase) == (0, Phase.ACT)


def test_bonuses_add_up():
    game = position("soy", "ginger", "pork")
    game = after(game, protein("soy", "pork"), 2, protein("ginger", "pork"), 2)
    assert (game.active, sizes(game)[2]) == (2, 4)


def test_cooking_returns_the_cards_before_it_draws_and_ends_the_turn():
    game = position("noodles soy ginger", "pork")
    game = position("noodles soy ginger", "pork", deck=(), out=game.deck)
    game = after(game, cook("noodles soy ginger"))
    assert (game.hands[0], game.active, game.out) == (cards("noodles"), 1, ())


def test_a_dish_may_hold_several_proteins():
    dish = "noodles chicken pork shrimp"
    assert after(position(dish, "soy"), cook(dish)).scores == (15, 0)


def test_a_short_deck_gives_what_it_has_and_owes_nothing():
    game, _ = engine.deal(5, 0, 50, (), top)
    game = after(game, protein("noodles", "shrimp"))
    game, told = engine.close_window(game, None, top)
    assert (told[-1].count, told[-1].short, game.deck) == (2, 2, ())
    game = after(game, pair("noodles noodles"), None)
    assert sizes(game)[0] == 3
    assert sizes(after(game, END))[0] == 3


def test_putting_back_goes_down_to_exactly_three():
    game = after(position("noodles soy soy ginger pork", "onion"), END)
    assert game.phase is Phase.PUT_BACK
    for wrong in ("soy", "soy soy pork"):
        assert refusal(game, PutBack(0, cards(wrong))) == "keep_three"
    assert refusal(game, END) == "put_back_first"
    game = after(game, PutBack(0, cards("soy pork")))
    assert (game.hands[0], game.active) == (cards("noodles soy ginger"), 1)


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([pair("soy soy")], "not_in_hand"),
        ([pair("soy")], "pair_is_two"),
        ([protein("pork", "pork")], "not_in_hand"),
        ([protein("soy", "soy")], "not_a_protein"),
        ([cook("noodles soy pork")], "not_in_hand"),
        ([cook("soy ginger onion")], "no_noodles"),
        ([PutBack(0, cards("soy"))], "not_putting_back"),
        ([protein("soy", "pork"), END], "window_open"),
        ([1], "no_window"),
    ],
)
def test_illegal_moves_say_why(steps, reason):
    assert refusal(position("noodles soy ginger onion", "pork"), *steps) == reason


def test_only_the_active_player_moves():
    with pytest.raises(Refusal, match="not your turn"):
        engine.play(position("soy", "pork"), 1, END, top)


def test_reaching_the_target_wins_at_once():
    hand = "noodles noodles noodles noodles soy soy ginger"
    game = after(position(hand, "pork", scores=(44, 49)), cook("noodles soy ginger"))
    assert (game.phase, game.winners, sizes(game)) == (Phase.OVER, (0,), [4, 1])
    assert refusal(game, END) == "no_game"


@pytest.mark.parametrize(("rival", "winners"), [(43, (0,)), (44, (0, 1)), (45, (1,))])
def test_close_the_kitchen_gives_the_others_one_turn_and_shares_a_tie(rival, winners):
    dish = "noodles soy ginger"
    game = position(dish, dish, "", scores=(44, rival, 0), variants=("close-the-kitchen",))
    game = after(game, cook(dish))
    assert (sizes(game)[0], view(game).turns_left) == (1, 2)
    game = after(game, cook(dish))
    assert view(game).turns_left == 1
    assert after(game, END).winners == winners


@pytest.mark.parametrize(("score", "result"), [(44, 50), (45, 45), (43, 43), (40, 46)])
def test_bullseye_wins_only_on_the_target(score, result):
    dish = "noodles soy ginger"
    game = after(position(dish, "", scores=(score, 0), variants=("bullseye",)), cook(dish))
    assert (game.scores[0], game.phase is Phase.OVER) == (result, result == 50)
    assert sizes(game)[0] == (result != 50)


@pytest.mark.parametrize(
    ("hand", "bonus", "size"), [("soy", 0, 1), ("soy", 2, 3), ("", 0, 1), ("", 2, 3)]
)
def test_empty_pantry_draws_only_bonuses_and_for_an_empty_hand(hand, bonus, size):
    game = position("pork", hand, bonuses=(0, bonus), variants=("empty-pantry",))
    assert sizes(after(game, END))[1] == size


def test_the_safe_move_never_claims_or_cooks_and_keeps_the_best():
    game = position("noodles noodles soy ginger shrimp", "pork")
    assert engine.safe_move(game) == END
    game = after(game, END)
    assert after(game, engine.safe_move(game)).hands[0] == cards("noodles ginger shrimp")
    game = after(position("soy chicken pork shrimp", "onion"), END)
    assert engine.safe_move(game).cards == cards("soy")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(
    "variants",
    [
        *[(), ("master-chef",), ("close-the-kitchen",), ("bullseye",), ("empty-pantry",)],
        *[("bullseye", "empty-pantry"), ("close-the-kitchen", "empty-pantry")],
    ],
    ids="+".join,
)
def test_random_games_end_with_all_18_cards_accounted_for(players, variants):
    target = 300 if "master-chef" in variants else 50
    for seed in range(2 if target == 300 else 8):
        rng = random.Random(seed)
        game, _ = engine.deal(players, seed % players, target, variants, rng.sample)
        while game.phase is not Phase.OVER:
            if game.phase is Phase.TASTE:
                taster = rng.choice([None] * 12 + list(engine.tasters(game)))
                game, _ = engine.close_window(game, taster, rng.sample)
            else:
                game, _ = engine.play(game, game.active, random_move(game, rng), rng.sample)
            assert every_card(game) == DECK
            assert min(game.scores) >= 0
            assert sizes(game)[game.active] <= 7 + players
            assert all(n <= 3 for seat, n in enumerate(sizes(game)) if seat != game.active)
        assert {game.scores[seat] for seat in game.winners} == {max(game.scores)}
        assert "bullseye" not in variants or max(game.scores) == target
