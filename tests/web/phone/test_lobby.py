"""People, rules and recaps on a phone, against a scripted host."""

import pytest
from msgspec.structs import replace

from stirfry.protocol import events
from stirfry.protocol.view import LevelOffer, Pause, Phase, SeatRequest, Waiting
from stirfry.server.engine.observe import plain_view
from tests.web.tour import evening


@pytest.fixture
def recap(phone, host):
    host.finish()
    host.send(host.record)
    host.sync()
    phone.wait(4000)


def test_two_quick_ticks_both_hold(phone, host):
    phone.page.get_by_text("Change the rules").tap()
    phone.page.get_by_label("Bullseye").tap()
    phone.page.get_by_label("Empty pantry").tap()
    assert [each["variants"] for each in host.sync()] == [["bullseye"]]
    assert phone.page.get_by_label("Empty pantry").is_checked()
    host.change_room(settings=replace(host.room.settings, variants=("bullseye",)))
    assert host.sync()[-1]["variants"] == ["bullseye", "empty-pantry"]
    host.change_room(settings=replace(host.room.settings, variants=("bullseye", "empty-pantry")))
    phone.page.get_by_label("Close the kitchen").tap()
    assert host.sync()[-1]["variants"] == ["close-the-kitchen", "empty-pantry"]


def test_a_double_tap_switches_once_and_never_reaches_what_a_panel_covered(phone, host):
    def tap_twice(control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
            host.update()
            phone.wait(150)
        phone.wait(400)

    phone.page.get_by_text("Change the rules").tap()
    tap_twice(phone.page.get_by_text("Bots talk"))
    phone.tap("Remove Bo")
    phone.wait(400)
    tap_twice(phone.find("#confirm"))
    assert [each["type"] for each in host.sync()] == ["configure", "kick"]


def test_an_action_that_is_lost_in_a_silent_cut_is_reported(phone, host):
    phone.tap("Remove Bo")
    phone.wait(400)
    phone.tap("Remove and lock")
    host.socket.close()
    phone.sees("“Remove and lock” may not have reached the table.")
    phone.find("#alert-no").tap()
    host.socket.close()
    phone.until("state.link === 'online'")
    assert phone.page.locator(".alert").count() == 0


def test_an_owner_with_no_seat_sets_up_a_match_and_is_asked_before_dealing(phone, host):
    host.room = replace(host.room, you="Zed", owner="Zed")
    host.update(seat=None, owner=None, players=host.table.players[:3])
    host.change_player(1, connected=False)
    phone.sees(f"{phone.url.removeprefix('http://')}tv")
    phone.tap("sharp")
    phone.page.get_by_text("Change the rules").tap()
    phone.page.get_by_label("Match").select_option(label="3 wins")
    host.update()
    phone.page.get_by_label("Bots' pace").select_option(label="quick")
    host.update()
    phone.page.get_by_label("Bots talk").tap()
    host.change_room(queue=("Flo",), queued_away=("Flo",))
    phone.tap("Start the game")
    phone.sees("Deal without Bo, Flo?")
    assert host.sync() == [
        {"type": "add_bot", "level": "sharp"},
        {"type": "configure", "match": 3},
        {"type": "configure", "pace": "quick"},
        {"type": "configure", "talk": False},
    ]
    phone.wait(400)
    phone.tap("Deal")
    assert host.last("start")


def test_the_rules_are_those_of_this_table(phone, host):
    phone.tap("How to play")
    host.change_room(settings=replace(host.room.settings, target=20))
    assert "Be the first to 20 points." in phone.text(".panel")
    host.change_room(settings=replace(host.room.settings, variants=("bullseye", "empty-pantry")))
    rules = phone.text(".panel")
    assert "exactly 20 points" in rules
    assert "Draw a card if you hold none" in rules
    assert "50" not in rules


@pytest.mark.usefixtures("recap")
def test_a_recap_outlasts_a_change_of_seats_and_offers_what_comes_next(phone, host):
    host.room = replace(
        host.room, last_place="Kai", last_place_why="tied", offer=LevelOffer("Mei", "sharp")
    )
    host.room = replace(host.room, up_next=host.names, waiting=(Waiting("Zed"),))
    host.room = replace(host.room, evening=evening(host.names))
    host.update(phase=Phase.LOBBY, players=host.table.players[::-1], seat=4)
    phone.sees("You win!")
    phone.sees("Then: Zed")
    assert phone.page.locator(".standings li").count() == 5
    phone.tap("Kai makes way Kai tied for last place")
    phone.wait(400)
    phone.tap("Make the bots sharp")
    assert host.sync() == [{"type": "make_way"}, {"type": "configure", "bot_level": "sharp"}]
    host.change_room(match_winners=("Mei",))
    phone.sees("Mei takes the match!")
    assert phone.page.locator(".podium, .awards").count() == 2
    phone.tap("Lobby")
    phone.sees("Seats 5/5")


@pytest.mark.usefixtures("recap")
def test_secret_bluffs_get_no_false_total_and_a_newcomer_lands_in_the_lobby(phone, host):
    host.send(replace(host.record, revealed=False))
    phone.sees("Your bluffs that got through: 1")
    phone.page.reload()
    phone.until("state.joined")
    host.send(replace(host.record, revealed=False, seat=None))
    phone.button("Last game").wait_for()
    phone.sees("Seats 5/5")
    phone.tap("Last game")
    phone.sees("keeps other people's bluffs secret")
    assert "got through" not in phone.text()


def test_the_winning_dish_is_seen_though_a_player_stands_up_at_once(phone, host):
    host.finish()
    host.send(host.record)
    host.update(events.StoodUp("Kai"), phase=Phase.LOBBY, players=host.table.players[:4])
    phone.sees("You win!", ".stage")
    phone.wait(4000)
    phone.sees("Kai stood up to watch.", ".bar")
    phone.sees("Scores, turn by turn")


def test_a_request_shows_over_a_pause_a_panel_and_the_recap(phone, host):
    host.room = replace(host.room, requests=(SeatRequest("Bo 2", "Bo", same=True),))
    host.deal(1)
    host.update(pause=Pause("alone"))
    phone.tap("Menu")
    assert phone.in_view("#alert-yes")
    assert phone.in_view(".banner")
    host.finish()
    host.send(host.record)
    phone.wait(4000)
    phone.sees("Bo 2 says that they are Bo.")
    phone.tap("Yes")
    assert host.last("answer_seat") == {"type": "answer_seat", "name": "Bo 2", "approve": True}


def test_the_owner_has_a_remedy_for_an_idle_player(phone, host):
    host.deal(1)
    phone.tap("Nudge")
    assert phone.page.locator("#stand-in").count() == 0
    phone.wait(5000)
    phone.page.locator("#stand-in").tap()
    phone.tap("Menu")
    phone.page.get_by_label("Time for a move").select_option(label="30 s")
    phone.tap("Watch after this game")
    phone.tap("People")
    phone.tap("Remove Bo")
    phone.wait(400)
    phone.page.locator("#confirm").tap()
    assert host.sync() == [
        {"type": "nudge"},
        {"type": "stand_in", "name": "Bo"},
        {"type": "configure", "turn_time": 30},
        {"type": "sit", "on": False},
        {"type": "kick", "name": "Bo"},
    ]
    phone.page.evaluate("navigator.vibrate = pattern => { window.buzzed = pattern }; 0")
    host.update(events.Nudged("Ana", ("Mei",)))
    assert phone.text(".banner") == "Ana nudged you: the table is waiting."
    assert phone.page.evaluate("buzzed.length") > 1
    phone.wait(5000)
    assert "nudged" not in phone.text()


def test_a_watcher_is_told_why_and_may_take_a_bots_seat_or_rescue_the_table(phone, host):
    host.seat, host.room = None, replace(host.room, you="Zed", unseated="missed_deal", queued=9)
    host.deal(1)
    host.change_player(2, bot="hard")
    phone.sees("You were away at the deal.")
    assert phone.page.locator("#sit").get_attribute("aria-pressed") == "true"
    assert phone.text("#sit") == "In the queue"
    assert phone.find("#sit").evaluate("button => button.scrollHeight <= button.clientHeight")
    phone.tap("Take over a seat")
    phone.tap("Ask for Ana's seat")
    assert host.last("ask_seat")["name"] == "Ana"
    host.change_room(requests=(SeatRequest("Zed", "Ana"),), namesake="Bo")
    phone.sees("You have asked the owner for Ana's seat.")
    host.room = replace(host.room, requests=(), namesake=None)
    host.change_room(rescuer="Zed", removal_waits=True, removal_minutes=7)
    phone.tap("People")
    phone.button("Remove").first.dispatch_event("click")
    phone.sees("can remove people in 7 minutes", ".banner")
    phone.tap("Menu")
    phone.tap("Menu")
    phone.tap("End the game")
    phone.page.locator("#confirm").tap()
    assert host.last("abandon")
    host.update(phase=Phase.LOBBY)
    host.change_player(0, connected=False)
    phone.tap("Ask for Mei's seat")
    assert host.last("ask_seat")["name"] == "Mei"


def test_a_double_tap_adds_or_removes_one_bot(phone, host):
    def tap_twice(button, **answer):
        """The host's answer comes between the taps, and moves what is under the finger."""
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            host.update(**answer)
            phone.wait(200)

    mei, *others = host.table.players
    bots = tuple(replace(player, bot="easy") for player in others)
    host.update(players=(mei, *bots))
    tap_twice(phone.button("Remove Bo"), players=(mei, *bots[1:3]))
    tap_twice(phone.find("#add-hard"), players=(mei, *bots[1:]))
    assert host.sync() == [{"type": "kick", "name": "Bo"}, {"type": "add_bot", "level": "hard"}]


def test_the_invitation_is_in_the_menu_during_a_game_unless_the_table_is_locked(phone, host):
    host.deal(1)
    phone.tap("Menu")
    phone.tap("Invite a friend")
    phone.sees(phone.url.removeprefix("http://").rstrip("/"), ".panel")
    phone.sees("turn mobile data off")
    phone.find(".qr").evaluate("picture => picture.decode()")
    assert phone.in_view(".qr")
    host.change_room(settings=replace(host.room.settings, locked=True))
    assert phone.page.locator(".qr").count() == 0
    phone.tap("Unlock the table")
    assert host.last("configure") == {"type": "configure", "locked": False}


def test_removing_a_person_offers_the_lock_and_only_the_owner_has_either(phone, host):
    phone.tap("Remove Bo")
    phone.wait(400)
    phone.tap("Remove and lock")
    assert host.sync() == [{"type": "configure", "locked": True}, {"type": "kick", "name": "Bo"}]
    host.change_room(removal_waits=True)
    assert phone.button("Remove Bo").get_attribute("aria-disabled") == "true"
    phone.tap("Menu")
    assert phone.button("Lock the table").count() == 1
    host.change_room(owner="Bo", removal_waits=False)
    assert (phone.button("Remove").count(), phone.button("Lock the table").count()) == (0, 0)


def test_an_action_of_the_presenters_menu_needs_no_script(phone, host):
    host.change_room(queue=("Fay",))
    phone.tap("Menu")
    phone.tap("Clear the queue")
    phone.sees("Take Fay out of the queue?")
    phone.wait(400)
    phone.find("#confirm").tap()
    assert host.sync() == [{"type": "clear_queue"}]


def test_names_that_begin_alike_are_told_apart_on_the_narrowest_phone(phone, host):
    names = ("Wolfgang Hammerstein", "Wolfgang Hammersmith", "Christina", "Christine", "Ann 2")
    host.table = replace(host.table, players=plain_view(names).players)
    phone.resize(320, 568)
    host.deal(1)
    phone.sees("Wolfg…rsmith's turn.")
    endings = phone.page.locator(".seat .who > span")
    assert endings.all_text_contents() == ["tein", "mith", "ina", "ine", " 2"]
    shown = endings.evaluate_all("all => all.map(one => one.clientWidth / one.scrollWidth)")
    assert min(shown) > 0.75
    numbered = ("Wolfgang Hammerste 2", "Wolfgang Hammersmi 2", *names[2:])
    host.update(players=plain_view(numbered).players)
    assert endings.all_text_contents()[:2] == ["te 2", "mi 2"]
