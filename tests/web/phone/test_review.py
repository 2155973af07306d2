"""The coach's review on a phone."""

from itertools import combinations

from msgspec.structs import replace

from stirfry.client.text.review import sentence
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.messages import Reviewed
from stirfry.protocol.review import Chance, Line, Mistake, Review

LINES = Line("passed", claim=Claim.PORK, seat=1), Line("taste", number=6), Line("from_later")
MISTAKE = Mistake(10, tuple(Card), Line("heading", turn=2, number=11), LINES)
REVIEW = Review(
    seat=0,
    cost=30,
    luck=12,
    chances=(Chance(3, 20), Chance(12, 10), Chance(60, 55), Chance(90, 100)),
    decisions=(),
    mistakes=tuple(replace(MISTAKE, event=event) for event in (10, 11, 12)),
    headline=Line("mistakes", turn=2, number=11, other=3),
    balance=Line("won_despite_good", number=30, other=12),
    caveats=(Line("not_own"),),
)
SPILLS = """all => all.filter(one => {
    const { left, right } = one.getBoundingClientRect();
    return left < 0 || right > innerWidth;
}).map(one => one.outerHTML)"""
TEXT_SIZES = """all => all.filter(one => !one.children.length && one.textContent)
    .map(one => parseFloat(getComputedStyle(one).fontSize))"""


def reach_the_recap(phone, host):
    host.finish()
    host.send(host.record)
    host.sync()
    phone.wait(10_000)
    phone.sees("The coach is going over your game")
    host.sync()
    assert host.questions.count("ask_review") == 1


def test_the_headline_unfolds_into_a_review_that_anyone_can_read(phone, host):
    reach_the_recap(phone, host)
    host.send(Reviewed("game", review=REVIEW))
    phone.sees(sentence(REVIEW.headline, host.names))
    assert "Your chance to win" not in phone.text()
    phone.page.locator("#review summary").press("Enter")
    for line in (REVIEW.balance, MISTAKE.heading, *LINES[:2], *REVIEW.caveats):
        phone.sees(sentence(line, host.names))
    assert phone.page.locator("#review .card").count() == 3 * len(Card)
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
    assert len(pins) == 3
    assert all(abs(a["y"] - b["y"]) >= a["height"] for a, b in combinations(pins, 2))
    assert host.questions.count("ask_review") == 1


def test_a_review_of_another_game_is_not_shown_and_an_empty_answer_ends_the_wait(phone, host):
    reach_the_recap(phone, host)
    host.send(Reviewed("earlier", review=REVIEW))
    host.sync()
    assert "mistakes" not in phone.text()
    host.send(Reviewed("game"))
    phone.page.locator(".offer").wait_for(state="detached")
