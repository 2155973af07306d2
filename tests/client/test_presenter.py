"""The presenter, with no screen: what each reader is told, and what they are offered."""

import re
from dataclasses import replace as changed
from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from stirfry.client.present import actions, evening
from stirfry.client.present.moves import Turn
from stirfry.client.present.news import told
from stirfry.client.present.situation import NAME_BEGINS, NAME_ENDS
from stirfry.client.present.whole import present
from stirfry.client.text.i18n import language, speaking
from stirfry.protocol import events
from stirfry.protocol.cards import in_order
from stirfry.protocol.evening import Evening, Standing
from stirfry.protocol.rules import Variant
from stirfry.protocol.scoring import dish_fault
from tests.client.situations import NAMES, situations


def text_of(scene):
    return msgspec.json.encode(scene).decode()


@pytest.mark.parametrize("variants", [(), *((each,) for each in Variant)])
def test_every_pick_of_every_hand_is_looked_up_as_it_would_be_worked_out(variants):
    tried = 0
    for now in situations(1, 0, 2, variants):
        if (moves := present(now, "en").game.moves) is None:
            continue
        hand, turn = now.view.hand, Turn(now)
        kinds = in_order(set(hand))
        counts = list(product(*(range(hand.count(card) + 1) for card in kinds)))
        for mark, copies in zip(moves.index, counts, strict=True):
            cards = tuple(card for card, n in zip(kinds, copies, strict=True) for _ in range(n))
            assert moves.picks[ord(mark)] == turn.pick(cards)
            assert now.view.phase == "put_back" or (turn.pick(cards).points is None) == bool(
                dish_fault(cards)
            )
            tried += 1
    assert tried > 40


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_each_reader_has_their_own_language_and_names_stay_as_they_were_typed(seat):
    for now in situations(2, seat, 5):
        english, chinese = (text_of(present(now, each)) for each in ("en", "zh-TW"))
        assert not re.search("[\u4e00-\u9fff]", english.replace("小林", ""))
        assert "Deck" in english and "Deck" not in chinese
        marked = set(re.findall(f"{NAME_BEGINS}(.*?){NAME_ENDS}", english))
        assert marked <= {*NAMES, "{name} {sec…", "Wolfgang Ha…", "wok.local", "wok.local/tv"}
    assert language() == "en"


def test_the_terminal_gets_no_marks_around_names():
    for now in situations(2, 0, page=False):
        lines = [told(now, event) for event in now.log[-5:]]
        assert NAME_BEGINS not in text_of((present(now, "en"), lines))


def test_a_line_that_names_the_readers_cards_has_a_twin_that_does_not():
    *_earlier, now = situations(4, 0)
    drew = next(e for e in now.log if isinstance(e, events.Drew) and e.cards)
    line = told(now, drew).text
    assert line.text.startswith("You drew ")
    assert line.discreet == f"{NAME_BEGINS}Mei{NAME_ENDS} drew {drew.count}."


def test_a_second_match_counts_only_its_own_wins():
    now = next(situations(1, 0, page=False))
    standings = Standing("Mei", 1, 0, 2, 90), Standing("constructor", 2, 1, 2, 80)
    settings = replace(now.room.settings, match=2)
    room = replace(now.room, settings=settings, wins=(1, 0, 3), evening=Evening(standings))
    now = changed(now, room=room)
    assert evening.match_point(now) == "Match point for constructor!"
    assert [seat.stars for seat in present(now, "en").game.seats] == ["☆☆", "☆☆", "★☆"]


@pytest.mark.parametrize(
    ("winners", "heading"), [((), "That was the evening"), (("Mei",), "Mei takes the match!")]
)
def test_a_closed_table_is_headed_by_what_its_podium_counts(winners, heading):
    now = next(situations(1, 0, page=False))
    room = replace(
        now.room, evening=Evening((Standing("Mei", 1, 2, 2, 99),)), match_winners=winners
    )
    with speaking("en"):
        assert evening.farewell(changed(now, room=room))[0].text == heading


def test_a_table_that_nobody_can_join_offers_no_invitation_and_no_lock():
    now = next(situations(1, 0))
    for solo in (False, True):
        menu = actions.menu(changed(now, room=replace(now.room, solo=solo)))
        offered = {action.id for group in menu for action in group.actions}
        assert offered & {"invite", "lock"} == (set() if solo else {"invite", "lock"})
