"""Art for the screens around the table."""

from collections.abc import Iterable, Sequence
from typing import Any

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from stirfry.client.text.game import card_name
from stirfry.client.text.names import centred
from stirfry.client.ui import art
from stirfry.client.ui.theme import look_of
from stirfry.protocol.cards import Card


def beside(pictures: Iterable[Content], air: int = 1) -> Content:
    """Join pictures of one height, left to right."""
    rows = zip(*(picture.split(allow_blank=True) for picture in pictures), strict=True)
    return Content("\n").join(Content(" " * air).join(row) for row in rows)


def width_of(picture: Content) -> int:
    return picture.split(allow_blank=True)[0].cell_length


class Ingredients(Widget):
    """A row of ingredients, large if its stylesheet gives it the room."""

    def __init__(self, cards: Sequence[Card] = tuple(Card), named: bool = False) -> None:
        super().__init__()
        self.cards, self.named = cards, named

    def render(self) -> Content:
        width, height = self.size
        large = height >= 6 and width >= 13 * len(self.cards)
        pictures = [
            art.stacked(art.picture(card, large, look_of(self).simple)) for card in self.cards
        ]
        if self.named:
            names = (
                centred(card_name(card, short=True), 12 if large else 8) for card in self.cards
            )
            pictures = [
                Content.assemble(picture, "\n", (name, f"${card}"))
                for card, picture, name in zip(self.cards, pictures, names, strict=True)
            ]
        return beside(pictures, air=2 if width >= 14 * len(self.cards) else 1)


class LargeType(Widget):
    """Words in the largest type that fits."""

    def __init__(self, text: str, colour: str, **options: Any) -> None:
        super().__init__(**options)
        self.text, self.colour = text, colour

    def _fitted(self, width: int) -> Content:
        simple, tall = look_of(self).simple, self.app.size.height >= 34
        for huge, plain in ((tall, simple), (False, simple), (False, True)):
            letters = art.stacked(art.large_type(self.text, self.colour, huge, plain))
            if width_of(letters) <= width:
                return letters
        return Content.styled(self.text, f"bold ${self.colour}")

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._fitted(width).split())

    def render(self) -> Content:
        return self._fitted(self.size.width)
