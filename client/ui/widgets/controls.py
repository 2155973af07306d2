"""Textual's controls, cut down to one row each, and the frames and text that go with them.

A control's `about` is shown at the foot of the page while it is chosen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Static

from stirfry.client.model.keys import Key
from stirfry.client.text.cells import cells, pad, wrap
from stirfry.client.text.names import centred, short_name

T = TypeVar("T")


class KeyButton(Button, inherit_css=False):
    """A button that shows its key. If it is `weighty`, that key only chooses it for Enter.

    A `Key` says by itself whether it is weighty. A string is for the number of an entry in a list.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "press_lightly")]

    def __init__(
        self,
        label: str | Content,
        hotkey: Key | str = "",
        *,
        about: str = "",
        weighty: bool = False,
        tab_stop: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(Content(label) if isinstance(label, str) else label, **options)
        if isinstance(hotkey, Key):
            weighty = bool(hotkey.letter) and not hotkey.at_once
            hotkey = hotkey.label
        self.hotkey, self.about, self.weighty, self.can_focus = hotkey, about, weighty, tab_stop
        self.active_effect_duration = 0  # Textual ignores a press during this effect.

    def relabel(self, label: str, hotkey: str | None = None) -> None:
        hotkey = self.hotkey if hotkey is None else hotkey
        if (label, hotkey) != (str(self.label), self.hotkey):
            self.label, self.hotkey = Content(label), hotkey
            self.refresh(layout=True)

    def _text(self) -> Content:
        key = self.hotkey.upper() if len(self.hotkey) == 1 else self.hotkey
        framed = self.app.native_ansi_color and self.can_focus and not self.has_class("bare")
        left, right = ("[", "]") if framed else (" ", " ")
        label = Content.from_text(self.label)
        return Content.assemble(left, (f"{key} " if key else "", "bold $gold"), label, right)

    def render(self) -> Content:
        text = self._text()
        if self.has_focus or self.has_class("-chosen"):
            return Content(pad(text.plain, self.size.width))
        return text

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self._text().cell_length

    def action_press_lightly(self) -> None:
        if not self.weighty:
            self.press()

    def on_click(self, event: events.Click) -> None:
        """Ignore the second click of a double click, which may be meant for the last screen."""
        if event.button != 1 or (self.weighty and event.chain > 1):
            event.prevent_default()


class Field(Input):
    about = ""

    def __init__(self, value: str = "", **options: Any) -> None:
        super().__init__(value, compact=True, **options)
        self.cursor_blink = False  # Blinking would keep an idle client awake.

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """A slash is typed. Textual would give it to the binding that opens the chat."""
        return key == "slash" or super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        """Input keeps only the first line of a paste."""
        event.text = " ".join(filter(None, event.text.splitlines()))


class Tick(Checkbox, inherit_css=False):
    """A checkbox that can be read without colour."""

    def __init__(self, label: str, value: bool = False, *, about: str, id: str) -> None:
        super().__init__(Content(label), value, id=id)
        self.about = about

    def render(self) -> Content:
        mark = ("[x] ", "bold $good") if self.value else ("[ ] ", "$muted")
        text = Content.assemble(mark, self.label)
        return Content(pad(text.plain, self.size.width)) if self.has_focus else text


class Stepper(Widget, can_focus=True):
    """A label and a ‹ value ›, which Left, Right, Enter and clicks ask to change."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,enter,space", "step(1)"),
    ]
    label = reactive("")
    value = reactive("")
    locked = reactive(False)

    @dataclass
    class Stepped(Message):
        stepper: "Stepper"
        step: int

    def __init__(self, label: str, value: str = "", *, about: str = "", id: str) -> None:
        super().__init__(id=id)
        self.label, self.value, self.about = label, value, about

    def _dial(self) -> Content:
        value = short_name(self.value, max(self.size.width - cells(self.label) - 5, 6))
        if self.locked:
            return Content.styled(value, "bold $gold")
        return Content.assemble(
            ("‹ ", "$muted"), (centred(value, 6), "bold $gold"), (" ›", "$muted")
        )

    def render(self) -> Content:
        dial = self._dial()
        text = Content(self.label).truncate(self.size.width - dial.cell_length, pad=True) + dial
        return Content(text.plain) if self.has_focus else text

    def action_step(self, step: int) -> None:
        self.post_message(self.Stepped(self, step))

    def on_click(self, event: events.Click) -> None:
        arrow = self.size.width - self._dial().cell_length
        self.action_step(-1 if abs(event.x - arrow) <= 1 else 1)


def next_of(choices: Sequence[T], current: T, step: int) -> T:
    """It wraps around, so that Enter alone reaches every choice."""
    place = choices.index(current) if current in choices else 0
    return choices[(place + step) % len(choices)]


class Panel(Vertical):
    """A titled frame."""

    def __init__(self, title: str = "", *children: Widget, **options: Any) -> None:
        super().__init__(*children, **options)
        self.border_title = Content(title)


class Caption(Static):
    """Text that is never read as markup, and is drawn again only if it changes."""

    def show(self, text: str | Content) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            self.update(content, layout=self.styles.is_auto_width)


class Paragraph(NamedTuple):
    """The `head` starts the first row, and the other rows are indented by its width."""

    text: str
    style: str = ""
    head: Content = Content()

    def rows(self, width: int) -> list[Content]:
        indent = self.head.cell_length
        return [
            (Content(" " * indent) if row else self.head) + Content.styled(line, self.style)
            for row, line in enumerate(wrap(self.text, max(width - indent, 2)))
        ]


class Prose(Widget):
    """Text that wraps between words or, unlike a Static's, between Chinese characters."""

    def __init__(self, text: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.paragraphs: Sequence[Paragraph] = [Paragraph(text)] if text else []

    def show(self, paragraphs: Sequence[Paragraph]) -> None:
        if paragraphs != self.paragraphs:
            self.paragraphs = paragraphs
            self.refresh(layout=True)

    def update(self, text: str) -> None:
        self.show([Paragraph(text)] if text else [])

    def rows(self, width: int) -> list[Content]:
        return [row for paragraph in self.paragraphs for row in paragraph.rows(width)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.rows(width))

    def render(self) -> Content:
        return Content("\n").join(self.rows(self.size.width))
