"""Getting a seat: each refusal that has a remedy is offered it on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from stirfry.client.net.address import Address
from stirfry.client.net.connection import Connection
from stirfry.client.net.discovery import NearbyTable
from stirfry.client.net.link import Disconnected
from stirfry.client.store import settings
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.dialog import Answer, Dialog
from stirfry.client.ui.page import Field
from stirfry.client.ui.stay import Stay
from stirfry.protocol.messages import Sit

PATIENCE = 0.3  # Seconds before it is worth saying that we are trying.


@dataclass
class Joining:
    """`back` returns to the list of tables. Without it, giving up ends the app."""

    app: StirFry
    name: str | None = None
    password: str | None = None
    watch: bool = False
    back: Callable[[], object] | None = None
    _queue: bool = False

    def join(self, place: Address | NearbyTable) -> None:
        name = self.name or settings.default_name(self.app.prefs)
        if isinstance(place, Address):
            link = Connection(place, name, password=self.password, watch=self.watch)
        else:
            link = Connection.to(place, name, password=self.password, watch=self.watch)
        stay = Stay(self.app, link)
        stay.name_is_guessed = not (self.name or self.app.prefs.name)
        stay.on_joined = partial(self._joined, stay, link, name)
        stay.on_failed = partial(self._failed, place)
        stay.rename = lambda name: stay.leave(partial(self._rename, place, name))
        stay.start()
        self.app.set_timer(PATIENCE, partial(self._say_trying, stay, link))

    def _say_trying(self, stay: Stay, link: Connection) -> None:
        if self.app.stay is stay and not stay.showing:
            text = N_("Knocking at {address}…")
            cancel = (N_("Cancel"), partial(stay.leave, self._give_up))
            dialog = Dialog(N_("Joining"), lambda: _(text).format(address=link.address), [cancel])
            self.app.show(dialog)

    def _joined(self, stay: Stay, link: Connection, name: str) -> None:
        prefs = self.app.prefs
        self.app.failure = ""
        prefs.visit(str(link.address))
        # A stored seat is found by its name, so the first name used is the one to keep.
        self.app.remember(name=prefs.name or name, recent_hosts=prefs.recent_hosts)
        if self._queue:
            stay.sitting.send(Sit(True))

    def _rename(self, place: Address | NearbyTable, name: str) -> None:
        self.name = name
        self.app.remember(name=name)
        self.join(place)

    def _failed(self, place: Address | NearbyTable, error: Disconnected) -> None:
        self.app.failure = str(error)
        give_up = (N_("Give up"), self._give_up)
        if error.code == "password":
            field = Field(password=True)

            def retry() -> None:
                self.password = field.value
                self.join(place)

            answers: list[Answer] = [(N_("Join"), retry), give_up]
            self.app.show(Dialog(N_("Password"), lambda: str(error), answers, field))
        elif error.code in ("in_progress", "full") and not self.watch:
            answers = [
                (N_("Watch, and play next"), partial(self._watch, place, queue=True)),
                (N_("Just watch"), partial(self._watch, place, queue=False)),
                give_up,
            ]
            self.app.show(Dialog(N_("No seat yet"), lambda: str(error), answers))
        else:
            self._give_up()

    def _watch(self, place: Address | NearbyTable, queue: bool) -> None:
        self.watch, self._queue = True, queue
        self.join(place)

    def _give_up(self) -> None:
        (self.back or self.app.exit)()
