"""Every screen is accessible and fits, and what the table waits for is always in view."""

import pytest

from stirfry.protocol.view import Pause, SeatRequest
from tests.web.scenes import LONG_NAMES
from tests.web.tour import tour

LIKE_ANOTHER = {"door", "turned back", "claim", "claimed", "waiting", "paused", "bluffs", "banter"}
NEW_COLOURS = {
    "password",
    "lesson",
    "replay",
    "settings",
    "tip",
    "caught",
    "taste",
    "request",
    "podium",
    "heirs",
}
TAPPABLE_ON_STAGE = """() => {
    const stage = document.querySelector(".stage").getBoundingClientRect();
    return [...document.querySelectorAll("button, input, select, summary")].filter(control => {
        const { top, bottom, left } = control.getBoundingClientRect();
        const clip = control.closest(".panel")?.getBoundingClientRect().top ?? 0;
        return bottom > stage.top && Math.max(top, clip) < stage.bottom && left < stage.right;
    }).map(control => control.id);
}"""
CUT_STATUSES = """[...document.querySelectorAll(".seat small")]
    .filter(status => status.scrollWidth > status.clientWidth).map(status => status.textContent)"""
SMALL_TEXT = """[...document.querySelectorAll("#app *")].filter(one =>
    [...one.childNodes].some(node => node instanceof Text) && one.checkVisibility()
    && parseFloat(getComputedStyle(one).fontSize) < 12).map(one => one.outerHTML)"""
CLAIM_OVERFLOWS = """[...document.querySelectorAll(".claimed .words")]
    .some(words => words.offsetHeight > words.parentNode.offsetHeight + 8)"""
SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "theme", "width", "height"),
    [("en", "dark", 320, 568), ("zh-TW", "light", 568, 320)],
)
def test_every_state_passes_axe_and_fits_the_screen(
    new_phone, page_port, locale, theme, width, height
):
    viewport = {"width": width, "height": height}
    phone = new_phone(page_port, locale=locale, color_scheme=theme, viewport=viewport)
    page = phone.page
    for state in tour(phone):
        if state in NEW_COLOURS or (theme == "dark" and state not in LIKE_ANOTHER):
            assert phone.violations() == [], state
        assert page.evaluate(SMALL_TEXT) == [], state
        assert page.evaluate(SIZE)[0] == width, state
        if page.locator(".stage").count() and not page.locator(".whole").count():
            assert page.evaluate(SIZE)[1] == height, state
            tappable = ["no-tips", "next-tip"] if state in ("tip", "hint") else ["taste", "pass"]
            tappable = ["guess-lie", "guess-true"] if state == "guess" else tappable
            assert page.evaluate(TAPPABLE_ON_STAGE) in ([], tappable), state
            assert page.evaluate(CUT_STATUSES) == [], state
            assert not page.evaluate(CLAIM_OVERFLOWS), state
            assert phone.in_view(".prompt p"), state
    assert page.evaluate("[isSecureContext, document.documentElement.lang]") == [False, locale]


@pytest.mark.parametrize(("width", "height", "left"), [(568, 320, 130), (320, 568, 260)])
def test_chat_covers_nothing_that_the_table_waits_for(phone, host, width, height, left):
    def seen(*selectors):
        """True if all are in view with the keyboard both down and up; else those that are not."""
        hidden = set()
        for visible in (height, left):
            phone.resize(width, visible)
            hidden |= {(one, visible) for one in (*selectors, ".say") if not phone.in_view(one)}
        return hidden or True

    host.names = LONG_NAMES
    host.deal(1)
    phone.tap("Chat")
    phone.page.get_by_role("textbox").fill("one sec")
    host.deal(0)
    assert seen(".prompt b") is True
    host.deal(1)
    host.claim("soy", "pork")
    assert seen(".claimed .large", "#taste", "#pass") is True
    host.update(pause=Pause("owner"))
    assert seen(".banner button") is True
    host.finish()
    host.send(host.record)
    host.sync()
    phone.wait(4000)
    assert seen(".winner .large") is True
    phone.page.keyboard.type("!\n")
    assert host.last("chat")["text"] == "one sec!"


@pytest.mark.slow
def test_a_claim_and_its_record_fit_the_stage_at_each_size(phone, host):
    host.names = LONG_NAMES
    host.deal(1)
    host.claim("soy", "pork")
    host.settle(2)
    host.deal(1)
    host.claim("soy", "chicken")
    for requests in ((), (SeatRequest("Zed", "Kai"),)):
        host.change_room(requests=requests)
        for size in ((320, 568), (360, 620), (360, 640), (390, 700), (390, 755), (667, 375)):
            phone.resize(*size)
            assert not phone.page.evaluate(CLAIM_OVERFLOWS), (size, requests)
            assert phone.page.evaluate(SMALL_TEXT) == [], size
