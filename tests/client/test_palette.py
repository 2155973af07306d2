"""A terminal with 256 colours."""

import pytest
from rich.color import Color

from stirfry.client.ui.filters import nearest
from stirfry.client.ui.theme import ROLES, SEAT_COLOURS
from stirfry.protocol.cards import Card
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


def luminance(shade):
    levels = [level / 255 for level in nearest(Color.parse(shade)).get_truecolor()]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(("theme", "paper"), [(0, "ground"), (1, "ground"), (1, "card")])
def test_every_colour_of_text_keeps_a_contrast_of_4_5(theme, paper):
    for role in ("faint", "muted", "text", "flame", "gold", "good", "bad", *Card, *SEAT_COLOURS):
        low, high = sorted(luminance(ROLES[each][theme]) for each in (role, paper))
        assert (high + 0.05) / (low + 0.05) >= 4.5, role
