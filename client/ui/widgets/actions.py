"""The presenter's actions, as buttons on a page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.screen import Screen

from stirfry.client.model.button import Button, buttons_for
from stirfry.client.present.blocks import Action
from stirfry.client.ui.messages import Do
from stirfry.client.ui.widgets.controls import KeyButton

ICONS = {"up": "↑", "close": "×"}


class ActionButton(KeyButton):
    def __init__(self, offered: Button, icons: bool) -> None:
        super().__init__("")
        self._icons = icons
        self.show(offered)

    def show(self, offered: Button) -> None:
        self.offered, self.about, self.weighty = offered, offered.note, not offered.at_once
        icon = ICONS.get(offered.action.icon, "") if self._icons else ""
        self.relabel(icon or offered.label, offered.key)
        self.update_classes(
            {"main": offered.action.main, "bare": bool(icon), "-impossible": not offered.possible}
        )


class ActionRow(HorizontalGroup):
    """A press drops the focus, so that a second Enter cannot undo it, unless the row `repeats`."""

    def __init__(self, repeats: bool = False, icons: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self._repeats, self._icons = repeats, icons
        self.buttons: list[ActionButton] = []
        self._composed = False

    def compose(self) -> ComposeResult:
        self._composed = True
        return [*self.buttons]

    def show(self, actions: Iterable[Action]) -> None:
        self.show_buttons(buttons_for(actions))

    def show_buttons(self, offered: list[Button]) -> None:
        """The widgets stay and are given new actions, so that no key falls between two."""
        for each in offered[len(self.buttons) :]:
            self.buttons.append(ActionButton(each, self._icons))
            if self._composed:
                self.mount(self.buttons[-1])
        for n, button in enumerate(self.buttons):
            button.display = n < len(offered)
            if button.display:
                button.show(offered[n])
        self.display = bool(offered)

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        event.stop()
        if isinstance(event.button, ActionButton) and event.button.display:
            if event.button.offered.possible and not self._repeats:
                self.screen.set_focus(None)
            self.post_message(Do(event.button.offered.action))


@contextmanager
def keeping_choice(screen: Screen[None]) -> Iterator[None]:
    """While rows are given new actions, the focus stays with its action, or goes with it."""
    chosen = screen.focused.offered.id if isinstance(screen.focused, ActionButton) else ""
    yield
    if chosen:
        same = (each for each in screen.query(ActionButton) if each.offered.id == chosen)
        screen.set_focus(next((each for each in same if each in screen.focus_chain), None))
