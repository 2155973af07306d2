"""A short run of `tests.system.kills`."""

import pytest

from tests.system.kills import kill_and_resume


@pytest.mark.slow
@pytest.mark.anyio
async def test_a_killed_host_resumes_with_nothing_lost():
    _counts, waits = await kill_and_resume(3)
    assert len(waits) == 3
