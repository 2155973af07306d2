"""Whoever is idle, gone or unwelcome, somebody can move the table on."""

import pytest
import trio

from stirfry.protocol.messages import EndTurn
from tests.server.rig import QUICK, deal_to, discard, end_turn, win

pytestmark = pytest.mark.trio


async def test_anyone_may_nudge_whom_the_table_waits_for_once_in_ten_seconds(rig, autojump_clock):
    table = rig(window=60)
    ana, bo, cho = await table.game("Ana", "Bo", "Cho")
    kai = await table.join("Kai", watch=True)
    assert await ana.refusal("nudge") == ("illegal", "no_wait")
    await kai.send("nudge")
    await trio.sleep(9.9)
    assert await bo.refusal("nudge") == ("illegal", "just_nudged")
    await trio.sleep(0.1)
    await bo.send("nudge")
    await discard(ana)
    await cho.move("pass")
    await ana.send("nudge")
    nudges = [(event["name"], event["names"]) for event in cho.events("nudged")]
    assert nudges == [("Kai", ["Ana"]), ("Bo", ["Ana"]), ("Ana", ["Bo"])]


async def test_a_nudge_does_not_give_a_challenge_away(rig, autojump_clock):
    ana, bo, _ = await rig().game("Ana", "Bo", "Cho", delays=[0, 0, 0.075])
    await discard(ana)
    await trio.sleep(1)
    await bo.move("challenge")
    await ana.send("nudge")
    assert ana.events("nudged")[0]["names"] == ["Bo", "Cho"]


@pytest.mark.parametrize("stand_ins", [True, False])
async def test_a_bot_plays_for_an_idle_player_until_they_act(rig, autojump_clock, stand_ins):
    table = rig(stand_ins=stand_ins)
    ana, bo = await table.game("Ana", "Bo")
    await end_turn(ana)
    assert await bo.refusal("stand_in", name="Ana") == ("not_owner", "not_owner")
    await ana.send("stand_in", name="Bo")
    assert await ana.refusal("stand_in", name="Bo") == ("illegal", "a_bot")
    (bot,) = table.bots
    assert (ana.column("bot"), ana.column("idle")) == ([None, "normal"], [None, True])
    bot.answer(EndTurn(ana.view["rev"]))
    await bo.send("chat", text="one moment")
    assert (bo.view["phase"], len(bo.view["hand"]), bot.closed) == ("put_back", 4, False)
    await bo.move("put_back", cards=bo.view["hand"][3:])
    assert (ana.column("bot"), ana.view["active"], bot.closed) == ([None, None], 0, True)


async def test_a_request_that_is_refused_leaves_a_stand_in_playing(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    await ana.send("stand_in", name="Ana")
    rev = ana.view["rev"]
    assert (await ana.refusal("end_turn", rev=rev - 1))[0] == "stale"
    assert (await ana.refusal("cook", rev=rev, cards=["pork"] * 3))[0] == "illegal"
    assert (await ana.refusal("challenge", rev=rev))[1] == "no_window"
    assert (bo.column("idle"), table.bots[0].closed) == ([True, None], False)
    await win(ana)
    assert (table.bots[0].closed, "stand_in" in bo.events("cooked")[0]) == (True, False)


async def test_a_stand_in_ends_the_wait_for_someone_who_dropped(rig, autojump_clock):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    await bo.hang_up()
    await ana.send("stand_in", name="Bo")
    assert (ana.view.get("pause"), ana.column("bot")) == (None, [None, "normal"])
    await table.back(bo)
    assert ana.column("bot") == [None, None]


@pytest.mark.parametrize("names", [("Ana", "Bo"), ("Ana", "Bo", "Cho")])
async def test_quitting_brings_the_stand_in_at_once(rig, autojump_clock, names):
    ana, bo, *_ = await rig().game(*names)
    await ana.send("leave")
    assert (bo.view.get("pause"), bo.column("bot")[0], trio.current_time()) == (None, "normal", 0)


async def test_the_bots_do_not_play_on_when_the_last_person_quits(rig, autojump_clock):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    await ana.send("leave")
    await bo.send("leave")
    assert table.bots[0].heard[-1].view.pause.why == "alone"
    assert "pause" not in (await table.back(bo)).view


async def test_the_turn_timer_can_be_switched_on_in_mid_game(rig, autojump_clock):
    ana, bo = await rig().game("Ana", "Bo")
    await end_turn(ana)
    await trio.sleep(100)
    await ana.send("configure", turn_time=5)
    assert bo.view["turn_ms"] == 5000
    await trio.sleep(5.01)
    assert (bo.events("timed_out")[0]["seat"], bo.view["active"]) == (1, 0)


async def test_a_bot_finishes_a_kicked_players_hand_and_goes_before_the_next(rig, autojump_clock):
    table = rig(stand_ins=False, **QUICK)
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    await ana.send("kick", name="Bo")
    (bot,) = table.bots
    assert (bo.code, list(bot.heard[-1].view.hand)) == ("kicked", bo.view["hand"])
    assert (ana.column("name"), ana.column("leaving")[1]) == (["Ana", "Basil", "Cho"], True)
    await win(ana)
    assert ana.view["phase"] == "over"
    await ana.send("start")
    assert (ana.column("name"), bot.closed) == (["Ana", "Cho"], True)


@pytest.mark.parametrize("watch", [True, False])
async def test_a_kick_holds_against_someone_who_was_offline(rig, autojump_clock, watch):
    table = rig()
    ana, bo = await table.join("Ana"), await table.join("Bo", watch=watch)
    await bo.hang_up()
    await ana.send("kick", name="Bo")
    assert [(await each.back(bo)).code for each in (table, table.resumed())] == ["kicked"] * 2


async def deserted(table):
    ana, bo = await table.game("Ana", "Bo")
    fay, gus = await table.join("Fay", watch=True), await table.join("Gus", watch=True)
    await ana.hang_up()
    await bo.hang_up()
    await trio.sleep(29.9)
    assert await fay.refusal("abandon") == ("not_owner", "not_owner")
    await trio.sleep(0.2)
    assert gus.room["rescuer"] == "Fay"
    return ana, bo, fay, gus


async def test_the_first_watcher_may_end_a_deserted_game_but_never_kick(rig, autojump_clock):
    table = rig()
    ana, _, fay, gus = await deserted(table)
    assert await gus.refusal("abandon") == ("not_owner", "not_owner")
    assert (await fay.refusal("kick", name="Bo"))[0] == "not_owner"
    await fay.send("abandon")
    await fay.send("sit", on=True)
    await gus.send("sit", on=True)
    await gus.send("leave")
    assert (fay.view["phase"], fay.room["owner"]) == ("lobby", "Fay")
    assert (await fay.refusal("kick", name="Bo"))[0] == "not_owner"
    assert (await table.back(ana)).room["owner"] == "Ana"


@pytest.mark.parametrize("resume", [False, True])
async def test_a_rescued_seat_and_the_table_go_back_to_the_old_token(rig, autojump_clock, resume):
    table = rig()
    ana, bo, fay, _ = await deserted(table)
    await fay.send("ask_seat", name="Ana")
    bo = await table.back(bo)
    await bo.send("answer_seat", name="Fay", approve=True)
    await bo.hang_up()
    assert (fay.view["hand"], fay.room["owner"]) == (ana.view["hand"], "Fay")
    assert (await fay.refusal("kick", name="Gus"))[0] == "not_owner"
    await fay.send("go_on")
    await end_turn(fay)
    if resume:
        table = table.resumed()
        fay = await table.back(fay)
    hand = fay.view["hand"]
    ana = await table.back(ana)
    assert (ana.view["seat"], ana.view["hand"], ana.view["owner"]) == (0, hand, 0)
    assert (fay.seated, fay.view["hand"], fay.room["you"]) == (False, [], "Fay")


async def test_a_table_is_not_deserted_while_its_owner_watches(rig, autojump_clock):
    table = rig()
    ana, bo, cho = [await table.join(name) for name in ("Ana", "Bo", "Cho")]
    fay = await table.join("Fay", watch=True)
    await ana.send("sit", on=False)
    await deal_to(table, ana, bo)
    await bo.hang_up()
    await cho.hang_up()
    await trio.sleep(60)
    assert "rescuer" not in fay.room
    await ana.send("go_on")
    await trio.sleep(1)
    assert (fay.view.get("pause"), fay.column("bot")) == (None, ["normal"] * 2)


async def test_a_game_that_nobody_could_play_stays_paused(rig, autojump_clock):
    table = rig(stand_ins=False)
    ana, bo, cho = [await table.join(name) for name in ("Ana", "Bo", "Cho")]
    await ana.send("sit", on=False)
    await deal_to(table, ana, bo)
    await bo.hang_up()
    await cho.hang_up()
    await ana.send("go_on")
    await trio.sleep(1)
    assert (ana.view["pause"]["why"], ana.events("timed_out")) == ("alone", [])
    await ana.send("stand_in", name="Cho")
    await trio.sleep(1)
    assert (ana.view.get("pause"), ana.view["active"]) == (None, 1)
