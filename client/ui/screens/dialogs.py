"""Questions. Each is answered the same way: a letter chooses an answer, and Enter gives it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.present import blocks
from stirfry.client.present.blocks import Action
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Do, Prefer, Send
from stirfry.client.ui.screens.base import Form
from stirfry.client.ui.widgets.controls import Field, KeyButton, Panel, Prose
from stirfry.protocol.messages import Rename
from stirfry.protocol.text import NAME_LENGTH, clean_name

Post = Callable[[Message], object]


class Answer(NamedTuple):
    label: str  # Untranslated.
    hotkey: Key | str = ""  # Answers other than yes and no are numbered.
    do: Callable[[], object] = lambda: None


CANCEL = Answer(N_("Cancel"), Key.NO)


class Question(Form, ModalScreen[None]):
    """`title` is untranslated. Esc gives the last answer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding(Key.BACK.bound, "cancel", priority=True)]

    def __init__(
        self, title: str, text: Callable[[], str], answers: Sequence[Answer], chosen: int = -1
    ) -> None:
        super().__init__()
        self.heading, self.text, self.answers = title, text, answers
        self._chosen = chosen % len(answers)

    def compose(self) -> ComposeResult:
        with Panel(_(self.heading), id="dialog"):
            yield Prose(self.text())
            yield from self.fields()
            with HorizontalGroup(classes="buttons"):
                for number, answer in enumerate(self.answers):
                    yield KeyButton(
                        _(answer.label), answer.hotkey, weighty=True, id=f"answer-{number}"
                    )

    def fields(self) -> ComposeResult:
        return ()

    def on_mount(self) -> None:
        self.choose("Field" if self.query(Field) else f"#answer-{self._chosen}")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.give(int(str(event.button.id).removeprefix("answer-")))

    def action_cancel(self) -> None:
        self.give(len(self.answers) - 1)

    def give(self, number: int) -> None:
        if self.is_active:  # A second press may already be on its way.
            self.app.pop_screen()
            self.answers[number].do()


def question_of(action: Action, asks: blocks.Question, post: Post) -> Question:
    """What the presenter asks before this action. Its words are translated already."""
    answers = [
        Answer(each.label, str(n + 1) if n else Key.YES, partial(post, Do(each)))
        for n, each in enumerate(asks.answers)
    ]
    return Question(action.label, lambda: asks.text, [*answers, CANCEL])


class LeaveQuestion(Question):
    """A second Ctrl+C leaves, as it would end any other program."""


class TextQuestion(Question):
    """`take` is given what was typed."""

    def __init__(
        self,
        title: str,
        text: Callable[[], str],
        take: Callable[[str], object],
        cancel: Answer = CANCEL,
    ) -> None:
        accept = Answer(N_("OK"), do=lambda: take(self.value))
        super().__init__(title, text, [accept, Answer(cancel.label, do=cancel.do)])
        self.value = ""

    def on_input_changed(self, event: Field.Changed) -> None:
        self.value = event.value

    def on_input_submitted(self) -> None:
        self.give(0)


class PasswordQuestion(TextQuestion):
    def fields(self) -> ComposeResult:
        yield Field(password=True, id="password")


class NameQuestion(TextQuestion):
    def __init__(self, name: str, take: Callable[[str], object], cancel: Answer = CANCEL) -> None:
        super().__init__(
            N_("Your name"),
            lambda: _("What should the others at the table call you?"),
            lambda typed: take(clean_name(typed)),
            cancel,
        )
        self.value = name

    def fields(self) -> ComposeResult:
        yield Field(self.value, max_length=NAME_LENGTH, id="name")
        yield Static(id="trouble")

    def give(self, number: int) -> None:
        if number == 0 and not clean_name(self.value):
            text = _("Give a name with at least one visible character.")
            self.query_one("#trouble", Static).update(text)
        else:
            super().give(number)


def rename_question(table: TableModel, post: Post) -> Question:
    def rename(name: str) -> None:
        table.name_is_guessed = False
        post(Send(Rename(name)))
        post(Prefer({"name": name}))

    return NameQuestion(table.room.you, rename)
