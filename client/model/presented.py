"""What the presenter makes of one update. Each part is worked out once, when it is needed."""

from functools import cached_property

from stirfry.client.model.menu import MenuRow, menu_rows
from stirfry.client.present.alerts import alerts
from stirfry.client.present.evening import match_point
from stirfry.client.present.game import game
from stirfry.client.present.moves import Turn
from stirfry.client.present.scene import Alert, Game
from stirfry.client.present.situation import Situation
from stirfry.client.text.i18n import language


class Presented:
    def __init__(self, now: Situation) -> None:
        self.now = now
        self._language = language()

    def current(self) -> "Presented":
        """It is worded again if the player has switched language."""
        return self if self._language == language() else Presented(self.now)

    @cached_property
    def game(self) -> Game:
        return game(self.now)

    @cached_property
    def turn(self) -> Turn:
        return Turn(self.now)

    @cached_property
    def menu(self) -> list[MenuRow]:
        return menu_rows(self.now)

    @cached_property
    def alerts(self) -> tuple[Alert, ...]:
        return alerts(self.now)

    @cached_property
    def news(self) -> dict[str, str]:
        """What the player should read, but need not answer, by its id."""
        found = {alert.id: alert.text for alert in self.alerts if not alert.yes}
        return found | {"match point": text} if (text := match_point(self.now)) else found
