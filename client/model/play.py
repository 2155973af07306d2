"""One player's part in a game: all that the table's screen remembers between two keys."""

import time
from collections.abc import Callable
from math import ceil, inf
from typing import Literal

from stirfry.client.model.alerts import NO_ALERT, most_pressing
from stirfry.client.model.guard import Guard
from stirfry.client.model.picks import Place
from stirfry.client.model.stage import Stage
from stirfry.client.model.table import TableModel
from stirfry.client.net.link import Notice, Offline
from stirfry.client.present.blocks import Actions, Line, Private
from stirfry.client.present.news import told
from stirfry.client.present.scene import Game
from stirfry.client.present.situation import Situation
from stirfry.client.present.stage import SPEECH_MS
from stirfry.client.text.game import one_line, refusal_line, spoken
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Cards, in_order
from stirfry.protocol.messages import Hint, Refused, Update
from stirfry.protocol.scoring import card_points
from stirfry.protocol.seats import SLOW_AFTER
from stirfry.protocol.view import Phase, Player, View

# All in seconds.
FLASH = 3.0  # The answer to a key press stays up for this long.
NOTICE = 12.0  # So does a notice under the scores.
SPEECH = SPEECH_MS / 1000
LAST_LINE = 20.0  # So does the last line of talk, in the bottom row.
REMINDER = 20.0  # The bell rings again for a turn that has not been begun after this long.
UNANSWERED = 2.0  # It also rings for a claim that has waited this long.
DEAL, FLIP, COUNT = 0.5, 0.3, 0.6  # How long each motion lasts.
FRAME = 1 / 30

Question = Literal["", "claim", "end"]
Panel = Literal["", "help", "log", "menu"]


class Play:
    is_practice = False  # Then there is no clock, and nobody to talk to.

    def __init__(self, table: TableModel, clock: Callable[[], float] = time.monotonic) -> None:
        self.table = table
        self.clock = clock
        self.now = now = clock()
        self.presented = table.presented  # It stays as it is while a winning dish is shown.
        self.guard = Guard()
        self.stage = Stage()

        self.picked: Cards = ()
        self.cursor: Card | None = None
        self.chosen = ""  # The action that Enter would play.
        self.chosen_at = -inf
        self.hovered = ""  # The action under the mouse.
        self.question: Question = ""
        self.has_claimed = False

        self.looking = True  # False if the terminal says that another window is in front.
        self.hidden = False
        self.panel: Panel = ""
        self.hinting = False
        self.hint: Hint | None = None  # The host's last answer to a request for one.
        self.alert = NO_ALERT
        self.flash = self.notice = ""
        self._cause_read: Line = ""

        self.dealt, self.dealt_at = self.view.hand, now
        self.old_scores, self.scored_at = self.scores, -inf
        self.heard_at = self.moved_at = now
        self._flash_until = self._notice_until = -inf
        self.talk: list[tuple[events.Talk, float]] = []  # The fresh lines, and when each came.
        self._news_since: dict[str, float] = {}
        self._bells = [now, now + REMINDER] if self.my_move else []
        self.stage.hear(self.game.moments, now)

    @property
    def situation(self) -> Situation:
        return self.presented.now

    @property
    def game(self) -> Game:
        return self.presented.game

    @property
    def view(self) -> View:
        return self.presented.now.view

    @property
    def me(self) -> Player | None:
        return self.view.me

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.view.players)

    @property
    def my_move(self) -> bool:
        return self.game.moves is not None

    @property
    def can_carry_on(self) -> bool:
        """Whether the host is gone, and this computer is offered its table."""
        return self.table.outage is not None and self.table.outage.offer

    @property
    def window_open(self) -> bool:
        return self.view.window is not None and not self.view.pause and self.table.online

    @property
    def cause(self) -> str:
        """What has happened to this player, until they begin their next move."""
        return "" if self.game.cause == self._cause_read else self.worded(self.game.cause)

    @property
    def news(self) -> str:
        """What is shown under the scores for a while."""
        fresh = (id for id, since in self._news_since.items() if self.now < since + NOTICE)
        return one_line(self.notice, *(self.presented.news.get(id, "") for id in fresh))

    @property
    def answered(self) -> bool:
        return self.guard.answered and self.guard.rev == self.view.rev

    @property
    def deciding(self) -> bool:
        window = self.view.window
        waited_for = window is not None and self.view.seat in window.waiting
        return waited_for and self.window_open and not self.answered

    @property
    def guesses(self) -> Actions:
        """The calls that someone without a seat can make on the open claim."""
        return self.game.guesses if self.window_open and not self.answered else ()

    @property
    def lock(self) -> float:
        """Seconds for which a false start still locks Taste and Pass."""
        return max(0.0, self.guard.locked_until - self.now)

    @property
    def coach(self) -> tuple[str, str] | None:
        """In the guided game, the coach's advice and what to press."""
        return None

    @property
    def stage_is_needed(self) -> bool:
        """Whether help and the log must keep clear of the stage."""
        verdict = self.stage.kind in ("honest", "lie", "win") and self.now < self.stage.held_until
        return self.window_open or verdict

    @property
    def finished(self) -> bool:
        """Whether it is time for the recap. It waits for an unsent line of chat, and a learner."""
        seen = self.view.phase is Phase.OVER and self.now >= self.stage.held_until
        return seen and not self.table.draft.open and not self.coach

    def name(self, seat: int, cells: int) -> str:
        """This seat's name, cut to fit in such a way that it differs from the others."""
        return short_name(self.view.players[seat].name, cells, self.situation.everyone)

    def places(self, motion: bool) -> list[Place]:
        """The hand as it is shown. With `motion`, cards that were just dealt turn over in order."""
        cursor = self.cursor if self.my_move else None
        if self.hidden:
            return [Place(card, 1, cursor=card is cursor, face_down=True) for card in Card]
        held = self.view.hand
        dealt = in_order(set(self.dealt) & set(held)) if motion else ()
        turned = int((self.now - self.dealt_at) / DEAL * (len(dealt) + 1))
        dish = self.picked or held
        return [
            Place(
                card,
                held.count(card),
                self.picked.count(card),
                card_points(card, dish)[1] if card in dish else (),
                card in self.game.fresh and card in held,
                card is cursor,
                card in dealt[turned:],
            )
            for card in Card
        ]

    def counted_score(self, seat: int) -> int:
        """The score as it is shown while it counts up to its new value."""
        score, progress = self.scores[seat], (self.now - self.scored_at) / COUNT
        if progress >= 1 or seat >= len(self.old_scores):
            return score
        return self.old_scores[seat] + round((score - self.old_scores[seat]) * progress)

    def worded(self, line: Line) -> str:
        """The line as it reads at this moment."""
        if isinstance(line, str):
            return line
        if isinstance(line, Private):
            return line.discreet if self.hidden else line.text
        if line.ms is not None:
            return line.at(ceil(self.left(line.ms)))
        waited = int(self.now - self.moved_at)
        return line.at(waited) if waited >= SLOW_AFTER else ""

    def speech(self, name: str) -> str:
        """What this player has only just said, in the reader's language."""
        fresh = (line for line, at in reversed(self.talk) if self.now < at + SPEECH)
        return next((spoken(e) for e in fresh if isinstance(e, events.Said) and e.name == name), "")

    def left(self, ms: int) -> float:
        """What remains of a time that the last update gave, by this machine's steady clock."""
        return max(0.0, ms / 1000 - (self.now - self.heard_at))

    def tick(self) -> None:
        self.now = self.clock()
        self.stage.tick(self.now)
        self.talk = [(line, at) for line, at in self.talk if self.now < at + LAST_LINE]
        if self.now >= self._flash_until:
            self.flash = ""
        if self.now >= self._notice_until:
            self.notice = ""
        while self.table.notices:
            self._announce(self.table.notices.pop(0))

    def take_bell(self) -> bool:
        """Whether to ring now."""
        due = bool(self._bells) and self._bells[0] <= self.now
        self._bells = [bell for bell in self._bells if bell > self.now]
        return due

    def next_change(self, motion: bool) -> float:
        """Seconds until the picture changes by itself."""
        now = self.now
        if motion and self.stage.kind in ("honest", "lie") and now < self.stage.since + FLIP:
            return FRAME
        if motion and now < max(self.dealt_at + DEAL, self.scored_at + COUNT):
            return 3 * FRAME  # These motions have few steps, and any frame can delay a claim.
        ms = self.view.window.ms_left if self.view.window else self.view.turn_ms
        counting_from = self.moved_at if ms is None else self.heard_at + ms / 1000
        step = 1 - (now - counting_from) % 1
        if motion and ms and self.window_open and self.left(ms):
            step = min(max(self.table.room.settings.window / 60, 2 * FRAME), 1.0)
        deadlines = [self._flash_until, self._notice_until, self.stage.held_until, *self._bells]
        deadlines += [self.guard.locked_until, *(at + SPEECH for _line, at in self.talk)]
        return min([step, *(deadline - now for deadline in deadlines if deadline > now)])

    def tell(self, text: str) -> None:
        self.flash, self._flash_until = text, self.now + FLASH

    def choose(self, action: str) -> None:
        self.chosen, self.chosen_at, self.flash = action, self.now, ""

    def ask(self, question: Question, chosen: str = "") -> None:
        self.question = question
        self.choose(chosen)

    def begin_move(self) -> None:
        """The player is busy with their turn: stop calling them, and give them the stage."""
        self._cause_read, self.dealt = self.game.cause, ()
        self._bells.clear()
        self.stage.clear()

    def mark_answered(self) -> None:
        self.guard.answered = True
        self._bells.clear()

    def hear(self, notice: Notice) -> None:
        self.tick()
        match notice:
            case Update():
                self._update(notice)
            case Refused(code="stale") if self.stage.kind in ("honest", "lie"):
                if not self.flash:
                    self.tell(_("Too late: somebody tasted first. You lose nothing."))
            case Hint():
                self.hint = notice
            case Refused():
                self.tell(refusal_line(notice))
            case Offline():
                self.guard.forget()
        if not self.window_open:
            self.guard.hide(self.now)
        self.check_alert()

    def check_alert(self) -> None:
        """An answer that was chosen for one question is not carried over to the next."""
        old, self.alert = self.alert, most_pressing(self.table)
        if self.alert != old and self.can_carry_on:
            self.ask("", "yes")
        elif self.alert != old and self.chosen in ("yes", "no"):
            self.choose("")

    def reword(self) -> None:
        """The player has switched language."""
        was_read = self._cause_read == self.game.cause
        self.presented = self.presented.current()
        self._cause_read = self.game.cause if was_read else ""
        self.stage.hear(self.game.moments, self.now)
        self.check_alert()

    def _update(self, update: Update) -> None:
        old, scores, was_my_turn = self.view, self.scores, self.situation.my_turn
        self.presented, self.heard_at = self.table.presented, self.now
        view = self.view
        moved = (view.rev, view.hand) != (old.rev, old.hand)
        if moved or bool(view.pause) != bool(old.pause):
            self.moved_at, self.flash, self.hinting = self.now, "", False
            if self.question or self.chosen in _GONE_WITH_A_MOVE:
                self.ask("")
        if moved:
            self.picked = ()
        if moved and update.log is not None:  # After a reconnection, it may be another game.
            self.stage = Stage()
        if view.pause:
            self.guard.forget()
        if self.scores != scores:
            self.old_scores, self.scored_at = scores, self.now
        if self.deciding and moved:
            self._bells = [self.now + UNANSWERED if self.looking else self.now]
        elif self.my_move and not was_my_turn:
            self._bells = [self.now, self.now + REMINDER]
        elif not (self.my_move or self.deciding):
            self._bells.clear()
        if not self.game.cause:
            self._cause_read = ""
        since = {} if old.pause else self._news_since  # Its time runs only while play does.
        self._news_since = {id: since.get(id, self.now) for id in self.presented.news}
        self.stage.hear(self.game.moments, self.now)
        for event in self.table.news_in(update):
            self._react_to(event)

    def _announce(self, text: str) -> None:
        """Show this under the scores, after whatever is still there."""
        if text not in self.notice:
            self.notice = f"{self.notice} {text}".lstrip()
        self._notice_until = self.now + NOTICE

    def _react_to(self, event: events.Event) -> None:
        if isinstance(event, events.Drew) and event.cards and event.seat == self.view.seat:
            self.dealt = self.dealt + event.cards if self.dealt_at == self.now else event.cards
            self.dealt_at = self.now
        if isinstance(event, events.Talk):
            self.talk.append((event, self.now))
        news = told(self.situation, event)
        if news.notice:
            self.tell(self.worded(news.text))
        if news.buzz == "nudge":
            self._bells.insert(0, self.now)


# A move in the game drops the choice of one of these actions. Any other stays chosen, so that
# other people's moves do not disturb a player who is in the menu.
_GONE_WITH_A_MOVE = {"best", "cook", "discard", "end", "keep", "pass", "go-on", "nudge"}
