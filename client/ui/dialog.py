"""A question with a few answers, and perhaps a field to fill in."""

from collections.abc import Callable, Sequence
from functools import partial

from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import ink
from stirfry.client.ui.ink import Line
from stirfry.client.ui.page import FIELD, Control, Field, Page
from stirfry.client.ui.sheet import middle, panel
from stirfry.protocol.text import NAME_LENGTH, clean_name

Answer = tuple[str, Callable[[], object] | None]
CANCEL: Answer = N_("Cancel"), None
WIDTH = 68


class Dialog(Page):
    """Titles and labels come untranslated. Esc gives the last answer; Enter in a field, the first.

    One that was pushed over a page closes itself. One shown alone stays until it is replaced.
    """

    def __init__(
        self,
        title: str,
        text: Callable[[], str],
        answers: Sequence[Answer],
        field: Field | None = None,
        chosen: int = 0,
    ) -> None:
        super().__init__(FIELD if field else f"answer {chosen % len(answers)}", field)
        self._title, self._text, self._answers = title, text, answers
        self._answered = False

    def draw(self, width: int, height: int) -> Sequence[Line]:
        cells = WIDTH - 4
        lines = [(), *ink.wrap(self._text(), cells), ()]
        if self.field:
            lines += [self.field_place(cells, _("Type, then press Enter.")), ()]
        buttons = [
            self.button(f"answer {n}", _(label), Control(partial(self.answer, n), weighty=True))
            for n, (label, _do) in enumerate(self._answers)
        ]
        row = ink.join(buttons, ink.gap(2))
        lines += [row] if ink.width(row) <= cells else buttons
        question = panel(_(self._title), [*lines, ()], WIDTH)
        return middle([*self.heading(width, height), *question], width, height)

    def heading(self, width: int, height: int) -> Sequence[Line]:
        """What stands above the question."""
        return ()

    def answer(self, number: int) -> None:
        if self._answered or not self.is_active:
            return
        self._answered = True
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        if do := self._answers[number][1]:
            do()

    def back(self) -> None:
        self.answer(len(self._answers) - 1)

    def on_input_submitted(self) -> None:
        self.answer(0)


class NameDialog(Dialog):
    def __init__(self, name: str, take: Callable[[str], object], cancel: Answer = CANCEL) -> None:
        self._name_field = Field(name, max_length=NAME_LENGTH)
        super().__init__(
            N_("Your name"),
            lambda: _("What should the others at the table call you?"),
            [(N_("OK"), lambda: take(clean_name(self._name_field.value))), cancel],
            self._name_field,
        )

    def answer(self, number: int) -> None:
        if number == 0 and not clean_name(self._name_field.value):
            self.tell(_("Give a name with at least one visible character."))
        else:
            super().answer(number)


class LeaveDialog(Dialog):
    """A second Ctrl+C gives the first answer, as it would end any other program."""

    def action_leave(self) -> None:
        self.answer(0)
