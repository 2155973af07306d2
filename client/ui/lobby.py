"""Where people gather before a game."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import GIST
from stirfry.client.ui import ink, invite
from stirfry.client.ui.dialog import NameDialog
from stirfry.client.ui.gathering import START, Gathering
from stirfry.client.ui.house_rules import house_rules
from stirfry.client.ui.ink import Block, Line, gap, say
from stirfry.client.ui.page import Control
from stirfry.client.ui.seats import seats, short_name
from stirfry.client.ui.sheet import centred, panel
from stirfry.protocol.messages import SwitchWeb
from stirfry.protocol.view import Phase

if TYPE_CHECKING:
    from stirfry.client.ui.stay import Stay

BODY = 17  # Rows: what a QR code needs.
SIDE = 35


class Lobby(Gathering):
    HEADING = N_("Lobby")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+t,f2", "try_taste", priority=True)]
    KEYS = (
        (N_("S, then Enter"), N_("Start the game, if you own the table.")),
        ("R", N_("Say that you are ready, or ask for a seat.")),
        ("P", N_("Show or hide the QR code for phones.")),
        ("Ctrl+T F2", N_("Try the key that tastes a discard.")),
        ("/", N_("Chat. F4 to F9 send a taunt.")),
    )

    def __init__(self, stay: "Stay", first: bool) -> None:
        super().__init__(stay)
        if first:  # Later, an Enter meant for the screen before must not deal.
            self.cursor = START if self.owns else "ready"
        self._tasted = False
        self._show_code: bool | None = None  # Until chosen, only whoever invites people sees it.
        self._first = first

    def on_mount(self) -> None:
        if self._first:
            self.call_after_refresh(self.set_timer, 0.1, self.stay.prepare_table)

    def hint(self) -> str:
        return _("To start, press S and then Enter.") if self.owns else self.waiting_line()

    def action_try_taste(self) -> None:
        self._tasted = True
        self.tell(_("That's the one! In a game, it calls the discard on the table a lie."))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        url = invite.web_url(self.sitting.room)
        wide = width >= 44 + 2 * SIDE
        inviting = self.owns or self.sitting.hosting
        coded = bool(url) and (wide or (inviting if self._show_code is None else self._show_code))
        side = SIDE if coded and wide else max(SIDE, width * 2 // 5)
        left = width - side - SIDE * (coded and wide)

        actions = self._actions(width)  # First, for Tab.
        columns = [self._people(left, url, coded, wide)]
        if wide or not coded:
            columns.append(panel(_("Rules of this table"), house_rules(self, side - 4), side, BODY))
        if coded:
            colour = self.sheet.depth != "none"
            cells = SIDE if wide else side
            columns.append(invite.phone_panel(url, cells, BODY, self.frame.ascii_only, colour))
        lines = [*self._banner(width, height - BODY - 8), *ink.beside(*columns), actions]
        advice = ""
        if self.stay.name_is_guessed and self._can_rename:
            advice = _("You are here as {name}. To change that name, press N and then Enter.")
            advice = advice.format(name=short_name(self.sitting.room.you, 14))
        return [*lines, *self.talk(width, height - len(lines), advice)]

    @property
    def _can_rename(self) -> bool:
        """Renaming is rejoining, which would cost an owner the table, and anyone their wins."""
        view = self.sitting.view
        leads = self.owns and len(view.players) > 1
        return bool(self.stay.rename) and view.phase is Phase.LOBBY and not leads

    def _banner(self, width: int, spare: int) -> list[Line]:
        if spare < 6:
            return []
        from stirfry.client.ui.banner import ingredients

        pictures = ingredients(width, spare - 3, self.simple)
        return [(), *centred([*pictures, say(_(GIST), "muted")], width), ()]

    def _people(self, width: int, url: str, coded: bool, wide: bool) -> Block:
        cells, room = width - 4, self.sitting.room
        command = invite.join_line(room)
        copy = Control(partial(self._copy, command), _("Enter or a click copies this line."))
        lines = [
            self.control(f"copy {row}", line, copy)
            for row, line in enumerate(ink.wrap(command, cells, "flame bold"))
        ]
        if url:
            lines += ink.wrap(url, cells, "shrimp bold")
        if phones := self._phones(url, coded, wide):
            lines.append(phones)
        lines += invite.remarks(room, cells)
        places = seats(self, cells, rows=BODY - len(lines) - 4)
        rows = min(max(len(lines), 3), BODY - len(places) - 4) + 2
        return (
            *panel(_("Friends join with"), lines, width, rows),
            *panel(_("Seats"), places, width, BODY - rows),
        )

    def _phones(self, url: str, coded: bool, wide: bool) -> Line:
        buttons = []
        if url and not wide:
            label = _("Show the rules") if coded else _("Show the QR code")
            about = _("A phone on the same Wi-Fi joins by scanning the code.")
            flip = Control(lambda: setattr(self, "_show_code", not coded), about, "p")
            buttons.append(self.button("phones", label, flip))
        if self.owns and url:
            off = Control(partial(self.send, SwitchWeb(False)), _("Stop serving phones."))
            buttons.append(self.button("phones off", _("Turn phones off"), off))
        elif self.owns and not invite.is_private(self.sitting.room):
            about = _("Shows a QR code. Phones play in a browser, with nothing to install.")
            on = Control(self._phones_on, about, "p")
            buttons.append(self.button("phones", _("Let phones join"), on))
        return ink.join(buttons, gap(1))

    def _actions(self, width: int) -> Line:
        buttons = [self.main_button(_("Start the game"), "s")]
        if self._can_rename:
            rename = Control(self._rename, _("You rejoin under the new name."), "n", weighty=True)
            buttons.append(self.button("rename", _("Rename"), rename))
        if self.sitting.record:
            buttons.append(self.button("recap", _("Last game"), Control(self.stay.to_recap)))
        buttons.append(self.button("settings", _("Settings"), Control(self._settings)))
        if self._tasted:
            taste = say(_("✓ Ctrl+T tastes"), "good bold")
        else:
            taste = say(_("Try the taste key: "), "muted") + say("Ctrl+T", "gold bold")
        row = gap(1) + ink.join(buttons, gap(1))
        fits = ink.width(row + taste) < width - 1
        return ink.spread(row, taste + gap(1) if fits else (), width)

    def _phones_on(self) -> None:
        self._show_code = True
        self.send(SwitchWeb(True))

    def _copy(self, command: str) -> None:
        self.app.copy_to_clipboard(command)
        self.tell(_("Copied, if your terminal allows it."))

    def _rename(self) -> None:
        if self.stay.rename:
            self.app.push_screen(NameDialog(self.sitting.room.you, self.stay.rename))

    def _settings(self) -> None:
        from stirfry.client.ui.preferences import SettingsPage

        self.app.push_screen(SettingsPage())
