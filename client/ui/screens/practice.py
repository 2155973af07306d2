"""Practice: a position on the ordinary table, and a page with the coach's verdict beneath it."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.events import ScreenResume

from stirfry.client.model.coach import Coach
from stirfry.client.model.drills import Drills, Notebook, StoredDaily
from stirfry.client.model.keys import Key, Place
from stirfry.client.model.play import Play
from stirfry.client.model.table import TableModel
from stirfry.client.net.link import Notice
from stirfry.client.present.blocks import Text
from stirfry.client.present.practice import Course, Retry, seated
from stirfry.client.present.study import Work
from stirfry.client.text.game import one_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.practice import question
from stirfry.client.ui.messages import Consult, Send
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.screens.table import TableScreen
from stirfry.client.ui.widgets.case import Case
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose
from stirfry.protocol.messages import Move


class PracticePlay(Play):
    is_practice = True

    def __init__(self, course: Course) -> None:
        assert course.position is not None
        self._course, self._position, table = course, course.position, TableModel()
        table.hear(seated(course.position))
        super().__init__(table)

    @property
    def coach(self) -> tuple[str, str]:
        return self._course.title, one_line(question(self._position), _("Esc goes back."))

    def take_bell(self) -> bool:
        return False


class PositionScreen(TableScreen):
    """It closes with the player's first move, which it gives to `done`, or with none."""

    def __init__(self, course: Course, done: Callable[[Move | None], object]) -> None:
        super().__init__(PracticePlay(course))
        self._done = done

    def hear(self, notice: Notice) -> None:
        """The real table's news is not for this one."""
        self.redraw()

    def on_send(self, message: Send) -> None:
        message.stop()
        if isinstance(message.request, Move):
            self._close(message.request)

    def action_control(self, method: str, *arguments: object) -> None:
        play = self.play
        if method == "back" and not (play.panel or play.question or play.chosen or play.picked):
            self._close(None)
        else:
            super().action_control(method, *arguments)

    def _close(self, move: Move | None) -> None:
        if self.is_active:
            self.app.pop_screen()
            self._done(move)


class PracticeScreen(Page):
    """The `notebook` is the one in which the course keeps its results, if it keeps any."""

    HEADING = N_("Practice")
    PLACE = Place.OTHER
    ESC_CAN_QUIT = True

    def __init__(self, table: TableModel, course: Course, notebook: Notebook | None) -> None:
        super().__init__(table)
        self.course, self._notebook = course, notebook
        self._troubles: list[str] = []
        self._waiting = True  # For the coach, or for the player's move.
        self._dealt = False  # A position is ready, and has yet to be shown.

    def body(self) -> ComposeResult:
        course = self.course
        if self._waiting:
            yield Prose(_("Working it out…"), classes="muted", id="waiting")
            return
        with VerticalScroll(can_focus=False):
            yield Case(tuple(Text(each, "problem") for each in self._troubles))
            if course.answer or course.is_over:
                yield Prose(course.title, classes="heading")
                for box in course.verdict(str):
                    look = "-right" if course.answer and course.answer.right else ""
                    yield Panel(box.heading, Case(box.blocks), id="verdict", classes=look)
                yield Case(course.notes())
        with HorizontalGroup(classes="buttons actions"):
            if not course.is_over:
                label = _("Next position") if course.answer else _("Go on")
                yield KeyButton(label, action="screen.deal", id="deal", classes="main")
            label = _("Back to the review") if isinstance(course, Retry) else _("Close")
            yield KeyButton(label, action="screen.back", id="close")
            if self._notebook and not isinstance(course, StoredDaily):
                yield KeyButton(_(Key.DAILY.meaning), action="screen.switch(True)", id="daily")
            elif self._notebook:
                yield KeyButton(_("More practice"), action="screen.switch(False)", id="more")

    def hint(self) -> str:
        return _("Any move that is close to the best is right.")

    def on_mount(self) -> None:
        self.action_deal()

    def action_switch(self, daily: bool) -> None:
        assert self._notebook is not None
        self.course = StoredDaily(self._notebook) if daily else Drills(self._notebook)
        self.action_deal()

    def action_deal(self) -> None:
        def deal(coach: Coach) -> Work:
            if self._notebook and isinstance(self.course, Drills) and not self.course.position:
                yield from self._notebook.catch_up(coach)
            if not self.course.is_over:
                yield from self.course.deal(coach.load())

        self.call_later(self._wait_for, deal)  # A button cannot wait for its own removal.

    async def _answered(self, move: Move | None) -> None:
        if move is None:
            self.action_back()
        else:
            await self._wait_for(lambda coach: self.course.judge(coach.load(), move))

    async def _wait_for(self, work: Callable[[Coach], Work]) -> None:
        if not self._waiting:
            self._waiting = True
            await self.recompose()
        self.post_message(Consult(self, work, then=self._go_on))

    async def _go_on(self) -> None:
        """Trouble with the practice file is shown before any position."""
        self._troubles = self._notebook.take_troubles() if self._notebook else []
        if self.course.answer or self.course.is_over or self._troubles:
            self._waiting = False
            await self.recompose()
            self.choose(".actions KeyButton")
        else:
            self._dealt = True
            self._show_position()

    @on(ScreenResume)
    def _show_position(self) -> None:
        """A position that was dealt while the help was open waits for that to close."""
        if self._dealt and self.is_active:
            self._dealt = False
            self.app.push_screen(
                PositionScreen(self.course, partial(self.call_later, self._answered))
            )
