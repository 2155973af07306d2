"""A page is sent scenes in place of the table's messages. Nobody else is."""

import msgpack
import pytest
import trio

from stirfry.client.web import reader
from tests.server.rig import QUICK, discard, win

pytestmark = pytest.mark.trio


def changed(old, changes):
    if not isinstance(changes, dict) or "type" in changes:
        return changes
    if "#" in changes:
        old = [*old, *[None] * changes["#"]][: changes["#"]]
        return [
            changed(item, changes[str(n)]) if str(n) in changes else item
            for n, item in enumerate(old)
        ]
    return (old or {}) | {key: changed((old or {}).get(key), each) for key, each in changes.items()}


def redraws(page):
    words = []

    def spelled(value):
        if isinstance(value, dict):
            return {words[ord(key)]: spelled(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(spelled, value))
        return words[~value] if isinstance(value, int) and value < 0 else value

    for frame in page.all("short"):
        words += frame["words"]
        yield spelled(frame["body"])


def last(page):
    return list(redraws(page))[-1]


def shown(page):
    whole = None
    for redraw in redraws(page):
        whole = changed(whole, redraw["changes"])
    return whole


def game(page):
    return shown(page)["scene"]["game"]


async def open_page(table, name, language="en", **fields):
    page = table.connect()
    await page.send("display", language=language)
    await page.send("hello", versions=[1], name=name, **fields)
    return page


async def start(owner):
    await owner.send("configure", first="Ann")
    await owner.send("start")


async def test_a_page_gets_only_what_changed_and_no_message_of_the_wire(rig, autojump_clock):
    table = rig()
    ann, page = await table.join("Ann"), await open_page(table, "Bo")
    await start(ann)
    await discard(ann)
    assert game(page)["prompt"]["line"] == "Do you believe it?"
    await ann.send("ready", on=False)
    await ann.send("chat", text="Trust me")
    assert last(page)["changes"] == {}
    assert last(page)["news"][0]["text"] == "Trust me"
    assert {message["type"] for message in page.heard} == {"welcome", "short"}
    assert ann.all("short") == []
    assert await ann.refusal("display", language="en") == ("unknown", "unknown")


async def test_readers_of_both_languages_share_a_table_and_can_switch(rig, autojump_clock):
    table = rig()
    ann = await table.join("Ann")
    bo, cy = [await open_page(table, *each) for each in (("Bo", "en"), ("Cy", "zh-TW"))]
    await start(ann)
    await discard(ann)
    assert [game(page)["claimed"]["word"] for page in (bo, cy)] == ["Shrimp", "蝦仁"]
    await cy.send("display", language="en")
    assert game(cy)["claimed"]["word"] == "Shrimp"
    assert "claimed Shrimp" in last(cy)["log"][-1]["text"]
    assert "news" not in last(cy)  # The claim's clock does not start again.
    await bo.send("display", language="no such")
    assert game(bo)["claimed"]["word"] == "Shrimp"


async def test_the_seats_are_told_before_a_watching_page(rig, autojump_clock):
    table = rig()
    ann, bo = await table.join("Ann"), await open_page(table, "Bo")
    await start(ann)
    page = await open_page(table, "Cy", watch=True)
    await trio.sleep(2)
    await discard(ann)
    assert "claimed" in game(bo) and "claimed" not in game(page)
    await trio.sleep(0.2)
    assert game(page)["claimed"]["claim"] == "shrimp"


async def test_a_pick_becomes_a_move_and_a_false_one_is_refused(rig, autojump_clock):
    table = rig(**QUICK)
    page, bo = await open_page(table, "Ann"), await table.join("Bo")
    await start(page)
    rev, dish = game(page)["rev"], ["noodles", "soy", "ginger"]
    for wrong in ({"rev": rev - 1}, {"cards": ["pork"] * 2}, {"action": "claim-soy"}):
        await page.refusal("choose", **{"rev": rev, "action": "keep", "cards": dish} | wrong)
    await page.send("choose", rev=rev, action="cook", cards=dish)
    assert bo.events("won")
    assert shown(page)["scene"]["lobby"]["recap"][0]["text"] == "You win!"


async def test_the_size_of_a_turn_does_not_tell_a_good_hand_from_a_bad_one(rig, autojump_clock):
    sizes = []
    for hand in ("soy soy mushrooms", "noodles ginger shrimp", "noodles pork chicken"):
        table = rig(cards=f"{hand} noodles noodles onion onion")
        page, _bo = await open_page(table, "Ann"), await table.join("Bo")
        await start(page)
        sizes.append(len(msgpack.packb(page.heard[-1])))
    assert (
        max(sizes) - min(sizes) < 48
    )  # The cards' names differ by this much, which the seal hides.


async def test_a_watching_page_sees_the_win_though_the_seats_change_at_once(rig, autojump_clock):
    table = rig(**QUICK)
    ann, bo = await table.game("Ann", "Bo")
    page = await open_page(table, "Cy", watch=True)
    await bo.send("sit", on=False)
    await win(ann)
    await trio.sleep(1)
    assert "'kind': 'win'" in str(list(redraws(page)))
    assert shown(page)["scene"]["game"] is None


async def test_a_fault_in_one_pages_scene_ends_only_that_connection(
    rig, autojump_clock, monkeypatch
):
    table, faults = rig(), []
    serve = table.door.serve

    async def serve_safely(*args):
        try:
            await serve(*args)
        except ZeroDivisionError as fault:
            faults.append(fault)

    table.door.serve = serve_safely
    ann, page, cy = await table.join("Ann"), await open_page(table, "Bo"), await table.join("Cy")
    monkeypatch.setattr(reader, "present", lambda *_: 1 / 0)
    await start(ann)
    await trio.sleep(3)
    assert page.ended and len(faults) == 1
    assert cy.view["phase"] == "act"
