"""The presenter's blocks for the coach's words: a position, two moves side by side, a ledger."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from textual.content import Content

from stirfry.client.present.blocks import Block, Blocks, Grid, Meter, Side, Sides, Spread, Text
from stirfry.client.text.cells import wrap
from stirfry.client.ui import art
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.controls import Prose
from stirfry.client.ui.widgets.faces import faces
from stirfry.client.ui.widgets.pictures import beside
from stirfry.protocol.cards import Cards

STYLES = {"quiet": "$muted", "strong": "bold", "problem": "$bad"}
FACE = 10  # The cells that a card takes.
WIDEST_SIDE = 46


class Case(Prose):
    """Buttons are left out, since the screen places them."""

    def __init__(self, blocks: Blocks = (), **options: Any) -> None:
        super().__init__(**options)
        self.blocks = blocks

    def lay_out(self, blocks: Blocks) -> None:
        if blocks != self.blocks:
            self.blocks = blocks
            self.refresh(layout=True)

    def rows(self, width: int) -> list[Content]:
        return [row for block in self.blocks for row in self._rows(block, max(width, 20))]

    def _rows(self, block: Block, width: int) -> Iterator[Content]:
        match block:
            case Text(text, tone):
                yield from (Content.styled(row, STYLES.get(tone, "")) for row in wrap(text, width))
            case Spread(cards):
                yield from self._hand(cards, width)
            case Sides(sides):
                cells = min((width - 3) // 2, WIDEST_SIDE)
                columns = (_side(each, cells) for each in sides)
                for row in zip_longest(*columns, fillvalue=Content()):
                    yield Content("   ").join(art.fit(cell, cells) for cell in row)
                yield Content()
            case Meter(text, percent):
                yield from (Content(text), art.bar(percent / 100, width, "$gold"))
            case Grid(rows=rows):
                for entry in rows:
                    label, figure = map(Content, entry.cells)
                    line = art.spread(label, figure, width)
                    yield line.stylize("bold $gold") if entry is rows[-1] else line

    def _hand(self, cards: Cards, width: int) -> Iterator[Content]:
        pictures, across = faces(cards, look_of(self).simple), width // FACE
        for start in range(0, len(pictures), across):
            yield from beside(pictures[start : start + across], air=0).split()


def _side(side: Side, cells: int) -> list[Content]:
    colour = "$good" if side.best else "$gold"
    head = art.spread(Content(side.label), Content(side.chance), cells).stylize(f"bold {colour}")
    move = (Content.styled(row, "bold" if side.best else "") for row in wrap(side.move, cells))
    return [head, art.bar(side.percent / 100, cells, colour), *move]
