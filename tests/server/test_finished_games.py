"""A finished game outlasts its seats, and each move in it stays its maker's."""

import msgspec
import pytest

from stirfry.protocol import history
from stirfry.protocol.messages import Cook, Record
from stirfry.server.store import journal
from stirfry.server.table import finished
from stirfry.server.table.saved import GAMES_KEPT
from tests.server.rig import QUICK, deal_to, discard, end_turn, settle, win, wins

pytestmark = pytest.mark.trio
FEAST, SNACK = ["noodles", "soy", "ginger", "shrimp"], ["noodles", "soy", "onion"]


def last_record(client):
    return msgspec.convert(client.all("record")[-1], Record)


def awards(client):
    return {each["kind"]: each["names"] for each in client.room["evening"].get("awards", ())}


def guest_of(table, name):
    return table.table.state.people.named(name).guest


async def review_for(client, **game):
    before = len(client.all("review"))
    await client.send("ask_review", **game)
    (answer,) = client.all("review")[before:]
    return answer


async def cy_finishes_for_bo(rig, **settings):
    """Bo gets a bluff through, cooks the best dish and leaves. Cy takes the seat and wins."""
    deal = "noodles soy ginger  mushrooms mushrooms pork  onion  shrimp noodles"
    table = rig(cards=f"{deal}  soy  chicken  onion", target=18, **settings)
    bo, ann = await table.game("Bo", "Ann")
    await bo.move("discard_protein", card="onion", claim="chicken")
    await ann.move("pass")
    await bo.move("cook", cards=FEAST)
    await bo.send("leave")
    cy = await table.join("Cy", watch=True)
    await cy.send("ask_seat", name="Bo")
    await ann.send("answer_seat", name="Cy", approve=True)
    await end_turn(ann)
    return table, ann, bo, cy


async def test_a_takeover_leaves_each_move_with_its_maker_and_the_win_with_the_finisher(
    rig, autojump_clock
):
    table, ann, _, cy = await cy_finishes_for_bo(rig)
    table = table.resumed()
    ann, cy = await table.back(ann), await table.back(cy)
    screen = await table.join("", screen=True)
    await cy.move("cook", cards=SNACK)
    assert awards(ann) == {"liar": ["Bo"], "dish": ["Bo"]}
    standings = [(row["name"], row["wins"]) for row in ann.room["evening"]["standings"]]
    assert standings == [("Cy", 1), ("Ann", 0)]
    record = last_record(screen)
    assert [bluff.by.holder.name for bluff in history.bluffs(record)] == ["Bo"]
    assert (history.best_dish(record).by.holder.name, record.names) == ("Bo", ("Cy", "Ann"))


async def test_each_holder_of_a_seat_is_reviewed_for_their_own_part(rig, autojump_clock):
    table, _, bo, cy = await cy_finishes_for_bo(rig)
    await cy.move("cook", cards=SNACK)
    bo = await table.back(bo)
    since = last_record(cy).holders[-1].since
    for client, is_later in (bo, False), (cy, True):
        decisions = (await review_for(client))["review"]["decisions"]
        assert {decision["event"] >= since for decision in decisions} == {is_later}
    assert (last_record(bo).seat, history.reader(last_record(bo)).name) == (None, "Bo")


async def test_a_secret_game_shows_nobody_a_card_that_they_never_held(rig, autojump_clock):
    table, ann, bo, cy = await cy_finishes_for_bo(rig, reveal=False)
    await cy.move("cook", cards=SNACK)
    bo, dee = await table.back(bo), await table.join("Dee")

    def seen(client):
        drawn = (event for event in client.all("record")[-1]["events"] if event["type"] == "drew")
        return " ".join(card for event in drawn for card in event.get("cards", ()))

    assert seen(bo) == "noodles soy ginger onion noodles shrimp soy"
    assert seen(cy) == seen(bo) + " onion"
    assert (seen(ann), seen(dee)) == ("mushrooms mushrooms pork chicken", "")


async def test_a_name_is_kept_for_someone_who_lost_their_seat_in_this_game(rig, autojump_clock):
    table, ann, _, cy = await cy_finishes_for_bo(rig)
    await ann.send("kick", name="Bo")
    assert (await table.join("Bo", watch=True)).room["you"] == "Bo 2"
    assert "evening" not in ann.room
    await cy.move("cook", cards=SNACK)
    assert awards(ann)["dish"] == ["Bo"]


async def test_a_stand_ins_dish_wins_the_game_but_no_award(rig, autojump_clock):
    table = rig(**QUICK)
    ana, _ = await table.game("Ana", "Bo")
    await ana.send("stand_in", name="Ana")
    table.bots[0].answer(Cook(ana.view["rev"], ("noodles", "soy", "ginger")))
    await settle()
    assert (ana.wins["Ana"], awards(ana)) == (1, {})
    assert history.best_dish(last_record(ana)).by.proxy == "stand_in"


async def test_awards_count_what_came_after_the_end_of_a_record(rig, autojump_clock, monkeypatch):
    monkeypatch.setattr(finished, "EVENT_LIMIT", 3)
    table = rig(**QUICK)
    ana, bo = await table.game("Ana", "Bo")
    table = table.resumed()
    ana, bo = await table.back(ana), await table.back(bo)
    await win(ana)
    assert (len(last_record(ana).events), awards(ana)) == (3, {"dish": ["Ana"]})


async def test_everyone_gets_a_review_though_a_player_stood_up(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo, _ = await table.game("Ana", "Bo", "Cy")
    screen = await table.join("", screen=True)
    await bo.send("sit", on=False)
    await win(ana)
    assert (ana.view["phase"], bo.seated) == ("lobby", False)
    assert [(await review_for(each))["review"]["seat"] for each in (ana, bo)] == [0, 1]
    assert set(await review_for(screen)) == {"type", "game", "turning_point"}


async def test_an_earlier_game_is_reviewed_in_a_later_one_from_another_seat(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, ana)
    first = last_record(bo).game
    await ana.send("move_seat", name="Bo", to=0)
    await wins(table, ana, bo)
    await deal_to(table, ana, ana)
    answers = [await review_for(bo, game=first), await review_for(bo)]
    seats = [(answer["game"], answer["review"]["seat"]) for answer in answers]
    assert seats == [(first, 1), (last_record(bo).game, 0)]
    assert await bo.refusal("ask_review", game="none") == ("illegal", "no_record")


async def test_a_player_who_asks_is_sent_their_last_record_in_any_phase(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, ana)
    record = last_record(bo)
    for request in {"type": "ready", "on": True}, {"type": "start"}, {"type": "abandon"}:
        await ana.send(**request)
        bo = await table.back(bo, last_record=True)
        assert (len(bo.all("record")), last_record(bo)) == (1, record)
    assert (await table.back(bo)).all("record") == []


async def test_the_journal_keeps_the_latest_games_through_every_fresh_start(
    rig, autojump_clock, tmp_path, monkeypatch
):
    monkeypatch.setattr(journal, "RESTART_OVER", 8000)
    book = journal.Journal(tmp_path / "table.journal")
    table = rig(save=book.append, **QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, *[ana, bo] * (GAMES_KEPT // 2 + 1))
    await ana.send("start")
    book.close(keep=True)
    book, saved = journal.Journal.resume(book.path)
    book.close(keep=True)
    table = rig(saved=journal.read(book.path).saved)
    await table.back(bo)
    await table.join("Cy", watch=True)
    kept = table.table.finished_games(guest := guest_of(table, "Bo"))
    assert [game.id for game in kept] == [each["game"] for each in bo.all("record")[2:]]
    assert kept[-1][1:] == (("Ana", "Bo"), (0, 6), (1,), True)
    assert table.table.record_of(guest, kept[-1].id) == last_record(bo)
    assert not any(game.yours for game in table.table.finished_games(guest_of(table, "Cy")))
    assert len(saved.finished) == GAMES_KEPT


async def test_someone_who_is_recognised_for_good_has_their_earlier_games(rig, autojump_clock):
    saves = []
    table = rig(save=lambda entry: saves.append(journal.record(entry)) or True, **QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, bo)
    await bo.hang_up()
    again = await table.join("Bo", watch=True)
    await again.send("ask_seat", name="Bo")
    await ana.send("answer_seat", name="Bo 2", approve=True)
    table = rig(saved=journal.parse(journal.FIRST_LINE + b"".join(saves)).saved)
    assert (await review_for(await table.back(again)))["review"]["seat"] == 1


async def test_asking_again_for_a_hint_or_a_review_walks_no_event(rig, autojump_clock):
    table = rig(**QUICK)
    ana, bo = await table.join("Ana"), await table.join("Bo")
    await wins(table, ana, ana)
    await deal_to(table, ana, ana)
    await discard(ana)
    await bo.move("pass")
    guest, views = guest_of(table, "Ana"), table.table._views
    log, record = views.log(0), table.table.record_of(guest)
    assert all(one is other for one, other in zip(views.log(0), log, strict=True))
    assert table.table.record_of(guest) is record
