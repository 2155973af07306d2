"""Practice on a page: the table in one position, and then a page with the coach's verdict."""

from collections.abc import Callable

from msgspec.structs import replace

from stirfry.client.present.blocks import Action, Actions, Blocks, Box, Text
from stirfry.client.present.practice import Course, Daily, Retry, friends, seated
from stirfry.client.present.scene import Guide, Lobby, Scene
from stirfry.client.present.seats import aim
from stirfry.client.present.situation import Situation
from stirfry.client.present.study import Work
from stirfry.client.text.i18n import _
from stirfry.client.text.practice import question
from stirfry.client.web.aside import Aside
from stirfry.client.web.desk import Desk
from stirfry.protocol.messages import Move
from stirfry.protocol.page import Choose, Display, StepAside
from stirfry.protocol.refusals import Refusal


class Practice(Aside):
    """`start` sets the coach to work."""

    def __init__(
        self, course: Course, place: str, desk: Desk, start: Callable[[Work], object]
    ) -> None:
        super().__init__()
        self._course, self._place, self._desk, self._start = course, place, desk, start
        self.press("next")

    @property
    def place(self) -> str:
        return self._place

    def over(self, real: Scene, page: Display) -> Scene:
        course = self._course
        if not self.buttons():
            return super().over(real, page) if course.position else real
        now = self.situation(page)
        verdict, notes = course.verdict(now.verbatim), course.notes()
        blocks: Blocks = (*verdict, Box("notes", "", notes)) if notes else verdict
        if isinstance(course, Daily) and course.is_over:  # The score must not need scrolling.
            notes += friends(now, self._desk.results(course.day))
            blocks = Box("notes", "", notes), *verdict
        back, *onward = self.buttons()
        if isinstance(course, Retry) and not (real.lobby and real.lobby.game == course.study.game):
            back = replace(back, opens=f"game {course.study.game}")
        return replace(real, lobby=Lobby((Text(course.title, "title"), *blocks), (back, *onward)))

    def guide(self, now: Situation) -> Guide:
        assert self._course.position is not None
        leave = Action("end-practice", _("Stop practising"), (StepAside(),), icon="close")
        title = f"{aim(now)} · {self._course.title}"
        return Guide(title, "", leave, question(self._course.position))

    def buttons(self) -> Actions:
        course = self._course
        label = _("Back to the table") if isinstance(course, Daily) else _("Back to the review")
        back = Action("done", label, (StepAside(),), main=course.is_over)
        if course.is_over or not course.answer:
            return (back,) if course.is_over else ()
        onward = (Choose(self.heard.view.rev, "next"),)
        return back, Action("next", _("Next position"), onward, main=True)

    def press(self, action: str) -> None:
        if not self._course.is_over:
            self._start(self._deal())

    def play(self, move: Move) -> None:
        if not self._course.answer:
            self._start(self._judge(move))

    def _deal(self) -> Work:
        yield from self._course.deal(self._desk.load())
        yield from self._seat()

    def _judge(self, move: Move) -> Work:
        try:
            yield from self._course.judge(self._desk.load(), move)
        except Refusal:
            yield from self._seat()

    def _seat(self) -> Work:
        assert self._course.position is not None
        self.show(seated(self._course.position))
        yield True
