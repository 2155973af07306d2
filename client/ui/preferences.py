"""The settings screen. Each change shows at once, and is remembered."""

from collections.abc import Sequence
from functools import partial

from stirfry.client.store import settings
from stirfry.client.text.i18n import LANGUAGES, N_, _
from stirfry.client.ui import ink
from stirfry.client.ui.dialog import NameDialog
from stirfry.client.ui.ink import Line, say
from stirfry.client.ui.page import Control, Page
from stirfry.client.ui.sheet import middle, panel

WIDTH = 56
SWITCHES = {
    "sound": (N_("Sound"), N_("The terminal's bell calls you on your turn.")),
    "motion": (N_("Motion"), N_("Cards and scores move, briefly. It never delays a key.")),
    "ascii_only": (N_("ASCII only"), N_("For a terminal whose lines and pictures look broken.")),
}


class SettingsPage(Page):
    HEADING = N_("Settings")

    def __init__(self) -> None:
        super().__init__("name")

    def draw(self, width: int, height: int) -> Sequence[Line]:
        cells, prefs = WIDTH - 4, self.frame.prefs
        name = ink.spread(say(_("Name")), say(settings.default_name(prefs), "gold bold"), cells)
        language = LANGUAGES.get(prefs.language) or _("automatic")
        theme = _("dark") if prefs.theme == "dark" else _("light")
        lines = [
            (),
            self.control(
                "name", name, Control(self._rename, _("Used at the next table you join."))
            ),
            self.dial("speech", _("Language"), language, cells, self._language, self.hint()),
            self.dial("theme", _("Theme"), theme, cells, self._theme, self.hint()),
            (),
        ]
        for key, (label, about) in SWITCHES.items():
            on = getattr(prefs, key)
            control = Control(partial(self.frame.prefer, **{key: not on}), _(about))
            lines.append(self.switch(key, _(label), on, cells, control))
        lines += [(), self.button("done", _("Done"), Control(self.close)), ()]
        return middle(panel(_("Settings"), lines, WIDTH), width, height)

    def back(self) -> None:
        self.close()

    def _rename(self) -> None:
        frame = self.frame
        name = settings.default_name(frame.prefs)
        frame.push_screen(NameDialog(name, lambda name: frame.prefer(name=name)))

    def _language(self, step: int) -> None:
        choices = ["auto", *LANGUAGES]
        place = choices.index(self.frame.prefs.language)
        self.frame.speak(choices[(place + step) % len(choices)])

    def _theme(self, step: int) -> None:
        self.frame.prefer(theme="light" if self.frame.prefs.theme == "dark" else "dark")
