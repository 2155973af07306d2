"""The lobby's seats, and the buttons that add bots."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label

from stirfry.client.model.table import TableModel
from stirfry.client.present import lobby, people
from stirfry.client.present.blocks import Entry
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui.theme import colour_of
from stirfry.client.ui.widgets.actions import ActionRow
from stirfry.client.ui.widgets.controls import Caption, Panel
from stirfry.protocol.rules import MAX_PLAYERS

NAME_CELLS = 10  # The least that a long note leaves to a name.


class Occupant(Widget):
    entry: Entry | None = None

    def __init__(self, table: TableModel, seat: int) -> None:
        super().__init__()
        self.table, self.seat = table, seat

    def render(self) -> Content:
        number, entry = (f"{self.seat + 1} ", "$muted"), self.entry
        if entry is None or entry.name is None:
            return Content.assemble(number, (_("free"), "$muted"))
        inks = {_("owner"): "$gold", _("away"): "$bad", _("✓ ready"): "bold $good"}
        facts, you = entry.note.split(" · "), ""
        if facts[0] == _("you"):  # It goes beside the name, as it does in a game.
            facts, you = facts[1:], _(" (you)")
        note = Content.styled(" · ", "$muted").join(
            Content.styled(fact, inks.get(fact, "$muted")) for fact in facts
        )
        cells = self.size.width - 2
        room = max(cells - note.cell_length - cell_len(you) - 1, NAME_CELLS)
        name = short_name("".join(entry.name), room, self.table.now.everyone)
        head = Content.assemble((name, f"bold {colour_of(entry.colour)}"), (you, "$muted"))
        head = head.truncate(max(cells - note.cell_length, head.cell_length + 1), pad=True)
        return Content.assemble(number, (head + note).truncate(cells, ellipsis=True))


class SeatList(Panel):
    """Beside a seat stand the actions that have an icon. The menu has all of them."""

    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Seats"))
        self.table = table
        self._seats = [
            (Occupant(table, seat), ActionRow(repeats=True, icons=True, classes="tools"))
            for seat in range(MAX_PLAYERS)
        ]

    def compose(self) -> ComposeResult:
        yield Vertical(*(HorizontalGroup(*seat) for seat in self._seats), id="places")
        yield HorizontalGroup(Label(_("Add a bot")), ActionRow(repeats=True), id="bots")
        yield Caption(id="watching", classes="muted")

    def redraw(self) -> None:
        now = self.table.now
        entries = people.players(now)
        for seat, (occupant, tools) in enumerate(self._seats):
            occupant.entry = entry = entries[seat] if seat < len(entries) else None
            occupant.refresh()
            tools.show(action for action in (entry.actions if entry else ()) if action.icon)
            tools.display = now.in_charge
        bots, offered = self.query_one("#bots"), lobby.add_bots(now).actions
        bots.query_one(ActionRow).show(offered)
        bots.display = bool(offered)
        watching = self.query_one("#watching", Caption)
        text = _("{count} watching").format(count=now.room.watching)
        watching.show(_("{name}: {text}").format(name=text, text=now.listed(now.room.watchers)))
        watching.display = bool(now.room.watching)
        # A long invitation may take the rows of the free seats, but no others.
        self.styles.min_height = len(entries) + bots.display + watching.display + 2
