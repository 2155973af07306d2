"""Pictures of the table. After a deliberate change: `pytest --snapshot-update` on this file."""

import pytest

from stirfry.client.text import i18n
from stirfry.client.ui.table.layout import Look
from tests.client.table.moments import MOMENTS, reach
from tests.client.table.rig import Host, TableApp

SMALL, LARGE = (80, 24), (120, 40)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
@pytest.mark.parametrize("moment", ["turn", "dish", "window", "caught", "won", "paused", "log"])
def test_words_and_borders(snapshot, moment, size, language):
    """As text and without pixels, so that a difference can be read."""
    i18n.set_language(language)
    text = reach(moment, size=size, look=Look(simple=True, motion=False)).text
    assert "\n".join(row.rstrip() for row in text.splitlines()) == snapshot


@pytest.mark.parametrize(
    ("moment", "size", "language", "theme"),
    [
        ("dish", SMALL, "en", "dark"),
        ("caught", SMALL, "zh-TW", "light"),
        ("window", LARGE, "en", "dark"),
        ("window", LARGE, "zh-TW", "light"),
    ],
    ids=["dish-80x24-en", "caught-80x24-zh", "window-120x40-en", "window-120x40-zh"],
)
def test_colours_and_art(snap_compare, moment, size, language, theme):
    i18n.set_language(language)
    hands, active, seat, happen, keys = MOMENTS[moment]
    host = Host(hands, active, seat)
    app = TableApp(host, theme=theme)

    async def play(pilot):
        while not host.sitting.listeners:
            await pilot.pause()
        happen(host)
        await pilot.press(*keys)
        app.table.redraw()

    assert snap_compare(app, terminal_size=size, run_before=play)
