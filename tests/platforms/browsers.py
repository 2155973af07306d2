"""The phone's page in Firefox and WebKit, by real clicks. `.ci/browsers` runs these."""

import time
from contextlib import contextmanager
from types import SimpleNamespace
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
LOOK_FIRST = 0.4  # Seconds. An answer to a claim that came sooner would be a false start.
AWAY, BACK_WITHIN = 120, 5
READ_PAGE = """
    const all = (selector) => [...document.querySelectorAll(selector)];
    const cards = (selector, count) =>
        all(selector).flatMap((card) => Array(count(card)).fill(card.classList[1]));
    const picked = (card) => +card.querySelector(".picked").textContent.slice(1) || 1;
    return {
        phase: all("main")[0]?.dataset.phase ?? null,
        my_turn: all(".table.yours").length > 0,
        offline: all("#app")[0].innerText.includes("Reconnecting"),
        buttons: all("button[id]").map((button) => button.id),
        scores: all(".seat .score").map((score) => +score.textContent),
        hand: cards(".hand .held", (card) => +card.dataset.held),
        picks: cards(".hand [aria-pressed=true]", picked),
    };
"""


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
    page.wait(lambda: look(page).offline)


def resumed():
    return headless("--resume", bind=LAPTOP, port=None)


def look(page):
    """Read what the page shows."""
    return SimpleNamespace(**page.driver.execute_script(READ_PAGE))


class Player:
    """Looks at the page and clicks one thing. A click that came too soon is repeated."""

    def __init__(self, page):
        self.page = page
        self.clicked = set()

    def play_until(self, done):
        def step():
            if done(seen := look(self.page)):
                return seen
            if selector := self._choose(seen):
                if selector in ("#taste", "#pass"):
                    time.sleep(LOOK_FIRST)
                self.page.find(selector).click()
                self.clicked.add(selector)
            return None

        return self.page.wait(step, patience=150)

    def _choose(self, seen):
        hand, picks = seen.hand, seen.picks
        if "taste" in seen.buttons:
            return "#pass" if "#taste" in self.clicked else "#taste"
        if not my_move(seen):
            return None
        if seen.phase == "put_back":
            spare = [card for card in hand if picks.count(card) < hand.count(card)]
            return "#keep" if len(picks) == HAND else f".hand .{spare[0]}"
        if "end-anyway" in seen.buttons:  # A repeated click on End turn fell into the next turn.
            return "#back"
        if "claim-chicken" in seen.buttons:
            return "#claim-chicken"
        if "#claim-chicken" not in self.clicked:
            return "#discard" if picks else f".hand .{hand[-1]}"
        if dishes([Card(card) for card in hand]):
            return "#cook" if picks else "#best"
        return "#end"


def my_move(seen):
    return seen.my_turn and not seen.offline and bool({"end", "keep", "back"} & {*seen.buttons})


def back_in_seat(page):
    page.wait(lambda: my_move(look(page)))
    return look(page)


def test_a_whole_game_with_a_reload_and_a_reconnect(page):
    player = Player(page)
    with seated(page):
        before = player.play_until(lambda seen: my_move(seen) and any(seen.scores))
        page.reload()
        after = back_in_seat(page)
        assert (after.hand, after.scores) == (before.hand, before.scores)
    with resumed():
        after = back_in_seat(page)
        assert (after.hand, after.scores) == (before.hand, before.scores)
        player.play_until(lambda seen: page.has(".ranking"))
        assert page.find(".ranking").is_displayed()
    assert player.clicked >= {"#cook", "#claim-chicken", "#taste"}


def test_the_return_after_a_long_absence(page):
    with seated(page):
        before = Player(page).play_until(my_move)
    time.sleep(AWAY)
    with resumed():
        started = time.monotonic()
        assert back_in_seat(page).hand == before.hand
        took = time.monotonic() - started
    print(f"\n{page.driver.name} was back {took:.1f} s after the host")
    assert took < BACK_WITHIN
