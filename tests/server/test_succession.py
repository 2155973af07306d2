"""What a host tells its heirs, and what a table does after a change of host."""

import msgpack
import msgspec
import pytest
import trio
from msgspec.structs import replace

from stirfry.protocol.cards import Card
from stirfry.protocol.messages import Update
from stirfry.protocol.succession import TABLE_FORMAT
from stirfry.protocol.view import Settings
from stirfry.server.hand_over import HandOver, with_whole
from stirfry.server.store import journal
from stirfry.server.table import Venue, new_table, proofs
from stirfry.server.table.proofs import with_proven_hand
from stirfry.server.table.succession import Takeover, inherit
from tests.server.rig import QUICK, Client, discard, end_turn, win, wins
from tests.system.ledger import assert_all_cards

pytestmark = pytest.mark.trio
DEAL = "shrimp soy soy  pork ginger ginger  chicken onion onion  noodles"
BOS_COMPUTER = {"fingerprint": "b" * 64, "port": 18018, "web_port": 18080}
CAN_HOST = BOS_COMPUTER | {"format": TABLE_FORMAT}


async def dealt(rig, **options):
    """Ana, whose turn it is, hosts. Bo is the heir, and Cho has a phone."""
    old = rig(cards=DEAL, **options)
    ana = await old.join("Ana", token=old.table.reserve("Ana"))
    password = options.get("password")
    bo = await old.join("Bo", address="10.0.0.2", can_host=CAN_HOST, password=password)
    cho = await old.join("Cho", password=password)
    await ana.send("configure", first="Ana")
    await ana.send("start")
    return old, ana, bo, cho


def inherited(heir):
    log = [event for update in heir.all("update") for event in update["events"] if "seat" in event]
    known = {"view": heir.view, "events": [], "room": heir.room, "log": log}
    known["proofs"] = heir.all("update")[-1].get("proofs")
    hand = tuple(map(Card, heir.view["hand"]))
    return inherit(Takeover(msgspec.convert(known, Update), hand, heir.token))


async def moved(rig, heir, **options):
    new = rig(saved=inherited(heir), **options)
    return new, await new.join("Bo", token=heir.token)


async def test_a_bequest_goes_to_heirs_alone_and_holds_no_token_key_or_card(rig, autojump_clock):
    old, ana, bo, cho = await dealt(rig, password="wok")
    assert cho.room["heirs"] == [{"name": "Bo", "address": "10.0.0.2", **BOS_COMPUTER}]
    assert "bequest" not in ana.room and "bequest" not in cho.room
    heard = msgpack.packb(bo.heard)
    for secret in (ana.token, cho.token, old.table.setup.key, "wok", "shrimp", "chicken"):
        assert secret.encode() not in heard
    assert "seed" not in bo.room["bequest"]["venue"]
    for person in bo.room["bequest"]["people"]:
        assert (await old.join("Bo", token=person["token_hash"])).code == "bad_token"


async def test_an_ordinary_move_is_told_in_the_same_bytes_but_for_an_heirs_proofs(
    rig, autojump_clock
):
    _, ana, bo, _ = await dealt(rig)
    plain = await rig(cards=DEAL).game("Ana", "Bo", "Cho")
    for chef, other in ((ana, bo), plain[:2]):
        other.heard.clear()
        await end_turn(chef)
    assert all(len(update.pop("proofs")) == 3 for update in bo.heard)
    assert bo.heard == plain[1].heard != []


async def test_nobody_is_an_heir_over_a_plain_link_or_while_away(rig, autojump_clock):
    old, _, bo, cho = await dealt(rig)
    ours, theirs = trio.testing.memory_stream_pair()
    old.nursery.start_soon(old.door.serve, theirs, "10.0.0.4", False)
    phone = Client(ours, old.nursery)
    await phone.send("hello", versions=[1], name="Di", watch=True, password="", can_host=CAN_HOST)
    assert [heir["name"] for heir in phone.room["heirs"]] == ["Bo"]
    await bo.hang_up()
    assert "heirs" not in cho.room


async def test_hands_come_back_and_the_rest_is_dealt_once_all_are(rig, autojump_clock):
    _, ana, bo, cho = await dealt(rig, password="wok", target=30)
    await discard(ana)
    new, bo2 = await moved(rig, bo)
    assert bo2.view["pause"] == {"why": "moved", "ms_left": 30_000}
    assert [event["type"] for event in bo2.heard[1]["log"][-2:]] == ["moved", "taken_back"]
    assert (bo2.view["hand"], bo2.column("cards"), bo2.view["used"]) == (
        bo.view["hand"],
        [4, 3, 3],
        [],
    )
    assert (await new.join("Di", watch=True)).code == "password"

    await trio.sleep(20)
    assert not bo2.events("redealt")
    cho2 = await new.join("Cho", token=cho.token, hand=cho.view["hand"])
    assert (cho2.view["hand"], cho2.view["target"]) == (cho.view["hand"], 30)
    assert bo2.events("redealt") == [{"type": "redealt", "seat": 0, "count": 4}]
    assert "pause" not in bo2.view
    assert_all_cards(new.table.game)

    ana2 = await new.join("Ana", token=ana.token)
    assert (ana2.room["you"], len(ana2.view["hand"]), ana2.room["owner"]) == ("Ana", 4, "Bo")


@pytest.mark.parametrize(
    "hand",
    [["chicken", "onion"], ["chicken", "onion", "pork"], ["shrimp"] * 3, ["noodles"] * 3],
    ids=["too few", "holds the heir's pork", "more than exist", "possible, but never given"],
)
async def test_a_false_hand_is_dealt_afresh_and_the_table_told(rig, autojump_clock, hand):
    _, _, bo, cho = await dealt(rig)
    new, bo2 = await moved(rig, bo)
    assert (await new.join("Cho", token=cho.token, hand=hand)).view["hand"] == []
    second_try = await new.join("Cho", token=cho.token, hand=cho.view["hand"])
    assert (second_try.view["hand"], second_try.column("cards")) == ([], [4, 3, 3])
    await trio.sleep(5.1)
    assert bo2.events("redealt")[-1] == {"type": "redealt", "seat": 2, "count": 3, "misfit": True}
    assert (len(second_try.view["hand"]), bo2.view["hand"]) == (3, bo.view["hand"])
    assert_all_cards(new.table.game)


async def test_a_hand_that_is_out_of_date_is_dealt_again(rig, autojump_clock):
    _, ana, bo, _ = await dealt(rig)
    before = ana.view["hand"]
    await discard(ana)
    await trio.sleep(7)
    await ana.move("end_turn")
    kept = ana.view["hand"][-3:]
    await ana.move("put_back", cards=ana.view["hand"][:-3])
    assert ana.view["hand"] == kept != before[:3]
    for brought, held in ((before[:3], []), (kept, kept)):
        new = rig(saved=inherited(bo))
        assert (await new.join("Ana", token=ana.token, hand=brought)).view["hand"] == held


async def test_an_heir_who_watches_or_comes_after_a_player_has_gone_can_prove_their_hand(
    rig, autojump_clock
):
    old = rig()
    ana, cho = await old.game("Ana", "Cho")
    await cho.hang_up()
    bo = await old.join("Bo", watch=True, can_host=CAN_HOST)
    await trio.sleep(1.1)
    assert not any("proofs" in update for update in ana.all("update"))
    new = rig(saved=inherited(bo))
    back = await new.join("Cho", token=cho.token, hand=cho.view["hand"][::-1])
    assert back.view["hand"] == cho.view["hand"] != []


async def test_a_proof_outlasts_a_second_change_of_host(rig, autojump_clock):
    _, _, bo, cho = await dealt(rig)
    second = rig(saved=inherited(bo))
    di = await second.join("Di", watch=True, can_host=CAN_HOST | {"fingerprint": "d" * 64})
    back = await rig(saved=inherited(di)).join("Cho", token=cho.token, hand=cho.view["hand"])
    assert back.view["hand"] == cho.view["hand"]


async def test_proofs_cannot_be_checked_with_what_an_heir_or_a_journal_holds(rig, autojump_clock):
    old, ana, bo, cho = await dealt(rig)
    game, hand = inherited(bo).game, tuple(map(Card, cho.view["hand"]))
    assert with_proven_hand(game, 2, cho.token, hand).hands[2] == hand
    setup = old.table.setup
    for held in (setup.id, setup.key, bo.token, *(person.token_hash for person in setup.people)):
        assert with_proven_hand(game, 2, held, hand).hands[2] == ()
    saved = msgpack.packb(bo.heard) + journal.record(old.table.whole())
    key = proofs._key(cho.token)
    assert key not in saved and key.hex()[:16].encode() not in saved
    before = bo.all("update")[-1]["proofs"]
    await discard(ana)
    assert not {p.partition(".")[2] for p in before} & {
        p.partition(".")[2] for p in bo.all("update")[-1]["proofs"]
    }


async def test_whoever_stays_away_is_dealt_again_after_thirty_seconds(rig, autojump_clock):
    _, ana, bo, cho = await dealt(rig)
    await discard(ana)
    await bo.move("pass")
    await cho.move("pass")
    new, bo2 = await moved(rig, bo)
    await trio.sleep(29.9)
    assert not bo2.events("redealt")
    await trio.sleep(0.2)
    assert [(event["seat"], event["count"]) for event in bo2.events("redealt")] == [(0, 7), (2, 3)]
    assert bo2.events("reshuffled") == [{"type": "reshuffled", "count": 1}]
    assert (bo2.view["deck"], bo2.view["used"]) == (bo.view["deck"], ["protein"])
    assert_all_cards(new.table.game)


async def test_a_client_that_cannot_follow_takes_its_seat_again_by_hand(rig, autojump_clock):
    _, _, bo, _ = await dealt(rig)
    new, bo2 = await moved(rig, bo)
    assert (await new.join("Cho")).code == "in_progress"
    cho = await new.join("Cho", watch=True)
    await cho.send("ask_seat", name="Cho")
    await bo2.send("answer_seat", name=cho.room["you"], approve=True)
    await trio.sleep(5.1)
    assert (cho.room["you"], cho.view["seat"], len(cho.view["hand"])) == ("Cho", 2, 3)
    assert "pause" not in cho.view


async def test_a_card_that_was_turned_face_up_is_not_dealt_again(rig, autojump_clock):
    _, ana, bo, cho = await dealt(rig)
    await ana.move("discard_protein", card="shrimp", claim="pork")
    await cho.move("challenge")
    await bo.move("pass")
    game = inherited(bo).game
    assert (game.out, game.undealt.face_down, game.bonuses) == (("shrimp",), 0, (0, 0, 1))
    assert game.caught and "shrimp" not in game.deck


async def test_the_owners_pause_outlasts_a_change_of_host(rig, autojump_clock):
    _, ana, bo, _ = await dealt(rig)
    await ana.send("pause")
    _, bo2 = await moved(rig, bo)
    await trio.sleep(31)
    assert (bo2.view["pause"], len(bo2.events("redealt"))) == ({"why": "owner"}, 2)


async def test_a_table_that_has_just_changed_host_can_be_resumed(rig, autojump_clock, tmp_path):
    _, _, bo, cho = await dealt(rig)
    book = journal.Journal(tmp_path / "moved.journal")
    book.begin(inherited(bo))
    book.close(keep=True)
    resumed = rig(saved=journal.Journal.resume(book.path)[1])
    back = await resumed.join("Cho", token=cho.token, hand=cho.view["hand"])
    assert (back.view["hand"], back.view["pause"]["why"]) == (cho.view["hand"], "moved")


async def test_handing_over_tells_everyone_to_follow_and_needs_the_key(rig, autojump_clock):
    old, ana, bo, cho = await dealt(rig)
    assert await bo.refusal("close", key="guess", hand_over=True) == ("not_owner", "not_owner")
    await ana.send("close", key=old.table.setup.key, hand_over=True)
    assert (cho.code, cho.heard[-1]["reason"]) == ("closed", "moved")
    assert (await old.join("Cho", token=cho.token)).heard[-1]["reason"] == "moved"
    new, bo2 = await moved(rig, bo)
    await new.join("Cho", token=cho.token, hand=cho.view["hand"])
    assert "pause" not in bo2.view
    assert (cho.room["hosting"], bo2.room["hosting"]) == ("Ana", "Bo")
    assert {"type": "moved", "name": "Bo", "handed_by": "Ana"} in bo2.heard[1]["log"]


async def evening_with_departures(rig):
    """Di has won and was removed, Cy has gone home, and Bo came later to be the heir."""
    old = rig(match=3, **QUICK)
    ana = await old.join("Ana", token=old.table.reserve("Ana"))
    cy, di = await old.join("Cy"), await old.join("Di")
    await ana.send("add_bot", level="easy")
    await wins(old, ana, di, ana)
    await ana.send("kick", name="Di")
    await cy.send("leave")
    bo = await old.join("Bo", can_host=CAN_HOST)
    return old, ana, bo


async def test_every_row_and_the_lock_outlast_a_change_of_host(rig, autojump_clock):
    _, ana, bo = await evening_with_departures(rig)
    await ana.send("configure", locked=True)
    new, bo2 = await moved(rig, bo)
    assert (bo2.room["evening"], len(bo2.room["evening"]["standings"])) == (bo.room["evening"], 4)
    assert (await new.join("Cy")).code == "locked"
    await bo2.send("configure", locked=False)
    cy = await new.join("Cy")
    await cy.send("ask_seat", name=cy.room["namesake"])
    await bo2.send("answer_seat", name="Cy 2", approve=True)
    assert (cy.room["you"], cy.room["evening"]) == ("Cy", bo.room["evening"])


async def test_a_removed_heir_is_disowned_even_if_away_and_is_not_named_again(rig, autojump_clock):
    old, ana, bo, cho = await dealt(rig)
    await bo.hang_up()
    old = old.resumed()
    ana = await old.back(ana)
    await ana.send("kick", name="Bo")
    await old.join("Bob", watch=True, can_host=CAN_HOST)
    cho = await old.back(cho, can_host=CAN_HOST | {"fingerprint": "c" * 64})
    assert [heir["name"] for heir in cho.room["heirs"]] == ["Cho"]
    assert (await moved(rig, cho))[1].room["removed_heirs"] == ["b" * 64]


async def test_a_client_that_cannot_take_todays_table_is_no_heir(rig, autojump_clock):
    bo = await rig().join("Bo", can_host=BOS_COMPUTER | {"slow_hash": True})
    assert not {"heirs", "bequest"} & set(bo.room)


async def test_an_heir_holds_only_the_slow_digest(rig, autojump_clock):
    saved = new_table(Settings(), Venue(web_names=("laptop.example",)), password="wok")
    old = rig(saved=replace(saved, setup=replace(saved.setup, slow_password="slow")))
    bo = await old.join("Bo", password="wok", can_host=CAN_HOST)
    assert saved.setup.password not in repr(bo.heard)
    setup = inherited(bo).setup
    assert (setup.password, setup.venue.web_names) == ("slow", ())


async def test_an_heir_keeps_the_table_if_the_name_they_claimed_goes_back(rig, autojump_clock):
    old = rig()
    bo = await old.join("Bo")
    await bo.hang_up()
    heir = await old.join("Bo", can_host=CAN_HOST)
    await heir.send("ask_seat", name="Bo")
    new, heir = await moved(rig, heir)
    assert "removal_waits" not in heir.room
    assert (await new.back(bo)).room["you"] == "Bo"
    assert (heir.room["you"], heir.room["owner"], heir.room["hosting"]) == ("Bo 2",) * 3


@pytest.mark.parametrize(
    ("bind", "shown", "peer", "address", "new_bind"),
    [
        ("127.0.0.1", "127.0.0.1", "127.0.0.1", "127.0.0.1", "127.0.0.1"),
        ("localhost", "127.0.0.1", "10.0.0.1", "127.0.0.1", "127.0.0.1"),
        ("::1", "::1", "::1", "::1", "::1"),
        ("10.0.0.1", "10.0.0.1", "10.0.0.2", "10.0.0.2", "10.0.0.2"),
        (None, "10.0.0.1", "10.0.0.2", "10.0.0.2", None),
        (None, "10.0.0.1", "127.0.0.1", "10.0.0.1", None),
    ],
)
async def test_a_table_stays_on_its_network_and_loopback_on_loopback(
    rig, autojump_clock, bind, shown, peer, address, new_bind
):
    old = rig(saved=new_table(Settings(), Venue(bind=bind)))
    old.table.post(addresses=(shown,))
    bo = await old.join("Bo", address=peer, can_host=CAN_HOST)
    assert (bo.room["heirs"][0]["address"], inherited(bo).setup.venue.bind) == (address, new_bind)


@pytest.mark.parametrize("change", [{"id": "../../x"}, {"seats": []}, {"people": []}, {"key": 5}])
async def test_a_bequest_that_makes_no_table_is_refused(rig, autojump_clock, change):
    _, _, bo, _ = await dealt(rig)
    bo.room["bequest"].update(change)
    with pytest.raises(ValueError):
        inherited(bo)


@pytest.mark.parametrize("handed_over", [True, False])
async def test_a_party_and_its_door_outlast_a_change_of_host(rig, autojump_clock, handed_over):
    old = rig(cards="noodles soy ginger noodles onion mushrooms pork", target=4)
    ana, bo = await old.game("Ana", "Bo")
    heir, gus = await old.join("Fay", watch=True, can_host=CAN_HOST), await old.queued("Gus")
    screen, mal = await old.join("", screen=True), await old.join("Mal", watch=True)
    await mal.send("leave")
    mel = await old.join("Mel", watch=True, former=[mal.token])
    await ana.move("discard_protein", card="pork", claim="shrimp")
    await trio.sleep(0.2)
    for guesser in (gus, mel):
        await guesser.move("guess", lie=True)
    await bo.move("pass")
    await ana.send("configure", locked=True)
    await trio.sleep(2)
    saved = inherited(heir)
    if handed_over:
        old.table.close(old.table.setup.key, hand_over=True)
        known = msgspec.convert({"view": heir.view, "events": [], "room": heir.room}, Update)
        saved = with_whole(Takeover(known, None, heir.token), HandOver(old.table)._whole())

    new = rig(saved=saved)
    ana, _, _, owner = [await new.back(c, hand=c.view["hand"]) for c in (ana, bo, gus, heir)]
    assert (await new.join("Eve", watch=True)).code == "locked"
    assert (await new.join("", screen=True, token=screen.token)).token == screen.token
    await owner.send("kick", name="Mel")
    assert (await new.back(mal)).code == "kicked"
    assert [owner.room[field] for field in ("looks", "up_next")] == [
        heir.room["looks"],
        ["Gus", "Ana", "Bo"],
    ]
    await win(ana)
    noses = [{"name": "Gus", "right": 1, "wrong": 0}] if handed_over else None
    assert (ana.room.get("audience"), ana.all("record")[-1]["revealed"]) == (noses, handed_over)


async def test_nobody_waits_for_the_player_who_handed_the_whole_table_over(rig, autojump_clock):
    old, _ana, bo, cho = await dealt(rig)
    old.table.close(old.table.setup.key, hand_over=True)
    known = msgspec.convert({"view": bo.view, "events": [], "room": bo.room}, Update)
    new = rig(saved=with_whole(Takeover(known, None, bo.token), HandOver(old.table)._whole()))
    bo = await new.back(bo)
    assert bo.view["pause"]["why"] == "moved"
    await new.back(cho)
    assert "pause" not in bo.view
