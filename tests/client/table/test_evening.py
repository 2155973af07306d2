"""People who come, go, watch and wait."""

import pytest
from msgspec.structs import replace
from textual.events import MouseScrollUp

from stirfry.client.net.link import Offline
from stirfry.client.present.news import tally
from stirfry.protocol import messages
from stirfry.protocol.events import Ended, Fined, Said, Turn
from stirfry.protocol.hints import Advice
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.view import Pause, SeatRequest, Settings
from tests.client.table.rig import FIVE

pytestmark = pytest.mark.anyio


async def test_offline_shows_a_banner_and_keeps_the_chosen_move(sit):
    rig = await sit()
    rig.online = False
    rig.hear(Offline())
    await rig.press("b", "c", "enter")
    assert "Reconnecting" in await rig.text()
    assert "Not sent" in await rig.text()
    rig.online = True
    rig.tell()
    await rig.press("enter")
    assert "Reconnecting" not in await rig.text()
    assert [type(request) for request in rig.sent] == [messages.Cook]


async def test_an_absent_player_is_counted_down_and_then_stood_in_for(sit):
    rig = await sit(active=1)
    rig.change_player(1, connected=False, grace_ms=30_000)
    await rig.wait(7)
    assert "Bo is away. In 23 s a bot stands in." in await rig.text()
    rig.change_room(settings=Settings(stand_ins=False))
    assert "plays their turn safely" in await rig.text()
    rig.change_player(1, grace_ms=None, bot="normal")
    rig.change_player(2, bot="hard")
    assert "stand-in" in await rig.text()
    assert "Ana (bot)" in await rig.text()
    assert "Bo (bot)" not in await rig.text()


async def test_the_status_row_counts_a_long_think_and_a_limited_turn(sit):
    rig = await sit(active=1)
    await rig.wait(12)
    assert "thinking for 12 s" in await rig.text()
    rig.tell(turn_ms=30_000)
    await rig.wait(4.5)
    assert "26 s left" in await rig.text()


async def test_the_owner_pauses_goes_on_or_ends_the_game_after_a_question(sit):
    rig = await sit()
    await rig.press("p", "enter")
    rig.tell(pause=Pause("owner"))
    await rig.press("p", "enter", "x")
    assert "End this game with no winner" in await rig.text()
    assert rig.sent == [messages.PauseGame(), messages.GoOn()]
    await rig.press("y", "enter")
    assert rig.sent[-1] == messages.Abandon()


async def test_a_guest_can_end_any_pause_but_the_owners(sit):
    rig = await sit(seat=1)
    await rig.press("p", "enter")
    await rig.wait(1)
    rig.tell(pause=Pause("owner"))
    assert "Mei paused the game." in await rig.text()
    assert "Go on" not in await rig.text()
    rig.change_player(2, connected=False)
    rig.tell(pause=Pause("resumed", 20_000))
    assert "The game was restored." in await rig.text()
    assert "Waiting for Ana." in await rig.text()
    assert "goes on in 20 s" in await rig.text()
    assert "End the game" not in await rig.text()
    await rig.press("tab", "enter")
    assert rig.sent == [messages.GoOn()]


async def test_a_spectator_asks_for_a_vacant_seat_or_for_the_next_game(sit):
    rig = await sit(seat=None)
    rig.change_player(2, connected=False)
    await rig.click("Take over a seat")
    await rig.press("up", "enter", "u", "enter")
    rig.change_room(queue=("Al", "Zoe"), queued=2)
    assert "number 2 in the queue" in await rig.text()
    await rig.press("u", "enter")
    assert rig.sent == [messages.AskSeat("Ana"), messages.Sit(True), messages.Sit(False)]


async def test_a_spectator_who_gets_a_seat_gets_its_hand_and_its_turn(sit):
    rig = await sit(seat=None, active=2)
    assert "needed" not in await rig.text()
    rig.seat = 2
    rig.tell()
    await rig.press("b", "c", "enter")
    assert "needed" in await rig.text()
    assert [type(request) for request in rig.sent] == [messages.Cook]


async def test_only_the_owner_answers_a_request_for_a_seat(sit):
    for seat, sent in ((0, [messages.AnswerSeat("Zoe", approve=True)]), (1, [])):
        rig = await sit(seat=seat)
        rig.change_room(requests=(SeatRequest("Zoe", "Ana"),))
        assert ("Zoe asks for Ana's seat" in await rig.text()) == bool(sent)
        await rig.press("y", "enter")
        assert rig.sent == sent


async def test_seeded_and_unsaved_games_say_so(sit):
    rig = await sit()
    rig.change_room(seeded=True)
    assert "seeded game" in await rig.text()
    rig.change_room(warnings=("unsaved",))
    assert "not being saved" in await rig.text()


async def test_a_refusal_is_shown_even_if_its_reason_is_from_a_later_release(sit):
    rig = await sit()
    refused = messages.Refused.of(Refusal(Reason.PAUSED))
    rig.hear(refused)
    assert Reason.PAUSED.text in await rig.text()
    rig.hear(replace(refused, reason="novel", text="Something novel."))
    assert "Something novel." in await rig.text()


async def test_a_hint_is_offered_unless_the_owner_turned_hints_off(sit):
    rig = await sit(FIVE, active=1)
    rig.claim("soy", "shrimp")
    await rig.press("h")
    assert rig.hints == [messages.AskHint()]
    rig.hear(messages.Hint(rig.table.rev, (Advice("stands", percent=77),)))
    assert "stands: a dish 77%" in await rig.text()
    rig = await sit(FIVE, active=1)
    rig.change_room(settings=Settings(hints=False))
    rig.claim("soy", "shrimp")
    await rig.press("h")
    assert "%" not in await rig.text()
    assert "Hint" not in await rig.text()


async def test_the_log_totals_public_records_and_wins_and_scrolls_to_the_start(sit):
    rig = await sit(active=1)
    rig.set_wins(0, 7, 0)
    rig.claim("soy soy")
    rig.close(taster=2)
    rig.claim("onion", "pork")
    rig.close(taster=0)
    assert +tally(rig.model.log) == {
        (1, "claims"): 2,
        (1, "honest"): 1,
        (1, "caught"): 1,
        (2, "tastes"): 1,
        (0, "tastes"): 1,
        (0, "right"): 1,
    }
    await rig.wait(5)
    await rig.press("l")
    assert ["│", "Bo", "2", "1", "1", "0", "0", "7", "│"] in map(
        str.split, (await rig.text()).splitlines()
    )
    assert "You caught Bo" in await rig.text()


async def test_the_log_stays_put_while_it_is_scrolled_back_and_a_long_line_can_be_read(sit):
    rig = await sit(("noodles", "soy"), active=1)
    for _ in range(12):
        rig.tell(Ended(1), Turn(1))
    rig.tell(Fined(1, 5), Said("Bo", "so " * 91 + "there"), *[Said("Bo", "hm")] * 20)
    await rig.press("l")
    await rig.user.see("Bo lost 5 points.")
    await rig.press("home")
    before = await rig.text()
    assert "Bo lost" not in before
    rig.tell(Fined(1, 4), Fined(1, 3))
    assert await rig.text() == before
    await rig.press("end", "right", "home", "down", "down")
    await rig.user.see("Bo lost 3 points.", "there")
    rig.app.post_message(MouseScrollUp(None, 9, 15, 0, 0, 0, False, False, False))
    await rig.user.until(lambda: "Bo lost 3" not in rig.user.text)
