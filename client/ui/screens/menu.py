"""The menu that opens when `stirfry` is run with no command."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalScroll
from textual.widgets import Static

from stirfry.client.model.keys import Key, Place
from stirfry.client.store import settings
from stirfry.client.store.settings import BOT_COUNTS, BOT_LEVELS, Preferences
from stirfry.client.text.i18n import _
from stirfry.client.text.levels import level_name
from stirfry.client.ui.messages import Prefer
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.scrolling import scroll_by
from stirfry.client.ui.widgets.controls import Panel, Stepper, next_of
from stirfry.client.ui.widgets.masthead import Masthead
from stirfry.client.ui.widgets.menu import Entry, Menu, against_bots, run


class TitleScreen(Page):
    """The backdrop for the questions that are asked while joining a table."""

    def body(self) -> ComposeResult:
        yield Masthead()

    def hint(self) -> str:
        return ""


class MenuScreen(Page):
    """`printed` is what was printed when the player last left a table."""

    PLACE = Place.MENU
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "read(-4)"),
        Binding("pagedown", "read(4)"),
    ]

    def __init__(self, prefs: Preferences, resumable: bool, running: bool, printed: str) -> None:
        super().__init__()
        # Someone who has no name yet is a newcomer, and is offered the lesson first.
        self._chosen = Key.BOTS if prefs.name else Key.LEARN
        if resumable or running:
            self._chosen = Key.RESUME
        self._prefs, self._resumable = prefs, resumable
        self._running_table, self._printed = running, printed

    def body(self) -> ComposeResult:
        count, level = self._prefs.bots, self._prefs.bot_level
        about = _("Left and Right change it. {key} deals.").format(key=Key.BOTS.label)
        dials = (
            Stepper(_("Level"), level_name(level), about=about, id="bot-level"),
            Stepper(_("How many"), str(count), about=about, id="bot-count"),
        )
        deal = against_bots(count, level)
        entries = [
            Entry(Key.LEARN, _("Learn to play"), _("a guided game, three minutes"), run("learn")),
            Entry(Key.BOTS, _("Play the bots"), _("on your own, right now"), deal, dials),
            Entry(
                Key.HOST,
                _("Host a table"),
                _("friends join from laptops or phones"),
                run("host", "--new"),
            ),
            Entry(Key.JOIN, _("Join a table"), _("nearby, or by its address"), "app.find"),
            Entry(
                Key.PRACTICE,
                _("Practice"),
                _("your own mistakes, and fresh positions"),
                "app.practise(False)",
            ),
            Entry(Key.DAILY, _("Today's five"), _("the same for everyone"), "app.practise(True)"),
            Entry(Key.GAMES, _("Your games"), _("your progress, replays and reviews"), "app.games"),
            Entry(
                Key.SETTINGS, _("Settings"), _("name, language, looks and sound"), "app.settings"
            ),
        ]
        if self._running_table:
            back = run("host", "--rejoin")
            entries.insert(
                0, Entry(Key.RESUME, _("Back to your table"), _("it is still running"), back)
            )
        elif self._resumable:
            about = _("carry on your unfinished game")
            entries.insert(0, Entry(Key.RESUME, _("Resume"), about, run("host", "--resume")))
        if self._printed:
            text = VerticalScroll(Static(self._printed, markup=False), can_focus=False)
            yield Panel(_("When you left"), text, id="printed")
        else:
            yield Masthead()
        with Center():
            yield Menu(_("Hello, {name}").format(name=settings.default_name(self._prefs)), entries)

    def action_read(self, rows: int) -> None:
        for text in self.query(VerticalScroll):
            scroll_by(text, rows)

    def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        if event.stepper.id == "bot-level":
            level = next_of(BOT_LEVELS, self._prefs.bot_level, event.step)
            self.post_message(Prefer({"bot_level": level}))
        else:
            self.post_message(Prefer({"bots": next_of(BOT_COUNTS, self._prefs.bots, event.step)}))

    def on_mount(self) -> None:
        self.choose(f"#menu-{self._chosen.letter}")
