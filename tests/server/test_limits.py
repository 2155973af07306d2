import pytest
import trio
import trio.testing

from tests.server.rig import end_turn, frame, settle

pytestmark = pytest.mark.trio


@pytest.mark.parametrize("junk", [b"GET / HTTP/1.1\r\n\r\n", b"\xff" * 4, b"\0\0\0\1\x90"])
async def test_junk_is_refused_and_dropped(rig, autojump_clock, junk):
    client = rig().connect()
    client.post(junk)
    await settle()
    assert (client.code, client.ended) == ("bad_frame", True)


async def test_an_unknown_or_mistyped_message_keeps_the_connection(rig, autojump_clock):
    ana = await rig().join("Ana")
    assert (await ana.refusal("dance"))[0] == "unknown"
    assert (await ana.refusal("cook", rev=0, cards=3))[0] == "bad_message"
    assert not ana.ended


async def test_hello_is_due_in_five_seconds_whatever_else_is_sent(rig, autojump_clock):
    client = rig().connect()
    await trio.sleep(4.9)
    assert await client.refusal("start") == ("bad_message", "hello_first")
    await trio.sleep(0.2)
    assert client.ended


@pytest.mark.parametrize("kind", ["dance", "pong", "pass"])
async def test_a_flood_ends_the_connection(rig, autojump_clock, kind):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    bo.post(frame(type=kind, n=0, rev=0) * 190)
    await settle()
    assert not bo.ended
    bo.post(frame(type=kind, n=0, rev=0) * 30)
    await settle()
    assert (bo.code, bo.ended, ana.ended) == ("too_fast", True, False)


async def test_fifty_frames_a_second_are_allowed_for_ever(rig, autojump_clock):
    ana = await rig().join("Ana")
    for _ in range(10):
        ana.post(frame(type="dance") * 50)
        await trio.sleep(1)
    assert not ana.ended


async def test_a_program_may_play_as_fast_as_it_can(rig, autojump_clock):
    players = await rig().game("Ana", "Bo")
    for turn in range(300):
        await end_turn(players[turn % 2])
    assert (players[0].view["rev"], trio.current_time()) == (601, 0)


async def test_a_client_that_never_reads_is_dropped_alone(
    rig, autojump_clock, nursery, monkeypatch
):
    monkeypatch.setattr("stirfry.server.net.sender.FROM_HOST_LIMIT", 20_000)
    table = rig()
    ana = await table.join("Ana")
    ours, theirs = trio.testing.lockstep_stream_pair()
    nursery.start_soon(table.door.serve, theirs, "10.0.0.8")
    await ours.send_all(frame(type="hello", versions=[1], name="Bo"))
    for number in range(100):
        await ana.send("ready", on=bool(number % 2))
    assert ana.column("connected") == [True, False]


async def test_idle_sockets_cannot_keep_a_player_out(rig, autojump_clock):
    table = rig()
    _, bo = await table.game("Ana", "Bo")
    neighbour = table.connect(address="10.0.0.3")
    idle = []
    for number in range(400):
        idle.append(table.connect(address="10.0.0.9" if number < 100 else f"10.0.1.{number % 5}"))
        await settle()
    assert (idle[0].ended, idle[-1].ended, neighbour.ended) == (True, False, False)
    assert sum(not client.ended for client in idle) == 255
    assert (await table.join("Bo", token=bo.token)).view["seat"] == 1


async def test_two_hundred_may_watch(rig, autojump_clock):
    table = rig()
    await table.join("Bo")
    for number in range(200):
        watcher = await table.join(str(number), watch=True)
    assert watcher.room["watching"] == 200
    assert (await table.join("Late", watch=True)).code == "full"
    assert (await table.join("Ana")).view["seat"] == 1


async def test_wrong_passwords_lock_out_one_address_for_a_minute_but_never_a_seat(
    rig, autojump_clock
):
    table = rig(password="wok")
    ana = await table.join("Ana", password="wok")
    codes = [(await table.join("Bo", password=guess)).code for guess in [*"abcde", "wok"]]
    assert codes == ["password"] * 5 + ["too_fast"]
    assert (await table.join("Ana", token=ana.token, password="wok")).token == ana.token
    assert (await table.join("Cho", password="wok", address="10.0.0.2")).token
    await trio.sleep(61)
    assert (await table.join("Bo", password="wok")).token


async def test_a_crowd_that_comes_goes_and_shouts_barely_reaches_the_seats(rig, autojump_clock):
    table = rig()
    ana, _ = await table.game("Ana", "Bo")
    before = len(ana.heard)
    crowd = [await table.join(str(number), watch=True) for number in range(30)]
    for watcher in crowd[20:]:
        await watcher.hang_up()
    await trio.sleep(1.1)
    assert (len(ana.heard) - before, ana.room["watching"]) == (1, 20)
    for watcher in crowd[:20]:
        watcher.post(frame(type="chat", text="boo") * 20)
    await settle()
    assert (len(ana.events("said")), any(watcher.ended for watcher in crowd[:20])) == (50, False)


async def test_a_spectator_hears_everything_once_and_in_order(rig, autojump_clock):
    table = rig()
    players = await table.game("Ana", "Bo")
    kai = await table.join("Kai", watch=True)
    for turn in range(12):
        await end_turn(players[turn % 2])
        await (kai.send("dance") if turn % 3 else trio.sleep(0.06))
    await trio.sleep(0.2)
    assert [update["view"]["rev"] for update in kai.all("update")] == list(range(1, 26))
