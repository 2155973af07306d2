"""The app: it owns the connection to a table, and shows the screen that the table calls for.

Screens are imported when they are first shown, which keeps the start short.
"""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import ClassVar, Literal, Self

import click
from textual.binding import Binding, BindingType

from stirfry.client.model.table import TableModel
from stirfry.client.net.connection import Connection
from stirfry.client.net.link import Disconnected, Link, Notice, Offline
from stirfry.client.store.settings import Preferences
from stirfry.client.text.evening import summary
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Call, Send
from stirfry.client.ui.screens.base import BaseScreen, Page, TooSmall
from stirfry.client.ui.screens.dialogs import Answer, LeaveQuestion
from stirfry.client.ui.terminal import TerminalApp
from stirfry.protocol.events import Abandoned, Started
from stirfry.protocol.messages import TAUNTS, Chat, Leave, Record, Request, Update
from stirfry.protocol.view import Phase

Showing = Literal["lobby", "table", "recap", "podium"]


class StirFry(TerminalApp):
    """`begin` shows the first screen, or connects."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"f{number}", f"taunt('{taunt}')", priority=True)
        for number, taunt in enumerate(TAUNTS, start=4)
    ]

    def __init__(self, prefs: Preferences, begin: Callable[[Self], object] | None = None) -> None:
        super().__init__(prefs)
        self.table = TableModel()
        self.link: Link | None = None
        self.showing: Showing | None = None
        self._begin: Callable[..., object] | None = begin
        self._leaving = False
        self._after_game: Showing = "lobby"  # Until the player moves on, or the next deal.
        self._with_podium = False  # Leaving ends on the podium.
        self._recorded = ""
        self._saw_game = self._winning_dish_is_up = False

    def on_mount(self) -> None:
        if self._begin:
            self._begin(self)

    def launch(self) -> Sequence[str]:
        """The standings are left in the terminal. After a crash, a table here is left running."""
        try:
            return super().launch()
        finally:
            if self.signalled and isinstance(self.link, Connection) and self.link.hosting:
                self.link.close_now()
            if self.showing and self.table.room.evening:
                click.echo("\n".join(summary(self.table.room.evening)))

    # The connection

    def connect(self, link: Link) -> None:
        self.link, self.table, self.showing = link, TableModel(), None
        self.run_worker(self._listen(link), group="link", exclusive=True)

    async def _listen(self, link: Link) -> None:
        """News waits in the app's queue, so that it never meets a screen that is half built."""

        def hear(notice: Notice) -> None:
            self.call_later(self._hear, notice)

        try:
            await link.run(hear)
        except Disconnected as error:
            if not self._leaving:
                self.link = None
                self.call_later(self.disconnected, error)
                return
        self.call_later(self._end)

    def disconnected(self, error: Disconnected) -> None:
        self.failure, self._with_podium = str(error), error.code == "closed"
        self._end()

    def _end(self) -> None:
        if self._with_podium and self.table.room.evening:
            from stirfry.client.ui.screens.podium import FarewellScreen

            self.link, self.table.outage = None, None
            self.show(FarewellScreen(self.table))
        else:
            self.exit()

    def on_carry_on(self) -> None:
        if isinstance(self.link, Connection):
            self.link.carry_on()

    def on_join_other(self) -> None:
        if isinstance(self.link, Connection):
            self.table.record, self._after_game = None, "lobby"
            self.link.join_other()

    def send(self, request: Request) -> None:
        if self.link and not self.link.send(request):
            self.notify(_("Not sent: the host is out of reach."), severity="warning")

    def on_send(self, message: Send) -> None:
        self.send(message.request)

    def action_taunt(self, taunt: str) -> None:
        self.send(Chat(TAUNTS[taunt], taunt))

    def _hear(self, notice: Notice) -> None:
        if self.table.outage:
            self.on_call(Call(""))
        self.table.hear(notice)
        if self._leaving or not self.is_running:
            return
        self.table.hosting = isinstance(self.link, Connection) and self.link.hosting
        if self._winning_dish_is_up and self.table.view.phase is Phase.LOBBY:
            if isinstance(notice, Record):
                self._keep(notice)
            return  # The seats have changed already, but the dish is left to be seen.
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.is_mounted:
                screen.hear(notice)
        self.follow(notice)

    # Which screen

    def follow(self, notice: Notice) -> None:
        """Show the screen that the table calls for, after this notice."""
        if isinstance(notice, Record):
            self._keep(notice)
        elif not isinstance(notice, Update):
            if isinstance(notice, Offline) and notice.offer:
                self.on_call(Call(_("Carry on here"), ring=True))
            return
        elif Abandoned() in notice.events:
            self.notify(_("The owner ended the game early."))
        elif any(isinstance(event, Started) for event in notice.events):
            self.clear_notifications()
        if self.showing is None:
            self.joined()
        view = self.table.view
        self._winning_dish_is_up = self.showing == "table" and view.phase is Phase.OVER
        if view.playing:
            self._saw_game, self._after_game = True, "lobby"
            self._show("table")
        elif self.showing != "table" or view.phase is Phase.LOBBY:
            self.game_seen()

    def joined(self) -> None:
        """The table has let us in. A stored seat is found by its name, so the first is kept."""
        if not self.prefs.name:
            self.remember(name=self.table.room.you)

    def _keep(self, record: Record) -> None:
        """Someone who arrives after a game is sent its record too, and has no use for it."""
        if (self._saw_game or record.seat is not None) and record.game != self._recorded:
            from stirfry.client.store import records

            self._recorded = record.game
            self._after_game = "podium" if self.table.room.match_winners else "recap"
            if self.showing == "recap":  # Of an earlier game: this one passed while we were away.
                self.showing = "lobby"
            try:
                records.store(record)
            except Failure as trouble:
                self.notify(str(trouble), severity="warning", timeout=15, markup=False)

    def on_game_seen(self) -> None:
        self.game_seen()

    def game_seen(self) -> None:
        self._winning_dish_is_up = False
        if not self.table.view.playing:
            self._show(self._after_game)

    def _show(self, kind: Showing) -> None:
        if kind == self.showing:
            return
        first, self.showing = self.showing is None, kind
        if kind == "table":
            from stirfry.client.model.play import Play
            from stirfry.client.ui.screens.table import TableScreen

            self.show(TableScreen(Play(self.table)))
        elif kind == "recap" and self.table.record:
            from stirfry.client.ui.screens.recap import RecapScreen

            self.show(RecapScreen(self.table, self.table.record))
        elif kind == "podium":
            from stirfry.client.ui.screens.podium import PodiumScreen

            self.show(PodiumScreen(self.table))
        else:
            from stirfry.client.ui.screens.lobby import LobbyScreen

            self.show(LobbyScreen(self.table, first))
            self.set_timer(0.5, self._load_table_screen)

    def _load_table_screen(self) -> None:
        """While people gather, so that the deal appears at once."""
        self.run_worker(lambda: import_module("stirfry.client.ui.screens.table"), thread=True)

    def action_go(self, kind: Showing) -> None:
        """Between games, each player looks at what they like."""
        self._after_game = kind
        self.game_seen()

    async def action_help(self) -> None:
        from stirfry.client.ui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.screen.close()
        elif isinstance(self.screen, Page):
            await self.push_screen(HelpScreen(self.table, self.screen.PLACE))

    async def action_settings(self) -> None:
        from stirfry.client.ui.screens.settings import SettingsScreen

        await self.push_screen(SettingsScreen(self.table, self.prefs))

    async def action_replay(self) -> None:
        from stirfry.client.ui.screens.replay import ReplayScreen

        if self.table.record:
            await self.push_screen(ReplayScreen(self.table, self.table.record))

    async def action_games(self) -> None:
        """List the stored games over a replay, and put the chosen one in its place."""
        from stirfry.client.ui.screens.games import GamesScreen
        from stirfry.client.ui.screens.replay import ReplayScreen

        def replay(record: Record) -> None:
            self.call_next(self.switch_screen, ReplayScreen(self.table, record))

        await self.push_screen(GamesScreen(self.table, replay))

    # Leaving

    async def action_quit(self) -> None:
        """Ask first, if anything could be lost. A second press leaves, and closes a table here."""
        if isinstance(self.screen, TooSmall):  # Nobody could read the question.
            self.leave()
        elif isinstance(self.screen, LeaveQuestion) or not (question := self._leave_question()):
            self.leave("close")
        else:
            await self.push_screen(question)

    def _leave_question(self) -> LeaveQuestion | None:
        view, room = self.table.view, self.table.room
        people = sum(player.connected and not player.bot for player in view.players) + room.watching
        if self.link is None:
            return None
        if self.table.hosting and people > 1:
            text = N_("This table runs on your computer. Should it close when you leave?")
            answers = [
                Answer(N_("Close it for all"), "c", self._close_for_all),
                Answer(N_("Leave it running"), "l", self.leave),
            ]
            if room.heirs:
                text = N_("This table runs on your computer. It can move to {name}'s.")
                answers.insert(
                    0, Answer(N_("Hand the table over"), "h", partial(self.leave, "move"))
                )
        elif view.playing and view.seat is not None:
            text = N_("Leave this game? You can come back to your seat.")
            answers = [Answer(N_("Leave"), "y", partial(self.leave, "close"))]
        else:
            return None
        heir = room.heirs[0].name if room.heirs else ""
        return LeaveQuestion(
            N_("Leave"), lambda: _(text).format(name=heir), [*answers, Answer(N_("Stay"), "n")]
        )

    def _close_for_all(self) -> None:
        self._with_podium = True
        self.leave("close")

    def leave(self, table_here: Literal["keep", "close", "move"] = "keep") -> None:
        """Say goodbye, and end. `table_here` is what becomes of a table on this computer."""
        link = self.link
        if link is None:
            self.exit()
        elif not self._leaving:
            self._leaving = True
            if table_here == "keep" or not (isinstance(link, Connection) and link.hosting):
                link.send(Leave())
            elif table_here == "move":
                link.hand_over()
            else:
                link.close_table()


def play_hosted(link: Connection, prefs: Preferences, notice: str | None = None) -> None:
    """Seat the hosting player."""

    def begin(app: StirFry) -> None:
        app.connect(link)
        if notice:
            app.notify(notice, timeout=15, markup=False)

    StirFry(prefs, begin).launch()
