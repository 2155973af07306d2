"""A game in progress, or one that has just ended."""

from stirfry.client.present import actions, party, seats, stage
from stirfry.client.present.blocks import Line
from stirfry.client.present.evening import match_point
from stirfry.client.present.moves import moves, why_no_move
from stirfry.client.present.news import line
from stirfry.client.present.prompt import paused, prompt
from stirfry.client.present.scene import Game
from stirfry.client.present.situation import Situation
from stirfry.client.present.tips import tips
from stirfry.client.text.i18n import _
from stirfry.client.text.rules import GIST
from stirfry.protocol import events
from stirfry.protocol.cards import Cards, in_order
from stirfry.protocol.messages import AskHint

_MOVES = (events.Discarded, events.Cooked, events.Ended, events.Returned)
_MISHAPS = (events.Forfeited, events.Fined, events.TimedOut, events.Redealt)


def game(now: Situation) -> Game:
    view, own = now.view, moves(now)
    fresh, cause = since_last_move(now)
    begun = any(type(event) in _MOVES for event in now.log)
    return Game(
        view.rev,
        view.phase,
        seats.aim(now),
        seats.piles(now),
        seats.seats(now),
        prompt(now),
        seated=view.seat is not None,
        my_turn=now.my_turn,
        hand=view.hand,
        fresh=fresh,
        claimed=stage.claimed(now),
        moments=stage.moments(now),
        opening="" if begun else match_point(now) or _(GIST),
        cause=cause if view.playing else "",
        paused=paused(now),
        moves=own,
        why_not="" if own else why_no_move(now),
        actions=() if own else actions.while_waiting(now),
        guesses=party.guesses(now),
        guessed=party.own_guess(now),
        watching=party.for_watcher(now) if view.seat is None else (),
        tips=tips(now),
        hints=now.may(AskHint()),
    )


def since_last_move(now: Situation) -> tuple[Cards, Line]:
    """The cards that the reader has drawn since their last move, and what has befallen them."""
    seat, has_moved = now.view.seat, False
    fresh: Cards = ()
    cause: events.Event | None = None
    for event in () if seat is None else reversed(now.log):
        if getattr(event, "seat", None) != seat:
            continue
        if type(event) is events.Turn and has_moved:
            break
        # A turn that the timer played comes after its `timed_out`, and is no move of theirs.
        if type(event) in _MISHAPS or getattr(event, "forced", False):
            if not has_moved or type(event) is events.TimedOut:
                cause = cause or event
        elif type(event) in _MOVES:
            has_moved = True
        elif type(event) is events.Drew and event.why != "deal" and not has_moved:
            fresh += event.cards or ()
    return in_order(fresh), line(now, cause) if cause else ""
