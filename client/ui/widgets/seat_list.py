"""The lobby's seats: who sits where, who starts, and who is waiting for a place."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Label

from stirfry.client.model.table import TableModel
from stirfry.client.text.game import listed
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.levels import LEVELS, level_name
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


class Occupant(Widget):
    """Who has this seat, and how they stand."""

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
            state = _("{level} bot").format(level=level_name(player.bot)), "$muted"
        elif seat == view.owner:
            state = _("owner"), "$gold"
        else:
            state = _("✓ ready") if player.ready else "", "bold $good"
        wins = room.wins[seat] if seat < len(room.wins) else 0
        tail = Content.assemble(state, (f" ★{wins}" if wins else "", "$gold"))
        you = Content.styled(_(" (you)") if seat == view.seat else "", "$muted")
        cells = self.size.width - tail.cell_length
        name = short_name(player.name, cells - you.cell_length - 3), f"bold ${SEAT_COLOURS[seat]}"
        head = Content.assemble((f"{seat + 1} ", "$muted"), name, you)
        return head.truncate(cells, pad=True) + tail


class SeatList(Panel):
    """A button's id is what it does, then a level or the number of a seat or of a watcher."""

    @dataclass
    class Remove(Message):
        """The owner wants this person gone, and has yet to be asked whether they mean it."""

        name: str

    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Seats"))
        self.table = table

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="places"):
            for seat in range(MAX_PLAYERS):
                with HorizontalGroup():
                    yield Occupant(self.table, seat)
                    for tool, (mark, _about) in TOOLS.items():
                        yield KeyButton(mark, id=f"{tool}-{seat}", classes=f"bare {tool}")
        with HorizontalGroup(id="bots"):
            yield Label(_("Add a bot"))
            for level, (name, about) in LEVELS.items():
                yield KeyButton(_(name), about=_(about), id=f"add-{level}")
        yield Stepper("", about=_("They go first. In a rematch, the next seat does."), id="first")
        yield Caption(id="watching", classes="muted")
        with HorizontalGroup():
            for number in range(WATCHERS_LISTED):
                yield KeyButton("", id=f"watcher-{number}", classes="bare")

    def redraw(self) -> None:
        table = self.table
        view, room, names = table.view, table.room, self._names()
        self.query(Occupant).refresh()
        for seat in range(MAX_PLAYERS):
            possible = {"up": seat > 0, "down": seat < len(names) - 1, "remove": seat != view.seat}
            for tool, (_mark, about) in TOOLS.items():
                button = self.query_one(f"#{tool}-{seat}", KeyButton)
                button.display, button.visible = table.owns and seat < len(names), possible[tool]
                button.about = _(about).format(name="".join(names[seat : seat + 1]))
        self.query_one("#bots").display = table.owns and len(names) < MAX_PLAYERS

        first = self.query_one(Stepper)
        played = table.record is not None or any(room.wins)
        first.label = _("Goes first") if played else _("Who ate stir fry last?")
        first.value, first.locked = self._first() or _("at random"), not table.owns
        first.can_focus = table.owns

        text = _("{count} watching; next to sit: {names}") if room.queue else _("{count} watching")
        watching = self.query_one("#watching", Caption)
        watching.show(text.format(count=room.watching, names=listed(room.queue)))
        watching.display = bool(room.watching or room.queue)
        watchers = self._watchers()
        for number in range(WATCHERS_LISTED):
            button = self.query_one(f"#watcher-{number}", KeyButton)
            button.display = table.owns and number < len(watchers)
            if button.display:
                button.relabel(f"{short_name(watchers[number], 40 // len(watchers) - 4)} ×")
                button.about = _(TOOLS["remove"][1]).format(name=watchers[number])
        below = sum(row.display for row in self.query("#bots, #watching")) + bool(
            table.owns and watchers
        )
        self.styles.min_height = len(names) + below + 3  # Free seats give way to the invitation.

    def _names(self) -> list[str]:
        return [player.name for player in self.table.view.players]

    def _watchers(self) -> list[str]:
        room = self.table.room
        return [name for name in room.watchers if name != room.you][:WATCHERS_LISTED]

    def _first(self) -> str:
        first, names = self.table.room.first, self._names()
        return names[first] if first is not None and first < len(names) else ""

    def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        first = next_of(["", *self._names()], self._first(), event.step)
        self.post_message(Send(Configure(first=first)))

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        tool, which = str(event.button.id).split("-")
        names = self._watchers() if tool == "watcher" else self._names()
        if which in LEVELS:
            self.post_message(Send(AddBot(which)))
        elif (place := int(which)) >= len(names):  # They have left since the press.
            return
        elif tool in ("up", "down"):
            to = max(0, min(place + (1 if tool == "down" else -1), len(names) - 1))
            self.post_message(Send(MoveSeat(names[place], to)))
            tool = "down" if to == 0 else "up" if to == len(names) - 1 else tool
            self.screen.set_focus(self.query_one(f"#{tool}-{to}"))  # It goes with the player.
        elif (
            tool == "remove" and (player := self.table.view.players[place]).bot and player.connected
        ):
            self.post_message(Send(Kick(player.name)))
        else:
            self.post_message(self.Remove(names[place]))
