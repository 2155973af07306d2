"""Head-to-head results."""

from pathlib import Path

from msgspec.structs import replace

from stirfry.client.cli import main
from stirfry.client.model.career import Career
from stirfry.client.model.rivals import HeadToHead, Rival, Rivals
from stirfry.client.store import records
from stirfry.client.text.cells import cells
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.events import (
    Cooked,
    Discarded,
    Drew,
    Ended,
    Moved,
    Tasted,
    TimedOut,
    Turn,
    Untasted,
)
from stirfry.protocol.history import authors, for_review
from stirfry.protocol.messages import Holder, Record


def taste(seat, chef, card=Card.SOY):
    verdict = Tasted(seat, chef, Claim.PORK, (card,), card is Card.PORK)
    return Discarded(chef, Claim.PORK, (card,)), verdict


def bluff(seat, cards=(Card.SOY,)):
    return Discarded(seat, Claim.PORK, cards), Untasted(seat, Claim.PORK), Drew(seat, "discard", 3)


def dish(seat, points):
    return Cooked(seat, (Card.NOODLES, Card.SOY, Card.ONION), points, points)


def career_of(record):
    career = Career()
    career.add(record)
    return career


GAME = Record(
    "1",
    ("Mei", "Basil", "小林", "Pepper", "Sesame"),
    50,
    (),
    (30, 12, 30, 52, 8),
    (3,),
    True,
    taste(0, 1) + taste(0, 1, Card.PORK) + taste(2, 0) + taste(0, 3) + taste(0, 4) + taste(1, 2),
    seat=0,
    bots=(None, None, None, "hard", "hard"),
)


def test_people_count_by_name_and_bots_by_level():
    won = replace(GAME, scores=(50, 0, 0, 0, 0), winners=(0,), events=())
    assert Rivals([GAME, won]).results() == {
        Rival(False, "Basil"): HeadToHead(games=2, wins=1, ahead=2, caught=1),
        Rival(False, "小林"): HeadToHead(games=2, wins=1, ahead=1, caught_by=1),
        Rival(True, "hard"): HeadToHead(games=2, wins=1, ahead=1, behind=1, caught=2),
    }


def test_a_released_record_tells_bots_by_their_names():
    released = records.load(Path(__file__).parent.parent / "data/stored/record-1.json")
    assert list(Rivals([released]).results()) == [Rival(False, "Bo")]
    assert set(Rivals([replace(GAME, bots=())]).results()) == {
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


BOS_PART = (Turn(1), *bluff(1), dish(1, 18), Turn(0), *taste(1, 0))
CYS_PART = (Turn(1), *taste(0, 1), dish(1, 6))
TAKEN_OVER = Record("t", ("Ann", "Cy"), 20, (), (0, 24), (1,), True, BOS_PART + CYS_PART)


def as_read_by(name):
    seated = (0, 0, "Ann"), (1, 0, "Bo"), (1, len(BOS_PART), "Cy")
    holders = tuple(Holder(*each, you=each[2] == name) for each in seated)
    return replace(TAKEN_OVER, holders=holders, seat={"Ann": 0, "Cy": 1}.get(name))


def test_each_holder_of_a_seat_has_their_own_moves_and_the_finisher_has_the_game():
    bo = Career(0, 0, 18, claims=1, lies=1, got_through=1, cards_won=3, tastes=1, right=1)
    cy = Career(1, 1, 6, claims=1, lies=1, cards_caught=1)
    assert (career_of(as_read_by("Bo")), career_of(as_read_by("Cy"))) == (bo, cy)
    assert Rivals([as_read_by("Ann")]).results() == {
        Rival(False, "Cy"): HeadToHead(games=1, behind=1, caught=1),
        Rival(False, "Bo"): HeadToHead(caught_by=1),
    }
    released = replace(TAKEN_OVER, seat=1, not_own=tuple(range(len(BOS_PART))))
    assert career_of(released) == cy


def test_two_people_who_shared_a_seat_and_a_computer_each_have_stats(capsys):
    for name in "Bo", "Cy", "a watcher":
        records.store(as_read_by(name))
    assert main.run(["stats"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line[:1].strip()] == ["Bo", "Cy"]
    reviewed = for_review(as_read_by("Bo"))
    assert (reviewed.seat, reviewed.names, reviewed.not_own) == (1, ("Ann", "Bo"), (8, 9, 10, 11))


def test_what_a_stand_in_or_the_timer_did_counts_for_nobody():
    moves = *bluff(0), *taste(1, 0), dish(0, 9), *taste(0, 1)
    by_bot = tuple(
        replace(each, stand_in=True) if each.seat == 0 and hasattr(each, "stand_in") else each
        for each in moves
    )
    record = replace(GAME, events=(*by_bot, TimedOut(0), Ended(0), Turn(1), Ended(1)))
    assert career_of(record) == Career(games=1)
    assert not any(each.caught or each.caught_by for each in Rivals([record]).results().values())
    assert [by and by.proxy for by in authors(record)[-4:]] == [None, "timer", None, None]


def test_claims_whose_cards_were_lost_with_a_host_are_left_out_of_each_share(capsys):
    lost = *bluff(0, None), Discarded(0, Claim.PORK), taste(1, 0)[1], Moved("Basil")
    known = *bluff(0), *taste(1, 0), *bluff(0, (Card.PORK,)), *bluff(0, (Card.PORK,))
    records.store(replace(GAME, revealed=False, events=lost + known))
    assert main.run(["stats"]) == 0
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[4:10]] == [
        "Claims 6",
        "left out: the host changed 2",
        "lies 2 50%",
        "lies that got through 1 50%",
        "cards drawn by lying 3",
        "cards lost when caught 2",
    ]
