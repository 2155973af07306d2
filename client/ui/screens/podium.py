"""The standings and awards: at the end of a match, of the evening, or when asked for."""

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content

from stirfry.client.model.table import TableModel
from stirfry.client.present import evening
from stirfry.client.text.evening import EVENING
from stirfry.client.text.game import listed
from stirfry.client.text.i18n import _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.screens.between import BetweenGames
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.client.ui.widgets.pictures import LargeType
from stirfry.client.ui.widgets.standings import Podium, Standings, roll_call


def _results(table: TableModel, headline: str) -> ComposeResult:
    """A match that has just been won replaces the `headline`, since the podium is that match's."""
    yield LargeType(evening.heading(table.now) if table.room.match_winners else headline, "gold")
    yield Podium(table)
    awards = Panel(_(EVENING["awards"]), Prose(id="feats"), id="awards")
    yield Horizontal(Standings(table), awards, id="results")


def _redraw(screen: Page) -> None:
    lines, prizes = [], evening.awards(screen.table.now).prizes
    for prize in prizes:
        title = Content.styled(f"{prize.title}  ", "bold $flame")
        names = listed(roll_call(prize.roll))
        if len(prizes) > 4 and screen.has_class("-short"):
            lines.append(Paragraph(f"{names} · {prize.feat}", head=title))
        else:
            lines += Paragraph(prize.feat, "$muted", title), Paragraph(names, head=Content("  "))
    screen.query_one("#feats", Prose).show(lines)
    screen.query_one(Standings).redraw()
    screen.query_one(Podium).refresh()


class PodiumScreen(BetweenGames):
    HEADING = EVENING["standings"]

    def body(self) -> ComposeResult:
        yield from _results(self.table, _(self.HEADING))
        with HorizontalGroup(classes="buttons actions"):
            yield self.main_buttons()
            yield self.lobby_button()
            if self.table.record:
                yield KeyButton(_("Last game"), action="app.go('recap')", id="recap")
        yield from self.talk()

    def redraw(self) -> None:
        super().redraw()
        _redraw(self)


class FarewellScreen(Page):
    """The table has closed."""

    AUTO_FOCUS = "#quit"
    ESC_CAN_QUIT = True

    def body(self) -> ComposeResult:
        yield from _results(self.table, evening.heading(self.table.now))
        leave = KeyButton(_("Leave"), action="app.quit", id="quit")
        yield HorizontalGroup(leave, classes="actions")

    def hint(self) -> str:
        return _("The table has closed. The standings stay in this terminal.")

    def redraw(self) -> None:
        _redraw(self)
