"""A person lasts the whole evening."""

import pytest
import trio

from stirfry.server.table import joining
from tests.server.rig import QUICK, deal_to, frame, settle, win

pytestmark = pytest.mark.trio


async def test_a_watcher_who_drops_keeps_name_and_place_in_the_queue(rig, autojump_clock):
    table = rig()
    ana, _ = await table.game("Ana", "Bo")
    fay, gus = await table.queued("Fay"), await table.queued("Gus")
    await fay.hang_up()
    await trio.sleep(4)
    assert (ana.room["queue"], gus.room["queued"]) == (["Fay", "Gus"], 2)
    await trio.sleep(27)
    assert (ana.room["queue"], gus.room["queued"]) == (["Gus"], 1)
    fay = await table.back(fay, watch=True)
    await trio.sleep(1.2)
    assert (fay.room["you"], fay.room["queued"], ana.room["queue"]) == ("Fay", 1, ["Fay", "Gus"])


async def test_a_hello_that_is_sent_twice_is_one_person(rig, autojump_clock):
    table = rig()
    first, second = [await table.join("Ann", knock="k" * 16) for _ in range(2)]
    assert (first.code, second.column("name"), second.token) == ("replaced", ["Ann"], first.token)
    assert (await table.join("Ann", knock="j" * 16)).room["you"] == "Ann 2"


async def test_a_short_knock_cannot_make_two_people_one(rig, autojump_clock):
    table = rig()
    await table.join("Ann", knock="1")
    assert (await table.join("Bo", knock="1")).column("name") == ["Ann", "Bo"]


async def test_someone_who_misses_the_deal_keeps_their_wins_is_queued_and_is_told_why(
    rig, autojump_clock
):
    table = rig(**QUICK)
    ana, bo, cho = await table.game("Ana", "Bo", "Cho")
    await win(ana)
    await ana.hang_up()
    await deal_to(table, bo, bo)
    ana = await table.back(ana)
    assert (ana.seated, ana.room["unseated"], ana.room["queued"]) == (False, "missed_deal", 1)
    assert (ana.room["owner"], ana.view.get("owner")) == ("Ana", None)
    await win(bo)
    assert (cho.wins, len(ana.all("welcome"))) == ({"Bo": 1, "Cho": 0, "Ana": 1}, 2)
    assert "unseated" not in ana.room
    assert [event.get("why") for event in cho.events("presence")[-2:]] == [
        "missed_deal",
        "sat_down",
    ]


async def test_names_wins_and_the_queue_survive_a_resume(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo, cho = await table.game("Ana", "Bo", "Cho")
    await win(ana)
    await ana.send("sit", on=False)
    await ana.send("start")
    fay = await table.queued("Fay")
    await ana.send("sit", on=True)
    table = table.resumed()
    ana, fay, bo, cho = [await table.back(client) for client in (ana, fay, bo, cho)]
    assert (ana.room["queue"], ana.room["owner"]) == (["Fay", "Ana"], "Ana")
    await ana.send("abandon")
    assert fay.wins == {"Bo": 0, "Cho": 0, "Fay": 0, "Ana": 1}


async def test_no_token_is_saved_but_the_hosting_players(rig, autojump_clock):
    table = rig()
    hosts = table.table.reserve("Ana")
    bo, kai = await table.join("Bo"), await table.join("Kai", watch=True)
    saved = repr(table.table.setup)
    assert (hosts in saved, bo.token in saved, kai.token in saved) == (True, False, False)
    for person in table.table.setup.people:
        assert (await table.join("Eve", token=person.token_hash)).code == "bad_token"


async def test_leaving_retires_a_token_only_if_it_has_no_seat_and_no_results(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo, cho = await table.game("Ana", "Bo", "Cho")
    kai = await table.join("Kai", watch=True)
    await win(ana)
    await ana.send("move_seat", name="Ana", to=1)
    for client in (kai, ana, bo):
        await client.send("leave")
    assert cho.column("name") == ["Cho"]
    assert (await table.back(kai)).code == "bad_token"
    await table.back(ana)
    assert (await table.back(bo)).wins == {"Cho": 0, "Ana": 1, "Bo": 0}


async def test_someone_who_leaves_and_comes_back_just_to_watch_still_has_their_seat(
    rig, autojump_clock
):
    table = rig()
    ana, bo, _ = await table.game("Ana", "Bo", "Cho")
    await bo.send("leave")
    bo = await table.back(bo, just_watch=True)
    await bo.hang_up()
    bo = await table.back(bo)
    assert [ana.column(field)[1] for field in ("bot", "idle", "leaving")] == ["normal", True, True]
    await bo.send("sit", on=True)
    assert ana.view["players"][1] == {
        "name": "Bo",
        "score": 0,
        "cards": 3,
        "bonus": 0,
        "connected": True,
    }


async def test_a_new_name_keeps_seat_wins_and_table(rig, autojump_clock):
    table = rig(**QUICK)
    ana = await table.join("Ana", token=table.table.reserve("Ana"))
    bo = await table.join("Bo")
    await deal_to(table, ana, ana)
    await win(ana)
    await ana.send("rename", name=" Anna\n")
    assert (bo.wins, bo.room["owner"], bo.view["phase"]) == ({"Anna": 1, "Bo": 0}, "Anna", "over")
    assert bo.events("renamed") == [{"type": "renamed", "name": "Anna", "was": "Ana"}]
    await bo.send("rename", name="anna")
    await ana.send("rename", name="ANNA")
    assert (bo.room["you"], (await table.back(ana)).room["you"]) == ("anna 2", "ANNA")
    assert await bo.refusal("rename", name="\u3164") == ("bad_message", "no_name")


async def test_the_last_fifty_lines_of_chat_come_with_joining(rig, autojump_clock):
    table = rig()
    ana, _ = await table.game("Ana", "Bo")
    for number in range(60):
        await ana.send("chat", text=str(number))
        await trio.sleep(0.5)
    (update,) = (await table.join("Kai", watch=True)).all("update")
    assert [line["text"] for line in update["chat"]] == [str(n) for n in range(10, 60)]
    assert "said" not in [event["type"] for event in update["log"] + update["events"]]


async def test_one_watchers_flood_of_chat_costs_nobody_else_anything(rig, autojump_clock):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    await bo.hang_up()
    kai, fay = await table.join("Kai", watch=True), await table.join("Fay", watch=True)
    for second in range(20):
        kai.post(frame(type="chat", text="boo") * 30)
        await trio.sleep(1)
        if second % 5 == 0:
            kai = await table.back(kai)
    assert len(ana.events("said")) == 20 + 2 * 19
    await fay.send("ask_seat", name="Bo")
    await fay.send("chat", text="hello")
    await settle()
    assert (fay.all("refused"), ana.room["requests"]) == ([], [{"name": "Fay", "seat_of": "Bo"}])


@pytest.mark.parametrize("password", [None, "wok"])
@pytest.mark.parametrize("dealt", [False, True])
async def test_the_hosting_player_who_left_is_the_owner_again(rig, autojump_clock, password, dealt):
    table = rig(password=password)
    ana = await table.join("Ana", token=table.table.reserve("Ana"))
    bo, _ = [await table.join(name, password=password) for name in ("Bo", "Cho")]
    await ana.send("leave")
    assert bo.room["owner"] == "Bo"
    if dealt:
        await bo.send("start")
    ana = await table.join("Ana", token=table.table.setup.host_token)
    assert (ana.room["owner"], ana.seated) == ("Ana", not dealt)


async def test_only_so_many_absent_people_are_remembered_and_winners_longest(
    rig, autojump_clock, monkeypatch
):
    monkeypatch.setattr(joining, "REMEMBERED", 3)
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    await win(ana)
    await ana.send("sit", on=False)
    await ana.send("leave")
    for name in "PQRST":
        await (await table.join(name, watch=True)).hang_up()
    await bo.send("ready", on=True)
    assert [person.name for person in table.table.setup.people] == ["Ana", "Bo", "S", "T"]


# A lost token


async def test_that_is_my_seat_in_a_game(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    await win(ana)
    await ana.send("start")
    await ana.hang_up()
    turned_away = await table.join("ana")
    assert (turned_away.code, turned_away.heard[0]["reason"]) == ("in_progress", "seat_kept")
    again = await table.join("ana", watch=True)
    await again.send("ask_seat", name=again.room["namesake"])
    assert bo.view["pause"]["why"] == "alone"
    assert bo.room["requests"] == [{"name": "ana 2", "seat_of": "Ana", "same": True}]
    await bo.send("answer_seat", name="ana 2", approve=True)
    assert (again.room["you"], again.room["owner"], again.wins["Ana"]) == ("Ana", "Ana", 1)
    assert (again.view["hand"], again.view.get("pause")) == (ana.view["hand"], None)
    assert (await table.back(again)).view["seat"] == 0


@pytest.mark.parametrize("others", [["Cho"], ["Cho", "Dee", "Eve"]], ids=["room", "full"])
async def test_that_is_my_seat_between_games(rig, autojump_clock, others):
    table = rig(**QUICK)
    bo, ana, *_ = [await table.join(name) for name in ("Bo", "Ana", *others)]
    await deal_to(table, bo, ana)
    await win(ana)
    await ana.hang_up()
    again = await table.join("Ana")
    assert (again.room["you"], again.room["namesake"], again.seated) == ("Ana 2", "Ana", True)
    await again.send("ask_seat", name="Ana")
    await bo.send("answer_seat", name="Ana 2", approve=True)
    assert again.wins == {"Bo": 0, "Ana": 1} | dict.fromkeys(others, 0)
    assert (again.room["you"], again.room.get("queue"), again.seated) == ("Ana", None, True)


async def test_someone_without_a_seat_can_be_themselves_again_too(rig, autojump_clock):
    table = rig(**QUICK)
    bo, ana, _ = [await table.join(name) for name in ("Bo", "Ana", "Cho")]
    await deal_to(table, bo, ana)
    await win(ana)
    await ana.hang_up()
    await deal_to(table, bo, bo)
    again = await table.join("Ana", watch=True)
    await again.send("ask_seat", name="Ana")
    await bo.send("answer_seat", name="Ana 2", approve=True)
    await bo.send("abandon")
    assert again.wins == {"Bo": 0, "Cho": 0, "Ana": 1}


async def test_nobody_claims_to_be_someone_under_another_name(rig, autojump_clock):
    table = rig()
    ana, bo, cho = [await table.join(name) for name in ("Ana", "Bo", "Cho")]
    await bo.hang_up()
    assert await cho.refusal("ask_seat", name="Bo") == ("illegal", "seated")
    assert "requests" not in ana.room


@pytest.mark.parametrize("resume", [False, True])
async def test_one_person_among_bots_is_recognised_after_the_game(rig, autojump_clock, resume):
    table = rig()
    ana = await table.join("Ana")
    await ana.send("add_bot", level="easy")
    await ana.send("configure", first="Ana")
    await ana.send("start")
    await ana.hang_up()
    again = await table.join("Ana", watch=True)
    if resume:
        table = table.resumed()
        again = await table.back(again)
    await again.send("ask_seat", name="Ana")
    await trio.sleep(29.9)
    assert await again.refusal("abandon") == ("not_owner", "not_owner")
    await trio.sleep(0.2)
    assert (again.room["you"], again.view["hand"]) == ("Ana 2", [])  # Nobody vouches for them.
    await again.send("abandon")
    assert (again.room["you"], again.view["seat"]) == ("Ana", 0)


async def test_a_claim_that_nobody_approved_gives_way_to_the_old_token(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    await win(ana)
    await ana.hang_up()
    await bo.hang_up()
    fake = await table.join("Ana")
    await fake.send("ask_seat", name="Ana")
    assert (fake.room["you"], fake.wins) == ("Ana", {"Ana": 1, "Bo": 0})
    assert await fake.refusal("kick", name="Bo") == ("not_owner", "rescuer")
    table = table.resumed()
    fake, ana = await table.back(fake), await table.back(ana)
    assert (fake.room["you"], fake.seated, fake.room["owner"]) == ("Ana 2", False, "Ana")
    assert (ana.room["you"], ana.wins["Ana"]) == ("Ana", 1)
    await ana.send("kick", name="Ana 2")
    assert fake.code == "kicked"
