"""A page's private screen: the lesson, which keeps a guest's place and gives way to the deal."""

import pytest
import trio

from stirfry.client.present.lesson import STEPS
from stirfry.server.table.people import MAX_LEARNERS
from tests.server.rig import QUICK, win
from tests.server.test_pages import game, open_page, redraws, shown, start

pytestmark = pytest.mark.trio


def guide(page):
    return shown(page)["scene"].get("guide")


async def send(page, kind, **fields):
    await page.send(kind, **fields)
    await trio.sleep(0.1)


async def learner(table, name, **fields):
    page = await open_page(table, name, **fields)
    await send(page, "step_aside", name="lesson")
    return page


async def do_as_told(page):
    cues = {cue["when"]: cue.get("press") for cue in guide(page)["cues"]}
    action, rev = cues.get("claim") or cues["ready"], game(page)["rev"]
    if action in ("taste", "pass"):
        await send(page, "challenge" if action == "taste" else "pass", rev=rev)
    else:
        await send(page, "choose", rev=rev, action=action, cards=guide(page).get("cards", []))


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_the_cues_win_the_lesson_and_every_wrong_move_is_turned_back(
    rig, autojump_clock, language
):
    table = rig()
    ann, page = await table.join("Ann"), await learner(table, "Bo", language=language)
    assert ann.room["learning"] == ["Bo"]
    for _step in STEPS:
        title, rev = guide(page)["title"], game(page)["rev"]
        await send(page, "cook", rev=rev, cards=["soy"])
        assert guide(page)["title"] == title and guide(page)["prompt"]
        assert game(page)["rev"] != rev  # So the page lets the learner try again.
        await do_as_told(page)
        assert guide(page)["title"] != title and not guide(page).get("prompt")
    assert [seat["score"] for seat in game(page)["seats"]] == [50, 15]
    await send(page, "step_aside")
    assert guide(page) is None and shown(page)["scene"]["lobby"]
    assert "learning" not in ann.room and not ann.events("cooked") and not page.all("refused")
    assert [player["name"] for player in ann.view["players"]] == ["Ann", "Bo"]


async def test_the_deal_takes_over_and_a_late_tap_is_no_move_in_the_real_game(rig, autojump_clock):
    table = rig()
    page, bo = await learner(table, "Ann"), await table.join("Bo")
    rev = game(page)["rev"]
    await start(page)
    assert guide(page) is None and game(page)["my_turn"]
    assert [each["log"] for each in redraws(page) if "log" in each][-1] == []
    real = bo.view["rev"]
    await send(page, "choose", rev=rev, action="end")
    await send(page, "end_turn", rev=rev)
    assert bo.view["rev"] == real and "learning" not in bo.room
    assert await page.refusal("step_aside", name="lesson") == ("illegal", "dealt_in")


async def test_someone_in_the_queue_learns_during_a_game_until_they_are_dealt_in(
    rig, autojump_clock
):
    table = rig(**QUICK)
    ann, _bo = await table.game("Ann", "Bo")
    page = await learner(table, "Cy", watch=True)
    await send(page, "sit", on=True)
    assert ann.room["queue"] == ann.room["learning"] == ["Cy"]
    await ann.send("chat", text="Hello")
    await win(ann)
    await trio.sleep(1)
    news = [told for each in redraws(page) for told in each.get("news") or ()]
    assert "Hello" in str(news) and "won" not in {told["kind"] for told in news}
    assert guide(page)
    await ann.send("start")
    assert guide(page) is None and len(game(page)["seats"]) == 3


async def test_a_new_connection_goes_on_at_the_same_step(rig, autojump_clock):
    table = rig()
    page = await learner(table, "Ann")
    for _ in range(6):
        await do_as_told(page)
    again = await open_page(table, "Ann", token=page.token)
    await trio.sleep(0.2)
    assert guide(again)["text"] == guide(page)["text"]
    assert game(again)["claimed"] and game(again)["hand"] == game(page)["hand"]


async def test_the_thirteenth_learner_is_told_the_limit(rig, autojump_clock):
    table = rig()
    pages = [await learner(table, f"P{n}", watch=True) for n in range(MAX_LEARNERS + 1)]
    assert all(map(guide, pages[:12])) and guide(pages[12]) is None
    assert "Twelve" in pages[12].all("refused")[0]["text"]
    await send(pages[0], "step_aside")
    await send(pages[12], "step_aside", name="lesson")
    assert guide(pages[12])


@pytest.mark.parametrize("guard", ["password", "locked"])
async def test_whoever_is_not_let_in_gets_no_lesson(rig, autojump_clock, guard):
    table = rig(**{guard: "wok" if guard == "password" else True})
    page = await open_page(table, "Mal", watch=True)
    assert page.all("refused")[0]["code"] == guard and page.ended
    early = table.connect()
    await early.send("display", language="en")
    await early.refusal("step_aside", name="lesson")
    assert not page.all("short") and not early.all("short")
