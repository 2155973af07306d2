"""A row for each player: the race to the target, their cards, and what they are doing."""

from collections.abc import Sequence
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from stirfry.client.model.play import Play
from stirfry.client.model.status import advice
from stirfry.client.present.stage import aftermath
from stirfry.client.text.game import claim_name, seconds
from stirfry.client.text.i18n import _
from stirfry.client.ui.art import bar, fit
from stirfry.client.ui.theme import Look, colour_of, look_of
from stirfry.client.ui.widgets.table.drawing import Drawing, Row, boxed, rows_of
from stirfry.protocol.events import Late, Tasted
from stirfry.protocol.rules import MAX_PLAYERS
from stirfry.protocol.seats import needs
from stirfry.protocol.view import Phase

INKS = {"away": "$bad", "caught": "$bad", "stand_in": "$gold", "deciding": "$gold"}


class Seats(Drawing):
    """A hint, the coach or a notice borrows rows from the seats, and so never covers the stage."""

    def subject(self) -> object:
        play, seats = self.play, enumerate(self.play.view.players)
        fleeting = [
            (play.counted_score(n), _doing(play, n), play.speech(each.name)) for n, each in seats
        ]
        return play.presented, advice(play), fleeting

    def draw(self, cells: int, height: int) -> Sequence[Row]:
        play, inner = self.play, cells - 2 if self.has_frame else cells
        if not play.view.players or inner < 78:
            return []
        look, said, count = look_of(self), _advice(play, inner), len(play.view.players)
        if count + len(said) > MAX_PLAYERS:
            seats = _summary(play, inner, MAX_PLAYERS - len(said))
        else:
            seats = [_seat(play, seat, inner, look) for seat in range(count)]
        air = [Content()] * (MAX_PLAYERS - len(seats) - len(said))
        above = 0 if said else len(air) // 2
        rows = [[row] for row in (*air[:above], *seats, *air[above:], *said)]
        return boxed(rows, cells, height) if self.has_frame else rows


def _advice(play: Play, cells: int) -> list[Content]:
    reasons, press = advice(play)
    rows = rows_of(((reason, "bold") for reason in reasons), cells - 4)
    if press:
        rows.append(Content.styled(press, "$shrimp bold"))
    edge = Content.styled(" ▌ ", "$shrimp")
    return [fit(edge + row, cells).stylize_before("on $card") for row in rows[: MAX_PLAYERS - 1]]


def _summary(play: Play, cells: int, height: int) -> list[Content]:
    """The seats without their bars, side by side in as few columns as this height allows."""
    view, parts = play.view, []
    columns = ceil(len(view.players) / height)
    for seat, player in enumerate(view.players):
        figures = Content.assemble(
            (f" {player.score} ", "$gold bold"), ("▮", "$back"), (f"{player.cards} ", "$muted")
        )
        if columns < MAX_PLAYERS:
            figures += Content.styled(*_wins(play, seat))
        name = play.name(seat, cells // columns - figures.cell_length - 1)
        who = (f">{name}", "$flame bold") if seat == view.active else f" {name}"
        parts.append(fit(Content.assemble(who, figures), cells // columns))
    return [Content.assemble(*parts[n : n + columns]) for n in range(0, len(parts), columns)]


def _wins(play: Play, seat: int) -> tuple[str, str]:
    stars = play.game.seats[seat].stars
    return stars and f"{stars} ", "$gold bold"


def _seat(play: Play, seat: int, cells: int, look: Look) -> Content:
    view, player = play.view, play.view.players[seat]
    # With only 16 colours, a seat's colour could be too dim to read.
    colour = colour_of(play.game.seats[seat].colour) if look.depth == "full" else "$text"
    active = seat == view.active or seat in view.winners
    score = play.counted_score(seat) if look.motion else player.score
    figure, wins, short = (
        f" {score:>{len(str(view.target))}} ",
        _wins(play, seat),
        needs(view, seat),
    )
    tag = _("you") if seat == view.seat else _("bot") if player.bot and player.connected else ""
    tag = f" ({tag})" if tag else ""
    name_cells = 15 + max(0, cells - 80) // 3
    name = play.name(seat, name_cells - cell_len(tag))
    row = Content.assemble(
        ("> " if active else "  ", "$flame bold"),
        fit(Content.assemble((name, f"{colour} bold"), (tag, "$muted")), name_cells + 1),
        wins,
        bar(score / view.target, cells - name_cells - len(wins[0]) - len(figure) - 46, colour),
        (figure, "bold"),
        fit(Content.styled(_("needs {points}").format(points=short) if short else "", "$gold"), 10),
        ("▮" * min(player.cards, 12), "$back"),
        (f" {player.cards} " if player.cards else "- ", "$muted"),
        (_("draws +{count}").format(count=player.bonus) if player.bonus else "", "$good"),
    )
    end = Content.styled(*_doing(play, seat))
    if speech := play.speech(player.name):
        bubble = Content(f" {speech}").truncate(39, ellipsis=True).pad_right(1)
        end = Content.assemble(("◀", colour), bubble.stylize(f"{colour} on $ground bold reverse"))
    row = fit(row, cells).truncate(cells - end.cell_length - 2) + end.pad(1, 1)
    return row.stylize_before("on $card") if active else row


def _doing(play: Play, seat: int) -> tuple[str, str]:
    view, player, shown = play.view, play.view.players[seat], play.game.seats[seat]
    if not play.table.online:
        return "", ""
    if seat in view.winners:
        return _("winner"), "$gold bold"
    if player.grace_ms is not None and not view.pause:
        return _("away, {seconds} s").format(seconds=ceil(play.left(player.grace_ms))), "$bad"
    if player.connected:
        if view.window and seat == view.active:
            return _("claims {claim}").format(claim=claim_name(view.window.claim)), "$flame bold"
        if part := _part_in(play, seat):
            return part
        if seat == view.active == view.seat:
            return _("your turn"), "$flame bold"
        if seat == view.active and view.phase is Phase.PUT_BACK:
            return _("keeping three"), "$flame"
        if seat == view.active and not view.caught:
            return _("at the wok"), "$flame"
    if shown.state:
        return shown.status, INKS.get(shown.state, "$muted")
    follows = view.active is not None and seat == (view.active + 1) % len(view.players)
    return _("next") if follows else "", "$muted"


def _part_in(play: Play, seat: int) -> tuple[str, str] | None:
    """What this seat had to do with the verdict that is on the stage."""
    log, moment = play.situation.log, play.stage.moment
    if moment is None or not isinstance(tasted := log[moment.id], Tasted):
        return None
    if seat == tasted.seat:
        return (_("tasted, wrong"), "$bad") if tasted.honest else (_("tasted, right"), "$good")
    if seat == tasted.chef:
        return (_("honest"), "$good") if tasted.honest else (_("caught"), "$bad")
    for late in aftermath(log, moment.id):
        if isinstance(late, Late) and late.seat == seat:
            return _("{seconds} s late").format(seconds=seconds(late.ms)), "$muted"
    return None
