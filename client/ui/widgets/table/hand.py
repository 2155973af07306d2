"""The player's hand."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message

from stirfry.client.model.play import Play
from stirfry.client.text.i18n import language
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.table.card import in_hand
from stirfry.client.ui.widgets.table.drawing import Drawing
from stirfry.protocol.cards import Card


class HandCard(Drawing):
    @dataclass
    class Picked(Message):
        card: Card

    def __init__(self, card: Card) -> None:
        super().__init__(id=card.value)
        self.card = card

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            self.post_message(self.Picked(self.card))


class Hand(Horizontal):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self._cards = [HandCard(card) for card in Card]

    def compose(self) -> ComposeResult:
        yield from self._cards

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        cells, large, look = self.size.width // len(Card), self.size.height >= 12, look_of(self)
        if cells >= 10:  # Else it has not been laid out, or the window is too small.
            for card, place in zip(self._cards, self.play.places(look.motion), strict=True):
                card.show(in_hand(place, cells, large, look.simple, language()), centred=True)
