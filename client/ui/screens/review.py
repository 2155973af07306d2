"""The coach's review of one game: the chance to win, the costliest decisions, and the luck."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.reactive import var

from stirfry.client.model.keys import Key, Place
from stirfry.client.model.table import TableModel
from stirfry.client.text.cells import wrap
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.review import case, sentence, sentences
from stirfry.client.ui.messages import Judge, Judged, LookBack
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.chart import ChanceChart
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose
from stirfry.client.ui.widgets.faces import faces
from stirfry.client.ui.widgets.pictures import beside, width_of
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Mistake, Review

NARROWEST_TEXT = 32  # With fewer cells than this beside the hand, the text goes beneath it.


class MistakePanel(Prose):
    """One mistake: the hand as cards, and what would have been better."""

    def __init__(self, number: int, mistake: Mistake, names: tuple[str, ...]) -> None:
        super().__init__()
        words = case(mistake)
        sides = [f"{side.label}: {side.move} ({side.chance})" for side in words.sides]
        self.number, self.hand = number, mistake.hand
        self.lines = [" ".join(words.situation), *sides, " ".join(words.why)]
        self.border_title = Content(f"{number + 1} · {sentence(mistake.heading, names)}")

    def rows(self, width: int) -> list[Content]:
        cards = faces(self.hand, look_of(self).simple)[: width // 10]
        pictures = beside(cards, air=0).split() if cards else []
        indent = sum(map(width_of, cards)) + 2
        is_beside = bool(cards) and width - indent >= NARROWEST_TEXT
        text = [
            Content.styled(row, "bold" if place == 2 else "")
            for place, line in enumerate(self.lines)
            for row in wrap(line, width - indent if is_beside else width)
        ]
        if not is_beside:
            return [*pictures, *text]
        text = [Content()] * ((len(pictures) - len(text)) // 2) + text
        pictures += [Content()] * (len(text) - len(pictures))
        text += [Content()] * (len(pictures) - len(text))
        rows = zip(pictures, text, strict=True)
        return [left.truncate(indent, pad=True) + right for left, right in rows]


class ReviewScreen(Page):
    """A short window shows one mistake at a time, and a tall one shows them all."""

    HEADING = N_("Review")
    PLACE = Place.REPLAY
    ESC_CAN_QUIT = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "next(-1)", priority=True),
        Binding("right,down", "next(1)", priority=True),
        Binding("pageup", "scroll(-1)"),
        Binding("pagedown", "scroll(1)"),
    ]
    chosen = var(0, init=False)

    def __init__(self, table: TableModel, record: Record) -> None:
        super().__init__(table)
        self.record = record
        self.review: Review | None = None

    def body(self) -> ComposeResult:
        review, names = self.review, self.record.names
        mistakes = review.mistakes if review else ()
        with VerticalScroll(id="review", can_focus=False):
            if review is None:
                yield Prose(_("The coach is going over your game…"), classes="muted")
            else:
                yield Prose(sentence(review.headline, names), classes="heading")
                yield Prose(sentence(review.balance, names))
                yield Panel(_("Your chance to win"), ChanceChart(review), id="chances")
                yield from (
                    MistakePanel(number, each, names) for number, each in enumerate(mistakes)
                )
                yield Prose(" ".join(sentences(review.caveats, names)), classes="muted")
        with HorizontalGroup(classes="buttons actions"):
            if len(mistakes) > 1:
                yield KeyButton(_("Next mistake"), Key.NEXT, action="screen.next(1)", id="next")
            label = _("See it in the replay") if mistakes else _("Replay")
            yield KeyButton(label, Key.REPLAY, action="screen.replay", id="replay")
            yield KeyButton(_("Your games"), Key.GAMES, action="app.games", id="games")
            yield KeyButton(_("Close"), action="screen.back", id="close")

    def hint(self) -> str:
        return _("The coach judges by what you could know at the time.")

    def on_mount(self) -> None:
        self.post_message(Judge(self, [self.record]))

    async def on_judged(self, judged: Judged) -> None:
        self.review = judged.review
        await self.restyle()

    def redraw(self) -> None:
        for chart in self.query(ChanceChart):
            chart.chosen = self.chosen
        for panel in self.query(MistakePanel):
            panel.set_class(panel.number == self.chosen, "-chosen")

    def watch_chosen(self) -> None:
        self.redraw()
        self.query_one("MistakePanel.-chosen").scroll_visible(animate=False)

    def on_click(self, event: Click) -> None:
        if isinstance(event.widget, MistakePanel):
            self.chosen = event.widget.number

    def action_next(self, step: int) -> None:
        if self.review and self.review.mistakes:
            self.chosen = (self.chosen + step) % len(self.review.mistakes)

    def action_scroll(self, step: int) -> None:
        scroll_by(self.query_one("#review"), 8 * step)

    def action_replay(self) -> None:
        mistakes = self.review.mistakes if self.review else ()
        self.post_message(LookBack(self.record, at=mistakes[self.chosen].event if mistakes else 0))
