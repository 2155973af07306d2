"""Playing and learning on a phone, against a scripted host."""

import re

from msgspec.structs import replace

from stirfry.client.text.moves import move_label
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


def test_a_hidden_hand_names_no_card_anywhere_and_stays_hidden_after_a_reload(phone, host):
    host.deal(0, ("noodles pork", *HANDS[3:], "", ""))
    host.claim("pork", "shrimp")
    host.settle()
    phone.tap("Log")
    phone.sees("You drew", ".panel")
    phone.tap("Hide or show your hand")
    shown = phone.page.locator("#app").inner_html()
    assert [card for card in ("noodles", "pork", "chicken") if card in shown.lower()] == []
    phone.page.reload()
    phone.sees("Your turn.")
    assert phone.page.locator(".hand .back").count() == 8


def test_the_prompt_says_what_its_clock_counts_and_when_the_table_waits_for_you(phone, host):
    host.deal(1)
    phone.sees("Bo's turn.")
    phone.wait(7000)
    phone.sees(re.compile(r"thinking for \d s"))
    host.claim("soy", "pork")
    phone.tap("No more tips")
    phone.sees("Waiting for you")


def test_a_first_game_has_one_tip_for_each_kind_of_decision(phone, host):
    def tips():
        return phone.page.locator(".tip p").all_inner_texts()

    host.deal(0)
    phone.sees("Cook dishes to reach 50", ".tip")
    phone.tap("Got it")
    assert tips() == []  # The others wait for the hint, so as to name only its good moves.
    rated = host.hint().moves
    read = []
    while tips():
        read += tips()
        phone.tap("Got it")
    named = [it for it in rated if move_label(it.move, host.latest.view) in " ".join(read)]
    assert rated[0] in named
    assert not any(each.mistake for each in named)
    assert any(each.mistake for each in rated)
    host.play(messages.EndTurn(0))
    host.hint()
    phone.sees("Only three cards stay", ".tip")

    host.deal(1)
    host.claim("soy", "pork")
    phone.sees("To taste is to call it a lie.", ".prompt")
    phone.wait(300)
    phone.page.locator("#taste").tap()
    assert host.last("challenge")
    host.deal(1)
    host.claim("soy", "pork")
    assert tips() == []
    host.deal(0)
    host.play(messages.EndTurn(0))
    assert tips() == []


def test_tips_wait_while_the_host_is_gone_and_can_be_dismissed_for_good(phone, host):
    host.deal(0)
    host.down = True
    host.socket.close()
    phone.sees("Connection lost")
    assert phone.page.locator(".tip").count() == 0
    host.last("hello")
    host.down = False
    host.socket.close()
    phone.tap("No more tips")
    assert phone.page.locator(".tip").count() == 0
    assert phone.stored()["taught"]


def test_a_hint_comes_from_the_host_and_is_asked_for_again_after_each_move(phone, host):
    host.deal(0)
    phone.tap("Hint")
    host.hint()
    phone.sees(re.compile(r"Best, \d+% to win: "))
    host.update(rev=99, used=("pair", "protein"))
    assert "Best," not in phone.text(".panel")
    host.hint()
    phone.sees("Cook Noodles, Soy, Ginger, Onion, Shrimp for 22", ".panel")
    phone.page.locator(".panel button").first.tap()
    phone.tap("Cook +22")
    assert host.last("cook")
    host.change_room(settings=replace(host.room.settings, hints=False))
    assert phone.button("Hint").count() == 0


def test_the_first_tip_does_not_wait_for_a_dish_to_leave_the_stage(phone, host):
    host.deal(4, (*HANDS[2:], "", "noodles soy ginger"))
    host.play(messages.Cook(0, cards("noodles soy ginger")))
    phone.sees("Cook dishes to reach 50", ".tip")
    phone.tap("Got it")
    phone.sees("Kai cooked", ".stage")


def test_without_hints_the_tip_on_lying_names_no_card(phone, host):
    host.room = replace(host.room, settings=replace(host.room.settings, hints=False))
    host.deal(0, ("soy soy ginger onion onion pork", "", "", "", ""))
    phone.tap("Got it")
    phone.sees("A discard draws more cards, and may be a lie.")
    assert host.questions == []


def test_the_prompt_and_the_buttons_offer_only_the_discards_that_are_left(phone, host):
    host.deal(0)
    for used, advice, why in (
        (("pair",), "Tap 1 card to discard", "already discarded a pair"),
        (("protein",), "Tap 2 cards to discard", None),
        (("pair", "protein"), "Tap 3 to 5 cards to cook, or end", "used both discards"),
    ):
        host.update(used=used, rev=host.latest.view.rev + 1)
        assert advice in phone.text(".prompt")
        phone.pick("soy", "onion")
        assert phone.find("#discard").get_attribute("aria-disabled") == str(bool(why)).lower()
        assert why is None or why in phone.text(".stage")


def test_a_card_gives_its_copies_and_a_claim_its_claimants_record(phone, host):
    host.deal(1)
    assert phone.text(".hand .noodles .copies") == "2 of 5"
    assert phone.text(".hand .pork .copies") == "0 of 1"
    host.claim("soy", "pork")
    assert phone.page.locator(".record").count() == 0
    host.settle(2)
    host.update(events.Tasted(3, 1, Claim.PORK, cards("pork"), honest=True))
    host.game = replace(host.game, caught=False, used=())
    host.claim("ginger", "shrimp")
    assert phone.text(".claimed .record") == "caught 1 of 2"


def test_the_recap_comes_whenever_the_hold_on_the_winning_dish_ends(phone, host):
    """The clock moves on at each reading, so that the hold ends at each point of a drawing."""
    host.finish()
    host.send(host.record)
    host.sync()
    stuck = phone.page.evaluate("""async () => {
        const { state, linger } = await import("/state.js");
        const [stopped, later] = [performance.now, setTimeout];
        const stuck = [...Array(30).keys()].filter(early => {
            let time = linger.heldUntil - early, drawsAgain = false;
            performance.now = () => time++;
            window.setTimeout = () => { drawsAgain = true };
            state.redraw();
            return document.querySelector(".table") && !drawsAgain;
        });
        [performance.now, window.setTimeout] = [stopped, later];
        return stuck;
    }""")
    assert stuck == []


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
