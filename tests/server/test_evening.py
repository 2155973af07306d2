"""Standings and awards: the sums, what they keep secret, and their words."""

import msgspec

from stirfry.client.text import evening as words
from stirfry.client.text.cells import cells
from stirfry.protocol.cards import Claim
from stirfry.protocol.evening import LISTED, Award, Evening, Standing
from stirfry.protocol.events import Cooked, Discarded, Tasted, Untasted
from stirfry.server.evening import Entrant, Tally, sum_up
from tests.server.games import cards

FEAST, SNACK = cards("noodles soy ginger shrimp"), cards("noodles soy onion")


def untasted(seat, discard):
    return Discarded(seat, Claim.PORK, cards(discard)), Untasted(seat, Claim.PORK)


def tasted(chef, discard, seat, ms=None):
    verdict = Tasted(seat, chef, Claim.PORK, cards(discard), discard == "pork", ms)
    return Discarded(chef, Claim.PORK, cards(discard)), verdict


GAME = (
    *untasted(0, "soy"),
    *untasted(0, "pork"),
    *tasted(0, "soy", seat=1, ms=812),
    Cooked(0, SNACK, 6, 6),
    *untasted(1, "onion"),
    *untasted(0, "ginger"),
    *tasted(0, "pork", seat=1, ms=431),
    *tasted(1, "soy", seat=0),
    Cooked(1, FEAST, 17, 17),
    Cooked(1, SNACK, 6, 23),
)


def of_game(events, seat, score, revealed):
    own = [event for event in events if event.seat == seat]
    return Tally(games=1, points=score) + Tally.of_moves(own, revealed)


def test_a_game_adds_each_seats_own_deeds():
    assert of_game(GAME, 0, 6, True) == Tally(1, 6, 2, 1, 6, SNACK, None)
    assert of_game(GAME, 1, 23, True) == Tally(1, 23, 1, 1, 17, FEAST, 812)


def test_counts_add_up_and_bests_stand_across_a_save():
    saved = msgspec.msgpack.encode(of_game(GAME, 1, 23, True))
    later = msgspec.msgpack.decode(saved, type=Tally) + of_game(GAME, 0, 6, True)
    assert later == Tally(2, 29, 3, 2, 17, FEAST, 812)


def test_a_game_with_secret_bluffs_counts_the_same_whatever_the_cards_were():
    lying, honest = (of_game(untasted(0, card), 0, 5, False) for card in ("soy", "pork"))
    assert lying == honest
    assert [award.kind for award in sum_up([Entrant("Al", 1, lying)]).awards] == []


def test_a_wrong_taste_is_no_quickest_hand():
    wrong = of_game(tasted(0, "pork", seat=1, ms=18_000), 1, 0, True)
    assert sum_up([Entrant("Al", 0, wrong)]).awards == ()


def test_a_discard_whose_cards_are_lost_is_no_bluff():
    events = Discarded(0, Claim.PORK), Untasted(0, Claim.PORK)
    assert of_game(events, 0, 0, True).bluffs == 0


def test_places_go_by_wins_then_points_per_game_and_those_level_on_both_share_one():
    evening = sum_up(
        [
            Entrant("Al", 0, Tally(3, 90)),
            Entrant("Bo", 2, Tally(3, 120)),
            Entrant("Watcher", 0, Tally()),
            Entrant("Cy", 2, Tally(2, 80)),
            Entrant("Wok", 2, Tally(2, 100), bot=True),
        ]
    )
    assert evening.standings == (
        Standing("Wok", 1, 2, 2, 100, bot=True),
        Standing("Bo", 2, 2, 3, 120),
        Standing("Cy", 2, 2, 2, 80),
        Standing("Al", 4, 0, 3, 90),
    )
    assert sum_up([Entrant("Watcher", 0, Tally())]) == Evening()


def test_awards_go_to_the_best_and_ties_are_shared():
    al = Entrant("Al", 1, Tally(1, 50, 4, 2, 17, FEAST, 431))
    bo = Entrant("Bo", 0, Tally(1, 40, 1, 2, 17, FEAST, 428))
    cy = Entrant("Cy", 0, Tally(1, 30, 0, 1, 6, SNACK, 700))
    assert sum_up([al, bo, cy]).awards == (
        Award("liar", ("Al",), 4),
        Award("taster", ("Al", "Bo"), 2),
        Award("dish", ("Al", "Bo"), 17, FEAST),
        Award("quick", ("Al", "Bo"), 430),
    )
    other_dish = Entrant("Di", 0, Tally(1, 17, dish_points=17, dish=SNACK))
    assert Award("dish", ("Al", "Di"), 17) in sum_up([al, other_dish]).awards


def test_a_crowd_still_fits_on_the_wire():
    crowd = sum_up(Entrant(f"P{n}", 0, Tally(1, catches=1)) for n in range(LISTED + 5))
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(crowd), type=Evening) == crowd


def test_the_summary_lines_up_and_skips_an_unknown_award():
    standings = Standing("Al", 1, 2, 3, 131), Standing("美玲", 2, 1, 3, 98)
    awards = (
        Award("liar", ("Al", "美玲"), 1),
        Award("new", ("Al",), 1),
        Award("quick", ("Al",), 430),
    )
    lines = words.summary(Evening(standings, awards))
    assert lines == [
        "Standings  Wins  Games  Points",
        " 1  Al        2      3     131",
        " 2  美玲      1      3      98",
        "",
        "Best liar      Al, 美玲  1 bluff got through",
        "Quickest hand  Al        0.43 s to taste",
    ]
    assert len({cells(line) for line in lines[:3]}) == 1
    assert words.summary(Evening()) == []
