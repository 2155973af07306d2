"""Every scene of the big screen can be read from across a room."""

import pytest

from stirfry.client.text.i18n import catalogue
from tests.web.big_screen import codes, party, tour

ADDRESS = "http://192.168.1.23:18080/"
# Finds text that spills from the stage or the screen, is under a thirty-second of the screen's
# height, or is covered by talk or by the invitation. Cards must not be covered either.
ILLEGIBLE = """() => {
    const found = [];
    const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const element = texts.currentNode.parentElement;
        const box = element.getBoundingClientRect();
        const room = (element.closest("main") ?? document.body).getBoundingClientRect();
        const spills = box.left < room.left || box.right > room.right
            || box.top < room.top || box.bottom > Math.min(room.bottom, innerHeight);
        const small = parseFloat(getComputedStyle(element).fontSize) < innerHeight / 32;
        if (spills || small) found.push([spills ? "spills" : "small", element.textContent]);
    }
    const covers = document.querySelectorAll(".bubble, .news, .signpost, .board");
    const story = document.querySelectorAll("main h1, main p, main .card, main li, main .clock");
    for (const cover of covers) for (const other of [...story, ...covers]) {
        const contents = new Range();
        contents.selectNodeContents(other);
        const a = cover.getBoundingClientRect();
        const b = (other.matches("h1, p") ? contents : other).getBoundingClientRect();
        const meet = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        if (meet && other !== cover) found.push(["covered", other.textContent]);
    }
    return found;
}"""
CUT_CARDS = """[...document.querySelectorAll(".card .name")]
    .filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"""
# The ends of the first two names on the podium, if they are shown whole.
TELLING_PARTS = """[...document.querySelectorAll(".podium .who")].slice(0, 2).map(name => {
    const end = name.lastElementChild;
    const whole = end.getBoundingClientRect().right <= name.getBoundingClientRect().right + 1;
    return whole && end.scrollWidth <= end.clientWidth && end.textContent;
})"""


@pytest.mark.slow
@pytest.mark.parametrize(("language", "size"), [("en", (1280, 720)), ("zh-TW", (1920, 1080))])
def test_every_scene_is_legible_with_five_long_names(new_screen, page_port, language, size):
    screen = new_screen(page_port, size=size, locale=language)
    for scene in tour(screen):
        assert screen.page.evaluate(ILLEGIBLE) == [], scene
        assert screen.page.evaluate("document.getAnimations().length") == 0, scene
        nothing_to_join = scene in ("door", "locked", "closed", "refused", "lost")
        assert screen.page.locator(".qr").count() == (0 if nothing_to_join else 1), scene
        if scene in ("lobby", "honest"):
            assert codes(screen) == [ADDRESS]
            screen.sees("192.168.1.23:18080")
        if scene == "lobby":
            assert screen.page.locator(".aerial").count() == 2
            assert all(screen.page.locator(".sign small").all_inner_texts()[2:])
        if scene == "locked":
            assert screen.text(".free .sign") == catalogue(language).gettext("table locked")
        assert screen.page.evaluate(CUT_CARDS) == [], scene
        if scene == "closed":
            assert screen.page.evaluate(TELLING_PARTS) == ["tein", "mith"]
    assert screen.page.locator("html").get_attribute("lang") == language


@pytest.mark.slow
@pytest.mark.parametrize(("language", "size"), [("en", (1920, 1080)), ("zh-TW", (1280, 720))])
def test_every_scene_is_legible_at_a_party_of_twelve(new_screen, page_port, language, size):
    screen = new_screen(page_port, size=size, locale=language)
    for scene in party(screen):
        assert screen.page.evaluate(ILLEGIBLE) == [], scene
        assert screen.page.evaluate(CUT_CARDS) == [], scene
        assert screen.page.locator(".board li").count() == (0 if scene == "podium" else 15), scene
        if scene == "twelve":
            assert screen.page.locator(".standings li").count() == 12
    screen.sees(catalogue(language).gettext("Best nose"), ".awards")
    screen.until("(clock += 3000) && document.querySelector('.board')")
