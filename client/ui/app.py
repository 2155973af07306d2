"""The app, and the ways in which the commands run it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from stirfry.client.net.link import Link
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.frame import Frame
from stirfry.client.ui.stay import Stay, TableFactory

if TYPE_CHECKING:
    from stirfry.client.ui.table.screen import TableScreen


class StirFry(Frame):
    """`begin` shows the first screen, or starts a `Stay`."""

    def __init__(self, prefs: Preferences, begin: Callable[["StirFry"], object]) -> None:
        super().__init__(prefs)
        self.stay: Stay | None = None
        self._begin = begin

    def on_mount(self) -> None:
        self._begin(self)

    def fail(self, error: Exception) -> None:
        self.failure = str(error)
        self.exit()

    def on_table_screen_finished(self) -> None:
        if self.stay:
            self.stay.game_seen()

    def on_table_screen_leaving(self, message: "TableScreen.Leaving") -> None:
        if self.stay:
            self.stay.close_table = message.close_table
        self.leave()


def play_hosted(
    link: Link, prefs: Preferences, close_table: Callable[[], None], notice: str | None = None
) -> None:
    """Seat the hosting player. After a crash of the screen, the table is left running."""
    app = StirFry(prefs, lambda app: stay.start())
    stay = Stay(app, link, hosting=True)
    stay.notice = notice or ""
    stay.on_joined = lambda: prefs.name or app.remember(name=stay.sitting.room.you)
    try:
        app.launch()
    finally:
        if stay.close_table or app.signalled:
            close_table()


def lesson_app(link: Link, prefs: Preferences, table: TableFactory) -> StirFry:
    """An app that shows `table` until its game is over: no lobby, no recap and no record."""
    return StirFry(prefs, lambda app: Stay(app, link, lesson=table).start())
