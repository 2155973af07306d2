"""Real pages at a real host, through a network that listens, tampers or spoils WebSockets."""

import re

import pytest

from tests.web.big_screen import BigScreen
from tests.web.players import play_step, web_host
from tests.web.relay import Relay

pytestmark = pytest.mark.slow
PASSWORD, SECRET = "open-sesame", "meet me by the wok"


def sit_down(phone, name):
    phone.open().join(name)
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.tap("Take a seat")
    phone.sees("Seats")
    return phone


def say(phone, line):
    phone.tap("Chat")
    phone.page.get_by_role("textbox").fill(line)
    phone.tap("Send")
    phone.page.keyboard.press("Escape")


@pytest.mark.parametrize("upgrade", ["pass", "drop", "hang"])
def test_a_whole_game_is_played_and_a_listener_reads_none_of_it(browser, new_phone, upgrade):
    options = "--seed", "3", "--password", PASSWORD, "--target", "8"
    with web_host(*options) as host, Relay(host.web_port, upgrade) as wifi:
        phones = [sit_down(new_phone(wifi.port), name) for name in ("Marguerite", "Bartholomew")]
        screen = BigScreen(browser, wifi.port).open()
        screen.page.get_by_label("Password").fill(PASSWORD)
        screen.page.keyboard.press("Enter")
        screen.sees("Marguerite")
        say(phones[1], SECRET)
        phones[0].sees(SECRET)
        phones[0].tap("Start the game")
        phones[0].sees("turn")
        phones[1].page.reload()
        while (view := phones[0].view())["phase"] != "over":
            play_step(phones[view["active"]], view["rev"])
            phones[0].until(f"state.game.rev > {view['rev']}")
        for phone in phones:
            phone.sees("Scores, turn by turn")
        screen.page.reload()  # Its token lets it in, with no password.
        screen.sees("Marguerite")
        screen.context.close()
        assert screen.faults == []

    copied = b"\n".join(wifi.copies)
    assert (b"POST /poll/" in copied) == (upgrade != "pass") and b"GET /table" not in copied
    tokens = [phone.stored()["token"] for phone in phones]
    secrets = PASSWORD, SECRET, "Marguerite", "noodles", *tokens
    assert [secret for secret in secrets if secret.encode() in copied] == []


@pytest.mark.parametrize("upgrade", ["drop", "hang"])
def test_a_page_that_had_to_poll_does_not_wait_for_a_websocket_again(new_phone, upgrade):
    with web_host() as host, Relay(host.web_port, upgrade) as wifi:
        phone = new_phone(wifi.port).open().join("Mei")
        phone.sees("Seats")
        wifi.cut()
        phone.until("state.link === 'offline'")
        wifi.dead = False
        phone.until("state.link === 'online'")
    assert b"".join(wifi.copies).count(b"GET /sealed") == 1


def test_a_polling_page_that_is_left_says_goodbye(new_phone):
    with web_host() as host, Relay(host.web_port, "drop") as wifi:
        phone = new_phone(wifi.port).open().join("Mei")
        phone.sees("Seats")
        phone.page.goto("about:blank")
        goodbye = re.compile(rb"/send/\d+ HTTP/1.1\r\n(?:[^\r]+\r\n)*?Content-Length: 0\r\n")
        assert any(
            goodbye.search(b"".join(wifi.copies)) or phone.page.wait_for_timeout(20)
            for _ in range(2000)
        )
