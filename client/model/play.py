"""One player's part in a game: all that the table's screen remembers between two keys."""

import time
from collections.abc import Callable
from itertools import takewhile
from math import inf
from typing import Literal

from msgspec.structs import replace

from stirfry.client.model.alerts import Alert, most_pressing
from stirfry.client.model.guard import Guard
from stirfry.client.model.picks import Place
from stirfry.client.model.stage import SPEECH, Reveal, Stage, Win
from stirfry.client.model.table import TableModel
from stirfry.client.net.link import Notice, Offline
from stirfry.client.text.game import listed, refusal_line, sentence, spoken, talk_line
from stirfry.client.text.i18n import _
from stirfry.client.text.names import short_name
from stirfry.protocol import events
from stirfry.protocol.cards import Card, Cards, in_order
from stirfry.protocol.messages import Hint, Refused, Request, Update
from stirfry.protocol.permissions import why_not
from stirfry.protocol.refusals import Reason
from stirfry.protocol.scoring import card_points
from stirfry.protocol.view import Phase, Player

# All in seconds.
FLASH = 3.0  # The answer to a key press stays up for this long.
NOTICE = 12.0  # So does a notice under the scores.
LAST_LINE = 20.0  # So does the last line of talk, in the bottom row.
REMINDER = 20.0  # The bell rings again for a turn that has not been begun after this long.
UNANSWERED = 2.0  # It also rings for a claim that has waited this long.
DEAL, FLIP, COUNT = 0.5, 0.3, 0.6  # How long each motion lasts.
FRAME = 1 / 30

Question = Literal["", "claim", "end"]
Panel = Literal["", "help", "log", "menu"]
Succession = events.Moved | events.TakenBack | events.Redealt | events.Reshuffled


class Play:
    def __init__(self, table: TableModel, clock: Callable[[], float] = time.monotonic) -> None:
        self.table = table
        self.clock = clock
        self.now = now = clock()
        self.view = view = table.view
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
        self.alert = Alert()
        self.flash = self.notice = ""
        self.cause: events.Event | None = None  # What happened to this player, until they act.
        self.wrong_taste: events.Events = ()  # It and its cost, until the next claim is settled.

        self.fresh: Cards = ()  # The cards drawn since this player's last move.
        self.dealt, self.dealt_at = view.hand, now
        self.old_scores, self.scored_at = self.scores, -inf
        self.heard_at = self.moved_at = now
        self._flash_until = self._notice_until = -inf
        self.talk: list[tuple[events.Talk, float]] = []  # The fresh lines, and when each came.
        self._succession: list[events.Event] = []
        self._bells = [now, now + REMINDER] if self.my_move else []
        self._stage_the_end()
        self._announce_match_point()

    @property
    def me(self) -> Player | None:
        return self.view.me

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.view.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(player.score for player in self.view.players)

    @property
    def my_turn(self) -> bool:
        return self.view.playing and self.view.active == self.view.seat

    @property
    def my_move(self) -> bool:
        return self.my_turn and not self.view.window and not self.view.pause

    @property
    def is_rescuer(self) -> bool:
        return self.table.room.rescuer == self.table.room.you

    @property
    def can_carry_on(self) -> bool:
        """Whether the host is gone, and this computer is offered its table."""
        return self.table.outage is not None and self.table.outage.offer

    @property
    def window_open(self) -> bool:
        return self.view.window is not None and not self.view.pause and self.table.online

    @property
    def match_point(self) -> list[int]:
        """The seats that would take the match by winning this game."""
        room = self.table.room
        if not self.view.playing or room.settings.match < 2:
            return []
        return [seat for seat, wins in enumerate(room.wins) if wins == room.settings.match - 1]

    @property
    def answered(self) -> bool:
        return self.guard.answered and self.guard.rev == self.view.rev

    @property
    def deciding(self) -> bool:
        window = self.view.window
        waited_for = window is not None and self.view.seat in window.waiting
        return waited_for and self.window_open and not self.answered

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
        verdict = isinstance(self.stage.scene, Reveal | Win) and self.now < self.stage.held_until
        return self.window_open or verdict

    @property
    def finished(self) -> bool:
        """Whether it is time for the recap. It waits for an unsent line of chat, and a learner."""
        seen = isinstance(self.stage.scene, Win) and self.now >= self.stage.held_until
        return seen and not self.table.draft.open and not self.coach

    def name(self, seat: int, cells: int) -> str:
        """This seat's name, cut to fit in such a way that it differs from the others."""
        return short_name(self.view.players[seat].name, cells, self.table.names)

    def why_not(self, request: Request) -> Reason | None:
        return why_not(request, self.view, self.table.room)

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
                card in self.fresh and card in held,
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

    def sentence(self, event: events.Event) -> str:
        return sentence(self.discreet(event), self.names, self.view.seat)

    def discreet(self, event: events.Event) -> events.Event:
        """The event as a neighbour may see it, while the hand is hidden."""
        secret = self.hidden and isinstance(event, events.Secret)
        return replace(event, cards=None) if secret else event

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
        if motion and isinstance(self.stage.scene, Reveal) and now < self.stage.since + FLIP:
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
        self.cause, self.wrong_taste, self.dealt = None, (), ()
        self._bells.clear()
        self.stage.clear()

    def mark_answered(self) -> None:
        self.guard.answered, self.cause = True, None
        self._bells.clear()

    def hear(self, notice: Notice) -> None:
        self.tick()
        match notice:
            case Update():
                self._update(notice)
            case Refused(code="stale") if isinstance(self.stage.scene, Reveal):
                if not isinstance(self.cause, events.Late):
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

    def _update(self, update: Update) -> None:
        old, scores, was_my_turn = self.view, self.scores, self.my_turn
        self.view = view = update.view
        self.heard_at = self.now
        moved = (view.rev, view.hand) != (old.rev, old.hand)
        if moved or bool(view.pause) != bool(old.pause):
            self.moved_at, self.flash, self.hinting = self.now, "", False
            if self.question or self.chosen in _GONE_WITH_A_MOVE:
                self.ask("")
        if moved:
            self.picked = ()
        if view.pause:
            self.guard.forget()
        if len(view.players) < len(old.players) or (moved and update.log is not None):
            self.stage.clear()  # It shows seats that have gone, or news that is old.
            self.cause, self.wrong_taste = None, ()
        if old.window and not view.window:
            self.wrong_taste = ()
        if self.scores != scores:
            self.old_scores, self.scored_at = scores, self.now
        if self.deciding and moved:
            self._bells = [self.now + UNANSWERED if self.looking else self.now]
        elif self.my_move and not was_my_turn:
            self._bells = [self.now, self.now + REMINDER]
        elif not (self.my_move or self.deciding):
            self._bells.clear()
        self.stage.hear(update.events, self.now)
        self._stage_the_end()
        for event in update.events:
            self._react_to(event)
        self._announce_change_of_host()

    def _announce(self, text: str) -> None:
        """Show this under the scores, after whatever is still there."""
        if text not in self.notice:
            self.notice = f"{self.notice} {text}".lstrip()
        self._notice_until = self.now + NOTICE

    def _announce_match_point(self) -> None:
        if self.match_point:
            names = listed(self.name(seat, 20) for seat in self.match_point)
            self._announce(_("Match point for {names}!").format(names=names))

    def _announce_change_of_host(self) -> None:
        """Say what a change of host has altered, as soon as play goes on."""
        changes = list(takewhile(lambda e: isinstance(e, Succession), reversed(self.table.log)))
        if not self.view.pause and changes != self._succession:
            self._succession = changes
            for event in reversed(changes):
                self._announce(self.sentence(event))

    def _stage_the_end(self) -> None:
        """A game may have ended while this player was offline."""
        if self.view.phase is Phase.OVER and not self.stage.has_win:
            self.stage.hear((events.Won(self.view.winners),), self.now)

    def _react_to(self, event: events.Event) -> None:
        seat = self.view.seat
        if isinstance(event, events.Talk):
            self.talk.append((event, self.now))
        match event:
            case events.Started():
                self.cause, self.wrong_taste, self.fresh = None, (), ()
                self._announce_match_point()
            case events.Nudged(names=names) if self.table.room.you in names:
                self.tell(talk_line(event, self.table.room.you))
                self._bells.insert(0, self.now)
            case events.TookSeat():
                self.tell(talk_line(event))
            case events.Tasted(honest=False) if seat in (event.chef, event.seat):
                self.cause = event
            case _ if getattr(event, "seat", -1) != seat:
                pass
            case events.Tasted():
                self.wrong_taste = (event,)
            case events.Drew(cards=cards) if cards:
                self.dealt = self.dealt + cards if self.dealt_at == self.now else cards
                self.dealt_at = self.now
                self.fresh += () if event.why == "deal" else cards
            case events.Discarded() | events.Cooked() | events.Returned():
                self.fresh = ()
            case events.Forfeited() | events.Fined():
                self.cause = event
                self.wrong_taste += (event,)
            case events.Ended(forced=False):
                self.fresh = ()
            case events.Ended() | events.TimedOut():
                self.cause = event
            case events.Late():
                self.cause, self.flash = event, ""


# A move in the game drops the choice of one of these actions. Any other stays chosen, so that
# other people's moves do not disturb a player who is in the menu.
_GONE_WITH_A_MOVE = {"best", "cook", "discard", "end", "keep", "pass", "go_on", "nudge"}
