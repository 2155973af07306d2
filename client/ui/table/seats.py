"""A row for each player: the race to the target, their cards, and what they are doing."""

import re
from functools import lru_cache
from math import ceil

from rich.cells import cell_len

from stirfry.client.text.game import claim_name, seconds
from stirfry.client.text.i18n import _
from stirfry.client.ui.ink import Block, Line, cut, fit, gap, join, on, say, spread
from stirfry.client.ui.table.layout import Look
from stirfry.client.ui.table.stage import Reveal
from stirfry.client.ui.table.state import COUNT, TableState
from stirfry.protocol.rules import BEST_DISH, may_taste
from stirfry.protocol.view import Phase


def short_name(name: str, cells: int) -> str:
    """Cut a name to fit, keeping the number that tells twins apart."""
    if cell_len(name) > cells and (twin := re.fullmatch(r"(.+)( \d{1,3})", name)):
        return cut(twin[1], cells - len(twin[2])) + twin[2]
    return cut(name, cells)


def bar(share: float, cells: int, ink: str) -> Line:
    """Filled and empty parts differ in weight too, so a bar reads without colour."""
    full = min(cells, ceil(share * cells)) if share >= 1 else min(cells - 1, ceil(share * cells))
    return say("━" * full, f"{ink} bold") + say("─" * (cells - full), "line")


def seat_rows(state: TableState, cells: int, look: Look) -> Block:
    return tuple(_row(state, seat, cells, look) for seat in range(len(state.view.players)))


def summary(state: TableState, cells: int) -> Line:
    """Every seat in one row, for when advice needs the others."""
    players = state.view.players
    each = cells // len(players)
    line: Line = ()
    for seat, player in enumerate(players):
        figures = say(f" {player.score} ", "gold bold") + say("▮", "back")
        figures += say(str(player.cards), "muted")
        ink = "flame bold" if seat == state.view.active else "text"
        name = short_name(player.name, each - len(str(player.score)) - 6)
        line += fit(say((">" if seat == state.view.active else " ") + name, ink) + figures, each)
    return fit(line, cells)


def _row(state: TableState, seat: int, cells: int, look: Look) -> Line:
    view, player = state.view, state.view.players[seat]
    score = player.score
    progress = (state.now - state.scored_at) / COUNT
    if look.motion and progress < 1 and seat < len(state.old_scores):
        old = state.old_scores[seat]
        score = old + round((score - old) * progress)
    tag = _("you") if seat == view.seat else _("bot") if player.bot and player.connected else ""
    short = view.target - player.score
    return _draw(
        cells,
        player.name,
        tag,
        seat == view.active or seat in view.winners,
        score,
        view.target,
        _("needs {points}").format(points=short) if 0 < short <= BEST_DISH and view.playing else "",
        player.cards,
        _("draws +{count}").format(count=player.bonus) if player.bonus else "",
        _doing(state, seat),
    )


@lru_cache(64)
def _draw(
    cells: int,
    name: str,
    tag: str,
    active: bool,
    score: int,
    target: int,
    needs: str,
    cards: int,
    bonus: str,
    doing: tuple[str, str],
) -> Line:
    name_cells = 15 + (cells - 80) // 3
    tag = f" ({tag})" if tag else ""
    who = say(short_name(name, name_cells - cell_len(tag)), "flame bold" if active else "bold")
    figure = f" {score:>{len(str(target))}} "
    held = say("▮" * min(cards, 12), "back") + say(f" {cards}" if cards else "-", "muted")
    row = (
        say("> " if active else "  ", "flame bold")
        + fit(who + say(tag, "muted"), name_cells + 1)
        + bar(score / target, cells - name_cells - len(figure) - 46, "flame" if active else "gold")
        + say(figure, "bold")
        + fit(say(needs, "gold"), 10)
        + fit(join([held, say(bonus, "good")], gap(1)), 15)
    )
    row = spread(row, fit(say(*doing), 17, "right") + gap(1), cells)
    return on(row, "card") if active else row


def _doing(state: TableState, seat: int) -> tuple[str, str]:
    view, player, scene = state.view, state.view.players[seat], state.stage.scene
    if seat in view.winners:
        return _("winner"), "gold bold"
    if not player.connected:
        if player.grace_ms is not None and not view.pause:
            return _("away, {seconds} s").format(seconds=ceil(state.left(player.grace_ms))), "bad"
        return (_("bot stands in"), "gold") if player.bot else (_("away"), "bad")
    if window := view.window:
        if seat == view.active:
            return _("claims {claim}").format(claim=claim_name(window.claim)), "flame bold"
        if seat in window.waiting:
            return _("deciding"), "gold"
        if not may_taste(player.cards, player.score):
            return _("can't taste"), "muted"
        return _("keeps passing") if player.passing else _("passed"), "muted"
    if isinstance(scene, Reveal):
        tasted = scene.tasted
        if seat == tasted.seat:
            return (_("tasted, wrong"), "bad") if tasted.honest else (_("tasted, right"), "good")
        if seat == tasted.chef:
            return (_("honest"), "good") if tasted.honest else (_("caught"), "bad")
        for late in scene.late:
            if late.seat == seat:
                return _("{seconds} s late").format(seconds=seconds(late.ms)), "muted"
    if seat == view.active:
        if seat == view.seat:
            return _("your turn"), "flame bold"
        return _("keeping three") if view.phase is Phase.PUT_BACK else _("at the wok"), "flame"
    if player.passing:
        return _("keeps passing"), "muted"
    follows = view.active is not None and seat == (view.active + 1) % len(view.players)
    return _("next") if follows else "", "muted"
