"""The screen on which a game is played."""

import asyncio
from functools import partial
from string import ascii_lowercase, digits
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.reactive import Reactive

from stirfry.client.model import status
from stirfry.client.model.controls import Controls
from stirfry.client.model.keys import Key, spellings
from stirfry.client.model.menu import row_start
from stirfry.client.model.offers import find
from stirfry.client.model.play import Play
from stirfry.client.net.link import Notice
from stirfry.client.present.blocks import Action
from stirfry.client.ui.messages import Call, Do, GameSeen, Send
from stirfry.client.ui.screens.base import BaseScreen
from stirfry.client.ui.theme import look_of
from stirfry.client.ui.widgets.chat import ChatInput
from stirfry.client.ui.widgets.table.bars import ChatBar, MoveBar, NoteBar, Prompt, TopBar
from stirfry.client.ui.widgets.table.buttons import action_at
from stirfry.client.ui.widgets.table.drawing import Felt
from stirfry.client.ui.widgets.table.log import Side
from stirfry.client.ui.widgets.table.lower import Lower
from stirfry.client.ui.widgets.table.seats import Seats
from stirfry.client.ui.widgets.table.stage import Stage
from stirfry.protocol.messages import TAUNTS, Chat, Request, Update

WIDTHS = [(0, "-narrow"), (116, "-wide")]
HEIGHTS = [(0, "-short"), (28, "-medium"), (34, "-tall"), (38, "-roomy")]
PAGE_OF_ROWS = 8


class TableChat(ChatInput):
    # Its width is fixed, so a longer text needs no layout.
    virtual_size = Reactive(Size(0, 0))


class TableScreen(BaseScreen):
    """Keys and clicks go to the `Controls`, and `redraw` shows what they did to the `Play`.

    The `Play` also holds which button is chosen, so only the chat's field ever has the focus.
    """

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    # All have priority, so that each key has had its effect before the next is handed out.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys, action, priority=True)
        for keys, action in (
            (Key.TASTE.bound, "answer(True)"),
            # Space may be part of a sentence, so it is handled as the letters are.
            (spellings(Key.PASS.names[0]), "control('type', ' ')"),
            (Key.PASS.names[1], "answer(False)"),
            (Key.CHAT.bound, "control('click', 'chat')"),
            (Key.HELP.bound, "control('click', 'help')"),
            (Key.ENTER.bound, "control('confirm')"),
            (Key.BACK.bound, "control('back')"),
            (Key.TAB.bound, "step(1)"),
            ("shift+tab", "step(-1)"),
            ("left", "point(-1, 0)"),
            ("right", "point(1, 0)"),
            ("up", "point(0, 1)"),
            ("down", "point(0, -1)"),
            ("pageup", f"read(-{PAGE_OF_ROWS})"),
            ("pagedown", f"read({PAGE_OF_ROWS})"),
            ("home", "read(-1_000_000)"),
            ("end", "read(1_000_000)"),
            *((spellings(each), f"control('type', '{each}')") for each in ascii_lowercase + digits),
        )
    ]

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.play = play
        self.controls = Controls(play, self._send, self._carry_out)
        self.felt, self.upper, self.lower = Felt(), Horizontal(id="upper"), Lower(play)
        self.chat_bar, self.chat = ChatBar(play), TableChat(play.table)
        self._next_change: asyncio.TimerHandle | None = None
        self._arrangement: object = None
        self._window_title = ""
        # Textual applies the breakpoints only after it has painted a first frame without them.
        for size, breakpoints in zip(self.app.size, (WIDTHS, HEIGHTS), strict=True):
            self.add_class([name for least, name in breakpoints if size >= least][-1])

    def compose(self) -> ComposeResult:
        play = self.play
        with self.felt:
            yield TopBar(play)
            with self.upper:
                yield Vertical(Seats(play), Stage(play), id="main")
                yield Side(play)
            yield from (Prompt(play), self.lower, MoveBar(play), NoteBar(play))
            yield from (self.chat_bar, self.chat)

    def on_mount(self) -> None:
        self.hear(Update(self.play.table.view, (), log=()))  # One may have come since `__init__`.

    @on(events.Unmount)
    def stop_timer(self) -> None:
        if self._next_change:
            self._next_change.cancel()

    async def restyle(self) -> None:
        self.chat.placeholder = ChatInput(self.play.table).placeholder
        self.play.reword()
        self._arrangement = None
        self.redraw()

    # Drawing

    def hear(self, notice: Notice) -> None:
        self.play.looking = self.app.app_focus
        self.play.hear(notice)
        self.redraw()

    def redraw(self) -> None:
        """Bring the whole table up to date in one frame, and again when it changes by itself."""
        play = self.play
        play.tick()
        if not self.chat.is_attached:
            return
        if not find(play, play.chosen):
            play.chosen = ""
        if play.panel != self.lower.panel:
            self.lower.open(play.panel)
        self.felt.redraw(afresh=self._arrange())
        if play.window_open and not play.guard.is_showing(play.view.rev):
            self.felt.once_painted = partial(self._claim_shown, play.view.rev)
        self._call_player()
        if play.finished:
            self.post_message(GameSeen())
        # This is asyncio's timer, because Textual's drops a call that comes due while it starts.
        self.stop_timer()
        delay, loop = play.next_change(look_of(self).motion), asyncio.get_running_loop()
        self._next_change = loop.call_later(delay, self.call_later, self.redraw)

    def _arrange(self) -> bool:
        """Make room for a panel or the chat's field, and return whether that needs layout.

        A panel covers the table, but only the hand while the stage has something to show.
        """
        play, height = self.play, None
        whole, chatting = bool(play.panel) and not play.stage_is_needed, self.focused is self.chat
        if whole:
            height = "1fr"
        elif play.me is None and not play.panel:
            height = str(len(play.view.players) + 5 if self.app.size.height >= 34 else 2)
        before, self._arrangement = self._arrangement, (height, chatting)
        if before == self._arrangement:
            return False
        self.upper.display, self.lower.styles.height = not whole, height
        self.chat.display, self.chat_bar.display = chatting, not chatting
        return True

    def _claim_shown(self, rev: int) -> None:
        if self.is_active:
            self.play.tick()
            self.controls.claim_shown(rev)

    def _call_player(self) -> None:
        title, ring = status.window_title(self.play), self.play.take_bell()
        if ring or title != self._window_title:
            self._window_title = title
            self.post_message(Call(title, ring))

    @on(events.Resize)
    @on(events.ScreenResume)
    @on(events.DescendantFocus)
    @on(ChatInput.Closed)
    def follow_the_window(self) -> None:
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.play.guard.hide(self.play.clock())

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The chat's field keeps every key but Tab and those that answer a claim."""
        self.play.tick()
        return self.focused is not self.chat or action in ("answer", "step")

    def action_answer(self, taste: bool) -> None:
        self.controls.answer(taste)
        self.call_later(self.redraw)  # The answer is sent before any time goes into drawing.

    def action_control(self, method: str, *arguments: object) -> None:
        getattr(self.controls, method)(*arguments)
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and self.focused is not self.chat:
            self.action_control("stray_letter")

    def action_point(self, along: int, lift: int) -> None:
        play = self.play
        if play.panel in ("help", "log"):
            self.lower.turn(along)
            self.lower.readers[self.lower.page].owed -= lift
        elif play.panel and lift:
            play.choose(row_start(play.presented.menu, play.chosen, -lift))
        elif play.my_move and not (play.question or play.panel):
            self.controls.point(along, lift)
        elif along:
            self.controls.step(along)
        self.redraw()

    def action_read(self, rows: int) -> None:
        self.lower.readers[self.lower.page].owed += rows
        self.redraw()

    def action_step(self, step: int) -> None:
        self._close_chat()
        self.action_control("step", step)

    # The mouse

    @on(Lower.Picked)
    def pick(self, picked: Lower.Picked) -> None:
        self._close_chat()
        self.play.tick()
        self.action_control("pick", picked.card)

    @on(Stage.TastePressed)
    def taste(self) -> None:
        self.play.tick()
        self.action_answer(taste=True)

    def on_click(self, event: events.Click) -> None:
        """The second click of a double click does not answer an alert, as that may be a new one."""
        action = action_at(event)
        if event.button != 1 or not action or (action in ("yes", "no") and event.chain > 1):
            return
        if action != "pass":
            self._close_chat()
        self.play.tick()
        if action in TAUNTS:
            self._send(Chat(TAUNTS[action], action))
        elif action.startswith("page "):
            self.lower.page = int(action.removeprefix("page "))
        elif action == "confirm":
            self.controls.confirm()
        else:
            self.controls.click(action)
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (action := action_at(event)) != self.play.hovered:
            self.play.hovered = action
            self.redraw()

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def turn_wheel(self, event: events.MouseEvent) -> None:
        under, region = self.get_widget_at(*event.screen_offset)
        if isinstance(under, Side | Lower):
            reader = under.reader_at(*(event.screen_offset - region.offset))
            reader.owed += 2 if isinstance(event, events.MouseScrollDown) else -2
            self.redraw()

    def _close_chat(self) -> None:
        if self.focused is self.chat:
            self.chat.action_close()

    # What the controls ask for

    def _send(self, request: Request) -> None:
        self.post_message(Send(request))

    def _carry_out(self, action: Action) -> None:
        if action.id == "chat":
            self.set_focus(self.chat, scroll_visible=False)
        elif action.id == "leave":
            self.call_later(self.app.run_action, "quit")
        elif action.id == "recap":
            self.post_message(GameSeen())
        else:
            self.post_message(Do(action))
