"""The evening's standings, as a list and as a podium."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from stirfry.client.model.table import TableModel
from stirfry.client.present import evening
from stirfry.client.present.blocks import Roll, Step
from stirfry.client.text.evening import EVENING, match_goal
from stirfry.client.text.i18n import _
from stirfry.client.text.names import centred, short_name
from stirfry.client.ui.theme import colour_of
from stirfry.client.ui.widgets.controls import Panel
from stirfry.client.ui.widgets.pictures import beside
from stirfry.protocol.evening import Standing

MEDALS = {1: "$gold", 2: "$muted", 3: "$chicken"}


def roll_call(roll: Roll) -> list[str]:
    return [*map("".join, roll.names), *filter(None, [roll.more])]


class StandingsRows(Widget):
    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(evening.lines(self.table.room))

    def render(self) -> Content:
        return Content("\n").join(map(self._row, evening.lines(self.table.room)))

    def _row(self, line: Standing) -> Content:
        now, width, state = self.table.now, self.size.width, Content()
        player = next((each for each in now.view.players if each.name == line.name), None)
        if player and not player.connected:
            state = Content.styled(_("away"), "$bad")
        elif line.bot:
            state = Content.styled(_("bot"), "$muted")
        elif player and player.ready:
            state = Content.styled(_("✓ ready") if width > 36 else "✓", "bold $good")
        wins = f" ★{line.wins}", "$gold" if line.wins else "$muted"
        record = f" {line.games:>2} {line.points / max(line.games, 1):>4.1f}"
        tail = Content.assemble(state, wins, (record, "$muted"))
        name = short_name(line.name, width - tail.cell_length - 4, now.everyone)
        style = colour_of(now.colour(line.name)) + (" bold" if line.name == now.room.you else "")
        head = Content.assemble((f"{line.place:<2} ", "$muted"), (name, style))
        return head.truncate(width - tail.cell_length, pad=True) + tail


class Standings(Panel):
    """Everyone's wins, and whether they are ready for more."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def compose(self) -> ComposeResult:
        yield StandingsRows(self.table)

    def redraw(self) -> None:
        goal = self.table.room.settings.match
        self.border_title = Content(match_goal(goal) if goal else _(EVENING["standings"]))
        self.border_subtitle = _("★ wins, games, average")
        self.query_one(StandingsRows).refresh(layout=True)


class Podium(Widget):
    """The first three places, the winner in the middle. Those who tie share a step."""

    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def render(self) -> Content:
        steps = sorted(evening.podium(self.table.now).steps, key=lambda step: step.place != 2)
        return beside(map(self._step, steps))

    def _step(self, step: Step) -> Content:
        cells, height = min(self.size.width // 3 - 2, 26), self.size.height
        colour, tall = MEDALS[step.place], max((height - 2) * (4 - step.place) // 3, 1)
        everyone = roll_call(step.roll)
        names = [short_name(name, cells, self.table.now.everyone) for name in everyone]
        if len(names) > (room := max(height - tall, 1)):
            rest = everyone[room - 1 :]
            each = max((cells + 1) // len(rest) - 1, 4)
            names[room - 1 :] = [" ".join(short_name(name, each, rest) for name in rest)]
        block = [""] * tall
        line = next(each for each in evening.lines(self.table.room) if each.place == step.place)
        block[(tall - 1) // 2] = short_name(
            f"{step.stars} {evening.record_of(line)}".strip(), cells
        )
        rows = [
            *(
                Content.styled(centred(short_name(name, cells), cells), f"bold {colour}")
                for name in names
            ),
            *(Content.styled(centred(text, cells), f"bold reverse {colour}") for text in block),
        ]
        return Content("\n").join([Content(" " * cells)] * (height - len(rows)) + rows[-height:])
