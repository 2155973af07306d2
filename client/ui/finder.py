"""Choosing a table: those nearby, recent ones, or an address."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from stirfry.client.net.address import Address, parse_address
from stirfry.client.net.discovery import DiscoveryOff, NearbyTable, browse
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import ink
from stirfry.client.ui.ink import Line, gap, say
from stirfry.client.ui.joining import Joining
from stirfry.client.ui.page import FIELD, Control, Field, Page
from stirfry.client.ui.sheet import middle, panel
from stirfry.protocol.rules import MAX_PLAYERS

WIDTH = 78


class Finder(Page):
    """`back` returns to the menu, if that is where the player came from."""

    HEADING = N_("Join a table")

    def __init__(
        self, joining: Joining, back: Callable[[], object] | None, typed: str = ""
    ) -> None:
        self._address = Field(typed)
        super().__init__(FIELD, self._address)
        self._joining, self._back = joining, back
        self._nearby: list[NearbyTable] | None = []  # None: discovery is off.
        self._trouble = joining.app.failure

    def on_mount(self) -> None:
        self.run_worker(self._browse())

    async def _browse(self) -> None:
        try:
            await browse(self._found)
        except DiscoveryOff:
            self._nearby = None
            self.redraw()

    def _found(self, tables: list[NearbyTable]) -> None:
        self._nearby = tables
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        cells = WIDTH - 4
        about = _("Type the address on the host's screen, or press Down to choose a table.")
        label = say("stirfry join ", "muted")
        join = ink.width(say(_("Join"))) + 2
        entry = label + self.field_place(cells - ink.width(label) - join - 1, about) + gap(1)
        entry += self.button("join", _("Join"), Control(self.on_input_submitted))
        trouble = ink.wrap(self._trouble, cells, "bad bold") if self._trouble else ()
        top = panel(_("Address"), [entry, *trouble], WIDTH)
        hosts = self.frame.prefs.recent_hosts
        rows = max(min(height - len(top) - len(hosts) - 5, 12), 1)
        lines = [*top, *panel(_("Tables nearby"), self._tables(cells, rows), WIDTH)]
        if hosts:
            recent = [
                self.control(f"host {h}", ink.fit(say(h), cells), Control(partial(self._type, h)))
                for h in hosts
            ]
            lines += panel(_("Recent hosts"), recent, WIDTH)
        if self._back:
            lines.append(
                ink.fit(gap(2) + self.button("back", _("Back"), Control(self.back)), WIDTH)
            )
        return middle([(), *lines][-height:], width, min(height, len(lines) + 1))

    def _tables(self, cells: int, rows: int) -> Sequence[Line]:
        if self._nearby is None:
            return ink.wrap(str(DiscoveryOff()), cells, "muted")
        if not self._nearby:
            text = _("Looking… A table shows up here when someone on this Wi-Fi runs stirfry host.")
            return ink.wrap(text, cells, "muted")
        keys = [f"table {table.id}" for table in self._nearby]
        place = keys.index(self.cursor) if self.cursor in keys else 0
        top = max(0, min(place - rows // 2, len(keys) - rows))
        about = _("Press Enter, or click, to join this table.")
        return [
            self.control(key, _describe(table, cells), Control(partial(self._join, table), about))
            for key, table in list(zip(keys, self._nearby, strict=True))[top : top + rows]
        ]

    def on_input_submitted(self) -> None:
        if not self._address.value.strip() and self._nearby:
            self.choose(f"table {self._nearby[0].id}")
        else:
            self._type(self._address.value)

    def _type(self, text: str) -> None:
        try:
            self._join(parse_address(text))
        except ValueError as mistake:
            self._trouble = str(mistake)
            self.redraw()

    def _join(self, place: Address | NearbyTable) -> None:
        app, typed = self._joining.app, self._address.value
        if app.stay is None:
            again = partial(Finder, self._joining, self._back, typed)
            replace(self._joining, back=lambda: app.show(again())).join(place)

    def back(self) -> None:
        if self._joining.app.stay is None:
            (self._back or self.app.exit)()


def _describe(table: NearbyTable, cells: int) -> Line:
    seats = say("●" * table.seats, "gold") + say("○" * (MAX_PLAYERS - table.seats), "muted")
    columns = (
        (say(table.owner or _("(nobody yet)"), "text bold"), 22),
        (seats + say(f" {table.seats}/{MAX_PLAYERS}"), 11),
        (say(_("playing"), "muted") if table.playing else say(_("waiting"), "good"), 9),
        (say(_("password"), "gold") if table.password else (), 10),
    )
    line = sum((ink.fit(part, room) for part, room in columns), ())
    return ink.fit(line + say(str(table.addresses[0]), "muted"), cells)
