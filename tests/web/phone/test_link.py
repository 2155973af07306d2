"""Getting to the table and staying there, against a scripted host."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from stirfry.protocol.framing import encode
from stirfry.protocol.messages import Ping, Welcome
from stirfry.protocol.refusals import Reason
from stirfry.protocol.view import Settings
from tests.web.scenes import Script
from tests.web.tour import evening

STORED = (Path(__file__).parents[2] / "data/stored/phone-1.json").read_text(encoding="utf-8")
TOKENS = (Path(__file__).parents[2] / "data/stored/phone-tokens-1.json").read_text(encoding="utf-8")
PLAYS = "video => !video.paused && video.muted && video.srcObject.active"


def store(phone, text):
    phone.page.evaluate("sessionStorage.clear(); localStorage.clear()")
    phone.page.evaluate("text => { localStorage.stirfry = text }", text)


def test_the_released_store_opens_whole_and_a_newer_one_is_left_alone(phone):
    host, released = Script(phone), json.loads(STORED)
    store(phone, STORED)
    phone.open().sees("座位")
    assert host.last("hello")["token"] == released["token"]
    kept = ("version", "name", "stay", "language", "theme", "still")
    assert [phone.stored()[key] for key in kept] == [released[key] for key in kept]

    store(phone, '{"version":2}')
    phone.open().join("Mei").until("state.joined")
    assert phone.stored() == {"version": 2}


def test_the_released_list_of_tokens_opens_whole(phone):
    host = Script(phone)
    store(phone, '{"version":1}')
    phone.page.evaluate("text => { localStorage['stirfry-tokens'] = text }", TOKENS)
    phone.open().join("mei", "Back to my seat").until("state.joined")
    hello = host.last("hello")
    assert [hello["token"], *hello["former"]] == [t["token"] for t in json.loads(TOKENS)["tokens"]]


def test_a_silent_host_is_noticed_and_greeted_again_with_the_token(phone, host):
    phone.page.evaluate("import('/facts.js').then(({ facts }) => { facts.silence = 1 })")
    host.sync()
    assert host.last("hello")["token"] == "token"
    phone.page.locator("#news", has_text="Connection lost").wait_for(state="attached")


def test_no_socket_is_opened_until_a_fetch_has_found_the_host(phone, host):
    knocks, gone = [], re.compile("/knock")
    phone.page.route(gone, lambda route: (knocks.append(route), route.abort()))
    old = host.socket
    old.close()
    host.wait_for(lambda: len(knocks) >= 3)
    assert host.socket is old
    phone.page.unroute(gone)
    assert host.last("hello")["token"] == "token"


@pytest.mark.parametrize("fault", ["changed", "repeated", "reordered", "plain"])
def test_a_message_that_was_tampered_with_is_not_read_and_the_page_dials_again(phone, host, fault):
    socket, pongs = host.socket, host.pongs
    first, second, third = (socket.seal.wrap(encode(Ping(n))) for n in range(3))
    changed = bytes([second[0] ^ 1]) + second[1:]
    wrong = {"changed": changed, "repeated": first, "reordered": third, "plain": encode(Ping(1))}
    for message in (first, wrong[fault], second):
        socket.send_raw(message)
    assert host.last("hello")["token"] == "token"
    assert host.socket is not socket and host.pongs == pongs + 1


def test_two_taps_and_a_lost_welcome_make_one_person(phone):
    host = Script(phone)
    host.down = True
    phone.join("Ann")
    first = host.last("hello")
    socket = host.socket
    phone.tap("Take a seat")
    assert host.sync() == []
    assert host.socket is socket
    socket.close()
    assert host.last("hello") == first
    assert len(first["knock"]) > 20


def test_a_wrong_password_is_tried_once_and_a_remembered_one_is_not_called_wrong(phone):
    host = Script(phone)
    host.greeting = Reason.PASSWORD
    phone.join("Mei").sees("needs its password")
    phone.page.keyboard.type("old")  # The field has the focus.
    phone.tap("Take a seat")
    phone.sees("That password is wrong")
    host.heard.clear()
    phone.tap("Take a seat")
    assert phone.page.evaluate("import('/state.js').then(({ state }) => state.link)") == "out"
    phone.page.reload()
    phone.tap("Take a seat")
    phone.sees("This table needs its password")
    assert host.last("hello")["password"] == "old"


def test_another_table_is_joined_only_by_choice(phone, host):
    host.deal(1)
    host.greeting = Reason.BAD_TOKEN
    host.socket.close()
    phone.sees("Another table is at this address")
    phone.page.reload()
    phone.sees("Another table is at this address")
    assert {hello["token"] for hello in host.heard} == {"token"}
    host.greeting = None  # The table is resumed.
    phone.until("state.link === 'online'")

    host.greeting = Reason.BAD_TOKEN
    host.socket.close()
    phone.tap("Join it")
    host.wait_for(lambda: "token" not in host.heard[-1])


def test_a_closed_table_ends_on_its_podium_and_is_rejoined_if_it_reopens(phone, host):
    overall = evening(host.names).standings
    fresh_match = replace(evening(host.names), standings=overall[3:], overall=overall)
    host.room = replace(host.room, evening=fresh_match, settings=Settings(match=2))
    host.deal(1)
    host.down = True
    host.refuse(Reason.CLOSED)
    phone.sees("The host closed the table.")
    assert phone.page.locator(".standings li").count() == 5
    assert "First to" not in phone.text()
    assert "Best liar\nBo\nAna\n4 bluffs got through" in phone.text(".awards")
    tops = "all => all.map(one => one.offsetTop)"
    first, second = phone.find(".awards .roll").locator(".who").evaluate_all(tops)
    assert first < second
    assert host.last("hello")["token"] == "token"
    host.down = False
    host.socket.close()
    phone.sees("Bo's turn.")


def test_a_guest_who_left_and_then_only_watches_keeps_their_token(phone, host):
    host.deal(1)
    phone.tap("Menu")
    phone.tap("Leave")
    phone.page.locator("#confirm").tap()
    phone.tap("Just watch")
    hello = host.last("hello")
    assert (hello["token"], hello["just_watch"]) == ("token", True)
    host.change_player(0, connected=False, bot="normal", idle=True, leaving=True)
    phone.tap("I'm back")
    assert host.last("sit")["on"]
    host.socket.close()
    assert not host.last("hello")["just_watch"]


def test_a_token_outlasts_a_try_under_another_name_and_the_buttons_follow_the_name(phone, host):
    host.deal(1)
    phone.tap("Menu")
    phone.tap("Leave")
    phone.find("#confirm").tap()
    phone.wait(1000)  # A tap so soon in the same place would be dropped as the second of two.
    host.greeting = Reason.SEAT_KEPT
    phone.join("Bo").sees("Is that you?")
    assert "token" not in host.last("hello")
    name = phone.page.get_by_label("Your name")
    for typed, label in (("Bob", "Play next game"), ("Bo", "That is my seat"), ("Mei", "Back to")):
        name.fill(typed)
        assert phone.text("form .primary").startswith(label)
        assert ("Is that you?" in phone.text()) == (typed == "Bo")
    phone.tap("Back to my seat")
    assert host.last("hello").items() >= {"name": "Mei", "token": "token", "watch": False}.items()


def test_a_token_is_sent_in_place_of_the_password(phone):
    host = Script(phone)
    phone.page.evaluate("import('/saved.js').then(({ save }) => save({ password: 'wok' }))")
    phone.join("Mei")
    assert host.last("hello")["password"] == "wok"
    host.sync()
    host.socket.close()
    hello = host.last("hello")
    assert hello["token"] == "token" and "password" not in hello


def test_each_name_keeps_its_token_in_any_case_and_a_hello_owns_up_to_the_others(phone):
    host = Script(phone)
    host.down = True
    older = {"name": "Mal", "token": "second", "former": {"name": "Bo", "token": "first"}}
    store(phone, json.dumps({"version": 1, **older}))
    phone.open().join("Mel")
    hello = host.last("hello")
    assert "token" not in hello and hello["former"] == ["second", "first"]
    host.send(Welcome(1, "table", "third"))
    host.sync()
    host.refuse(Reason.KICKED)
    phone.sees("removed")
    phone.page.reload()

    for name, token, former in (("bo", "first", {"second", "third"}), ("Mel", None, None)):
        phone.page.get_by_label("Your name").fill(name)
        phone.find("form .primary").tap()
        hello = host.last("hello")
        assert hello.get("token") == token
        assert set(hello["former"]) == (former or {"first", "second", "third"})


def test_back_closes_a_panel_and_then_asks(phone, host):
    host.deal(1)
    phone.tap("Log")
    phone.page.go_back()
    phone.until("!state.panel")
    phone.page.go_back()
    phone.sees("Leave? Joining again gives you your seat back.")
    phone.page.go_back()
    phone.until("!state.panel && state.link === 'online'")
    assert host.sync() == []


def test_a_film_plays_while_the_phone_is_seated_or_queued(phone, host):
    assert not phone.page.evaluate("isSecureContext")
    host.wait_for(lambda: phone.page.locator("video").evaluate(PLAYS))
    host.room = replace(host.room, queued=1)
    host.update(seat=None)
    assert phone.page.locator("video").count() == 1
    host.change_room(queued=0)
    assert phone.page.locator("video").count() == 0
    assert phone.page.locator(".alert").count() == 0


def test_a_browser_that_plays_no_film_warns_the_guest_once(phone):
    Script(phone)
    with phone.replacing("HTMLMediaElement.prototype.play", "() => Promise.reject(TypeError())"):
        phone.join("Mei").sees("cannot keep the screen on")
        phone.tap("Close")
        assert phone.page.locator(".alert").count() == 0
        assert phone.stored()["warned"]
