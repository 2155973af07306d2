"""What stays on the stage, for how long, and what moves."""

import pytest

from stirfry.protocol.events import Said
from stirfry.protocol.view import Player

pytestmark = pytest.mark.anyio


async def test_a_verdict_is_held_even_when_the_next_dish_comes_at_once(sit):
    rig = await sit(active=1)
    rig.claim("soy", "shrimp")
    rig.close(taster=0)
    rig.cook("noodles soy onion")
    await rig.wait(2.9)
    for words in ("Not Shrimp. It was Soy.", "You draw +1 next turn.", "caught"):
        assert words in await rig.text()
    await rig.wait(0.2)
    assert "Bo cooked" in await rig.text()


async def test_a_verdict_outlasts_a_turn_that_ends_by_itself(sit):
    rig = await sit(("soy pork ginger", "noodles"))
    rig.claim("soy pork")
    rig.close(taster=1)
    await rig.wait(30)
    assert "That is no pair." in await rig.text()
    assert "Your turn ended: you were caught" in await rig.text()


async def test_a_verdict_gives_way_to_a_window_or_to_ones_own_move(sit):
    rig = await sit(active=1)
    rig.claim("soy soy")
    rig.close(taster=2)
    assert "Ana lost a hand of 3." in await rig.text()
    rig.claim("onion", "pork")
    assert "TASTE" in await rig.text()

    rig = await sit(active=1, seat=1)
    rig.claim("soy soy")
    rig.close(taster=2)
    await rig.press("1", "escape")
    assert "Taste test" not in await rig.text()


async def test_why_a_hand_went_stays_until_the_player_acts(sit):
    rig = await sit(("ginger pork", "soy soy"), active=1)
    rig.claim("soy soy")
    rig.close(taster=0)
    rig.end_turn()
    await rig.wait(60)
    assert "You tasted a true claim and lost Ginger, Pork." in await rig.note()
    await rig.press("1")
    assert "lost" not in await rig.note()


async def test_a_dish_stays_until_the_next_event(sit):
    rig = await sit(("noodles", "noodles soy onion", "pork"), active=1)
    rig.cook("noodles soy onion")
    await rig.wait(60)
    rig.tell(Said("Ana", "hm"))
    assert "Bo now has 44." in await rig.text()
    rig.end_turn()
    assert "Bo now has" not in await rig.text()


async def test_the_winning_dish_is_seen_before_the_recap_and_a_second_enter_does_not_skip_it(sit):
    rig = await sit(active=1, seat=1)
    await rig.press("b", "c", "enter")
    rig.play()
    await rig.wait(0.08)
    await rig.press("enter")
    await rig.wait(3)
    assert "You win!" in await rig.text()
    assert "A last dish of 14." in await rig.text()
    assert not rig.state.finished
    assert rig.app.went == []
    await rig.press("enter")
    await rig.settle()
    assert rig.app.went == ["recap"]
    await rig.wait(1)
    assert rig.state.finished


async def test_a_newcomer_does_not_keep_the_recap_away(sit):
    rig = await sit(active=1, motion=True)
    rig.cook("noodles soy onion shrimp")
    rig.tell(players=(*rig.table.players, Player("Zoe", 0, 0, 0, True)))
    assert "Zoe" in await rig.text()
    await rig.wait(4)
    assert rig.state.finished


async def test_a_game_that_ended_while_offline_still_finishes(sit):
    rig = await sit(active=1)
    listeners, rig.listeners = rig.listeners, []
    rig.cook("noodles soy onion shrimp")
    rig.listeners = listeners
    rig.tell()
    assert "Bo wins!" in await rig.text()
    await rig.wait(4)
    assert rig.state.finished


async def test_a_score_counts_up_briefly_unless_motion_is_off(sit):
    async def bos_row():
        return next(row for row in (await rig.text()).splitlines() if " Bo " in row)

    rig = await sit(active=1, motion=True)
    rig.cook("noodles soy onion")
    await rig.wait(0.3)
    assert " 41 " in await bos_row()
    await rig.wait(0.4)
    assert " 44 " in await bos_row()
    rig = await sit(active=1)
    rig.cook("noodles soy onion")
    assert " 44 " in await bos_row()


async def test_a_flip_never_delays_the_verdict_and_a_deal_never_delays_a_pick(sit):
    rig = await sit(motion=True)
    assert "Ginger" not in (await rig.text()).splitlines()[13]
    for _pick_then_put_down in range(2):
        await rig.press("4")
        assert "Ginger" in (await rig.text()).splitlines()[13]
    rig.claim("ginger", "pork")
    rig.close(taster=1)
    assert "Not Pork. It was Ginger." in await rig.text()
    flipping = (await rig.text()).splitlines()[8]
    await rig.wait(0.3)
    assert (await rig.text()).splitlines()[8] != flipping


async def test_frames_are_drawn_only_while_something_moves(sit):
    rig = await sit(active=1, motion=True)
    assert rig.state.next_change(motion=True) == 0.1
    await rig.wait(2)
    assert rig.state.next_change(motion=True) == 1
    rig.claim("soy soy")
    assert rig.state.next_change(motion=True) == 0.1
    assert rig.state.next_change(motion=False) == 1
    await rig.wait(10)  # The host has gone silent.
    assert rig.state.next_change(motion=True) == 1


async def test_a_turn_rings_once_and_once_more_unless_the_player_stirs(sit):
    async def rings():
        rang = []
        for second in range(0, 60, 10):
            await rig.settle()
            rang += [second] * rig.app.bells
            rig.app.bells = 0
            await rig.wait(10)
        return rang

    rig = await sit(("noodles", "soy"), active=1)
    assert await rings() == []
    rig.end_turn()
    assert await rings() == [0, 20]
    rig.end_turn()
    rig.end_turn()
    await rig.settle()
    assert rig.app.bells == 1
    rig.app.bells = 0
    await rig.press("1")
    assert await rings() == []
