"""A newcomer's phone: the lesson, and looking back over a game."""

import pytest

from stirfry.client.present.lesson import STEPS
from tests.web.browser import TRANSLATE
from tests.web.players import web_host
from tests.web.scenes import LONG_NAMES
from tests.web.tour import evening

FITS = """all => all.every(one => one.scrollHeight <= one.clientHeight + 4)"""


def step(phone):
    return phone.text(".coach h1")


def out_of_view(phone, *selectors):
    return [selector for selector in selectors if not phone.in_view(selector)]


def begin(phone):
    phone.find("#learn").tap()
    phone.until("state.scene.guide")


def follow_the_rings(phone, press):
    """Do one step by pressing only what has a ring round it."""
    rev = phone.view()["rev"]
    phone.wait(2000)
    if phone.view().get("claimed") and not phone.view().get("actions"):
        phone.until_answerable()
    while not phone.page.evaluate(
        f"""import("/state.js").then(({{ state, guard }}) => state.game.rev !== {rev}
        || state.sentRev === {rev} || !!state.unanswered || !!state.window?.answer)"""
    ):
        press(phone.find(".cued"))
    phone.until(f"state.game.rev !== {rev}")


@pytest.mark.slow
def test_the_rings_alone_win_the_lesson_and_each_step_fits_a_small_phone(phone, host):
    phone.resize(320, 568)
    begin(phone)
    for number in range(1, len(STEPS) + 1):
        assert step(phone) == f"Lesson, step {number} of 18"
        assert phone.in_view(".coach p") and phone.in_view(".cued"), number
        assert phone.page.locator(".prompt p, .stage > div").evaluate_all(FITS), number
        follow_the_rings(phone, lambda ringed: ringed.tap())
    phone.sees("Fifty points")
    phone.wait(1000)
    phone.tap("Back to the table")
    phone.sees("Seats")
    assert host.sync() == []  # The real table heard of no move.


def test_wrong_taps_are_turned_back_by_key_and_through_a_translator(phone, host):
    begin(phone)
    phone.pick("noodles", "noodles")
    phone.sees("Not that card")
    phone.find("#end").tap()
    phone.sees("tap Back")
    phone.find("#end-anyway").tap()
    phone.sees("no harm done")
    for _step in STEPS[:6]:
        phone.find("#app").evaluate(TRANSLATE)
        follow_the_rings(phone, lambda ringed: ringed.press("Enter"))
    phone.until_answerable()
    phone.find("#pass").tap()
    phone.sees("no harm done")
    follow_the_rings(phone, lambda ringed: ringed.press("Enter"))
    assert "step 8" in step(phone)
    phone.page.evaluate("document.documentElement.lang = 'en'")


def test_the_deal_takes_the_lessons_place_with_nothing_picked(phone, host):
    begin(phone)
    phone.pick("noodles")
    host.deal(0)
    assert phone.page.locator(".coach, .hand [aria-pressed=true]").count() == 0
    assert "shrimp" in phone.hand()


@pytest.mark.slow
def test_a_learner_at_the_door_needs_the_password_and_survives_a_reload(new_phone):
    with web_host("--password", "wok") as host:
        owner, guest = (new_phone(host.web_port).open() for _ in range(2))
        for phone, name, how in ((owner, "Ann", "Take a seat"), (guest, "Bo", "Learn to play")):
            phone.join(name, how)
            phone.page.get_by_label("Password").fill("wok")
            phone.page.keyboard.press("Enter")
            phone.until("state.joined")
        owner.sees("learning to play")
        guest.pick("noodles", "onion", "pork")
        guest.find("#cook").tap()
        guest.sees("step 2 of")
        guest.page.reload()
        guest.sees("step 2 of")
        owner.find("#start").tap()
        guest.until("state.game && !state.scene.guide && state.game.seats[0].name[0] === 'Ann'")


def reach_the_recap(phone, host):
    host.finish()
    host.send(host.record)
    host.change_room(evening=evening(host.names), match_winners=host.names[:1])
    phone.wait(10_000)


@pytest.mark.parametrize("text_size", [16, 32])
def test_quick_taps_all_count_in_a_replay_whose_buttons_stay_put(phone, host, text_size):
    reach_the_recap(phone, host)
    phone.set_text_size(text_size)
    phone.tap("Replay")
    place, footer = (phone.find(each).bounding_box() for each in ("#next", ".footer"))
    for _ in range(8):  # The page's clock stands still, so these all come at the same instant.
        phone.page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
    phone.sees("9/", ".replay h2")
    assert phone.find(".footer").bounding_box() == footer
    assert out_of_view(phone, "#close", "#last", "#next_turn", ".replay h2") == []


def test_at_twice_the_text_size_the_podium_runs_downwards_and_chat_leaves_taste(phone, host):
    host.names = LONG_NAMES
    phone.set_text_size(32)
    phone.resize(390, 700)
    host.deal(1)
    phone.tap("Chat")
    phone.page.get_by_role("textbox").fill("one sec")
    host.claim("soy", "pork")
    assert out_of_view(phone, ".claimed .large", "#taste", "#pass", ".say") == []
    phone.find("#chat").tap()
    reach_the_recap(phone, host)
    tops = phone.page.locator(".podium > li").evaluate_all("all => all.map(li => li.offsetTop)")
    assert len(tops) > 1 and tops == sorted(set(tops))
