from functools import partial

import pytest

from tests.client.table.rig import at_table, sit_down


@pytest.fixture(scope="module", autouse=True)
def full_colour():
    """Whatever terminal runs the tests, the table is drawn for a good one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLORTERM", "truecolor")
        patch.setenv("TERM", "xterm-256color")
        patch.delenv("NO_COLOR", raising=False)
        patch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")  # Windows asks its console.
        yield


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def user(full_colour):
    async with at_table() as user:
        yield user


@pytest.fixture
def sit(user):
    """`await sit(...)` seats the player in a new game."""
    return partial(sit_down, user)
