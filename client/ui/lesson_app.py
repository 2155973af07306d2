"""The guided game from end to end: a welcome, the coached table, and what to do next."""

import time
from collections.abc import Callable

from stirfry.client.model.tutor import CoachedPlay
from stirfry.client.net.link import Link, Notice
from stirfry.client.store.settings import Preferences
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.screens.lesson import Ending, Welcome
from stirfry.client.ui.screens.table import TableScreen


class LessonApp(StirFry):
    """It shows no lobby and no recap, and stores no record of the game."""

    def __init__(
        self, link: Link, prefs: Preferences, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(prefs, lambda app: app.connect(link))
        self._clock = clock

    def on_mount(self) -> None:
        self.show(Welcome())

    def follow(self, notice: Notice) -> None:
        """Here the learner's keys change the screen, and the table's updates do not."""

    def action_deal(self) -> None:
        self.show(TableScreen(CoachedPlay(self.table, self._clock)))

    def game_seen(self) -> None:
        self.show(Ending())
