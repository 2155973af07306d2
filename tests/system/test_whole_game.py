"""`stirfry host` and `stirfry join` in real terminals, from the lobby to a winner and a rematch."""

import sys

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

from tests.system.keyboard import insist, play_to_a_winner, two_at_a_table


@pytest.mark.slow
def test_two_people_play_to_a_winner_by_key_presses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with two_at_a_table("--bind", "127.0.0.1", "--port", "0") as (ana, bo):
        play_to_a_winner(ana, bo)
        insist(ana, ["enter"], "Bluffs that got through")
        insist(ana, ["s", "enter"], r"Ana \(you\) +─+ +0 ")
        bo.wait_for(r"Bo \(you\) +─+ +0 [\s\S]*(Your|Ana's) turn")
