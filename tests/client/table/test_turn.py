"""Making a move: picking, choosing, and being told why not."""

import pytest

from stirfry.protocol.cards import Card
from stirfry.protocol.messages import Cook, DiscardPair, DiscardProtein, EndTurn, PutBack
from tests.client.table.rig import TWELVE, cards

pytestmark = pytest.mark.anyio


async def test_a_digit_picks_each_copy_and_then_none(sit):
    rig = await sit(TWELVE)
    counts = []
    for _ in range(4):
        await rig.press("1")
        counts.append(len(rig.state.picked))
    assert counts == [1, 2, 3, 0]


async def test_picks_preview_the_dish_and_only_enter_cooks_it(sit):
    rig = await sit(TWELVE)
    await rig.press(*"12458c")
    assert "Cook for 22" in await rig.text()
    assert "Takes you to 43." in await rig.text()
    assert "Your best is 24." in await rig.text()
    assert "both discards unused" in await rig.text()
    assert rig.sent == []
    await rig.press("enter", "enter")
    assert rig.sent == [Cook(1, cards("noodles soy ginger onion shrimp"))]


async def test_one_key_picks_the_best_dish(sit):
    rig = await sit(TWELVE)
    await rig.press("b", "c")
    assert "Cook for 24" in await rig.text()


async def test_bullseye_warns_of_a_miss_and_finds_a_dish_that_scores(sit):
    rig = await sit(TWELVE, scores=(40, 0, 0, 0, 0), variants=("bullseye",))
    await rig.press(*"12458c")
    assert "Misses the bullseye." in await rig.note()
    await rig.press("b")
    assert "Cook for 10" in await rig.text()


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
async def test_what_is_not_possible_says_why(sit, keys, why):
    rig = await sit(TWELVE)
    await rig.press(*keys, "enter")
    assert why in await rig.note()
    assert rig.sent == []


async def test_a_spent_discard_and_a_caught_bluff_say_why(sit):
    rig = await sit(TWELVE, used=("pair",))
    await rig.press(*"12d")
    assert "already discarded a pair" in await rig.text()
    rig = await sit(TWELVE, used=("pair",), caught=True)
    await rig.press(*"1d")
    assert "You were caught" in await rig.note()


async def test_a_lie_and_the_truth_take_the_same_keys(sit):
    for digit, card, notice in (("8", Card.SHRIMP, "True."), ("2", Card.SOY, "Not true.")):
        rig = await sit(TWELVE)
        await rig.press(digit, "d", "enter")
        assert rig.sent == []  # No name is preselected.
        await rig.press("8")
        assert notice in await rig.text()
        await rig.press("enter")
        assert rig.sent == [DiscardProtein(1, card, Card.SHRIMP)]
        rig.play()
        assert notice not in await rig.text()


async def test_a_discard_shows_what_it_will_really_draw(sit):
    rig = await sit(TWELVE)
    await rig.press("2", "d")
    assert "Pork, draw 3]" in await rig.text()
    assert "Shrimp, draw 3 of 4" in await rig.text()


async def test_any_two_cards_make_a_pair_and_bluffing_is_explained_until_the_first_claim(sit):
    rig = await sit(TWELVE)
    assert "You may lie" in await rig.text()
    await rig.press(*"13d", "enter")
    assert rig.sent == [DiscardPair(1, cards("noodles mushrooms"))]
    rig.play()
    rig.close()
    assert "You may lie" not in await rig.text()


async def test_ending_with_a_dish_in_hand_asks_and_a_bouncing_enter_does_not_answer(sit):
    rig = await sit()
    await rig.press("e", "enter")
    await rig.wait(0.08)
    await rig.press("enter")
    assert "You could cook for 10" in await rig.text()
    assert rig.sent == []
    await rig.wait(1)
    await rig.press("enter")
    assert rig.sent == [EndTurn(1)]


async def test_ending_without_a_dish_does_not_ask(sit):
    rig = await sit(("soy soy pork", "noodles"))
    await rig.press("e", "enter")
    assert rig.sent == [EndTurn(1)]


async def test_putting_back_asks_for_the_three_to_keep(sit):
    rig = await sit(("noodles soy ginger pork shrimp", "noodles"))
    await rig.press("b")
    rig.end_turn()
    assert rig.state.picked == ()
    await rig.press("1", "4", "enter")
    assert rig.sent == []
    await rig.press("8", "enter")
    assert rig.sent == [PutBack(2, cards("soy pork"))]


@pytest.mark.parametrize(
    "sentence", ["nice", "that's a lie", "see you there", "ok 123 c", "you", "hi"]
)
async def test_a_sentence_typed_outside_chat_plays_nothing(sit, sentence):
    for hands in (TWELVE, ("soy soy pork", "noodles")):
        rig = await sit(hands)
        for key in (*sentence, "enter"):
            await rig.wait(0.15)
            await rig.press(key)
        assert rig.sent == []


async def test_an_unbound_letter_cancels_the_chosen_move(sit):
    rig = await sit(TWELVE)
    await rig.press("b", "c", "j", "enter")
    assert rig.sent == []


async def test_tab_passes_over_best_without_changing_the_picks(sit):
    rig = await sit(TWELVE)
    await rig.press("right", "up", "right", "up", "tab", "tab", "tab", "enter")
    assert rig.sent == [DiscardPair(1, cards("noodles soy"))]


async def test_a_double_click_does_not_send_but_a_second_click_does(sit):
    rig = await sit()
    await rig.click("Best dish")
    await rig.click("Cook for 10")
    await rig.click("Cook for 10")
    assert rig.sent == []
    await rig.wait(1)
    await rig.click("Cook for 10")
    assert rig.sent == [Cook(1, cards("noodles ginger pork"))]


async def test_a_drawn_card_is_marked_until_the_next_move(sit):
    rig = await sit(("noodles ginger pork", "soy"), active=1)
    assert "new" not in await rig.text()
    rig.end_turn()
    assert "new" in (await rig.text()).splitlines()[14]
    rig.claim("pork", "pork")
    assert "new" not in await rig.text()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_hidden_hand_looks_the_same_whatever_it_holds(sit, size):
    pictures = {}
    for hand in ("noodles ginger pork shrimp", "noodles ginger soy soy"):
        rig = await sit((f"{hand} onion onion", "mushrooms"), size=size)
        rig.claim("onion onion")
        rig.close()
        for key in ("v", "c", "1", "4", "c", "escape", "escape", "4", "d", "7", "escape", "h", "l"):
            await rig.press(key)
            await rig.settle()
            picture = [
                [(run.text, run.style.clear_meta_and_links()) for run in row]
                for row in rig.user.strips()
            ]
            pictures.setdefault(hand, []).append(picture)
    one, other = pictures.values()
    assert one == other


async def test_caps_lock_and_an_input_method_s_wide_letters_work(sit):
    rig = await sit(TWELVE)
    await rig.press(*"２ＤD")
    await rig.wait(1)
    await rig.press(*"D8", "enter")
    assert rig.sent == [DiscardProtein(1, Card.SOY, Card.SHRIMP)]
