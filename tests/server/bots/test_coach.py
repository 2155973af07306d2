"""The coach must be fair and true. How true it is on average is measured by bench/bots/coach.py."""

import json
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from string import Formatter

import pytest
import trio
from msgspec import convert, to_builtins
from msgspec.structs import replace

from stirfry.client.cli.main import run
from stirfry.client.store import records
from stirfry.client.text import i18n
from stirfry.client.text.moves import kind_of
from stirfry.client.text.review import REVIEW, case, sentence, sentences
from stirfry.protocol import decode, framing
from stirfry.protocol import events as ev
from stirfry.protocol.cards import Card, Claim
from stirfry.protocol.messages import Move, Record, Reviewed
from stirfry.protocol.review import Choice, Line
from stirfry.protocol.view import Phase
from stirfry.server import engine
from stirfry.server.bots.hands import unpack
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Easy, Normal
from stirfry.server.coach import turning
from stirfry.server.coach.judge import Judge, leaders
from stirfry.server.coach.replay import moments, seen_by
from stirfry.server.coach.review import review
from stirfry.server.coach.service import Coach
from tests.server.bots.recorded import recorded
from tests.server.bots.test_levels import cards, view

STORED = Path(__file__).parents[2] / "data/stored"
RULES = [
    (2, 50, ()),
    (3, 30, ("bullseye",)),
    (2, 20, ("empty-pantry",)),
    (3, 30, ("close-the-kitchen",)),
    (5, 20, ()),
    (2, 80, ("master-chef",)),
]


@cache
def game(seats=2, target=50, variants=()):
    return recorded([Easy, *[Normal] * (seats - 1)], 1, target, variants)


def script(hand, *then, seats=2, first=0, **fields):
    """A record in which seat 0 is dealt three cards of `hand`, and draws the rest if it starts."""
    hand = cards(hand)
    deal = [
        ev.Drew(0, "deal", 3, cards=hand[:3]),
        *(ev.Drew(n, "deal", 3) for n in range(1, seats)),
    ]
    draw = ev.Drew(first, "turn", 1, cards=hand[3:] or None)
    events = (ev.Started(first), *deal, ev.Turn(first), draw, *then)
    names = ("Me", "Ana", "Bo")[:seats]
    record = Record("game", names, 50, (), (0,) * seats, (), False, events, 0, not_own=())
    return replace(record, **fields)


def cooked(dish, points):
    return ev.Cooked(0, cards(dish), points, points)


def kinds(lines):
    return [line.kind for line in lines]


PAIR_FIRST = script("noodles mushrooms mushrooms soy", cooked("noodles soy mushrooms", 4))


def test_a_mistake_shows_the_position_both_moves_and_why():
    found = review(PAIR_FIRST)
    (mistake,), (decision,) = found.mistakes, found.decisions
    assert (mistake.event, mistake.hand) == (5, cards("noodles soy mushrooms mushrooms"))
    words = case(mistake)
    assert (words.heading, words.situation) == ("Your 1st turn", ["You 0, Ana 0. Playing to 50."])
    assert [(side.move, side.percent) for side in words.sides] == [
        ("Cook Noodles, Soy, Mushroom for 4", decision.chance - decision.cost),
        ("Discard your pair of Mushroom", decision.chance),
    ]
    assert kinds(mistake.lines) == ["points_mean_sure", "sooner", "rival_needs"]
    assert words.why[0].startswith("Discarding your pair of Mushroom first makes 1")
    assert decision.best == Choice("discard_pair", cards("mushrooms mushrooms"))
    before, after = found.chances[-2:]
    assert before.percent - after.percent == decision.cost == found.headline.number


def test_a_missed_win_is_called_that_and_the_dish_is_named():
    (mistake,) = review(script("noodles soy ginger shrimp", ev.Ended(0), target=15)).mistakes
    assert kinds(mistake.lines) == ["uncooked", "needed", "wins_sure"]
    assert case(mistake).why[0].endswith("17 uncooked: Noodles, Soy, Ginger, Shrimp.")
    assert mistake.best.percent == 100


def test_the_same_slip_with_the_same_hand_is_explained_once():
    again = ev.Turn(1), ev.Ended(1), ev.Turn(0), ev.Ended(0)
    record = script("soy soy shrimp", ev.Ended(0), *again, variants=("empty-pantry",))
    found = review(replace(record, events=record.events[:4] + record.events[5:]))
    assert (found.headline.other, len(found.mistakes)) == (2, 1)


@pytest.mark.parametrize(
    ("dish", "points", "awkward"),
    [("noodles soy ginger", 6, False), ("noodles soy ginger onion", 9, True)],
)
def test_in_bullseye_what_a_dish_leaves_is_blamed_only_if_the_advice_differs(dish, points, awkward):
    then = (
        ev.Discarded(0, Claim.PAIR, cards("mushrooms mushrooms")),
        ev.Untasted(0, Claim.PAIR),
        ev.Drew(0, "discard", 3, cards=cards("noodles soy onion")),
        cooked(dish, points),
    )
    rules = {"target": points + 5, "variants": ("bullseye",)}
    (mistake,) = review(script("mushrooms mushrooms ginger noodles", *then, **rules)).mistakes
    assert case(mistake).situation == [f"You 0, Ana 0. Playing to exactly {points + 5}."]
    assert ("awkward" in kinds(mistake.lines)) == awkward


def test_putting_back_is_judged():
    record = script("soy soy ginger shrimp", ev.Ended(0), ev.Returned(0, 1, cards("shrimp")))
    (mistake,) = review(replace(record, not_own=(5,))).mistakes
    assert kinds(mistake.lines)[0] == "keep_protein"
    assert case(mistake).sides[0].move == "Keep Soy, Soy, Ginger"


def test_letting_a_certain_lie_pass_is_a_mistake_but_losing_the_race_is_not():
    claim = ev.Discarded(1, Claim.SHRIMP)
    passed = script("noodles soy shrimp", claim, ev.Untasted(1, Claim.SHRIMP), first=1)
    assert kinds(review(passed).mistakes[0].lines) == ["sure_lie", "stops_draw"]
    beaten = ev.Tasted(2, 1, Claim.SHRIMP, cards("soy"), False)
    assert review(script("noodles soy shrimp", claim, beaten, first=1, seats=3)).decisions == ()


def test_a_sound_bluff_that_is_caught_is_the_rivals_doing_and_no_mistake():
    hand = "soy mushrooms ginger onion"
    seen, judge = view(hand), Judge()
    judge.see(seen, ())
    best = leaders(judge.weigh(seen))[0].option
    bluff, claim = unpack(best.cards), best.claim
    assert not best.true
    discard = ev.Discarded(0, claim, bluff)
    caught = review(script(hand, discard, ev.Tasted(1, 0, claim, bluff, False)))
    passed = review(script(hand, discard, ev.Untasted(0, claim)))
    assert caught.decisions == passed.decisions
    assert (caught.mistakes, caught.headline.kind) == ((), "clean")
    assert caught.luck == passed.luck


def test_a_taste_is_judged_alike_whether_or_not_it_was_right():
    def tasting(shown):
        claim = ev.Discarded(1, Claim.PAIR)
        taste = ev.Tasted(0, 1, Claim.PAIR, cards(shown), shown == "soy soy")
        return review(script("noodles ginger shrimp", claim, taste, first=1)).decisions

    (right,), (wrong,) = tasting("soy onion"), tasting("soy soy")
    assert right == wrong
    assert (right.played, right.best) == (Choice("challenge"), Choice("pass"))


def test_good_cards_are_good_luck():
    good, bad = (
        review(script(h)).luck for h in ("noodles ginger shrimp pork", "soy soy ginger soy")
    )
    assert bad < 0 < good


def test_the_mixed_play_of_hard_is_no_mistake():
    matches = [recorded([Hard] * seats, 1) for seats in (2, 3)]
    found = [review(match.record(seat)) for match in matches for seat in (0, 1)]
    assert {each.headline.kind for each in found} == {"clean"}


def test_the_advice_is_mostly_not_to_lie():
    found = [review(recorded([Easy, Normal], seed).record(seed % 2)) for seed in range(6)]
    advice = Counter(
        kind_of(m.best.move).startswith("false") for each in found for m in each.mistakes
    )
    assert advice[False] > 2 * advice[True]


@pytest.mark.parametrize(
    "record",
    [
        replace(PAIR_FIRST, not_own=(5,)),
        script("noodles soy soy ginger", replace(cooked("noodles soy ginger", 6), stand_in=True)),
        script(
            "noodles soy soy ginger", ev.TimedOut(0), ev.Ended(0), ev.Returned(0, 1, cards("soy"))
        ),
    ],
)
def test_a_move_that_was_not_the_players_own_is_left_out(record):
    found = review(record)
    assert (found.decisions, found.cost, found.headline.kind) == ((), 0, "unjudged")
    assert found.balance.kind == "unweighed"
    assert "not_own" in kinds(found.caveats)


def test_an_older_record_says_that_it_cannot_tell_whose_the_moves_were():
    assert kinds(review(records.load(STORED / "record-1.json")).caveats) == ["unmarked"]


@pytest.mark.parametrize("rules", RULES)
def test_the_replay_rebuilds_the_views_that_the_seat_had(rules):
    match, (seats, target, variants) = game(*rules), rules
    for moment in moments(match.events, 0, seats, target, variants):
        if state := match.states.get(moment.number):
            real, rebuilt = engine.observe(state, (), match.table, [0])[0].view, moment.before
            for field in ("hand", "deck", "used", "caught", "active", "turns_left"):
                assert getattr(rebuilt, field) == getattr(real, field)
            assert [replace(p, name="") for p in rebuilt.players] == [
                replace(p, name="") for p in real.players
            ]


@pytest.mark.parametrize("rules", RULES)
def test_a_review_is_whole_and_does_not_depend_on_the_hidden_cards_of_others(rules):
    match = game(*rules)
    record = match.record(0)
    found = review(record)
    secret = tuple(seen_by(0, event) for event in record.events)
    assert secret != record.events
    blind = review(replace(record, events=secret, revealed=False))
    for field in ("start", "cost", "chances", "decisions", "mistakes", "headline"):
        assert getattr(blind, field) == getattr(found, field)
    assert kinds(blind.caveats) == [*kinds(found.caveats), "hidden_deck"]
    assert kinds(found.caveats) == (["rough"] if "empty-pantry" in record.variants else [])
    assert found.chances[-1].percent == (100 if 0 in record.winners else 0)
    assert [c.event for c in found.chances] == sorted(c.event for c in found.chances)
    for decision in found.decisions:  # The better move was always legal.
        best = convert({**to_builtins(decision.best), "rev": 0}, Move)
        if match.states[decision.event].phase is not Phase.TASTE:
            engine.play(match.states[decision.event], 0, best, Random(1).sample)
    message = Reviewed("game", max(turning.turns(record), key=turning.rise), found)
    assert decode.from_host(framing.pack(message)) == message


def test_a_long_lead_counts_in_a_long_game():
    def chance(score):
        dish = ev.Cooked(0, cards("noodles soy ginger"), 6, score)
        return review(script("noodles soy soy ginger", dish, ev.Turn(1), target=300)).chances[-1]

    assert chance(6).percent < 55 < 90 < chance(100).percent


def test_a_record_that_is_cut_short_is_reviewed_as_far_as_it_goes():
    record = game().record(0)
    whole, part = review(record), review(replace(record, events=record.events[:40]))
    assert kinds(part.caveats) == ["cut_short"]
    assert part.decisions == tuple(each for each in whole.decisions if each.event < 40) != ()


def test_after_a_change_of_host_the_review_resumes_once_the_hand_is_known_again():
    record = game().record(0)
    cut = next(n for n, e in enumerate(record.events) if isinstance(e, ev.Turn) and n > 15)
    lost = tuple(seen_by(None, event) for event in record.events[:cut])
    found = review(replace(record, events=(*lost, ev.Moved("Ana"), *record.events[cut:])))
    assert kinds(found.caveats) == ["new_host", "hidden_deck"]
    whole = {each.event + 1: each.played for each in review(record).decisions if each.event > cut}
    assert 0 < len(found.decisions) < len(whole)
    assert all(whole[each.event] == each.played for each in found.decisions)


@pytest.mark.parametrize(
    "impossible",
    [
        cooked("noodles ginger shrimp", 12),
        ev.Ended(1),
        ev.Drew(1, "turn", 18),
        ev.Drew(0, "turn", 2, cards=cards("pork pork")),
        ev.Discarded(0, Claim.PAIR, cards("mushrooms")),
    ],
)
def test_a_damaged_record_is_reviewed_up_to_the_damage(impossible):
    found = review(replace(PAIR_FIRST, events=(*PAIR_FIRST.events, impossible)))
    assert kinds(found.caveats) == ["damaged", "hidden_deck"]
    assert found.decisions == review(PAIR_FIRST).decisions


def test_the_turning_point_is_the_winners_best_turn_by_public_events_alone():
    record = game().record(None)
    public = replace(record, events=tuple(seen_by(None, event) for event in record.events))
    turns = list(turning.turns(record))
    assert turns == list(turning.turns(public))
    assert [turn.turn for turn in turns] == list(range(1, len(turns) + 1))
    assert {turn.seat for turn in turns} == set(record.winners)
    assert turns[-1].other == 100


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_sentence_can_be_worded_and_an_unknown_one_is_skipped(language):
    i18n.set_language(language)
    for kind, template in REVIEW.items():
        text = sentence(
            Line(kind, (Card.SOY,), Claim.PORK, 1, 11, 22, 33, Choice("pass")), ("Me", "{Ana}")
        )
        fields = {field for _, field, _, _ in Formatter().parse(template)}
        sources = {
            "{Ana}": {"name", "when"},
            "11": {"turn", "nth", "when"},
            "22": {"number", "number_times", "turns"},
            "33": {"other", "other_times", "other_turns"},
        }
        for value, names in sources.items():
            assert (value in text) == bool(names & fields), kind
    assert sentences([Line("from_a_later_release")], ()) == []


# The host's side


async def answers(ask):
    """What the coach answers, and how often another task got to run meanwhile."""
    heard, turns = [], 0
    async with trio.open_nursery() as nursery:
        ask(Coach(nursery), heard.append)
        assert heard == []
        while nursery.child_tasks:
            turns += 1
            await trio.lowlevel.checkpoint()
    return heard, turns


@pytest.mark.trio
async def test_the_host_reviews_in_many_short_steps_and_only_for_a_player():
    def ask(coach, answer):
        for seat in (0, 0, None):
            coach.review(game().record(seat), answer)

    heard, turns = await answers(ask)
    watched, played = sorted(heard, key=lambda each: each.review is not None)
    assert (watched.review, played.review) == (None, review(game().record(0)))
    assert watched.turning_point == played.turning_point is not None
    assert turns > 1


@pytest.mark.parametrize("changes", [{"caught": True}, {"deck": 0}, {"used": ("pair", "protein")}])
@pytest.mark.trio
async def test_a_hint_names_no_discard_that_is_barred_or_draws_nothing(changes):
    seen = view("noodles soy soy ginger", **changes)
    (hint,), _ = await answers(lambda coach, answer: coach.hint(seen, (), answer))
    assert kinds(hint.advice) == ["dish"]
    assert len(hint.moves) >= 2 and (changes == {"deck": 0} or len(hint.moves) == 2)
    assert hint.moves[0].move.type in ("cook", "end_turn")


# The command


def test_the_command_reviews_the_last_game_in_words_or_as_json(capsys):
    assert run(["review"]) == 1
    assert "no finished game" in capsys.readouterr().err
    records.store(PAIR_FIRST)
    assert run(["review"]) == 0
    assert "  Your hand: Noodles, Soy, Mushroom, Mushroom\n  You played" in capsys.readouterr().out
    assert run(["review", "--json", str(records.latest())]) == 0
    report, found = json.loads(capsys.readouterr().out), review(PAIR_FIRST)
    assert [report[key] for key in ("version", "seat", "cost", "luck")] == [
        1,
        0,
        found.cost,
        found.luck,
    ]
    assert report["start"] - report["cost"] + report["luck"] + report["rivals"] == pytest.approx(0)
    assert report["decisions"] == [
        {
            "event": 5,
            "cost": found.cost,
            "chance": found.decisions[0].chance,
            "mistake": True,
            "played": {"type": "cook", "cards": ["noodles", "soy", "mushrooms"]},
            "best": {"type": "discard_pair", "cards": ["mushrooms", "mushrooms"]},
        }
    ]


def test_the_command_explains_that_a_watcher_has_nothing_to_review(capsys):
    records.store(game().record(None))
    assert run(["review", "--json"]) == 1
    out, error = capsys.readouterr()
    assert (out, "watcher's record" in error) == ("", True)
