"""Which screen shows when, how the app ends, and the looks that every screen shares."""

import gc
import io
import sys
import weakref

import pytest
from textual import events

from stirfry.client.net.link import Offline
from stirfry.client.store import records, settings
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.screens.table import TableScreen
from stirfry.protocol import messages as wire
from stirfry.protocol.succession import Heir
from stirfry.protocol.view import Phase
from tests.client.rig import Evening, finished_game, menu, seated, table_for_two, tell

pytestmark = pytest.mark.anyio


async def test_a_game_leads_to_its_recap_and_only_a_deliberate_press_starts_the_rematch():
    evening, link, bo = table_for_two()
    async with seated(link) as mei:
        await mei.finish(evening)
        await mei.see("Best dish: 12 points, by Mei", "said Chicken; it was Noodles", "★1")
        assert "said Pork" not in mei.text
        bo.ask(wire.Ready(True))
        await mei.see("✓ ★0")
        await mei.press("l")
        await mei.see("House rules", "Wins: 1", "goes first")
        await mei.press("enter")
        await mei.click("Last game")
        await mei.on("Recap")
        rematch = mei.app.screen.query_one("#deal KeyButton")
        rematch.post_message(events.Click(rematch, 1, 0, 0, 0, 1, False, False, False, chain=2))
        await mei.press("enter", "enter", "s")
        assert bo.view.phase is Phase.OVER
        await mei.press("enter")
        await mei.until(lambda: bo.view.playing)
    assert len(records.paths()) == 1


async def test_a_game_that_ended_while_the_player_was_away_is_stored_during_the_next():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        evening.deal()
        await mei.on("Table")
        link.inbox.put_nowait(finished_game())
        await mei.until(records.paths)
        await mei.on("Table")


async def test_a_small_terminal_says_so_and_the_game_goes_on_beneath():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        await mei.pilot.resize_terminal(20, 5)
        await mei.see("20x5", "bigger")
        await mei.press("enter")
        assert link.sent == []
        evening.deal()
        await mei.until(lambda: isinstance(mei.app.screen_stack[1], TableScreen))
        await mei.see("20x5")
        await mei.pilot.resize_terminal(80, 24)
        await mei.at_table()
        await mei.see("Mei (you)")


async def test_the_language_switches_live_and_quitting_says_goodbye():
    _evening, link, bo = table_for_two()
    async with seated(link) as mei:
        await mei.press("slash", "f3")
        await mei.see("大廳", "本桌規則")
        assert "Say something" not in mei.text
        assert settings.load().language == "zh-TW"
        await mei.click("English")
        await mei.see("Lobby")
        await mei.press("ctrl+c")
        await mei.ended()
    assert [player.name for player in bo.view.players] == ["Bo"]
    assert not mei.app.failure


@pytest.mark.parametrize(
    ("answer", "done"), [("y", "hand_over"), ("1", "close_table"), ("2", wire.Leave())]
)
async def test_the_hosting_player_is_asked_what_becomes_of_the_table(answer, done):
    _evening, link, _bo = table_for_two()
    async with seated(link, hosting=True) as mei:
        tell(mei, link, heirs=(Heir("Bo", "10.0.0.6", 18018, 18080, "f" * 64),))
        await mei.until(lambda: mei.app.table.room.heirs)
        await mei.press("ctrl+q")
        await mei.see("You can hand it over to Bo.")
        await mei.press(answer, "enter")
        await mei.ended()
    assert link.sent == [done]


async def test_ctrl_c_over_the_address_asks_first_unless_the_table_is_gone():
    link = Evening().link("Mei")
    async with seated(link, hosting=True) as mei:
        await mei.press("ctrl+c")
        await mei.see("Should it close")
        await mei.press("enter")  # The safe answer is chosen.
        await mei.on("Lobby")
        await mei.press("ctrl+c")
        await mei.see("Should it close")
        link.inbox.put_nowait(Offline())
        await mei.on("Lobby")
        assert link.sent == []
        await mei.press("ctrl+c")
        await mei.ended()
    assert link.sent == [wire.Leave()]


async def test_a_table_that_nobody_else_can_reach_closes_without_a_question():
    evening = Evening()
    evening.table.post(addresses=("127.0.0.1",))
    link = evening.link("Mei")
    async with seated(link, hosting=True) as mei:
        await mei.press("ctrl+q")
        await mei.ended()
    assert link.sent == ["close_table"]


async def test_the_first_run_asks_for_a_name_and_the_menu_gives_a_command():
    async with menu(resumable=True) as guest:
        await guest.see("Your name")
        await guest.press("space", "enter")
        await guest.see("at least one visible character")
        await guest.press("小", "林", "enter")
        await guest.see("Hello, 小林")
        await guest.press("enter")
        await guest.ended()
    assert (guest.app.return_value, settings.load().name) == (["host", "--resume"], "小林")


async def test_the_menus_help_scrolls_and_playing_the_bots_deals_at_once():
    async with menu(name="Mei") as mei:
        await mei.press("question_mark", "right")
        await mei.see("The aim")
        assert "Empty pantry" not in mei.text
        await mei.press(*["pagedown"] * 16)
        await mei.see("Empty pantry")
        await mei.click("Keys")
        await mei.see("Go back, or clear")
        await mei.press("f1")
        await mei.on("Menu")
        await mei.press("b")
        await mei.ended()
    line = mei.app.return_value
    assert int(line[line.index("--players") + 1]) == int(line[line.index("--bots") + 1]) + 1


async def test_a_deal_closes_whatever_is_open_and_an_early_end_or_a_removal_is_explained():
    evening = Evening()
    mei = evening.join("Mei")
    async with seated(evening.link("Bo")) as bo:
        await bo.click("Settings")
        await bo.press("question_mark")
        await bo.see("Copies")
        evening.deal()
        await bo.at_table()
        assert len(bo.app.screen_stack) == 2
        mei.ask(wire.Abandon())
        await bo.see("The owner ended the game early.", "Seats")
        mei.ask(wire.Kick("Bo"))
        await bo.ended()
    assert bo.app.failure == "The table's owner removed you."


@pytest.mark.slow
async def test_old_screens_are_let_go():
    evening, link, _bo = table_for_two()
    async with seated(link) as mei:
        screens = []
        for _ in range(3):
            evening.deal()
            await mei.at_table()
            screens.append(weakref.ref(mei.app.screen))
            await mei.finish(evening)
            screens.append(weakref.ref(mei.app.screen))
        gc.collect()
        assert sum(screen() is not None for screen in screens) <= 3


async def test_settings_show_at_once_and_spare_what_another_window_or_release_saved():
    async with menu(name="Mei") as mei:
        await mei.click("Settings")
        settings.save(Preferences(name="Other"))
        for control in ("Theme", "Sound", "Motion", "ASCII only"):
            await mei.click(control)
        await mei.see("+- Settings -")
        assert (mei.app.current_theme.dark, mei.app.animation_level) == (False, "none")
        assert settings.load() == Preferences("Other", "auto", "light", False, False, True)

        settings.path().write_text("version = 99\n")
        await mei.click("Sound")
        await mei.see("[x] Sound", "newer")
    assert settings.path().read_text() == "version = 99\n"


@pytest.mark.parametrize(
    "encoding",
    ["cp950", *(pytest.param(each, marks=pytest.mark.slow) for each in ("ascii", "cp437"))],
)
async def test_a_narrow_encoding_gets_only_what_it_can_show(monkeypatch, encoding):
    monkeypatch.setattr(sys, "__stderr__", io.TextIOWrapper(io.BytesIO(), encoding))
    evening = Evening()
    link = evening.link("Zoë")
    evening.join("小林🌶")
    async with seated(link) as zoe:
        await zoe.see("2 小林" if encoding == "cp950" else "2 ????")
        shown = [zoe.text]
        evening.deal()
        await zoe.at_table()
        await zoe.see("Zo")
        shown.append(zoe.text)
        evening.play()
        await zoe.until(lambda: zoe.app.table.record)
        zoe.app.game_seen()
        await zoe.see("Best dish")
        shown.append(zoe.text)
    assert all(text.encode(encoding) for text in shown)
    assert {len(row.encode(encoding)) for row in shown[0].split("\n")[1:18]} == {80}


async def test_no_color_means_none_and_the_cursor_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(Evening().link("Mei")) as mei:
        segments = [segment for strip in mei.strips() for segment in strip if segment.style]
        colours = {c for s in segments for c in (s.style.color, s.style.bgcolor) if c}
        assert all(colour.is_default for colour in colours)
        assert "[S Start the game]" in [s.text for s in segments if s.style.reverse]
