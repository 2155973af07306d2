"""How friends get to this table: the line to type, and a QR code for phones."""

from functools import lru_cache
from ipaddress import ip_address
from itertools import zip_longest

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from stirfry.client.model.keys import Key
from stirfry.client.model.table import TableModel
from stirfry.client.net.address import Address
from stirfry.client.text.i18n import _
from stirfry.client.ui.messages import Send
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Paragraph, Prose
from stirfry.protocol.messages import Configure, SwitchWeb
from stirfry.protocol.view import Room


def web_url(room: Room) -> str:
    if room.web_port is None or not room.addresses:
        return ""
    host = room.addresses[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{room.web_port}/"


def is_private(room: Room) -> bool:
    """Whether only the host's own computer can reach the table."""
    try:
        return ip_address(room.addresses[0]).is_loopback
    except (IndexError, ValueError):
        return False


def _remarks(room: Room, for_phones: bool) -> list[Paragraph]:
    """What else the host should know or tell their guests, the most important first."""
    notes = []
    if room.settings.locked:
        notes.append(Paragraph(_("Locked: nobody new can join."), "bold $gold"))
    if room.password:
        notes.append(Paragraph(_("They will need the password."), "$gold"))
    if others := ", ".join(str(Address(host, room.port)) for host in room.addresses[1:]):
        notes.append(Paragraph(_("Or try {addresses}").format(addresses=others)))
    if is_private(room):
        notes.append(Paragraph(_("That works only on the host's computer.")))
    elif "no_discovery" in room.warnings:
        notes.append(Paragraph(_("Discovery is off: give them the line.")))
    if for_phones and not is_private(room):
        notes.append(Paragraph(_("If the page does not load, turn mobile data off.")))
    return notes


class Invite(Panel):
    """The two addresses, which a press copies, and the owner's buttons for phones and the lock."""

    def __init__(self, table: TableModel) -> None:
        super().__init__(_("Friends join with"))
        self.table = table

    def compose(self) -> ComposeResult:
        about = _("Enter or a click copies this line.")
        for number, id in zip(Key.COPY.names, ("line", "url"), strict=True):
            yield KeyButton("", number, about=about, id=f"copy-{id}", classes="bare main copy")
        yield Prose(id="big-screen")
        with HorizontalGroup(classes="buttons"):
            yield KeyButton("", Key.INVITE, action="screen.code", id="code")
            yield KeyButton("", weighty=True, id="phones")
            yield KeyButton("", Key.LOCK, id="lock")
        yield Prose(id="remarks", classes="muted")

    def redraw(self, code_is_shown: bool | None = None) -> None:
        """Where the QR code shares its place with the rules, say whether it is shown now."""
        table, room, url = self.table, self.table.room, web_url(self.table.room)
        line, page, code, phones, lock = self.query(KeyButton)
        if room.addresses:
            line.relabel(f"stirfry join {Address(room.addresses[0], room.port)}")
        page.relabel(url)
        line.display, page.display = bool(room.addresses), bool(url)
        big_screen = Paragraph(f"{url}tv", "$shrimp", Content.styled(_("On a TV: "), "$muted"))
        self.query_one("#big-screen", Prose).show([big_screen] if url else [])
        for_phones = bool(url) and code_is_shown is not False
        self.query_one("#remarks", Prose).show(_remarks(room, for_phones))

        code.set_class(not url or code_is_shown is None, "-hidden")
        code.relabel(_("Rules") if code_is_shown else _("QR code"))
        code.about = _("A phone on the same Wi-Fi joins by scanning the code.")
        phones.display = table.may(SwitchWeb(not url)) and (bool(url) or not is_private(room))
        if url:
            phones.relabel(_("Turn phones off"))
            phones.about = _("Stop serving phones.")
        else:
            phones.relabel(_("Let phones join"))
            phones.about = _("Shows a QR code. Phones play in a browser, with nothing to install.")
        lock.display = table.may(Configure(locked=not room.settings.locked))
        lock.relabel(_("Unlock") if room.settings.locked else _("Lock"))
        lock.about = _("A locked table admits nobody new. Those who were here can come back.")

    def on_button_pressed(self, event: KeyButton.Pressed) -> None:
        room = self.table.room
        if event.button.has_class("copy"):
            self.app.copy_to_clipboard(str(event.button.label))
            self.notify(_("Copied, if your terminal allows it."), timeout=2)
            return
        self.screen.set_focus(None)  # A second Enter would undo it.
        if event.button.id == "lock":
            self.post_message(Send(Configure(locked=not room.settings.locked)))
        else:
            self.post_message(Send(SwitchWeb(not web_url(room))))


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
