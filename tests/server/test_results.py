"""A finished game is a fact: no coming or going alters a row, an award or a decided match."""

import pytest
import trio

from stirfry.protocol.messages import Cook
from stirfry.server.table import scoreboard
from tests.server.rig import QUICK, deal_to, discard, settle, win, wins

pytestmark = pytest.mark.trio


def rows(client, key="standings"):
    """By name: wins, games and points."""
    listed = client.room["evening"][key]
    return {row["name"]: (row["wins"], row["games"], row["points"]) for row in listed}


def results(client):
    return client.room["evening"], client.room.get("match_winners")


async def basil_wins(table, owner):
    await deal_to(table, owner, "Basil")
    bot = next(
        bot for bot in table.bots if not bot.closed and bot.heard[-1].view.me.name == "Basil"
    )
    bot.answer(Cook(owner.view["rev"], bot.heard[-1].view.best_dish()))
    await settle()


async def test_a_bot_keeps_its_row_when_a_latecomer_takes_its_seat(rig, autojump_clock):
    table = rig(match=2, **QUICK)
    ana, *_ = [await table.join(name) for name in ("Ana", "Bo", "Cho", "Dee")]
    await ana.send("add_bot", level="easy")
    await basil_wins(table, ana)
    before = results(ana)
    await table.queued("Fay")
    await deal_to(table, ana, ana)
    assert ("Basil" in ana.column("name"), results(ana)) == (False, before)
    assert ana.room["evening"]["standings"][0]["name"] == "Basil"


async def test_a_removed_bot_keeps_its_award_and_its_match_and_the_next_is_new(rig, autojump_clock):
    table = rig(match=1, **QUICK)
    ana = await table.join("Ana")
    await ana.send("add_bot", level="easy")
    await basil_wins(table, ana)
    before = results(ana)
    await ana.send("kick", name="Basil")
    table = table.resumed()
    ana = await table.back(ana)
    assert results(ana) == before
    assert (before[0]["awards"][0]["names"], before[1]) == (["Basil"], ["Basil"])
    assert (await table.join("Basil", watch=True)).room["you"] == "Basil 2"
    await ana.send("add_bot", level="hard")
    assert ana.wins == {"Ana": 0, "Pepper": 0}


@pytest.mark.parametrize("winner", [0, 2])
@pytest.mark.parametrize("how", ["leaves", "is removed"])
async def test_a_person_who_goes_keeps_their_row_and_their_name(rig, autojump_clock, how, winner):
    table = rig(**QUICK)
    ana, _, cy = players = [await table.join(name) for name in ("Ana", "Bo", "Cy")]
    await wins(table, ana, players[winner])
    before = results(ana)
    await cy.send("sit", on=False)
    await (cy.send("leave") if how == "leaves" else ana.send("kick", name="Cy"))
    table = table.resumed()
    assert results(await table.back(ana)) == before
    other = await table.join("Cy")
    assert (other.room["you"], other.wins["Cy 2"]) == ("Cy 2", 0)
    assert other.room.get("namesake") == ("Cy" if how == "leaves" else None)


async def test_a_new_name_takes_the_row_and_the_match_along(rig, autojump_clock):
    table = rig(match=1, **QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, bo)
    await bo.send("rename", name="Bob")
    assert rows(ana) == {"Bob": (1, 1, 6), "Ana": (0, 1, 0)}
    assert (ana.room["match_winners"], ana.room["evening"]["awards"][0]["names"]) == (["Bob"],) * 2


async def ed_plays_under_two_names(table):
    """Ed wins one game of two and loses his token. As Ed 2 he wins another."""
    ana, bo, ed = [await table.join(name) for name in ("Ana", "Bo", "Ed")]
    await wins(table, ana, ed, ana)
    await ed.hang_up()
    again = await table.join("Ed")
    await wins(table, ana, again)
    await again.send("ask_seat", name="Ed")
    return ana, bo, ed, again


async def test_someone_whom_the_owner_recognises_has_one_row_for_good(rig, autojump_clock):
    table = rig(**QUICK)
    ana, _, ed, again = await ed_plays_under_two_names(table)
    await ana.send("answer_seat", name="Ed 2", approve=True)
    assert rows(again) == {"Ed": (2, 3, 12), "Ana": (1, 3, 6), "Bo": (0, 3, 0)}
    assert (len(table.table.setup.rows), (await table.back(ed)).code) == (3, "bad_token")


async def test_two_rows_are_shown_as_one_until_the_old_token_parts_them(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo, ed, again = await ed_plays_under_two_names(table)
    await ana.hang_up()
    await bo.send("answer_seat", name="Ed 2", approve=True)
    await wins(table, bo, again)
    await again.send("rename", name="Edo")
    assert (rows(bo)["Edo"], len(rows(bo)), bo.wins["Edo"]) == ((3, 4, 18), 3, 3)
    table = table.resumed()
    ed = await table.back(ed)
    assert (rows(ed)["Edo"], rows(ed)["Edo 2"]) == ((1, 2, 6), (2, 2, 12))


async def test_a_sum_can_decide_a_match_and_parting_it_does_not_undo_that(rig, autojump_clock):
    table = rig(match=2, **QUICK)
    ana, bo, ed, _ = await ed_plays_under_two_names(table)
    await ana.hang_up()
    await bo.send("answer_seat", name="Ed 2", approve=True)
    assert bo.events("match_won") == [{"type": "match_won", "names": ["Ed"]}]
    await table.back(ed)
    assert (bo.room["match_winners"], len(bo.events("match_won"))) == (["Ed 2"], 1)


async def test_the_evenings_podium_is_known_during_a_match(rig, autojump_clock):
    table = rig(match=2, **QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, bo, bo)
    assert "overall" not in ana.room["evening"]
    await ana.send("start")
    evening = {"Bo": (2, 2, 12), "Ana": (0, 2, 0)}
    assert (rows(ana)["Bo"], rows(ana, "overall")) == ((0, 2, 12), evening)
    await ana.send("close", key=table.table.setup.key)
    assert (rows(bo)["Bo"], rows(bo, "overall")) == ((0, 2, 12), evening)


async def test_last_place_and_who_made_way_survive_a_resume(rig, autojump_clock):
    table = rig(**QUICK, rotate=False)
    everyone = [*await table.game("Ana", "Bo", "Cho", "Dee", "Eve"), await table.queued("Fay")]
    await win(everyone[0])
    for offer in ("Bo", None):
        table = table.resumed()
        ana, *_ = [await table.back(client) for client in everyone]
        await trio.sleep(1.1)
        assert ana.room.get("last_place") == offer
        await ana.send("make_way")


async def test_a_streak_survives_a_resume(rig, autojump_clock):
    table = rig(**QUICK)
    ana = await table.join("Ana")
    await ana.send("add_bot", level="easy")
    await wins(table, ana, ana, ana)
    table = table.resumed()
    ana = await table.back(ana)
    await wins(table, ana, ana)
    assert ana.room["offer"] == {"name": "Ana", "level": "normal"}


async def test_past_the_limit_the_weakest_rows_drop_off(rig, autojump_clock, monkeypatch):
    monkeypatch.setattr(scoreboard, "ROWS_KEPT", 3)
    table = rig(**QUICK)
    ana = await table.join("Ana")
    for name in ("Bo", "Cy", "Di"):
        guest = await table.join(name)
        await wins(table, ana, guest if name == "Bo" else ana)
        await ana.send("kick", name=name)
    assert list(rows(ana)) == ["Ana", "Bo", "Di"]


async def test_a_program_counts_as_a_bot_but_has_a_persons_rights(rig, autojump_clock):
    table = rig(cards="noodles soy ginger  noodles soy soy  onion", target=4)
    ana, robo = await table.join("Ana"), await table.join("Robo", program=True)
    await ana.send("configure", first="Ana")
    await ana.send("start")
    kai = await table.join("Kai", watch=True)
    assert await kai.refusal("ask_seat", name="Robo") == ("illegal", "not_vacant")
    await ana.move("discard_protein", card="onion", claim="shrimp")
    await robo.move("challenge")
    await win(ana)
    assert ana.column("bot") == robo.all("record")[0]["bots"] == [None, "program"]
    evening = ana.room["evening"]
    assert [row.get("bot") for row in evening["standings"]] == [None, True]
    assert [award["kind"] for award in evening["awards"]] == ["taster", "dish"]
    await ana.send("leave")
    assert robo.room["owner"] == "Robo"


# Which decisions were a player's own


def not_own(client):
    record = client.all("record")[-1]
    return [record["events"][index]["type"] for index in record["not_own"]]


async def test_a_record_lists_what_the_timer_and_a_stand_in_decided(rig, autojump_clock):
    hands = "noodles soy ginger  noodles soy soy  onion"
    table = rig(cards=f"{hands} mushrooms mushrooms", target=4, turn_time=10)
    ana, bo = await table.game("Ana", "Bo")
    await ana.move("discard_protein", card="onion", claim="chicken")
    await trio.sleep(6.5)
    table = table.resumed()
    ana, bo = await table.back(ana), await table.back(bo)
    await ana.move("end_turn")
    await ana.move("put_back", cards=["mushrooms"] * 2)
    await trio.sleep(10.1)
    await ana.send("stand_in", name="Ana")
    table.bots[0].answer(Cook(ana.view["rev"], ("noodles", "soy", "ginger")))
    await settle()
    assert (not_own(ana), not_own(bo)) == (["cooked"], ["untasted", "ended", "returned"])
    assert bo.events("cooked")[0]["stand_in"]


@pytest.mark.parametrize(
    ("answer", "listed"), [("pass", []), ("challenge", []), ("auto_pass", ["untasted"])]
)
async def test_only_a_persons_own_answer_to_a_claim_is_their_own(
    rig, autojump_clock, answer, listed
):
    ana, bo = await rig(cards="noodles soy ginger  soy soy onion  onion", target=4).game(
        "Ana", "Bo"
    )
    await ana.move("discard_protein", card="onion", claim="chicken")
    await bo.send(answer, rev=bo.view["rev"], on=True)
    await win(ana)
    assert (not_own(ana), not_own(bo)) == ([], listed)


async def test_a_substitute_is_not_judged_on_what_came_before(rig, autojump_clock):
    table = rig(cards="soy onion onion  noodles soy ginger  pork", target=4)
    ana, bo = await table.game("Ana", "Bo")
    await discard(ana)
    await bo.move("pass")
    await bo.hang_up()
    fay = await table.join("Fay", watch=True)
    await fay.send("ask_seat", name="Bo")
    await ana.send("answer_seat", name="Fay", approve=True)
    await ana.move("end_turn")
    await ana.move("put_back", cards=ana.view["hand"][3:])
    await win(fay)
    assert ("untasted" in not_own(fay), "cooked" in not_own(fay)) == (True, False)


async def test_a_review_goes_to_the_player_and_only_the_turning_point_to_others(
    rig, autojump_clock
):
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    screen = await table.join("", screen=True)
    assert await screen.refusal("ask_review") == ("illegal", "no_record")
    await win(ana)
    late = await table.join("Fay")
    for client in (ana, screen, late):
        await client.send("ask_review")
    answers = [client.all("review") for client in (ana, screen, late, bo)]
    assert [["review" in each for each in answer] for answer in answers] == [
        [True],
        [False],
        [False],
        [],
    ]
    assert answers[0][0]["game"] == ana.all("record")[0]["game"]
