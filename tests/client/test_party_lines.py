"""What the presenter says when there are more people than seats."""

from dataclasses import replace as changed

import msgspec
import pytest
from msgspec.structs import replace

from stirfry.client.present import actions, house_rules, party
from stirfry.client.present.alerts import alerts
from stirfry.client.present.game import game
from stirfry.client.present.lobby import lobby
from stirfry.client.present.situation import Heard
from stirfry.client.present.tv.between import slides
from stirfry.protocol import events
from stirfry.protocol.messages import Record, Update
from stirfry.protocol.view import Nose, Phase, Waiting
from tests.client.situations import NAMES, situations


def with_room(now, **fields):
    return changed(now, room=replace(now.room, **fields))


def begun_and_over(seat):
    first, *_between, last = situations(1, seat)
    assert last.view.phase is Phase.OVER
    return first, last


@pytest.mark.parametrize("dealt", [True, False])
def test_the_seats_that_others_take_are_talk_in_a_game_but_not_at_its_deal(dealt):
    now, heard = next(situations(1, 0)), Heard()
    own, missed = events.TookSeat("Mei", "Flo"), events.Presence("Hal", "left", "missed_deal")
    others = events.TookSeat("Bo", "Gus"), events.Presence("Ana", "joined", "sat_down")
    deal = (events.Started(0),) if dealt else ()
    heard.apply(Update(now.view, (*deal, missed, own, *others), now.room))
    assert list(heard.talk) == [missed, own, *(() if dealt else others)]


def test_others_have_their_turn_only_until_their_game_is_over():
    begun, over = (with_room(now, unseated="rotated") for now in begun_and_over(None))
    assert alerts(begun)[0].text.startswith("Others have their turn now.")
    assert alerts(over) == ()


def test_someone_who_is_playing_is_not_said_to_sit_out():
    waiting = Waiting("Mei", 1), Waiting("Zed", 2)
    begun, over = (with_room(now, waiting=waiting) for now in begun_and_over(None))
    assert party.wait_of(begun, "Mei") == "then sits out 1 game"
    assert party.wait_of(begun, "Zed") == "sits out 2 games"
    assert party.wait_of(over, "Mei") == "sits out 1 game"


def test_a_guesser_reads_their_score_between_games():
    _begun, over = begun_and_over(None)
    now = with_room(over, queued=1, audience=(Nose("Zed", 3, 1),))
    assert b"Your guesses: 3 right, 1 wrong." in msgspec.json.encode(lobby(now))


@pytest.mark.parametrize(("third", "label"), [(NAMES[2], "Rematch"), ("Zed", "Start the game")])
def test_a_game_with_other_players_is_no_rematch(third, label):
    _begun, over = begun_and_over(0)
    record = Record("game", NAMES[:3], 30, (), (30, 0, 0), (0,), True, ())
    now = with_room(changed(over, record=record), up_next=(*NAMES[:2], third))
    assert actions.deal(now)[0].label == label


@pytest.mark.parametrize("stays", [True, False])
def test_someone_who_sits_out_the_next_game_neither_goes_first_nor_says_ready(stays):
    _begun, over = begun_and_over(2)
    up_next = *NAMES[:2], NAMES[2] if stays else "Zed"
    now = with_room(over, first=2, up_next=up_next, games_to_wait=0 if stays else 1)
    assert any("goes first" in line for line in house_rules.summary(now)) == stays
    assert bool(actions.ready(now)) == stays


def test_a_mishap_is_not_told_beneath_game_over():
    begun, over = (changed(now, log=(events.Fined(0, 5),)) for now in begun_and_over(0))
    assert game(begun).cause and not game(over).cause


def test_a_new_watcher_is_offered_no_more_buttons_than_a_phone_holds():
    now = next(situations(1, None))
    assert [each.id for each in actions.while_waiting(now)] == ["sit", "learn", "nudge"]
    players = tuple(replace(p, connected=p.name != NAMES[2]) for p in now.view.players)
    now = changed(now, view=replace(now.view, players=players))
    assert [each.id for each in actions.while_waiting(now)] == ["sit", "take-over", "nudge"]


def test_the_big_screen_counts_the_watchers_whom_it_does_not_name():
    now = with_room(next(situations(1, None, page=False)), watching=7, watchers=tuple("ABCDEFG"))
    assert slides(now)[0].lines[0] == "7 watching: A, B, C, +4"
