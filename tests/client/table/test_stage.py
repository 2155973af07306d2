"""What stays on the stage, for how long, and what moves."""

import re

import pytest

from stirfry.client.text import i18n
from stirfry.protocol.cards import Claim
from stirfry.protocol.events import Cooked, Moved, Said, Started, Tasted
from stirfry.protocol.view import Pause, Player, Settings
from tests.client.table.moments import reach
from tests.client.table.rig import FIVE, cards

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
    assert "A wrong taste cost you Ginger, Pork." in await rig.note()
    await rig.press("1")
    assert "lost" not in await rig.note()


async def test_what_a_wrong_taste_cost_stays_in_view_through_the_next_claim(sit):
    rig = await reach(sit, "cost")
    await rig.wait(5)
    await rig.press("space")
    await rig.wait(3)
    rig.tell(Said("Bo", "ha"))
    assert "A wrong taste cost you Noodles" in await rig.note()


async def test_a_stand_in_s_dish_is_the_bot_s(sit):
    rig = await sit(size=(120, 40))
    rig.tell(Cooked(0, cards("noodles ginger pork"), 10, 31, stand_in=True))
    text = await rig.text()
    assert "A bot cooked for you" in text and "Your bot cooked" in text
    assert "You cooked" not in text


async def test_a_claim_comes_with_its_claimant_s_record_and_each_card_with_its_copies(sit):
    rig = await sit(active=1)
    rig.claim("soy", "shrimp")
    assert "caught" not in await rig.text()
    verdicts = ((1, False), (1, True), (2, False), (1, False))
    rig.tell(*(Tasted(0, chef, Claim.PORK, cards("soy"), true) for chef, true in verdicts))
    assert "caught 2 of 3" in await rig.text()
    edge = (await rig.text()).splitlines()[20]
    assert re.findall(r"(\d) of (\d)", edge) == list(zip("10010010", "53322111", strict=True))


async def test_in_a_match_the_seats_show_wins_and_match_point_is_announced(sit):
    rig = await sit()
    rig.change_room(settings=Settings(match=3), wins=(2, 4, 0))  # They count every match.
    rig.set_wins(0, 1, 0)
    assert re.search("Bo +★☆☆ ", await rig.text()) and "point for" not in await rig.text()
    rig.set_wins(0, 2, 0)
    rig.tell(Started(0))
    assert "Match point for Bo!" in await rig.text()
    await rig.wait(20)
    assert "point for" not in await rig.text() and "· match point" in await rig.text()


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_the_top_bar_shows_each_fact_whole_or_not_at_all(sit, language):
    i18n.set_language(language)
    rig = await sit(variants=("close-the-kitchen", "empty-pantry"), target=300)
    rig.change_room(settings=Settings(match=10, locked=True), watching=12, seeded=True)
    top = (await rig.text()).splitlines()[0]
    assert "300" in top and "…" not in top


async def test_a_notice_leaves_every_score_in_view(sit):
    rig = await sit(FIVE)
    rig.app.notify("Resumed. " + "And so on. " * 20)
    await rig.user.see("Resumed.", "Mei 21", "Bo 38", "Ana 17", "小林 26", "Kai 3")
    await rig.wait(15)
    assert "Resumed" not in await rig.text()


async def test_a_hand_over_says_who_handed_the_table_to_whom(sit):
    rig = await sit(size=(120, 40))
    rig.tell(Moved("Ana", handed_by="Bo"), pause=Pause("moved", 30_000))
    assert (await rig.text()).count("Bo handed the table to Ana.") == 2


async def test_the_last_line_of_talk_goes_when_it_is_stale(sit):
    rig = await sit()
    rig.tell(Said("Bo", "hello"))
    await rig.wait(19)
    assert "Bo: hello" in await rig.text()
    await rig.wait(2)
    assert "hello" not in await rig.text()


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
    assert "You cooked +14" in await rig.text()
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
