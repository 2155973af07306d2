"""The window, its false-start guard, and the verdict."""

import pytest
from rich.cells import cell_len

from stirfry.client.net.link import Offline
from stirfry.protocol.events import Late, Said
from stirfry.protocol.messages import AutoPass, Challenge, Pass, Refused
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Pause, Window
from tests.client.table.rig import FIVE, Rig


@pytest.fixture
def rig():
    """Bo has just claimed that a soy sauce is shrimp."""
    rig = Rig(active=1)
    rig.claim("soy", "shrimp")
    return rig


def test_the_window_says_what_is_claimed_what_is_at_stake_and_whom_it_waits_for(rig):
    for words in ("Bo would draw 4", "TASTE: it's a lie!", "lose your 3 cards", "for you, Ana"):
        assert words in rig.text
    rig.tell(window=Window(rig.game.claim, 4000, (0,), (2,)))
    assert "passed" in rig.text
    rig.wait(1.5)
    assert " 3 s" in rig.text


def test_one_answer_switches_off_both_controls(rig):
    rig.wait(0.31)
    rig.press("ctrl+t")
    assert "Tasting…" in rig.text
    assert "TASTE" not in rig.text
    rig.wait(2)
    rig.press(" ")
    rig.wait(2)
    rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]
    assert "already answered" in rig.text


@pytest.mark.parametrize("key", ["ctrl+t", " "])
def test_a_false_start_is_not_queued_and_needs_a_rest(rig, key):
    rig.wait(0.29)
    rig.press(key)
    assert "Too early. Let go, then press." in rig.text
    rig.wait(0.9)
    rig.press("ctrl+t")
    rig.wait(0.9)
    assert rig.sent == []
    rig.wait(0.2)
    rig.press(" ")
    assert rig.sent == [Pass(2)]


def test_a_key_held_since_before_the_window_never_counts():
    rig = Rig(active=1)
    rig.press("ctrl+t")
    rig.claim("soy", "shrimp")
    rig.wait(0.66)  # The keyboard's delay before it repeats.
    for _ in range(100):
        rig.press("ctrl+t")
        rig.wait(0.03)
    assert rig.sent == []


def test_an_answer_is_for_the_window_that_was_drawn(rig):
    rig.wait(1)
    rig.sitting.listeners.pop()  # From here on, updates arrive but are not drawn.
    rig.close()
    rig.claim("soy onion")
    rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]


def test_a_press_meant_for_one_window_does_not_hit_the_next(rig):
    rig.wait(2)
    rig.close()
    rig.claim("soy onion")
    rig.wait(0.1)
    rig.press("ctrl+t")
    assert rig.sent == []


def test_enter_and_tab_never_taste(rig):
    for _ in range(12):
        rig.wait(1.1)
        rig.press("tab")
        assert rig.state.chosen != "taste"
    rig.press("escape", "enter", "enter")
    assert rig.sent == []


def test_a_sentence_typed_during_a_window_does_not_answer_it(rig):
    rig.wait(1)
    for key in "that's a lie":
        rig.press(key)
        rig.wait(0.15)
    assert rig.sent == []
    assert "TASTE" in rig.text


def test_a_taste_just_after_the_verdict_is_still_timed(rig):
    rig.wait(1)
    rig.close(taster=2)
    rig.wait(0.1)
    rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]
    assert "Too late" in rig.text
    rig.tell(Late(0, 2, 140))
    rig.sitting.hear(Refused.of(Refusal(Reason.STALE)))
    assert "Ana was 0.14 s faster. You lose nothing." in rig.text
    assert "Ana was first by 0.14 s." in rig.text


def test_long_after_the_verdict_there_is_nothing_to_taste(rig):
    rig.wait(1)
    rig.close()
    rig.wait(1.1)
    rig.press("ctrl+t")
    assert rig.sent == []
    assert "nothing to taste" in rig.text


@pytest.mark.parametrize(
    ("seat", "why"), [(4, "a card or 5 points"), (1, "your own discard"), (None, "watching")]
)
def test_who_cannot_taste_is_told_why(seat, why):
    rig = Rig(FIVE, active=1, seat=seat)
    rig.claim("soy", "shrimp")
    rig.wait(1)
    rig.press("ctrl+t")
    assert rig.sent == []
    assert "TASTE" not in rig.text
    assert why in rig.text.splitlines()[-2]


def test_with_no_cards_a_wrong_guess_costs_points():
    rig = Rig(("", "soy soy"), active=1)
    rig.claim("soy soy")
    assert "you lose 5 points" in rig.text
    rig.close(taster=0)
    assert "lost 5 points" in rig.text.splitlines()[-2]


def test_after_a_pause_the_window_starts_afresh(rig):
    rig.wait(1)
    rig.press("ctrl+t")
    rig.tell(pause=Pause("owner"))
    assert "TASTE" not in rig.text
    rig.wait(60)
    rig.tell(pause=None)
    rig.press("ctrl+t")
    assert "Too early" in rig.text
    rig.wait(1)
    rig.press("ctrl+t")
    assert rig.sent == [Challenge(2), Challenge(2)]


def test_an_answer_while_offline_is_not_kept_and_can_be_given_again(rig):
    rig.online = False
    rig.sitting.hear(Offline())
    rig.wait(1)
    rig.press("ctrl+t")
    assert "Not sent" in rig.text
    rig.online = True
    rig.tell()
    rig.wait(1)
    assert rig.sent == []
    rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (200, 60)])
def test_taste_never_moves_and_its_cells_are_dead_in_other_phases(size):
    def taps():
        region, found = rig.layout.taste, set()
        for row in rig.draw()[region.y : region.bottom]:
            cells = [span.tap for span in row for _ in range(cell_len(span.text))]
            found |= set(cells[region.x : region.right])
        return found

    rig = Rig(FIVE, active=1, size=size)
    assert taps() == {""}
    rig.claim("soy", "shrimp")
    rig.controls.leave()
    assert taps() == {"taste"}
    rig.state.coach = "Some advice. " * 15
    for key in ("escape", "h", "l"):
        rig.press(key)
        rig.tell(Said("Ana", "hello " * 40))
        rig.change_room(warnings=("unsaved",))
        assert taps() == {"taste"}
    rig.close(taster=0)
    assert taps() == {""}


def test_passing_until_my_turn_can_be_chosen_and_undone(rig):
    rig.press("z", "enter")
    rig.change_player(0, passing=True)
    rig.press("z", "enter")
    assert rig.sent == [AutoPass(True), AutoPass(False)]
