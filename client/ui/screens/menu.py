"""What a bare `stirfry` opens."""

from textual.app import ComposeResult
from textual.containers import Center

from stirfry.client.store import settings
from stirfry.client.store.settings import Preferences
from stirfry.client.text.i18n import _
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.widgets.masthead import Masthead
from stirfry.client.ui.widgets.menu import AGAINST_BOTS, Entry, Menu, run


class TitleScreen(Page):
    """What the questions at a table's door stand in front of."""

    def body(self) -> ComposeResult:
        yield Masthead()

    def hint(self) -> str:
        return ""


class MenuScreen(Page):
    def __init__(self, prefs: Preferences, resumable: bool) -> None:
        super().__init__()
        self._chosen = "r" if resumable else "b" if prefs.name else "l"  # A newcomer has no name.
        self._prefs, self._resumable = prefs, resumable

    def body(self) -> ComposeResult:
        entries = [
            Entry("l", _("Learn to play"), _("a guided game, three minutes"), run("learn")),
            Entry("b", _("Play the bots"), _("on your own, right now"), run(*AGAINST_BOTS)),
            Entry(
                "h",
                _("Host a table"),
                _("friends join from laptops or phones"),
                run("host", "--new"),
            ),
            Entry("j", _("Join a table"), _("nearby, or by its address"), "app.find"),
            Entry("s", _("Settings"), _("name, language, looks and sound"), "app.settings"),
        ]
        if self._resumable:
            about = _("carry on your unfinished game")
            entries.insert(0, Entry("r", _("Resume"), about, run("host", "--resume")))
        yield Masthead()
        with Center():
            yield Menu(_("Hello, {name}").format(name=settings.default_name(self._prefs)), entries)

    def on_mount(self) -> None:
        self.choose(f"#menu-{self._chosen}")
