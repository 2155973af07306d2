"""The player's hand."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.reactive import var

from stirfry.client.model.picks import Place
from stirfry.client.model.play import Play
from stirfry.client.text.i18n import language
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.table.card import in_hand
from stirfry.client.ui.widgets.table.drawing import Drawing
from stirfry.protocol.cards import Card


class HandCard(Drawing):
    place: var[Place | None] = var(None, init=False)

    @dataclass
    class Picked(Message):
        card: Card

    def watch_place(self, place: Place | None) -> None:
        cells, large = self.size.width, self.size.height >= 12
        if place and cells >= 10:  # Else it has not been laid out, or the window is too small.
            self.show(in_hand(place, cells, large, look_of(self).simple, language()))

    def on_resize(self) -> None:
        self.watch_place(self.place)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.place:
            self.post_message(self.Picked(self.place.card))


class Hand(Horizontal):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self._cards = [HandCard(card.value) for card in Card]

    def compose(self) -> ComposeResult:
        yield from self._cards

    def on_resize(self) -> None:
        for card in self._cards:
            card.styles.width = self.size.width // len(Card)  # Fractions would make them uneven.

    def redraw(self) -> None:
        for card, place in zip(self._cards, self.play.places(look_of(self).motion), strict=True):
            card.place = place
