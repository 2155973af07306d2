"""Playing a mistake out. How often advice holds is measured by bench/bots/coach.py."""

import json
from collections import Counter
from functools import partial
from itertools import count, islice, pairwise
from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from stirfry.client.cli.main import run
from stirfry.client.store import records
from stirfry.protocol.cards import DECK, Claim, is_true
from stirfry.protocol.coaching import Position, finish
from stirfry.protocol.review import Choice, PlayedOut
from stirfry.server import engine
from stirfry.server.coach import coaching, pace, playout
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.playout import play_out
from stirfry.server.coach.replay import position, seen_by
from stirfry.server.coach.review import review
from tests.server.bots.test_coach import PAIR_FIRST, RULES, game
from tests.server.bots.test_levels import cards, view

END, SEVENTEEN = Choice("end_turn"), Choice("cook", cards("noodles soy ginger shrimp"))


@pytest.mark.parametrize("rules", RULES)
def test_cards_dealt_afresh_make_a_whole_game_that_looks_the_same_from_the_seat(rules):
    match = game(*rules)
    record = match.record(0)
    for decision in review(record).decisions:
        at, judge = finish(position(record, decision.event)), Judge()
        assert at.is_sound() and at.log == tuple(
            seen_by(0, e) for e in record.events[: decision.event]
        )
        list(judge.catch_up(at.view, at.log))
        real, dealt = match.states[decision.event], playout.dealt(at.view, judge.reader, Random(1))
        assert Counter(sum(dealt.hands, dealt.deck + dealt.out + dealt.discard)) == Counter(DECK)
        assert dealt.closer == real.closer
        assert engine.observe(dealt, (), match.table, [0]) == engine.observe(
            real, (), match.table, [0]
        )


def test_a_claim_of_a_card_that_the_seat_holds_is_always_dealt_as_a_lie():
    def truths(hand):
        seen, judge = view(hand, Claim.PORK, deck=11), Judge()
        list(judge.catch_up(seen, ()))
        deals = (playout.dealt(seen, judge.reader, Random(seed)) for seed in range(40))
        return {is_true(Claim.PORK, each.discard) for each in deals}

    assert (truths("noodles soy pork"), truths("noodles soy soy")) == ({False}, {False, True})


@pytest.mark.parametrize("rules", RULES)
def test_a_move_ties_with_itself_because_both_games_get_the_same_cards(rules):
    record = game(*rules).record(0)
    decisions = review(record).decisions
    for decision in (decisions[0], decisions[len(decisions) // 2], decisions[-1]):
        at = finish(position(record, decision.event))
        total = finish(play_out(at, decision.played, decision.played, 6, inf))
        assert (total.games, total.split, total.progress) == (6, 0, 100)


def test_a_winning_dish_wins_every_game_and_progress_only_grows():
    at = Position(view("noodles soy ginger shrimp", scores=(40, 45)), ())
    totals = [total for total in play_out(at, END, SEVENTEEN, 50, inf) if total]
    assert [each.progress for each in totals] == list(range(2, 101, 2))
    assert totals[-1].played < 25 and totals[-1].best == 50
    assert totals[-1].finding(60) == "holds"
    assert finish(play_out(at, SEVENTEEN, END, 50, inf)).finding(5) == "fails"


def test_it_ends_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(playout, "monotonic", partial(next, count()))
    total = finish(play_out(Position(view("noodles soy ginger shrimp"), ()), END, SEVENTEEN))
    assert (total.games, total.progress) == (playout.SECONDS, 100)


def test_a_very_long_race_is_shortened_and_says_so():
    at = Position(view("noodles soy ginger shrimp", scores=(5, 10), target=1_000_000), ())
    total = finish(play_out(at, END, SEVENTEEN, 10, inf))
    assert total.target == 70 and total.best > 0


@pytest.mark.parametrize(
    ("total", "cost", "finding"),
    [
        (PlayedOut(300, 100, 150, 90), 18, "holds"),
        (PlayedOut(300, 100, 110, 90), 5, "leans"),
        (PlayedOut(300, 100, 105, 90), 18, "fails"),  # It rules out what the coach claimed.
        (PlayedOut(300, 100, 100, 90), 5, "fails"),
        (PlayedOut(12, 6, 5, 3), 5, "unsettled"),
    ],
)
def test_what_a_play_out_finds(total, cost, finding):
    assert total.finding(cost) == finding


def test_all_jobs_together_work_for_one_spell_and_then_rest(monkeypatch):
    now, worked = [0.0], []

    def job():
        while True:
            worked.append(now[0])
            now[0] += 0.0009
            yield None

    monkeypatch.setattr(pace, "perf_counter", lambda: now[0])
    monkeypatch.setattr(pace, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    monkeypatch.setattr(pace, "_rest_until", 0.0)
    list(islice(zip(*(pace.paced(job()) for _ in range(5)), strict=True), 20))
    gaps = [after - before - 0.0009 for before, after in pairwise(worked)]
    assert len(gaps) > 20
    assert [gap > pace.REST - 1e-9 for gap in gaps] == [n % 3 == 2 for n in range(len(gaps))]


def test_a_screen_can_take_the_steps_of_a_review_and_of_a_position():
    found = finish(coaching.review(PAIR_FIRST))
    assert found == review(PAIR_FIRST)
    at = finish(coaching.position(PAIR_FIRST, found.mistakes[0].event))
    assert at.view == found.mistakes[0].view


def test_the_command_plays_out_the_mistakes_shown_and_withdraws_what_fails(capsys, monkeypatch):
    records.store(PAIR_FIRST)
    monkeypatch.setattr(playout, "play_out", partial(play_out, games=120, seconds=inf, careful=1))
    assert run(["review", "--play-out", "--json"]) == 0
    (decision,) = json.loads(capsys.readouterr().out)["decisions"]
    assert list(decision["played_out"]) == ["games", "played", "best"]
    assert 120 == decision["played_out"]["games"] > decision["played_out"]["best"]
    assert decision["mistake"] and decision["played_out"]["best"] > decision["played_out"]["played"]

    failed = replace(PlayedOut(300, 100, 90, 50), progress=100)
    monkeypatch.setattr(playout, "play_out", lambda *_: iter([failed]))
    assert run(["review", "--play-out", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["cost"], report["decisions"][0]["mistake"]) == (0, False)
    assert report["decisions"][0]["withdrawn"] == decision["best"]
    assert run(["review", "--play-out"]) == 0
    assert "The coach withdraws it" in capsys.readouterr().out
