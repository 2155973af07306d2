"""Choosing a table: those nearby, recent ones, or an address."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Label, OptionList

from stirfry.client.net.address import parse_address
from stirfry.client.net.discovery import DiscoveryOff, NearbyTable, browse
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Join
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.choices import Choices
from stirfry.client.ui.widgets.controls import Field, KeyButton, Panel, Prose
from stirfry.protocol.rules import MAX_PLAYERS


class FinderScreen(Page):
    HEADING = N_("Join a table")
    AUTO_FOCUS = "#address"

    def __init__(self, recent: Sequence[str], from_menu: bool) -> None:
        super().__init__()
        self._recent, self._from_menu = recent, from_menu
        self._nearby: list[NearbyTable] = []
        self._discovery_is_off = False

    def body(self) -> ComposeResult:
        address, nearby = Field(max_length=200, id="address"), Choices(id="nearby")
        address.about = _("Type the address on the host's screen, or press Down to choose a table.")
        nearby.about = _("Press Enter, or click, to join this table.")
        with Panel(_("Address")):
            with HorizontalGroup():
                yield Label("stirfry join ", classes="muted")
                yield address
                yield KeyButton(_("Join"), action="screen.join", id="join")
            yield Prose(id="trouble")
        yield Panel(_("Tables nearby"), Prose(id="looking", classes="muted"), nearby)
        if self._recent:
            yield Panel(_("Recent hosts"), Choices(*map(Content, self._recent), id="recent"))
        if self._from_menu:
            yield HorizontalGroup(KeyButton(_("Back"), action="screen.back", id="back"))

    def on_mount(self) -> None:
        self.run_worker(self._browse())

    async def _browse(self) -> None:
        try:
            await browse(self._found)
        except DiscoveryOff:
            self._discovery_is_off = True
            self._found([])

    def _found(self, tables: list[NearbyTable]) -> None:
        """The chosen table stays chosen, wherever it moves in the list."""
        before, self._nearby = [table.id for table in self._nearby], tables
        for choices in self.query("#nearby").results(Choices):
            chosen = before[choices.highlighted or 0 :][:1]
            self.redraw()
            choices.highlighted = next((n for n, each in enumerate(tables) if each.id in chosen), 0)

    def redraw(self) -> None:
        choices = self.query_one("#nearby", Choices).set_options(map(_describe, self._nearby))
        choices.display = bool(self._nearby)
        text = _("Looking… A table shows up here when someone on this Wi-Fi runs stirfry host.")
        if self._discovery_is_off:
            text = str(DiscoveryOff())
        self.query_one("#looking", Prose).update("" if self._nearby else text)

    def complain(self, trouble: str) -> None:
        self.query_one("#trouble", Prose).update(trouble)

    def on_input_submitted(self) -> None:
        self.action_join()

    def action_join(self) -> None:
        typed = self.query_one(Field).value
        if self._nearby and not typed.strip():
            self.choose("#nearby")
        else:
            self._join(typed)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list.id == "recent":
            self._join(self._recent[event.option_index])
        elif event.option_index < len(self._nearby):
            self.post_message(Join(self._nearby[event.option_index]))

    def _join(self, address: str) -> None:
        try:
            self.post_message(Join(parse_address(address)))
        except ValueError as mistake:
            self.complain(str(mistake))

    def action_back(self) -> None:
        self.call_next(self.run_action, "app.menu")


def _describe(table: NearbyTable) -> Content:
    seats = Content.assemble(
        ("●" * table.seats, "$gold"),
        ("○" * (MAX_PLAYERS - table.seats), "$muted"),
        f" {table.seats}/{MAX_PLAYERS}",
    )
    state = (_("playing"), "$muted") if table.playing else (_("waiting"), "$good")
    columns = (
        (Content.styled(table.owner or _("(nobody yet)"), "bold"), 22),
        (seats, 11),
        (Content.styled(*state), 9),
        (Content.styled(_("password") if table.password else "", "$gold"), 10),
    )
    fitted = (part.truncate(room, ellipsis=True, pad=True) for part, room in columns)
    return Content.assemble(*fitted, (str(table.addresses[0]), "$muted"))
