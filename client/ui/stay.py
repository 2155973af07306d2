"""One stay at a table: which screen it calls for, and how it ends."""

import threading
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from textual.screen import Screen

from stirfry.client.model.sitting import Sitting
from stirfry.client.net.link import Disconnected, Link, Notice
from stirfry.client.store.settings import Preferences
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.dialog import Answer, LeaveDialog
from stirfry.client.ui.lobby import Lobby
from stirfry.protocol.events import Abandoned
from stirfry.protocol.messages import Leave, Record, Update
from stirfry.protocol.view import Phase

if TYPE_CHECKING:
    from stirfry.client.ui.app import StirFry

TableFactory = Callable[[Sitting, Preferences], Screen[None]]
TABLE_MODULE = "stirfry.client.ui.table.screen"
GOODBYE_TIME = 1.5


class Stay:
    """With `lesson`, that screen is the table, nothing is recorded, and its end ends the app."""

    def __init__(
        self, app: "StirFry", link: Link, hosting: bool = False, lesson: TableFactory | None = None
    ) -> None:
        self.app = app
        self.sitting = Sitting(link, hosting)
        self.on_joined: Callable[[], object] = lambda: None
        self.on_failed: Callable[[Disconnected], object] = app.fail
        self.rename: Callable[[str], object] | None = None
        self.name_is_guessed = False  # The player has never been asked for one.
        self.close_table = False
        self.showing: Literal["lobby", "table", "recap"] | None = None
        self.notice = ""  # For the next lobby or recap to show.
        self._lesson = lesson
        self._after: Callable[[], object] | None = None  # Set once we are leaving.
        self._recorded = ""
        self._recap: Record | None = None  # A game's record, until the player has done with it.
        self._on_show: Record | None = None
        self._saw_game = False

    def start(self) -> None:
        self.app.stay = self
        self.app.leave, self.app.ask_to_leave = self.leave, self.ask_to_leave
        self.sitting.listeners.append(self._hear)
        self.app.run_worker(self._run(), group="stay", exclusive=True)

    async def _run(self) -> None:
        failure = None
        try:
            await self.sitting.run()
        except Disconnected as error:
            failure = error
        if self.app.stay is self:
            self._end(failure)

    def _end(self, failure: Disconnected | None = None) -> None:
        app = self.app
        if app.stay is not self:
            return
        app.stay, app.leave, app.ask_to_leave = None, app.exit, app.exit
        if self._after or not failure:
            (self._after or app.exit)()
        elif self.showing:
            app.fail(failure)
        else:
            self.on_failed(failure)

    def leave(self, then: Callable[[], object] | None = None) -> None:
        """Say goodbye, and end the app unless there is something to do `then`."""
        if self._after is None:
            self._after = then or self.app.exit
            self.sitting.send(Leave())
            self.app.set_timer(GOODBYE_TIME, self._end)

    def close(self) -> None:
        self.close_table = True
        self.leave()

    def ask_to_leave(self) -> None:
        sitting = self.sitting
        people = [player for player in sitting.view.players if player.connected and not player.bot]
        if not sitting.hosting:
            self.leave()
        elif len(people) < 2 and not sitting.room.watching:
            self.close()
        else:
            answers: list[Answer] = [
                (N_("Close it for all"), self.close),
                (N_("Leave it running"), self.leave),
                (N_("Stay"), None),
            ]
            text = N_("This table runs on your computer. Should it close when you leave?")
            self.app.push_screen(LeaveDialog(N_("Leave"), lambda: _(text), answers, chosen=-1))

    def _hear(self, notice: Notice) -> None:
        if self._after:
            return
        if isinstance(notice, Record):
            self._keep(notice)
        elif not isinstance(notice, Update):
            return
        elif Abandoned() in notice.events:
            self.notice = _("The owner ended the game early.")
        if self.showing is None:
            self.on_joined()
        view = self.sitting.view
        if view.playing:
            self._saw_game, self._recap = True, None
            self._show("table")
        elif self.showing != "table" or view.phase is Phase.LOBBY:
            self.game_seen()

    def _keep(self, record: Record) -> None:
        """Someone who arrives after a game is sent its record too, and has no use for it."""
        ours = self._saw_game or record.seat is not None
        if ours and record.game != self._recorded and not self._lesson:
            from stirfry.client.store import records

            self._recorded, self._recap = record.game, record
            try:
                records.store(record)
            except Failure as trouble:
                self.notice = str(trouble)

    def game_seen(self) -> None:
        if self.sitting.view.playing:
            return
        if not self._lesson:
            self._show("recap" if self._recap else "lobby")
        elif self._saw_game:
            self.leave()

    def to_lobby(self) -> None:
        self._recap = None
        self.game_seen()

    def to_recap(self) -> None:
        self._recap = self.sitting.record
        self.game_seen()

    def _show(self, kind: Literal["lobby", "table", "recap"]) -> None:
        if kind == self.showing and (kind != "recap" or self._recap is self._on_show):
            return
        self._on_show = self._recap
        first, self.showing = self.showing is None, kind
        if kind == "table":
            table = self._lesson or import_module(TABLE_MODULE).TableScreen
            self.app.show(table(self.sitting, self.app.prefs))
        elif self._recap:
            from stirfry.client.ui.recap import Recap

            self.app.show(Recap(self, self._recap))
        else:
            self.app.show(Lobby(self, first))

    def prepare_table(self) -> None:
        """Load the table's code while people gather, so that the deal appears at once."""
        threading.Thread(target=import_module, args=(TABLE_MODULE,), daemon=True).start()
