"""The guided game from end to end: a welcome, the coached table, and what to do next."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from stirfry.client.model.sitting import Sitting
from stirfry.client.net.link import Link
from stirfry.client.store.settings import Preferences
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui import art, ink
from stirfry.client.ui.app import StirFry, lesson_app
from stirfry.client.ui.banner import masthead
from stirfry.client.ui.coach import CoachedTable
from stirfry.client.ui.ink import Line, say
from stirfry.client.ui.menu import AGAINST_BOTS
from stirfry.client.ui.page import Control, Page
from stirfry.client.ui.sheet import middle, panel
from stirfry.client.ui.table.screen import TableScreen

WIDTH = 74
_EASY_BOTS = (*AGAINST_BOTS, "--bot-level", "easy")
_GAME = (
    (N_("Cook"), N_("Lay down cards as a dish. The first to 50 points wins.")),
    (N_("Bluff"), N_("Discard face down to draw more. You may lie about it.")),
    (N_("Taste"), N_("Think that somebody lied? Turn their cards over.")),
)
_TIPS = (
    N_("Keep one Noodles: without it there is no dish."),
    N_("The safest lie names a protein that is in your own hand."),
    N_("Taste when your hand is poor: a wrong guess then costs you little."),
    N_("In a game, ? shows the rules and H gives a hint."),
)


class _LessonPage(Page):
    HEADING = N_("Learn to play")
    LEAVE = N_("Leave")


class Welcome(_LessonPage):
    def __init__(self, begin: Callable[[], None]) -> None:
        super().__init__("begin")
        self._begin = begin

    def draw(self, width: int, height: int) -> Sequence[Line]:
        rows = [ink.fit(say(_(verb), "flame bold"), 8) + say(_(how)) for verb, how in _GAME]
        text = _(
            "Play one short game, with a coach who tells you what to press. Nothing can go "
            "wrong, and the clock waits for you."
        )
        lines = [
            *masthead(width, height, self.simple),
            *panel(_("The game"), [(), *rows, (), *ink.wrap(text, WIDTH - 4, "muted"), ()], WIDTH),
            (),
            self.button("begin", _("Deal the cards"), Control(self._begin)),
        ]
        return middle(lines, width, height)

    def hint(self) -> str:
        return _("Press Enter to begin. The mouse works too.")


class Ending(_LessonPage):
    """`run` is given the command line that the learner chose, which may be empty."""

    def __init__(self, run: Callable[[Sequence[str]], None]) -> None:
        super().__init__("b")
        self._run = run

    def draw(self, width: int, height: int) -> Sequence[Line]:
        entries = (
            ("b", _("Play the bots"), _("a real game, against easy ones"), _EASY_BOTS),
            ("j", _("Join a table"), _("nearby, or by its address"), ("join",)),
            ("h", _("Host a table"), _("friends join from laptops or phones"), ("host",)),
            ("q", _("Done for now"), _("the lesson is always in the menu"), ()),
        )
        rows = []
        for key, label, about, command in entries:
            line = say(f" {key.upper()}  ", "gold bold") + ink.fit(say(label, "text bold"), 20)
            line = ink.fit(line + say(about, "muted"), WIDTH - 4)
            rows.append(self.control(key, line, Control(partial(self._run, command), hotkey=key)))
        tips = [say("• ", "flame") + say(_(tip)) for tip in _TIPS]
        lines = [
            *art.large_type(_("Well done"), "gold", width >= 100 and height >= 30, self.simple),
            (),
            *panel(_("Tips"), [(), *tips, ()], WIDTH),
            *panel(_("What next?"), [(), *rows, ()], WIDTH),
        ]
        return middle(lines, width, height)

    def back(self) -> None:
        self._run(())


def learning_app(
    link: Link, prefs: Preferences, chosen: list[str], clock: Callable[[], float] = time.monotonic
) -> StirFry:
    """`chosen` is left holding the command line that the learner wants next, if any."""

    def run(line: Sequence[str]) -> None:
        chosen[:] = line
        app.leave()

    class Table(CoachedTable):
        def on_table_screen_finished(self, message: TableScreen.Finished) -> None:
            message.stop()
            app.show(Ending(run))

    def welcome(sitting: Sitting, prefs: Preferences) -> Page:
        return Welcome(lambda: app.show(Table(sitting, prefs, clock)))

    app = lesson_app(link, prefs, welcome)
    return app
