"""What screens share."""

from string import ascii_lowercase, digits
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from stirfry.client.model.keys import Key, Place, help_rows, spellings
from stirfry.client.model.table import TableModel
from stirfry.client.net.link import Notice
from stirfry.client.present.actions import invite
from stirfry.client.text.game import refusal_line
from stirfry.client.text.i18n import LANGUAGES, N_, _, language
from stirfry.client.ui.messages import Do
from stirfry.client.ui.widgets.alerts import Alerts
from stirfry.client.ui.widgets.controls import Caption, KeyButton, Stepper
from stirfry.protocol.messages import Refused

WIDE, TALL = 114, 34  # Cells.


class BaseScreen(Screen[None]):
    def redraw(self) -> None:
        """Bring the widgets up to date with the model."""

    def hear(self, notice: Notice) -> None:
        """The app calls this once the model has taken the notice in."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again, though nothing has changed their styles."""
        event.refresh_styles = False

    def on_screen_suspend(self) -> None:
        """A screen that is going drops its lines, which Textual would cache for a dozen games."""
        if self not in self.app.screen_stack:
            for widget in self.walk_children(Widget, with_self=True):
                widget.refresh()

    async def restyle(self) -> None:
        """The app calls this after a change of language or look."""
        focused = self.focused and self.focused.id
        typed = {field.id: field.value for field in self.query(Input)}
        with self.app.batch_update():
            self.set_focus(None)
            await self.recompose()
            for field in self.query(Input):
                field.value = typed.get(field.id, "")
                field.cursor_position = len(field.value)
            self.redraw()
            self.set_focus(next((each for each in self.focus_chain if each.id == focused), None))


class TooSmall(BaseScreen):
    """It covers the screen while the window is too small. The game goes on beneath it."""

    @staticmethod
    def fits(size: Size) -> bool:
        return size.width >= 80 and size.height >= 24

    def compose(self) -> ComposeResult:
        yield Static(_("Make this window bigger."), classes="heading")
        yield Static(id="size")
        yield Static(_("Nothing is lost."), classes="muted")

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.app.size
        text = _("{width}x{height}, needs 80x24").format(width=width, height=height)
        self.query_one("#size", Static).update(text)


class Form(BaseScreen):
    """A screen of controls. Arrows and Tab move between them, and a letter finds its button.

    These keys have priority, so that the focus has moved before the next key is handed out.
    """

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", priority=True),
        Binding("shift+tab", "app.focus_previous", priority=True),
        Binding("up", "move(0, -1)", priority=True),
        Binding("down", "move(0, 1)", priority=True),
        Binding("left", "move(-1, 0)", priority=True),
        Binding("right", "move(1, 0)", priority=True),
        *(Binding(spellings(c), f"letter('{c}')", priority=True) for c in ascii_lowercase + digits),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An arrow goes to the focused control, if that has a use for it."""
        if action != "move":
            return True
        if parameters[0]:
            return not isinstance(self.focused, Input | Stepper)
        return not getattr(self.focused, "keeps_up_and_down", lambda step: False)(parameters[1])

    def choose(self, selector: str) -> None:
        self.set_focus(self.query_one(selector))

    def action_letter(self, letter: str) -> None:
        """A letter that acts at once drops the focus, so that Enter cannot then undo it."""
        for button in (*self.focus_chain, *self.query("#top-bar KeyButton")):
            if isinstance(button, KeyButton) and button.hotkey.lower() == letter:
                self.set_focus(button if button.weighty else None)
                if not button.weighty:
                    button.press()
                return

    def action_move(self, dx: int, dy: int) -> None:
        """Focus the nearest control in that direction, preferring the same row or column."""
        if self.focused is None:
            self.focus_next()
            return
        here = self.focused.region

        def is_ahead(widget: Widget) -> bool:
            there = widget.region
            if dy:
                return there.y >= here.bottom if dy > 0 else there.bottom <= here.y
            return there.x >= here.right if dx > 0 else there.right <= here.x

        def distance(widget: Widget) -> float:
            there = widget.region
            across = max(there.x - here.right + 1, here.x - there.right + 1, 0)
            rows = max(there.y - here.bottom + 1, here.y - there.bottom + 1, 0)
            return across + 40 * rows if dx else across / 2 + rows

        self.set_focus(min(filter(is_ahead, self.focus_chain), key=distance, default=self.focused))


class Page(Form):
    """A top bar, a body, and a line at the foot that explains the chosen control."""

    HEADING: ClassVar[str] = ""
    PLACE: ClassVar[Place] = Place.OTHER  # Whose keys the help lists.
    ESC_CAN_QUIT: ClassVar[bool] = False  # When no screen lies beneath this one.
    OFFERS_INVITATION: ClassVar[bool] = True  # In the top bar, at a table.
    OFFERS_MENU: ClassVar[bool] = False  # The table's.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(Key.HELP.bound, "app.help", priority=True),
        Binding(Key.BACK.bound, "back", priority=True),
    ]

    def __init__(self, table: TableModel | None = None) -> None:
        super().__init__()
        self.table = table or TableModel()
        width, height = self.app.size  # The breakpoints alone would cause a second layout.
        self.classes = [
            "-wide" if width >= WIDE else "-narrow",
            "-tall" if height >= TALL else "-short",
        ]
        self._answer = ""
        self._hovered: DOMNode | None = None

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hint(self) -> str:
        """The text at the foot of the page, unless the chosen control has its own."""
        return _("Arrows or Tab to move, Enter to choose. The mouse works too.")

    def help_rows(self) -> list[tuple[str, str]]:
        return help_rows(self.PLACE, {button.hotkey for button in self.query(KeyButton)})

    def action_back(self) -> None:
        """Go back to the screen beneath this one, or else end the app if Esc may do that."""
        if len(self.app.screen_stack) > 2:
            if self.is_active:
                self.app.pop_screen()
        elif self.ESC_CAN_QUIT:
            self.app.exit()

    def compose(self) -> ComposeResult:
        other = next(name for code, name in LANGUAGES.items() if code != language())
        leave = N_("Leave") if self.table.room.you else N_("Quit")
        with HorizontalGroup(id="top-bar"):
            yield Label(" STIR FRY 18 ", id="brand")
            yield Label(_(self.HEADING) if self.HEADING else "", id="heading")
            if self.OFFERS_MENU:
                yield KeyButton(_("Menu"), Key.MENU, action="app.people", tab_stop=False)
            if self.table.online and self.OFFERS_INVITATION and invite(self.table.now):
                yield KeyButton(_("Invite"), Key.INVITE, action="app.invite", tab_stop=False)
            yield KeyButton(
                other, Key.LANGUAGE, action="app.language", id="language", tab_stop=False
            )
            yield KeyButton(_("Help"), Key.HELP, action="app.help", id="help-key", tab_stop=False)
            yield KeyButton(_(leave), Key.LEAVE, action="app.quit", tab_stop=False)
        yield Alerts(self.table)
        with Vertical(id="body"):
            yield from self.body()
        yield Caption(Content(self.hint()), id="hint")

    def on_mount(self) -> None:
        self.redraw()

    def hear(self, notice: Notice) -> None:
        self.query_one(Alerts).redraw()
        if isinstance(notice, Refused):
            self.tell(refusal_line(notice))

    def on_do(self, message: Do) -> None:
        if why_not := message.action.why_not:
            message.stop()
            self.tell(why_not)

    def warn(self, troubles: list[str]) -> None:
        for text in troubles:
            self.notify(text, severity="warning", timeout=15, markup=False)

    def tell(self, answer: str) -> None:
        """Show this answer at the foot of the page, until the player chooses another control."""
        self._answer = answer
        self.update_hint()

    def on_descendant_focus(self) -> None:
        self._hovered = None
        self.tell("")
        if button := self.query_one_optional("#help-key", KeyButton):  # In a field, ? is typed.
            button.relabel(_("Help"), "F1" if isinstance(self.focused, Input) else "?")

    def on_descendant_blur(self) -> None:
        self.update_hint()

    def on_enter(self, event: events.Enter) -> None:
        self._hovered = event.node
        self.update_hint()

    def update_hint(self) -> None:
        about = getattr(self._hovered, "about", "") or getattr(self.focused, "about", "")
        if foot := self.query_one_optional("#hint", Caption):
            foot.show(Content.styled(self._answer, "bold $gold") or about or self.hint())
