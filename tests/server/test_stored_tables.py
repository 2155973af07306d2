"""A sample of each version of the journal opens with all its people.

All hold one evening: Mei hosts and has won twice, and the bot Basil and 小林 once each.
"""

from pathlib import Path

import pytest
import trio

from stirfry.server.store import journal
from stirfry.server.store.journal import Journal

pytestmark = pytest.mark.trio

STORED = Path(__file__).parent.parent / "data/stored"
MEI, LIN, EVE, FAY = (letter * 32 for letter in "abcd")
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
