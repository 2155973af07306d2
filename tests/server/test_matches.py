"""What a table adds to single games: the match, the standings, the big screen, hints and talk."""

import pytest
import trio

from stirfry.protocol.messages import Chat, Cook
from stirfry.protocol.talk import LINES
from tests.server.rig import QUICK, deal_to, discard, settle, win, wins

pytestmark = pytest.mark.trio


def standings(client):
    return [(row["name"], row["wins"]) for row in client.room["evening"]["standings"]]


async def test_the_first_to_so_many_wins_takes_the_match_and_a_new_one_begins(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, ana)
    await ana.send("configure", match=2)
    await wins(table, ana, ana, bo)
    assert (bo.events("match_won"), standings(bo)) == ([], [("Ana", 1), ("Bo", 1)])
    await wins(table, ana, bo)
    assert bo.all("update")[-1]["events"][-1] == {"type": "match_won", "names": ["Bo"]}
    table = table.resumed()
    ana, bo = await table.back(ana), await table.back(bo)
    assert (bo.room["match_winners"], standings(bo)) == (["Bo"], [("Bo", 2), ("Ana", 1)])
    await wins(table, ana, ana)
    assert (bo.room.get("match_winners"), standings(bo)) == (None, [("Ana", 1), ("Bo", 0)])
    assert bo.wins == {"Ana": 3, "Bo": 2}
    table.table.close(table.table.setup.key)
    await settle()
    assert (standings(bo), bo.code) == ([("Ana", 1), ("Bo", 0)], "closed")


@pytest.mark.parametrize(("goal", "kept"), [(5, 2), (2, 0)])
async def test_a_match_can_be_made_longer_but_not_won_by_shortening_it(
    rig, autojump_clock, goal, kept
):
    table = rig(match=3, **QUICK)
    ana, _ = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, ana, ana)
    await ana.send("configure", match=goal)
    assert (standings(ana)[0], ana.room.get("match_winners")) == (("Ana", kept), None)
    for wrong in (-1, 100):
        assert await ana.refusal("configure", match=wrong) == ("illegal", "bad_match")


@pytest.mark.parametrize("reveal", [True, False])
async def test_awards_survive_a_resume_and_keep_secret_bluffs_secret(rig, autojump_clock, reveal):
    table = rig(cards="noodles soy ginger  noodles soy soy  onion pork", target=4, reveal=reveal)
    ana, bo = await table.game("Ana", "Bo")
    await ana.move("discard_protein", card="onion", claim="shrimp")
    await bo.move("pass")
    assert "evening" not in bo.room
    await win(ana)
    awards = (await table.resumed().back(bo)).room["evening"]["awards"]
    liar, dish = ("liar", ["Ana"], 1), ("dish", ["Ana"], 6)
    expected = [liar, dish] if reveal else [dish]
    assert [(award["kind"], award["names"], award["number"]) for award in awards] == expected


async def test_a_persons_taste_is_timed(rig, autojump_clock):
    ana, bo = await rig().game("Ana", "Bo")
    await discard(ana)
    await trio.sleep(0.75)
    await bo.move("challenge")
    assert ana.events("tasted")[0]["ms"] == 750


async def test_the_big_screen_sees_what_a_watcher_sees_and_is_nobody(rig, autojump_clock):
    table = rig(password="wok", **QUICK)
    assert (await table.join("", screen=True)).code == "password"
    screen = await table.join("", screen=True, password="wok")
    assert (table.table.attended, table.table.setup.people) == (False, ())
    kai = await table.join("Kai", watch=True, password="wok")
    ana, _ = [await table.join(name, password="wok") for name in ("Ana", "Bo")]
    await deal_to(table, ana, ana)
    await win(ana)
    await trio.sleep(1)
    for request in ({"type": "sit", "on": True}, {"type": "chat", "text": "hi"}, {"type": "nudge"}):
        assert await screen.refusal(**request) == ("illegal", "screen")
    assert (screen.view, screen.all("record")) == (kai.view, kai.all("record"))
    assert screen.room | {"you": "Kai"} == kai.room
    assert (ana.room["watching"], ana.room["watchers"]) == (1, ["Kai"])
    assert ana.room["big_screen"]
    table.table.close(table.table.setup.key)
    await settle()
    assert screen.code == "closed"


async def test_a_big_screen_rescues_nothing(rig, autojump_clock):
    table = rig()
    screen = await table.join("", screen=True)
    for player in await table.game("Ana", "Bo"):
        await player.hang_up()
    await trio.sleep(60)
    assert ("rescuer" in screen.room, (await screen.refusal("abandon"))[0]) == (False, "not_owner")


async def test_a_hint_goes_to_the_one_who_asked_while_hints_are_on(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    await ana.send("ask_hint")
    ((hint,), others) = ana.all("hint"), bo.all("hint")
    assert (hint["rev"], hint["advice"][0]["kind"], others) == (ana.view["rev"], "dish", [])
    assert await (await table.join("Kai", watch=True)).refusal("ask_hint") == (
        "illegal",
        "watching",
    )
    await ana.send("configure", hints=False)
    assert await ana.refusal("ask_hint") == ("illegal", "no_hints")


async def test_only_a_seats_own_bot_says_its_lines_and_the_owner_can_stop_it(rig, autojump_clock):
    table = rig()
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await ana.send("add_bot", level="easy")
    await ana.send("start")
    await ana.send("stand_in", name="Bo")
    line = next(iter(LINES))
    await bo.send("chat", text="", taunt=line)
    for talk in (True, False):
        await ana.send("configure", talk=talk, pace="quick")
        for bot in table.bots:
            bot.answer(Chat("", line))
    await settle()
    assert ana.events("said") == [
        {"type": "said", "name": "Basil", "text": LINES[line], "taunt": line}
    ]
    assert table.bots[0].heard[-1].view.rev == ana.view["rev"]
    assert [m.room for m in table.bots[0].heard if m.room][-1].settings.pace == "quick"


async def test_three_wins_running_bring_the_offer_of_the_next_level(rig, autojump_clock):
    table = rig(**QUICK)
    ana = await table.join("Ana")
    await ana.send("add_bot", level="normal")
    await wins(table, ana, ana, ana)
    await deal_to(table, ana, "Basil")
    table.bots[0].answer(Cook(ana.view["rev"], table.bots[0].heard[-1].view.best_dish()))
    await wins(table, ana, ana, ana)
    assert "offer" not in ana.room
    await wins(table, ana, ana)
    assert ana.room["offer"] == {"name": "Ana", "level": "sharp"}
    await ana.send("configure", bot_level="sharp")
    assert (ana.column("bot"), ana.wins) == ([None, "sharp"], {"Ana": 5, "Basil": 1})
    assert ("offer" in ana.room, [bot.closed for bot in table.bots]) == (False, [True, False])
    await wins(table, ana, ana)
    assert ("offer" in ana.room, ana.all("record")[-1]["bots"]) == (False, [None, "sharp"])
