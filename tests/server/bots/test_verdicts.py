"""The coach's reasons and figures, on positions that it once got wrong and as properties."""

from collections import Counter
from itertools import product
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from stirfry.client.text.review import case, ledger_notes, sentences
from stirfry.protocol import events as ev
from stirfry.protocol.bot import is_due
from stirfry.protocol.cards import DECK, Card, Claim, without
from stirfry.protocol.coaching import Position, as_move, finish
from stirfry.protocol.messages import Challenge, Cook, DiscardProtein, EndTurn
from stirfry.protocol.review import PlayedOut
from stirfry.protocol.view import Phase
from stirfry.server import engine
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Easy, Normal
from stirfry.server.coach import explain, fortune, playout
from stirfry.server.coach.hint import hint
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.prospects import prospect
from stirfry.server.coach.replay import moments
from stirfry.server.coach.review import review
from tests.server.bots.recorded import Wasteful, check_figures, recorded, wastes
from tests.server.bots.test_coach import RULES, game
from tests.server.bots.test_levels import cards, view

CLOSING = {"variants": ("close-the-kitchen",), "target": 20}


def ruled(seen, move):
    judge = Judge()
    list(judge.catch_up(seen, ()))
    verdict, lines = explain.ruling(judge, seen, move, judge.weigh(seen))
    return verdict, sentences(lines, [player.name for player in seen.players])


def hards_move(seen):
    bot = Hard(Random(1))
    bot.see(seen, ())
    return bot.act(seen)


def cook(dish):
    return Cook(0, cards(dish))


TWO_SHORT = view("noodles soy ginger onion pork", scores=(32, 38), used=("pair",))


def test_a_dish_that_falls_just_short_is_explained_by_the_race():
    verdict, why = ruled(TWO_SHORT, cook("noodles soy ginger onion pork"))
    assert verdict.is_mistake
    assert why[0] == "16 leaves you 2 short, so you need another dish anyway."
    assert why[1].startswith("Discarding your Pork first wins this very turn about")
    assert "Ana needs 12" in why[2]


def test_a_dish_that_empties_the_hand_is_not_answered_with_a_smaller_average():
    seen = view("noodles soy ginger shrimp", scores=(24, 29))
    verdict, why = ruled(seen, cook("noodles soy ginger shrimp"))
    assert verdict.best.move == DiscardProtein(0, Card.SHRIMP, Card.SHRIMP)
    assert why[0] == "17 leaves you 9 short, with one card to build the next dish on."
    assert "average" not in " ".join(why) and "turns to finish" in " ".join(why)


def test_giving_up_a_big_dish_for_cards_at_a_large_table_is_a_close_call():
    seen = view("noodles soy mushrooms ginger pork", scores=(14, 3, 27, 10), names="MBPS", deck=10)
    players = (replace(each, cards=n) for each, n in zip(seen.players, (5, 0, 1, 2), strict=True))
    verdict, why = ruled(replace(seen, players=tuple(players)), Cook(0, seen.hand))
    assert (verdict.cost, why) == (0, [])


@pytest.mark.parametrize("used", [(), ("pair",)])
def test_the_chance_to_win_this_very_turn_is_what_playing_the_turn_gives(used):
    seen, judge, rng, won = replace(TWO_SHORT, used=used), Judge(), Random(1), []
    list(judge.catch_up(seen, ()))
    pork = DiscardProtein(0, Card.PORK, Card.PORK)
    (worth,) = (each for each in judge.weigh(seen) if each.move == pork)
    claimed, table = prospect(judge, judge.race(seen), worth).wins, engine.plain_view("ab")
    for _ in range(200):
        state, move = playout.dealt(seen, judge.reader, rng), pork
        while state.phase is Phase.ACT and state.active == 0:
            state, _ = engine.play(state, 0, move, rng.sample)
            if state.claim:
                taster = 1 if state.discard != (Card.PORK,) and rng.random() < 0.1 else None
                state, _ = engine.close_window(state, taster, rng.sample)
                if state.active == 0:
                    move = hards_move(engine.observe(state, (), table, [0])[0].view)
        won.append(0 in state.winners)
    assert mean(won) == pytest.approx(claimed, abs=0.1)


@pytest.mark.parametrize("scores", [(3, 20), (3, 19), (12, 20)])
def test_a_dish_that_wins_or_shares_the_win_for_certain_costs_nothing(scores):
    seen = view("noodles soy soy ginger shrimp", scores=scores, turns_left=1, **CLOSING)
    verdict, _ = ruled(seen, cook("noodles soy ginger shrimp"))
    assert (verdict.cost, verdict.played.expected) == (0, 1)
    assert isinstance(hards_move(seen), Cook)


def test_in_a_last_turn_nothing_is_kept_for_the_next():
    seen = view("noodles ginger onion chicken", scores=(8, 22), turns_left=1, **CLOSING)
    verdict, why = ruled(seen, cook("noodles ginger onion chicken"))
    assert (verdict.played.expected, verdict.is_mistake) == (0, True)
    assert why[0] == "This is your last turn, and you need 14 to catch Ana."
    assert "next" not in " ".join(why)
    assert not isinstance(hards_move(seen), Cook | EndTurn)
    assert Judge().weigh(replace(seen, phase=Phase.PUT_BACK)) == []


def test_closing_the_kitchen_is_worth_more_with_a_bigger_lead():
    def chance(rival):
        seen = view("noodles soy ginger shrimp", scores=(19, rival), **CLOSING)
        return ruled(seen, cook("noodles soy ginger shrimp"))[0].played.expected

    assert 0.5 < chance(19) < chance(15) < chance(11) == 1


def test_a_big_dish_left_uncooked_is_named_although_the_game_was_all_but_lost():
    seen = view("noodles soy ginger onion shrimp", scores=(0, 280), target=300)
    verdict, why = ruled(seen, EndTurn(0))
    assert verdict.cost < 0.001 and verdict.is_mistake
    assert why[0].startswith("Ending the turn leaves a dish of 22 uncooked")


def test_plain_wastes_are_listed_beside_the_costliest_mistakes():
    named = Counter()
    for seed in range(30):
        match = recorded([Wasteful, Normal, Normal], seed)
        if events := list(wastes(match)):
            listed = {each.event for each in review(match.record(0)).mistakes}
            named.update(event in listed for event in events)
    assert named[True] >= 3 and not named[False]


@pytest.mark.parametrize(("rules", "maker"), list(product(RULES, (Easy, Wasteful))))
def test_the_figures_add_up_and_the_lines_agree_even_after_a_withdrawal(rules, maker):
    seats, *rest = rules
    match = recorded([maker, *[Normal] * (seats - 1)], 2, *rest)
    for seat in (0, 1):
        found = review(match.record(seat))
        check_figures(found)
        for mistake in found.mistakes:
            before, found = found, found.with_play_out(mistake.event, PlayedOut(300, 90, 80, 50))
            check_figures(found)
            assert found.cost == pytest.approx(before.cost - mistake.cost)
            assert (found.start, found.luck) == (before.start, before.luck)


def test_a_cost_that_passes_the_start_is_explained():
    found = review(game().record(0))
    assert any("new chances" in note for note in ledger_notes(replace(found, cost=130)))
    assert not any("new chances" in note for note in ledger_notes(replace(found, cost=3)))


@pytest.mark.parametrize("seat", [0, 1])
def test_over_all_the_cards_of_the_real_deck_a_draws_luck_is_exactly_nothing(seat):
    hands = "noodles soy ginger", "chicken pork shrimp", "noodles noodles onion"
    deal = [ev.Drew(n, "deal", 3, cards=cards(hand)) for n, hand in enumerate(hands)]
    lucks = []
    for card in without(DECK, cards(" ".join(hands))):
        events = (*deal, ev.Turn(seat), ev.Drew(seat, "turn", 1, cards=(card,)))
        luck, judge = fortune.Luck(3), Judge()
        for moment in moments(events, 0, 3, 50, ()):
            before = luck.total
            luck.follow(events[moment.number], moment.before, judge.reader)
            judge.see(moment.after, (moment.event,))
        lucks.append(luck.total - before)
    assert mean(lucks) == pytest.approx(0, abs=1e-9) and stdev(lucks) > 0.003


def test_mean_luck_is_nothing_within_its_interval():
    lucks = [review(recorded([Normal] * 5, seed, 20).record(0)).luck for seed in range(40)]
    assert abs(mean(lucks)) < 2.6 * stdev(lucks) / sqrt(len(lucks))


def test_the_chances_before_the_deal_share_out_one_win():
    match = game(3, 30, ("bullseye",))
    starts = [review(match.record(seat)).start for seat in range(3)]
    assert sum(starts) == pytest.approx(100, abs=0.2)
    assert starts.index(max(starts)) == match.events[0].seat


@pytest.mark.parametrize("rules", RULES)
def test_no_move_that_a_hint_calls_good_is_then_a_mistake_and_its_figure_is_the_reviews(rules):
    taken = []

    class Follower(Normal):
        """Plays a move that its hint does not warn of. Its one judge follows the log."""

        log, judge = (), Judge()

        def see(self, view, events):
            self.log += events
            if is_due(view):
                moves = finish(hint(self.judge, view, self.log)).moves
                assert list(moves) == sorted(moves, key=lambda each: -each.percent)
                assert not any(each.mistake for each in moves[:1])
                good = [each for each in moves if not each.mistake]
                self.move = good and as_move(self.rng.choice(good).move)
                if good and self.move == as_move(good[0].move) and not view.window:
                    taken.append((len(self.log), good[0].percent))

        def act(self, view):
            return self.move

        def keep(self, view):
            return without(view.hand, self.move.cards) if self.move else super().keep(view)

        def taste(self, view):
            return bool(self.move) and isinstance(self.move, Challenge)

    seats, *rest = rules
    found = review(recorded([Follower, *[Easy] * (seats - 1)], 3, *rest).record(0))
    assert found.headline.kind == "clean"
    decisions = {each.event: each for each in found.decisions}
    assert taken
    for event, percent in taken:
        assert (decisions[event].cost, decisions[event].chance) == (0, percent)


def test_a_hint_reads_only_the_events_that_are_new_to_its_judge():
    match = game(2, 80, ("master-chef",))
    *_, early, late = (
        n for n, s in match.states.items() if s and s.phase is Phase.ACT and not s.active
    )

    def asked(judge, index):
        (seen,) = engine.observe(match.states[index], match.events[:index], match.table, [0])
        return list(hint(judge, seen.view, seen.events))

    judge = Judge()
    asked(judge, early)
    again, anew = asked(judge, late), asked(Judge(), late)
    assert again[-1] == anew[-1]
    assert len(anew) - len(again) == early


def test_a_claim_is_priced_as_two_chances_to_win():
    seen = view("mushrooms pork", Claim.PORK, scores=(9, 18))
    verdict, _ = ruled(seen, as_move(finish(hint(Judge(), seen, ())).moves[1].move))
    passed, tasted = verdict.sides()
    assert 0 < passed.percent < tasted.percent < 100
    assert Position(seen, ()).is_sound()


def test_a_withdrawn_mistake_says_so_and_gives_no_reasons():
    found = review(game().record(0))
    mistake = found.mistakes[0]
    failed = found.with_play_out(mistake.event, PlayedOut(300, 90, 80, 50)).mistakes[0]
    words = case(failed)
    assert words.heading.endswith("withdrawn") and not words.why
    assert words.proof[0] == "In 300 games each way, your move won 90 and the coach's won 80."
    held = found.with_play_out(mistake.event, PlayedOut(300, 90, 150, 80))
    assert (held.decisions, case(held.mistakes[0]).proof[1]) == (
        found.decisions,
        "The advice holds.",
    )


def test_a_dish_keeps_its_own_chance_beside_advice_whose_worth_depends_on_the_table():
    dish = cards("noodles soy ginger chicken")
    seen = view("noodles soy ginger chicken", scores=(41, 47), variants=("close-the-kitchen",))
    verdict, why = ruled(seen, Cook(0, dish))
    played, best = verdict.sides()
    assert "A dish of 9 is then beaten about 9 times in 10." in why
    assert played.percent == round(100 * verdict.played.expected) < 15 < best.percent
