"""The standings and awards: at the end of a match, of the evening, or when asked for."""

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content

from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.text.evening import EVENING, award_rows
from stirfry.client.text.game import talk_line
from stirfry.client.text.i18n import _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.screens.between import BetweenGames
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel
from stirfry.client.ui.widgets.pictures import LargeType
from stirfry.client.ui.widgets.standings import Podium, Standings
from stirfry.protocol.evening import Evening
from stirfry.protocol.events import MatchWon


def _results(table: TableModel, headline: str) -> ComposeResult:
    """A match that has just been won replaces the `headline`, since the podium is that match's."""
    winners = table.room.match_winners
    yield LargeType(talk_line(MatchWon(winners)) if winners else headline, "gold")
    yield Podium(table)
    awards = Panel(_(EVENING["awards"]), Caption(id="feats"), id="awards")
    yield Horizontal(Standings(table), awards, id="results")


def _redraw(screen: Page) -> None:
    lines = []
    for title, names, feat in award_rows(screen.table.room.evening or Evening()):
        lines += [
            Content.assemble((title, "bold $flame"), "  ", (feat, "$muted")),
            Content(f"  {names}"),
        ]
    screen.query_one("#feats", Caption).show(Content("\n").join(lines))
    screen.query_one(Standings).redraw()
    screen.query_one(Podium).refresh()


class PodiumScreen(BetweenGames):
    HEADING = EVENING["standings"]

    def body(self) -> ComposeResult:
        yield from _results(self.table, _(self.HEADING))
        with HorizontalGroup(classes="buttons actions"):
            yield from self.main_buttons()
            yield KeyButton(_("Lobby and rules"), Key.MENU, action="app.go('lobby')", id="lobby")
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
        yield from _results(self.table, _(EVENING["closed"]))
        leave = KeyButton(_("Leave"), action="app.quit", id="quit")
        yield HorizontalGroup(leave, classes="actions")

    def hint(self) -> str:
        return _("The table has closed. The standings stay in this terminal.")

    def redraw(self) -> None:
        _redraw(self)
