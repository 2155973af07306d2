"""The owner, whoever acts for an absent owner, and the lock."""

import pytest
import trio

from stirfry.server.table import authority

pytestmark = pytest.mark.trio

ONLY_ACTING, KEEPS_SEAT = ("not_owner", "rescuer"), ("illegal", "keeps_seat")


@pytest.fixture
def ten_minutes(monkeypatch):
    """A shorter wait, which spares the test ten minutes of pings."""
    monkeypatch.setattr(authority, "TRUSTED_AFTER", 20)
    return 20


async def lobby(table, *names):
    return [await table.join(name) for name in names]


async def test_acting_allows_all_but_removing_a_person_for_ten_minutes(rig, autojump_clock):
    table = rig()
    ana, bo, cho = await lobby(table, "Ana", "Bo", "Cho")
    await ana.hang_up()
    await bo.send("add_bot", level="easy")
    await bo.send("kick", name="Basil")
    await bo.send("configure", target=20)
    assert (bo.all("refused"), bo.room["removal_waits"]) == ([], True)
    await trio.sleep(599.9)
    assert await bo.refusal("kick", name="Cho") == ONLY_ACTING
    await trio.sleep(0.2)
    assert "removal_waits" not in bo.room
    assert await bo.refusal("kick", name="Ana") == KEEPS_SEAT
    await bo.send("kick", name="Cho")
    assert (cho.code, (await table.back(ana)).room["owner"]) == ("kicked", "Ana")


@pytest.mark.parametrize("who", [0, 1], ids=["the owner looks in", "the one who acts drops"])
async def test_the_ten_minutes_must_be_unbroken(rig, autojump_clock, ten_minutes, who):
    table = rig()
    ana, bo, _ = await lobby(table, "Ana", "Bo", "Cho")
    await ana.hang_up()
    await trio.sleep(ten_minutes - 5)
    if who == 0:
        await (await table.back(ana)).hang_up()
    else:
        await bo.hang_up()
        bo = await table.back(bo)
    await trio.sleep(10)
    assert await bo.refusal("kick", name="Cho") == ONLY_ACTING


@pytest.mark.parametrize("quits", [False, True])
async def test_a_watcher_who_sits_down_as_the_players_drop_is_only_acting(
    rig, autojump_clock, quits
):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    kai = await table.join("Kai", watch=True)
    await bo.hang_up()
    await (ana.send("leave") if quits else ana.hang_up())
    await kai.send("sit", on=True)
    assert kai.room["owner"] == "Kai"
    assert await kai.refusal("kick", name="Bo") == (KEEPS_SEAT if quits else ONLY_ACTING)
    assert (await table.back(bo)).room["owner"] == "Bo"


async def test_what_was_granted_by_someone_acting_goes_back_to_the_old_token(
    rig, autojump_clock, ten_minutes
):
    table = rig()
    ana, bo, cho, _ = await table.game("Ana", "Bo", "Cho", "Dee")
    for player in (ana, cho):
        await player.hang_up()
    await trio.sleep(ten_minutes + 1)
    fake, fay = await table.join("Ana", watch=True), await table.join("Fay", watch=True)
    for asker, name in ((fay, "Cho"), (fake, "Ana")):
        await asker.send("ask_seat", name=name)
        await bo.send("answer_seat", name=asker.room["you"], approve=True)
    assert (bo.column("name"), fake.room["owner"]) == (["Ana", "Bo", "Fay", "Dee"], "Ana")
    assert await fake.refusal("kick", name="Bo") == ONLY_ACTING
    await fake.send("leave")
    ana, cho = await table.back(ana), await table.back(cho)
    assert (ana.view["seat"], cho.view["seat"], fay.seated) == (0, 2, False)
    await ana.send("kick", name="Fay")
    assert fay.code == "kicked"


async def test_an_owner_recognised_by_nobody_may_remove_after_ten_minutes(
    rig, autojump_clock, ten_minutes
):
    table = rig()
    ana = await table.join("Ana", token=table.table.reserve("Ana"))
    await ana.hang_up()
    again = await table.join("Ana")
    await again.send("ask_seat", name="Ana")
    bo = await table.join("Bo")
    assert (again.room["you"], await again.refusal("kick", name="Bo")) == ("Ana", ONLY_ACTING)
    await trio.sleep(ten_minutes + 0.1)
    await again.send("kick", name="Bo")
    assert bo.code == "kicked"


async def test_the_owners_word_gives_the_hosting_player_their_full_rights(rig, autojump_clock):
    table = rig()
    ana = await table.join("Ana", token=table.table.reserve("Ana"))
    bo = await table.join("Bo")
    await ana.send("leave")
    assert await bo.refusal("kick", name="Ana") == KEEPS_SEAT
    again = await table.join("Ana")
    await again.send("ask_seat", name="Ana")
    await bo.send("answer_seat", name="Ana 2", approve=True)
    assert (bo.room["owner"], bo.room.get("removal_waits")) == ("Ana", None)
    assert ((await table.back(ana)).room["you"], again.room["you"]) == ("Ana", "Ana 2")


async def test_a_rescuer_can_have_stand_ins_finish_the_game(rig, autojump_clock):
    table = rig()
    players = await table.game("Ana", "Bo")
    fay = await table.join("Fay", watch=True)
    for player in players:
        await player.hang_up()
    await trio.sleep(40)
    assert fay.view["pause"]["why"] == "alone"
    await fay.send("go_on")
    await trio.sleep(1)
    assert (fay.view.get("pause"), fay.column("bot")) == (None, ["normal"] * 2)
