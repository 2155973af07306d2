"""How friends get to this table: the line to type, and a QR code for phones."""

from functools import lru_cache
from itertools import zip_longest

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.net.address import Address
from stirfry.client.present import actions, invitation
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import _
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.actions import ActionRow
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.view import Room


def web_url(now: Situation) -> str:
    return f"http://{at}/" if (at := invitation.address(now)) else ""


def _remarks(room: Room, for_phones: bool) -> list[Paragraph]:
    """What else the host should know or tell their guests, the most important first."""
    notes = []
    if room.settings.locked:
        notes.append(Paragraph(_(invitation.LOCKED), "bold $gold"))
    if room.password:
        notes.append(Paragraph(_("They will need the password."), "$gold"))
    if others := ", ".join(str(Address(host, room.port)) for host in room.addresses[1:]):
        notes.append(Paragraph(_("Or try {addresses}").format(addresses=others)))
    if actions.is_private(room):
        notes.append(Paragraph(_("That works only on the host's computer.")))
    elif "no_discovery" in room.warnings:
        notes.append(Paragraph(_("Discovery is off: give them the line.")))
    if for_phones and not actions.is_private(room):
        notes.append(Paragraph(_("If the page does not load, turn mobile data off.")))
    return notes


class Invite(Panel):
    """The addresses, which a press copies, and the owner's buttons for phones and the lock.

    The lobby shows only the buttons that let more people in. The others are in the menu.
    """

    def __init__(self, table: TableModel, in_lobby: bool = False) -> None:
        super().__init__(_("Friends join with"))
        self.table, self._in_lobby = table, in_lobby
        self._lines: list[str] = []

    def compose(self) -> ComposeResult:
        about = _("Enter or a click copies this line.")
        for number in Key.COPY.names:
            yield KeyButton("", number, about=about, id=f"copy-{number}", classes="bare main copy")
        with HorizontalGroup(classes="buttons"):
            about = _("A phone on the same Wi-Fi joins by scanning the code.")
            yield KeyButton("", Key.INVITE, about=about, action="screen.code", id="code")
            yield ActionRow(classes="buttons")
        yield Prose(id="remarks", classes="muted")

    def redraw(self, code_is_shown: bool | None = None) -> None:
        """Where the QR code shares its place with the rules, say whether it is shown now."""
        now, room, url = self.table.now, self.table.room, web_url(self.table.now)
        self.display = bool(actions.invite(now))
        self._lines = [f"stirfry join {Address(host, room.port)}" for host in room.addresses[:1]]
        if url:
            named = (f"http://{at}/" for at in invitation.by_name(now)[:1])
            self._lines += url, f"{url}tv", *named
        for n, button in enumerate(self.query(".copy").results(KeyButton)):
            button.display = n < len(self._lines)
            line = self._lines[n] if button.display else ""
            button.relabel(_("On a TV: ") + line if line.endswith("/tv") else line)
        for_phones = bool(url) and code_is_shown is not False
        self.query_one("#remarks", Prose).show(_remarks(room, for_phones))

        code = self.query_one("#code", KeyButton)
        code.set_class(not url or code_is_shown is None, "-hidden")
        code.relabel(_("Rules") if code_is_shown else _("QR code"))
        phones = () if self._in_lobby and url else actions.phones(now)
        lock = () if self._in_lobby and not room.settings.locked else actions.lock(now)
        self.query_one(ActionRow).show((*phones, *lock))

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        if event.button.has_class("copy"):
            self.app.copy_to_clipboard(self._lines[int(str(event.button.id)[-1]) - 1])
            self.notify(_("Copied, if your terminal allows it."), timeout=2)


class QrCode(Widget):
    url = reactive("")

    def render(self) -> Content:
        look, (width, height) = look_of(self), self.size
        code = _qr_code(self.url, min(width, 2 * height), look.depth != "none")
        if code and not look.ascii_only:
            return code
        advice = _("No QR code can be drawn here. Type this into the phone's browser:")
        return Content.assemble(advice, "\n\n", (self.url, "bold $gold"))


@lru_cache(2)
def _qr_code(url: str, room: int, colour: bool) -> Content:
    """Two modules to a cell, black on white in any theme. Empty if it is over `room` modules.

    Without `colour`, the light modules are drawn in the text's colour. On a light terminal that
    gives a negative, which cameras read too.
    """
    import segno

    code = segno.make_qr(url, error="L")
    border = min(4, (room - int(code.symbol_size(border=0)[0])) // 2)
    if border < 1:
        return Content()
    matrix = [list(row) for row in code.matrix_iter(border=border)]

    def cell(top: int, bottom: int) -> tuple[str, str]:
        if not colour:
            return "█▀▄ "[2 * top + bottom], ""
        # Some terminals leave gaps around block characters, so use backgrounds where possible.
        upper, lower = ("#000000" if dark else "#ffffff" for dark in (top, bottom))
        return " " if top == bottom else "▄", f"{lower} on {upper}"

    rows = zip_longest(matrix[::2], matrix[1::2], fillvalue=[0] * len(matrix))
    return Content("\n").join(Content.assemble(*map(cell, *row)).simplify() for row in rows)
