"""People sit down, stand up and take one another's places."""

import pytest
import trio

from stirfry.protocol.messages import Challenge
from tests.server.rig import QUICK, deal_to, discard, end_turn, win

pytestmark = pytest.mark.trio


async def test_a_player_stands_up_at_once_between_games(rig, autojump_clock):
    table = rig()
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await bo.send("sit", on=False)
    assert (ana.column("name"), ana.room["watchers"], bo.seated) == (["Ana"], ["Bo"], False)
    assert ana.events("stood_up") == [{"type": "stood_up", "name": "Bo"}]
    await ana.send("chat", text="hi")
    await bo.send("sit", on=True)
    await ana.send("chat", text="again")
    await trio.sleep(1)
    assert ([e["text"] for e in bo.events("said")], bo.view["seat"]) == (["hi", "again"], 1)


async def test_a_player_stands_up_when_the_game_ends_unless_they_think_again(rig, autojump_clock):
    ana, bo, cho = await rig(**QUICK).game("Ana", "Bo", "Cho")
    for client, on in ((bo, False), (cho, False), (cho, True)):
        await client.send("sit", on=on)
    assert ana.column("leaving") == [None, True, None]
    assert await cho.refusal("sit", on=True) == ("illegal", "seated")
    await win(ana)
    assert (ana.column("name"), bo.seated) == (["Ana", "Cho"], False)
    assert [(r["names"], r["seat"]) for r in bo.all("record")] == [(["Ana", "Bo", "Cho"], 1)]


async def test_the_host_sits_out_and_still_runs_the_table(rig, autojump_clock):
    table = rig()
    ana, bo, cho = [await table.join(name) for name in ("Ana", "Bo", "Cho")]
    await ana.send("sit", on=False)
    assert (bo.room["owner"], bo.view.get("owner")) == ("Ana", None)
    assert await bo.refusal("start") == ("not_owner", "not_owner")
    for request in ("start", "pause", "go_on"):
        await ana.send(request)
    await trio.sleep(1)
    assert (cho.view["phase"], cho.view.get("pause"), ana.view["hand"]) == ("act", None, [])
    await ana.hang_up()
    assert (cho.room["owner"], cho.view["owner"]) == ("Bo", 0)
    await table.back(ana)
    assert cho.room["owner"] == "Ana"


async def test_at_a_deal_the_queue_takes_the_bots_seats(rig, autojump_clock):
    table = rig()
    ana = await table.join("Ana")
    table.table.add_bots(4, "easy")
    fay, _ = await table.queued("Fay"), await table.queued("Gus")
    assert not fay.seated
    await ana.send("start")
    assert ana.column("name") == ["Ana", "Basil", "Pepper", "Gus", "Fay"]
    assert (len(fay.view["hand"]), len(fay.all("welcome"))) == (
        4 if fay.view["active"] == 4 else 3,
        2,
    )
    assert [bot.closed for bot in table.bots] == [False, False, True, True]


async def test_last_place_makes_way(rig, autojump_clock):
    table = rig(**QUICK, rotate=False)
    ana, bo, *_ = await table.game("Ana", "Bo", "Cho", "Dee", "Eve")
    fay = await table.queued("Fay")
    assert await ana.refusal("make_way") == ("illegal", "playing")
    await win(ana)
    assert (ana.room["queue"], ana.room["last_place"]) == (["Fay"], "Bo")
    await ana.send("make_way")
    assert (fay.view["seat"], bo.room["unseated"], bo.room["queued"]) == (1, "made_way", 1)
    assert "last_place" not in ana.room
    assert await ana.refusal("make_way") == ("illegal", "no_queue")
    await deal_to(table, ana, ana)
    await win(ana)
    await ana.send("make_way")
    assert (bo.seated, fay.seated) == (True, False)
    for expected in ("made_way", None):
        await deal_to(table, ana, ana)
        await win(ana)
        assert fay.room.get("unseated") == expected


async def test_nobody_makes_way_while_a_bot_can(rig, autojump_clock):
    table = rig(**QUICK, rotate=False)
    ana, *_ = [await table.join(name) for name in ("Ana", "Bo", "Cho", "Dee")]
    await ana.send("add_bot", level="easy")
    await deal_to(table, ana, ana)
    await table.queued("Fay")
    await win(ana)
    assert "last_place" not in ana.room


async def test_a_watcher_takes_a_bots_hand_in_mid_game(rig, autojump_clock):
    table = rig()
    ana = await table.join("Ana")
    await ana.send("add_bot", level="easy")
    await deal_to(table, ana, ana)
    await discard(ana)
    fay = await table.join("Fay", watch=True)
    await fay.send("ask_seat", name="Basil")
    await ana.send("answer_seat", name="Fay", approve=True)
    (bot,) = table.bots
    assert (fay.view["hand"], bot.closed) == (list(bot.heard[-1].view.hand), True)
    assert (ana.column("name"), ana.column("bot")) == (["Ana", "Fay"], [None, None])
    await fay.move("challenge")
    assert ana.events("tasted")[0]["seat"] == 1


async def test_a_bots_undecided_taste_is_not_the_newcomers(rig, autojump_clock):
    table = rig()
    ana, _ = await table.join("Ana"), await table.join("Far", delay=0.1)
    await ana.send("add_bot", level="easy")
    await deal_to(table, ana, ana)
    fay = await table.join("Fay", watch=True)
    await fay.send("ask_seat", name="Basil")
    await discard(ana)
    table.bots[0].answer(Challenge(ana.view["rev"]))
    await ana.send("answer_seat", name="Fay", approve=True)
    await trio.sleep(1)
    assert (ana.events("tasted"), fay.view["window"]["waiting"]) == ([], [1, 2])


async def test_a_substitute_plays_under_their_own_name_and_the_other_keeps_their_wins(
    rig, autojump_clock
):
    table = rig(**QUICK)
    ana, bo, cho = [await table.join(name) for name in ("Ana", "Bo", "Cho")]
    await deal_to(table, ana, bo)
    await win(bo)
    await deal_to(table, ana, bo)
    await bo.hang_up()
    fay = await table.join("Fay", watch=True)
    await fay.send("ask_seat", name="Bo")
    await ana.send("answer_seat", name="Fay", approve=True)
    assert cho.events("took_seat") == [{"type": "took_seat", "name": "Fay", "seat_of": "Bo"}]
    bo = await table.back(bo)
    assert (bo.room["you"], bo.room["unseated"], bo.view["hand"]) == ("Bo", "replaced", [])
    await win(fay)
    await bo.send("sit", on=True)
    assert cho.wins == {"Ana": 0, "Fay": 1, "Cho": 0, "Bo": 1}


async def test_a_request_outlasts_a_reload_and_ends_when_the_player_returns(rig, autojump_clock):
    table = rig()
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    await end_turn(ana)
    await bo.hang_up()
    fay = await table.join("Fay", watch=True)
    await fay.send("ask_seat", name="Bo")
    await fay.hang_up()
    assert await ana.refusal("answer_seat", name="Fay", approve=True) == ("illegal", "nobody")
    await table.back(fay)
    await trio.sleep(1.1)
    assert ana.room["requests"] == [{"name": "Fay", "seat_of": "Bo"}]
    await table.back(bo)
    assert "requests" not in ana.room


@pytest.mark.parametrize("how", [{"type": "sit", "on": True}, {"type": "auto_pass", "on": False}])
async def test_coming_back_from_a_stand_in_does_not_cancel_standing_up(rig, autojump_clock, how):
    ana, bo, _ = await rig().game("Ana", "Bo", "Cho")
    await bo.send("sit", on=False)
    await ana.send("stand_in", name="Bo")
    await bo.send(**how)
    assert (ana.column("bot")[1], ana.column("leaving")[1]) == (None, True)


async def test_a_bot_makes_room_for_a_newcomer_before_an_absent_person(rig, autojump_clock):
    table = rig()
    ana, bo, *_ = [await table.join(name) for name in ("Ana", "Bo", "Cho", "Dee")]
    await ana.send("add_bot", level="easy")
    await bo.hang_up()
    assert (await table.join("Fay")).column("name") == ["Ana", "Bo", "Cho", "Dee", "Fay"]


@pytest.mark.parametrize("away_for", [5, 300])
async def test_the_owner_is_told_once_of_a_queued_guest_who_is_away(rig, autojump_clock, away_for):
    table = rig(**QUICK)
    ana, _ = await table.game("Ana", "Bo")
    fay = await table.queued("Fay")
    await fay.hang_up()
    await trio.sleep(away_for)
    await win(ana)
    assert ana.room["queued_away"] == ["Fay"]
    await deal_to(table, ana, ana)
    assert ana.events("presence")[-1] == {
        "type": "presence",
        "name": "Fay",
        "change": "left",
        "why": "missed_deal",
    }
    await trio.sleep(31)
    assert "queued_away" not in ana.room
    fay = await table.back(fay)
    assert (fay.room["unseated"], fay.room["queued"]) == ("missed_deal", 1)
