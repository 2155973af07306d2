"""The winner's screen: how the game went, who lied, and the way to a rematch."""

from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from stirfry.client.model import review
from stirfry.client.text import game
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import art, ink
from stirfry.client.ui.banner import pictures
from stirfry.client.ui.chart import score_chart
from stirfry.client.ui.gathering import Gathering
from stirfry.client.ui.ink import Block, Line, gap, say
from stirfry.client.ui.page import Control
from stirfry.client.ui.seats import SEAT_INKS, short_name
from stirfry.client.ui.sheet import centred, middle, panel
from stirfry.protocol.events import Won
from stirfry.protocol.messages import Record

if TYPE_CHECKING:
    from stirfry.client.ui.stay import Stay


class Recap(Gathering):
    """It opens with no control chosen, so that a stray Enter cannot start a rematch."""

    HEADING = N_("Game over")
    KEYS = (
        (N_("R, then Enter"), N_("Start the rematch, if you own the table.")),
        ("R", N_("Say that you are ready, or ask for a seat.")),
        ("L", N_("Go to the lobby, where the seats and the rules can change.")),
        ("V", N_("Replay the game with the cards face up.")),
        ("PgUp PgDn", N_("Scroll the bluffs.")),
        ("/", N_("Chat. F4 to F9 send a taunt.")),
    )

    def __init__(self, stay: "Stay", record: Record) -> None:
        super().__init__(stay)
        self.record = record
        self._bluffs = review.bluffs(record)
        self._chart = cache(partial(score_chart, record))
        self._top = 0

    def hint(self) -> str:
        if self.owns:
            return _("For a rematch, press R and then Enter.")
        return self.waiting_line()

    def waiting_line(self) -> str:
        view = self.sitting.view
        if view.owner is None:
            return super().waiting_line()
        return _("{name} starts the rematch.").format(name=view.players[view.owner].name)

    def scroll_by(self, rows: int) -> None:
        self._top += rows

    def draw(self, width: int, height: int) -> Sequence[Line]:
        roomy = height >= 32 and width >= 110
        actions = self._actions()  # First, for Tab.
        banner = self._banner(width, roomy)
        body = min(height - len(banner) - (8 if roomy else 4), 28)
        right = max(48, width * 3 // 5)
        chart = self._chart(width - right - 4, body - 2)
        dish = self._dish(right, roomy)
        columns = ink.beside(
            panel(_("Scores, turn by turn"), chart, width - right, body),
            (*dish, *self._lies(right, body - len(dish))),
        )
        lines = [*banner, *columns, self._evening(width), actions]
        return [*lines, *self.talk(width, height - len(lines))]

    def _banner(self, width: int, roomy: bool) -> list[Line]:
        record = self.record
        if not record.winners:
            return []
        text = game.sentence(Won(record.winners), record.names, record.seat)
        for huge in (roomy, False):
            letters = art.large_type(text, "gold", huge, self.simple)
            if ink.width(letters[0]) <= width:
                break
        else:
            letters = panel("", [say(text, "gold bold")], min(ink.width(say(text)) + 4, width))
        return centred([(), *letters, ()] if roomy else letters, width)

    def _dish(self, width: int, large: bool) -> Block:
        dish = review.best_dish(self.record)
        if dish is None:
            return panel(_("Best dish"), [say(_("Nobody cooked."), "muted")], width)
        large = large and 13 * len(dish.cards) - 1 <= width - 4
        name = short_name(self.record.names[dish.seat], 16)
        title = _("Best dish: {points} points, by {name}").format(points=dish.points, name=name)
        names = (
            ink.fit(say(game.card_name(card, short=True), card), 12 if large else 8, "centre")
            for card in dish.cards
        )
        lines = [*pictures(dish.cards, large, self.simple), ink.join(names, gap(1))]
        return panel(title, centred(lines, width - 4), width)

    def _lies(self, width: int, height: int) -> Block:
        cells, rows, record = width - 4, height - 2, self.record
        lines: list[Line] = []
        column = min(max(ink.width(say(name)) for name in record.names), cells // 5) + 1
        for bluff in self._bluffs:
            name = short_name(record.names[bluff.seat], column - 1)
            text = _("said {claim}; it was {cards}").format(
                cards=game.card_names(bluff.cards), claim=game.claim_name(bluff.claim)
            )
            head = ink.fit(say(name, f"{SEAT_INKS[bluff.seat]} bold"), column)
            drew = say(_("drew {count}").format(count=bluff.drew), "gold")
            first, *rest = ink.wrap(text, cells - column - ink.width(drew) - 1)
            lines += [ink.spread(head + first, drew, cells), *(gap(column) + row for row in rest)]
        if not record.revealed:
            lines += ink.wrap(_("This table keeps other people's bluffs secret."), cells, "muted")
        elif not lines:
            lines += middle([say(_("Not one lie got through."), "muted")], cells, rows)
        self._top = max(0, min(self._top, len(lines) - rows))
        foot: Line = ()
        if len(lines) > rows:
            last = self._top + rows >= len(lines)
            turn = partial(self.scroll_by, -len(lines) if last else rows)
            label = _("Back to the first") if last else _("More")
            foot = self.button("more", label, Control(turn, hotkey="m"))
        title = _("Bluffs that got through: {count}").format(count=len(self._bluffs))
        return panel(title, lines[self._top :], width, height, foot)

    def _evening(self, width: int) -> Line:
        """Everyone who is at the table now, with their wins and whether they are ready."""
        view, room = self.sitting.view, self.sitting.room
        label = say(_(" Wins "), "muted")
        cells = (width - ink.width(label)) // max(len(view.players), 1) - 2
        parts = []
        for seat, (player, wins) in enumerate(zip(view.players, room.wins, strict=False)):
            tail = say(f" ★{wins}", "gold" if wins else "muted")
            if not player.connected:
                tail += gap(1) + say(_("away"), "bad")
            elif player.ready or player.bot:
                tail += gap(1) + say(_("✓ ready") if cells > 18 else "✓", "good bold")
            name = short_name(player.name, cells - ink.width(tail))
            parts.append(say(name, "text bold" if seat == view.seat else "text") + tail)
        return label + gap(1) + ink.join(parts, gap(2))

    def _actions(self) -> Line:
        lobby = Control(self.stay.to_lobby, _("Change the seats, the bots or the rules."), "l")
        replay = Control(self._replay, _("Replay the game with the cards face up."), "v")
        buttons = (
            self.main_button(_("Rematch"), "r"),
            self.button("lobby", _("Lobby and rules"), lobby),
            self.button("replay", _("Replay"), replay),
        )
        return gap(1) + ink.join(buttons, gap(1))

    def _replay(self) -> None:
        from stirfry.client.ui.replay import Replay

        self.app.push_screen(Replay(self.record))
