"""What a bare `stirfry` opens."""

from collections.abc import Callable, Sequence
from functools import partial

from stirfry.client.store import settings
from stirfry.client.store.settings import Preferences
from stirfry.client.text.i18n import N_, _
from stirfry.client.text.rules import GIST
from stirfry.client.ui import ink
from stirfry.client.ui.app import StirFry
from stirfry.client.ui.banner import masthead
from stirfry.client.ui.dialog import NameDialog
from stirfry.client.ui.finder import Finder
from stirfry.client.ui.ink import Line, say
from stirfry.client.ui.joining import Joining
from stirfry.client.ui.page import Control, Page
from stirfry.client.ui.preferences import SettingsPage
from stirfry.client.ui.sheet import middle, panel

WIDTH = 66
# Nobody else is expected, so the table stays off the network and no firewall asks about it.
AGAINST_BOTS = ("host", "--bots", "2", "--bind", "127.0.0.1")


class Menu(Page):
    """`run` is given the command line that the player chose."""

    def __init__(self, resumable: bool, run: Callable[[Sequence[str]], None], cursor: str) -> None:
        super().__init__(cursor)
        self._resumable, self._run = resumable, run

    def draw(self, width: int, height: int) -> Sequence[Line]:
        run = self._run
        entries: list[tuple[str, str, str, Callable[[], object]]] = [
            ("l", _("Learn to play"), _("a guided game, three minutes"), lambda: run(["learn"])),
            ("b", _("Play the bots"), _("on your own, right now"), lambda: run(AGAINST_BOTS)),
            (
                "h",
                _("Host a table"),
                _("friends join from laptops or phones"),
                lambda: run(["host"]),
            ),
            ("j", _("Join a table"), _("nearby, or by its address"), self._find),
            ("s", _("Settings"), _("name, language, looks and sound"), self._settings),
        ]
        if self._resumable:
            resume = partial(run, ["host", "--resume"])
            entries.insert(0, ("r", _("Resume"), _("carry on your unfinished game"), resume))
        rows = []
        for key, label, about, do in entries:
            line = say(f" {key.upper()}  ", "gold bold") + ink.fit(say(label, "text bold"), 20)
            line = ink.fit(line + say(about, "muted"), WIDTH - 4)
            rows += [self.control(key, line, Control(do, hotkey=key))] + [()] * (height >= 34)
        hello = _("Hello, {name}").format(name=settings.default_name(self.frame.prefs))
        lines = [
            *masthead(width, height, self.simple),
            *ink.wrap(_(GIST), width - 2, "muted"),
            (),
            *panel(hello, [(), *rows, ()][: len(rows) + 1 + (height < 34)], WIDTH),
        ]
        return middle(lines, width, height)

    def _find(self) -> None:
        app = self.app
        assert isinstance(app, StirFry)
        menu = partial(Menu, self._resumable, self._run, "j")

        def back() -> None:
            app.failure = ""
            app.show(menu())

        app.show(Finder(Joining(app), back))

    def _settings(self) -> None:
        self.app.push_screen(SettingsPage())


class FirstName(NameDialog):
    """The first thing that a new player sees."""

    def heading(self, width: int, height: int) -> Sequence[Line]:
        return (*masthead(width, height, self.simple), *ink.wrap(_(GIST), width - 2, "muted"), ())


def after_naming(app: StirFry, page: Callable[[], Page]) -> None:
    """Show a page, first asking for a name if none is remembered."""

    def named(name: str) -> None:
        app.remember(name=name)
        app.show(page())

    if app.prefs.name:
        app.show(page())
    else:
        app.show(FirstName(settings.default_name(app.prefs), named, (N_("Quit"), app.exit)))


def menu_app(prefs: Preferences, resumable: bool, chosen: list[str]) -> StirFry:
    def run(line: Sequence[str]) -> None:
        chosen[:] = line
        app.exit()

    cursor = "r" if resumable else "b" if prefs.name else "l"
    app = StirFry(prefs, lambda app: after_naming(app, partial(Menu, resumable, run, cursor)))
    return app


def open_menu(prefs: Preferences, resumable: bool) -> list[str]:
    """The command line that the player chose, or nothing if they have done."""
    chosen: list[str] = []
    menu_app(prefs, resumable, chosen).launch()
    return chosen
