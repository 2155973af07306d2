"""A phone and the Textual client at one real table. A third seat supplies lies to race for."""

import queue
import re
import threading
import time
from contextlib import contextmanager

import anyio
import pytest
from anyio.from_thread import start_blocking_portal

from stirfry.client.net.address import Address
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.guest_app import GuestApp
from stirfry.protocol.cards import Card
from stirfry.protocol.scoring import dishes
from tests.client.rig import User
from tests.host_process import WAIT_LIMIT, Peer
from tests.web.players import play_step, web_host, worth_keeping
from tests.web.relay import Relay

LIAR, TERMINAL, PHONE = range(3)


def liar(peer, tasters):
    """Lie in each of two turns, never cook, and report who tasted."""
    lies, moved = 2, None
    while message := peer.receive():
        for event in message.get("events", ()):
            if event["type"] == "tasted":
                tasters.put(event["seat"])
        view = message.get("view", {})
        if view.get("phase") in (None, "lobby", "over") or view["rev"] == moved:
            continue
        moved, hand = view["rev"], view["hand"]
        if view["active"] != LIAR:
            if view["phase"] == "taste":
                peer.send("pass", rev=moved)
        elif view["phase"] == "put_back":
            peer.send("put_back", rev=moved, cards=hand[3:])
        elif view["phase"] == "act" and lies and not view["used"]:
            lies -= 1
            peer.send("discard_protein", rev=moved, card=hand[0], claim="shrimp")
        elif view["phase"] == "act":
            peer.send("end_turn", rev=moved)


class Terminal:
    """The real app on a loop of its own, played by key presses."""

    def __init__(self, portal, pilot):
        self._portal, self._pilot, self.app = portal, pilot, pilot.app

    def press(self, *keys):
        self._portal.call(self._pilot.press, *keys)

    def until(self, condition):
        async def poll():
            with anyio.fail_after(WAIT_LIMIT):
                while not condition():
                    await anyio.sleep(0.02)

        self._portal.call(poll)

    def sees(self, text):
        self.until(lambda: text in User(self.app, self._pilot).text)

    def play_step(self, rev, cook):
        self.until(lambda: self.app.table.view.rev == rev)
        view = self.app.table.view
        self.sees("cards to keep" if view.phase == "put_back" else "Your turn")
        if view.phase == "put_back":
            keep = worth_keeping(view.hand)
            self.press(*(str(list(Card).index(card) + 1) for card in keep), "enter")
        elif not dishes(view.hand):
            self.press("e", "enter")
        else:
            self.press(*(("b", "c") if cook else ("e", "enter")), "enter")


class OffTheMainThread(GuestApp):
    is_headless = True  # Set from the very start, because only the main thread may handle signals.


@contextmanager
def terminal_at(port):
    app = OffTheMainThread(
        Preferences(language="en", sound=False, motion=False),
        lambda app: app.join(Address("127.0.0.1", port)),
        "Tess",
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(app.run_test()) as pilot,
    ):
        yield Terminal(portal, pilot)


@pytest.mark.slow
def test_a_phone_plays_a_whole_game_against_a_terminal(new_phone):
    options = ("--players", "3", "--target", "8", "--window", "600", "--seed", "1")
    with web_host(*options) as host, Relay(host.port) as cable, Relay(host.web_port) as wifi:
        peer, tasters = Peer(host.port, name="Rex"), queue.Queue()
        peer.expect("welcome")
        rex = threading.Thread(target=liar, args=(peer, tasters), daemon=True)
        rex.start()
        with terminal_at(cable.port) as terminal:
            terminal.sees("Rex")
            phone = new_phone(wifi.port, reduced_motion="no-preference").open().join("Pia")
            phone.until("state.game")

            def race(winner, first, second):
                """Both taste. The relays decide whose challenge reaches the host first."""
                terminal.sees("TASTE")
                phone.sees("TASTE")
                time.sleep(1)  # Both clients take a press that comes at once for a false start.
                first.uplink.clear()
                second.uplink.clear()
                phone.tap("TASTE")
                terminal.press("ctrl+t")
                phone.sees("Tasting…")
                first.uplink.set()
                assert tasters.get(timeout=WAIT_LIMIT) == winner
                second.uplink.set()

            def win():
                race(PHONE, wifi, cable)
                phone.page.locator("#news", has_text="You caught Rex").wait_for(state="attached")
                assert phone.view()["seats"][PHONE]["bonus"] == 1

            def lose():
                hand = phone.hand()
                race(TERMINAL, cable, wifi)
                answer = re.compile("faster. You lose nothing|Too late")
                phone.page.locator("#news", has_text=answer).wait_for(state="attached")
                assert phone.hand() == hand

            def reload():
                hand = phone.hand()
                phone.page.reload()
                phone.until(f"state.game?.seats[{PHONE}].mine")
                assert phone.hand() == hand

            def cut_off():
                hand = phone.hand()
                wifi.cut()
                phone.sees("Connection lost")
                terminal.sees("away")
                wifi.dead = False
                phone.until(f"state.link === 'online' && state.game?.seats[{PHONE}].mine")
                assert phone.hand() == hand

            def bluff():
                phone.pick(phone.hand()[0])
                phone.tap("Discard")
                phone.tap("Shrimp draw")
                terminal.sees("TASTE")
                time.sleep(1)
                terminal.press("ctrl+n")
                phone.until("state.log.some(told => told.kind === 'untasted')")

            races, mishaps = [win, lose], [reload, cut_off, bluff]
            while (view := phone.view())["phase"] != "over":
                if view["phase"] == "taste":
                    races.pop(0)()
                elif view["active"] == TERMINAL:
                    terminal.play_step(view["rev"], cook=not races)
                elif view["active"] == PHONE and mishaps:
                    mishaps.pop(0)()
                    continue
                elif view["active"] == PHONE:
                    play_step(phone, view["rev"], cook=not races)
                phone.until(f"state.game?.rev > {view['rev']}")

            assert races == mishaps == []
            phone.sees("Bluffs that got through: 1")
            phone.sees("Pia passed off")
            terminal.sees("Scores, turn by turn")
            scores = [player["score"] for player in view["seats"]]
            assert list(terminal.app.table.record.scores) == scores
            assert max(scores) >= 8
    rex.join(WAIT_LIMIT)
    peer.close()
