"""The real commands in real terminals, on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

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


@pytest.mark.parametrize("how", ["ctrl+c", pytest.param("SIGTERM", marks=pytest.mark.slow)])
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


@pytest.mark.slow
def test_whoever_quits_or_crashes_is_missed_and_gets_the_same_hand_back(table):
    ana, bo = table
    open_a_window(ana, bo)
    ana.press("p", "enter")  # Else the bot that stands in might change the hand.
    bo.wait_for("Ana paused the game")
    hands = {"Ana": hand_of(ana), "Bo": hand_of(bo)}

    def rejoin(name):
        again = terminals.enter_context(Terminal([*STIRFRY, "join", ana.address, "--name", name]))
        again.wait_for("The taste test will start")
        assert hand_of(again) == hands[name]
        return again

    with ExitStack() as terminals:
        for how in ("ctrl+c", "SIGTERM"):
            if how == "SIGTERM":
                bo.process.terminate()
            else:
                bo.press("ctrl+c")
                bo.wait_for("Y Leave")
                bo.press("y", "enter")
            assert bo.wait_for_exit() == 0
            bo.assert_left_clean()
            ana.wait_for("Bo left")
            bo = rejoin("Bo")
            ana.wait_for("Bo is back")
        ana.process.send_signal(signal.SIGKILL)  # Only her screen: the host is another process.
        bo.wait_for("Ana.* away")
        rejoin("Ana")
        bo.wait_for("Ana is back")


@pytest.mark.slow
def test_a_hosting_player_whose_host_has_died_is_not_asked_what_to_do_with_the_table(table, home):
    ana, bo = table
    deal(ana, bo)
    for host in children_of(ana.process.pid):
        os.kill(host, signal.SIGKILL)
    ana.wait_for("The host is out of reach")
    ana.press("ctrl+q")
    assert ana.wait_for_exit() == 0
    assert b"Hand the table over" not in ana.output and b"stirfry host --resume" in ana.output


def children_of(pid):
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).splitlines()
    return [int(child) for child, parent in map(str.split, rows) if int(parent) == pid]
