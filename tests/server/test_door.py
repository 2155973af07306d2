"""The lock, removals, and seats that would show another person's hand."""

import threading

import pytest
import trio
from msgspec import convert
from msgspec.structs import replace

from stirfry.protocol.succession import TABLE_FORMAT
from stirfry.protocol.view import Settings
from stirfry.server.net import password
from stirfry.server.table import Saved, Setup, new_table
from tests.server.rig import QUICK, Rig, settle, win

pytestmark = pytest.mark.trio

OWN_WORD = "not_owner", "own_word"


async def lobby(table, *names):
    return [await table.join(name) for name in names]


async def visitor(owner, name):
    """The entry by which the owner would remove this name, once they have heard of it."""
    await trio.sleep(1.1)
    (found,) = (each for each in owner.room["visitors"] if each["name"] == name)
    return found


async def remove_and_lock(owner, found):
    await owner.send("kick", name=found["name"], id=found["id"])
    await owner.send("configure", locked=True)


async def test_a_locked_table_admits_known_tokens_only(rig, autojump_clock):
    table = rig(password="wok")
    ana, bo, cho = [await table.join(name, password="wok") for name in ("Ana", "Bo", "Cho")]
    kai = await table.join("Kai", password="wok", watch=True, knock="k" * 16)
    await ana.send("start")
    assert await bo.refusal("configure", locked=True) == ("not_owner", "not_owner")
    await ana.send("kick", name="Cho")
    await ana.send("configure", locked=True)
    table = table.resumed()
    ana = await table.back(ana)
    assert ana.room["settings"]["locked"]
    hellos = [{}, {"watch": True}, {"token": "x"}, {"screen": True}, {"former": [cho.token, "x"]}]
    for hello in hellos:
        (refusal,) = (await table.join("Cho", password="wok", **hello)).heard
        assert (refusal["code"], refusal["reason"]) == ("locked", "locked")
    assert (await table.back(cho)).code == "kicked"
    assert (await table.back(bo)).seated
    assert (await table.join("Kai", password="wok", knock="k" * 16)).token == kai.token


async def test_the_lock_holds_while_every_phone_sleeps(rig, autojump_clock):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    await ana.send("configure", locked=True)
    for each in (ana, bo):
        await each.hang_up()
    for seconds in (45, 3600):
        await trio.sleep(seconds)
        assert (await table.join("Ana")).code == "locked"
    assert (await table.back(bo)).seated


async def test_whoever_acts_may_lock_and_unlock(rig, autojump_clock):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    await ana.hang_up()
    await bo.send("configure", locked=True)
    assert (await table.join("Cho")).code == "locked"
    await bo.send("configure", locked=False)
    assert (await table.join("Cho")).seated


async def test_the_tables_key_unlocks_it(rig, autojump_clock):
    table = rig(locked=True)
    assert await table.connect().refusal("unlock", key="wrong") == ("not_owner", "not_owner")
    assert (await table.join("Ana")).code == "locked"
    await (opener := table.connect()).send("unlock", key=table.table.setup.key)
    assert (opener.heard, opener.ended) == ([], True)
    assert (await table.resumed().join("Ana")).seated


async def test_a_big_screen_comes_back_by_its_token_here_and_at_an_heir(rig, autojump_clock):
    table = rig(password="wok")
    ana = await table.join("Ana", password="wok")
    offer = {"fingerprint": "f" * 64, "port": 1, "web_port": 2, "format": TABLE_FORMAT}
    heir = await table.join("Bo", password="wok", can_host=offer)
    screen = await table.join("", screen=True, password="wok")
    await screen.hang_up()
    await ana.send("configure", locked=True)
    inherited = Rig(table.nursery, saved=Saved(convert(heir.room["bequest"], Setup)))
    for each in (table, table.resumed(), inherited):
        again = await each.join("", screen=True, token=screen.token)
        assert (again.token, again.room.get("you")) == (screen.token, None)
        assert (await each.join("Eve", token=screen.token)).code == "locked"
        assert (await each.join("Eve", password="wok", former=[screen.token])).code == "locked"


async def test_a_screen_with_another_tables_token_is_told_so(rig, autojump_clock):
    assert (await rig().join("", screen=True, token="x")).code == "bad_token"


async def test_friends_who_left_before_the_lock_come_back_under_any_name(rig, autojump_clock):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    await bo.send("leave")
    await ana.send("configure", locked=True)
    again = await table.resumed().back(bo)
    assert (again.room["you"], again.seated, again.token) == ("Bo", True, bo.token)
    assert (await table.resumed().join("Bob", former=[bo.token])).seated


@pytest.mark.parametrize("dodge", ["rename", "leave", "sleep", "give the name away"])
async def test_a_removal_follows_the_person(rig, autojump_clock, dodge):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    mal = await table.join("Mal", watch=True)
    found = await visitor(ana, "Mal")
    if dodge == "rename":
        await mal.send("rename", name="Mel")
    else:
        await (mal.hang_up() if dodge == "sleep" else mal.send("leave"))
    if dodge == "give the name away":
        await bo.send("rename", name="Mal")
    await remove_and_lock(ana, found)
    assert (ana.all("refused"), bo.seated, bo.ended) == ([], True, False)
    assert (await table.resumed().back(mal)).code == "kicked"


@pytest.mark.parametrize("leaves", [False, True])
async def test_only_whoever_is_in_charge_is_told_who_is_absent(rig, autojump_clock, leaves):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    mal = await table.join("Mal", watch=True)
    await (mal.send("leave") if leaves else mal.hang_up())
    found = await visitor(ana, "Mal")
    assert (found["away"], found.get("left", False), "visitors" in bo.room) == (True, leaves, False)
    await ana.send("kick", name="Mal")
    assert [each["name"] for each in ana.room["visitors"]] == ["Ana", "Bo"]
    assert (await table.back(mal)).code == "kicked"


async def test_a_removal_takes_every_name_and_screen_of_that_browser(rig, autojump_clock):
    table = rig()
    ana, bo = await lobby(table, "Ana", "Bo")
    mal = await table.join("Mal")
    await mal.send("leave")
    max_ = await table.join("Max", former=[mal.token])
    screen = await table.join("", screen=True, former=[max_.token])
    other_screen = await table.join("", screen=True)
    mel = await table.join("Mel", former=[screen.token])
    await remove_and_lock(ana, await visitor(ana, "Mel"))
    assert [each.code for each in (max_, screen, mel)] == ["kicked"] * 3
    assert (ana.column("name"), bo.ended, other_screen.ended) == (["Ana", "Bo"], False, False)
    table, tokens = table.resumed(), [each.token for each in (mal, max_, screen, mel)]
    assert [(await table.join("Mal", token=token)).code for token in tokens] == ["kicked"] * 4
    assert (await table.join("Mal", former=tokens)).code == "locked"


async def test_a_big_screen_can_be_removed(rig, autojump_clock):
    table = rig()
    ana, screen = await table.join("Ana"), await table.join("", screen=True)
    await remove_and_lock(ana, await visitor(ana, ""))
    assert (screen.code, ana.room.get("big_screen")) == ("kicked", None)
    assert (await table.join("", screen=True, token=screen.token)).code == "kicked"


async def test_a_second_name_in_the_owners_browser_goes_alone(rig, autojump_clock):
    table = rig()
    ana = await table.join("Ana")
    screen = await table.join("", screen=True, former=[ana.token])
    trial = await table.join("Trial", former=[ana.token])
    await ana.send("kick", name="Trial")
    assert (trial.code, ana.ended, screen.ended) == ("kicked", False, False)


async def test_an_id_gets_round_no_limit_on_whoever_acts(rig, autojump_clock):
    table = rig()
    ana, bo, _ = await lobby(table, "Ana", "Bo", "Cho")
    await ana.send("add_bot", level="easy")
    await ana.hang_up()
    ids = {each["name"]: each["id"] for each in bo.room["visitors"]}
    assert (await bo.refusal("kick", name="Basil", id=ids["Cho"]))[1] == "rescuer"
    minutes = []
    for seconds in (59, 2, 480, 60):
        await trio.sleep(seconds)
        minutes.append(bo.room.get("removal_minutes"))
    assert minutes == [10, 9, 1, None]
    assert (await bo.refusal("kick", name="Cho", id=ids["Ana"]))[1] == "keeps_seat"
    assert (await bo.refusal("kick", name="Cho", id="nobody's"))[1] == "nobody"


async def watching_owner(table):
    """Ana owns the table and watches. Bo and Cho play, and Dee has dropped."""
    ana, bo, cho, dee = await lobby(table, "Ana", "Bo", "Cho", "Dee")
    await ana.send("sit", on=False)
    await ana.send("configure", first="Bo")
    await ana.send("start")
    await dee.hang_up()
    return ana, bo, cho, dee


async def test_the_owner_needs_another_players_word_to_see_a_hand(rig, autojump_clock):
    table = rig()
    ana, bo, _, dee = await watching_owner(table)
    kai = await table.join("Kai", watch=True)
    await ana.send("ask_seat", name="Dee")
    assert bo.room["requests"] == [{"name": "Ana", "seat_of": "Dee", "for_players": True}]
    assert await ana.refusal("answer_seat", name="Ana", approve=True) == OWN_WORD
    assert (await kai.refusal("answer_seat", name="Ana", approve=True))[1] == "watching"
    assert not ana.seated
    await bo.send("answer_seat", name="Ana", approve=True)
    assert ana.view["hand"] == dee.view["hand"]
    assert (await table.back(dee)).seated


@pytest.mark.parametrize("name", ["Eve", "Dee"], ids=["a seat", "a name"])
async def test_a_second_tab_is_no_second_opinion(rig, autojump_clock, name):
    table = rig()
    ana, *_ = await watching_owner(table)
    tab = await table.join(name, watch=True, former=[ana.token])
    await tab.send("ask_seat", name="Dee")
    await trio.sleep(1)
    assert await ana.refusal("answer_seat", name=tab.room["you"], approve=True) == OWN_WORD
    await ana.send("answer_seat", name=tab.room["you"], approve=False)
    assert (tab.seated, ana.room.get("requests")) == (False, None)


async def test_a_seat_asked_for_on_ones_own_word_is_granted_after_the_game(rig, autojump_clock):
    ana, bo, *_ = await watching_owner(rig(**QUICK))
    await ana.send("ask_seat", name="Dee")
    await win(bo)
    assert ana.seated
    assert [row["name"] for row in ana.room["evening"]["standings"]] == ["Bo", "Cho", "Dee"]


async def test_guesses_count_before_they_are_hashed_one_at_a_time(rig, monkeypatch):
    saved = new_table(Settings())
    table = rig(saved=replace(saved, setup=replace(saved.setup, password="scrypt:right")))
    started, finish = [], threading.Event()

    def slow_digest(_table, digest):
        started.append(digest)
        finish.wait()
        return "scrypt:wrong"

    monkeypatch.setattr(password, "slow_digest", slow_digest)
    try:
        for number in range(3):
            await table.join("Mal", password=f"guess {number}")
            for scope in list(table.door.pending._addresses):
                scope.cancel()  # As happens to the oldest of too many connections.
            await settle()
        last = [await table.join("Mal", password=f"guess {number}") for number in range(8)]
        assert len(started) <= 1
    finally:
        finish.set()
    while not all(each.ended for each in last):
        await trio.sleep(0.01)
    assert len(started) == 5
    assert [each.heard[0]["reason"] for each in last] == ["password"] * 4 + ["guesses"] * 4
