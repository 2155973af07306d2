"""Pictures of the table. After a deliberate change: `pytest --snapshot-update` on this file."""

import pytest

from stirfry.client.text import i18n
from tests.client.table.moments import reach

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    "moment", ["turn", "dish", "window", "caught", "won", "paused", "log", "watching"]
)
@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_words_borders_and_art(sit, snapshot, moment, size, language):
    """As text, so that a difference can be read."""
    i18n.set_language(language)
    assert await (await reach(sit, moment, size=size)).text() == snapshot
