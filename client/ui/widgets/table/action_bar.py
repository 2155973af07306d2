"""Rows of buttons for what the player may do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widgets import Button

from stirfry.client.model.action import Action
from stirfry.client.ui.widgets.controls import KeyButton


class ActionButton(KeyButton):
    """Brackets tell a button's state without colour: [on offer], (not possible), >chosen<."""

    FOCUS_ON_CLICK = False  # A click on a move is a choice, and the model makes those.
    offer = reactive(Action("", "", ""), layout=True)

    def render(self) -> Content:
        key, label = self.offer.key and f"{self.offer.key} ", self.offer.label
        if self.offer.id == "confirm":
            return Content.styled(f"[{key}{label}]", "$gold on $ground bold reverse")
        if self.has_focus:
            return Content(f">{key}{label}<")
        if not self.offer.possible:
            return Content.styled(f"({key}{label})", "$muted on $ground")
        ends = "  " if self.has_class("link") else "[]"
        return Content.assemble((ends[0], "$line"), (key, "$gold bold"), label, (ends[1], "$line"))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.render().cell_length


class ActionBar(HorizontalGroup):
    """Shows what `offers` returns. Its buttons are used again, as mounting one is slow."""

    @dataclass
    class Clicked(Message):
        action: str

    def __init__(
        self,
        offers: Callable[[], Sequence[Action]],
        most: int,
        *,
        id: str | None = None,
        links: bool = False,
        tab_stops: bool = True,
    ) -> None:
        super().__init__(id=id)
        self._offers = offers
        self._drawn: list[Action] | None = None
        self._slots = [
            ActionButton("", tab_stop=tab_stops, classes="link" * links) for _slot in range(most)
        ]

    def compose(self) -> ComposeResult:
        yield from self._slots

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        offers = [offer._replace(note="", request=None) for offer in self._offers()]
        if offers == self._drawn:
            return
        self._drawn = offers
        for slot, button in enumerate(self._slots):
            button.display = slot < len(offers)
            if button.display:
                button.offer = offers[slot]

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if isinstance(event.button, ActionButton):
            self.post_message(self.Clicked(event.button.offer.id))
