"""Practice below the screens: positions, answers, and what is stored."""

import json
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from stirfry.client.store import practice as store
from stirfry.client.store import records
from stirfry.client.text import i18n
from stirfry.client.text.failure import Failure
from stirfry.client.text.practice import HABITS, answer_case, comes_back, daily_score, habit_line
from stirfry.protocol.cards import Card
from stirfry.protocol.coaching import PER_DAY, Position, as_move, finish
from stirfry.protocol.events import Secret
from stirfry.protocol.messages import Challenge, Cook, DiscardPair, EndTurn
from stirfry.protocol.refusals import Refusal
from stirfry.protocol.review import Habit, PlayedOut
from stirfry.server.coach import coaching, daily, practice
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.replay import position
from stirfry.server.coach.review import review
from tests.server.bots.test_coach import PAIR_FIRST, RULES, game
from tests.server.bots.test_levels import cards, view

SAMPLE = Path(__file__).parents[2] / "data/stored/practice-1.json"
TODAY = date(2027, 1, 1)


def judge(at, move):
    return finish(practice.judge(at, move))


def puzzle(at):
    coach = Judge()
    list(coach.catch_up(at.view, at.log))
    return practice.puzzle(coach, at)


@pytest.mark.parametrize("rules", RULES)
def test_a_mistake_tried_again_is_judged_as_the_review_judged_it(rules):
    record = game(*rules).record(0)
    for mistake in review(record).mistakes:
        at = finish(position(record, mistake.event))
        wrong, right = (judge(at, as_move(it.move, 7)) for it in (mistake.played, mistake.best))
        assert (wrong.yours, wrong.other, wrong.lines) == (
            mistake.played,
            mistake.best,
            mistake.lines,
        )
        assert right.right and not wrong.right
        assert answer_case(at, right).why


def test_any_move_close_to_the_best_is_right_whatever_the_order_of_its_cards():
    at = Position(view("noodles soy ginger onion shrimp", scores=(45, 0)), ())
    for dish in ("shrimp noodles soy", "noodles soy ginger onion shrimp"):
        assert judge(at, Cook(3, cards(dish))).right
    at = Position(view("noodles soy ginger onion shrimp", scores=(45, 45)), ())
    words = answer_case(at, judge(at, EndTurn(3)))
    assert words.heading == "There is a better move."
    assert words.why[-1].endswith("wins the game on the spot.")


@pytest.mark.parametrize(
    "move", [Cook(0, cards("noodles soy")), DiscardPair(0, (Card.PORK,) * 2), Challenge(0)]
)
def test_an_illegal_answer_is_refused(move):
    with pytest.raises(Refusal):
        judge(Position(view("noodles soy soy ginger"), ()), move)


def test_a_day_has_five_positions_of_all_four_themes_from_its_date_alone():
    days = [coaching.daily(TODAY + timedelta(n)) for n in range(len(daily.days()))]
    assert len({at for day in days for at in day}) == PER_DAY * len(days)
    assert days[0] == coaching.daily(TODAY + timedelta(len(days)))
    for at in (at for day in days for at in day):
        assert at.is_sound()
        assert not any(isinstance(e, Secret) and e.seat != 0 and e.cards for e in at.log)
    assert {puzzle(at).theme for at in days[0]} == set(practice.THEMES)


@pytest.mark.slow
def test_the_coach_still_finds_one_clear_answer_in_every_daily_position():
    """If this fails after a change to the evaluator, run `python -m bench.bots.daily`."""
    for number in range(len(daily.days())):
        themes = Counter(puzzle(at).theme for at in coaching.daily(TODAY + timedelta(number)))
        assert sorted(themes.values()) == [1, 1, 1, 2]


@pytest.mark.parametrize("seed", range(4))
def test_a_fresh_position_has_a_right_and_a_wrong_answer(seed):
    at = finish(coaching.fresh(seed))
    found = puzzle(at)
    assert at.is_sound() and found.theme == practice.THEMES[seed]
    right, wrong = (finish(coaching.judge(at, move)) for move in (found.best, found.runner_up))
    assert right.right and right.other.mistake and right.lines and not wrong.right


@pytest.mark.parametrize("habit", get_args(Habit))
def test_there_are_positions_for_every_habit(habit):
    at, coach = finish(practice.fresh(1, habit)), Judge()
    list(coach.catch_up(at.view, at.log))
    assert at.is_sound() and habit in HABITS
    assert any(not judge(at, worth.move).right for worth in coach.weigh(at.view))


# The store


def noted(*games, today=TODAY):
    kept = store.Practice()
    for record in games:
        found = review(record)
        at = {each.event: finish(position(record, each.event)) for each in found.mistakes}
        kept.note(record, found, at, today)
    return kept


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt():
    kept, today, waits = noted(PAIR_FIRST), TODAY, []
    for right in (True, False, True, True, True):
        store.save(kept)
        kept, _ = store.load()
        (drill,) = kept.due(today)
        waits.append(kept.answer(drill, right, today))
        today += timedelta(waits[-1] or 1000)
        assert kept.due(today - timedelta(1)) == []
    assert waits == [3, 1, 3, 7, None]
    kept.note(PAIR_FIRST, review(PAIR_FIRST), {}, today)
    assert kept.drills == []


def test_advice_that_is_withdrawn_leaves_practice_and_the_habits():
    kept, found = noted(PAIR_FIRST), review(PAIR_FIRST)
    assert kept.costliest_habit([PAIR_FIRST]) == ("cooks_early", found.cost, 1)
    kept.note(PAIR_FIRST, found.with_play_out(5, PlayedOut(300, 90, 80, 50)), {}, TODAY)
    assert (kept.drills, kept.costliest_habit([PAIR_FIRST])) == ([], None)


def test_only_the_last_twenty_games_count_towards_a_habit():
    games = [replace(PAIR_FIRST, game=str(number)) for number in range(21)]
    kept = store.Practice(games={f"0 {number}": {"trusts": 2} for number in range(21)})
    kept.games["0 0"] = {"cooks_early": 99}
    assert kept.costliest_habit(games) == ("trusts", 40, 20)
    assert kept.costliest_habit(games[:20]) == ("cooks_early", 99, 20)


def test_only_the_first_answer_to_a_daily_position_counts():
    kept = store.Practice()
    for number, right in ((0, False), (0, True), (1, True), (3, True)):
        kept.answer_daily(TODAY, number, right)
    assert daily_score(TODAY, kept.daily[TODAY]) == "2027-01-01: 1 of 2 right. ✗ ✓"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_lines_of_practice_carry_their_figures(language):
    i18n.set_language(language)
    assert "12%" in habit_line("cooks_early", 240, 20) and "7" in comes_back(7)


def write(data):
    store.path().parent.mkdir(parents=True, exist_ok=True)
    store.path().write_bytes(data)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_the_sample_of_version_1_opens_whole(start):
    write(start + SAMPLE.read_bytes())
    kept, message = store.load()
    (drill,) = kept.due(TODAY)
    assert (message, kept.daily) == ("", {TODAY: [True]})
    assert kept.costliest_habit([PAIR_FIRST])[0] == "cooks_early"
    assert judge(drill.position, DiscardPair(0, cards("mushrooms mushrooms"))).right


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: b"[" * 100_000,
        lambda data: data.replace(b'"active":0', b'"active":4'),
        lambda data: data.replace(b'"active":0', b'"active":1'),
        lambda data: data.replace(b'"hand":["noodles"', b'"hand":["pork","pork"'),
        lambda data: data.replace(b'"deck":11', b'"deck":18'),
    ],
)
def test_a_damaged_file_is_set_aside_with_a_message_and_loses_no_game(damage):
    records.store(PAIR_FIRST)
    for number in (1, 2):
        write(data := damage(SAMPLE.read_bytes()))
        kept, message = store.load()
        aside = store.path().with_name(f"practice-damaged-{number}.json")
        assert kept == store.Practice() and str(aside) in message and aside.read_bytes() == data
    assert store.load() == (store.Practice(), "")
    assert records.load(records.latest()).events == PAIR_FIRST.events


def test_a_file_from_a_later_release_is_left_alone():
    write(data := json.dumps({"version": 2, "drills": "changed"}).encode())
    with pytest.raises(Failure, match="newer stirfry"):
        store.load()
    assert store.path().read_bytes() == data
