"""Every press counts, however many arrive before the next frame."""

import pytest
from textual import events
from textual.containers import VerticalScroll

from stirfry.client.ui.widgets.chat import ChatLog
from stirfry.protocol import messages as wire
from tests.client.rig import menu, seated, table_for_two

pytestmark = pytest.mark.anyio


def burst(user, *keys):
    for key in keys:
        user.app.post_message(events.Key(key, None))


async def test_the_help_counts_presses_that_come_with_the_turn_of_its_page():
    async with menu(name="Mei") as mei:
        await mei.press("question_mark")
        await mei.on("Help")
        burst(mei, "right", *["pagedown"] * 4, "up", "up")
        await mei.until(lambda: mei.app.screen.query_one(VerticalScroll).scroll_y == 18)


async def test_the_chat_counts_every_press_and_still_follows_after_one_too_many():
    _evening, link, bo = table_for_two()
    async with seated(link) as mei:
        for _ in range(4):
            bo.ask(wire.Chat("wok " * 70))
        log = mei.app.screen.query_one(ChatLog)
        step = max(log.size.height - 1, 1)
        await mei.until(lambda: mei.app.table.talk and log.scroll_y >= 2 * step)
        end = log.max_scroll_y
        burst(mei, "pageup", "pageup")
        await mei.until(lambda: log.scroll_y == end - 2 * step)
        burst(mei, *["pagedown"] * 3)
        await mei.until(lambda: log.scroll_y == end)
        bo.ask(wire.Chat("the last word"))
        await mei.see("the last word")
