"""Nudges, stand-ins, the menu, talk at the seats, and a table that moves."""

import re

import pytest
from msgspec.structs import replace

from stirfry.client.net.link import Offline
from stirfry.client.text import i18n
from stirfry.protocol import events, messages
from stirfry.protocol.cards import Claim
from stirfry.protocol.talk import LINES
from stirfry.protocol.view import Pause, Phase, SeatRequest, Settings
from tests.client.table.rig import FIVE, cards

pytestmark = pytest.mark.anyio


async def row_of(rig, name):
    return next(row for row in (await rig.text()).splitlines() if row[2:].startswith(name))


@pytest.mark.parametrize("seat", [2, None])
async def test_anyone_can_nudge_a_person_but_not_a_bot(sit, seat):
    rig = await sit(active=1, seat=seat)
    await rig.press("w", "enter")
    assert rig.sent == [messages.Nudge()]
    rig.change_player(1, bot="easy")
    assert "Nudge" not in await rig.text()


async def test_a_nudge_rings_only_for_whom_it_is_meant(sit):
    rig = await sit(active=1)
    rig.tell(events.Nudged("Ana", ("Bo",)))
    await rig.settle()
    assert rig.app.bells == 0
    rig.tell(events.Nudged("Ana", ("Mei",)))
    assert "Ana nudged you" in await rig.note()
    assert rig.app.bells == 1


async def test_only_the_owner_is_offered_a_bot_for_a_slow_player(sit):
    for seat, sent in ((0, [messages.StandIn("Bo")]), (2, [])):
        rig = await sit(active=1, seat=seat)
        assert "Bot plays" not in await rig.text()
        await rig.wait(5)
        await rig.press("a", "enter")
        assert rig.sent == sent


async def test_a_player_who_is_stood_in_for_is_told_and_can_come_back(sit):
    rig = await sit(active=1)
    rig.change_player(0, connected=False, bot="normal", idle=True)
    assert "A bot is playing for you" in await rig.text()
    await rig.press("y", "enter")
    assert rig.sent == [messages.Sit(on=True)]


async def test_the_owner_s_menu_sets_the_timer_brings_a_bot_and_removes_after_a_question(sit):
    rig = await sit(active=1)
    rig.change_room(watchers=("Zoe",))
    await rig.press("m")
    await rig.click("30 s")
    await rig.click("Confirm")
    await rig.press("m")
    await rig.press("up", "up", "enter")
    await rig.press("m")
    await rig.press("up", "enter")
    assert "Remove Zoe from the table?" in await rig.text()
    assert rig.sent == [messages.Configure(turn_time=30), messages.StandIn("Ana")]
    assert "Remove and lock" in await rig.text()
    await rig.press("y", "enter")
    assert rig.sent[2:] == [messages.Kick("Zoe")]


async def test_the_owner_locks_and_unlocks(sit):
    rig = await sit()
    for locked in (False, True):
        rig.change_room(settings=Settings(locked=locked))
        await rig.press("m", "o", "enter", "escape")
        await rig.wait(1)
    assert rig.sent == [messages.Configure(locked=True), messages.Configure(locked=False)]


async def test_someone_who_only_acts_for_the_owner_is_told_why_they_cannot_remove(sit):
    rig = await sit()
    rig.change_room(removal_waits=True, watchers=("Zoe",))
    await rig.press("m", "up", "enter")
    assert "Bot plays" in await rig.text() and ">Remove<" in await rig.text()
    assert "owner" in await rig.note() and rig.app.screen is rig.screen and rig.sent == []


async def test_a_guest_s_menu_shows_the_invitation_in_mid_game(sit):
    rig = await sit(seat=1)
    rig.change_room(addresses=("192.168.1.23",), port=18018)
    await rig.press("m")
    await rig.click("Invite")
    await rig.user.see("192.168.1.23")


async def test_a_long_menu_scrolls_to_the_choice(sit):
    rig = await sit()
    rig.change_room(watchers=tuple(f"Fan {letter}" for letter in "abcdefghijkl"))
    await rig.press("m", "up")
    assert re.search("Fan l +>Remove<", await rig.text())


async def test_the_choice_in_the_menu_survives_the_game_going_on_behind_it(sit):
    rig = await sit(active=1)
    await rig.press("m")
    await rig.press("up", "up", "right")
    rig.claim("soy", "shrimp")
    rig.change_room(settings=Settings(turn_time=15))
    await rig.user.see("TASTE", ">Remove<")
    await rig.wait(1)
    await rig.press("space")
    assert rig.sent == [messages.Pass(2)]
    assert rig.state.chosen == "remove Bo"


async def test_a_guest_s_menu_stands_up_and_renames_and_no_more(sit):
    rig = await sit(seat=1)
    await rig.press("m")
    text = await rig.text()
    assert "Remove" not in text and "Time for a move" not in text
    await rig.press("u", "enter")
    assert "You finish this game, then give up your seat" in await rig.note()
    rig.change_player(1, leaving=True)
    await rig.wait(60)
    assert "You finish this game, then give up your seat" in await rig.note()
    await rig.press("m", "u", "enter")
    await rig.press("m", "i", "enter")
    await rig.press(*"Bob")
    await rig.press("enter")
    assert rig.sent == [messages.Sit(on=False), messages.Sit(on=True), messages.Rename("Bob")]


async def test_a_watcher_asks_for_a_bot_s_seat_but_not_for_an_idle_player_s(sit):
    rig = await sit(FIVE, seat=None)
    rig.change_player(1, bot="hard")
    rig.change_player(2, connected=False, bot="normal", idle=True)
    await rig.press("m")
    assert (await rig.text()).count("[Take over]") == 1
    await rig.press("up", "enter")
    assert rig.sent == [messages.AskSeat("Bo")]


@pytest.mark.parametrize("pause", [None, Pause("alone")])
async def test_the_first_watcher_of_a_deserted_table_may_sit_or_end_the_game(sit, pause):
    rig = await sit(FIVE, seat=None)
    for seat in range(5):
        rig.change_player(seat, connected=False)
    rig.tell(pause=pause)
    assert "End the game" not in await rig.text()
    rig.change_room(rescuer="Zoe")
    await rig.user.see("Everyone has gone.")
    await rig.press("y", "enter", "up", "enter")
    await rig.wait(1)
    await rig.press("x")
    await rig.press("y", "enter")
    assert rig.sent == [messages.AskSeat("Kai"), messages.Abandon()]


async def test_an_owner_who_watches_can_end_a_pause(sit):
    rig = await sit(seat=None)
    rig.change_room(owner="Zoe")
    await rig.press("p", "enter")
    rig.tell(pause=Pause("owner"))
    await rig.press("p", "enter")
    assert rig.sent == [messages.PauseGame(), messages.GoOn()]


async def test_someone_who_lost_their_seat_is_told_why(sit):
    rig = await sit(seat=None)
    rig.change_room(unseated="missed_deal", queued=1)
    assert "You were away at the deal." in await rig.text()
    assert "number 1 in the queue" in await rig.text()


@pytest.mark.parametrize("key", ["?", "l", "m", "h"])
async def test_no_pause_or_panel_hides_a_request_for_a_seat(sit, key):
    rig = await sit()
    rig.tell(pause=Pause("alone"))
    await rig.press(key)
    rig.change_room(requests=(SeatRequest("Zoe", "Bo"),))
    assert "Zoe asks for Bo's seat" in await rig.text()
    await rig.press("y", "enter")
    assert rig.sent == [messages.AnswerSeat("Zoe", approve=True)]


async def test_a_sentence_that_begins_with_y_gives_no_seat_away(sit):
    rig = await sit(active=1)
    rig.change_room(requests=(SeatRequest("Zoe", "Bo"),))
    await rig.press(*"you say", "enter")
    assert rig.sent == []


async def test_a_line_shows_at_its_speaker_s_seat_for_a_few_seconds(sit):
    rig = await sit()
    rig.tell(events.Said("Ana", "I smell a lie.", "liar"), events.Said("Bo", "so " * 90))
    await rig.wait(3.9)
    assert "I smell a lie." in await row_of(rig, "Ana")
    assert " 38 " in await row_of(rig, "Bo") and "so so" in await row_of(rig, "Bo")
    await rig.wait(0.2)
    assert "smell" not in await row_of(rig, "Ana")


async def test_a_bot_s_line_is_in_the_reader_s_language(sit):
    i18n.set_language("zh-TW")
    rig, (line, english) = await sit(), next(iter(LINES.items()))
    rig.tell(events.Said("Bo", english, line))
    assert i18n._(english) != english
    assert i18n._(english) in await row_of(rig, "Bo")


async def test_a_change_of_host_says_whom_it_waits_for_and_then_what_has_changed(sit):
    rig = await sit(active=1)
    rig.claim("soy", "shrimp")
    rig.hear(Offline(heir="Ana"))
    text = await rig.text()
    assert "Waiting for Ana to carry on." in text and "TASTE" not in text
    rig.change_player(1, connected=False)
    rig.game = replace(rig.game, claim=None, phase=Phase.ACT)
    rig.tell(
        events.Moved("Ana"),
        events.TakenBack(1, Claim.SHRIMP),
        pause=Pause("moved", 30_000),
    )
    await rig.user.see("Ana's", "The table has moved. Waiting", "goes on in 30 s")
    rig.tell(events.Redealt(0, 1, cards=cards("pork")), pause=None)
    words = " ".join((await rig.text()).replace("▌", " ").split())
    for news in ("Ana's computer.", "Shrimp is taken back.", "a new hand: Pork.", " 21 ", " 38 "):
        assert news in words


async def test_enter_carries_the_table_on_whatever_was_chosen(sit):
    rig = await sit()
    await rig.press("b", "c")
    rig.hear(Offline(offer=True))
    await rig.wait(1)
    await rig.press("enter")
    await rig.press("escape", "enter")
    assert "Press Enter to carry on here." in await rig.text()
    assert rig.app.went == ["carry on"] * 2 and rig.sent == []
