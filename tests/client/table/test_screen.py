"""The screen inside the real app frame: focus, widgets, the terminal."""

from contextlib import asynccontextmanager

import pyte
import pytest

from stirfry.client.ui.ink import plain
from stirfry.client.ui.table.screen import TableScreen
from stirfry.protocol.messages import TAUNTS, Challenge, Chat, Cook, Pass
from tests.client.table.rig import TWELVE, Host, TableApp, cards

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def seated(host, size=(80, 24), **prefs):
    app = TableApp(host, **prefs)
    async with app.run_test(size=size) as pilot:
        await until(pilot, lambda: app.screen is app.table and "STIR FRY" in app.text)
        yield app, pilot


async def until(pilot, condition):
    for _ in range(500):
        if condition():
            return
        await pilot.pause(0.01)
    raise AssertionError(pilot.app.text)


async def open_window(host, pilot):
    host.claim("soy", "shrimp")
    await until(pilot, lambda: "TASTE" in pilot.app.text)
    host.time += 1


def find(app, tap):
    cells = ((x, y) for y in range(app.size.height) for x in range(app.size.width))
    return next(cell for cell in cells if app.table.tap_at(*cell) == tap)


@pytest.mark.parametrize(
    ("key", "answer"), [("ctrl+t", Challenge), ("f2", Challenge), ("ctrl+n", Pass)]
)
async def test_a_window_is_answered_from_chat_and_the_draft_survives(key, answer):
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        await pilot.press("/", "炒", "麵")
        await open_window(host, pilot)
        await pilot.press("space", "e", "/")
        assert host.sent == []
        await pilot.press(key, "escape", "/", "enter")
        assert host.sent == [answer(2), Chat("炒麵 e/")]
        await until(pilot, lambda: "/ Chat" in app.text)


async def test_taunts_take_one_key_or_the_arrows_and_an_unsent_line_is_kept():
    host = Host()
    async with seated(host) as (app, pilot):
        await pilot.press("f4", "/", "up")
        host.online = False
        await pilot.press("enter")
        assert TAUNTS["again"] in app.text
        host.online = True
        await pilot.press("enter")
        assert host.sent == [Chat(TAUNTS[taunt], taunt) for taunt in ("liar", "again")]


async def test_the_mouse_taunts():
    host = Host()
    async with seated(host) as (app, pilot):
        for tap in ("chat", "ouch"):
            await pilot.click(offset=find(app, tap))
        assert host.sent == [Chat(TAUNTS["ouch"], "ouch")]
        await until(pilot, lambda: "/ Chat" in app.text)


async def test_the_recap_waits_for_a_line_of_chat():
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        await pilot.press("/", "g")
        host.cook("noodles soy onion shrimp")
        host.time += 10
        host.tell()
        await pilot.press("g")
        assert app.posted == []
        await pilot.press("enter")
        await until(pilot, lambda: app.posted)
        assert host.sent == [Chat("gg")]


async def test_help_makes_room_for_a_window_which_can_still_be_answered():
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        await pilot.press("?")
        await until(pilot, lambda: "Copies" in app.text)
        assert "Bo's turn." in app.text
        await open_window(host, pilot)
        assert "Copies" in app.text
        await pilot.press("space", "escape")
        assert host.sent == [Pass(2)]
        await until(pilot, lambda: "Copies" not in app.text)


async def test_a_window_behind_the_too_small_notice_is_not_on_screen():
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        await open_window(host, pilot)
        await pilot.resize_terminal(20, 5)
        await until(pilot, lambda: app.screen is not app.table)
        host.time += 2
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: "TASTE" in app.text)
        await pilot.press("ctrl+t")
        assert host.sent == []
        host.time += 1
        await pilot.press("ctrl+t")
        assert host.sent == [Challenge(2)]


async def test_the_mouse_cooks():
    host = Host()
    async with seated(host) as (app, pilot):
        for tap in ("1", "4", "7", "cook", "enter"):
            await pilot.click(offset=find(app, tap))
        assert host.sent == [Cook(1, cards("noodles ginger pork"))]


async def test_the_mouse_tastes_only_by_going_down_afresh():
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        spot = (60, 8)
        await pilot.mouse_down(offset=spot)
        host.claim("soy", "shrimp")
        await until(pilot, lambda: app.table.tap_at(*spot) == "taste")
        host.time += 0.5
        await pilot.mouse_up(offset=spot)
        await pilot.click(offset=spot)
        assert host.sent == []
        host.time += 1
        await pilot.mouse_down(offset=spot)
        assert host.sent == [Challenge(2)]


@pytest.mark.parametrize("sound", [True, False])
async def test_the_bell_and_the_title_call_the_player(sound):
    host = Host(("noodles", "soy"), active=1)
    async with seated(host, sound=sound) as (app, _pilot):
        written = []
        app._driver.write = written.append
        host.end_turn()
        host.tell()
        assert app.bells == sound
        host.end_turn()
        assert written == ["\x1b]2;Your turn - stirfry\x07", "\x1b]2;stirfry\x07"]


async def test_language_theme_and_ascii_switch_live():
    async with seated(Host(TWELVE)) as (app, pilot):
        app.bilingual = True
        await pilot.press("b", "f3")
        await until(pilot, lambda: "炒麵得 24 分" in app.text)
        app.speak("en")
        app.prefer(ascii_only=True)
        await pilot.press("ctrl+l")
        await until(
            pilot, lambda: "Cook for 24" in app.text and app.text.replace("小林", "").isascii()
        )
        assert "?" not in app.text.replace("? Help", "")
        assert app.table.get_style_at(79, 21).bgcolor.name == "#faf5ea"


async def test_the_app_hears_of_the_end_once_and_of_leaving_after_the_question():
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        host.cook("noodles soy onion shrimp")
        await pilot.press("ctrl+c")
        assert app.posted == []
        host.time += 5
        host.tell()
        host.tell()
        await pilot.press("y")
        await until(pilot, lambda: len(app.posted) == 2)
        finished, leaving = app.posted
        assert isinstance(finished, TableScreen.Finished)
        assert leaving.close_table is False
    assert host.sitting.listeners == []


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_patches_add_up_to_the_whole_picture(size):
    host = Host(TWELVE)
    async with seated(host, size) as (app, pilot):
        terminal = pyte.Screen(*size)
        feed = pyte.Stream(terminal).feed
        feed("\x1b[?7l" + "\r\n".join(map(plain, app.table.rows)))
        await pilot.pause()
        app._display = lambda screen, update: update and feed(update.render_segments(app.console))
        for key in (*"1285b", "escape", *"vv3d", "escape", "l", "escape"):
            app.table.controls.key(key)
            app.table.redraw()
            assert terminal.display == list(map(plain, app.table.rows))
        del app._display


async def test_the_prompt_waits_for_no_frame_while_the_player_is_typing():
    host = Host(active=1)
    async with seated(host) as (app, pilot):
        await pilot.press("slash", "h")
        await pilot.pause()
        drawn = []
        app._display = lambda screen, update: drawn.append(update.render_segments(app.console))
        host.claim("soy", "pork")
        del app._display
        assert "TASTE" in "".join(drawn)
        assert app.table.state.guard.rev == host.sitting.view.rev
