"""The screen on which a game is played: it joins the table's state to a terminal."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from stirfry.client.model.sitting import Sitting
from stirfry.client.net.link import Notice
from stirfry.client.store.settings import Preferences
from stirfry.client.text.i18n import _
from stirfry.client.ui.chat import TAUNT_KEYS, ChatLine
from stirfry.client.ui.frame import Frame
from stirfry.client.ui.help import HelpPanel
from stirfry.client.ui.table.canvas import Canvas
from stirfry.client.ui.table.controls import KEYS, Controls
from stirfry.client.ui.table.frame import paint
from stirfry.client.ui.table.layout import Layout, Look
from stirfry.client.ui.table.stage import Reveal
from stirfry.client.ui.table.state import TableState

_PUSH_TITLE, _POP_TITLE = "\x1b[22;2t", "\x1b[23;2t"


def _keys() -> list[tuple[str, str]]:
    return [(keys, _(meaning)) for keys, meaning in KEYS]


class TableScreen(Canvas):
    DEFAULT_CSS = """
    TableScreen > ChatLine, TableScreen > HelpPanel { position: absolute; display: none; }
    """
    # Priority bindings run before a key is queued for any widget, chat included.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+t,f2", "answer(True)", show=False, priority=True),
        Binding("ctrl+n", "answer(False)", show=False, priority=True),
        Binding("slash", "chat", show=False, priority=True),
        Binding("ctrl+q,ctrl+c", "leave", show=False, priority=True),
        Binding("ctrl+l", "switch_theme", show=False),
    ]

    class Finished(Message):
        """The winning dish has been seen."""

    @dataclass
    class Leaving(Message):
        """The player has been asked, and wants to go."""

        close_table: bool

    def __init__(
        self, sitting: Sitting, prefs: Preferences, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self.sitting = sitting
        self.prefs = prefs
        self.state = TableState(sitting, clock)
        self.controls = Controls(self.state, self._outside)
        self._chat = ChatLine(sitting)
        self._help: HelpPanel | None = None
        self._places: dict[Widget, Region | None] = {}
        self._bands = Layout(0, 0)
        self._wake: asyncio.TimerHandle | None = None
        self._live = False
        self._window: int | None = None  # The window in the rows that were last made.
        self._window_title = ""
        self._finished_rev: int | None = None

    @property
    def _frame(self) -> Frame:
        return cast(Frame, self.app)

    def translate(self) -> None:
        """The app calls this after any change of language, theme or other preference."""
        self._chat.translate()
        if self._help:
            self._help.book.keys = _keys()
        self.redraw()

    def compose(self) -> ComposeResult:
        yield self._chat

    def on_mount(self) -> None:
        self._live = True
        self.sitting.listeners.append(self._hear)
        self._write(_PUSH_TITLE)
        if self.sitting.view is not self.state.view:
            self.state.catch_up()
        self.redraw()

    def on_unmount(self) -> None:
        if self._live:
            self._live = False
            self.sitting.listeners.remove(self._hear)
            self._write(f"\x1b]2;\x07{_POP_TITLE}")
        if self._wake:
            self._wake.cancel()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.state.guard.hide(self.state.clock())

    def on_key(self, event: events.Key) -> None:
        if taunt := TAUNT_KEYS.get(event.key):
            self.controls.taunt(taunt)
        elif self.focused is self._chat or not self._bands.fits:
            return
        elif event.is_printable and event.character:
            self.controls.key(event.character)
        elif self.state.panel == "help" and event.key not in ("escape", "enter", "f1"):
            return  # The panel's own bindings scroll it.
        else:
            self.controls.key(event.key)
        self.redraw()
        if event.is_printable or event.key in ("tab", "shift+tab", "enter", "escape"):
            event.stop()
            event.prevent_default()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.screen_offset
        if event.button != 1 or self.get_widget_at(x, y)[0] is not self:
            return
        if target := self.tap_at(x, y):
            if target not in ("taste", "pass"):
                self._close_chat()
            self.controls.click(target)
        elif self._bands.taste.contains(x, y):
            if self.state.window_open or isinstance(self.state.stage.scene, Reveal):
                self.controls.answer(taste=True)  # It says why there is no button.
            else:
                self.state.guard.press(self.state.clock())
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.controls.wind_log(1)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.controls.wind_log(-1)
        self.redraw()

    def on_chat_line_closed(self) -> None:
        self._close_chat()
        self.redraw()

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _follow_focus(self) -> None:
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "chat" or self.focused is not self._chat

    def action_answer(self, taste: bool) -> None:
        self.controls.answer(taste)
        self.redraw()

    def action_chat(self) -> None:
        self._outside("chat")
        self.redraw()

    def action_switch_theme(self) -> None:
        self._frame.prefer(theme="light" if self.prefs.theme == "dark" else "dark")

    def action_leave(self) -> None:
        if not self._bands.fits:  # Nobody could read the question.
            self._outside("quit")
        self._close_chat()
        self.controls.leave()
        self.redraw()

    def redraw(self) -> None:
        """Bring the picture up to date, and sleep until it next changes by itself."""
        if not self._live:
            return
        state = self.state
        state.tick()
        state.chatting = self.focused is self._chat
        if self.app.size != (self._bands.columns, self._bands.rows):
            self._bands = Layout(*self.app.size)
        bands = self._bands
        look = Look(self._frame.ascii_only or self.depth != "full", self.prefs.motion)
        self._window = state.view.rev if state.window_open and bands.fits else None
        if self._window is None:
            state.guard.hide(state.now)
        self._place_widgets()
        self.show(paint(state, bands, look), bands.columns)
        self._call_player()
        if state.finished:
            self._outside("recap")
        if self._wake:
            self._wake.cancel()
        delay = state.next_change(look.motion)
        self._wake = asyncio.get_running_loop().call_later(delay, self.call_later, self.redraw)

    def shown(self) -> None:
        if self._window is not None:
            self.state.guard.show(self._window, self.state.clock())

    def _hear(self, notice: Notice) -> None:
        self.state.hear(notice)
        self.redraw()

    def _outside(self, action: str) -> None:
        if action == "chat":
            self.state.choose("")
            self.set_focus(self._chat, scroll_visible=False)
        elif action != "recap":
            self.post_message(self.Leaving(close_table=action == "close"))
        elif self._finished_rev != self.state.view.rev:
            self._finished_rev = self.state.view.rev
            self.post_message(self.Finished())

    def _close_chat(self) -> None:
        if self.focused is self._chat:
            self.set_focus(self._help)

    def _place_widgets(self) -> None:
        bands = self._bands
        chatting = self.state.chatting and bands.fits
        self._place(
            self._chat, Region(bands.left, bands.chat, bands.width, 1) if chatting else None
        )
        if self.state.panel != "help":
            self._drop_help()
            return
        if self._help is None:
            self._help = HelpPanel(_keys())
            self.mount(self._help)
            self.call_after_refresh(self._help.redraw)  # Its first Resize may never come.
            if not chatting:
                self._help.focus(scroll_visible=False)
        self._place(self._help, bands.panel(self.state.stage_is_needed) if bands.fits else None)

    def _place(self, widget: Widget, region: Region | None) -> None:
        if self._places.get(widget) != region:
            self._places[widget] = region
            widget.display = region is not None
            if region:
                widget.styles.offset = region.offset
                widget.styles.width, widget.styles.height = region.size

    def _drop_help(self) -> None:
        if self._help is not None:
            if self.focused is not self._chat:
                self.set_focus(None)
            self._places.pop(self._help, None)
            self._help.display = False
            self._help.remove()
            self._help = None

    def _call_player(self) -> None:
        """Ring, and use the terminal's title. It never holds a player's text."""
        if self.state.take_bell() and self.prefs.sound:
            self.app.bell()
        title = f"{_('Your turn')} - stirfry" if self.state.my_turn else "stirfry"
        if title != self._window_title:
            self._window_title = title
            self._write(f"\x1b]2;{title}\x07")

    def _write(self, sequence: str) -> None:
        if driver := self.app._driver:  # Textual has no public way to set the title.
            driver.write(sequence)
