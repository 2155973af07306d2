"""The host's background tasks, on a mock clock."""

from contextlib import asynccontextmanager
from operator import methodcaller
from types import SimpleNamespace

import pytest
import trio

from stirfry.protocol.messages import VERSIONS, Abandon, Hello, Start
from stirfry.protocol.view import Settings
from stirfry.server import awake, findable
from stirfry.server.host import DESERTED, Host
from stirfry.server.net import tcp
from stirfry.server.store.journal import Journal
from stirfry.server.table import new_table

pytestmark = pytest.mark.trio


@pytest.fixture
def hosted(tmp_path, monkeypatch):
    """Opens a table for the hosting player Ann. The tasks that use threads are left out."""

    async def idle(*args):
        pass

    monkeypatch.setattr(awake, "keep_awake", idle)
    monkeypatch.setattr(Host, "_keep_saved", idle)
    monkeypatch.setattr(findable, "ADDRESS_CHECK", 1e9)

    @asynccontextmanager
    async def hosted():
        journal, listener = Journal(tmp_path / "t.journal"), tcp.listen("127.0.0.1", 0)
        running = Host(new_table(Settings()), journal, listener, None, None, print)

        async def run(task_status):
            reserve = methodcaller("reserve", "Ann")
            await running.run(reserve, task_status.started, linger=False, needs_web=False)

        async with trio.open_nursery() as nursery:
            yield running, await nursery.start(run)
            nursery.cancel_scope.cancel()

    return hosted


def arrive(table, name):
    outlet = SimpleNamespace(send=lambda m: None, close=lambda: None, quiet=False, round_trip=0.0)
    token = table.setup.host_token if name == "Ann" else None
    return table.join(outlet, Hello(VERSIONS, name, token))


@pytest.mark.parametrize("company", ["nobody", "a guest who has gone", "a game"])
async def test_a_table_is_open_until_ten_minutes_after_the_last_person_has_gone(
    autojump_clock, hosted, company
):
    async with hosted() as (_host, table):
        await trio.sleep(1)
        ann = arrive(table, "Ann")
        if company != "nobody":
            bo = arrive(table, "Bo")
            if company == "a game":
                table.request(ann, Start())
            table.drop(bo)
        await trio.sleep(3 * DESERTED)
        assert not table.closed
        table.drop(ann)
        await trio.sleep(DESERTED - 1)
        ann = arrive(table, "Ann")
        await trio.sleep(1)
        table.drop(ann)
        await trio.sleep(DESERTED - 1)
        assert not table.closed
        await trio.sleep(2)
        assert table.closed


async def test_a_wait_ends_on_any_change_to_the_table(autojump_clock, hosted):
    async with hosted() as (running, table), trio.open_nursery() as waits:
        ann, _bo = arrive(table, "Ann"), arrive(table, "Bo")
        table.request(ann, Start())
        waits.start_soon(running._changes.until, lambda: not table.playing)
        await trio.sleep(1)
        assert waits.child_tasks
        table.request(ann, Abandon())
        await trio.sleep(1)
        assert not waits.child_tasks
