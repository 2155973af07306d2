"""A sample of each version of the journal opens with all its people.

All hold one evening: Mei hosts and has won twice, and the bot Basil and 小林 once each.
"""

from pathlib import Path

import msgspec
import pytest
import trio
from msgspec.structs import replace

from stirfry.protocol.framing import pack, unpack
from stirfry.protocol.view import Phase
from stirfry.server.store import journal
from stirfry.server.store.journal import Journal
from stirfry.server.table import Entry

pytestmark = pytest.mark.trio

STORED = Path(__file__).parent.parent / "data/stored"
MEI, LIN, EVE, FAY, SCREEN = (letter * 32 for letter in "abcde")
WINS = {"Mei": 2, "Basil": 1, "小林": 1}


@pytest.fixture
def resume(rig, tmp_path):
    def resume(name):
        path = tmp_path / name
        path.write_bytes((STORED / name).read_bytes())
        book, saved = Journal.resume(path)[:2]
        table = rig(saved=saved, save=book.append)
        books.append(book)
        return table, path

    books = []
    yield resume
    for book in books:
        book.close(keep=True)


async def test_a_released_journal_resumes_with_everyones_wins(resume, autojump_clock):
    table, path = resume("journal-1-wins.journal")
    lin, mei = await table.join("", token=LIN), await table.join("", token=MEI)
    assert (lin.wins, lin.room["owner"], lin.view.get("pause")) == (WINS, "Mei", None)
    assert mei.view["hand"] == ["noodles", "soy", "ginger", "pork"]
    assert journal.read(path).saved.setup == table.table.setup
    assert (table.table.setup.host_token, LIN.encode() in path.read_bytes()) == (MEI, False)


async def test_version_2_resumes_with_its_queue_match_and_kicks(resume, autojump_clock):
    table, _ = resume("journal-2.journal")
    mei, eve, fay = [await table.join("", token=token) for token in (MEI, EVE, FAY)]
    assert (mei.wins, eve.code, fay.room["queued"]) == (WINS, "kicked", 1)
    assert (mei.room["settings"]["match"], mei.column("leaving")) == (5, [None, None, True])
    evening = mei.room["evening"]
    assert evening["standings"][0] == {
        "name": "Mei",
        "place": 1,
        "wins": 2,
        "games": 4,
        "points": 27,
    }
    assert [(award["kind"], award["number"]) for award in evening["awards"]] == [("dish", 13)]


async def test_version_2_resumes_in_the_middle_of_a_change_of_host(resume, autojump_clock):
    table, _ = resume("journal-2-moved.journal")
    lin = await table.join("", token=LIN)
    assert (lin.wins, lin.room["owner"], lin.view["pause"]["why"]) == (WINS, "小林", "moved")
    await lin.send("ask_hint")
    await trio.sleep(31)
    mei = await table.join("", token=MEI)
    await mei.send("ask_hint")
    assert (lin.view["hand"], len(mei.view["hand"])) == (["noodles", "noodles", "soy"], 4)
    assert len(lin.all("hint")) == len(mei.all("hint")) == 1


async def test_version_3_resumes_with_its_lock_and_a_departed_bots_row(resume, autojump_clock):
    table, _ = resume("journal-3.journal")
    mei = await table.join("", token=MEI)
    assert (mei.column("name"), mei.view["phase"]) == (["Mei", "Robo", "小林"], "put_back")
    standings = mei.room["evening"]["standings"]
    assert {row["name"]: row["wins"] for row in standings} == WINS
    assert [(row["games"], row["points"]) for row in standings] == [(4, 27), (4, 15), (4, 8)]
    assert (await table.join("Gus", watch=True)).code == "locked"
    assert [person.name for person in table.table.setup.people if person.program] == ["Robo"]


async def test_version_3_keeps_a_finished_game_and_who_took_over_a_seat(rig, autojump_clock):
    saved = journal.read(STORED / "journal-3.journal").saved
    mei, *others = saved.setup.seats
    setup = replace(saved.setup, seats=(replace(mei, since=5), *others))
    over = replace(saved.game, phase=Phase.OVER, winners=(0,))
    table = rig(saved=replace(saved, setup=setup, game=over)).resumed()
    (record,) = (await table.join("", token=MEI)).all("record")
    assert (record["names"], record["not_own"][:5]) == (["Mei", "Robo", "小林"], [0, 1, 2, 3, 4])
    assert record["holders"][-1] == {"seat": 0, "since": 5, "name": "Mei", "you": True}


async def test_version_4_resumes_with_its_finished_games_and_whom_its_lock_knows(
    resume, autojump_clock
):
    table, _ = resume("journal-4.journal")
    fay = await table.join("", token=FAY, last_record=True)
    screen = await table.join("", screen=True, token=SCREEN)
    eve = await table.join("Eve", token=EVE, watch=True)
    assert (screen.view["phase"], eve.room["you"]) == ("act", "Eve")
    assert (await table.join("Hal", watch=True)).code == "locked"
    standings = fay.room["evening"]["standings"]
    assert {row["name"]: row["wins"] for row in standings} == WINS | {"Fay": 0}
    (record,) = fay.all("record")
    assert [holder["name"] for holder in record["holders"]] == ["Mei", "小林", "Basil", "Fay"]
    assert len(table.table.whole().finished) == 4
    lineup = [stint.holder.name for stint in table.table.setup.lineup]
    assert (lineup, fay.room["settings"]["rotate"]) == (["Mei", "小林", "Fay", "Gus"], False)


async def test_version_4_still_proves_a_hand_after_a_change_of_host(resume, autojump_clock):
    table, _ = resume("journal-4-moved.journal")
    hand = ["soy", "mushrooms", "mushrooms", "mushrooms", "ginger", "ginger", "onion"]
    assert (await table.join("", token=MEI, hand=hand)).view["hand"] == hand


@pytest.mark.parametrize("name", ["journal-4.journal", "journal-4-moved.journal"])
async def test_no_field_of_version_4_is_dropped_in_reading(name):
    def assert_kept(stored, read):
        if isinstance(stored, dict):
            for key in stored:
                assert_kept(stored[key], read[key])
        elif isinstance(stored, list):
            for pair in zip(stored, read, strict=True):
                assert_kept(*pair)
        else:
            assert stored == read

    _first_line, _, data = (STORED / name).read_bytes().partition(b"\n")
    while data:
        end = 12 + int.from_bytes(data[:4])
        stored, data = unpack(data[12:end]), data[end:]
        assert_kept(stored, unpack(pack(msgspec.convert(stored, Entry))))
