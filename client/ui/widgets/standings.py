"""The evening's standings, as a list and as a podium."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from stirfry.client.model.table import TableModel
from stirfry.client.text.evening import EVENING, FEATS, match_goal
from stirfry.client.text.i18n import _, ngettext
from stirfry.client.text.names import centred, short_name
from stirfry.client.ui.widgets.controls import Panel
from stirfry.client.ui.widgets.pictures import beside
from stirfry.protocol.evening import Standing

MEDALS = {1: "$gold", 2: "$muted", 3: "$chicken"}


class StandingsRows(Widget):
    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.table.standings)

    def render(self) -> Content:
        return Content("\n").join(map(self._row, self.table.standings))

    def _row(self, line: Standing) -> Content:
        width, state = self.size.width, Content()
        player = next((each for each in self.table.view.players if each.name == line.name), None)
        if player and not player.connected:
            state = Content.styled(_("away"), "$bad")
        elif line.bot:
            state = Content.styled(_("bot"), "$muted")
        elif player and player.ready:
            state = Content.styled(_("✓ ready") if width > 36 else "✓", "bold $good")
        wins = f" ★{line.wins}", "$gold" if line.wins else "$muted"
        # Points decide between equal wins.
        tail = Content.assemble(state, wins, (f" {line.points:>3}", "$muted"))
        name = short_name(line.name, width - tail.cell_length - 4, self.table.names)
        style = "bold" if line.name == self.table.room.you else ""
        head = Content.assemble((f"{line.place} ", "$muted"), (name, style))
        return head.truncate(width - tail.cell_length, pad=True) + tail


class Standings(Panel):
    """Everyone's wins, and whether they are ready for more."""

    def __init__(self, table: TableModel) -> None:
        super().__init__(_(EVENING["standings"]))
        self.table = table

    def compose(self) -> ComposeResult:
        yield StandingsRows(self.table)

    def redraw(self) -> None:
        goal = self.table.room.settings.match
        self.border_subtitle = match_goal(goal) if goal else _("★ wins, points")
        self.query_one(StandingsRows).refresh(layout=True)


class Podium(Widget):
    """The first three places, the winner in the middle. Those who tie share a step."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def render(self) -> Content:
        places = {
            place: lines
            for place in (2, 1, 3)
            if (lines := [line for line in self.table.standings if line.place == place])
        }
        return beside(self._step(place, lines) for place, lines in places.items())

    def _step(self, place: int, lines: Sequence[Standing]) -> Content:
        cells, height = min(self.size.width // 3 - 2, 26), self.size.height
        colour, tall = MEDALS[place], max((height - 2) * (4 - place) // 3, 1)
        names = [short_name(line.name, cells, self.table.names) for line in lines]
        if len(names) > (room := max(height - tall, 1)):
            rest = [line.name for line in lines[room - 1 :]]
            each = max((cells + 1) // len(rest) - 1, 4)
            names[room - 1 :] = [" ".join(short_name(name, each, rest) for name in rest)]
        block = [""] * tall
        wins, points = lines[0].wins, lines[0].points
        result = [ngettext("{count} win", "{count} wins", wins).format(count=wins)]
        if points:  # They decide between equal wins.
            result.append(_(FEATS["dish"]).format(number=points))
        block[(tall - 1) // 2] = " · ".join(result)
        rows = [
            *(
                Content.styled(centred(short_name(name, cells), cells), f"bold {colour}")
                for name in names
            ),
            *(Content.styled(centred(text, cells), f"bold reverse {colour}") for text in block),
        ]
        return Content("\n").join([Content(" " * cells)] * (height - len(rows)) + rows[-height:])
