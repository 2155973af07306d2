from functools import partial

import pytest_trio

from tests.server.rig import Rig


@pytest_trio.trio_fixture
def rig(nursery):
    """Call it with a table's settings to open one. The test must ask for `autojump_clock`."""
    return partial(Rig, nursery)
