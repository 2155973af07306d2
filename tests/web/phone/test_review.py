"""The coach's review on a phone."""

from datetime import date
from itertools import combinations

from stirfry.client.text.moves import cards_of, move_label
from stirfry.client.text.review import case, sentence
from stirfry.protocol.coaching import as_choice, as_move
from stirfry.protocol.messages import Challenge, Cook, DiscardPair, DiscardProtein, Reviewed
from stirfry.server.coach import coaching
from tests.careless import Proofs, answers, careless_game
from tests.web.scenes import NAMES

RECORD, REVIEW = careless_game(NAMES)
MISTAKE = REVIEW.mistakes[0]
ANSWER = move_label(MISTAKE.best.move, MISTAKE.view)
SPILLS = """all => all.filter(one => {
    const { left, right } = one.getBoundingClientRect();
    return left < 0 || right > innerWidth;
}).map(one => one.outerHTML)"""
TEXT_SIZES = """all => all.filter(one => !one.children.length && one.textContent)
    .map(one => parseFloat(getComputedStyle(one).fontSize))"""


def tap(phone, selector):
    phone.wait(1000)  # Otherwise it is the second tap of two.
    phone.find(selector).tap()


def play(phone, move, view):
    """Make this move with a finger."""
    phone.find(".practising").wait_for()
    phone.wait(1000)
    if view.window:
        tap(phone, "#taste" if isinstance(move, Challenge) else "#pass")
        return
    for card in cards_of(as_choice(move), view):
        tap(phone, f".hand .{card}")
    tap(phone, {Cook: "#cook", DiscardPair: "#discard", DiscardProtein: "#discard"}[type(move)])
    if isinstance(move, DiscardProtein):
        tap(phone, f"#claim-{move.claim}")


def open_the_mistake(phone, host):
    reach_the_recap(phone, host)
    host.send(Reviewed(RECORD.game, review=REVIEW))
    tap(phone, "#mistake-1 summary")
    phone.sees("Can you find it?")


def reach_the_recap(phone, host):
    host.finish()
    host.record = RECORD
    host.send(RECORD)
    host.sync()
    phone.wait(10_000)
    phone.sees("The coach is going over your game")
    host.sync()
    assert host.questions.count("ask_review") == 1


def test_the_headline_unfolds_into_a_review_that_anyone_can_read(phone, host):
    reach_the_recap(phone, host)
    host.send(Reviewed(RECORD.game, review=REVIEW))
    phone.sees(sentence(REVIEW.headline, host.names))
    assert "Your chance to win" not in phone.text()
    for fold in phone.page.locator(".offer summary").all():
        fold.press("Enter")
    tap(phone, "#mistake-1 .row button:last-child")
    for text in (sentence(REVIEW.balance, ()), *case(MISTAKE).why, ANSWER, "Your choices"):
        phone.sees(text)
    assert phone.page.locator("#mistake-1 .card").count() == len(MISTAKE.hand)
    everything = phone.page.locator(".offer *")
    assert min(everything.evaluate_all(TEXT_SIZES)) >= 12
    assert phone.violations() == []

    phone.resize(390, 700)
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    sizes, spilt = everything.evaluate_all(TEXT_SIZES), everything.evaluate_all(SPILLS)
    pins = [pin.bounding_box() for pin in phone.page.locator(".plot .pin").all()]
    phone.page.evaluate("document.documentElement.style.fontSize = ''")
    assert min(sizes) >= 24
    assert spilt == []
    assert len(pins) == len(REVIEW.mistakes) > 1
    for a, b in combinations(pins, 2):
        assert max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= a["height"]
    assert host.questions.count("ask_review") == 1


def test_a_review_of_another_game_is_not_shown_and_an_empty_answer_ends_the_wait(phone, host):
    reach_the_recap(phone, host)
    host.send(Reviewed("earlier", review=REVIEW))
    host.sync()
    assert "mistakes" not in phone.text()
    host.send(Reviewed(RECORD.game))
    phone.page.locator(".offer").wait_for(state="detached")


def test_a_mistake_is_tried_again_before_its_answer_is_shown(phone, host):
    open_the_mistake(phone, host)
    assert ANSWER not in phone.find("#app").text_content()
    tap(phone, "#mistake-1 .primary")
    play(phone, as_move(MISTAKE.played.move), MISTAKE.view)
    phone.sees("There is a better move.")
    phone.sees(ANSWER)
    tap(phone, "#done")
    tap(phone, "#mistake-1 summary")
    phone.sees(ANSWER, "#mistake-1")
    tap(phone, "#mistake-1 .row button:first-child")
    play(phone, as_move(MISTAKE.best.move), MISTAKE.view)
    phone.sees("Right!")
    assert host.heard == []


def test_a_proof_can_be_cancelled_and_withdrawn_advice_outlasts_the_link(phone, host, monkeypatch):
    proofs, last = Proofs(monkeypatch), "#mistake-1 .row button:last-child"
    open_the_mistake(phone, host)
    for then in ("Prove it", "200 games each so far", "Prove it", "Cancel"):
        tap(phone, last)
        phone.sees(then, "#mistake-1")
    assert proofs.running == 1
    proofs.result = Proofs.FAILS
    host.let_coach_work()
    phone.sees("The coach withdraws it", "#mistake-1")
    host.socket.close()
    host.last("hello")
    host.reviewed(RECORD, REVIEW)
    phone.sees("withdrawn", "#mistake-1")


def test_the_days_five_give_way_to_the_deal_and_go_on_after_the_game(phone, host, monkeypatch):
    five = coaching.daily(date(2026, 1, 1))
    monkeypatch.setattr(coaching, "daily", lambda today: five)
    first, second, *_rest = five
    tap(phone, "#daily")
    play(phone, answers(first)[0], first.view)
    phone.sees("Right!")
    tap(phone, "#next")
    phone.sees("2 of 5")
    assert phone.view()["hand"] == list(second.view.hand)
    host.deal(1)
    phone.sees("Bo's turn")
    assert phone.page.locator(".practising").count() == 0
    host.finish()
    phone.wait(10_000)
    tap(phone, "#daily")
    phone.sees("2 of 5")
