"""What every screen but the table is made of: drawn lines, and controls among them.

A page draws itself afresh from its state whenever anything changes, so a switch of language
needs nothing more. Each control works by click, by arrows or Tab and then Enter, and by its key.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.widgets import Input

from stirfry.client.text.i18n import LANGUAGES, N_, _, language
from stirfry.client.ui import ink
from stirfry.client.ui.ink import Line, gap, say
from stirfry.client.ui.sheet import Sheet, centred, show_now

if TYPE_CHECKING:
    from stirfry.client.ui.frame import Frame

FIELD = "field"
WIDEST = 132
DOUBLE_CLICK = 0.5  # Seconds.
CHOSEN = "flame bold reverse"
ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass
class Control:
    do: Callable[[], object]
    about: str = ""  # Shown at the foot of the page while the cursor or the mouse is on it.
    hotkey: str = ""
    weighty: bool = False  # Its hotkey only chooses it, and Enter does it.
    step: Callable[[int], object] | None = None  # Takes Left and Right.
    mouse_only: bool = False


class Field(Input):
    def __init__(self, value: str = "", max_length: int = 200, password: bool = False) -> None:
        super().__init__(value, max_length=max_length, password=password, compact=True)
        self.cursor_blink = False  # Blinking would keep an idle client awake.


class Page(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = """
    Page { overflow: hidden hidden; }
    Page > Input, Page > Input:focus {
        position: absolute; height: 1; border: none; padding: 0 1; background: $panel;
    }
    """
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "leave", priority=True)]
    HEADING: ClassVar[str] = ""
    LEAVE: ClassVar[str] = N_("Quit")
    LEAVE_FIELD: ClassVar[tuple[str, ...]] = ("tab", "shift+tab", "up", "down", "escape", "f1")
    KEYS: ClassVar[tuple[tuple[str, str], ...]] = ()  # For the help, beyond every page's keys.

    def __init__(self, cursor: str = "", field: Input | None = None) -> None:
        super().__init__()
        self.cursor = cursor
        self.field = field
        self.sheet = Sheet(self._draw_page)
        self.controls: dict[str, Control] = {}
        self.notice = ""  # An answer to the last thing that the player did.
        self._hover = ""
        self._left_at = Region()
        self._arrival = Offset(), 0.0  # Where the mouse was when this page came up, and when.
        self._field_place: Region | None = None

    @property
    def frame(self) -> "Frame":
        return cast("Frame", self.app)

    @property
    def simple(self) -> bool:
        """Whether pictures must do without half blocks and fine colours."""
        return self.frame.ascii_only or self.sheet.depth != "full"

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """The lines between the page's head and its foot."""
        raise NotImplementedError

    def hint(self) -> str:
        """The foot of the page, when no control has anything to say there."""
        return _("Arrows or Tab to move, Enter to choose. The mouse works too.")

    def close(self) -> None:
        """Go back to the page beneath this one."""
        if self.is_active:
            self.app.pop_screen()

    def back(self) -> None:
        """Esc was pressed."""

    def scroll_by(self, rows: int) -> None:
        """The wheel turned, or a page key was pressed."""

    def action_leave(self) -> None:
        self.frame.ask_to_leave()

    def compose(self) -> ComposeResult:
        yield self.sheet
        if self.field:
            yield self.field

    def on_mount(self) -> None:
        self.choose(self.cursor)

    def on_screen_resume(self) -> None:
        self._hover = ""
        self._arrival = self.app.mouse_position, monotonic()
        self.redraw()

    def redraw(self) -> None:
        self.sheet.redraw(self.app.size)

    def translate(self) -> None:
        self.notice = ""
        self.redraw()

    def tell(self, notice: str) -> None:
        self.notice = notice
        self.redraw()

    def choose(self, key: str) -> None:
        self._point_at(key)
        self.redraw()

    def _point_at(self, key: str) -> None:
        self.cursor, self._left_at = key, self.sheet.taps().get(key, Region())
        self.set_focus(self.field if key == FIELD else self.sheet, scroll_visible=False)

    # Drawing

    def control(self, key: str, line: Line, control: Control, ground: str = "") -> Line:
        """Make a line a control. `key` names it from one drawing to the next."""
        self.controls[key] = control
        if key == self.cursor:
            return say(ink.plain(line), CHOSEN, key)
        if key == self._hover:
            return say(ink.plain(line), "flame bold on panel", key)
        return ink.on(line, ground or "ground", key)

    def button(self, key: str, label: str, control: Control, colour: str = "text") -> Line:
        left, right = "[]" if self.sheet.depth != "full" else "  "
        hotkey = say(f"{control.hotkey.upper()} ", "gold bold") if control.hotkey else ()
        return self.control(
            key, say(left) + hotkey + say(label, colour) + say(right), control, "panel"
        )

    def switch(self, key: str, label: str, on: bool, cells: int, control: Control) -> Line:
        mark = say("[x] ", "good bold") if on else say("[ ] ", "muted")
        return self.control(key, ink.fit(mark + say(label), cells), control)

    def dial(
        self,
        key: str,
        label: str,
        value: str,
        cells: int,
        step: Callable[[int], object],
        about: str,
    ) -> Line:
        """A value that Left, Right, Enter and its two arrows change."""
        control = Control(lambda: step(1), about, step=step)
        less = Control(lambda: step(-1), about, mouse_only=True)
        shown = ink.fit(say(value, "gold bold"), max(ink.width(say(value)), 6), "centre")
        right = self.control(key, shown + say(" ›", "muted"), control)
        left = self.control(key, ink.fit(say(label), cells - ink.width(right) - 3), control)
        arrow = self.control(f"{key}-", say(" ‹ ", "muted"), less)
        if key == self.cursor:
            arrow = say(" ‹ ", CHOSEN, f"{key}-")
        return left + arrow + right

    def field_place(self, cells: int, about: str = "") -> Line:
        """The cells over which the page's text field is laid."""
        self.controls[FIELD] = Control(lambda: self.choose(FIELD), about)
        return say(" " * cells, "text on panel", FIELD)

    def _draw_page(self, width: int, height: int) -> list[Line]:
        self.controls = {}
        if not self.frame.fits:
            return []
        inner = min(width, WIDEST)
        body = centred(ink.block(self.draw(inner, height - 2), inner, height - 2), width)
        head = self._head(width)
        foot = self._foot(width)
        body = body[: height - 1 - len(foot)]
        self._lay_field(body)
        return [head, *body, *foot]

    def _lay_field(self, body: Sequence[Line]) -> None:
        places = (
            Region(ink.width(line[:index]), y, len(span.text), 1)
            for y, line in enumerate(body, start=1)
            for index, span in enumerate(line)
            if span.tap == FIELD
        )
        place = next(places, Region())
        if self.field and place != self._field_place:
            self._field_place = place
            self.field.styles.offset = place.offset
            self.field.styles.width, self.field.styles.height = place.size

    def _head(self, width: int) -> Line:
        frame = self.frame
        other = next(name for code, name in LANGUAGES.items() if code != language())
        links = (
            ("language", "F3", other, frame.action_language),
            ("help", "F1" if self.cursor == FIELD else "?", _("Help"), self.open_help),
            ("leave", "Ctrl+Q", _(self.LEAVE), self.action_leave),
        )
        right: Line = ()
        for key, press, label, do in links:
            if key != "language" or frame.bilingual:
                line = say(f" {press} ", "gold") + say(f"{label} ", "muted")
                right += self.control(key, line, Control(do), "panel")
        heading = _(self.HEADING) if self.HEADING else ""
        left = say(" STIR FRY 18 ", CHOSEN) + say(f" {heading}", "text bold")
        return ink.on(ink.spread(left, right, width), "panel")

    def _foot(self, width: int) -> list[Line]:
        if self.notice:  # A long one covers the rows above: it may name a file or a remedy.
            return [gap(1) + line for line in ink.wrap(self.notice, width - 2, "gold bold")]
        control = self.controls.get(self._hover or self.cursor)
        return [gap(1) + say((control and control.about) or self.hint(), "muted")]

    # Keys and mouse

    def open_help(self) -> None:
        from stirfry.client.ui.help import HelpPage

        self.app.push_screen(HelpPage(self.KEYS))

    def on_key(self, event: events.Key) -> None:
        if self.cursor == FIELD and event.key not in self.LEAVE_FIELD:
            return  # On to the field's own bindings.
        event.stop()
        event.prevent_default()
        self.notice = self._hover = ""
        self.press(event.key, (event.character or "").lower())
        self.redraw()
        show_now(self.sheet)

    def press(self, key: str, character: str) -> None:
        control = self.controls.get(self.cursor)
        if key in ("left", "right") and control and control.step:
            control.step(ARROWS[key][0])
        elif key in ARROWS:
            self._point_at(self._neighbour(*ARROWS[key]))
        elif key in ("tab", "shift+tab"):
            self._point_at(self._following(1 if key == "tab" else -1))
        elif control and (key == "enter" or (key == "space" and not control.weighty)):
            control.do()
        elif key in ("pageup", "pagedown"):
            self.scroll_by(4 if key == "pagedown" else -4)
        elif key == "escape":
            self.back()
        elif key == "f3":
            self.frame.action_language()
        elif key == "f1" or character in ("?", "？"):
            self.open_help()
        elif character:
            self._press_hotkey(character)

    def _press_hotkey(self, character: str) -> None:
        for key, control in self.controls.items():
            if control.hotkey == character:
                self.choose(key)
                if not control.weighty:
                    control.do()
                return

    def _stops(self) -> dict[str, Region]:
        places = self.sheet.taps()
        usable = (key for key, control in self.controls.items() if not control.mouse_only)
        return {key: places[key] for key in usable if key in places}

    def _following(self, step: int) -> str:
        keys = list(self._stops()) or [""]
        if self.cursor not in keys:
            return keys[min(step, 0)]
        return keys[(keys.index(self.cursor) + step) % len(keys)]

    def _neighbour(self, dx: int, dy: int) -> str:
        """The nearest control in that direction, preferring one in the same row or column."""
        stops = self._stops()
        here = stops.get(self.cursor, self._left_at)  # A control may vanish once it is used.
        if not (self.cursor and here):
            return self._following(1)

        def distance(key: str) -> float:
            there = stops[key]
            across = max(there.x - here.right + 1, here.x - there.right + 1, 0)
            rows = abs(there.y - here.y)
            return across + 40 * rows if dx else across / 2 + rows

        ahead = [
            key
            for key, there in stops.items()
            if (there.y - here.y) * dy > 0
            or (dx > 0 and there.x >= here.right)
            or (dx < 0 and there.right <= here.x)
        ]
        return min(ahead, key=distance, default=self.cursor)

    def on_descendant_focus(self) -> None:
        if self.field and self.focused is self.field and self.cursor != FIELD:
            self.choose(FIELD)

    def on_click(self, event: events.Click) -> None:
        key = self.sheet.tap_at(event.screen_x, event.screen_y)
        # The second click of a double click may have been meant for the page before this one.
        place, when = self._arrival
        stray = event.screen_offset == place and monotonic() - when < DOUBLE_CLICK
        control = self.controls.get(key)
        if control and event.button == 1 and not (control.weighty and stray):
            self.notice = ""
            self.choose(key.removesuffix("-") if control.mouse_only else key)
            control.do()
            self.redraw()
        elif self.cursor == FIELD:
            self.choose(FIELD)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (key := self.sheet.tap_at(event.screen_x, event.screen_y)) != self._hover:
            self._hover = key
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(1)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-1)
        self.redraw()
