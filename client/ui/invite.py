"""How friends get to this table: the line to type, and a QR code for phones."""

from functools import lru_cache
from ipaddress import ip_address
from itertools import groupby, zip_longest

from stirfry.client.net.address import Address
from stirfry.client.text.i18n import _
from stirfry.client.ui import ink
from stirfry.client.ui.ink import Block, Line, Span, say
from stirfry.protocol.view import Room

_BLACK, _WHITE = "#000000", "#ffffff"


def join_line(room: Room) -> str:
    return f"stirfry join {Address(room.addresses[0], room.port)}" if room.addresses else ""


def web_url(room: Room) -> str:
    if room.web_port is None or not room.addresses:
        return ""
    host = room.addresses[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{room.web_port}/"


def remarks(room: Room, cells: int) -> list[Line]:
    """What else a host should know or pass on, the most pressing first."""
    notes = []
    if room.password:
        notes.append((_("They will need the password."), "gold"))
    if others := [str(Address(host, room.port)) for host in room.addresses[1:]]:
        notes.append((_("Or try {addresses}").format(addresses=", ".join(others)), "muted"))
    if is_private(room):
        notes.append((_("That works only on the host's computer."), "muted"))
    elif "no_discovery" in room.warnings:
        notes.append((_("Discovery is off: give them the line."), "muted"))
    return [line for text, colour in notes for line in ink.wrap(text, cells, colour)]


def is_private(room: Room) -> bool:
    """Whether only the host's own computer can reach the table."""
    try:
        return ip_address(room.addresses[0]).is_loopback
    except (IndexError, ValueError):
        return False


@lru_cache(2)
def qr_code(url: str, cells: int, rows: int, colour: bool) -> Block:
    """Two modules to a cell, black on white in any theme. Empty if it cannot fit.

    Without `colour`, the light modules are the text's colour: right on a dark terminal, and
    on a light one a negative, which cameras read too.
    """
    import segno

    code = segno.make_qr(url, error="L")
    side = int(code.symbol_size(border=0)[0])
    border = min(4, (min(cells, 2 * rows) - side) // 2)
    if border < 1:
        return ()
    matrix = [list(row) for row in code.matrix_iter(border=border)]

    def cell(top: int, bottom: int) -> tuple[str, str]:
        if not colour:
            return "█▀▄ "[2 * top + bottom], "text"
        # Backgrounds wherever possible: some terminals leave gaps around block characters.
        upper, lower = (_BLACK if dark else _WHITE for dark in (top, bottom))
        return " " if top == bottom else "▄", f"{lower} on {upper}"

    return tuple(
        tuple(
            Span("".join(char for char, _ink in run), paint)
            for paint, run in groupby(map(cell, upper, lower), key=lambda pair: pair[1])
        )
        for upper, lower in zip_longest(matrix[::2], matrix[1::2], fillvalue=[0] * len(matrix))
    )


def phone_panel(url: str, cells: int, rows: int, ascii_only: bool, colour: bool) -> Block:
    code = () if ascii_only else qr_code(url, cells, rows, colour)
    if not code:
        advice = _("No QR code can be drawn here. Type this into the phone's browser:")
        code = (*ink.wrap(advice, cells - 2), say(""), *ink.wrap(url, cells - 2, "gold bold"))
    return ink.block(code, cells, rows, "centre", middle=True)
