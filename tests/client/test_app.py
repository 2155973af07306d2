"""Which screen shows when, how a stay ends, and the looks that every screen shares."""

import gc
import io
import sys

import pytest
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Static

from stirfry.client.store import records, settings
from stirfry.client.store.settings import Preferences
from stirfry.client.ui import page
from stirfry.client.ui.app import lesson_app
from stirfry.client.ui.help import HelpPanel
from stirfry.client.ui.menu import menu_app
from stirfry.client.ui.page import Page
from stirfry.client.ui.table.screen import TableScreen
from stirfry.protocol import messages as wire
from stirfry.protocol.view import Phase
from tests.client.evening import Evening, running, sitting

pytestmark = pytest.mark.anyio


def table_for_two(**rules):
    evening = Evening(**rules)
    link = evening.link("Mei")
    return evening, link, evening.join("Bo")


async def test_a_game_leads_to_its_recap_and_only_a_chosen_enter_starts_the_rematch():
    evening, link, bo = table_for_two()
    async with sitting(link) as mei:
        await mei.finish(evening)
        await mei.see("Best dish: 12 points, by Mei", "said Chicken; it was Noodles", "Mei ★1")
        assert "said Pork" not in mei.text
        bo.ask(wire.Ready(True))
        await mei.see("Bo ★0 ✓ ready")
        await mei.press("enter", "enter", "r")
        assert bo.view.phase is Phase.OVER
        await mei.press("enter")
        await mei.at_table()
    assert len(records.paths()) == 1


async def test_the_second_half_of_a_double_click_starts_no_rematch(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(page, "monotonic", lambda: now[0])
    evening, link, bo = table_for_two()
    async with sitting(link) as mei:
        rematch = mei.app.mouse_position = Offset(5, 20)
        await mei.finish(evening)
        await mei.pilot.click(offset=rematch)
        assert bo.view.phase is Phase.OVER
        now[0] += 1
        await mei.pilot.click(offset=rematch)
        assert bo.view.playing


async def test_the_recap_leads_to_the_lobby_and_back_with_nothing_chosen():
    evening, link, bo = table_for_two(reveal=False)
    async with sitting(link) as mei:
        await mei.finish(evening)
        await mei.see("keeps other people's bluffs")
        await mei.click("Lobby and rules")
        await mei.see("Rules of this table", "★1", "Goes first")
        await mei.press("enter")
        assert bo.view.phase is Phase.OVER
        await mei.click("Last game")
        await mei.click("Replay")
        await mei.see("Turn 1 of 2")
        await mei.press("escape")
        await mei.see("Best dish")


async def test_the_recap_stays_while_the_owner_changes_the_seats():
    evening = Evening()
    mei = evening.join("Mei")
    async with sitting(evening.link("Bo")) as bo:
        await bo.finish(evening)
        evening.join("Ana")
        mei.ask(wire.MoveSeat("Ana", 0))
        await bo.see("Wins  Ana ★0  Mei ★1", "Best dish")


async def test_someone_who_arrives_after_a_game_gets_the_lobby_and_no_record():
    evening, _link, _bo = table_for_two()
    evening.play()
    async with sitting(evening.link("Ana")) as ana:
        await ana.see("Ana (you)")
    assert records.paths() == []


async def test_a_deal_closes_whatever_is_open_and_an_early_end_is_explained():
    evening = Evening()
    mei = evening.join("Mei")
    async with sitting(evening.link("Bo")) as bo:
        await bo.click("Settings")
        await bo.press("question_mark")
        await bo.see("Copies")
        evening.deal()
        await bo.at_table()
        assert len(bo.app.screen_stack) == 2
        mei.ask(wire.Abandon())
        await bo.see("The owner ended the game early.", "Seats")


async def test_old_screens_are_let_go():
    evening, link, _bo = table_for_two()
    async with sitting(link) as mei:
        for _ in range(5):
            await mei.finish(evening)
        await mei.pilot.pause()
        gc.collect()
        screens = [o for o in gc.get_objects() if isinstance(o, Page | TableScreen)]
        ours = [s for s in screens if getattr(s, "sitting", None) is mei.app.stay.sitting]
        assert len(ours) <= 3
        assert len(mei.app.stay.sitting.listeners) == 2


async def test_a_small_terminal_says_so_and_the_game_goes_on_beneath():
    evening, link, _bo = table_for_two()
    async with sitting(link) as mei:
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


async def test_quitting_says_goodbye():
    _evening, link, bo = table_for_two()
    async with sitting(link) as mei:
        await mei.press("ctrl+c")
        await mei.ended()
    assert [player.name for player in bo.view.players] == ["Bo"]
    assert not mei.app.failure


@pytest.mark.parametrize(("answer", "closes"), [("Close it", True), ("Leave it", False)])
async def test_the_hosting_player_is_asked_whether_to_close(answer, closes):
    _evening, link, _bo = table_for_two()
    async with sitting(link, hosting=True) as mei:
        stay = mei.app.stay
        await mei.press("ctrl+q", "enter", "enter")  # The safe answer is chosen: stay.
        await mei.see("Seats")
        assert link.sent == []
        await mei.press("ctrl+q")
        await mei.click(answer)
        await mei.ended()
    assert (stay.close_table, link.sent) == (closes, [wire.Leave()])


async def test_a_hosting_player_who_is_alone_closes_without_a_question():
    async with sitting(Evening().link("Mei"), hosting=True) as mei:
        stay = mei.app.stay
        await mei.press("ctrl+q")
        await mei.ended()
    assert stay.close_table


async def test_being_removed_ends_the_app_with_the_reason():
    evening = Evening()
    mei = evening.join("Mei")
    async with sitting(evening.link("Bo")) as bo:
        mei.ask(wire.Kick("Bo"))
        await bo.ended()
    assert bo.app.failure == "The table's owner removed you."


async def test_a_lesson_has_its_own_table_and_leaves_no_record():
    evening, link, _bo = table_for_two()
    evening.deal()

    class Lesson(Screen):
        def compose(self):
            yield Static("A lesson")

    app = lesson_app(link, Preferences(), lambda sitting, prefs: Lesson())
    async with running(app) as mei:
        await mei.see("A lesson")
        evening.play()
        await mei.until(lambda: app.stay.sitting.record)
        app.screen.post_message(TableScreen.Finished())
        await mei.ended()
    assert records.paths() == []


async def test_the_language_switches_live_and_is_remembered():
    async with sitting(Evening().link("Mei")) as mei:
        await mei.press("slash", "f3")
        await mei.see("大廳", "本桌規則")
        assert "Say something" not in mei.text
        assert settings.load().language == "zh-TW"
        await mei.click("English")
        await mei.see("Lobby")


async def test_the_first_run_asks_for_a_name_and_the_menu_gives_a_command():
    chosen = []
    async with running(menu_app(Preferences(), True, chosen)) as guest:
        await guest.see("Your name")
        await guest.press("space", "enter")
        await guest.see("at least one visible character")
        await guest.press("小", "林", "enter")
        await guest.see("Hello, 小林")
        await guest.press("enter")
        await guest.ended()
    assert (chosen, settings.load().name) == (["host", "--resume"], "小林")


async def test_settings_show_at_once_and_spare_what_another_window_saved():
    async with running(menu_app(Preferences(name="Mei"), False, [])) as mei:
        await mei.click("Settings")
        settings.save(Preferences(name="Other"))
        for control in ("Theme", "Sound", "Motion", "ASCII only"):
            await mei.click(control)
        await mei.see("+- Settings -")
        assert (mei.app.current_theme.dark, mei.app.animation_level) == (False, "none")
    assert settings.load() == Preferences("Other", "auto", "light", False, False, True)


async def test_a_setting_that_cannot_be_stored_still_holds_and_says_so(home):
    home.mkdir()
    settings.path().write_text("version = 99\n")
    async with running(menu_app(Preferences(name="Mei"), False, [])) as mei:
        await mei.click("Settings")
        await mei.click("Sound")
        await mei.see("[ ] Sound", "newer")
    assert settings.path().read_text() == "version = 99\n"


@pytest.mark.parametrize("encoding", ["ascii", "cp950", "cp437"])
async def test_a_narrow_encoding_gets_only_what_it_can_show(monkeypatch, encoding):
    monkeypatch.setattr(sys, "__stderr__", io.TextIOWrapper(io.BytesIO(), encoding))
    evening = Evening()
    link = evening.link("Zoë")
    evening.join("小林🌶")
    async with sitting(link) as zoe:
        shown = [zoe.text]
        evening.deal()
        await zoe.at_table()
        await zoe.see("Zo")
        shown.append(zoe.text)
        evening.play()
        await zoe.until(lambda: zoe.app.stay.sitting.record)
        zoe.app.stay.game_seen()
        await zoe.see("Best dish")
        shown.append(zoe.text)
    assert all(text.encode(encoding) for text in shown)
    assert ("小林" in shown[0]) == (encoding == "cp950")
    assert {len(row.encode(encoding)) for row in shown[0].split("\n")[1:18]} == {80}


async def test_no_color_means_none_and_the_cursor_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with sitting(Evening().link("Mei")) as mei:
        segments = [segment for strip in mei.strips() for segment in strip if segment.style]
        colours = {c for s in segments for c in (s.style.color, s.style.bgcolor) if c}
        assert all(colour.is_default for colour in colours)
        assert "[S Start the game]" in [s.text for s in segments if s.style.reverse]


async def test_the_help_panel_scrolls_in_a_low_space():
    evening, link, _bo = table_for_two()

    class Low(Screen):
        def compose(self):
            yield HelpPanel([("X", "Does a thing.")])

        def on_mount(self):
            self.query_one(HelpPanel).styles.height = 8

    evening.deal()
    async with running(lesson_app(link, Preferences(), lambda *_args: Low())) as mei:
        await mei.see("Noodles")
        assert "draw 4" not in mei.text
        await mei.click("↓ more")
        await mei.see("draw 4")
        await mei.press("left")
        await mei.see("Does a thing.")
