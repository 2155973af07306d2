"""Text has one width, Rich's, and an emoji is never cut in two."""

import pytest
from rich.cells import cell_len
from rich.segment import Segment

from stirfry.client.text.cells import cells, pad, wrap
from stirfry.client.text.names import short_name
from stirfry.client.ui.filters import AsciiOnly

COOK = "👩\u200d🍳"
EMOJI = [COOK, "👨\u200d👩\u200d👧", "❤\ufe0f", "👍🏽", "🏳\ufe0f\u200d🌈"]
pytestmark = pytest.mark.parametrize("emoji", EMOJI, ids=ascii)


def test_an_emoji_is_two_cells_wide(emoji):
    assert cells(emoji) == 2
    assert cell_len(pad(f"小林 {emoji}", 12)) == 12


def test_wrapping_keeps_each_emoji_whole(emoji):
    assert wrap(emoji * 5, 5) == [emoji * 2, emoji * 2, emoji]


def test_a_shortened_name_keeps_each_emoji_whole(emoji):
    names = [f"Chef Mei {emoji}{last}" for last in (COOK, "👩\u200d🚀")]
    for width in range(4, 13):
        short = [short_name(name, width, names) for name in names]
        assert short[0] != short[1]
        assert max(map(cell_len, short)) <= width
        for name in short:
            rest = name.replace("👩\u200d🚀", "").replace(emoji, "").replace(COOK, "")
            assert rest.replace("…", "").isascii()


def test_plain_characters_take_as_much_room_as_the_emoji(emoji):
    [plain] = AsciiOnly("utf-8", True).apply([Segment(f"│{emoji}小│")], None)
    assert plain.text == "|??小|"
