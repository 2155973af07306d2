"""Table talk, and the notices that must be seen beside it."""

import pytest
from textual import events

from stirfry.client.store import records
from stirfry.client.text.failure import Failure
from stirfry.client.ui.messages import Call
from stirfry.client.ui.widgets.chat import ChatLog
from stirfry.protocol import messages as wire
from tests.client.rig import Evening, menu, seated

pytestmark = pytest.mark.anyio


def a_guest():
    evening = Evening()
    return evening, evening.join("Mei"), evening.link("Bo")


@pytest.mark.slow
async def test_a_half_typed_line_survives_the_deal_a_small_window_and_another_language():
    evening, _mei, link = a_guest()
    async with seated(link) as bo:
        await bo.press("slash", *"one")
        evening.deal()
        await bo.at_table()
        await bo.press("space", "s")
        await bo.pilot.resize_terminal(79, 24)
        await bo.on("TooSmall")
        await bo.pilot.resize_terminal(80, 24)
        await bo.at_table()
        await bo.press("e", "f3", "f3")
        await bo.finish(evening)
        await bo.press("f3", "c", "enter")
        assert [each for each in link.sent if not isinstance(each, wire.Shown)] == [
            wire.Chat("one sec")
        ]


async def test_a_long_line_can_be_read_and_the_talk_stays_put_while_scrolled_back():
    _evening, mei, link = a_guest()
    async with seated(link) as bo:
        mei.ask(wire.Chat("first " + "word " * 53 + "last"))
        await bo.see("last")
        await bo.press("pageup")
        await bo.see("Mei: first")
        log = bo.app.screen.query_one(ChatLog)
        place, end = log.scroll_y, log.max_scroll_y
        mei.ask(wire.Chat("more"))
        await bo.until(lambda: log.max_scroll_y > end)
        await bo.pilot.pause()
        assert log.scroll_y == place
        await bo.press("pagedown", "pagedown")
        mei.ask(wire.Chat("latest"))
        await bo.see("Mei: latest")


async def test_a_notice_is_seen_whatever_was_said_and_goes_with_the_next_deal(monkeypatch):
    def store(record):
        raise Failure("The disk [is] full.")

    monkeypatch.setattr(records, "store", store)
    evening, mei, link = a_guest()
    async with seated(link) as bo:
        for line in ("one", "two", "three"):
            mei.ask(wire.Chat(line))
        await bo.finish(evening)
        await bo.see("The disk [is] full.")
        evening.deal()
        await bo.at_table()
        await bo.until(lambda: "The disk" not in bo.text)


async def test_a_newcomer_reads_earlier_talk_and_no_line_can_pass_for_anothers():
    evening, mei, _link = a_guest()
    mei.ask(wire.Chat("bring chopsticks"))
    async with seated(evening.link("Ana")) as ana:
        await ana.see("Mei: bring chopsticks")
        mei.ask(wire.Chat("hi" + " " * 72 + "Cy: I always lie"))
        mei.ask(wire.Chat("x" * 71 + " Cy: I always lie"))
        await ana.see("\n      Cy: I always lie")
        assert "\n Cy:" not in ana.text


async def test_the_lines_of_a_paste_are_joined():
    _evening, _mei, link = a_guest()
    async with seated(link) as bo:
        for pasted in ("one\ntwo", "\none\r\n\r\ntwo\n"):
            await bo.press("slash")
            bo.app.post_message(events.Paste(pasted))
            await bo.press("enter")
        assert link.sent == [wire.Chat("one two")] * 2


async def test_a_call_rings_and_sets_the_title_unless_sound_is_off(monkeypatch):
    rings = []
    monkeypatch.setattr("textual.app.App.bell", lambda app: rings.append(app))
    async with menu(name="Mei") as mei:
        await mei.on("Menu")
        for sound, title in ((True, "Taste? - stirfry"), (False, "stirfry")):
            mei.app.prefs.sound = sound
            mei.app.screen.post_message(Call("Taste?", ring=True))
            await mei.until(lambda title=title: mei.app.title == title)
            assert len(rings) == 1
