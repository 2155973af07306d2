"""Pictures of the table. After a deliberate change: `pytest --snapshot-update` on this file."""

import pytest

from stirfry.client.text import i18n
from tests.client.table.moments import MOMENTS, reach

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_the_smallest_terminal_cuts_nothing_short(sit, snapshot, moment, language):
    i18n.set_language(language)
    text = await (await reach(sit, moment)).text()
    assert "…" not in text
    if moment in ("turn", "dish", "window", "caught", "won", "paused", "log", "watching"):
        assert text == snapshot


@pytest.mark.parametrize("moment", ["turn", "dish", "window", "caught"])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_a_large_terminal(sit, snapshot, moment, language):
    i18n.set_language(language)
    assert await (await reach(sit, moment, size=(120, 40))).text() == snapshot
