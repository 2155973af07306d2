"""A page is sent what its person may do, when that changes. Nobody else is."""

import pytest
import trio

from tests.server.rig import discard

pytestmark = pytest.mark.trio


def latest(page):
    return page.all("outlook")[-1]


async def test_a_page_hears_what_it_may_do_just_before_the_update(rig, autojump_clock):
    table = rig()
    ann, page = await table.join("Ann"), await table.join("Bo", page=True)
    assert latest(page)["why_not"]["start"] == "not_owner"
    await ann.send("configure", first="Ann")
    await ann.send("start")
    await discard(ann)
    assert [message["type"] for message in page.heard[-2:]] == ["outlook", "update"]
    assert latest(page)["why_not"]["challenge"] == ""
    assert (latest(page)["status"]["Bo"], latest(page)["waiting_for"]) == ("deciding", ["Bo"])

    sent = len(page.all("outlook"))
    await ann.send("chat", text="Trust me")
    assert page.events("said") and len(page.all("outlook")) == sent
    assert ann.all("outlook") == []


async def test_a_watching_page_follows_the_shared_updates(rig, autojump_clock):
    table = rig()
    ann, _bo = await table.game("Ann", "Bo")
    page, terminal = [await table.join(n, watch=True, page=n == "Cy") for n in ("Cy", "Di")]
    await trio.sleep(2)
    await discard(ann)
    await trio.sleep(1)
    assert latest(page)["waiting_for"] == ["Bo"]
    assert latest(page)["why_not"]["challenge"] == "watching"
    assert page.view == terminal.view and terminal.all("outlook") == []
