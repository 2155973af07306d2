import json
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from stirfry.client.model.career import Career
from stirfry.client.store import records
from stirfry.client.text.failure import Failure
from stirfry.client.ui.widgets.chart import score_chart
from stirfry.protocol import events, history
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.history import Bluff, Hand
from stirfry.protocol.messages import Holder
from tests.client.rig import finished_game

SAMPLE = Path(__file__).parent.parent / "data/stored/record-1.json"
GAME = finished_game()


def untimed(event):
    return replace(event, ms=None) if isinstance(event, events.Tasted) else event


def test_the_stored_sample_opens():
    released = replace(GAME, game="", events=(), bots=(), not_own=None)
    assert replace(records.load(SAMPLE), game="", events=(), ended=None) == released
    assert list(map(untimed, records.load(SAMPLE).events)) == list(map(untimed, GAME.events))


def test_the_sample_that_marks_whose_decisions_they_were_opens():
    record = records.load(SAMPLE.with_name("record-1-marked.json"))
    assert record.not_own is not None
    assert (record.scores, record.bots) == ((43, 69, 42), (None, "easy", "easy"))
    assert history.score_history(record)[-1] == record.scores


def test_the_sample_with_holders_and_a_date_opens():
    record = records.load(SAMPLE.with_name("record-1-holders.json"))
    assert [holder.name for holder in record.holders] == ["Mei", "小林", "Basil", "Fay"]
    assert (history.reader(record), record.ended) == (record.holders[-1], 1790000000.5)


def test_a_record_is_stored_once_and_the_hosts_text_names_no_file(home):
    hostile = replace(GAME, game="../../x", names=("../a", "b"))
    for record in (hostile, GAME, hostile):
        records.store(record)
    assert [replace(records.load(path), ended=None) for path in records.paths()] == [hostile, GAME]
    files = [path for path in home.parent.rglob("*") if path.is_file()]
    assert sorted(files) == records.paths()


def test_a_folder_that_cannot_be_written_is_named(home):
    home.write_text("in the way")
    with pytest.raises(Failure, match="not stored"):
        records.store(GAME)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: '{"version": 1, "record": 1e999}', "damaged"),
        (lambda text: text.replace('"winners":[0]', '"winners":[4]'), "damaged"),
        (
            lambda text: text.replace('"seat":0}}', '"holders":[{"seat":3,"since":0,"name":""}]}}'),
            "damaged",
        ),
        (lambda text: text + " " * records.SIZE_LIMIT, "at most 2 MB and 5,000 events"),
        (lambda text: '{"version": 2, "game": {}}', "newer stirfry"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer stirfry"),
    ],
)
def test_a_bad_file_is_named_and_has_no_outline(change, complaint):
    records.store(GAME)
    [path] = records.paths()
    path.write_text(change(SAMPLE.read_text("utf-8")), "utf-8")
    with pytest.raises(Failure, match=complaint):
        records.load(path)
    assert records.outlines() == {}


def test_an_outline_is_the_record_without_its_events_and_is_as_safe():
    names, holders = ("\x1b[2JMei", "Bo"), (Holder(1, 0, "\x1b[2JAl", "\x07easy"),)
    records.store(replace(GAME, names=names, bots=(None, "\x07hard"), holders=holders))
    [path] = records.paths()
    released = path.with_name("released.json")
    released.write_bytes(SAMPLE.read_bytes())
    assert records.outlines() == {
        replace(records.load(each), events=(), not_own=None): each for each in (path, released)
    }


def test_a_record_with_more_events_than_a_host_sends_is_refused_with_the_limit():
    for count in 5000, 5001:
        records.store(replace(GAME, game=str(count), events=(events.Turn(0),) * count))
    longest, too_long = records.paths()
    assert len(records.load(longest).events) == 5000
    with pytest.raises(Failure, match="5,000 events"):
        records.load(too_long)


def test_a_copy_counts_once_and_a_new_name_changes_no_date():
    for game, ended in ("later", 2e8), ("earlier", 1e8):
        records.store(replace(GAME, game=game, ended=ended))
    later, earlier = records.paths()
    shutil.copy(later, later.with_name(f"{later.stem} (1).json"))
    earlier.rename(earlier.with_name("my best game.json"))
    assert [(it.game, it.ended) for it in records.outlines()] == [("earlier", 1e8), ("later", 2e8)]
    assert records.load(records.latest()).game == "later"
    assert len(list(records.each_game(print))) == 2


def test_a_host_whose_clock_is_ahead_does_not_make_a_game_the_last_for_ever():
    records.store(replace(GAME, game="ahead", ended=2**33))
    records.store(GAME)
    assert records.load(records.latest()).game == GAME.game


def test_a_released_record_is_dated_by_its_name_or_else_by_its_oldest_copy():
    records.store(GAME)
    [newest] = records.paths()
    renamed = shutil.copy(SAMPLE, newest.with_name("my best game.json"))
    os.utime(renamed, (1e9, 1e9))
    shutil.copy(SAMPLE, newest.with_name("a copy.json"))
    assert ([it.ended for it in records.outlines()][:-1], records.latest()) == ([1e9], newest)
    stamped = shutil.copy(SAMPLE, newest.with_name("Copy of 20240229-123456-000001-ab.json"))
    assert records.load(stamped).ended == datetime(2024, 2, 29, 12, 34, 56, tzinfo=UTC).timestamp()


def test_escape_codes_in_a_file_never_reach_a_screen(tmp_path):
    stored = json.loads(SAMPLE.read_text("utf-8"))
    stored["record"]["names"][0] = "\x1b[2JMei"
    (path := tmp_path / "game.json").write_text(json.dumps(stored))
    assert records.load(path).names[0] == "[2JMei"


def test_the_sums_of_a_game():
    bo = history.Author(Holder(1, 0, "Bo"))
    assert history.bluffs(GAME) == [Bluff(1, 1, Claim.CHICKEN, (Card.NOODLES,), 2, bo)]
    assert history.best_dish(GAME).points == 12
    assert history.score_history(GAME) == [(0, 0), (0, 4), (12, 4)]
    mei, bo = Career(), Career()
    mei.add(GAME)
    bo.add(replace(GAME, seat=1))
    assert mei == Career(1, 1, 12, claims=1, lies=1, cards_caught=1)
    assert bo == Career(1, 0, 4, claims=1, lies=1, got_through=1, cards_won=2, tastes=1, right=1)


def test_wrong_tastes_are_counted_and_cost_their_cards_and_points():
    wrong = events.Tasted(0, 1, Claim.PORK, (Card.PORK,), True)
    story = (
        events.Drew(0, "deal", 2, 0, (Card.SOY, Card.SOY)),
        events.Cooked(0, (Card.NOODLES, Card.PORK, Card.ONION), 9, 9),
        *(wrong, events.Forfeited(0, 2, (Card.SOY, Card.SOY)), wrong, events.Fined(0, 5)),
    )
    record, career = replace(GAME, events=story), Career()
    career.add(record)
    assert (career.tastes, career.right, career.cards_forfeited, career.points_fined) == (
        2,
        0,
        2,
        5,
    )
    *_earlier, last = history.moments(record)
    assert (last.hands[0], last.scores[0]) == (Hand(), 4)


def test_hands_are_face_up_only_as_far_as_the_record_knows():
    *_earlier, revealed = history.moments(GAME)
    *_earlier, secret = history.moments(finished_game(reveal=False))
    assert revealed.hands == (Hand(), Hand((Card.SOY, Card.ONION, Card.PORK)))
    assert secret.hands == (Hand(), Hand(hidden=3))
    assert history.bluffs(finished_game(reveal=False)) == []


@given(st.lists(st.sampled_from([*GAME.events, events.Discarded(0, Claim.PAIR, (Card.SOY,))])))
def test_events_in_any_order_can_be_summed_up(story):
    record = replace(GAME, events=tuple(story))
    Career().add(record)
    assert all(hand.hidden >= 0 for moment in history.moments(record) for hand in moment.hands)
    assert len(score_chart(record, ["$gold"] * 5, 28, 12)) == 12
