"""Head-to-head results."""

from pathlib import Path

from msgspec.structs import replace

from stirfry.client.cli import main
from stirfry.client.model.rivals import HeadToHead, Rival, head_to_head
from stirfry.client.store import records
from stirfry.client.text.cells import cells
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import Tasted
from stirfry.protocol.messages import Record


def taste(seat, chef, card=Card.SOY):
    return Tasted(seat, chef, Claim.PORK, (card,), card is Card.PORK)


GAME = Record(
    "1",
    ("Mei", "Basil", "小林", "Pepper", "Sesame"),
    50,
    (),
    (30, 12, 30, 52, 8),
    (3,),
    True,
    (taste(0, 1), taste(0, 1, Card.PORK), taste(2, 0), taste(0, 3), taste(0, 4), taste(1, 2)),
    seat=0,
    bots=(None, None, None, "hard", "hard"),
)


def test_people_count_by_name_and_bots_by_level():
    won = replace(GAME, scores=(50, 0, 0, 0, 0), winners=(0,), events=())
    assert head_to_head([(GAME, 0), (won, 0)]) == {
        Rival(False, "Basil"): HeadToHead(games=2, wins=1, ahead=2, caught=1),
        Rival(False, "小林"): HeadToHead(games=2, wins=1, ahead=1, caught_by=1),
        Rival(True, "hard"): HeadToHead(games=2, wins=1, ahead=1, behind=1, caught=2),
    }


def test_a_released_record_tells_bots_by_their_names():
    released = records.load(Path(__file__).parent.parent / "data/stored/record-1.json")
    assert list(head_to_head([(released, 0)])) == [Rival(False, "Bo")]
    assert set(head_to_head([(replace(GAME, bots=()), 0)])) == {
        Rival(True, ""),
        Rival(False, "小林"),
    }


def test_stats_print_people_apart_from_bots(capsys):
    records.store(GAME)
    records.store(
        replace(GAME, game="2", names=("Mei", "Al", "小林", "Di", "Ed"), bots=(None,) * 5)
    )
    assert main.run(["stats"]) == 0
    assert capsys.readouterr().out.split("\n\n", 1)[1].splitlines() == [
        "  Against people  Games  Ahead  Behind  Caught them  Caught by",
        "    小林              2      0       0            0          2",
        "    Basil             1      1       0            1          0",
        "    Al                1      1       0            1          0",
        "    Di                1      0       1            1          0",
        "    Ed                1      1       0            1          0",
        "",
        "  Against bots    Games  Ahead  Behind  Caught them  Caught by",
        "    hard              1      0       1            2          0",
    ]


def test_names_that_a_table_treats_as_one_are_one_player_and_programs_are_bots(capsys):
    for game, names in enumerate([("Mei", "Bo", "Mybot"), ("MEI", "BO", "Other")]):
        bots = None, None, "program"
        records.store(Record(str(game), names, 50, (), (50, 9, 4), (0,), True, (), 0, bots))
    assert main.run(["stats"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line]
    assert rows[:2] == [["MEI"], ["Games", "2"]]
    assert [row[:3] for row in rows[-4:]] == [
        ["Against", "people", "Games"],
        ["BO", "2", "2"],
        ["Against", "bots", "Games"],
        ["guests'", "programs", "2"],
    ]


def test_long_names_fit_80_columns(capsys):
    records.store(replace(GAME, names=("Mei", "W" * 20, "小" * 14, "Pepper", "Sesame")))
    assert main.run(["stats"]) == 0
    assert max(map(cells, capsys.readouterr().out.splitlines())) <= 80
