"""The app with the way to a table: the menu, the list of tables, and the questions at the door."""

from collections.abc import Callable
from functools import partial
from typing import Self

from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.link import Disconnected
from stirfry.client.store import settings
from stirfry.client.store.settings import Preferences
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.messages import Join, Prefer
from stirfry.client.ui.screens.dialogs import Answer, NameQuestion, PasswordQuestion, Question
from stirfry.protocol.messages import Request, Sit

PATIENCE = 0.3  # Seconds before it is worth saying that we are trying.


class GuestApp(StirFry):
    """Each refusal at the door that has a remedy is offered it on screen."""

    def __init__(
        self,
        prefs: Preferences,
        begin: Callable[[Self], object],
        name: str | None = None,
        password: str | None = None,
        watch: bool = False,
    ) -> None:
        super().__init__(prefs, begin)
        self._guest, self._password, self._watch = name, password, watch
        self._resumable: bool | None = None  # Known once the menu has been opened.
        self._place: Address | NearbyTable | None = None
        self._first_request: Request | None = None
        self._knocking: Question | None = None

    def open_menu(self, resumable: bool) -> None:
        from stirfry.client.ui.screens.menu import MenuScreen

        self._resumable, self.failure = resumable, ""
        self.show(MenuScreen(self.prefs, resumable))
        self._ask_for_name()

    def action_find(self) -> None:
        from stirfry.client.ui.screens.finder import FinderScreen

        self.show(FinderScreen(self.prefs.recent_hosts, from_menu=self._resumable is not None))
        self._ask_for_name()

    def action_menu(self) -> None:
        if self._resumable is None:
            self.exit()
        else:
            self.open_menu(self._resumable)

    def _ask_for_name(self) -> None:
        if not (self._guest or self.prefs.name):
            question = NameQuestion(
                settings.default_name(self.prefs),
                lambda name: self.post_message(Prefer({"name": name})),
                Answer(N_("Quit"), do=self.exit),
            )
            self.ask(question)

    # The door

    def on_join(self, message: Join) -> None:
        if self.link is None:
            self.join(message.place)

    def join(self, place: Address | NearbyTable, then: Request | None = None) -> None:
        """With a first request to send `then`, come in as a watcher."""
        name = self._guest or settings.default_name(self.prefs)
        self._place, self._first_request = place, then
        password, watch = self._password, self._watch or then is not None
        if isinstance(place, Address):
            link = Connection(place, name, password=password, watch=watch)
        else:
            link = Connection.to(place, name, password=password, watch=watch)
        self.connect(link)
        self.table.name_is_guessed = not (self._guest or self.prefs.name)
        self.set_timer(PATIENCE, partial(self._say_trying, link))

    def _say_trying(self, link: Connection) -> None:
        if self.link is link and not self.showing:
            text = N_("Knocking at {address}…")
            self._knocking = Question(
                N_("Joining"),
                lambda: _(text).format(address=link.address),
                [Answer(N_("Cancel"), do=self._give_up)],
            )
            self._ask_at_door(self._knocking)

    def joined(self) -> None:
        super().joined()
        self.failure = ""
        if isinstance(self.link, Connection):
            self.prefs.visit(str(self.link.address))
            self.remember(recent_hosts=self.prefs.recent_hosts)
        if self._first_request:
            self.send(self._first_request)

    def disconnected(self, error: Disconnected) -> None:
        if self.showing or self._place is None:
            super().disconnected(error)
            return
        if self._knocking in self.screen_stack:
            self.screen_stack[-2].pop_until_active()
        self.failure, place = str(error), self._place
        give_up = Answer(N_("Give up"), "n", self._give_up)
        if error.code == "password":

            def retry(password: str) -> None:
                self._password = password
                self.join(place, self._first_request)

            self._ask_at_door(PasswordQuestion(N_("Password"), lambda: str(error), retry, give_up))
        elif error.code in ("in_progress", "full") and not self._watch:
            answers = [
                Answer(N_("Watch, and play next"), "p", partial(self.join, place, Sit(True))),
                Answer(N_("Just watch"), "w", partial(self.join, place, Sit(False))),
                give_up,
            ]
            self._ask_at_door(Question(N_("No seat yet"), lambda: str(error), answers, chosen=0))
        else:
            self._give_up()

    def _ask_at_door(self, question: Question) -> None:
        from stirfry.client.ui.screens.menu import TitleScreen

        if len(self.screen_stack) == 1:
            self.show(TitleScreen())
        self.ask(question)

    def _give_up(self) -> None:
        from stirfry.client.ui.screens.finder import FinderScreen

        self.workers.cancel_group(self, "link")
        self.link = None
        finders = [screen for screen in self.screen_stack if isinstance(screen, FinderScreen)]
        if finders:
            finders[0].complain(self.failure)
        else:
            self.exit()
