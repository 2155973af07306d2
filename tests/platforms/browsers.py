"""The phone's page in Firefox and WebKit, by real clicks. `.ci/browsers` runs these."""

import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from stirfry.protocol.cards import Card
from stirfry.protocol.rules import HAND
from stirfry.protocol.scoring import dishes
from tests.host_process import headless
from tests.platforms.drivers import Page, firefox, webkit

LAPTOP = "192.168.18.1"  # In the network namespace that .ci/browsers makes.
TABLE = "--bots", "1", "--bot-delay", "0", "--players", "2", "--window", "60", "--seed", "4"
TARGET = 40
AWAY, BACK_WITHIN = 120, 5


@pytest.fixture(params=[firefox, webkit])
def page(request, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param() as driver:
        yield (page := Page(driver))
        assert page.faults() == []


@contextmanager
def seated(page):
    """The page in a game against a bot. Leaving the block kills the host."""
    options = *TABLE, "--target", str(TARGET), "--web", "--web-port", "0"
    with headless(*options, bind=LAPTOP) as host:
        port = urlsplit(host.stdout.readline().removeprefix("web on ")).port
        page.open(f"http://{LAPTOP}:{port}/")
        assert not page.driver.execute_script("return isSecureContext")
        page.wait(lambda: page.find("input[name=name]")).send_keys("Ann")
        page.find("#join").click()
        page.wait(lambda: page.has(".hand"))
        yield
        host.kill()
    page.wait(lambda: page.state()["link"] != "online")


def resumed():
    return headless("--resume", bind=LAPTOP, port=None)


class Player:
    """Looks, and clicks one thing. A click that comes too soon is ignored, and so made again."""

    def __init__(self, page):
        self.page = page
        self.clicked = set()

    def play_until(self, done):
        def step():
            state = self.page.state()
            if done(view := state["view"]):
                return view
            if selector := self._choose(view, state["picks"]):
                self.page.find(selector).click()
                self.clicked.add(selector)
            return None

        return self.page.wait(step, patience=120)

    def _choose(self, view, picks):
        hand = view["hand"]
        if window := view.get("window"):
            if view["seat"] not in window["waiting"]:
                return None
            return "#pass" if "#taste" in self.clicked else "#taste"
        if not my_move(view):
            return None
        if view["phase"] == "put_back":
            spare = [card for card in hand if picks.count(card) < hand.count(card)]
            return "#keep" if len(picks) == HAND else f".hand .{spare[0]}"
        if dishes([Card(card) for card in hand]):
            return "#cook" if picks else "#best"
        if view.get("used") or view.get("caught") or not hand:
            return "#end"
        if self.page.has("#claim-chicken"):
            return "#claim-chicken"
        return "#discard" if picks else f".hand .{hand[-1]}"


def my_move(view):
    mine = view.get("active") == view["seat"] and not view.get("pause")
    return mine and view["phase"] in ("act", "put_back")


def game(view):
    return view["seat"], view["hand"], [player["score"] for player in view["players"]]


def back_in_seat(page):
    page.wait(lambda: page.state()["link"] == "online" and page.has(".hand .held"))
    page.wait(lambda: my_move(page.state()["view"]))
    return page.state()["view"]


def test_a_whole_game_with_a_reload_and_a_reconnect(page):
    player = Player(page)
    with seated(page):
        before = player.play_until(lambda view: my_move(view) and any(game(view)[2]))
        page.reload()
        assert game(back_in_seat(page)) == game(before)
    with resumed():
        assert game(back_in_seat(page)) == game(before)
        end = player.play_until(lambda view: view["phase"] == "over")
        assert max(game(end)[2]) >= TARGET
        page.wait(lambda: page.find(".chart").is_displayed())
    assert player.clicked >= {"#cook", "#claim-chicken", "#taste"}


def test_the_return_after_a_long_absence(page):
    with seated(page):
        before = Player(page).play_until(my_move)
    time.sleep(AWAY)
    with resumed():
        started = time.monotonic()
        assert game(back_in_seat(page)) == game(before)
        took = time.monotonic() - started
    print(f"\n{page.driver.name} was back {took:.1f} s after the host")
    assert took < BACK_WITHIN
