"""How friends get to this table: the line to type, and a QR code for phones."""

from functools import lru_cache
from ipaddress import ip_address
from itertools import zip_longest

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from stirfry.client.model.table import TableModel
from stirfry.client.net.address import Address
from stirfry.client.text.i18n import _
from stirfry.client.ui.messages import Send
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.messages import SwitchWeb
from stirfry.protocol.view import Room


def web_url(room: Room) -> str:
    if room.web_port is None or not room.addresses:
        return ""
    host = room.addresses[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{room.web_port}/"


def _is_private(room: Room) -> bool:
    """Whether only the host's own computer can reach the table."""
    try:
        return ip_address(room.addresses[0]).is_loopback
    except (IndexError, ValueError):
        return False


def _remarks(room: Room) -> list[Paragraph]:
    """What else a host should know or pass on, the most pressing first."""
    notes = []
    if room.password:
        notes.append(Paragraph(_("They will need the password."), "$gold"))
    if others := ", ".join(str(Address(host, room.port)) for host in room.addresses[1:]):
        notes.append(Paragraph(_("Or try {addresses}").format(addresses=others)))
    if _is_private(room):
        notes.append(Paragraph(_("That works only on the host's computer.")))
    elif "no_discovery" in room.warnings:
        notes.append(Paragraph(_("Discovery is off: give them the line.")))
    return notes


class Invite(Panel):
    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Friends join with"))
        self.table = table

    def compose(self) -> ComposeResult:
        yield KeyButton(
            "", about=_("Enter or a click copies this line."), id="copy", classes="bare main"
        )
        yield Prose(id="urls")
        with HorizontalGroup(classes="buttons"):
            yield KeyButton("", "p", action="screen.phones", id="phones")
            about = _("Stop serving phones.")
            yield KeyButton(_("Turn phones off"), about=about, id="phones-off")
        yield Prose(id="remarks", classes="muted")

    def redraw(self, code_is_shown: bool) -> None:
        room, owns = self.table.room, self.table.owns
        url = web_url(room)
        line = f"stirfry join {Address(room.addresses[0], room.port)}" if room.addresses else ""
        self.query_one("#copy", KeyButton).relabel(line)
        big_screen = Paragraph(f"{url}tv", "$shrimp", Content.styled(_("On a TV: "), "$muted"))
        urls = [Paragraph(url, "bold $shrimp"), big_screen]
        self.query_one("#urls", Prose).show(urls if url else [])
        self.query_one("#remarks", Prose).show(_remarks(room))
        phones = self.query_one("#phones", KeyButton)
        phones.set_class(not url and (_is_private(room) or not owns), "-hidden")
        if url:
            phones.relabel(_("Show the rules") if code_is_shown else _("Show the QR code"))
            phones.about = _("A phone on the same Wi-Fi joins by scanning the code.")
        else:
            phones.relabel(_("Let phones join"))
            phones.about = _("Shows a QR code. Phones play in a browser, with nothing to install.")
        self.query_one("#phones-off").display = owns and bool(url)

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        if event.button.id == "copy":
            self.app.copy_to_clipboard(str(event.button.label))
            self.notify(_("Copied, if your terminal allows it."), timeout=2)
        else:
            self.post_message(Send(SwitchWeb(False)))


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

    Without `colour`, the light modules are the text's colour: right on a dark terminal, and
    on a light one a negative, which cameras read too.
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
        # Backgrounds wherever possible: some terminals leave gaps around block characters.
        upper, lower = ("#000000" if dark else "#ffffff" for dark in (top, bottom))
        return " " if top == bottom else "▄", f"{lower} on {upper}"

    rows = zip_longest(matrix[::2], matrix[1::2], fillvalue=[0] * len(matrix))
    return Content("\n").join(Content.assemble(*map(cell, *row)).simplify() for row in rows)
