"""Which screen shows, and what the model makes of the table, without any screen."""

from msgspec.structs import replace

from stirfry.client.model.alerts import most_pressing
from stirfry.client.model.route import calls_back, screen_for
from stirfry.client.model.table import TableModel
from stirfry.client.text.cells import cells
from stirfry.client.text.names import short_name
from stirfry.protocol import messages as wire
from stirfry.protocol.cards import Card
from stirfry.protocol.view import SeatRequest
from tests.client.rig import Evening

NAMES = "Mei", "Bo"


def follow(person):
    """A model that has heard all that this person has, and goes on listening."""
    table = TableModel()
    for message in person.heard:
        table.hear(message)
    person.on_message = table.hear
    return table


def table_for_two(**rules):
    evening = Evening(**rules)
    mei, bo = evening.join("Mei"), evening.join("Bo")
    return evening, mei, bo, follow(bo)


def test_a_game_shows_until_its_dish_is_seen_and_its_recap_until_the_player_moves_on():
    evening, mei, _bo, table = table_for_two()
    assert screen_for(table) == "lobby"
    evening.play()
    evening.join("Ana")
    assert screen_for(table) == "table"
    table.dish_is_up = False
    mei.ask(wire.MoveSeat("Ana", 0))
    assert screen_for(table) == "recap"
    table.wish = "lobby"
    table.hear(table.record)  # The host sends it again after a reconnection.
    assert screen_for(table) == "lobby"
    table.hear(replace(table.record, game="one that ended while we were away"))
    assert screen_for(table) == "recap"
    mei.ask(wire.Start())
    assert screen_for(table) == "table"
    mei.ask(wire.Abandon())
    assert screen_for(table) == "lobby"


def test_someone_who_arrives_after_a_game_gets_the_lobby_and_has_no_result_to_store():
    evening, *_ = table_for_two()
    evening.play()
    table = follow(evening.join("Ana"))
    assert (screen_for(table), table.result) == ("lobby", None)


def test_a_player_who_was_away_at_the_end_has_the_recap_after_a_change_of_seats_or_a_deal():
    evening, mei, bo, _ = table_for_two()
    evening.play()
    evening.join("Cy")
    for request, screen in (wire.MoveSeat("Bo", 0), "recap"), (wire.Start(), "table"):
        mei.ask(request)
        table = follow(bo := evening.join("Bo", token=bo.guest.token, last_record=True))
        assert (screen_for(table), table.record.names, table.record.seat) == (screen, NAMES, 1)


def test_the_players_own_game_coming_again_does_not_replace_a_later_one():
    evening, *_, table = table_for_two()
    evening.play()
    own = table.record
    table.hear(replace(own, game="watched", seat=None, holders=()))
    table.hear(own)
    assert table.record.game == "watched"


def test_a_claim_and_the_players_own_turn_call_them_back_but_talk_does_not():
    evening, mei, bo, _table = table_for_two()
    evening.deal()
    assert (calls_back(mei.heard[-1]), calls_back(bo.heard[-1])) == (False, True)
    mei.ask(wire.Chat("hello"))
    assert not calls_back(bo.heard[-1])
    bo.ask(wire.DiscardProtein(bo.view.rev, Card.NOODLES, Card.CHICKEN))
    assert (calls_back(mei.heard[-1]), calls_back(bo.heard[-1])) == (True, False)


def test_a_watcher_with_a_namesake_is_told_which_seat_they_asked_for():
    *_, table = table_for_two()
    room = replace(table.room, namesake="Ed", requests=(SeatRequest("Bo", "Basil"),))
    table.hear(wire.Update(table.view, (), room))
    assert [*table.presented.news.values()] == ["You have asked the owner for Basil's seat."]
    assert not most_pressing(table).text


def test_a_cut_name_keeps_the_number_that_tells_twins_apart():
    assert short_name("Bartholomew 2", 8) == "Barth… 2"


def test_names_that_begin_alike_are_told_apart_at_any_width():
    names = ["Wolfgang Hammerstein", "Wolfgang Hammersmith", "Wolfgang Amadeus", "Wolf"]
    assert [short_name(name, 11, names) for name in names[:2]] == ["Wolfg…stein", "Wolfg…smith"]
    names += [
        "歐陽小明一二三四",
        "歐陽小明一二三五",
        "xxxxxxa1",
        "xxxxxxa2",
        "xxxxxxb1",
        "xxxxxxb2",
    ]
    for width in range(4, 21):
        short = [short_name(name, width, names) for name in names]
        assert len(set(short)) == len(names), short
        assert max(map(cells, short)) <= width
