"""The screen inside the app: chat, panels, the mouse, and the terminal."""

import pytest

from stirfry.client.ui.messages import Prefer
from stirfry.protocol.messages import TAUNTS, Challenge, Chat, Cook, Pass
from tests.client.table.rig import TWELVE, at_table, cards, click_card, sit_down

pytestmark = pytest.mark.anyio


async def open_window(rig):
    rig.claim("soy", "shrimp")
    await rig.user.see("TASTE")
    await rig.wait(1)


@pytest.mark.parametrize(
    ("key", "answer"), [("ctrl+t", Challenge), ("f2", Challenge), ("ctrl+n", Pass)]
)
async def test_a_window_is_answered_from_chat_and_the_draft_survives(sit, key, answer):
    rig = await sit(active=1)
    await rig.press("/", "炒", "麵")
    await open_window(rig)
    await rig.press("space", "e", "/")
    assert rig.sent == []
    await rig.press(key, "escape")
    await rig.press("/", "enter")
    assert rig.sent == [answer(2), Chat("炒麵 e/")]
    await rig.user.see("/ Chat")


async def test_taunts_take_one_key_or_the_arrows_and_an_unsent_line_is_kept(sit):
    rig = await sit()
    await rig.press("f4", "/", "up")
    rig.online = rig.model.online = False
    await rig.press("enter")
    assert [*TAUNTS.values()][-1] in await rig.text()
    rig.online = rig.model.online = True
    await rig.press("enter")
    assert rig.sent == [Chat(TAUNTS[taunt], taunt) for taunt in ("liar", [*TAUNTS][-1])]


async def test_the_mouse_taunts(sit):
    rig = await sit()
    for words in ("Chat", "Ouch"):
        await rig.click(words)
    assert rig.sent == [Chat(TAUNTS["ouch"], "ouch")]
    await rig.user.see("/ Chat")


async def test_the_recap_waits_for_a_line_of_chat(sit):
    rig = await sit(active=1)
    await rig.press("/", "g")
    rig.cook("noodles soy onion shrimp")
    await rig.wait(10)
    await rig.press("g")
    assert rig.app.went == []
    await rig.press("enter")
    await rig.user.until(lambda: rig.app.went)
    assert rig.sent == [Chat("gg")]


async def test_help_makes_room_for_a_window_which_can_still_be_answered(sit):
    rig = await sit(active=1)
    await rig.press("?")
    await rig.user.see("Copies", "Bo's turn.")
    await open_window(rig)
    assert "Copies" in await rig.text()
    await rig.press("space", "escape")
    assert rig.sent == [Pass(2)]
    assert "Copies" not in await rig.text()


@pytest.mark.parametrize(
    ("key", "words"), [("l", "This game"), ("m", "Change your name"), ("?", "Copies")]
)
async def test_enter_does_not_close_the_panel_that_a_letter_has_just_opened(sit, key, words):
    rig = await sit()
    await rig.press(key, "enter")
    assert words in await rig.text()
    await rig.press(key)
    assert words not in await rig.text()


async def test_the_help_s_pages_turn_by_key_and_by_click(sit):
    rig = await sit()
    await rig.press("?", "right")
    assert "The aim" in await rig.text()
    await rig.click("Keys")
    assert "Pick the best dish" in await rig.text()
    await rig.press("end")
    assert "Ctrl+C" in await rig.text()


async def test_a_window_behind_the_too_small_notice_is_not_on_screen_and_a_draft_survives(sit):
    rig = await sit(active=1)
    await rig.press("/", *"one")
    await open_window(rig)
    await rig.pilot.resize_terminal(79, 24)
    await rig.user.see("bigger")
    await rig.wait(2)
    await rig.pilot.resize_terminal(80, 24)
    await rig.user.see("TASTE")
    await rig.press("ctrl+t")
    assert rig.sent == []
    await rig.wait(1)
    await rig.press(*" sec", "enter")
    await rig.press("ctrl+t")
    assert rig.sent == [Chat("one sec"), Challenge(2)]


async def test_the_mouse_cooks(sit):
    rig = await sit()
    for card in ("noodles", "ginger", "pork"):
        await click_card(rig.user, card)
    await rig.user.see("Cook for 10")
    await rig.click("Cook for 10")
    await rig.click("Confirm")
    assert rig.sent == [Cook(1, cards("noodles ginger pork"))]


async def test_the_mouse_tastes_only_by_going_down_afresh(sit):
    rig, spot = await sit(active=1), (60, 8)
    await rig.pilot.mouse_down(offset=spot)
    rig.claim("soy", "shrimp")
    await rig.wait(0.5)
    await rig.pilot.mouse_up(offset=spot)
    await rig.pilot.click(offset=spot)
    assert rig.sent == []
    await rig.wait(1)
    await rig.pilot.mouse_down(offset=spot)
    assert rig.sent == [Challenge(2)]


async def test_the_bell_and_the_title_call_the_player_to_a_turn(sit):
    rig = await sit(("noodles", "soy"), active=1)
    rig.end_turn()
    rig.tell()
    await rig.settle()
    assert (rig.app.bells, rig.app.title) == (1, "Your turn - stirfry")
    rig.end_turn()
    await rig.settle()
    assert (rig.app.bells, rig.app.title) == (1, "stirfry")


@pytest.mark.parametrize(("looking", "rings"), [(False, [1, 1]), (True, [0, 1])])
async def test_a_claim_rings_at_once_in_a_window_behind_and_else_when_unanswered(
    sit, looking, rings
):
    rig, rang = await sit(active=1), []
    rig.app.app_focus = looking
    rig.claim("soy", "shrimp")
    for seconds in (0.5, 2):
        await rig.wait(seconds)
        await rig.settle()
        rang.append(rig.app.bells)
    assert (rang, rig.app.title) == (rings, "Taste or pass - stirfry")


async def test_a_claim_that_is_answered_does_not_ring(sit):
    rig = await sit(active=1)
    await open_window(rig)
    await rig.press("space")
    await rig.wait(3)
    await rig.settle()
    assert (rig.app.bells, rig.app.title) == (0, "stirfry")


async def test_language_theme_and_ascii_switch_live_and_keep_picks_choice_and_panel():
    async with at_table() as user:
        rig = await sit_down(user, TWELVE)
        rig.app.remove_class("-english-only")
        await rig.press("b", "c", "f3")
        await user.see(">C 炒麵得 24 分<")
        rig.app.post_message(Prefer({"language": "en", "ascii_only": True}))
        await rig.press("ctrl+l")
        await user.until(lambda: "Cook for 24" in user.text and "╭" not in user.text)
        text = await rig.text()
        assert text.replace("小林", "").isascii() and "?" not in text.replace("? Help", "")
        assert rig.screen.get_style_at(79, 21).bgcolor.name == "#faf5ea"
        await rig.press("l", "f3")
        await user.see("公開紀錄")


async def test_leaving_asks_first(sit):
    rig = await sit(active=1)
    await rig.click("Leave")
    await rig.user.see("Leave this game?")
    await rig.press("escape")
    assert rig.app.screen is rig.screen and rig.sent == []
