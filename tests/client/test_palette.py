"""A terminal with 256 colours."""

import pytest
from rich.color import Color

from stirfry.client.ui.filters import nearest
from stirfry.client.ui.theme import ROLES
from tests.client.rig import menu


@pytest.mark.parametrize("role", ["ground", "card", "panel", "shadow", "text", "muted"])
def test_what_is_nearly_grey_stays_grey(role):
    for shade in ROLES[role][:2]:
        assert len(set(nearest(Color.parse(shade)).get_truecolor())) == 1


@pytest.mark.anyio
async def test_no_colour_is_left_for_rich_to_round(monkeypatch):
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setenv("TERM", "xterm-256color")
    async with menu(name="Mei") as mei:
        await mei.see("Learn to play")
        styles = {segment.style for strip in mei.strips() for segment in strip}
    assert len(styles) > 10
    colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}
    assert all(colour.number >= 16 for colour in colours)
