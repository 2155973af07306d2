"""One key has one meaning, and a letter followed by Enter never undoes itself."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from stirfry.client import model
from stirfry.client.model.keys import Key, Place, markdown
from stirfry.protocol import messages as wire
from tests.client.rig import Evening, seated

CLIENT = Path(model.__file__).parent.parent
KEY_ARGUMENT = {"Binding": 0, "Entry": 0, "KeyButton": 1, "Answer": 1, "Button": 1, "own_button": 1}


def test_a_letter_has_one_meaning_at_a_table_and_no_screen_has_a_key_twice():
    at_a_table = Counter(key.letter for key in Key if key.letter and key.place != Place.MENU)
    assert set(at_a_table.values()) == {1}
    for place in Place:
        names = Counter(name for key in Key if place in key.place for name in key.names)
        assert set(names.values()) == {1}, place


def test_no_screen_makes_up_a_letter_of_its_own():
    made_up = []
    for path in (*CLIENT.glob("ui/**/*.py"), *CLIENT.glob("model/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", "")
            for key in node.args[KEY_ARGUMENT[name] :][:1] if name in KEY_ARGUMENT else ():
                names = str(key.value).split(",") if isinstance(key, ast.Constant) else ()
                made_up += [
                    (path.name, each) for each in names if len(each) == 1 and each.isalpha()
                ]
    assert made_up == []


def test_the_manuals_list_has_each_key_once():
    rows = Counter(markdown().splitlines())
    assert [key for key in Key if rows[f"| `{key.presses}` | {key.meaning} |"] != 1] == []


@pytest.mark.anyio
async def test_between_games_a_letter_and_enter_do_one_thing():
    evening = Evening()
    mei, link = evening.join("Mei"), evening.link("Bo")
    evening.table.post(web_port=18080)
    async with seated(link) as bo:
        await bo.press("r", "enter", "enter")
        assert mei.view.players[1].ready
        await bo.press("Ｑ", "enter")
        assert bo.app.screen.query_one("QrCode").display
        await bo.press("question_mark", "enter")
        await bo.on("Help")
        await bo.press("escape")
        await bo.on("Lobby")
        mei.ask(wire.Leave())
        await bo.see("S Start")
        await bo.press("m", "enter", "o", "enter", "enter")
        await bo.see("O Unlock")
        await bo.press("u", "enter", "enter", "m")
        await bo.see("Locked: nobody new can join.")
        await bo.see("Take a seat")
        assert link.sent == [wire.Ready(True), wire.Configure(locked=True), wire.Sit(False)]
        await bo.press("u", "enter", "enter")
        await bo.see("Bo (you)")


@pytest.mark.anyio
async def test_in_a_game_enter_leaves_open_what_a_letter_opened():
    evening = Evening()
    link = evening.link("Mei")
    evening.join("Bo")
    evening.deal()
    async with seated(link) as mei:
        await mei.at_table()
        play = mei.app.screen.play
        for key, panel in (("l", "log"), ("m", "menu"), ("question_mark", "help")):
            await mei.press(key, "enter")
            assert play.panel == panel
            await mei.press("escape")
        await mei.press("v", "enter")
        assert play.hidden
