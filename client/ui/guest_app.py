"""The app for a guest: the menu, the list of tables, and the questions asked when joining."""

from collections.abc import Callable
from functools import partial
from typing import Self

from stirfry.client.model.keys import Key
from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.link import Disconnected
from stirfry.client.net.succession import CanTakeOver
from stirfry.client.store import settings
from stirfry.client.store.settings import Preferences
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.messages import Join
from stirfry.client.ui.screens.base import BaseScreen
from stirfry.client.ui.screens.dialogs import Answer, NameQuestion, PasswordQuestion, Question
from stirfry.protocol.coaching import Coaching
from stirfry.protocol.messages import AskSeat, Request, Sit

SAY_TRYING_AFTER = 1.0  # Seconds without an answer from the host.


class GuestApp(StirFry):
    """When the host refuses to let the player in and there is a remedy, it offers that."""

    def __init__(
        self,
        prefs: Preferences,
        begin: Callable[[Self], object],
        name: str | None = None,
        password: str | None = None,
        watch: bool = False,
        standby: CanTakeOver | None = None,
        coaching: Callable[[], Coaching] | None = None,
    ) -> None:
        super().__init__(prefs, begin, coaching)
        self._guest, self._password, self._watch = name, password, watch
        self._standby = standby
        self._menu: Callable[[], BaseScreen] | None = None  # Set once the menu has been opened.
        self._place: Address | NearbyTable | None = None
        self._first_request: Request | None = None

    def open_menu(
        self, resumable: bool, notice: str = "", running: bool = False, printed: str = ""
    ) -> None:
        from stirfry.client.ui.screens.menu import MenuScreen

        self._menu = partial(MenuScreen, self.prefs, resumable, running, printed)
        self.action_menu()
        if notice:
            self.notify(notice, timeout=15, markup=False)

    def action_find(self) -> None:
        from stirfry.client.ui.screens.finder import FinderScreen

        self._after_naming(FinderScreen(self.prefs.recent_hosts, self._menu is not None))

    def action_menu(self) -> None:
        if self._menu is None:
            self.exit()
        else:
            self.failure = ""
            self._after_naming(self._menu())

    def _after_naming(self, screen: BaseScreen) -> None:
        def named(name: str) -> None:
            self.remember(name=name)
            self.show(screen)

        if self._guest or self.prefs.name:
            self.show(screen)
        else:
            guess = settings.default_name(self.prefs)
            self._ask_at_door(NameQuestion(guess, named, Answer(N_("Quit"), do=self.exit)))

    # The door

    def on_join(self, message: Join) -> None:
        if self.link is None:
            self.join(message.place)

    def join(self, place: Address | NearbyTable, then: Request | None = None) -> None:
        """If there is a request to send `then`, join as a watcher and send it once inside."""
        name = self._guest or settings.default_name(self.prefs)
        self._place, self._first_request = place, then
        password, watch = self._password, self._watch or then is not None
        if isinstance(place, Address):
            link = Connection(place, name, password=password, watch=watch, standby=self._standby)
        else:
            link = Connection.to(place, name, password=password, watch=watch, standby=self._standby)
        self.connect(link)
        self.table.name_is_guessed = not (self._guest or self.prefs.name)
        self.set_timer(SAY_TRYING_AFTER, partial(self._say_trying, link))

    def _say_trying(self, link: Connection) -> None:
        if self.link is link and not self.showing:
            text = N_("Knocking at {address}…")
            knocking = Question(
                N_("Joining"),
                lambda: _(text).format(address=link.address),
                [Answer(N_("Cancel"), do=self._give_up)],
            )
            self._ask_at_door(knocking)

    def joined(self) -> None:
        super().joined()
        self.failure = ""
        if isinstance(self.link, Connection):
            self.prefs.visit(str(self.link.address))
            self.remember(recent_hosts=self.prefs.recent_hosts)
        if isinstance(self._first_request, AskSeat) and self.table.room.namesake:
            self.send(AskSeat(self.table.room.namesake))  # This is how the table spells the name.
        elif self._first_request:
            self.send(self._first_request)

    def disconnected(self, error: Disconnected) -> None:
        if self.showing or self._place is None:
            super().disconnected(error)
            return
        self.failure, place = str(error), self._place
        give_up = Answer(N_("Give up"), Key.NO, self._give_up)
        if error.code == "password":

            def retry(password: str) -> None:
                self._password = password
                self.join(place, self._first_request)

            self._ask_at_door(PasswordQuestion(N_("Password"), lambda: str(error), retry, give_up))
        elif error.code in ("in_progress", "full") and not self._watch:
            answers = [
                Answer(N_("Watch, and play next"), "1", partial(self.join, place, Sit(True))),
                Answer(N_("Just watch"), "2", partial(self.join, place, Sit(False))),
                give_up,
            ]
            if error.reason == "seat_kept":
                claim = AskSeat(self._guest or settings.default_name(self.prefs))
                answers.insert(
                    0, Answer(N_("That is my seat"), Key.YES, partial(self.join, place, claim))
                )
            self._ask_at_door(Question(N_("No seat yet"), lambda: str(error), answers, chosen=0))
        else:
            self._give_up()

    def _ask_at_door(self, question: Question) -> None:
        from stirfry.client.ui.screens.menu import TitleScreen

        if len(self.screen_stack) == 1:
            self.show(TitleScreen())
        question.add_class("-at-door")
        self.ask(question)

    def _give_up(self) -> None:
        from stirfry.client.ui.screens.finder import FinderScreen

        self.workers.cancel_group(self, "link")
        self.link = None
        finders = [screen for screen in self.screen_stack if isinstance(screen, FinderScreen)]
        if finders:
            self.ask(None)
            finders[0].complain(self.failure)
        else:
            self.exit()
