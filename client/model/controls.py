"""What keys and clicks do at the table.

Letters and digits only pick cards and choose buttons. Only Enter or a click sends a move, so a
sentence that is typed outside the chat plays no card.
"""

from collections.abc import Callable
from math import inf

from stirfry.client.model import alerts, offers
from stirfry.client.model.button import Button, requests
from stirfry.client.model.guard import SETTLE, Press
from stirfry.client.model.keys import Key
from stirfry.client.model.offers import find
from stirfry.client.model.picks import DIGITS, moved, repicked
from stirfry.client.model.play import Play
from stirfry.client.present.blocks import Action
from stirfry.client.text.i18n import N_, _
from stirfry.protocol.cards import Card
from stirfry.protocol.messages import (
    AskHint,
    Challenge,
    DiscardPair,
    DiscardProtein,
    Guess,
    Pass,
    Request,
    Shown,
    TurnMove,
)
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.rules import HAND
from stirfry.protocol.view import Phase

DOUBLE_CLICK = 0.4
TYPING = 0.5  # Characters this soon after a stray letter are part of a sentence.
NOT_SENT = N_("Not sent: you are offline. Try again when the table is back.")
_MOVE_KEYS = {key.label for key in (Key.BEST, Key.COOK, Key.DISCARD, Key.END_TURN, Key.KEEP)}
_CARDS = {digit: card for card, digit in DIGITS.items()}


class Controls:
    """`outside` is given an action that only a screen can carry out, such as `chat`."""

    def __init__(
        self, play: Play, send: Callable[[Request], object], outside: Callable[[Action], object]
    ) -> None:
        self.play = play
        self._send = send
        self._outside = outside
        self._typed_at = self._pressed_at = -inf

    def type(self, character: str) -> None:
        play, key = self.play, character.upper()
        # A key that has no button on the screen does not count in the middle of a word.
        is_alone, self._pressed_at = play.now - self._pressed_at >= TYPING, play.now
        if play.now - self._typed_at < TYPING:
            self.stray_letter()
        elif key == " ":
            self.answer(taste=False)
        elif play.panel and play.me and (key in _MOVE_KEYS or key in _CARDS):
            pass  # The hand is covered.
        elif key in _CARDS and play.me and not play.question:
            self.pick(_CARDS[key])
        elif action := next((a for a in offers.offered(play, is_alone) if a.key == key), None):
            self._choose(action)
        else:
            self.stray_letter()
            if key in _MOVE_KEYS and not play.my_move:
                play.tell(play.game.why_not)

    def stray_letter(self) -> None:
        self._typed_at = self.play.now
        self.play.ask("")
        if self.play.deciding:
            self.play.tell(_("Ctrl+T tastes, and Space passes. To chat, press / first."))
        else:
            self.play.tell(_("To chat, press / first."))

    def pick(self, card: Card, step: int = 0) -> None:
        play = self.play
        if not play.my_move:
            play.tell(play.game.why_not)
            return
        play.begin_move()
        play.picked = repicked(play.picked, play.view.hand, card, step)
        keeping = play.view.phase is Phase.PUT_BACK and len(play.picked) == HAND
        play.ask("", "keep" if keeping else "")
        if card not in play.view.hand and not play.hidden:
            play.tell(_("You do not hold that card."))

    def point(self, along: int, lift: int) -> None:
        """Move the cursor `along` the hand, or `lift` a copy of its card."""
        play = self.play
        if stops := [card for card in Card if card in play.view.hand or play.hidden]:
            play.cursor = moved(play.cursor, stops, along)
            if lift:
                self.pick(play.cursor, lift)

    def step(self, step: int) -> None:
        """Choose the next button, or the one before. The first Tab goes to the moves."""
        play = self.play
        stops = [*offers.moves(play), *offers.tools(play), *offers.corner(play)]
        if play.question:
            stops = offers.moves(play)
        elif play.panel == "menu":
            stops = offers.menu(play)
        ids = [action.id for action in (*stops, *offers.answers(play))]
        play.choose(moved(play.chosen, ids, step))

    def click(self, id: str) -> None:
        """A click chooses a move, and a second, separate one plays it."""
        play = self.play
        if not find(play, id):
            play.ask("")  # A click elsewhere drops the question.
        if action := find(play, id):
            if id in ("yes", "no"):
                self._press(action)
            elif id != play.chosen or action.at_once:
                self._choose(action)
            elif play.now - play.chosen_at >= DOUBLE_CLICK:
                self._press(action)

    def confirm(self) -> None:
        play = self.play
        if play.question == "end" and play.now - play.chosen_at < SETTLE:
            return  # A bouncing Enter must not answer the question that it raised.
        usual = "" if play.panel else "yes" if play.can_carry_on else "recap"
        if action := find(play, play.chosen or usual):
            self._press(action)

    def back(self) -> None:
        play = self.play
        if play.panel:
            play.panel, play.chosen = "", ""
        elif play.question or play.chosen or play.hinting:
            play.ask("")
            play.hinting = False
        else:
            play.picked, play.cursor = (), None

    def claim_shown(self, rev: int) -> None:
        """The claim `rev` has reached the terminal: the race starts here."""
        play = self.play
        still_open = play.window_open and rev == play.view.rev
        if still_open and play.guard.show(rev, play.now) and play.deciding:
            self._send(Shown(rev))

    def answer(self, taste: bool) -> None:
        """Taste or pass, or without a seat, guess. Each press gets a reply, and none is queued."""
        play, guard = self.play, self.play.guard
        press = guard.press(play.now)
        if press is Press.REPEATED:
            play.tell(_(Reason.ANSWERED.text))
        elif why := self._cannot_answer(press):
            play.tell(why)
        elif press is Press.HELD:
            play.tell(_("A held key does not count. Let go, then press."))
        elif press is Press.COUNTS and play.me is None:
            self._send(Guess(guard.rev or 0, lie=taste))
            play.mark_answered()
        elif press is Press.LATE or press is Press.COUNTS:
            self._send((Challenge if taste else Pass)(guard.rev or 0))
            play.mark_answered()
            if press is Press.LATE:
                play.tell(_("Too late: that claim is settled. You lose nothing."))
            else:
                play.tell(_("Tasting…") if taste else _("You passed."))
        else:
            play.tell(_("Too early. A false start locks the key for a second."))

    def _cannot_answer(self, press: Press) -> str:
        play = self.play
        answer = Challenge(play.view.rev) if play.me else Guess(play.view.rev, lie=True)
        reason = why_not(answer, play.view, play.situation.room)
        if not (play.table.online or reason is Reason.PAUSED):
            return _(NOT_SENT)
        if reason is Reason.ANSWERED and play.me and play.game.claimed:
            return play.game.claimed.why_not
        is_late = play.me and press is Press.LATE and reason in (Reason.NO_WINDOW, Reason.NO_GAME)
        return _(reason.text) if reason and not is_late else ""

    def _choose(self, button: Button) -> None:
        """Choose a button, or press it if that sends nothing."""
        if button.key in _MOVE_KEYS:
            self.play.panel = ""
            self.play.begin_move()
        only_asks = button.action.asks or button.action.opens == "claim"
        if button.possible and (button.at_once or only_asks):
            self._press(button)
        else:
            self.play.choose(button.id)

    def _press(self, button: Button) -> None:
        play, sends = self.play, requests(button.action)
        if not button.possible:
            play.choose(button.id)
        elif not sends:
            play.ask("")
            self._do(button.action)
        elif not play.table.online:
            play.tell(_(NOT_SENT))
        else:
            for request in sends:
                self._send(request)
            play.ask("")
            play.panel = ""
            play.has_claimed |= isinstance(sends[0], DiscardPair | DiscardProtein)
            if isinstance(sends[0], TurnMove):
                play.begin_move()
            elif button.id == "stand":
                play.tell(button.note)

    def _do(self, action: Action) -> None:
        play = self.play
        match action.opens or action.id:
            case "best":
                play.begin_move()
                play.picked = action.picks
            case "claim":
                play.ask("claim")
            case "end":
                play.ask("end", "end-anyway")
            case "yes" | "no":
                answer = alerts.answer(play.table, action.id == "yes")
                play.check_alert()
                if answer:
                    (self._do if answer.opens == "people" else self._outside)(answer)
            case "people":
                play.panel = "" if play.panel == "menu" else "menu"
            case "pass" | "guess-true" | "guess-lie":
                self.answer(taste=action.id == "guess-lie")
            case "help" | "log" | "menu" as panel:
                play.panel = "" if play.panel == panel else panel
            case "hint":
                play.panel = ""
                play.hinting = not play.hinting
                if play.hinting and play.table.online:
                    self._send(AskHint())
            case "hide":
                play.hidden = not play.hidden
            case "back":
                pass
            case "recap" if play.now - play.moved_at < 1:
                pass  # This is a second press of the Enter that played the winning dish.
            case _:
                self._outside(action)
