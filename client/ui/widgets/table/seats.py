"""A row for each player: the race to the target, their cards, and what they are doing."""

from math import ceil

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from stirfry.client.model import status
from stirfry.client.model.play import Play
from stirfry.client.model.stage import Reveal
from stirfry.client.text.game import claim_name, seconds
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.client.ui.art import bar, fit
from stirfry.client.ui.theme import SEAT_COLOURS, Look, look_of
from stirfry.client.ui.widgets.controls import Caption
from stirfry.client.ui.widgets.table.drawing import rows_of
from stirfry.protocol.rules import BEST_DISH, MAX_PLAYERS, may_taste
from stirfry.protocol.view import Phase


class Seats(Vertical):
    """A hint or the coach borrows rows from the seats, and so never covers the stage."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self._rows = [Caption() for _seat in range(MAX_PLAYERS)]

    def compose(self) -> ComposeResult:
        yield from self._rows

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        play, cells = self.play, self.size.width
        if not cells or not play.view.players:
            return
        look, advice = look_of(self), _advice(play, cells)
        seats = [_seat(play, seat, cells, look) for seat in range(len(play.view.players))]
        if len(seats) + len(advice) > MAX_PLAYERS:
            seats = [_summary(play, cells)]
        air = [Content()] * (MAX_PLAYERS - len(seats) - len(advice))
        above = 0 if advice else len(air) // 2
        shown = (*air[:above], *seats, *air[above:], *advice)
        for row, text in zip(self._rows, shown, strict=True):
            row.show(text)


def _advice(play: Play, cells: int) -> list[Content]:
    reasons, press = status.advice(play)
    rows = rows_of(((reason, "bold") for reason in reasons), cells - 4)
    rows += [Content.styled(press, "$shrimp bold")] * bool(press)
    edge = Content.styled(" ▌ ", "$shrimp")
    return [fit(edge + row, cells).stylize_before("on $card") for row in rows[: MAX_PLAYERS - 1]]


def _summary(play: Play, cells: int) -> Content:
    """Every seat in one row."""
    each, parts = cells // len(play.view.players), []
    for seat, player in enumerate(play.view.players):
        name = short_name(player.name, each - len(str(player.score)) - 6)
        part = Content.assemble(
            (f">{name}", "$flame bold") if seat == play.view.active else f" {name}",
            (f" {player.score} ", "$gold bold"),
            ("▮", "$back"),
            (str(player.cards), "$muted"),
        )
        parts.append(fit(part, each))
    return Content.assemble(*parts)


def _seat(play: Play, seat: int, cells: int, look: Look) -> Content:
    view, player = play.view, play.view.players[seat]
    colour = f"${SEAT_COLOURS[seat]}" if look.depth == "full" else "$text"  # Blue would be too dim.
    active = seat == view.active or seat in view.winners
    score = play.counted_score(seat) if look.motion else player.score
    figure = f" {score:>{len(str(view.target))}} "
    tag = _("you") if seat == view.seat else _("bot") if player.bot and player.connected else ""
    tag = f" ({tag})" if tag else ""
    name_cells = 15 + max(0, cells - 80) // 3
    name = short_name(player.name, name_cells - cell_len(tag))
    short = view.target - player.score
    needs = _("needs {points}").format(points=short) * (0 < short <= BEST_DISH and view.playing)
    held = Content.assemble(
        ("▮" * min(player.cards, 12), "$back"),
        (f" {player.cards} " if player.cards else "- ", "$muted"),
        (_("draws +{count}").format(count=player.bonus) * bool(player.bonus), "$good"),
    )
    row = Content.assemble(
        ("> " if active else "  ", "$flame bold"),
        fit(Content.assemble((name, f"{colour} bold"), (tag, "$muted")), name_cells + 1),
        bar(score / view.target, cells - name_cells - len(figure) - 46, colour),
        (figure, "bold"),
        fit(Content.styled(needs, "$gold"), 10),
        held.rstrip(),
    )
    end = Content.styled(*_doing(play, seat))
    if speech := play.speech(player.name):
        bubble = Content(f" {speech}").truncate(39, ellipsis=True).pad_right(1)
        end = Content.assemble(("◀", colour), bubble.stylize(f"{colour} on $ground bold reverse"))
    row = fit(row, cells).truncate(cells - end.cell_length - 2) + end.pad(1, 1)
    return row.stylize_before("on $card") if active else row


def _doing(play: Play, seat: int) -> tuple[str, str]:
    view, player, scene = play.view, play.view.players[seat], play.stage.scene
    if not play.table.online:
        return "", ""
    if seat in view.winners:
        return _("winner"), "$gold bold"
    if not player.connected:
        if player.grace_ms is not None and not view.pause:
            return _("away, {seconds} s").format(seconds=ceil(play.left(player.grace_ms))), "$bad"
        return (_("bot stands in"), "$gold") if player.bot else (_("away"), "$bad")
    if window := view.window:
        if seat == view.active:
            return _("claims {claim}").format(claim=claim_name(window.claim)), "$flame bold"
        if seat in window.waiting:
            return _("deciding"), "$gold"
        if not may_taste(player.cards, player.score):
            return _("can't taste"), "$muted"
        return _("keeps passing") if player.passing else _("passed"), "$muted"
    if isinstance(scene, Reveal):
        tasted = scene.tasted
        if seat == tasted.seat:
            return (_("tasted, wrong"), "$bad") if tasted.honest else (_("tasted, right"), "$good")
        if seat == tasted.chef:
            return (_("honest"), "$good") if tasted.honest else (_("caught"), "$bad")
        for late in scene.late:
            if late.seat == seat:
                return _("{seconds} s late").format(seconds=seconds(late.ms)), "$muted"
    if seat == view.active:
        if seat == view.seat:
            return _("your turn"), "$flame bold"
        return _("keeping three") if view.phase is Phase.PUT_BACK else _("at the wok"), "$flame"
    if player.passing:
        return _("keeps passing"), "$muted"
    if player.leaving:
        return _("last game"), "$muted"
    follows = view.active is not None and seat == (view.active + 1) % len(view.players)
    return _("next") if follows else "", "$muted"
