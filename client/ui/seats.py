"""The lobby's seats: who sits where, who starts, and who is waiting for a place."""

from functools import partial

from stirfry.client.text.game import listed
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import ink
from stirfry.client.ui.dialog import Answer, Dialog
from stirfry.client.ui.gathering import Gathering
from stirfry.client.ui.ink import Line, gap, say
from stirfry.client.ui.page import Control
from stirfry.protocol.messages import AddBot, Configure, Kick, MoveSeat
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.view import Level, Player

LEVELS: dict[Level, tuple[str, str]] = {
    "easy": (N_("easy"), N_("Adds a bot that plays plainly and forgives a beginner.")),
    "normal": (N_("normal"), N_("Adds a bot that bluffs and tastes like a regular.")),
    "hard": (N_("hard"), N_("Adds a bot that learns your habits and plays to win.")),
}
SEAT_INKS = ("chicken", "shrimp", "good", "mushrooms", "soy")


def short_name(name: str, cells: int) -> str:
    """A name cut to fit, that keeps the number which tells twins apart."""
    stem, _space, number = name.rpartition(" ")
    if stem and number.isdecimal() and len(number) < 3:
        return f"{ink.cut(stem, cells - len(number) - 1)} {number}"
    return ink.cut(name, cells)


def seats(page: Gathering, cells: int, rows: int) -> list[Line]:
    """Free seats are shown as far as `rows` allows."""
    view = page.sitting.view
    lines = [_seat(page, seat, player, cells) for seat, player in enumerate(view.players)]
    free = range(len(lines), MAX_PLAYERS)
    below: list[Line] = []
    if page.owns and free:
        buttons = (
            page.button(level, _(name), Control(partial(page.send, AddBot(level)), _(about)))
            for level, (name, about) in LEVELS.items()
        )
        below.append(ink.spread(say(_("Add a bot")), ink.join(buttons, gap(1)), cells))
    below += [_first(page, cells), *_gallery(page, cells)]
    shown = free[: max(rows - len(lines) - len(below), 0)]
    return lines + [say(f"{seat + 1} " + _("free"), "muted") for seat in shown] + below


def _seat(page: Gathering, seat: int, player: Player, cells: int) -> Line:
    view, room = page.sitting.view, page.sitting.room
    if not player.connected:
        state = say(_("away"), "bad")
    elif player.bot:
        level = _(LEVELS[player.bot][0]) if player.bot in LEVELS else player.bot
        state = say(_("{level} bot").format(level=level), "muted")
    elif seat == view.owner:
        state = say(_("owner"), "gold")
    else:
        state = say(_("✓ ready"), "good bold") if player.ready else ()
    wins = room.wins[seat] if seat < len(room.wins) else 0
    tail = ink.join([state, say(f"★{wins}", "gold") if wins else ()], gap(1))
    if page.owns:
        tail += gap(1) + _tools(page, seat, player)
    you = say(_(" (you)"), "muted") if seat == view.seat else ()
    name = short_name(player.name, cells - ink.width(tail + you) - 3)
    head = say(f"{seat + 1} ", "muted") + say(name, f"{SEAT_INKS[seat]} bold") + you
    return ink.spread(head, tail, cells)


def _tools(page: Gathering, seat: int, player: Player) -> Line:
    view, name = page.sitting.view, player.name
    last = len(view.players) - 1
    tools = (
        ("↑", seat > 0, MoveSeat(name, max(seat - 1, 0)), _("Move {name} up a seat.")),
        ("↓", seat < last, MoveSeat(name, min(seat + 1, last)), _("Move {name} down a seat.")),
    )
    line: Line = ()
    for mark, possible, request, about in tools:
        control = Control(partial(page.send, request), about.format(name=name))
        line += (
            page.control(f"{mark} {name}", say(f" {mark} ", "muted"), control)
            if possible
            else gap(3)
        )
    if seat == view.seat:
        return line + gap(3)
    return line + _kick(page, name, ask=not player.bot)


def _kick(page: Gathering, name: str, ask: bool) -> Line:
    remove = partial(_ask_to_kick, page, name) if ask else partial(page.send, Kick(name))
    control = Control(remove, _("Remove {name} from the table.").format(name=name))
    return page.control(f"kick {name}", say(" × ", "bad"), control)


def _ask_to_kick(page: Gathering, name: str) -> None:
    text = N_("Remove {name} from the table?")
    answers: list[Answer] = [(N_("Remove"), partial(page.send, Kick(name))), (N_("Cancel"), None)]
    page.app.push_screen(
        Dialog(N_("Remove"), lambda: _(text).format(name=name), answers, chosen=-1)
    )


def _first(page: Gathering, cells: int) -> Line:
    view, room = page.sitting.view, page.sitting.room
    names = ["", *(player.name for player in view.players)]
    place = room.first + 1 if room.first is not None and room.first + 1 < len(names) else 0
    played = page.sitting.record is not None or any(room.wins)
    label = _("Goes first") if played else _("Who ate stir fry last?")
    value = short_name(names[place], cells - ink.width(say(label)) - 5) or _("at random")
    if not page.owns:
        return ink.spread(say(label), say(value, "gold bold"), cells)

    def step(by: int) -> None:
        page.send(Configure(first=names[(place + by) % len(names)]))

    about = _("They go first. In a rematch, the next seat does.")
    return page.dial("first", label, value, cells, step, about)


def _gallery(page: Gathering, cells: int) -> list[Line]:
    room = page.sitting.room
    if not room.watching:
        return []
    text = _("{count} watching").format(count=room.watching)
    if room.queue:
        text = _("{count} watching; next to sit: {names}")
        text = text.format(count=room.watching, names=listed(room.queue))
    lines = [say(ink.cut(text, cells), "muted")]
    if page.owns:
        names: Line = ()
        for name in room.watchers:
            entry = say(short_name(name, 10)) + _kick(page, name, ask=True)
            if ink.width(names + entry) <= cells:
                names += entry
        lines.append(names)
    return lines
