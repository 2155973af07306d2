"""The field in which a player talks, in the lobby, at the table and after a game."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from stirfry.client.model.sitting import Sitting
from stirfry.client.text.i18n import _
from stirfry.client.ui.sheet import show_now
from stirfry.protocol.messages import TAUNTS, Chat
from stirfry.protocol.text import CHAT_LENGTH, clean

TAUNT_KEYS = {f"f{number}": taunt for number, taunt in enumerate(TAUNTS, start=4)}


class ChatLine(Input):
    """Enter sends, and Up and Down go through the taunts. A draft is kept until it is sent."""

    DEFAULT_CSS = """
    ChatLine, ChatLine:focus { height: 1; border: none; padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "taunt(-1)", show=False),
        Binding("down", "taunt(1)", show=False),
        Binding("escape", "close", show=False),
    ]

    class Closed(Message):
        """The player has sent their line, or pressed Esc."""

    def __init__(self, sitting: Sitting, id: str | None = None) -> None:
        super().__init__(max_length=CHAT_LENGTH, select_on_focus=False, compact=True, id=id)
        self.sitting = sitting
        self.cursor_blink = False  # Blinking would keep an idle client awake.
        self.translate()

    def translate(self) -> None:
        self.placeholder = _("Say something, or press Up for a taunt")

    def insert_text_at_cursor(self, text: str) -> None:
        super().insert_text_at_cursor(text)
        show_now(self)

    def action_taunt(self, step: int) -> None:
        offers = ["", *(_(text) for text in TAUNTS.values())]
        if self.value in offers:
            self.value = offers[(offers.index(self.value) + step) % len(offers)]
            self.cursor_position = len(self.value)

    def action_close(self) -> None:
        self.post_message(self.Closed())

    async def action_submit(self) -> None:
        text = clean(self.value)
        taunt = next((taunt for taunt, words in TAUNTS.items() if _(words) == text), None)
        if not text or self.sitting.send(Chat(text, taunt)):
            self.value = ""
            self.action_close()
