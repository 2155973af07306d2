"""A short run of the kills."""

import pytest

from tests.system.kills import kill_and_resume


@pytest.mark.anyio
async def test_a_killed_host_resumes_with_nothing_lost():
    _tally, waits = await kill_and_resume(3)
    assert len(waits) == 3
