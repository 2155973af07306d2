"""The lobby's seats: who sits where, who starts, and who is waiting for a place."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Label

from stirfry.client.model.table import TableModel
from stirfry.client.text.game import listed
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.levels import LEVELS, bot_label
from stirfry.client.text.names import short_name
from stirfry.client.ui.messages import Send
from stirfry.client.ui.theme import SEAT_COLOURS
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Panel, Stepper, next_of
from stirfry.protocol.messages import AddBot, Configure, Kick, MoveSeat
from stirfry.protocol.rules import MAX_PLAYERS

TOOLS = {
    "up": ("↑", N_("Move {name} up a seat.")),
    "down": ("↓", N_("Move {name} down a seat.")),
    "remove": ("×", N_("Remove {name} from the table.")),
}
WATCHERS_LISTED = 4


@dataclass
class Remove(Message):
    """The owner wants to remove this person. The screen asks whether they mean it."""

    name: str


class Occupant(Widget):
    """Who has this seat, whether they are ready, and their wins."""

    def __init__(self, table: TableModel, seat: int) -> None:
        super().__init__()
        self.table, self.seat = table, seat

    def render(self) -> Content:
        view, room, seat = self.table.view, self.table.room, self.seat
        if seat >= len(view.players):
            return Content.styled(f"{seat + 1} " + _("free"), "$muted")
        player = view.players[seat]
        if not player.connected:
            state = _("away"), "$bad"
        elif player.bot:
            state = bot_label(player.bot), "$muted"
        elif seat == view.owner:
            state = _("owner"), "$gold"
        else:
            state = _("✓ ready") if player.ready else "", "bold $good"
        wins = room.wins[seat] if seat < len(room.wins) else 0
        tail = Content.assemble(state, (f" ★{wins}" if wins else "", "$gold"))
        you = Content.styled(_(" (you)") if seat == view.seat else "", "$muted")
        cells = self.size.width - tail.cell_length
        name = short_name(player.name, cells - you.cell_length - 3, self.table.names)
        head = Content.assemble(
            (f"{seat + 1} ", "$muted"), (name, f"bold ${SEAT_COLOURS[seat]}"), you
        )
        return head.truncate(cells, pad=True) + tail


class SeatRow(HorizontalGroup):
    """A seat and, for the owner, the buttons that move or remove its player."""

    has_tools = reactive(False, recompose=True, init=False)

    def __init__(self, table: TableModel, seat: int) -> None:
        super().__init__()
        self.table, self.seat = table, seat
        self.set_reactive(SeatRow.has_tools, table.owns and seat < len(table.view.players))

    def compose(self) -> ComposeResult:
        yield Occupant(self.table, self.seat)
        if self.has_tools:
            for tool, (mark, _about) in TOOLS.items():
                yield KeyButton(mark, name=tool, id=f"{tool}-{self.seat}", classes=f"bare {tool}")
            self.call_next(self.redraw)

    def redraw(self) -> None:
        view, seat = self.table.view, self.seat
        self.has_tools = self.table.owns and seat < len(view.players)
        self.query(Occupant).refresh()
        if not self.has_tools:
            return
        possible = {
            "up": seat > 0,
            "down": seat < len(view.players) - 1,
            "remove": self.table.may(Kick(view.players[seat].name)),
        }
        for button in self.query(KeyButton):
            button.visible = possible[str(button.name)]
            button.about = _(TOOLS[str(button.name)][1]).format(name=view.players[seat].name)

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        event.stop()
        players, tool = self.table.view.players, event.button.name
        if not self.has_tools:  # They have left since the press.
            return
        player, last = players[self.seat], len(players) - 1
        if tool == "remove":
            name = player.name
            self.post_message(Send(Kick(name)) if player.is_hosts_bot else Remove(name))
            return
        to = max(0, min(self.seat + (1 if tool == "down" else -1), last))
        self.post_message(Send(MoveSeat(player.name, to)))
        tool = "down" if to == 0 else "up" if to == last else tool
        self.screen.query(f"#{tool}-{to}").focus()  # The focus goes with the player.


class Watchers(HorizontalGroup):
    """The owner's buttons for removing the watchers who arrived last."""

    names: reactive[tuple[str, ...]] = reactive((), recompose=True, init=False)

    def compose(self) -> ComposeResult:
        for name in self.names:
            label = f"{short_name(name, 40 // len(self.names) - 4, self.names)} ×"
            about = _(TOOLS["remove"][1]).format(name=name)
            yield KeyButton(label, about=about, name=name, classes="bare")

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        event.stop()
        self.post_message(Remove(str(event.button.name)))


class SeatList(Panel):
    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Seats"))
        self.table = table

    def compose(self) -> ComposeResult:
        yield Vertical(*(SeatRow(self.table, seat) for seat in range(MAX_PLAYERS)), id="places")
        with HorizontalGroup(id="bots"):
            yield Label(_("Add a bot"))
            for level, (name, about) in LEVELS.items():
                yield KeyButton(_(name), about=_(about), name=level, id=f"add-{level}")
        yield Stepper("", about=_("They go first. In a rematch, the next seat does."), id="first")
        yield Caption(id="watching", classes="muted")
        yield Watchers()

    def redraw(self) -> None:
        table, room, seated = self.table, self.table.room, len(self.table.view.players)
        for row in self.query(SeatRow):
            row.redraw()
        bots = self.query_one("#bots")
        bots.display = table.may(AddBot("normal"))

        first = self.query_one(Stepper)
        played = table.record is not None or any(room.wins)
        first.label = _("Goes first") if played else _("Who ate stir fry last?")
        first.value = short_name(self._first(), 14, table.names) or _("at random")
        first.can_focus = table.may(Configure(first=""))
        first.locked = not first.can_focus

        text = _("{count} watching; next to sit: {names}") if room.queue else _("{count} watching")
        watching = self.query_one("#watching", Caption)
        watching.show(text.format(count=room.watching, names=listed(room.queue)))
        watching.display = bool(room.watching or room.queue)
        others = tuple(name for name in room.watchers if table.may(Kick(name)))
        self.query_one(Watchers).names = others[:WATCHERS_LISTED]
        # A long invitation may take the rows of the free seats, but no others.
        self.styles.min_height = seated + bots.display + watching.display + bool(others) + 3

    def _first(self) -> str:
        first, players = self.table.room.first, self.table.view.players
        return players[first].name if first is not None and first < len(players) else ""

    def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        names = ["", *(player.name for player in self.table.view.players)]
        self.post_message(Send(Configure(first=next_of(names, self._first(), event.step))))

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        if event.button.name in LEVELS:
            self.post_message(Send(AddBot(event.button.name)))
