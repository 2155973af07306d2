"""The screen on which a game is played."""

from functools import partial
from string import ascii_lowercase, digits
from typing import ClassVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.reactive import var
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Button

from stirfry.client.model import status
from stirfry.client.model.action import Action
from stirfry.client.model.controls import Controls
from stirfry.client.model.offers import find
from stirfry.client.model.play import Play
from stirfry.client.model.seating import row_start
from stirfry.client.net.link import Notice
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.messages import Call, CarryOn, GameSeen, Prefer, Send
from stirfry.client.ui.screens.base import BaseScreen
from stirfry.client.ui.screens.dialogs import CANCEL, Answer, NameQuestion, Question
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.alerts import Alerts
from stirfry.client.ui.widgets.chat import ChatInput, ChatLog
from stirfry.client.ui.widgets.controls import Panel
from stirfry.client.ui.widgets.help import Help
from stirfry.client.ui.widgets.table.action_bar import ActionBar, ActionButton
from stirfry.client.ui.widgets.table.bars import Bar, ChatBar, MoveBar, NoteBar, Prompt, TopBar
from stirfry.client.ui.widgets.table.hand import Hand, HandCard
from stirfry.client.ui.widgets.table.log import GameLog, LogBook, Records
from stirfry.client.ui.widgets.table.menu import TableMenu
from stirfry.client.ui.widgets.table.seats import Seats
from stirfry.client.ui.widgets.table.stage import Aside, Stage
from stirfry.protocol.messages import TAUNTS, Chat, Rename, Request

MOMENT = 0.004  # Seconds: the shortest sleep.
BURST = 0.04  # Seconds for which a rival's turn is left undrawn, in case a claim is just behind.
KEYS = (
    ("1-8", N_("Pick a card; again for another copy, or none")),
    ("← → ↑ ↓", N_("Move along the hand; pick; put down")),
    ("B", N_("Pick the best dish")),
    ("C D E", N_("Choose to cook, discard or end the turn")),
    ("Tab", N_("Choose the next button")),
    ("Enter", N_("Play what is chosen")),
    ("Esc", N_("Go back, or clear")),
    ("Ctrl+T F2", N_("Taste: call the claim a lie")),
    ("Space Ctrl+N", N_("Pass: let the claim go")),
    ("Z", N_("Pass until my turn")),
    ("/", N_("Chat")),
    ("F4-F9", N_("Taunt")),
    ("L", N_("The log, and everyone's record")),
    ("H", N_("Hint")),
    ("V", N_("Hide or show your hand")),
    ("W", N_("Nudge whoever the table waits for")),
    ("M", N_("Menu: your seat and name; the owner's controls")),
    ("P", N_("Pause, or end the game early (owner)")),
    ("F3", N_("Switch between English and Chinese.")),
    ("Ctrl+L", N_("Switch between dark and light")),
    ("Ctrl+Q", N_("Leave")),
)


Part = Alerts | Bar | Seats | Stage | Prompt | Hand | GameLog | ChatLog | Records | TableMenu


def spellings(character: str) -> str:
    """A key with Caps Lock on or off, and as an input method types it: `b`, `B`, `ｂ`, `Ｂ`."""
    cases = {character, character.upper()}
    return ",".join([*cases, *(chr(ord(case) + 0xFEE0) for case in cases)])


class TableScreen(BaseScreen):
    """Keys and clicks go to the `Controls`, and `redraw` shows what they did to the `Play`."""

    CSS_PATH = "table.tcss"
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-medium"), (34, "-tall"), (38, "-roomy")]  # noqa: RUF012
    # All have priority, so that each key has had its effect before the next is handed out.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in (
            ("ctrl+t,f2", "answer(True)"),
            ("ctrl+n", "answer(False)"),
            ("space,ideographic_space", "type(' ')"),
            ("slash,fullwidth_solidus", "use('chat')"),
            ("question_mark,fullwidth_question_mark,f1", "use('help')"),
            ("enter", "confirm"),
            ("escape", "back"),
            ("tab", "step(1)"),
            ("shift+tab", "step(-1)"),
            ("left", "point(-1, 0)"),
            ("right", "point(1, 0)"),
            ("up", "point(0, 1)"),
            ("down", "point(0, -1)"),
            *((spellings(each), f"type('{each}')") for each in ascii_lowercase + digits),
        )
    ]

    panel = var("", init=False)  # Follows `play.panel`.
    stage = getters.query_one(Stage)
    hand = getters.query_one(Hand)
    alerts = getters.query_one(Alerts)
    chat = getters.query_one(ChatInput)

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.controls = Controls(play, self._send, self._carry_out)
        self.is_behind = False  # A redraw is owed, and will come by itself.
        self._timer: Timer | None = None
        self._window_title = ""
        self._parts: list[Part] = []  # What `redraw` draws: none, while they are being composed.

    def compose(self) -> ComposeResult:
        play = self.play
        with Vertical(id="table"):
            with Container(id="top"):
                yield TopBar(play)
                yield Alerts(play.table)
            with Horizontal(id="upper"):
                with Vertical(id="main"):
                    yield Seats(play)
                    yield Stage(play)
                with Vertical(id="side"):
                    yield Panel(_("History"), GameLog(play), id="history")
                    with Panel(_("Table talk")) as talk:
                        talk.border_subtitle = _("/ to chat, F4-F9 to taunt")
                        yield ChatLog(play.table)
            yield Prompt(play)
            with Container(id="lower"):
                yield Hand(play)
                yield Records(play)
                yield Container(id="panel")
            yield MoveBar(play)
            yield NoteBar(play)
            yield ChatBar(play)

    def on_mount(self) -> None:
        self._find_parts()
        self.play.catch_up()
        self.redraw()

    def on_unmount(self) -> None:
        self._parts = []

    async def restyle(self) -> None:
        self._parts = []
        await super().restyle()
        await self.watch_panel(self.panel)

    def _find_parts(self) -> None:
        self._parts = [each for each in self.walk_children() if isinstance(each, Part)]

    # Drawing

    def hear(self, notice: Notice) -> None:
        """A claim is a race, so it is painted before anything that needs layout.

        Wi-Fi delivers updates in bunches, so that includes the update just before it.
        """
        self.play.looking = self.app.app_focus
        self.play.hear(notice)
        if news := self.play.take_move_news():
            self.notify("\n".join(news), timeout=10, markup=False)
        if self._parts and self.play.deciding and not self.panel:
            self.stage.show_scene()
            self._redraw_after(self.stage)
        elif not (self._parts and self.play.claim_may_come):
            self.redraw()
        elif not self.is_behind:
            self.is_behind = True
            self._sleep(BURST)

    def redraw(self) -> None:
        """Bring every widget up to date, and sleep until the picture next changes by itself."""
        play = self.play
        play.tick()
        if not self._parts:
            return
        self.panel, self.is_behind = play.panel, False
        self._arrange()
        for part in self._parts:
            part.redraw()
        self._focus_the_choice()
        self._call_player()
        if play.finished:
            self.post_message(GameSeen())
        self._sleep(play.next_change(look_of(self).motion))

    def _redraw_after(self, urgent: Widget) -> None:
        """Leave the rest until `urgent` is painted, and Textual's thread has written it out."""
        self.is_behind = True
        self._sleep(1)
        urgent.call_after_refresh(self._sleep, 0)

    def _sleep(self, seconds: float) -> None:
        """An interval, which `redraw` replaces: Textual drops a single timer that starts late."""
        if self._timer:
            self._timer.stop()
        self._timer = self.set_interval(max(seconds, MOMENT), partial(self.call_next, self.redraw))

    def _arrange(self) -> None:
        """A panel covers the table, or only the hand while the stage has something to show."""
        whole = bool(self.panel) and not self.play.stage_is_needed
        self.set_class(self.play.me is None and not self.panel, "-watching")
        self.query_one("#upper").display = not whole
        self.query_one("#lower").update_classes({"-covered": bool(self.panel), "-whole": whole})
        self.query_one(ChatBar).set_class(self.focused is self.chat, "-chatting")

    def _focus_the_choice(self) -> None:
        """The model holds the choice, as a key may come before its button is on screen."""
        play, button = self.play, None
        if self.alerts.has_focus_within or not find(play, play.chosen):
            play.chosen = ""
        elif isinstance(self.focused, ActionButton) and self.focused.offer.id == play.chosen:
            return
        else:
            shown = (each for each in self.focus_chain if isinstance(each, ActionButton))
            button = next((each for each in shown if each.offer.id == play.chosen), None)
        if button or isinstance(self.focused, ActionButton | None):
            readers = (each for each in self.query_one("#panel").children if each.can_focus)
            self.set_focus(button or next(readers, None))

    def _call_player(self) -> None:
        title, ring = status.window_title(self.play), self.play.take_bell()
        if ring or title != self._window_title:
            self._window_title = title
            self.post_message(Call(title, ring))

    async def watch_panel(self, panel: str) -> None:
        holder = self.query_one("#panel")
        self._parts = [part for part in self._parts if holder not in part.ancestors]
        await holder.remove_children()
        if panel == "help":
            keys = [(keys, _(meaning)) for keys, meaning in KEYS]
            await holder.mount(Help(keys, self.play.table.room.settings))
        elif panel:
            await holder.mount(LogBook(self.play) if panel == "log" else TableMenu(self.play))
        self._find_parts()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.play.guard.hide(self.play.clock())

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.chat:
            self.redraw()

    def on_chat_input_closed(self) -> None:
        self.redraw()

    def on_stage_claim_shown(self, shown: Stage.ClaimShown) -> None:
        if self.is_active:
            self.play.tick()
            self.controls.claim_shown(shown.rev)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Chat, a panel and an alert's answer keep the keys that they have a use for."""
        self.play.tick()
        if not self._parts:
            return False
        if self.focused is self.chat:
            return action in ("answer", "step")
        if action == "point":
            return self.play.panel in ("", "menu")
        return action != "confirm" or not self.alerts.has_focus_within

    def action_answer(self, taste: bool) -> None:
        self.controls.answer(taste)
        self.call_later(self.redraw)  # The answer leaves first.

    def action_type(self, character: str) -> None:
        if self.alerts.has_focus_within:
            self.set_focus(None)
        if self.controls.typing or not self.alerts.choose(character):
            self.controls.type(character)
        self._answer_key()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.focused is not self.chat:
            self.controls.stray_letter()
            self.redraw()

    def action_point(self, along: int, lift: int) -> None:
        if self.play.panel and lift:
            self.play.choose(row_start(self.play, -lift))
            self.redraw()
        elif self.play.my_move and not (self.play.question or self.play.panel):
            self.controls.point(along, lift)
            self._answer_key()
        elif along:
            self.action_step(along)

    def action_step(self, step: int) -> None:
        """Move the focus to the next button. The first Tab goes to the moves."""
        self._close_chat()
        self.redraw()
        stops = "#moves > KeyButton" if self.play.question else "#table KeyButton"
        if self.play.panel == "menu":
            stops = "TableMenu KeyButton"
        elif step > 0 and not isinstance(self.focused, Button):
            self.set_focus(None)
            stops = "#moves > KeyButton, #tools > KeyButton"
        button = self.focus_next(stops) if step > 0 else self.focus_previous(stops)
        self.play.choose(button.offer.id if isinstance(button, ActionButton) else "")
        self.redraw()

    def action_confirm(self) -> None:
        if self.play.can_carry_on and not (self.play.chosen or self.panel):
            self.post_message(CarryOn())
        self.controls.confirm()
        self.redraw()

    def action_back(self) -> None:
        self.set_focus(None)
        self.controls.back()
        self.redraw()

    def action_use(self, id: str) -> None:
        self.controls.click(id)
        self.redraw()

    def _answer_key(self) -> None:
        """The hand answers at once, as it needs no layout."""
        self.hand.redraw()
        self._redraw_after(self.hand)

    # The mouse

    @on(HandCard.Picked)
    def pick(self, picked: HandCard.Picked) -> None:
        self._close_chat()
        self.play.tick()
        self.controls.pick(picked.card)
        self.redraw()

    @on(Aside.Pressed)
    def taste(self) -> None:
        self.play.tick()
        self.action_answer(taste=True)

    @on(ActionBar.Clicked)
    def act(self, clicked: ActionBar.Clicked) -> None:
        if clicked.action != "pass":
            self._close_chat()
        self.play.tick()
        if clicked.action in TAUNTS:
            self._send(Chat(TAUNTS[clicked.action], clicked.action))
        elif clicked.action == "confirm":
            self.controls.confirm()
        else:
            self.controls.click(clicked.action)
        self.redraw()

    def _close_chat(self) -> None:
        if self.focused is self.chat:
            self.chat.action_close()

    # What the controls ask for

    def _send(self, request: Request) -> None:
        self.post_message(Send(request))

    def _carry_out(self, action: Action) -> None:
        match action:
            case Action(id="chat"):
                self.set_focus(self.chat, scroll_visible=False)
            case Action(id="leave"):
                self.call_later(self.app.run_action, "quit")
            case Action(id="recap"):
                self.post_message(GameSeen())
            case Action(id="rename"):
                self.app.push_screen(NameQuestion(self.play.table.room.you, self._rename))
            case Action(request=request) if request:
                answers = [Answer(action.label, "y", lambda: self._send(request)), CANCEL]
                self.app.push_screen(Question(action.label, lambda: action.note, answers))

    def _rename(self, name: str) -> None:
        self._send(Rename(name))
        self.post_message(Prefer({"name": name}))
