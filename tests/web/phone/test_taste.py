"""The taste test on a phone: when a press counts, and what it is told."""

from stirfry.protocol import events, messages
from stirfry.protocol.refusals import Reason
from stirfry.protocol.view import Pause
from tests.web.scenes import cards


def press(phone, name):
    phone.page.locator(f"#{name}").tap()


def test_a_false_start_locks_the_button_for_a_second_and_no_longer(phone, host):
    host.deal(1)
    host.claim("soy", "pork")
    assert "Bo claims Pork" in phone.text("#alarm")
    phone.wait(299)
    press(phone, "taste")
    assert phone.text("#taste") == "Too early\nlocked for 1.0 s"
    phone.wait(600)
    press(phone, "pass")
    assert phone.text("#taste") == "Too early\nlocked for 0.4 s"
    assert host.sync() == []
    phone.wait(400)
    assert "TASTE" in phone.text("#taste")
    press(phone, "taste")
    assert host.last("challenge")["rev"] == host.table.rev
    assert phone.text(".answers") == "Tasting…"


def test_a_drumming_finger_or_a_held_key_does_not_taste(phone, host):
    host.deal(1)
    stage = phone.page.locator(".stage").bounding_box()
    phone.page.mouse.move(stage["x"] + 60, stage["y"] + stage["height"] - 30)
    phone.page.mouse.down()
    phone.page.keyboard.down("F2")
    host.claim("soy", "pork")
    phone.wait(500)
    phone.page.mouse.up()
    press(phone, "taste")
    phone.wait(3000)
    phone.page.keyboard.down("F2")
    phone.page.keyboard.up("F2")
    assert host.sync() == []


def test_each_painting_of_a_claim_is_reported_once_and_starts_the_guard_again(phone, host):
    host.deal(0)
    host.claim("soy", "pork")  # Its own claim: nothing to answer, so nothing to report.
    host.deal(1)
    host.claim("soy", "pork")
    first = host.table.rev
    host.update(events.Said("Bo", "hm"))
    phone.wait(2000)
    host.settle()
    host.play(messages.DiscardPair(0, cards("noodles ginger")))
    press(phone, "taste")
    phone.wait(2000)
    host.update(pause=Pause("owner"))
    phone.sees("The game is paused", ".stage")
    host.update(pause=None)
    host.wait_for(lambda: len(host.shown) == 3)
    press(phone, "taste")
    assert host.sync() == []
    assert host.shown == [first, host.table.rev, host.table.rev]
    phone.wait(1000)
    press(phone, "pass")
    assert host.last("pass")["rev"] == host.table.rev


def test_a_claim_is_answered_from_chat_and_a_second_f2_adds_nothing_to_the_verdict(phone, host):
    host.deal(1)
    phone.tap("Chat")
    phone.page.get_by_role("textbox").fill("that is a l")
    host.claim("pork", "pork")
    phone.wait(300)
    phone.page.keyboard.press("F2")
    assert host.last("challenge")
    host.settle(0)
    for _ in range(2):
        phone.wait(800)
        phone.page.keyboard.press("F2")
        assert phone.page.locator(".banner").count() == 0
    phone.sees("A wrong taste cost you", ".stage")
    phone.page.keyboard.type("ie\n")
    assert host.sync() == [{"type": "chat", "text": "that is a lie"}]


def test_a_tap_just_after_the_verdict_is_told_who_was_first(phone, host):
    for button, sent in (("pass", 0), ("taste", 1)):
        host.deal(1)
        host.claim("soy", "pork")
        rev, was = host.table.rev, phone.page.locator(f"#{button}").bounding_box()
        phone.wait(2000)
        host.settle(2)
        phone.wait(300)
        phone.page.touchscreen.tap(was["x"] + 20, was["y"] + 20)
        assert host.sync() == [{"type": "challenge", "rev": rev}] * sent
    host.update(events.Late(0, 2, 300))
    host.refuse(Reason.STALE)
    host.sync()
    assert phone.text(".banner") == "Ana was 0.30 s faster. You lose nothing."
