"""The app: it owns the connection to a table, and shows the screen that the table calls for.

Screens are imported when they are first shown, which keeps the start short.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import ClassVar, Literal, Self

from textual.binding import Binding, BindingType

from stirfry.client.model.table import TableModel
from stirfry.client.net.link import Disconnected, Link, Notice
from stirfry.client.store.settings import Preferences
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Send
from stirfry.client.ui.screens.base import BaseScreen, Page, TooSmall
from stirfry.client.ui.screens.dialogs import Answer, LeaveQuestion
from stirfry.client.ui.terminal import TerminalApp
from stirfry.protocol.events import Abandoned, Started
from stirfry.protocol.messages import TAUNTS, Chat, Leave, Record, Request, Update
from stirfry.protocol.view import Phase

GOODBYE_TIME = 1.5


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
        self.showing: Literal["lobby", "table", "recap"] | None = None
        self.close_table = False  # The hosting player asked for that, on leaving.
        self._begin = begin
        self._leaving = False
        self._recap: Record | None = None  # A game's record, until the player has done with it.
        self._recorded = ""
        self._saw_game = False

    def on_mount(self) -> None:
        if self._begin:
            self._begin(self)

    # The connection

    def connect(self, link: Link, hosting: bool = False) -> None:
        self.link, self.table, self.showing = link, TableModel(hosting), None
        self.run_worker(self._listen(link), group="link", exclusive=True)

    async def _listen(self, link: Link) -> None:
        try:
            await link.run(self._hear)
        except Disconnected as error:
            if not self._leaving:
                self.link = None
                self.disconnected(error)
                return
        self.exit()

    def disconnected(self, error: Disconnected) -> None:
        self.failure = str(error)
        self.exit()

    def send(self, request: Request) -> None:
        if self.link and not self.link.send(request):
            self.notify(_("Not sent: the host is out of reach."), severity="warning")

    def on_send(self, message: Send) -> None:
        self.send(message.request)

    def action_taunt(self, taunt: str) -> None:
        self.send(Chat(TAUNTS[taunt], taunt))

    def _hear(self, notice: Notice) -> None:
        if self._leaving:
            return
        self.table.hear(notice)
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
            return
        elif Abandoned() in notice.events:
            self.notify(_("The owner ended the game early."))
        elif any(isinstance(event, Started) for event in notice.events):
            self.clear_notifications()
        if self.showing is None:
            self.joined()
        view = self.table.view
        if view.playing:
            self._saw_game, self._recap = True, None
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

            self._recorded, self._recap = record.game, record
            if self.showing == "recap":  # Of an earlier game: this one passed while we were away.
                self.showing = "lobby"
            try:
                records.store(record)
            except Failure as trouble:
                self.notify(str(trouble), severity="warning", timeout=15, markup=False)

    def on_game_seen(self) -> None:
        self.game_seen()

    def game_seen(self) -> None:
        if not self.table.view.playing:
            self._show("recap" if self._recap else "lobby")

    def _show(self, kind: Literal["lobby", "table", "recap"]) -> None:
        if kind == self.showing:
            return
        first, self.showing = self.showing is None, kind
        if kind == "table":
            from stirfry.client.model.play import Play
            from stirfry.client.ui.screens.table import TableScreen

            self.show(TableScreen(Play(self.table)))
        elif self._recap:
            from stirfry.client.ui.screens.recap import RecapScreen

            self.show(RecapScreen(self.table, self._recap))
        else:
            from stirfry.client.ui.screens.lobby import LobbyScreen

            self.show(LobbyScreen(self.table, first))
            self.set_timer(0.5, self._load_table_screen)

    def _load_table_screen(self) -> None:
        """While people gather, so that the deal appears at once."""
        self.run_worker(lambda: import_module("stirfry.client.ui.screens.table"), thread=True)

    def action_lobby(self) -> None:
        self._recap = None
        self.game_seen()

    def action_recap(self) -> None:
        self._recap = self.table.record
        self.game_seen()

    async def action_help(self) -> None:
        from stirfry.client.ui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            await self.pop_screen()
        elif isinstance(self.screen, Page):
            await self.push_screen(HelpScreen(self.table, self.screen.KEYS))

    async def action_settings(self) -> None:
        from stirfry.client.ui.screens.settings import SettingsScreen

        await self.push_screen(SettingsScreen(self.table, self.prefs))

    async def action_replay(self) -> None:
        from stirfry.client.ui.screens.replay import ReplayScreen

        if self._recap:
            await self.push_screen(ReplayScreen(self.table, self._recap))

    # Leaving

    async def action_quit(self) -> None:
        """Ask first, if anything could be lost. A second press gives the first answer."""
        if isinstance(self.screen, LeaveQuestion):
            self.screen.give(0)
        elif isinstance(self.screen, TooSmall):  # Nobody could read the question.
            self.leave()
        elif question := self._leave_question():
            await self.push_screen(question)
        else:
            self.leave(close_table=self.table.hosting)

    def _leave_question(self) -> LeaveQuestion | None:
        table, stay = self.table, Answer(N_("Stay"), "n")
        people = [player for player in table.view.players if player.connected and not player.bot]
        close = partial(self.leave, close_table=True)
        if table.hosting and len(people) + table.room.watching > 1:
            text = N_("This table runs on your computer. Should it close when you leave?")
            answers = [
                Answer(N_("Close it for all"), "c", close),
                Answer(N_("Leave it running"), "l", self.leave),
            ]
        elif table.view.playing and table.view.seat is not None:
            text = N_("Leave this game? You can come back to your seat.")
            answers = [Answer(N_("Leave"), "y", close if table.hosting else self.leave)]
        else:
            return None
        return LeaveQuestion(N_("Leave"), lambda: _(text), [*answers, stay])

    def leave(self, close_table: bool = False) -> None:
        """Say goodbye to the table, and end."""
        self.close_table = self.close_table or close_table
        if self.link is None:
            self.exit()
        elif not self._leaving:
            self._leaving = True
            self.link.send(Leave())
            self.set_timer(GOODBYE_TIME, self.exit)


def play_hosted(
    link: Link, prefs: Preferences, close_table: Callable[[], None], notice: str | None = None
) -> None:
    """Seat the hosting player. After a crash of the screen, the table is left running."""

    def begin(app: StirFry) -> None:
        app.connect(link, hosting=True)
        if notice:
            app.notify(notice, timeout=15, markup=False)

    app = StirFry(prefs, begin)
    try:
        app.launch()
    finally:
        if app.close_table or app.signalled:
            close_table()
