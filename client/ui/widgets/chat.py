"""Table talk: what has been said, and the field for saying more."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message

from stirfry.client.model.table import TableModel
from stirfry.client.text.game import talk_line
from stirfry.client.text.i18n import _
from stirfry.client.ui.messages import Send
from stirfry.client.ui.widgets.controls import Field, Paragraph, Prose
from stirfry.protocol.events import Guessed, Said, Talk
from stirfry.protocol.messages import TAUNTS, Chat
from stirfry.protocol.text import CHAT_LENGTH, clean


class ChatInput(Field):
    """Enter sends, and Up and Down go through the taunts. The model keeps the draft and focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "taunt(-1)"),
        Binding("down", "taunt(1)"),
        Binding("escape", "close", priority=True),
    ]

    class Closed(Message):
        """The player has sent their line, or pressed Esc."""

    def __init__(self, table: TableModel) -> None:
        self.table = table
        super().__init__(
            table.draft.text,
            placeholder=_("Say something, or press Up for a taunt"),
            max_length=CHAT_LENGTH,
            select_on_focus=False,
            id="chat",
        )
        self.about = _("Enter sends. Esc or Tab leaves the chat.")

    def keeps_up_and_down(self, step: int) -> bool:
        return True

    def on_mount(self) -> None:
        self.value = self.table.draft.text
        self.cursor_position = len(self.value)
        if self.table.draft.open:
            self.screen.set_focus(self)

    def watch_value(self, value: str) -> None:
        if self.is_mounted:
            self.table.draft.text = value

    def on_focus(self) -> None:
        self.table.draft.open = True

    def on_blur(self) -> None:
        """The chat stays open when the screen changes, or the window loses the focus."""
        if self.is_attached and self.screen.is_active and self.app.app_focus:
            self.table.draft.open = False

    def action_taunt(self, step: int) -> None:
        offers = ["", *(_(text) for text in TAUNTS.values())]
        if self.value in offers:
            self.value = offers[(offers.index(self.value) + step) % len(offers)]
            self.cursor_position = len(self.value)

    def action_close(self) -> None:
        self.table.draft.open = False
        self.screen.set_focus(None)
        self.post_message(self.Closed())

    async def action_submit(self) -> None:
        """A line that cannot be sent is kept."""
        if text := clean(self.value):
            taunt = next((taunt for taunt, words in TAUNTS.items() if _(words) == text), None)
            self.post_message(Send(Chat(text, taunt)))
        if self.table.online or not text:
            self.value = ""
            self.action_close()


class ChatLog(VerticalScroll, can_focus=False):
    """It scrolls to each new line, unless the reader has scrolled back."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table
        self._lines = Prose()

    def compose(self) -> ComposeResult:
        yield self._lines

    def on_mount(self) -> None:
        self.anchor()
        self.redraw()

    def redraw(self) -> None:
        """How the audience guessed means nothing once its claim has gone."""
        talk = (event for event in self.table.talk if not isinstance(event, Guessed))
        self._lines.show([talk_paragraph(event, self.table.room.you) for event in talk])


def talk_paragraph(event: Talk, you: str) -> Paragraph:
    """Wrapped rows are indented past the name, so that they cannot pass for another's line."""
    line = talk_line(event, you)
    if not isinstance(event, Said):
        return Paragraph(line, "$muted", Content.styled("· ", "$muted"))
    colon = 2 if line.startswith(": ", len(event.name)) else 1  # Chinese has no space after it.
    head = line[: len(event.name) + colon]
    return Paragraph(line[len(head) :], head=Content.styled(head, "bold"))
