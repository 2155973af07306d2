"""A finished game is never taken away from a page, and can be replayed there."""

import pytest
import trio

from tests.server.rig import QUICK, deal_to, discard, win, wins
from tests.server.test_pages import open_page, shown

pytestmark = pytest.mark.trio


async def look(page, panel):
    await page.send("display", language="en", panel=panel)
    await trio.sleep(5)
    return shown(page)["panel"]


async def two_games(table):
    ann, page = await table.join("Ann"), await open_page(table, "Bo")
    await wins(table, ann, ann, ann)
    return ann, page


async def test_a_reload_after_a_change_of_seats_still_has_the_recap(rig, autojump_clock):
    table = rig(**QUICK)
    _ann, page = await two_games(table)
    await table.join("Cy")
    again = await open_page(table, "Bo", token=page.token, last_record=True)
    await trio.sleep(5)
    lobby = shown(again)["scene"]["lobby"]
    assert lobby["played"] and "wins!" in lobby["recap"][0]["text"]
    assert "going over" not in str(lobby["recap"])


async def test_each_kept_game_opens_with_its_review_during_the_next(rig, autojump_clock):
    table = rig(**QUICK, window=30)
    ann, page = await two_games(table)
    await deal_to(table, ann, ann)
    rows = (await look(page, "games"))["blocks"][0]["blocks"][0]["entries"]
    names = {row["actions"][0]["opens"] for row in rows}
    assert len(names) == 2
    for name in names:
        panel = await look(page, name)
        assert panel["whole"] and "wins!" in panel["blocks"][0]["text"]
        assert "'coach'" in str(panel) and "going over" not in str(panel)
    await discard(ann)
    assert not shown(page)["panel"].get("whole")  # Taste must be in view.
    assert "no longer keeps" in str(await look(page, "replay gone"))


async def test_quick_taps_in_a_replay_all_count(rig, autojump_clock):
    table = rig(**QUICK)
    _ann, page = await two_games(table)
    opens = shown(page)["scene"]["lobby"]["recap"][1]["actions"][0]["opens"]
    assert (await look(page, opens))["blocks"][0]["note"].startswith("1/")
    for to in ("next", "next", "next", "last"):
        await page.send("seek", to=to)
    await trio.sleep(1)
    step = shown(page)["panel"]["blocks"][0]
    assert step["note"].startswith("3/") and "cooked" in step["blocks"][1]["text"]


async def test_a_replay_shows_no_card_that_the_table_kept_secret(rig, autojump_clock):
    table = rig(**QUICK, reveal=False)
    ann, _bo = await table.game("Ann", "Bo")
    page = await open_page(table, "Cy", watch=True)
    await win(ann)
    await trio.sleep(1)
    opens = shown(page)["scene"]["lobby"]["recap"][1]["actions"][0]["opens"]
    hands = (await look(page, opens))["blocks"][0]["blocks"][0]["hands"]
    assert [(hand.get("cards"), hand["face_down"]) for hand in hands] == [(None, 3)] * 2
