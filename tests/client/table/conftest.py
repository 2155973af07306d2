from contextlib import AsyncExitStack

import pytest

from tests.client.table.rig import seated


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    """Whatever terminal runs the tests, the table is drawn for a good one."""
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture
async def sit():
    """`await sit(...)` seats a player at a table, and leaves the last one."""
    async with AsyncExitStack() as stack:

        async def sit(*args, **options):
            await stack.aclose()
            return await stack.enter_async_context(seated(*args, **options))

        yield sit
