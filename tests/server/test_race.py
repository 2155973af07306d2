import pytest
import trio

from tests.server.rig import discard, end_turn, frame, settle

pytestmark = pytest.mark.trio

# Ana holds the shrimp and four cards to lie with.
DEAL = "noodles soy shrimp  noodles soy ginger  noodles soy ginger  onion"


async def react(rev, client, seconds):
    """Challenge so long after the window reaches this client's screen."""
    await trio.sleep(client.delay + seconds)
    client.post(frame(type="challenge", rev=rev))


async def race(chef, *reactions):
    await discard(chef)
    async with trio.open_nursery() as nursery:
        for reaction in reactions:
            nursery.start_soon(react, chef.view["rev"], *reaction)
    await trio.sleep(1)


@pytest.mark.parametrize(("far", "winner"), [(0.97, 2), (1.03, 1)])
async def test_the_quicker_reaction_wins_whatever_the_network_delay(
    rig, autojump_clock, far, winner
):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho", delays=[0, 0, 0.075])
    await race(ana, (bo, 1.0), (cho, far))
    for client in (ana, bo, cho):
        assert [event["seat"] for event in client.events("tasted")] == [winner]
        assert client.events("late") == [
            {"type": "late", "seat": 3 - winner, "winner": winner, "ms": 30}
        ]


async def test_simultaneous_challenges_give_exactly_one_result(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await race(ana, (bo, 1.0), (cho, 1.0))
    assert len(ana.events("tasted")) == 1
    assert sorted(ana.column("bonus")) == [0, 0, 1]


async def test_a_tie_goes_to_the_earlier_arrival(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho", delays=[0, 0.05, 0.01])
    await race(ana, (bo, 1.0), (cho, 1.0))
    assert ana.events("tasted")[0]["seat"] == 2


async def test_slow_pongs_gain_at_most_200_ms(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho", delays=[0, 0, 0.4])
    cho.delay = 0  # Its cable was never long.
    await race(ana, (bo, 0.3), (cho, 0.51))
    assert ana.events("tasted")[0]["seat"] == 1
    assert ana.events("late")[0]["ms"] == 10


async def test_a_challenge_is_secret_and_waits_only_as_long_as_it_can_be_beaten(
    rig, autojump_clock
):
    ana, bo, _cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho", delays=[0, 0, 0.075])
    await discard(ana)
    await trio.sleep(1)
    heard = len(ana.heard)
    await bo.move("challenge")
    assert len(ana.heard) == heard
    await ana.send("chat", text="well?")
    await trio.sleep(0.149)
    assert ana.view["window"]["waiting"] == [1, 2]
    await trio.sleep(0.002)
    assert ana.view["caught"]


async def test_a_challenge_acts_once_and_never_on_the_next_discard(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await ana.move("discard_protein", card="shrimp", claim="shrimp")
    first = ana.view["rev"]
    await bo.move("challenge")
    assert await bo.refusal("challenge", rev=first) == ("stale", "stale")
    await ana.move("discard_pair", cards=["noodles", "soy"])
    await trio.sleep(1.5)
    assert await cho.refusal("challenge", rev=first) == ("stale", "stale")
    assert (ana.view["phase"], len(ana.events("tasted"))) == ("taste", 1)


async def test_a_challenge_just_after_the_verdict_is_timed_but_changes_nothing(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await discard(ana)
    window = ana.view["rev"]
    await bo.move("challenge")
    verdict = ana.view
    await trio.sleep(0.4)
    await cho.send("challenge", rev=window)
    assert (ana.view, ana.events("late")[0]["ms"]) == (verdict, 400)
    assert await cho.refusal("challenge", rev=window) == ("stale", "stale")


async def test_a_pass_is_final_and_does_not_spoil_a_challenge_from_the_same_view(
    rig, autojump_clock
):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await discard(ana)
    rev = ana.view["rev"]
    await bo.send("pass", rev=rev)
    assert (ana.view["window"]["waiting"], ana.view["window"]["passed"]) == ([2], [1])
    assert await bo.refusal("challenge", rev=rev) == ("stale", "answered")
    assert await ana.refusal("challenge", rev=rev) == ("illegal", "own_discard")
    await cho.send("challenge", rev=rev)
    assert ana.column("bonus") == [0, 0, 1]


async def test_the_window_closes_when_all_have_passed(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await discard(ana)
    await bo.move("pass")
    await cho.move("pass")
    assert (ana.view["phase"], len(ana.view["hand"])) == ("act", 7)


@pytest.mark.parametrize(("reaction", "tasted"), [(5.99, 1), (6.01, 0)])
async def test_the_deadline_is_credited_too(rig, autojump_clock, reaction, tasted):
    ana, bo, _ = await rig(cards=DEAL).game("Ana", "Bo", "Cho", delays=[0, 0.05, 0.1])
    await race(ana, (bo, reaction))
    assert (len(ana.events("tasted")), len(ana.events("untasted"))) == (tasted, 1 - tasted)


async def test_with_nobody_eligible_the_draw_comes_in_the_same_update(rig, autojump_clock):
    ana, bo = await rig(cards="noodles soy shrimp  noodles soy ginger").game("Ana", "Bo")
    await ana.move("discard_protein", card="shrimp", claim="shrimp")
    await bo.move("challenge")
    await ana.move("discard_pair", cards=["noodles", "soy"])
    assert [event["type"] for event in bo.heard[-1]["events"]] == ["discarded", "untasted", "drew"]


async def test_reconnecting_does_not_restart_a_seats_clock(rig, autojump_clock):
    table = rig(cards=DEAL)
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    await discard(ana)
    await bo.hang_up()
    assert ana.view["window"]["waiting"] == [2]
    await trio.sleep(4)
    bo = await table.join("Bo", token=bo.token)
    assert (bo.view["window"]["ms_left"], bo.view["window"]["waiting"]) == (2000, [1, 2])


async def test_passing_until_my_turn(rig, autojump_clock):
    ana, bo = await rig().game("Ana", "Bo")
    await bo.send("auto_pass", on=True)
    assert ana.column("passing") == [None, True]
    await discard(ana)
    assert ana.view["phase"] == "act"
    await end_turn(ana)
    assert ana.column("passing") == [None, None]


async def test_a_late_discard_leaves_the_window_and_the_next_decision_their_time(
    rig, autojump_clock
):
    ana, bo = await rig(turn_time=20).game("Ana", "Bo")
    await trio.sleep(19.9)
    await discard(ana)
    assert bo.view["window"]["ms_left"] == 6000
    await trio.sleep(6)
    await settle()
    assert bo.view["turn_ms"] == 20_000
    await trio.sleep(20.01)
    played = [event["type"] for event in bo.heard[-1]["events"]]
    assert played == ["timed_out", "ended", "returned", "turn", "drew"]


async def draw_and_react(rev, client, drawing, seconds):
    """Take so long to put the claim on screen, say so, and challenge so long after that."""
    await trio.sleep(client.delay + drawing)
    client.post(frame(type="shown", rev=rev))
    await trio.sleep(seconds)
    client.post(frame(type="challenge", rev=rev))


async def drawn_race(chef, *reactions):
    await discard(chef)
    async with trio.open_nursery() as nursery:
        for reaction in reactions:
            nursery.start_soon(draw_and_react, chef.view["rev"], *reaction)
    await trio.sleep(1)
    return chef.events("tasted")[-1]["seat"], chef.events("late")[-1]["ms"]


@pytest.mark.parametrize(("far", "winner"), [(0.97, 2), (1.03, 1)])
async def test_the_quicker_reaction_wins_however_slowly_it_is_drawn(
    rig, autojump_clock, far, winner
):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho", delays=[0, 0, 0.05])
    assert await drawn_race(ana, (bo, 0.005, 1.0), (cho, 0.065, far)) == (winner, 30)


async def test_a_late_shown_gains_at_most_200_ms(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    assert await drawn_race(ana, (bo, 0, 0.5), (cho, 0.71, 0)) == (1, 10)


async def test_the_verdict_waits_for_a_screen_that_is_known_to_report(rig, autojump_clock):
    ana, bo, cho = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await cho.send("shown", rev=0)
    assert await drawn_race(ana, (bo, 0, 0.05), (cho, 0.15, 0.02)) == (2, 30)


async def test_only_the_first_shown_of_the_open_window_counts(rig, autojump_clock):
    ana, bo, _ = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    await discard(ana)
    heard = len(ana.heard), len(bo.heard)
    for rev in (bo.view["rev"] - 1, bo.view["rev"], bo.view["rev"]):
        await trio.sleep(0.05)
        await bo.send("shown", rev=rev)
    assert (len(ana.heard), len(bo.heard)) == heard
    await trio.sleep(0.85)
    await bo.move("challenge")
    assert ana.events("tasted")[0]["ms"] == 900


@pytest.mark.parametrize("sent", [True, False])
async def test_a_host_that_froze_across_a_windows_end_reads_what_is_waiting(
    rig, autojump_clock, sent
):
    ana, bo = await rig(cards=DEAL).game("Ana", "Bo")
    await discard(ana)
    await trio.sleep(5)
    if sent:
        bo.post(frame(type="challenge", rev=bo.view["rev"]))
    autojump_clock.jump(2)
    await trio.sleep(0.11)
    assert (len(ana.events("tasted")), len(ana.events("untasted"))) == (sent, not sent)


async def test_a_host_that_froze_across_a_turns_end_reads_what_is_waiting(rig, autojump_clock):
    ana, bo = await rig(cards=DEAL, turn_time=5).game("Ana", "Bo")
    await trio.sleep(4)
    ana.post(frame(type="discard_protein", rev=ana.view["rev"], card="shrimp", claim="shrimp"))
    autojump_clock.jump(2)
    await trio.sleep(0.11)
    assert (bo.view["phase"], bo.events("timed_out")) == ("taste", [])
