"""The window, its false-start guard, and the verdict."""

import pytest

from stirfry.client.net.link import Offline
from stirfry.protocol.events import Late, Said
from stirfry.protocol.messages import AutoPass, Challenge, Pass, Refused, Shown
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Pause, Window
from tests.client.table.rig import FIVE

pytestmark = pytest.mark.anyio


@pytest.fixture
async def rig(sit):
    """Bo has just claimed that a soy sauce is shrimp."""
    rig = await sit(active=1)
    rig.claim("soy", "shrimp")
    return rig


async def test_the_window_says_what_is_claimed_what_is_at_stake_and_whom_it_waits_for(rig):
    for words in ("Bo would draw 4", "TASTE: it's a lie!", "lose your hand", "for you, Ana"):
        assert words in await rig.text()
    rig.tell(window=Window(rig.game.claim, 4000, (0,), (2,)))
    assert "passed" in await rig.text()
    await rig.wait(1.5)
    assert " 3 s" in await rig.text()


async def test_one_answer_switches_off_both_controls(rig):
    await rig.wait(0.31)
    await rig.press("ctrl+t")
    assert "Tasting…" in await rig.text()
    assert "TASTE" not in await rig.text()
    await rig.wait(2)
    await rig.press("space")
    await rig.wait(2)
    await rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]
    assert "already answered" in await rig.text()


@pytest.mark.parametrize("key", ["ctrl+t", "space"])
async def test_a_false_start_locks_the_button_for_one_second_however_often_it_is_pressed(rig, key):
    await rig.wait(0.29)
    await rig.press(key)
    assert "Too early" in await rig.note()
    for _ in range(3):
        await rig.wait(0.3)
        await rig.press("ctrl+t")
        text = await rig.text()
        assert "LOCKED" in text and "Space Locked" in text and "TASTE" not in text
    await rig.wait(0.15)
    assert "TASTE" in await rig.text()
    assert rig.sent == []
    await rig.press("space")
    assert rig.sent == [Pass(2)]


async def test_a_key_held_since_before_the_window_never_counts(sit):
    rig = await sit(active=1)
    await rig.press("ctrl+t")
    rig.claim("soy", "shrimp")
    await rig.wait(0.66)  # The keyboard's delay before it repeats.
    for _ in range(12):
        await rig.press("ctrl+t")
        rig.time += 0.09
    assert rig.sent == []
    assert "held key" in await rig.note()


async def test_the_host_is_told_once_that_the_claim_is_on_screen_and_not_before(sit):
    rig = await sit(active=1)
    send, seen = rig.send, []
    rig.send = lambda request: seen.append(rig.user.text) or send(request)
    rig.claim("soy", "shrimp")
    assert rig.shown == []
    await rig.wait(1)
    rig.tell(Said("Ana", "hm"))
    await rig.settle()
    assert rig.shown == [Shown(2)]
    assert "Bo says it is" in seen[0] and "TASTE" in seen[0]


async def test_a_redraw_that_is_due_at_once_is_not_lost(rig):
    await rig.settle()
    delays = [60, 1e-9]
    rig.state.next_change = lambda motion: delays.pop() if delays else 60
    try:
        rig.screen.redraw()
        await rig.user.until(lambda: not delays)
    finally:
        del rig.state.next_change


async def test_an_answer_is_for_the_window_that_was_drawn(rig):
    await rig.wait(1)
    rig.listeners.pop()  # From here on, updates arrive but are not drawn.
    rig.close()
    rig.claim("soy onion")
    await rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]


async def test_a_press_meant_for_one_window_does_not_hit_the_next(rig):
    await rig.wait(2)
    rig.close()
    rig.claim("soy onion")
    await rig.wait(0.1)
    await rig.press("ctrl+t")
    assert rig.sent == []


async def test_enter_and_tab_never_taste(rig):
    await rig.wait(1.1)
    for _ in range(12):
        await rig.press("tab")
        assert rig.state.chosen not in ("", "taste")
    await rig.press("escape", "enter", "enter")
    assert rig.sent == []


async def test_a_sentence_typed_during_a_window_does_not_answer_it(rig):
    await rig.wait(1)
    for key in "that's a lie":
        await rig.press(key)
        await rig.wait(0.15)
    assert rig.sent == []
    assert "TASTE" in await rig.text()


async def test_a_taste_just_after_the_verdict_is_still_timed(rig):
    await rig.wait(1)
    rig.close(taster=2)
    await rig.wait(0.1)
    await rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]
    assert "Too late" in await rig.text()
    rig.tell(Late(0, 2, 140))
    rig.hear(Refused.of(Refusal(Reason.STALE)))
    assert "Ana was 0.14 s faster. You lose nothing." in await rig.text()
    assert "Ana was first by 0.14 s." in await rig.text()


async def test_long_after_the_verdict_there_is_nothing_to_taste(rig):
    await rig.wait(1)
    rig.close()
    await rig.wait(1.1)
    await rig.press("ctrl+t")
    assert rig.sent == []
    assert "nothing to taste" in await rig.text()


@pytest.mark.parametrize(("seat", "why"), [(4, "a card or 5 points"), (1, "your own discard")])
async def test_who_cannot_taste_is_told_why(sit, seat, why):
    rig = await sit(FIVE, active=1, seat=seat)
    rig.claim("soy", "shrimp")
    await rig.wait(1)
    await rig.press("ctrl+t")
    assert rig.sent == rig.shown == []
    assert "TASTE" not in await rig.text()
    assert why in await rig.note()


async def test_with_no_cards_a_wrong_guess_costs_points(sit):
    rig = await sit(("", "soy soy"), active=1)
    rig.claim("soy soy")
    assert "you lose 5 points" in await rig.text()
    rig.close(taster=0)
    assert "cost you 5 points" in await rig.note()


async def test_after_a_pause_the_window_starts_afresh(rig):
    await rig.wait(1)
    await rig.press("ctrl+t")
    rig.tell(pause=Pause("owner"))
    assert "TASTE" not in await rig.text()
    await rig.wait(60)
    rig.tell(pause=None)
    await rig.press("ctrl+t")
    assert "Too early" in await rig.text()
    await rig.wait(1)
    await rig.press("ctrl+t")
    assert rig.sent == [Challenge(2), Challenge(2)]
    assert rig.shown == [Shown(2), Shown(2)]


async def test_an_answer_while_offline_is_not_kept_and_can_be_given_again(rig):
    rig.online = False
    rig.hear(Offline())
    await rig.wait(1)
    await rig.press("ctrl+t")
    assert "Not sent" in await rig.text()
    rig.online = True
    rig.tell()
    await rig.wait(1)
    assert rig.sent == []
    await rig.press("ctrl+t")
    assert rig.sent == [Challenge(2)]


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (200, 60)])
async def test_taste_never_moves_and_its_cells_are_dead_in_other_phases(sit, size):
    async def place():
        rows = enumerate((await rig.text()).splitlines())
        return next(((row.index("TASTE"), y) for y, row in rows if "TASTE" in row), None)

    rig = await sit(FIVE, active=1, size=size)
    assert await place() is None
    rig.claim("soy", "shrimp")
    first = await place()
    await rig.press("h")
    rig.tell(Said("Ana", "hello " * 40))
    rig.change_room(warnings=("unsaved",))
    assert await place() == first
    await rig.press("l")
    assert await place() == first
    await rig.press("escape")
    await rig.wait(1)
    await rig.click("Wrong: you lose")
    assert rig.sent == []
    await rig.click("TASTE")
    assert rig.sent.pop() == Challenge(2)
    rig.close(taster=2)
    await rig.wait(2)
    await rig.settle()
    await rig.pilot.click(offset=first)
    assert await place() is None
    assert rig.sent == []


async def test_passing_until_my_turn_can_be_chosen_and_undone(rig):
    await rig.press("z", "enter")
    rig.change_player(0, passing=True)
    await rig.press("z", "enter")
    assert rig.sent == [AutoPass(True), AutoPass(False)]
