"""The page at /tv: before a scripted host, and at a real table."""

import io
import json

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image

from stirfry.client.text.i18n import LANGUAGES
from stirfry.client.web import bundle
from stirfry.protocol.events import Cooked, Moved, Said
from stirfry.protocol.refusals import Reason
from stirfry.protocol.succession import HEIR_WAIT, Heir
from stirfry.protocol.talk import LINES
from tests.host_process import Peer
from tests.web.big_screen import HANDS, BigScreen, Show, tour
from tests.web.players import web_host
from tests.web.scenes import NAMES, cards

# Text that is off the screen, spills from the stage, or is under a thirty-second of its height.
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
    return found;
}"""


@pytest.fixture
def new_screen(browser):
    """Any script error, policy violation or foreign request fails the test."""
    screens = []

    def make(port, **options):
        screens.append(BigScreen(browser, port, **{"reduced_motion": "reduce"} | options))
        return screens[-1]

    yield make
    for screen in screens:
        screen.context.close()
    assert [fault for screen in screens for fault in screen.faults] == []


@pytest.fixture
def show(new_screen, page_port):
    screen = new_screen(page_port)
    host = Show(screen, NAMES)
    screen.open().shows("lobby")
    return screen, host


def test_the_big_screen_adds_at_most_40_kb():
    files = bundle.files()
    own = sum(len(body) for path, (_, body) in files.items() if path.startswith("/tv"))
    words = (bundle.words(language)["phrases"]["tv"] for language in LANGUAGES)
    assert 0 < own + sum(len(json.dumps(group)) for group in words) <= 40_000


@pytest.mark.parametrize(
    ("language", "size"),
    [("en", (1280, 720)), pytest.param("zh-TW", (1920, 1080), marks=pytest.mark.slow)],
)
def test_every_scene_is_legible_with_five_long_names(new_screen, page_port, language, size):
    screen = new_screen(page_port, size=size, locale=language)
    for scene in tour(screen):
        assert screen.page.evaluate(ILLEGIBLE) == [], scene
        assert screen.page.evaluate("document.getAnimations().length") == 0, scene
    assert screen.page.locator("html").get_attribute("lang") == language


def test_the_lobbys_code_leads_to_the_hosts_address_and_not_the_screens(show):
    screen, _ = show
    screen.page.locator(".qr").evaluate("picture => picture.decode()")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.page.screenshot())))
    assert code.text == "http://192.168.1.23:18080/"


def test_a_race_shows_its_winner_and_every_margin(show):
    screen, host = show
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    screen.sees("Mei says it is")
    assert screen.page.locator("main .card:not(.back)").count() == 0
    host.taste(3, 620, (4, 310), (1, 40))
    screen.sees("小林 won the race by 0.04 s.")
    tags = screen.page.locator(".tag").all_inner_texts()
    assert tags == ["caught", "+0.04 s", "0.62 s", "+0.31 s"]


def test_no_dish_is_skipped_however_fast_they_come(show):
    screen, host = show
    host.deal(0, HANDS)
    for seat, name in enumerate(NAMES):
        host.update(Cooked(seat, cards("noodles soy onion"), 6, 6))
        screen.sees(f"{name} cooked")


def test_talk_shows_at_its_speakers_seat_as_text_and_goes(show):
    screen, host = show
    line, english = next(iter(LINES.items()))
    host.update(Said("Bo", "<b>hi</b>"), Said("Kai", "", line), Said("Fay", "boo"))
    screen.sees("<b>hi</b>", ".place.seat1")
    screen.sees(english, ".place.seat4")
    screen.sees("Fay: boo", ".news")
    screen.wait(6000)
    screen.page.locator(".bubble, .news").first.wait_for(state="detached")


@pytest.mark.parametrize("revealed", [True, False])
def test_bluffs_come_one_by_one_before_the_podium_unless_secret(show, revealed):
    screen, host = show
    host.sum_up((1, 0, 0, 0, 0), match=1, winners=("Mei",))
    host.win(revealed)
    screen.sees("Mei wins!")
    screen.wait(8000)
    bluffs = ["Mei passed off Noodles, Mushroom as a pair.", "Mei passed off Chicken as Pork."]
    for line in bluffs if revealed else ["bluffs secret"]:
        screen.sees(line)
        screen.wait(4000)
    screen.sees("Mei takes the match!")
    screen.sees("7 bluffs got through")


def test_bluffs_lost_in_a_move_are_not_blamed_on_the_rules(show):
    screen, host = show
    host.win(revealed=False, then=(Moved("Bo"),))
    screen.sees("Mei wins!")
    screen.wait(8000)
    screen.sees("The table moved, so")


def test_sound_waits_for_a_click(new_screen, page_port):
    screen = new_screen(page_port)
    screen.page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    screen.page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    host = Show(screen, NAMES)
    screen.open().shows("lobby")
    host.deal(0, HANDS)
    assert screen.page.evaluate("notes") == 0
    screen.page.mouse.click(640, 300)
    screen.sees("Mute")
    host.claim("soy", "shrimp")
    screen.until("notes > 0")


def test_a_table_that_is_lost_names_each_heir_in_turn(show):
    screen, host = show
    heirs = Heir("Bo", "10.0.0.2", 18018, 18080, "ab"), Heir("Ana", "fd00::3", 18018, 18081, "cd")
    host.room = replace(host.room, heirs=heirs)
    host.update()
    host.down = True
    host.refuse(Reason.MOVED)
    host.socket.close()
    screen.sees("10.0.0.2:18080/tv")
    assert screen.page.get_by_role("link").count() == 1
    screen.until("state.lostAt !== undefined")
    screen.wait(HEIR_WAIT * 1000)
    link = screen.page.get_by_role("link", name="Ana")
    assert link.get_attribute("href") == "http://[fd00::3]:18081/tv"


def test_at_a_real_table_it_is_nobody_and_follows_a_match_to_its_podium(new_screen):
    rules = "--match", "1", "--target", "10", "--bot-delay", "0", "--password", "sesame"
    with web_host(*rules) as host:
        screen = new_screen(host.web_port).open("?lang=en")
        for password, answer in (("wrong", "That password is wrong"), ("sesame", "Scan to play")):
            screen.page.locator("input").fill(password)
            screen.page.keyboard.press("Enter")
            screen.sees(answer)
        owner = Peer(host.port, name="Mei", password="sesame")
        room = owner.expect("update")["room"]
        assert (room["owner"], room.get("watching")) == ("Mei", None)
        screen.sees("Mei", ".counter")
        for message in ({"type": "add_bot", "level": "easy"},) * 2 + (
            {"type": "sit", "on": False},
        ):
            owner.send(**message)
        owner.send("start")
        owner.expect("record")
        screen.until("state.record && state.view.hand.length === 0")
        screen.until("(clock += 5000) && document.querySelector('.ceremony')")
        screen.sees("takes the match!")
        screen.sees("Best dish")
        owner.close()
    screen.until("state.link === 'closed'")
    screen.shows("podium")
