"""Making a move: picking, choosing, and being told why not."""

import pytest

from stirfry.protocol.cards import Card
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, PutBack
from tests.client.table.rig import TWELVE, Rig, cards


def test_a_digit_picks_each_copy_and_then_none():
    rig = Rig(TWELVE)
    counts = []
    for _ in range(4):
        rig.press("1")
        counts.append(len(rig.state.picked))
    assert counts == [1, 2, 3, 0]


def test_picks_preview_the_dish_and_only_enter_cooks_it():
    rig = Rig(TWELVE)
    rig.press(*"12458c")
    assert "Cook for 22" in rig.text
    assert "Takes you to 43." in rig.text
    assert "Your best is 24." in rig.text
    assert "both discards unused" in rig.text
    assert rig.sent == []
    rig.press("enter", "enter")
    assert rig.sent == [Cook(1, cards("noodles soy ginger onion shrimp"))]


def test_one_key_picks_the_best_dish():
    rig = Rig(TWELVE)
    rig.press("b", "c")
    assert "Cook for 24" in rig.text


def test_bullseye_warns_of_a_miss_and_finds_a_dish_that_scores():
    rig = Rig(TWELVE, scores=(40, 0, 0, 0, 0), variants=("bullseye",))
    rig.press(*"12458c")
    assert "scores nothing" in rig.text
    rig.press("b")
    assert "Cook for 10" in rig.text


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("234c", "needs noodles"),
        ("1123c", "two of a kind"),
        ("12c", "at least three"),
        ("123456c", "at most five"),
        ("123d", "any two cards for a pair"),
    ],
)
def test_what_is_not_possible_says_why(keys, why):
    rig = Rig(TWELVE)
    rig.press(*keys, "enter")
    assert why in rig.text.splitlines()[-2]
    assert rig.sent == []


def test_a_spent_discard_and_a_caught_bluff_say_why():
    rig = Rig(TWELVE, used=("pair",))
    rig.press(*"12d")
    assert "already discarded a pair" in rig.text
    rig = Rig(TWELVE, used=("pair",), caught=True)
    rig.press(*"1d")
    assert "You were caught" in rig.text.splitlines()[-2]


def test_a_lie_and_the_truth_take_the_same_keys():
    for digit, card, notice in (("8", Card.SHRIMP, "True."), ("2", Card.SOY, "Not true.")):
        rig = Rig(TWELVE)
        rig.press(digit, "d", "enter")
        assert rig.sent == []  # No name is preselected.
        rig.press("8")
        assert notice in rig.text
        rig.press("enter")
        assert rig.sent == [DiscardProtein(1, card, Card.SHRIMP)]
        rig.play()
        assert notice not in rig.text


def test_a_discard_shows_what_it_will_really_draw():
    rig = Rig(TWELVE)
    rig.press("2", "d")
    assert "Pork, draw 3]" in rig.text
    assert "Shrimp, draw 3 of 4" in rig.text


def test_any_two_cards_make_a_pair_and_bluffing_is_explained_until_the_first_claim():
    rig = Rig(TWELVE)
    assert "You may lie" in rig.text
    rig.press(*"13d", "enter")
    assert rig.sent == [DiscardPair(1, cards("noodles mushrooms"))]
    rig.play()
    rig.close()
    assert "You may lie" not in rig.text


def test_ending_with_a_dish_in_hand_asks_and_a_bouncing_enter_does_not_answer():
    rig = Rig()
    rig.press("e", "enter")
    rig.wait(0.08)
    rig.press("enter")
    assert "You could cook for 10" in rig.text
    assert rig.sent == []
    rig.wait(1)
    rig.press("enter")
    assert rig.sent == [EndTurn(1)]


def test_ending_without_a_dish_does_not_ask():
    rig = Rig(("soy soy pork", "noodles"))
    rig.press("e", "enter")
    assert rig.sent == [EndTurn(1)]


def test_putting_back_asks_for_the_three_to_keep():
    rig = Rig(("noodles soy ginger pork shrimp", "noodles"))
    rig.press("b")
    rig.end_turn()
    assert rig.state.picked == ()
    rig.press("1", "4", "enter")
    assert rig.sent == []
    rig.press("8", "enter")
    assert rig.sent == [PutBack(2, cards("soy pork"))]


@pytest.mark.parametrize("sentence", ["nice", "that's a lie", "see you there", "ok 123 c"])
def test_a_sentence_typed_outside_chat_plays_nothing(sentence):
    for hands in (TWELVE, ("soy soy pork", "noodles")):
        rig = Rig(hands)
        for key in (*sentence, "enter"):
            rig.wait(0.15)
            rig.press(key)
        assert rig.sent == []


def test_an_unbound_letter_cancels_the_chosen_move():
    rig = Rig(TWELVE)
    rig.press("b", "c", "q", "enter")
    assert rig.sent == []


def test_tab_passes_over_best_without_changing_the_picks():
    rig = Rig(TWELVE)
    rig.press("right", "up", "right", "up", "tab", "tab", "tab", "enter")
    assert rig.sent == [DiscardPair(1, cards("noodles soy"))]


def test_a_double_click_does_not_send_but_a_second_click_does():
    rig = Rig()
    rig.click("Best dish")
    rig.click("Cook for 10")
    rig.click("Cook for 10")
    assert rig.sent == []
    rig.wait(1)
    rig.click("Cook for 10")
    assert rig.sent == [Cook(1, cards("noodles ginger pork"))]


def test_a_drawn_card_is_marked_until_the_next_move():
    rig = Rig(("noodles ginger pork", "soy"), active=1)
    assert "new" not in rig.text
    rig.end_turn()
    assert "x2 new" in rig.text
    rig.claim("pork", "pork")
    assert "new" not in rig.text


@pytest.mark.parametrize("keys", ["", "1", "14c", "4d", "4d7", "h", "l", "c"])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_hidden_hand_looks_the_same_whatever_it_holds(keys, size):
    pictures = []
    for hand in ("noodles ginger pork shrimp", "noodles ginger soy soy"):
        rig = Rig((f"{hand} onion onion", "mushrooms"), size=size)
        rig.claim("onion onion")
        rig.close()
        rig.press("v", *keys)
        pictures.append(rig.draw())
    assert pictures[0] == pictures[1]
