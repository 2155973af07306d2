"""People who come, go, watch and wait."""

from msgspec.structs import replace

from stirfry.client.net.link import Offline
from stirfry.client.ui.table.history import tally
from stirfry.protocol import messages
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Pause, SeatRequest, Settings
from tests.client.table.rig import FIVE, Rig


def test_offline_shows_a_banner_and_keeps_the_chosen_move():
    rig = Rig()
    rig.online = False
    rig.sitting.hear(Offline())
    rig.press("b", "c", "enter")
    assert "Connection lost" in rig.text
    assert "Not sent" in rig.text
    rig.online = True
    rig.tell()
    rig.press("enter")
    assert "Connection lost" not in rig.text
    assert [type(request) for request in rig.sent] == [messages.Cook]


def test_an_absent_player_is_counted_down_and_then_stood_in_for():
    rig = Rig(active=1)
    rig.change_player(1, connected=False, grace_ms=30_000)
    rig.wait(7)
    assert "Bo is away. In 23 s a bot stands in." in rig.text
    rig.change_room(settings=Settings(stand_ins=False))
    assert "plays their turn safely" in rig.text
    rig.change_player(1, grace_ms=None, bot="normal")
    rig.change_player(2, bot="hard")
    assert "bot stands in" in rig.text
    assert "Ana (bot)" in rig.text
    assert "Bo (bot)" not in rig.text


def test_the_status_row_counts_a_long_think_and_a_limited_turn():
    rig = Rig(active=1)
    rig.wait(12)
    assert "thinking for 12 s" in rig.text
    rig.tell(turn_ms=30_000)
    rig.wait(4.5)
    assert "26 s left" in rig.text


def test_the_owner_pauses_goes_on_or_ends_the_game_after_a_question():
    rig = Rig()
    rig.press("p", "enter")
    rig.tell(pause=Pause("owner"))
    rig.press("g", "enter", "x", "enter")
    assert "End this game with no winner" in rig.text
    assert rig.sent == [messages.PauseGame(), messages.GoOn()]
    rig.press("y", "enter")
    assert rig.sent[-1] == messages.Abandon()


def test_a_guest_can_end_any_pause_but_the_owners():
    rig = Rig(seat=1)
    assert "Pause" not in rig.text
    rig.tell(pause=Pause("owner"))
    assert "Mei paused the game." in rig.text
    assert "Go on" not in rig.text
    rig.change_player(2, connected=False)
    rig.tell(pause=Pause("resumed", 20_000))
    assert "restored. Waiting for Ana." in rig.text
    assert "goes on in 20 s" in rig.text
    assert "End the game" not in rig.text
    rig.press("tab", "enter")
    assert rig.sent == [messages.GoOn()]


def test_a_spectator_asks_for_a_vacant_seat_or_for_the_next_game():
    rig = Rig(seat=None)
    rig.change_player(2, connected=False)
    rig.press("3", "enter", "s", "enter")
    rig.change_room(queue=("Zoe",))
    rig.press("s", "enter")
    assert rig.sent == [messages.AskSeat("Ana"), messages.Sit(True), messages.Sit(False)]


def test_a_spectator_who_gets_a_seat_gets_its_hand_and_its_turn():
    rig = Rig(seat=None, active=2)
    rig.seat = 2
    rig.tell()
    rig.press("b", "c", "enter")
    assert [type(request) for request in rig.sent] == [messages.Cook]


def test_only_the_owner_answers_a_request_for_a_seat():
    for seat, sent in ((0, [messages.AnswerSeat("Zoe", approve=True)]), (1, [])):
        rig = Rig(seat=seat)
        rig.change_room(requests=(SeatRequest("Zoe", "Ana"),))
        assert ("Zoe asks for Ana's seat" in rig.text) == bool(sent)
        rig.press("y", "enter")
        assert rig.sent == sent


def test_seeded_and_unsaved_games_say_so():
    rig = Rig()
    rig.change_room(seeded=True)
    assert "seeded game" in rig.text
    rig.change_room(warnings=("unsaved",))
    assert "Not saved" in rig.text


def test_a_refusal_is_shown_even_if_its_reason_is_from_a_later_release():
    rig = Rig()
    refused = messages.Refused.of(Refusal(Reason.PAUSED))
    rig.sitting.hear(refused)
    assert Reason.PAUSED.text in rig.text
    rig.sitting.hear(replace(refused, reason="novel", text="Something novel."))
    assert "Something novel." in rig.text


def test_a_hint_is_offered_unless_the_owner_turned_hints_off():
    rig = Rig(FIVE, active=1)
    rig.claim("soy", "shrimp")
    rig.press("h")
    assert "%" in rig.text
    rig = Rig(FIVE, active=1)
    rig.change_room(settings=Settings(hints=False))
    rig.claim("soy", "shrimp")
    rig.press("h")
    assert "%" not in rig.text
    assert "Hint" not in rig.text


def test_the_log_totals_public_records_and_wins_and_scrolls_to_the_start():
    rig = Rig(active=1)
    rig.change_room(wins=(0, 7, 0))
    rig.claim("soy soy")
    rig.close(taster=2)
    rig.claim("onion", "pork")
    rig.close(taster=0)
    assert +tally(rig.sitting.log) == {
        (1, "claims"): 2,
        (1, "honest"): 1,
        (1, "caught"): 1,
        (2, "tastes"): 1,
        (0, "tastes"): 1,
        (0, "right"): 1,
    }
    rig.wait(5)
    rig.press("l")
    assert ["│", "Bo", "2", "1", "1", "0", "0", "7", "│"] in map(str.split, rig.text.splitlines())
    rig.press("home")
    assert "You caught Bo" not in "".join(rig.text.splitlines()[:-3])
    assert "│ Bo's turn." in rig.text


def test_leaving_asks_first_and_a_host_must_say_what_becomes_of_the_table():
    rig = Rig()
    rig.controls.leave()
    rig.press("enter", "escape")
    assert rig.outside == []
    rig.controls.leave()
    rig.controls.leave()
    assert rig.outside == ["quit"]

    rig = Rig()
    rig.sitting.hosting = True
    rig.controls.leave()
    rig.press("tab", "tab", "enter")
    rig.controls.leave()
    rig.controls.leave()
    assert rig.outside == ["quit", "close"]


def test_a_host_alone_with_bots_is_not_asked_about_the_table():
    rig = Rig()
    rig.sitting.hosting = True
    for seat in (1, 2):
        rig.change_player(seat, bot="easy")
    rig.controls.leave()
    assert "The game is saved" in rig.text and "Leave it running" not in rig.text
    rig.press("y")
    assert rig.outside == ["close"]
