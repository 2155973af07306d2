"""What keys and clicks do to the table's state.

Letters and digits only pick and choose; nothing but Enter or a click sends a move. So a
sentence typed outside chat plays no card.
"""

from collections.abc import Callable
from math import inf
from unicodedata import normalize

from stirfry.client.model.guard import SETTLE, Press
from stirfry.client.text.i18n import N_, _
from stirfry.client.ui.table.buttons import DIGITS, Button, offered
from stirfry.client.ui.table.state import TableState
from stirfry.protocol.cards import Card, in_order
from stirfry.protocol.messages import TAUNTS, Challenge, Chat, Pass, TurnMove
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import HAND, may_taste
from stirfry.protocol.view import Phase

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
    ("P", N_("Pause, or end the game early (owner)")),
    ("F3", N_("Switch between English and Chinese.")),
    ("Ctrl+L", N_("Switch between dark and light")),
    ("Ctrl+Q", N_("Leave")),
)
DOUBLE_CLICK = 0.4
TYPING = 0.5  # Characters this soon after a stray letter are part of a sentence.
_CARDS = {digit: card for card, digit in DIGITS.items()}
_SCROLL = {"up": 1, "down": -1, "pageup": 8, "pagedown": -8, "home": 10**6, "end": -(10**6)}


class Controls:
    """`outside` carries out what only a screen can: `chat`, `recap`, `quit` and `close`."""

    def __init__(self, state: TableState, outside: Callable[[str], None]) -> None:
        self.state = state
        self.outside = outside
        self._typed_at = -inf

    def key(self, key: str) -> None:
        """A character, or Textual's name for a key that has none."""
        state = self.state
        state.tick()
        key = "?" if key == "f1" else normalize("NFKC", key)  # An input method may type "１".
        if len(key) == 1 and state.now - self._typed_at < TYPING:
            self._stray_letter()
        elif key == " ":
            self.answer(taste=False)
        elif key == "escape":
            self.back()
        elif state.panel and not state.question:
            self._panel_key(key)
        elif key == "enter":
            self._enter()
        elif key in ("tab", "shift+tab"):
            self._step(1 if key == "tab" else -1)
        elif key in ("left", "right", "up", "down"):
            self._arrow(key)
        elif key in _CARDS and state.me and not state.question:
            self.pick(_CARDS[key])
        elif len(key) == 1:
            self._letter(key.upper())

    def click(self, target: str) -> None:
        state = self.state
        state.tick()
        if target in ("taste", "pass"):
            self.answer(taste=target == "taste")
        elif target == "enter":
            self._enter()
        elif target == "back":
            self.back()
        elif target in _CARDS:
            self.pick(_CARDS[target])
        elif target in TAUNTS:
            self.taunt(target)
        else:
            self._click_button(target)

    def taunt(self, taunt: str) -> None:
        self.state.send(Chat(TAUNTS[taunt], taunt))

    def answer(self, taste: bool) -> None:
        """Taste or pass. Every press is answered, and none is kept for later."""
        state, guard = self.state, self.state.guard
        state.tick()
        press = guard.press(state.now)
        if press is Press.REPEATED:
            state.tell(_(Reason.ANSWERED.text))
        elif why := self._cannot_answer(press):
            state.tell(why)
        elif press in (Press.EARLY, Press.HELD):
            state.tell(_("Too early. Let go, then press."))
        elif guard.rev is not None and state.send((Challenge if taste else Pass)(guard.rev)):
            guard.answered, state.cause = True, None
            if press is Press.LATE:
                state.tell(_("Too late: that claim is settled. You lose nothing."))
            else:
                state.tell(_("Tasting…") if taste else _("You passed."))

    def pick(self, card: Card, step: int = 0) -> None:
        """Take one more copy, or one fewer; with no `step`, go round to none after the last."""
        state = self.state
        if not state.my_move:
            state.tell(self._cannot_move())
            return
        state.begin_move()
        held, picked = state.view.hand.count(card), state.picked.count(card)
        count = min(max(picked + step, 0), held) if step else (picked + 1) % (held + 1)
        state.picked = in_order([*(c for c in state.picked if c is not card), *[card] * count])
        keeping = state.view.phase is Phase.PUT_BACK and len(state.picked) == HAND
        state.ask("", "keep" if keeping else "")
        if not held and not state.hidden:
            state.tell(_("You do not hold that card."))

    def back(self) -> None:
        state = self.state
        if state.question:
            state.ask("")
        elif state.panel:
            state.panel = ""
        elif state.chosen or state.hinting:
            state.choose("")
            state.hinting = False
        else:
            state.picked, state.cursor = (), None

    def leave(self) -> None:
        """Ask first. Asking twice gives the first answer, as Ctrl+C twice should."""
        state = self.state
        state.tick()
        if state.question == "leave":
            self.outside("close" if state.sitting.hosting else "quit")
        else:
            state.ask("leave")

    def wind_log(self, events: int) -> None:
        state = self.state
        state.scroll = max(0, min(state.scroll + events, len(state.sitting.log) - 1))

    def _cannot_answer(self, press: Press) -> str:
        state, me, view = self.state, self.state.me, self.state.view
        if me is None:
            return _(Reason.WATCHING.text)
        if view.pause:
            return _(Reason.PAUSED.text)
        if not state.sitting.online:
            return _("Not sent: you are offline. Try again when the table is back.")
        if view.window and state.my_turn:
            return _(Reason.OWN_DISCARD.text)
        if view.window and not may_taste(me.cards, me.score):
            return _(Reason.CANNOT_TASTE.text)
        if view.window and view.seat not in view.window.waiting:
            return _("This one goes by without you.")
        if press is Press.NO_WINDOW:
            early = _("Too early. Let go, then press.")
            return early if view.window else _(Reason.NO_WINDOW.text)
        return ""

    def _cannot_move(self) -> str:
        state = self.state
        if state.me is None:
            return _(Reason.WATCHING.text)
        if state.view.pause:
            return _(Reason.PAUSED.text)
        return _((Reason.WINDOW_OPEN if state.my_turn else Reason.NOT_YOUR_TURN).text)

    def _button(self, id: str) -> Button | None:
        return next((button for button in offered(self.state) if button.id == id), None)

    def _click_button(self, id: str) -> None:
        state = self.state
        if not self._button(id):
            state.ask("")  # A click elsewhere drops the question.
        if button := self._button(id):
            if button.id != state.chosen or button.at_once:
                self._choose(button)
            elif state.now - state.chosen_at >= DOUBLE_CLICK:
                self._press(button)

    def _panel_key(self, key: str) -> None:
        if key in _SCROLL:
            self.wind_log(_SCROLL[key])
        elif key == "enter":
            self.back()
        elif key in ("?", "/", "l", "L"):
            self._letter(key.upper())

    def _letter(self, letter: str) -> None:
        state = self.state
        if button := next((button for button in offered(state) if button.key == letter), None):
            self._choose(button)
        elif letter in "BCDE" and not state.my_move and not state.question:
            self._stray_letter()
            state.tell(self._cannot_move())
        else:
            self._stray_letter()

    def _stray_letter(self) -> None:
        self._typed_at = self.state.now
        self.state.ask("")
        if self.state.deciding:
            self.state.tell(_("Ctrl+T tastes, and Space passes. To chat, press / first."))
        else:
            self.state.tell(_("To chat, press / first."))

    def _enter(self) -> None:
        state = self.state
        if state.question == "end" and state.now - state.chosen_at < SETTLE:
            return  # A bouncing Enter must not answer the question that it raised.
        if button := self._button(state.chosen or "recap"):
            self._press(button)

    def _step(self, step: int) -> None:
        ids = [button.id for button in offered(self.state)]
        place = ids.index(self.state.chosen) if self.state.chosen in ids else min(0, -step)
        self.state.choose(ids[(place + step) % len(ids)])

    def _arrow(self, key: str) -> None:
        state = self.state
        step = 1 if key in ("right", "up") else -1
        if state.question or not state.my_move:
            if key in ("left", "right"):
                self._step(step)
            return
        places = [card for card in Card if card in state.view.hand or state.hidden]
        if not places:
            return
        if state.cursor not in places:
            state.cursor = places[-1 if key == "left" else 0]
        elif key in ("left", "right"):
            state.cursor = places[(places.index(state.cursor) + step) % len(places)]
        if key in ("up", "down"):
            self.pick(state.cursor, step)

    def _choose(self, button: Button) -> None:
        """Choose a button, or press it if that sends nothing."""
        state = self.state
        if button.id in ("cook", "discard", "end", "keep"):
            state.begin_move()
        opens_question = button.id in ("discard", "abandon") and not button.request
        if button.possible and (button.at_once or opens_question):
            self._press(button)
        else:
            state.choose(button.id)

    def _press(self, button: Button) -> None:
        state = self.state
        if not button.possible:
            state.choose(button.id)
        elif button.request is None:
            state.ask("")
            self._do(button.id)
        elif state.send(button.request):
            state.ask("")
            state.has_claimed |= button.id == "discard" or button.id in tuple(Card)
            if isinstance(button.request, TurnMove):
                state.begin_move()

    def _do(self, action: str) -> None:
        state = self.state
        match action:
            case "best":
                state.begin_move()
                state.picked = state.view.best_dish() or ()
            case "discard":
                state.ask("claim")
            case "end":
                state.ask("end", "end_anyway")
            case "abandon":
                state.ask("abandon")
            case "leave":
                state.ask("leave")
            case "pass":
                self.answer(taste=False)
            case "help" | "log":
                state.panel, state.scroll = "" if state.panel == action else action, 0
            case "hint":
                state.hinting = not state.hinting
            case "hide":
                state.hidden = not state.hidden
            case "recap" if state.now - state.moved_at >= 1:  # Not by the Enter that won.
                self.outside(action)
            case "chat" | "quit" | "close":
                self.outside(action)
