"""What every run of the screen shares: looks, language, size, and a clean way out."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from stirfry.client.store import settings
from stirfry.client.store.crash import describe_crash
from stirfry.client.store.settings import Preferences
from stirfry.client.text import i18n, language
from stirfry.client.text.failure import Failure
from stirfry.client.text.i18n import _
from stirfry.client.ui import ink, theme
from stirfry.client.ui.page import Page
from stirfry.client.ui.palette import Nearest256
from stirfry.client.ui.plain import AsciiOnly
from stirfry.client.ui.sheet import Sheet, middle

SMALLEST = 80, 24


def _collect_garbage() -> None:
    """Old screens are cycles. Left alone, they would pile up until a collection in mid-race."""
    gc.collect()
    gc.enable()


class TooSmall(Screen[None]):
    """Covers whatever is showing, which carries on beneath it."""

    def compose(self) -> Sequence[Sheet]:
        return [Sheet(self._draw)]

    def _draw(self, width: int, height: int) -> ink.Block:
        size = _("{width}x{height}, needs 80x24").format(width=width, height=height)
        lines = (
            *ink.wrap(_("Make this window bigger."), width, "gold bold"),
            *ink.wrap(size, width),
            *ink.wrap(_("Nothing is lost."), width, "muted"),
        )
        return middle(lines, width, height)


class Frame(App[None], inherit_bindings=False):
    TITLE = "stirfry"
    CSS = """
    Input:ansi, Input:ansi:focus { background: $background; background-tint: transparent; }
    Input:ansi > .input--cursor, Input:ansi > .input--selection {
        color: $foreground; background: $background; text-style: reverse;
    }
    """
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f3", "language"),
        Binding("ctrl+q,ctrl+c", "quit"),  # Only where no screen asks first.
    ]

    def __init__(self, prefs: Preferences) -> None:
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.prefs = prefs
        self.failure = ""  # Why the player did not get, or lost, what they came for.
        self.signalled = self._launched = False
        self.ask_to_leave: Callable[[], object] = self.exit
        self.leave: Callable[[], object] = self.exit
        self._coming: Screen[None] | None = None
        self._terminal = sys.__stderr__  # Where Textual draws.
        self._ascii = AsciiOnly(getattr(self._terminal, "encoding", "utf-8"), enabled=False)
        self.bilingual = language.can_show("".join(i18n.LANGUAGES.values()), self._terminal)
        self.no_color = bool(os.environ.get("NO_COLOR"))
        if theme.depth_of(self.console.color_system, self.no_color) == "16":
            self.ansi_color = True  # Else Textual would turn the named colours into its own.
        self._recolour = [Nearest256()] if self.console.color_system == "256" else []
        for look in theme.THEMES.values():
            self.register_theme(look)
        self._restyle()

    @property
    def fits(self) -> bool:
        return self.size.width >= SMALLEST[0] and self.size.height >= SMALLEST[1]

    @property
    def ascii_only(self) -> bool:
        return self._ascii.enabled

    def launch(self) -> None:
        """Run until the player leaves. Raises Failure, or SystemExit after a signal."""
        gc.freeze()  # What is loaded by now stays, so collections during play need not scan it.
        gc.disable()  # Until the first screen is up.
        # Textual reads keys and writes frames in threads, which would wait 5 ms for their turn.
        sys.setswitchinterval(0.0005)
        self._launched = True
        self.run()
        if self._exception is not None:
            raise Failure(describe_crash(self._exception))
        if self.signalled:
            raise SystemExit(0)
        if self.failure:
            raise Failure(self.failure)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()  # Textual's own would render a traceback with our locals.

    def _print_error_renderables(self) -> None:
        """`launch` reports a crash, in one sentence."""

    def on_load(self) -> None:
        if self._launched:  # A test or a script that embeds the app keeps its own signals.
            loop = asyncio.get_running_loop()
            for number in (signal.SIGINT, signal.SIGTERM):
                try:
                    loop.add_signal_handler(number, self._on_signal)
                except NotImplementedError:  # Windows
                    signal.signal(number, lambda *_args: loop.call_soon_threadsafe(self._on_signal))

    def _on_signal(self) -> None:
        self.signalled = True
        self.call_later(self.action_quit)

    async def action_quit(self) -> None:
        self.leave()

    # Screens

    def show(self, screen: Screen[None]) -> None:
        """Replace all that is showing, dialogs too: none may hide a game that has begun."""
        self._coming = screen
        self.call_later(self._arrange)

    def on_resize(self) -> None:
        self.call_later(self._arrange)

    async def _arrange(self) -> None:
        """Runs in the app's own queue, so that one change of screens ends before the next."""
        if self._exit:
            return
        if isinstance(self.screen, TooSmall) and (self.fits or self._coming):
            await self.pop_screen()
        if screen := self._coming:
            self._coming = None
            while len(self.screen_stack) > 2:
                await self.pop_screen()
            if len(self.screen_stack) == 2:
                await self.switch_screen(screen)
            else:
                await self.push_screen(screen)
            screen.call_after_refresh(_collect_garbage)
        if not self.fits and not isinstance(self.screen, TooSmall):
            await self.push_screen(TooSmall())

    # Preferences

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [*super().get_line_filters(), *self._recolour]
        return [*filters, self._ascii] if self._ascii.enabled else filters

    def action_language(self) -> None:
        if self.bilingual:
            self.speak(next(code for code in i18n.LANGUAGES if code != i18n.language()))

    def speak(self, wanted: str) -> None:
        i18n.set_language(language.resolve(wanted, self._terminal))
        self.prefer(language=wanted)

    def prefer(self, **changes: object) -> None:
        """Change preferences, with effect at once, and remember them."""
        vars(self.prefs).update(changes)
        self._restyle()
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()
                if translate := getattr(widget, "translate", None):
                    translate()
        if (trouble := self.remember(**changes)) and isinstance(self.screen, Page):
            self.screen.tell(trouble)

    def remember(self, **changes: object) -> str:
        """Store only these changes, as other windows may have made theirs. Returns any trouble."""
        vars(self.prefs).update(changes)
        try:
            stored = settings.load()
            vars(stored).update(changes)
            settings.save(stored)
        except Failure as trouble:
            return str(trouble)
        return ""

    def _restyle(self) -> None:
        self.theme = theme.THEMES[self.prefs.theme].name
        self.animation_level = "full" if self.prefs.motion else "none"
        self._ascii.enabled = self.prefs.ascii_only or not language.can_show("╭▀…", self._terminal)
