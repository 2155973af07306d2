"""The lobby's people: those in the seats, and those without one."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label

from stirfry.client.model.table import TableModel
from stirfry.client.present import house_rules, lobby, people
from stirfry.client.present.blocks import Entry
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui.art import spread, stacked
from stirfry.client.ui.theme import colour_of
from stirfry.client.ui.widgets.actions import ActionRow
from stirfry.client.ui.widgets.controls import Caption, Panel
from stirfry.protocol.rules import MAX_PLAYERS

NAME_CELLS = 8  # The least that a long note leaves to a name.


def _person(now: Situation, entry: Entry, cells: int) -> Content:
    """Their name, with the presenter's note at the end of the row."""
    inks = {_("owner"): "$gold", _("away"): "$bad", _("✓ ready"): "bold $good"}
    facts, you = entry.note.split(" · "), ""
    if facts[0] == _("you"):  # It goes beside the name, as it does in a game.
        facts, you = facts[1:], _(" (you)")
    note = Content.styled(" · ", "$muted").join(
        Content.styled(fact, inks.get(fact, "$muted")) for fact in facts
    )
    room = max(cells - note.cell_length - cell_len(you) - 1, NAME_CELLS)
    name = short_name("".join(entry.name or ()), room, now.everyone)
    head = Content.assemble((name, f"bold {colour_of(entry.colour)}"), (you, "$muted"))
    return spread(head, note.truncate(max(cells - head.cell_length - 1, 1), ellipsis=True), cells)


class Occupant(Widget):
    entry: Entry | None = None

    def __init__(self, table: TableModel, seat: int) -> None:
        super().__init__()
        self.table, self.seat = table, seat

    def render(self) -> Content:
        number = f"{self.seat + 1} ", "$muted"
        if self.entry is None:
            return Content.assemble(number, (_("free"), "$muted"))
        return Content.assemble(number, _person(self.table.now, self.entry, self.size.width - 2))


class SeatList(Panel):
    """Beside a seat stand the actions that have an icon. The menu has the others.

    While the QR code covers the rules, they get one line here.
    """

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
        yield Caption(id="rules-in-brief", classes="in-brief muted")

    def redraw(self) -> None:
        now = self.table.now
        entries = people.players(now, arranging=True)
        for seat, (occupant, tools) in enumerate(self._seats):
            occupant.entry = entry = entries[seat] if seat < len(entries) else None
            occupant.refresh()
            tools.show(action for action in (entry.actions if entry else ()) if action.icon)
            tools.display = now.in_charge
        bots, offered = self.query_one("#bots"), lobby.add_bots(now).actions
        bots.query_one(ActionRow).show(offered)
        bots.display = bool(offered)
        rules = " · ".join(house_rules.summary(now))
        if any(house_rules.unusual(now.room.settings)):
            rules = _("{name}: {text}").format(name=_("House rules"), text=rules)
        self.query_one("#rules-in-brief", Caption).show(rules)
        covered = self.screen.has_class("-narrow", "-code")
        watching = _("{count} watching").format(count=now.room.watching)
        self.border_subtitle = watching if now.room.watching and covered else ""
        # A long invitation may take the rows of the free seats, but no others.
        self.styles.min_height = len(entries) + bots.display + 3


class Watchers(Panel):
    def __init__(self, table: TableModel) -> None:
        super().__init__(id="watchers")
        self.table = table

    def compose(self) -> ComposeResult:
        yield _WatcherRows(self.table)

    def redraw(self) -> None:
        self.border_title = _("{count} watching").format(count=self.table.room.watching)
        count = len(people.watchers(self.table.now))
        self.display, self.styles.height = count > 0, count + 2
        self.query_one(_WatcherRows).refresh()


class _WatcherRows(Widget):
    def __init__(self, table: TableModel) -> None:
        super().__init__()
        self.table = table

    def render(self) -> Content:
        now = self.table.now
        return stacked([_person(now, entry, self.size.width) for entry in people.watchers(now)])
