"""How the big screen gets to a table, and how others do."""

import pytest
from msgspec.structs import replace

from stirfry.protocol.evening import Evening
from stirfry.protocol.events import Turn
from stirfry.protocol.refusals import Reason
from stirfry.protocol.succession import HEIR_WAIT, Heir
from tests.host_process import Peer
from tests.web.big_screen import HANDS, Show, standings
from tests.web.browser import TRANSLATE
from tests.web.players import web_host
from tests.web.scenes import NAMES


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


def test_a_player_who_drops_has_a_countdown_to_their_stand_in(show):
    screen, host = show
    host.deal(0, HANDS)
    host.change_player(1, connected=False, grace_ms=30_000)
    screen.wait(4000)
    screen.sees("away, 26 s", ".place.seat1")
    host.update(Turn(1), active=1)
    screen.wait(9000)
    screen.sees("Bo is away. In 21 s a bot stands in.")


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
