"""The real commands in real terminals, on loopback."""

import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from stirfry.client.cli.host_process import close_table
from stirfry.protocol.cards import Card
from stirfry.server.store import saves
from tests.host_process import STIRFRY
from tests.system.keyboard import deal, discard, hand_of, two_at_a_table
from tests.system.lan import wait_for
from tests.terminal import Terminal


@pytest.fixture
def table(home):
    try:
        with two_at_a_table("--bind", "127.0.0.1", "--port", "0") as terminals:
            yield terminals
    finally:
        if left := saves.running(home):
            close_table(left)


def open_a_window(ana, bo):
    chef, other = deal(ana, bo)
    discard(chef, other, hand_of(chef)[0], Card.SHRIMP)


@pytest.mark.parametrize("how", ["ctrl+c", "SIGTERM"])
def test_a_host_who_quits_in_a_window_tells_the_guest_and_both_terminals_are_clean(
    table, home, how
):
    ana, bo = table
    open_a_window(ana, bo)
    if how == "SIGTERM":
        ana.process.terminate()
    else:
        ana.press("ctrl+c")
        ana.wait_for("Close it for all")
        ana.press("1", "enter")
    assert ana.wait_for_exit() == 0
    bo.wait_for("The host closed the table")
    bo.wait_for_exit()
    ana.assert_left_clean()
    bo.assert_left_clean()
    wait_for(lambda: saves.resumable(home))


@pytest.mark.parametrize("how", ["ctrl+c", "SIGTERM"])
def test_a_guest_who_quits_is_missed_and_gets_the_same_hand_back(table, how):
    ana, bo = table
    open_a_window(ana, bo)
    ana.press("p", "enter")  # Else the bot that stands in might change the hand.
    bo.wait_for("Ana paused the game")
    hand = hand_of(bo)
    if how == "SIGTERM":
        bo.process.terminate()
    else:
        bo.press("ctrl+c")
        bo.wait_for("Y Leave")
        bo.press("y", "enter")
    assert bo.wait_for_exit() == 0
    bo.assert_left_clean()
    ana.wait_for("Bo left")
    with Terminal([*STIRFRY, "join", ana.address, "--name", "Bo"]) as again:
        again.wait_for("The taste test will start")
        assert hand_of(again) == hand


def test_a_hosting_player_whose_screen_crashes_rejoins_like_any_guest(table):
    ana, bo = table
    deal(ana, bo)
    hand = hand_of(ana)
    ana.process.send_signal(signal.SIGKILL)
    bo.wait_for("Ana.* away")
    with Terminal([*STIRFRY, "join", ana.address, "--name", "Ana"]) as again:
        again.wait_for(r"Ana \(you\)")
        assert hand_of(again) == hand
        bo.wait_for("Ana is back")
