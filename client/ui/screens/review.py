"""The coach's review of one game: the figures that add up, and each mistake with its case."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Resize, ScreenResume

from stirfry.client.model.coach import Coach
from stirfry.client.model.drills import Notebook
from stirfry.client.model.keys import Key, Place
from stirfry.client.model.table import TableModel
from stirfry.client.present import review
from stirfry.client.present.blocks import Action, Box, Buttons, Text, within
from stirfry.client.present.practice import Retry
from stirfry.client.present.study import Study, Work
from stirfry.client.text.game import one_line
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Consult, Judged, LookBack, Practise, judge
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.widgets.case import Case
from stirfry.client.ui.widgets.chart import ChanceChart
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Mistake

ERRANDS = {"retry": Key.RETRY, "show": Key.ANSWER, "prove": Key.PROVE, "cancel": Key.PROVE}


class ReviewScreen(Page):
    """A tall window shows the summary above one mistake. A short one shows them in turn."""

    HEADING = N_("Review")
    PLACE = Place.REPLAY
    ESC_CAN_QUIT = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "next(-1)", priority=True),
        Binding("right,down", "next(1)", priority=True),
        Binding("pageup", "scroll(-1)"),
        Binding("pagedown", "scroll(1)"),
    ]

    def __init__(self, table: TableModel, record: Record) -> None:
        super().__init__(table)
        self.record = record
        self.study: Study | None = None
        self._page = 0  # The summary is 0, and the mistakes follow it.

    @property
    def _chosen(self) -> int:
        return max(self._page - 1, 0)

    @property
    def _mistake(self) -> Mistake | None:
        mistakes = self.study.review.mistakes if self.study else ()
        return mistakes[self._chosen] if mistakes else None

    def body(self) -> ComposeResult:
        with VerticalScroll(id="review", can_focus=False):
            if self.study is None:
                yield Prose(_(review.WAITING), classes="muted")
            else:
                yield from self._summary(self.study)
            if self._mistake:
                with Panel(id="mistake"):
                    yield Case(id="case")
                    with HorizontalGroup(classes="buttons"):
                        for errand, key in ERRANDS.items():
                            yield KeyButton("", key, action=f"screen.{errand}", id=errand)
        with HorizontalGroup(classes="buttons actions"):
            if self._mistake:
                yield KeyButton("", Key.NEXT, action="screen.next(1)", id="next")
            yield KeyButton(_("Replay"), Key.REPLAY, action="screen.replay", id="replay")
            yield KeyButton(_("Your games"), Key.GAMES, action="app.games", id="games")
            yield KeyButton(_("Close"), action="screen.back", id="close")

    def _summary(self, study: Study) -> ComposeResult:
        with Vertical(id="summary"):
            yield Case(id="headline")
            with Horizontal():
                yield Panel(_("Your chance to win"), ChanceChart(study.review), id="chances")
                if review.ledger(study.review):
                    yield Panel(_("What moved your chance"), Case(id="ledger"), id="sums")
            yield Case(id="notes")
            yield Case(id="listed")

    def hint(self) -> str:
        return _(review.FAIR)

    def on_mount(self) -> None:
        judge(self, self.record)

    async def on_judged(self, judged: Judged) -> None:
        self.study = judged.study
        await self.restyle()

    @on(Resize)
    @on(ScreenResume)
    def _catch_up(self) -> None:
        self.call_later(self.redraw)

    def redraw(self) -> None:
        if self.study is None or not self.query("#summary"):
            return
        found, boxes = self.study.review, review.mistakes(self.study, str)
        figures = review.ledger(found)
        notes = [each.text for each in within(Text, *figures)] + review.caveats(found)
        shown = {
            "headline": (Text(review.headline(found, str), "strong"), Text(review.balance(found))),
            "ledger": figures[:1],
            "notes": (Text(one_line(*notes), "quiet"),) if notes else (),
            "listed": tuple(Text(box.heading) for box in boxes),
            "case": boxes[self._chosen].blocks if boxes else (),
        }
        for case in self.query(Case):
            case.lay_out(shown[case.id or ""])
        chart = self.query_one(ChanceChart)
        chart.review, chart.chosen = found, self._chosen
        if boxes:
            self._draw_mistake(boxes[self._chosen], len(boxes))

    def _draw_mistake(self, box: Box, count: int) -> None:
        self.set_class(self._page > 0, "-on-mistake")
        panel = self.query_one("#mistake")
        panel.border_title = Content(box.heading)
        panel.border_subtitle = Content(f"{self._chosen + 1}/{count}")
        panel.set_class(bool(self._mistake and self._mistake.withdrawn), "-withdrawn")
        offered: dict[str, Action] = {
            action.id.split()[0]: action
            for buttons in within(Buttons, box)
            for action in buttons.actions
        }
        for errand in ERRANDS:
            button = self.query_one(f"#{errand}", KeyButton)
            button.display = errand in offered
            if action := offered.get(errand):
                button.relabel(action.label)
                button.about = action.about
        label, onward = _("Next mistake"), self.query_one("#next", KeyButton)
        if self._in_turn and self._page in (0, count):
            label = _("Back to the summary") if self._page else _("Go through the mistakes")
        onward.relabel(label)
        onward.display = self._in_turn or count > 1
        onward.set_class(self._in_turn and not self._page, "main")

    @property
    def _in_turn(self) -> bool:
        return self.has_class("-short")

    def action_next(self, step: int) -> None:
        if self.study and (count := len(self.study.review.mistakes)):
            if self._in_turn:
                self._page = (self._page + step) % (count + 1)
            else:
                self._page = (self._chosen + step) % count + 1
            self.redraw()

    def action_scroll(self, step: int) -> None:
        scroll_by(self.query_one("#review"), 8 * step)

    def action_replay(self) -> None:
        at = self._mistake.event if self._mistake and (self._page or not self._in_turn) else 0
        self.post_message(LookBack(self.record, at=at))

    # What can be done about a mistake

    def action_retry(self) -> None:
        if self.study and self._mistake:
            self.post_message(Practise(Retry(self.study, self.record, self._mistake.event)))

    def action_show(self) -> None:
        if self.study and self._mistake:
            self.study.answered.add(self._mistake.event)
            self._follow_case()

    def action_prove(self) -> None:
        """A new proof takes the place of one that is under way."""
        if (study := self.study) and (mistake := self._mistake):

            def prove(coach: Coach) -> Work:
                yield from study.prove(coach.load(), self.record, mistake)
                if any(each.withdrawn for each in study.review.mistakes):
                    notebook = Notebook()  # Withdrawn advice must not come back in practice.
                    yield from notebook.take_in(coach, [self.record])
                    self.warn(notebook.take_troubles())

            self.post_message(Consult(self, prove, self._follow_case))

    def action_cancel(self) -> None:
        self.workers.cancel_node(self)

    def _follow_case(self) -> None:
        """The mistake's buttons stay in view as its case grows."""
        self.redraw()
        if not self._in_turn or self._page:
            self.query_one("#review").scroll_end(animate=False)
