import pytest
import trio

from stirfry.protocol.messages import Record, Start
from tests.server.rig import end_turn

pytestmark = pytest.mark.trio

DISH = ["noodles", "soy", "ginger"]
WINNING = "noodles soy ginger"


async def finished(table):
    ana, bo, cho = await table.game("Ana", "Bo", "Cho")
    await ana.move("cook", cards=DISH)
    assert (bo.view["phase"], bo.view["winners"]) == ("over", [0])
    return ana, bo, cho


async def test_the_first_messages_have_every_field_of_version_1(rig, autojump_clock):
    ana = await rig().join("Ana", versions=[1, 2, 7])
    welcome, update = ana.heard
    assert (welcome["type"], welcome["version"], len(welcome["token"])) == ("welcome", 1, 32)
    assert update["view"] == {
        "rev": 0,
        "phase": "lobby",
        "seat": 0,
        "owner": 0,
        "hand": [],
        "deck": 18,
        "used": [],
        "caught": False,
        "target": 50,
        "variants": [],
        "winners": [],
        "players": [{"name": "Ana", "score": 0, "cards": 0, "bonus": 0, "connected": True}],
    }


async def test_another_version_is_told_the_hosts(rig, autojump_clock):
    client = await rig().join("Ana", versions=[2])
    assert (client.code, client.heard[0]["versions"], client.ended) == ("version", [1], True)


async def test_twins_are_numbered_and_the_sixth_is_refused(rig, autojump_clock):
    table = rig()
    clients = [await table.join(name) for name in ("Bo", " bo ", "Bo", "x" * 30, "x" * 30, "Kai")]
    assert clients[0].column("name") == ["Bo", "bo 2", "Bo 3", "x" * 20, "x" * 18 + " 2"]
    assert (clients[1].room["you"], clients[5].code) == ("bo 2", "full")


async def test_a_blank_name_can_be_corrected(rig, autojump_clock):
    client = await rig().join(" \n")
    assert (client.code, client.ended) == ("bad_message", False)
    await client.send("hello", versions=[1], name="Ana")
    assert client.view["seat"] == 0


async def test_a_password_keeps_out_players_and_spectators_but_not_a_token(rig, autojump_clock):
    table = rig(password="醬油")
    assert (await table.join("Bo")).code == "password"
    assert (await table.join("Bo", password="soy", watch=True)).code == "password"
    ana = await table.join("Ana", password="醬油")
    assert (await table.join("Ana", token=ana.token)).view["seat"] == 0


@pytest.mark.parametrize(
    "request_",
    [
        {"type": "start"},
        {"type": "kick", "name": "Ana"},
        {"type": "configure", "target": 10},
        {"type": "add_bot", "level": "easy"},
        {"type": "move_seat", "name": "Bo", "to": 0},
        {"type": "switch_web", "on": True},
        {"type": "close", "key": "guess"},
    ],
    ids=lambda request: request["type"],
)
async def test_only_the_owner_runs_the_table(rig, autojump_clock, request_):
    table = rig()
    await table.join("Ana")
    for guest in (await table.join("Bo"), await table.join("Kai", watch=True)):
        assert await guest.refusal(**request_) == ("not_owner", "not_owner")


async def test_a_quick_guest_cannot_take_the_hosting_players_table(rig, autojump_clock):
    table = rig(start_with=2)
    token = table.table.reserve("Ana")
    bo, cho = await table.join("Ana"), await table.join("Cho")
    assert (cho.view["phase"], bo.view["owner"], bo.room["you"]) == ("lobby", 0, "Ana 2")
    ana = await table.join("Ana", token=token)
    assert (ana.view["phase"], ana.view["seat"]) == ("act", 0)


async def test_the_owner_sets_seats_rules_and_who_starts(rig, autojump_clock):
    table = rig()
    ana, bo, cho = [await table.join(name) for name in ("Ana", "Bo", "Cho")]
    await ana.send("move_seat", name="Cho", to=0)
    await ana.send("kick", name="Bo")
    await ana.send("add_bot", level="hard")
    await ana.send("configure", variants=["master-chef", "bullseye"], window=12, first="Basil")
    await ana.send("start")
    assert (bo.code, bo.ended) == ("kicked", True)
    assert (await table.join("Bo", token=bo.token)).code == "kicked"
    assert (cho.column("name"), cho.column("bot")[2]) == (["Cho", "Ana", "Basil"], "hard")
    assert (cho.view["owner"], cho.view["active"], cho.view["target"]) == (1, 2, 300)
    assert cho.room["settings"]["window"] == 12


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"type": "start"}, "too_few"),
        ({"type": "configure", "target": 3}, "bad_target"),
        ({"type": "configure", "window": float("nan")}, "bad_time"),
        ({"type": "configure", "variants": ["bullseye", "close-the-kitchen"]}, "variants_clash"),
        ({"type": "configure", "target": 9, "first": "Zed"}, "nobody"),
        ({"type": "kick", "name": "Ana"}, "keeps_seat"),
        ({"type": "end_turn", "rev": 0}, "no_game"),
        ({"type": "go_on"}, "not_paused"),
        ({"type": "hello", "versions": [1], "name": "Ana"}, "greeted"),
    ],
)
async def test_an_illegal_request_changes_nothing(rig, autojump_clock, request_, reason):
    table = rig()
    ana = await table.join("Ana")
    before = table.table.setup
    assert await ana.refusal(**request_) == ("illegal", reason)
    await ana.send("ready", on=True)
    assert table.table.setup == before


async def test_unticking_master_chef_brings_the_old_target_back(rig, autojump_clock):
    table = rig(target=14)
    ana = await table.join("Ana")
    await ana.send("configure", variants=["master-chef"])
    ana = await table.resumed().back(ana)
    await ana.send("configure", variants=[])
    assert ana.view["target"] == 14


async def test_a_resent_move_acts_once(rig, autojump_clock):
    ana, _ = await rig().game("Ana", "Bo")
    rev = ana.view["rev"]
    await ana.send("end_turn", rev=rev)
    assert await ana.refusal("end_turn", rev=rev) == ("stale", "stale")
    assert ana.view["rev"] == rev + 1


async def test_a_spectator_sees_no_hand_and_makes_no_move(rig, autojump_clock):
    table = rig()
    await table.game("Ana", "Bo")
    kai = await table.join("Kai", watch=True)
    assert (kai.view.get("seat"), kai.view["hand"]) == (None, [])
    assert not any("cards" in event for event in kai.heard[1]["log"])
    await kai.move("end_turn")
    assert kai.heard[-1]["reason"] == "watching"


async def test_a_stranger_gets_no_seat_by_name_but_one_in_the_next_game(rig, autojump_clock):
    table = rig(cards=WINNING, target=4)
    ana, _ = await table.game("Ana", "Bo")
    assert (await table.join("Bo")).code == "in_progress"
    stranger = await table.join("Bo", watch=True)
    await stranger.send("sit", on=True)
    assert (ana.room["queue"], len(stranger.all("welcome"))) == (["Bo 2"], 1)
    await ana.move("cook", cards=DISH)
    await ana.send("start")
    assert (stranger.view["seat"], len(stranger.view["hand"])) == (2, 3)
    assert len(stranger.all("welcome")) == 2


async def test_a_rematch_takes_a_change_of_players_and_of_target(rig, autojump_clock):
    table = rig(cards=WINNING, target=4)
    ana, bo, cho = await finished(table)
    over = ana.view["rev"]
    await bo.hang_up()
    kai = await table.join("Kai")
    assert (kai.view["phase"], kai.column("score")) == ("over", [6, 0, 0, 0])
    await ana.send("configure", target=30)
    await ana.send("start")
    assert cho.column("name") == ["Ana", "Cho", "Kai"]
    assert (cho.view["active"], cho.view["target"], cho.room["wins"]) == (1, 30, [1, 0, 0])
    assert (cho.view["rev"], cho.column("score")) == (over + 1, [0, 0, 0])


async def test_the_record_cannot_be_opened_after_the_fact(rig, autojump_clock):
    table = rig(cards=WINNING, target=4, reveal=False)
    ana, _, _ = await finished(table)
    await ana.send("configure", reveal=True)
    again = await table.join("Ana", token=ana.token)
    assert again.all("record") == ana.all("record")
    assert not again.all("record")[0]["revealed"]


async def test_a_bot_hears_what_a_person_hears_but_no_record_and_owns_nothing(rig, autojump_clock):
    table = rig(cards=f"pork soy onion {WINNING}", target=4)
    table.table.add_bots(1, "easy")
    ana = await table.join("Ana")
    (bot,) = table.bots
    bot.answer(Start())
    assert bot.heard[-1].code == "not_owner"
    await ana.send("configure", first="Ana")
    await ana.send("start")
    await ana.move("cook", cards=DISH)
    assert bot.heard[-1].view.hand == ("soy", "onion", "pork")
    assert ana.all("record")
    assert not any(isinstance(message, Record) for message in bot.heard)


async def test_the_owner_can_end_a_game_to_seat_a_late_friend(rig, autojump_clock):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    await end_turn(ana)
    kai = await table.join("Kai", watch=True)
    await kai.send("sit", on=True)
    rev = bo.view["rev"]
    await ana.send("abandon")
    assert (kai.view["phase"], kai.view["seat"], kai.all("record")) == ("lobby", 2, [])
    assert await bo.refusal("end_turn", rev=rev) == ("stale", "stale")


async def test_chat_is_cleaned_and_cut_and_leaves_rev_alone(rig, autojump_clock):
    table = rig()
    ana, bo = await table.game("Ana", "Bo")
    kai = await table.join("Kai", watch=True)
    rev = ana.view["rev"]
    await kai.send("chat", text="\x1b[2J[b]" + "x" * 400)
    await bo.send("chat", text="\u200b \u2060\ufe0f")
    await bo.send("chat", text="forged", taunt="liar")
    await trio.sleep(1)
    assert kai.events("said") == [
        {"type": "said", "name": "Kai", "text": "[2J[b]" + "x" * 294},
        {"type": "said", "name": "Bo", "text": "I smell a lie.", "taunt": "liar"},
    ]
    assert ana.view["rev"] == rev


async def test_moving_a_seat_after_a_game_returns_to_the_lobby(rig, autojump_clock):
    ana, _, _ = await finished(rig(cards=WINNING, target=4))
    over = ana.view["rev"]
    await ana.send("move_seat", name="Ana", to=2)
    assert (ana.view["phase"], ana.view["rev"], ana.room["wins"]) == ("lobby", over + 1, [0, 0, 1])
