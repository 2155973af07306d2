"""How the app uses its terminal: colours, language, size, the bell, and a clean exit."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rich.console import Console
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.reactive import Reactive
from textual.screen import Screen

from stirfry.client.model.keys import Key
from stirfry.client.store import settings
from stirfry.client.store.crash import describe_crash
from stirfry.client.store.settings import THEMES, Preferences
from stirfry.client.text import i18n, language
from stirfry.client.text.failure import Failure
from stirfry.client.ui.filters import AsciiOnly, Nearest256
from stirfry.client.ui.messages import Call, Prefer
from stirfry.client.ui.screens.base import BaseScreen, TooSmall
from stirfry.client.ui.theme import make_theme

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver

    class TerminalDriver(WindowsDriver):
        """It turns off kitty's keyboard mode, which Textual always asks for on Windows.

        That mode reports keys in place of what they type. A character typed with AltGr is lost,
        and under a Russian layout Ctrl+T comes as Ctrl and a Cyrillic letter.
        """

        def start_application_mode(self) -> None:
            super().start_application_mode()
            self.write("\x1b[=0u")
            self.flush()

else:
    from textual.drivers.linux_driver import LinuxDriver

    class TerminalDriver(LinuxDriver):
        """It keeps reading after a byte that is not UTF-8, such as an old-style mouse report."""

        def run_input_thread(self) -> None:
            while not self.exit_event.is_set():
                with suppress(UnicodeDecodeError):
                    super().run_input_thread()


def _hang_up_with_terminal() -> None:
    """End when the terminal closes, even if SIGHUP was ignored or is never sent."""

    def watch() -> None:
        while os.isatty(0):
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGHUP)

    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        threading.Thread(target=watch, daemon=True).start()


class TerminalApp(App[Sequence[str]], inherit_bindings=False):
    """Its result is the command line that the player wants next, if any."""

    TITLE = "stirfry"
    # They are all read at the start. Textual parses every one again when a screen brings its own.
    CSS_PATH = sorted(Path(__file__).parent.glob("**/*.tcss"))
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    title = Reactive("", repaint=False, compute=False)  # Only the window's frame shows it.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(Key.LANGUAGE.bound, "language", priority=True),
        Binding(Key.THEME.bound, "theme", priority=True),
        Binding(Key.LEAVE.bound, "quit", priority=True),
    ]

    def __init__(self, prefs: Preferences) -> None:
        self._terminal = Console(file=sys.__stderr__)  # Textual draws on standard error.
        few_colours = self._terminal.color_system in ("standard", "windows")
        super().__init__(ansi_color=few_colours or bool(os.environ.get("NO_COLOR")))
        self.no_color = bool(os.environ.get("NO_COLOR"))  # An empty value does not count.
        self.error_console = Console(quiet=True)  # `launch` reports a crash, in one sentence.
        self.prefs = prefs
        self.failure = ""  # Why the app ended, if the player did not choose to leave.
        self.signalled = False
        self._error: BaseException | None = None
        self._coming: Screen[None] | None = None
        self._ascii = AsciiOnly(self._terminal.encoding, enabled=False)
        self._recolour = Nearest256(enabled=self.console.color_system == "256")
        for name in THEMES:
            self.register_theme(make_theme(name, self.native_ansi_color))
        self._apply_preferences()

    def get_driver_class(self) -> type[Driver]:
        return TerminalDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        ours = (self._recolour, self._ascii)
        return [*super().get_line_filters(), *(each for each in ours if each.enabled)]

    # Starting and ending

    def launch(self) -> Sequence[str]:
        """Run until the player leaves. Raises Failure, or SystemExit after a signal."""
        _hang_up_with_terminal()
        line = self.run()
        self._terminal.set_window_title("")
        if self.return_code:
            raise Failure(describe_crash(self._error or RuntimeError("the screen stopped")))
        if self.signalled:
            raise SystemExit(0)
        if self.failure:
            raise Failure(self.failure)
        return line or ()

    def on_load(self) -> None:
        if self.is_headless:  # A test or a script that embeds the app keeps its own signals.
            return
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            try:
                loop.add_signal_handler(number, self._signalled)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_args: loop.call_soon_threadsafe(self._signalled))

    def _signalled(self) -> None:
        self.signalled = True
        self.call_later(self.leave)

    def leave(self) -> None:
        self.exit()

    def action_run_command(self, line: Sequence[str]) -> None:
        self.exit(line)

    # Calling the player

    def bell(self) -> None:
        # Textual also rings as it stops on an error, and has no other hook that sees the error.
        self._error = sys.exception() or self._error
        if self.prefs.sound:
            super().bell()

    def on_call(self, call: Call) -> None:
        if call.ring:
            self.bell()
        self.title = f"{call.title} - stirfry" if call.title and self.prefs.sound else "stirfry"

    def watch_title(self, title: str) -> None:
        if self.is_running and not self.is_headless:
            self._terminal.set_window_title(title)

    # Screens

    def show(self, screen: Screen[None]) -> None:
        """Replace all that is showing, dialogs too, so that none hides a game that has begun."""
        self._coming = screen
        self.call_next(self._arrange)

    def ask(self, question: Screen[None] | None) -> None:
        """Put a question over the screen, in place of any other. None only closes the other."""
        self.call_next(self._arrange, question, True)

    async def uncover(self) -> None:
        """Close everything that lies over the main screen."""
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self._arrange()

    def on_resize(self) -> None:
        self.call_later(self._arrange)

    async def _arrange(self, question: Screen[None] | None = None, asking: bool = False) -> None:
        """This runs in the app's queue, so that keys wait until the new screen can take them."""
        if not self.is_running:
            return
        fits = TooSmall.fits(self.size)
        if isinstance(self.screen, TooSmall) and (fits or self._coming or asking):
            await self.pop_screen()
        while asking and self.screen.is_modal:
            await self.pop_screen()
        if screen := self._coming:
            self._coming, self.title = None, "stirfry"
            while len(self.screen_stack) > 2:
                await self.pop_screen()
            if len(self.screen_stack) == 2:
                await self.switch_screen(screen)
            else:
                await self.push_screen(screen)
        if question:
            await self.push_screen(question)
        if not fits and not isinstance(self.screen, TooSmall):
            await self.push_screen(TooSmall())

    # Preferences

    def action_language(self) -> None:
        if not self.has_class("-english-only"):
            other = next(code for code in i18n.LANGUAGES if code != i18n.language())
            self.post_message(Prefer({"language": other}))

    def action_theme(self) -> None:
        self.post_message(Prefer({"theme": "light" if self.prefs.theme == "dark" else "dark"}))

    async def on_prefer(self, message: Prefer) -> None:
        self.remember(**message.changes)
        if "language" in message.changes:
            i18n.set_language(language.resolve(self.prefs.language, self._terminal.file))
        self._apply_preferences()
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                await screen.restyle()

    def remember(self, **changes: object) -> None:
        """Store only these changes, since another window may have stored others."""
        vars(self.prefs).update(changes)
        try:
            stored = settings.load()
            vars(stored).update(changes)
            settings.save(stored)
        except Failure as trouble:
            self.notify(str(trouble), severity="warning", markup=False)

    def _apply_preferences(self) -> None:
        output = self._terminal.file
        self.theme = self.prefs.theme
        self.animation_level = "full" if self.prefs.motion else "none"
        self._ascii.enabled = self.prefs.ascii_only or not language.can_show("╭▀…", output)
        self.set_class(self._ascii.enabled, "-ascii")
        self.set_class(
            not language.can_show("".join(i18n.LANGUAGES.values()), output), "-english-only"
        )
