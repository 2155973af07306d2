"""The page at /tv: with a scripted host, and at a real table."""

import pytest
from msgspec.structs import replace

from stirfry.client.text.i18n import catalogue
from stirfry.protocol.evening import Evening
from stirfry.protocol.events import Cooked, Guessed, Moved, Said, Turn, Won
from stirfry.protocol.messages import Holder
from stirfry.protocol.refusals import Reason
from stirfry.protocol.succession import HEIR_WAIT, Heir
from stirfry.protocol.talk import LINES
from stirfry.protocol.view import LOOKS, Pause, Phase, Waiting
from tests.host_process import Peer
from tests.web.big_screen import HANDS, PARTY, BigScreen, Show, codes, party, standings, tour
from tests.web.browser import TRANSLATE
from tests.web.players import web_host
from tests.web.scenes import NAMES, cards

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


@pytest.fixture(scope="module")
def shared_screen(browser, page_port):
    """Loading the page costs more than most tests do, so they share one."""
    screen = BigScreen(browser, page_port, reduced_motion="reduce")
    screen.host = Show(screen, NAMES)
    screen.open().shows("lobby")
    yield screen
    screen.context.close()


@pytest.fixture
def show(shared_screen):
    """The shared screen, newly connected to a table of its own."""
    screen, old = shared_screen, shared_screen.host
    screen.host = Show(screen, NAMES)
    old.socket.close()
    screen.host.last("hello")
    screen.host.sync()
    screen.hush()
    yield screen, screen.host
    faults, screen.faults = screen.faults, []
    assert faults == []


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
        screen.wait(1000)
        screen.sees(f"{name} cooked")


def test_talk_shows_as_text_at_its_speakers_seat_until_all_of_it_has_been_seen(show):
    screen, host = show
    line, english = next(iter(LINES.items()))
    host.update(Said("Bo", "<b>hi</b>"), Said("Kai", "", line), Said("Fay", "boo"))
    screen.sees("<b>hi</b>", ".place.seat1")
    screen.sees(english, ".place.seat4")
    screen.sees("Fay boo", ".news")
    host.update(
        Said("Mei", "A line that is too long for a bubble beside another."), Said("Mei", "PS")
    )
    first = screen.page.locator(".seat0 [data-speaker]")
    assert first.evaluate("box => box.scrollTop === 0 && box.scrollHeight > box.clientHeight")
    screen.wait(3000)
    screen.until("document.querySelector('.seat0 [data-speaker]').scrollTop > 0")
    screen.wait(3000)
    screen.sees("PS", ".place.seat0")
    screen.wait(6000)
    screen.page.locator(".bubble, .news").first.wait_for(state="detached")


def test_a_claim_that_nobody_tasted_is_named_with_its_outcome_into_the_next_turn(show):
    screen, host = show
    host.deal(0, HANDS)
    host.claim("soy", "pork")
    host.settle()
    host.update(Turn(1), active=1)
    assert screen.text("main").split("\n\n") == [
        "Mei claimed Pork.",
        "Nobody tasted it.",
        "Mei drew 3.",
    ]
    screen.wait(3100)
    screen.sees("Bo's turn")


def test_long_standings_turn_their_pages_and_the_evening_ends_on_its_own_podium(show):
    screen, host = show
    guests = [f"Guest{letter}" for letter in "ABCDEFGHIJKLM"]
    host.sum_up((0,) * 5, match=3)
    overall = standings(("Kai", "Bo"), (4, 1))
    host.change_room(evening=Evening(standings(guests, (0,) * 13), (), overall))
    screen.page.evaluate("clock += 12000 - clock % 12000")
    screen.sees("1 to 12 of 13")
    screen.wait(6000)
    screen.sees("GuestM", ".standings")
    host.refuse(Reason.CLOSED)
    screen.sees("That was the evening")
    assert screen.page.locator(".podium .who").all_inner_texts() == ["Kai", "Bo"]


@pytest.mark.parametrize("revealed", [True, False])
def test_bluffs_that_are_not_secret_and_the_turning_point_come_before_the_podium(show, revealed):
    screen, host = show
    host.sum_up((1, 0, 0, 0, 0), match=1, winners=("Mei",))
    host.win(revealed)
    screen.sees("Mei wins!")
    screen.wait(8000)
    bluffs = ["Mei passed off Noodles, Mushroom as a pair.", "Mei passed off Chicken as Pork."]
    for line in bluffs if revealed else ["bluffs secret"]:
        screen.sees(line)
        screen.wait(4000)
    screen.sees("a wrong taste in turn 12 took Bo's chance from 18% to 61%")
    screen.wait(6000)
    screen.sees("Mei takes the match!")
    screen.sees("7 bluffs got through")


def test_bluffs_lost_in_a_change_of_host_are_not_blamed_on_the_rules(show):
    screen, host = show
    host.win(revealed=False, then=(Moved("Bo"),))
    screen.sees("Mei wins!")
    screen.wait(8000)
    screen.sees("This game changed host, so")


def test_the_parade_names_whoever_held_the_seat_at_the_time(show):
    screen, host = show
    host.win(holders=(Holder(0, 0, "Flo"), Holder(0, 3, "Mei")))
    screen.sees("Mei wins!")
    screen.wait(8000)
    screen.sees("Flo passed off Noodles, Mushroom as a pair.")
    screen.wait(4000)
    screen.sees("Mei passed off Chicken as Pork.")


def test_names_that_every_script_object_has_are_names_like_any_other(show):
    screen, host = show
    names = host.names = "constructor", "__proto__", "toString", "valueOf", "undefined"
    renamed = (replace(one, name=name) for one, name in zip(host.table.players, names, strict=True))
    host.table = replace(host.table, players=tuple(renamed))
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    host.taste(3, 620, (1, 40), then=[Said("constructor", "Oh no")])
    screen.sees("valueOf won the race by 0.04 s.")
    screen.sees("Oh no", ".place.seat0")
    assert screen.page.locator(".tag").all_inner_texts() == ["caught", "+0.04 s", "0.62 s"]
    host.sum_up((1, 0, 0, 0, 0), match=1, winners=names[:1])
    host.win()
    screen.sees("constructor wins!")
    screen.until("(clock += 1000) && document.querySelector('.ceremony')")
    screen.sees("constructor takes the match!")


@pytest.mark.parametrize("winners", [("Mei",), ()], ids=["podium", "long standings"])
def test_a_players_chat_is_shown_while_the_seats_are_out_of_view(show, winners):
    screen, host = show
    host.update(Said("Ana", "Before"))
    screen.sees("Before", ".place.seat2")
    host.room = replace(host.room, evening=Evening(standings((*NAMES, "Fay"), (1, *[0] * 5))))
    host.change_room(Said("Bo", "Again!"), match_winners=winners)
    screen.sees("Ana Before", ".news")
    assert screen.page.locator(".counter").count() == 0
    screen.wait(4000)
    screen.sees("Bo Again!", ".news")


def test_the_last_dish_of_a_closed_kitchen_is_shown_before_the_result(show):
    screen, host = show
    host.deal(4, HANDS)
    dish = Cooked(4, cards("noodles soy onion"), 6, 9)
    host.update(dish, Won((1,)), phase=Phase.OVER, active=None, winners=(1,))
    screen.sees("Kai cooked")
    screen.wait(3000)
    screen.sees("Bo wins!")


def test_a_player_who_drops_has_a_countdown_to_their_stand_in(show):
    screen, host = show
    host.deal(0, HANDS)
    host.change_player(1, connected=False, grace_ms=30_000)
    screen.wait(4000)
    screen.sees("away, 26 s", ".place.seat1")
    host.update(Turn(1), active=1)
    screen.wait(9000)
    screen.sees("Bo is away. In 21 s a bot stands in.")


def test_a_table_that_closes_just_after_a_match_keeps_that_matchs_heading(show):
    screen, host = show
    host.sum_up((3, 2, 1, 1, 0), match=3, winners=("Mei",))
    host.update()
    host.refuse(Reason.CLOSED)
    screen.until("state.link === 'closed'")
    assert screen.text("main h1") == "Mei takes the match!"


def test_a_web_name_is_shown_and_one_click_selects_the_address(new_screen, page_port):
    screen = new_screen(page_port)
    host = Show(screen, NAMES)
    screen.open().shows("lobby")
    host.change_room(web_names=("laptop.tail1234.ts.net",))
    screen.sees("Also at laptop.tail1234.ts.net:18080")
    for address in ".address", ".signpost bdi":
        screen.page.locator(address).click()
        host.update()
        assert screen.page.evaluate("String(getSelection())") == "192.168.1.23:18080"
        host.deal(0, HANDS)


def test_a_new_screen_at_a_locked_table_says_why_and_comes_in_when_it_is_unlocked(show):
    screen, host = show
    host.greeting = Reason.LOCKED
    host.socket.close()
    screen.shows("refused")
    assert screen.text("main").split("\n\n") == [
        "This screen was not let in",
        "This table is locked. Ask its owner to unlock it.",
        "It keeps trying by itself.",
    ]
    assert screen.page.locator(".qr").count() == 0
    host.greeting = None
    host.socket.close()
    screen.shows("lobby")


def test_the_board_lists_who_plays_next_who_waits_and_the_best_noses(show):
    screen, host = show
    assert screen.page.locator(".board").count() == 0
    host.crowd((*NAMES, "Fay", "Gus", "Hal", "Ivy", "Jo", "Lu", "Max"))
    for change in host.update, lambda: host.deal(0, HANDS):
        change()
        assert screen.text("#next ol").split() == ["Fay", "Gus", "Hal", "Ivy", "Jo"]
        assert screen.text("#waiting ol").split() == ["Lu", "Max", *NAMES]
        assert screen.text("#noses ol").split() == ["Max", "12/14", "Lu", "11/14", "Jo", "10/14"]
    host.change_room(waiting=(*host.room.waiting, Waiting("Ned"), Waiting("Oz")))
    screen.sees("+2", "#waiting")


def test_how_the_room_guessed_goes_with_its_own_verdict_alone(show):
    screen, host = show
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    host.taste(1, 620, then=[Guessed(7, 2, honest=False)])
    screen.sees("7 of 9 smelled it", "main")
    host.deal(0, HANDS)
    host.claim("soy", "shrimp")
    assert "7 of 9" not in screen.text()
    host.taste(1, 620)
    screen.shows("lie")
    assert "7 of 9" not in screen.text()


def test_each_of_twelve_has_a_bun_of_their_own_and_keeps_it_in_any_seat(show):
    screen, host = show
    host.crowd((*NAMES, *PARTY[5:]))
    host.update()
    drawn = """all => Object.fromEntries(all.map(one => [
        one.querySelector("[translate=no]").textContent,
        [getComputedStyle(one.querySelector(".dough")).fill, one.querySelector("svg").innerHTML],
    ]))"""
    buns = screen.page.locator("#next li, #waiting li").evaluate_all(drawn)
    colours, shapes = zip(*buns.values(), strict=True)
    assert len(set(colours)) == len(set(shapes)) == LOOKS
    host.update(players=host.table.players[::-1])
    assert screen.page.locator(".place").evaluate_all(drawn) == {name: buns[name] for name in NAMES}


def test_a_pause_names_only_those_who_are_away(show):
    screen, host = show
    host.deal(0, HANDS)
    host.update(pause=Pause("resumed"))
    screen.sees(Reason.PAUSED.text)
    host.change_player(1, connected=False)
    screen.sees("Waiting for Bo.")


def test_sound_waits_for_a_click(show):
    screen, host = show
    screen.page.evaluate(
        "window.notes = 0; Object.assign(OscillatorNode.prototype, "
        "{ start: () => notes++, stop: () => {} }); 0"
    )
    host.deal(0, HANDS)
    assert screen.page.evaluate("notes") == 0
    screen.page.mouse.click(640, 300)
    screen.sees("Mute")
    host.claim("soy", "shrimp")
    screen.until("notes > 0")
    screen.button("Mute").click()
    screen.sees("Click for sound")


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
    screen.wait(HEIR_WAIT * 1000)
    link = screen.page.get_by_role("link", name="Ana")
    assert link.get_attribute("href") == "http://[fd00::3]:18081/tv#token=token"


def test_after_a_silence_an_heir_is_offered_at_the_same_moment_as_on_a_phone(show):
    screen, host = show
    host.change_room(heirs=(Heir("Bo", "10.0.0.2", 18018, 18080, "ab"),))
    host.fall_silent()
    screen.wait(HEIR_WAIT * 1000 - 1)
    screen.page.evaluate("new Promise(drawn => setTimeout(drawn, 200))")  # It follows a drawing.
    screen.sees("Looking for the table")
    assert screen.page.get_by_role("link").count() == 0
    screen.wait(1)
    screen.sees("10.0.0.2:18080/tv")


@pytest.mark.slow
def test_at_a_real_table_it_is_no_watcher_and_follows_a_match_while_translated(new_screen):
    rules = "--match", "1", "--target", "10", "--bot-delay", "0", "--password", "sesame"
    with web_host(*rules) as host:
        screen = new_screen(host.web_port).open("?lang=en")
        for password, answer in (("wrong", "That password is wrong"), ("sesame", "Scan to play")):
            screen.page.locator("input").fill(password)
            screen.page.keyboard.press("Enter")
            screen.sees(answer)
            assert screen.page.evaluate("document.querySelector('input')?.value ?? ''") == ""
        owner = Peer(host.port, name="Mei", password="sesame")
        room = owner.expect("update")["room"]
        assert (room["owner"], room.get("watching")) == ("Mei", None)
        screen.sees("Mei", ".counter")
        screen.page.evaluate(f"setInterval({TRANSLATE}, 20)")
        for message in ({"type": "add_bot", "level": "easy"},) * 2 + (
            {"type": "sit", "on": False},
        ):
            owner.send(**message)
        owner.send("start")
        owner.expect("record")
        screen.until("state.screen.parade?.length")
        screen.until("(clock += 5000) && document.querySelector('.ceremony')")
        screen.sees("takes the match!")
        screen.sees("Best dish", ".awards b:has(font)")
        screen.sees("A match of one game", ".awning")
        assert screen.page.locator(".who font").count() == 0
        owner.close()
    screen.until("state.link === 'closed'")
    screen.shows("podium")
