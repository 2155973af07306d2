import os

import pytest
from textual._compositor import Compositor
from textual._context import active_app
from textual.css import stylesheet

from stirfry.client.ui.screens.base import Form
from tests.client.rig import settle

PARSED = {}  # The rules of each stylesheet, under each theme.


@pytest.fixture(autouse=True)
def full_colour(monkeypatch):
    """Screens are drawn differently with few colours, so no test may depend on its terminal."""
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture(scope="module", autouse=True)
def quick_apps():
    """Each stylesheet is parsed once, and Pilot waits for the app's work instead of sleeping."""
    parse = stylesheet.parse

    def parse_once(*source, variable_tokens, **options):
        theme = tuple(token.value for tokens in variable_tokens.values() for token in tokens)
        key = source, theme, *options.values()
        if key not in PARSED:
            PARSED[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return PARSED[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stylesheet, "parse", parse_once)
        patch.setattr("textual.pilot.Pilot._wait_for_screen", lambda pilot: settle(pilot.app))
        for module in ("app", "pilot"):
            patch.setattr(
                f"textual.{module}.wait_for_idle", lambda _least: settle(active_app.get())
            )
        yield


@pytest.fixture(autouse=True)
def paint_pages_when_read(request, monkeypatch):
    """A page is drawn when a test reads it, and not also for a terminal that is not there.

    The table, and every screen in a test with snapshots, still has each of its frames painted.
    So has every page when `CI` is set.
    """
    render_update = Compositor.render_update

    def unless_page(compositor, *args, **options):
        if isinstance(compositor.root, Form):
            return compositor._dirty_regions.clear()
        return render_update(compositor, *args, **options)

    if "snapshot" not in request.fixturenames and not os.environ.get("CI"):
        monkeypatch.setattr(Compositor, "render_update", unless_page)
