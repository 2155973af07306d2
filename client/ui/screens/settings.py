"""The settings. Each change shows at once, and is remembered."""

from textual.app import ComposeResult

from stirfry.client.model.table import TableModel
from stirfry.client.store import settings
from stirfry.client.store.settings import THEMES, Preferences
from stirfry.client.text.i18n import LANGUAGES, N_, _
from stirfry.client.ui.messages import Prefer
from stirfry.client.ui.screens.base import Page
from stirfry.client.ui.screens.dialogs import NameQuestion
from stirfry.client.ui.widgets.controls import KeyButton, Panel, Stepper, Tick, next_of

SWITCHES = {
    "sound": (N_("Sound"), N_("The terminal's bell calls you on your turn.")),
    "motion": (N_("Motion"), N_("Cards and scores move, briefly. It never delays a key.")),
    "ascii_only": (N_("ASCII only"), N_("For a terminal whose lines and pictures look broken.")),
}


class SettingsScreen(Page):
    HEADING = N_("Settings")
    AUTO_FOCUS = "#name"

    def __init__(self, table: TableModel, prefs: Preferences) -> None:
        super().__init__(table)
        self._prefs = prefs

    def body(self) -> ComposeResult:
        prefs = self._prefs
        with Panel(_("Settings")):
            about = _("Used at the next table you join.")
            name = Stepper(_("Name"), settings.default_name(prefs), about=about, id="name")
            name.locked = True
            yield name
            yield Stepper(_("Language"), LANGUAGES.get(prefs.language, _("automatic")), id="speech")
            yield Stepper(
                _("Theme"),
                _("dark") if prefs.theme == "dark" else _("light"),
                id="theme",
            )
            for key, (label, about) in SWITCHES.items():
                yield Tick(_(label), getattr(prefs, key), about=_(about), id=key)
            yield KeyButton(_("Done"), action="screen.back", id="done")

    def on_stepper_stepped(self, event: Stepper.Stepped) -> None:
        prefs = self._prefs
        if event.stepper.id == "speech":
            self._prefer(language=next_of(("auto", *LANGUAGES), prefs.language, event.step))
        elif event.stepper.id == "theme":
            self._prefer(theme=next_of(THEMES, prefs.theme, event.step))
        else:
            name = settings.default_name(prefs)
            self.app.push_screen(NameQuestion(name, lambda name: self._prefer(name=name)))

    def on_checkbox_changed(self, event: Tick.Changed) -> None:
        self._prefer(**{str(event.checkbox.id): event.value})

    def _prefer(self, **changes: object) -> None:
        self.post_message(Prefer(changes))
