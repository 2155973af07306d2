"""Playing and learning on a phone, against a scripted host."""

import re

from msgspec.structs import replace

from stirfry.protocol import events, messages
from stirfry.protocol.cards import Claim
from tests.web.scenes import HANDS, cards


def test_a_lie_and_the_truth_take_the_same_taps(phone, host):
    for card in ("shrimp", "soy"):
        host.deal(0)
        phone.pick(card)
        phone.tap("Discard")
        phone.tap("Shrimp draw 4")
        move = {"rev": host.table.rev, "card": card, "claim": "shrimp"}
        assert host.last("discard_protein").items() >= move.items()
    for pair in (["noodles", "noodles"], ["soy", "onion"]):
        host.deal(0)
        phone.pick(*pair)
        phone.tap("Call a pair")
        assert host.last("discard_pair")["cards"] == pair


def test_impossible_moves_say_why_and_a_dish_is_not_wasted_unasked(phone, host):
    host.deal(0)
    phone.pick("soy", "ginger", "shrimp")
    phone.page.locator(".actions [aria-disabled=true]", has_text="Cook").dispatch_event("click")
    phone.sees("A dish needs noodles.", ".prompt")
    phone.tap("End turn")
    phone.sees("You could cook for 22. End your turn anyway?")
    assert host.sync() == []
    phone.tap("End anyway")
    assert host.last("end_turn")
    host.play(messages.EndTurn(0))
    phone.pick("noodles", "ginger", "shrimp")
    phone.tap("Keep these three")
    assert host.last("put_back")["cards"] == ["noodles", "soy", "mushrooms", "onion"]


def test_a_verdict_lingers_before_the_dish_that_follows(phone, host):
    host.deal(1)
    host.claim("pork", "shrimp")
    host.settle(2)
    host.play(messages.Cook(0, cards("noodles soy ginger")))
    phone.wait(2999)
    phone.sees("Ana caught Bo bluffing with Pork.", ".stage")
    phone.wait(1)
    phone.sees("Bo cooked", ".stage")


def test_a_hidden_hand_names_no_card_anywhere(phone, host):
    host.deal(0, ("noodles pork", *HANDS[3:], "", ""))
    host.claim("pork", "shrimp")
    host.settle()
    phone.tap("Log")
    phone.sees("You drew", ".panel")
    phone.tap("Hide or show your hand")
    shown = phone.page.locator("#app").inner_html()
    assert [card for card in ("noodles", "pork", "chicken") if card in shown.lower()] == []


def test_the_prompt_says_what_its_clock_counts_and_when_the_table_waits_for_you(phone, host):
    host.deal(1)
    phone.sees("Bo's turn.")
    phone.wait(7000)
    phone.sees(re.compile(r"thinking for \d s"))
    host.claim("soy", "pork")
    phone.tap("No more tips")
    phone.sees("Waiting for you")


def test_a_first_game_has_one_tip_at_each_first(phone, host):
    def tips():
        return phone.page.locator(".tip p").all_inner_texts()

    host.deal(0)
    for start in ("Cook dishes to reach 50", "You can cook for 22!", "You may lie! Discard Soy "):
        if "lie" in start:
            assert tips() == []  # It waits for the hint, so as to name the same card.
            host.hint((cards("soy"), Claim.SHRIMP))
        assert [tip[: len(start)] for tip in tips()] == [start]
        phone.tap("Got it")
    assert tips() == []
    host.play(messages.EndTurn(0))
    phone.sees("Only three cards stay", ".tip")

    host.deal(1)
    host.claim("soy", "pork")
    phone.sees("Taste if you smell a lie.", ".prompt")
    phone.wait(300)
    phone.page.locator("#taste").tap()
    assert host.last("challenge")
    host.deal(1)
    host.claim("soy", "pork")
    assert tips() == []
    host.deal(0)
    host.play(messages.EndTurn(0))
    assert tips() == []


def test_tips_can_be_dismissed_for_good(phone, host):
    host.deal(0)
    phone.tap("No more tips")
    phone.page.reload()
    phone.sees("Your turn.")
    assert phone.page.locator(".tip").count() == 0


def test_a_hint_is_the_terminals_and_follows_the_game(phone, host):
    host.deal(0)
    phone.tap("Hint")
    host.hint()
    phone.sees("Best dish: Noodles, Soy, Ginger, Onion, Shrimp, for 22.")
    host.update(rev=99)
    assert "Best dish:" not in phone.text(".panel")
    host.hint()
    phone.page.locator(".panel button").first.tap()
    phone.tap("Cook +22")
    assert host.last("cook")
    host.change_room(settings=replace(host.room.settings, hints=False))
    assert phone.button("Hint").count() == 0


def test_talk_shows_at_its_speakers_seat_for_a_few_seconds(phone, host):
    host.update(events.Said("Ana", "<b>hi</b>"))
    assert phone.text(".seat2 .bubble") == "<b>hi</b>"
    host.deal(1)
    phone.wait(3000)
    host.update(events.Said("Bo", "", "liar"))
    phone.wait(2000)
    assert phone.page.locator(".bubble.seat1").all_inner_texts() == ["Bo\nI smell a lie."]


def test_sound_is_off_until_it_is_switched_on(phone, host):
    phone.page.evaluate(
        "window.notes = 0; OscillatorNode.prototype.start = () => notes++;"
        "OscillatorNode.prototype.stop = () => {}; 0"
    )
    host.deal(1)
    phone.tap("Menu")
    assert phone.page.evaluate("notes") == 0
    phone.page.get_by_label("Sound").tap()
    host.wait_for(lambda: host.deal(1) or phone.page.evaluate("notes"))
    assert phone.stored()["sound"]
