"""More people than seats, on a phone."""

from contextlib import ExitStack, closing

import pytest
from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.view import Nose, OwnGuess, Visitor, Waiting
from tests.host_process import Peer
from tests.web.players import web_host


def test_someone_who_waits_is_told_how_long_and_guesses_once(phone, host):
    host.seat = None
    waiting = Waiting("Zed", 2), Waiting("Flo", 2)
    host.room = replace(host.room, you="Zed", queued=1, games_to_wait=2, waiting=waiting)
    host.room = replace(host.room, up_next=host.names, audience=(Nose("Zed", 3, 1),))
    host.deal(1)
    phone.sees("You sit out the next 2 games, and then play.")
    phone.sees("Next game: Mei, Bo, Ana, 小林, Kai")
    phone.sees("Your guesses: 3 right, 1 wrong.")
    host.claim("soy", "pork")
    phone.tap("It's a lie!")
    assert host.last("guess") == {"type": "guess", "rev": host.table.rev, "lie": True}
    host.change_room(guess=OwnGuess(host.table.rev, lie=True))
    assert phone.text(".answers") == "You called it a lie."
    host.settle(2)
    host.update(events.Guessed(7, 2, honest=False))
    assert phone.text(".banner") == "You were right! 7 of 9 smelled it."


def test_a_phone_calls_its_guest_when_they_are_dealt_in(phone, host):
    phone.find("#menu").tap()  # A browser vibrates only once it has been touched.
    phone.page.evaluate("navigator.vibrate = pattern => { window.buzzed = pattern }; 0")
    host.deal(1)
    host.update(events.TookSeat("Mei", "Flo"))
    assert phone.text(".banner") == "You are dealt in!"
    assert phone.page.evaluate("buzzed.length") > 1


def test_a_deal_that_changes_every_seat_tells_a_phone_only_of_its_own(phone, host):
    host.deal(1)
    others = events.TookSeat("Bo", "Gus"), events.Presence("Ana", "joined", "sat_down")
    host.update(events.Started(1), events.TookSeat("Mei", "Flo"), *others)
    assert phone.text(".banner") == "You are dealt in!"
    assert "You are dealt in!" in phone.text("#chat")


def test_a_place_in_the_queue_is_given_up_only_after_a_question(phone, host):
    host.seat, host.room = None, replace(host.room, you="Zed", queued=1, games_to_wait=0)
    host.deal(1)
    phone.tap("In the queue")
    phone.sees("Leave the queue?")
    assert host.sync() == []
    phone.wait(400)
    phone.find("#confirm").tap()
    assert host.last("sit") == {"type": "sit", "on": False}


def test_a_settled_claim_leaves_no_question_for_a_screen_reader(phone, host):
    host.deal(1)
    host.claim("soy", "pork")
    assert "Taste it, or pass." in phone.find("#alarm").text_content()
    host.settle()
    assert phone.find("#alarm").text_content() == ""


def test_a_colour_stays_with_its_person_whatever_their_seat(phone, host):
    host.room = replace(host.room, looks={"Bo": 11, "Mei": 7})
    host.deal(1)
    host.update(players=host.table.players[::-1])
    assert phone.text(".seat11 .who") == "Bo"


def test_a_sleeper_is_removed_by_id_though_the_name_changes_meanwhile(phone, host):
    host.change_room(visitors=(Visitor("m1", "Mal", away=True), Visitor("s1", "")))
    phone.page.get_by_text("Others who can come in: 2").tap()
    phone.sees("Big screen")
    phone.tap("Remove Mal")
    host.change_room(visitors=(Visitor("m1", "Mel"),))
    phone.wait(400)
    phone.find("#confirm").tap()
    assert host.last("kick")["id"] == "m1"


def test_the_house_rules_say_what_differs_and_can_be_restored(phone, host):
    assert phone.text(".chips") == "The usual game: first to 50"
    assert not phone.page.get_by_label("Match").is_visible()
    host.change_room(settings=replace(host.room.settings, window=12, rotate=False))
    assert phone.text(".chips") == "Time to taste: 12 s\nSeats rotate: off"
    phone.page.get_by_text("Change the rules").tap()
    phone.tap("Restore the usual rules")
    assert host.last("configure").items() >= {"window": 6, "rotate": True, "match": 0}.items()


@pytest.mark.slow
def test_a_sixth_phone_is_offered_the_next_game_on_its_first_screen(new_phone):
    with web_host() as host, ExitStack() as five:
        for name in "ABCDE":
            five.enter_context(closing(Peer(host.port, name=name))).expect("welcome")
        phone = new_phone(host.web_port).open().join("Fay", "Play next game")
        phone.sees("Next game:")
        assert phone.find("#sit").get_attribute("aria-pressed") == "true"
