import pytest
import trio

from stirfry.protocol.messages import EndTurn
from tests.server.rig import discard, end_turn

pytestmark = pytest.mark.trio


async def test_a_token_takes_its_seat_at_once_and_the_late_close_does_not_unseat_it(
    rig, autojump_clock
):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    again = await table.join("Whoever", token=bo.token)
    await bo.hang_up()
    assert (bo.code, again.view["hand"], again.room["you"]) == ("replaced", bo.view["hand"], "Bo")
    assert ana.column("connected") == [True, True]


async def test_a_silent_peer_is_gone_after_ten_seconds(rig, autojump_clock):
    ana, bo, _ = await rig().game("Ana", "Bo", "Cho")
    bo.mute = True
    await trio.sleep(9.9)
    assert ana.column("connected") == [True, True, True]
    await trio.sleep(0.2)
    assert (ana.column("connected"), bo.ended) == ([True, False, True], True)
    assert ana.column("grace_ms") == [None, 30_000, None]
    assert max(b - a for a, b in zip(ana.pings, ana.pings[1:], strict=False)) <= 2


async def test_an_absent_seat_holds_no_window_open(rig, autojump_clock):
    ana, bo, cho = await rig().game("Ana", "Bo", "Cho")
    await discard(ana)
    await bo.move("pass")
    await cho.hang_up()
    assert ana.view["phase"] == "act"


async def test_after_the_grace_a_turn_is_played_out_with_no_claim(rig, autojump_clock):
    ana, bo, _ = await rig(stand_ins=False).game("Ana", "Bo", "Cho")
    await ana.hang_up()
    await trio.sleep(29.9)
    assert bo.view["active"] == 0
    await trio.sleep(0.2)
    assert (bo.view["active"], bo.column("cards")[0], bo.events("discarded")) == (1, 3, [])


async def test_a_bot_stands_in_until_the_player_returns(rig, autojump_clock):
    table = rig()
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    await ana.hang_up()
    await trio.sleep(30.1)
    (bot,) = table.bots
    assert (bo.column("bot")[0], bo.column("connected")[0]) == ("normal", False)
    assert list(bot.heard[0].view.hand) == ana.view["hand"]
    assert bot.heard[0].log
    ana = await table.join("Ana", token=ana.token)
    bot.answer(EndTurn(ana.view["rev"]))
    await trio.sleep(1)
    assert (bot.closed, bo.column("bot")[0], bo.view["phase"]) == (True, None, "act")


async def test_a_drop_that_leaves_one_person_pauses_the_window_and_reopens_it_in_full(
    rig, autojump_clock
):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    await discard(ana)
    await trio.sleep(4)
    await bo.hang_up()
    await trio.sleep(600)
    assert (ana.view["phase"], ana.view["pause"]) == ("taste", {"why": "alone"})
    bo = await table.join("Bo", token=bo.token)
    assert (bo.view.get("pause"), bo.view["window"]["ms_left"]) == (None, 6000)


async def test_wifi_that_dies_without_a_word_gives_no_free_bluff(rig, autojump_clock):
    ana, bo = await rig().game("Ana", "Bo")
    bo.mute = True
    await discard(ana)
    await trio.sleep(60)
    assert (ana.view["phase"], ana.view["pause"]["why"]) == ("taste", "alone")


@pytest.mark.parametrize("phase", ["act", "taste", "put_back"])
@pytest.mark.parametrize("leaver", [0, 1])
async def test_whoever_leaves_in_whatever_phase_the_other_can_go_on(
    rig, autojump_clock, phase, leaver
):
    players = await rig(stand_ins=False).game("Ana", "Bo")
    if phase != "act":
        await (discard(players[0]) if phase == "taste" else players[0].move("end_turn"))
    await players.pop(leaver).send("leave")
    (stayer,) = players
    assert await stayer.refusal("end_turn", rev=stayer.view["rev"]) == ("illegal", "paused")
    await stayer.send("go_on")
    await trio.sleep(7)
    assert (stayer.view["active"], stayer.view.get("pause")) == (1 - leaver, None)
    assert stayer.view["owner"] == 1 - leaver


async def test_one_person_among_bots_plays_unpaused_and_the_bots_wait_for_them(rig, autojump_clock):
    table = rig()
    ana = await table.join("Ana")
    await ana.send("add_bot", level="easy")
    await ana.send("start")
    assert "pause" not in ana.view
    await ana.hang_up()
    assert table.bots[0].heard[-1].view.pause.why == "alone"
    assert "pause" not in (await table.join("Ana", token=ana.token)).view


async def test_the_owners_pause_stops_every_clock_and_is_the_owners_to_end(rig, autojump_clock):
    ana, bo = await rig(turn_time=10).game("Ana", "Bo")
    await trio.sleep(9)
    await ana.send("pause")
    await trio.sleep(100)
    assert await bo.refusal("go_on") == ("not_owner", "not_owner")
    await ana.send("go_on")
    assert (bo.view["active"], bo.view["turn_ms"]) == (0, 10_000)


async def test_a_player_acts_for_an_owner_who_drops_and_succeeds_one_who_quits(rig, autojump_clock):
    table = rig()
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    await ana.hang_up()
    assert bo.view["owner"] == 1
    ana = await table.join("Ana", token=ana.token)
    assert bo.view["owner"] == 0
    await ana.send("leave")
    assert (await table.join("Ana", token=ana.token)).view["owner"] == 1


async def test_a_lost_token_is_replaced_only_with_the_owners_approval(rig, autojump_clock):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    await end_turn(ana)
    asker = await table.join("Bo", watch=True)
    assert await asker.refusal("ask_seat", name="Bo") == ("illegal", "not_vacant")
    await bo.hang_up()
    for approve in (False, True):
        await asker.send("ask_seat", name="Bo")
        assert (ana.room["requests"], asker.view["hand"]) == (
            [{"name": "Bo 2", "seat_of": "Bo", "same": True}],
            [],
        )
        await ana.send("answer_seat", name="Bo 2", approve=approve)
    assert (asker.view["hand"], asker.room["you"]) == (bo.view["hand"], "Bo")
    assert (await table.join("Bo", token=bo.token)).code == "bad_token"


async def test_closing_tells_everyone(rig, autojump_clock):
    table = rig()
    guests = [*await table.game("Ana", "Bo"), await table.join("Kai", watch=True)]
    await discard(guests[0])
    await table.connect().send("close", key=table.table.setup.key)
    assert [(guest.code, guest.ended) for guest in guests] == [("closed", True)] * 3


async def test_wifi_that_dies_without_a_word_costs_no_turn(rig, autojump_clock):
    ana, bo = await rig(turn_time=5).game("Ana", "Bo")
    ana.mute = True
    await trio.sleep(60)
    assert (bo.view["active"], bo.events("timed_out")) == (0, [])


async def test_reconnecting_buys_the_turn_time_only_once(rig, autojump_clock):
    table = rig(turn_time=10)
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    for _ in range(3):
        await trio.sleep(8)
        await ana.hang_up()
        ana = await table.join("Ana", token=ana.token)
    assert bo.events("timed_out")[0]["seat"] == 0


async def test_a_hosting_player_who_never_comes_does_not_keep_the_table(rig, autojump_clock):
    table = rig()
    token = table.table.reserve("Ana")
    bo = await table.join("Bo")
    await trio.sleep(30.1)
    assert bo.view["owner"] == 1
    assert (await table.join("Ana", token=token)).view["owner"] == 0


async def test_a_newcomer_to_a_full_lobby_replaces_who_has_been_away_longest(rig, autojump_clock):
    table = rig()
    players = [await table.join(name) for name in "ABCDE"]
    for seat in (3, 1):
        await players[seat].hang_up()
        await trio.sleep(1)
    assert (await table.join("F")).column("name") == [*"ABCEF"]


async def test_someone_who_lost_their_token_displaces_no_bot_from_a_full_lobby(rig, autojump_clock):
    table = rig()
    owner, *_, last = [await table.join(name) for name in "ABCD"]
    await owner.send("add_bot", level="easy")
    await last.hang_up()
    again = await table.join("D")
    await again.send("ask_seat", name="D")
    await owner.send("answer_seat", name="D 2", approve=True)
    assert sorted(again.column("name")) == ["A", "B", "Basil", "C", "D"]
