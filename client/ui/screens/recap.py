"""The screen after a game. It shows how the game went and who lied, and offers a rematch."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.events import ScreenResume
from textual.widget import Widget
from textual.widgets import Static

from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.present import recap
from stirfry.client.present.blocks import Box, Spread, Text, within
from stirfry.client.present.situation import Situation
from stirfry.client.present.story import author
from stirfry.client.text import game
from stirfry.client.text.cells import cells, pad, wrap
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.names import short_name
from stirfry.client.text.review import sentence
from stirfry.client.ui.messages import Judged, LookBack, judge
from stirfry.client.ui.screens.between import BetweenGames
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.theme import colour_of
from stirfry.client.ui.widgets.chart import ScoreChart
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Prose
from stirfry.client.ui.widgets.pictures import Ingredients, LargeType
from stirfry.client.ui.widgets.standings import Standings
from stirfry.protocol import history
from stirfry.protocol.events import Won
from stirfry.protocol.messages import Record
from stirfry.protocol.review import Line


class BluffList(Prose):
    def __init__(self, now: Situation, record: Record) -> None:
        super().__init__()
        self.now, self.bluffs = now, history.bluffs(record)

    def rows(self, width: int) -> list[Content]:
        names = [author(self.now, bluff.by) for bluff in self.bluffs]
        column = min(max(map(cells, names), default=0), width // 3) + 1
        rows = []
        for bluff, liar in zip(self.bluffs, names, strict=True):
            name = pad(short_name(liar, column - 1, names), column)
            drew = _("drew {count}").format(count=bluff.drew)
            text = _("said {claim}; it was {cards}").format(
                cards=game.card_names(bluff.cards), claim=game.claim_name(bluff.claim)
            )
            room = max(width - column - cells(drew) - 1, 2)
            first, *rest = wrap(text, room)
            head = name, f"bold {colour_of(self.now.colour(bluff.by.holder.name))}"
            rows.append(Content.assemble(head, pad(first, room + 1), (drew, "$gold")))
            rows += (Content(" " * column + row) for row in rest)
        return rows


class RecapScreen(BetweenGames):
    """It opens with no control chosen, so that a stray Enter cannot start a rematch."""

    HEADING = N_("Game over")

    def __init__(self, table: TableModel, record: Record) -> None:
        super().__init__(table)
        self.record = record
        self._headline: Line | None = None

    def body(self) -> ComposeResult:
        record = self.record
        if record.winners:
            yield LargeType(game.sentence(Won(record.winners), record.names, record.seat), "gold")
        if record.seat is not None:
            with HorizontalGroup(id="verdict", classes="buttons"):
                about = _("Was it you, or the cards? See what the coach says.")
                action = "screen.look_back(True)"
                yield KeyButton(_("Review"), Key.REVIEW, about=about, action=action, id="review")
                yield Prose(id="headline")
        colours = [colour_of(self.table.now.colour(name)) for name in record.names]
        with Horizontal(id="columns"):
            with Vertical(id="scores"):
                yield Panel(_("Scores, turn by turn"), ScoreChart(record, colours))
                yield Standings(self.table)
            yield Vertical(self._dish(), self._bluffs(), id="story")
        with HorizontalGroup(classes="buttons actions"):
            yield self.main_buttons()
            yield self.lobby_button()
            about = _("Replay the game with the cards face up.")
            action = "screen.look_back(False)"
            yield KeyButton(_("Replay"), Key.REPLAY, about=about, action=action, id="replay")
            yield KeyButton(_("More"), "PgDn", action="screen.more", id="more")
        yield from self.talk()

    def _dish(self) -> Widget:
        for box in within(Box, *recap.best_dish(self.table.now, self.record)):
            cards = next(within(Spread, box)).cards
            return Panel(box.heading, Ingredients(cards, named=True), id="dish")
        return Panel(_("Best dish"), Static(_("Nobody cooked."), classes="muted"), id="dish")

    def _bluffs(self) -> Widget:
        box = recap.bluffs(self.table.now, self.record)
        remarks = (Prose(each.text, classes="muted") for each in within(Text, box))
        rows = BluffList(self.table.now, self.record), *remarks
        return Panel(box.heading, VerticalScroll(*rows, can_focus=False, id="bluffs"))

    @on(ScreenResume)
    def ask_coach(self) -> None:
        """It asks again after the review, in which a mistake may have been withdrawn."""
        judge(self, self.record)

    def on_judged(self, judged: Judged) -> None:
        self._headline = judged.study.review.headline
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        for headline in self.query("#headline").results(Prose):
            headline.update(sentence(self._headline, self.record.names) if self._headline else "")
        self.query_one(Standings).redraw()
        self.call_after_refresh(self.on_resize)

    def on_resize(self) -> None:
        self.query("#more").set(display=any(each.max_scroll_y for each in self.query("#bluffs")))

    def action_look_back(self, review: bool) -> None:
        self.post_message(LookBack(self.record, review))

    def action_more(self) -> None:
        bluffs = self.query_one("#bluffs")
        top = 0 if bluffs.is_vertical_scroll_end else bluffs.scroll_y + bluffs.size.height
        bluffs.scroll_to(y=top, animate=False, immediate=True)

    def action_page(self, step: int) -> None:
        if self.table.draft.open:
            super().action_page(step)
        else:
            scroll_by(self.query_one("#bluffs"), 4 * step)
