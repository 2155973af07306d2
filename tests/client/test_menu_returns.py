"""A real `stirfry` goes back to its menu from any table that was opened there."""

from contextlib import closing

import pytest

from stirfry.client.store import settings
from stirfry.client.store.folders import data_folder
from stirfry.client.store.settings import Preferences
from stirfry.server.store import saves
from tests.host_process import STIRFRY, Peer, headless

terminal = pytest.importorskip("tests.terminal")
pytestmark = pytest.mark.slow


def test_leaving_the_bots_opens_the_menu_which_offers_to_resume():
    settings.save(Preferences("Zed"))
    with terminal.Terminal(STIRFRY) as zed:
        zed.wait_for("Hello, Zed")
        for key in ("b", "enter"):  # The second time, Resume is chosen.
            zed.press(key)
            zed.wait_for(r"Zed \(you\)")
            zed.press("ctrl+q")
            zed.wait_for("Leave this game")
            zed.press("ctrl+q")
            zed.wait_for("carry on your unfinished")
        zed.press("ctrl+q")
        assert zed.wait_for_exit() == 0
        zed.assert_left_clean()


def test_the_menu_leads_back_to_a_table_that_was_left_running():
    settings.save(Preferences("Zed"))
    with terminal.Terminal([*STIRFRY, "host", "--bind", "127.0.0.1", "--port", "0"]) as first:
        first.wait_for(r"Zed \(you\)")
        port = saves.running(data_folder()).saved.setup.venue.port
        with closing(Peer(port, name="Bo")):
            first.wait_for("2 Bo")
            first.press("ctrl+q")
            first.wait_for("Leave it running")
            first.press("2", "enter")
            assert first.wait_for_exit() == 0
            with terminal.Terminal(STIRFRY) as zed:
                zed.wait_for("Back to your table")
                zed.press("enter")
                zed.wait_for(r"Zed \(you\)")
                zed.wait_for("Bo")
                zed.press("ctrl+q")
                zed.wait_for("Close it for all")
                zed.press("1", "enter")
                zed.wait_for("Hello, Zed")


def test_a_guest_who_leaves_or_whose_table_closes_is_back_at_the_menu():
    def join():
        zed.wait_for("Hello, Zed")
        zed.press("j")
        zed.wait_for("Tables nearby")
        zed.press(f"127.0.0.1:{host.port}", "enter")
        zed.wait_for("Seats")

    settings.save(Preferences("Zed"))
    with headless() as host, terminal.Terminal(STIRFRY) as zed:
        join()
        zed.press("ctrl+q")
        join()
        host.terminate()
        zed.wait_for("Hello, Zed")
        zed.wait_for("closed")
        zed.press("ctrl+q")
        assert zed.wait_for_exit() == 0
        zed.assert_left_clean()
