"""Hints: the facts that a good player would weigh now, worked out from one seat's own view."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from stirfry.protocol import odds
from stirfry.protocol.cards import DECK, Cards, Claim, without
from stirfry.protocol.events import Count, Event, Number, SomeCards, Tasted
from stirfry.protocol.rules import BEST_DISH, Variant
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase, View


class Advice(Struct, frozen=True, omit_defaults=True):
    """One line of a hint. `kind` says which, and so which of the other fields it uses."""

    kind: str
    cards: SomeCards = ()
    claim: Claim | None = None
    percent: Annotated[int, Meta(ge=0, le=100)] = 0
    points: Annotated[float, Meta(ge=0, le=BEST_DISH)] = 0.0
    size: Count = 0
    honest: Number = 0
    lies: Number = 0


def advice(view: View, log: Sequence[Event]) -> tuple[Advice, ...]:
    """At most three lines. `log` is this game's events, as this seat may know them.

    None of them names a move to make. Only the host's coach does that, in `Hint.moves`.
    """
    if not view.playing or view.active is None:
        return ()
    pool = odds.unseen(view, log)
    if view.seat != view.active:
        lines = _claim(view, log, pool) if view.window else ()
        return (*lines, _next_turn(view)) if _plays_again(view) else lines
    if view.window:
        outcomes = odds.draws(pool, view.draws(view.window.claim))
        return (_prospect("stands", *odds.prospect(view, view.hand, outcomes)),)
    if view.phase is Phase.PUT_BACK:
        return ()
    dish = view.best_dish()
    return (Advice("dish", dish, points=dish_points(dish)) if dish else Advice("no_dish"),)


def _plays_again(view: View) -> bool:
    """Whether the seat has a turn to come, for all that anyone knows."""
    if view.seat is None or view.active is None:
        return False
    return not view.turns_left or (view.seat - view.active) % len(view.players) < view.turns_left


def _claim(view: View, log: Sequence[Event], pool: Cards) -> tuple[Advice, ...]:
    assert view.window is not None and view.active is not None
    claim = view.window.claim
    size = view.players[view.active].cards + (2 if claim is Claim.PAIR else 1)
    chance = odds.chance_to_hold(claim, pool, size)
    tasted = [e.honest for e in log if isinstance(e, Tasted) and e.chef == view.active]
    return (
        Advice("odds" if chance else "lie", claim=claim, size=size, percent=_percent(chance)),
        Advice("record", honest=sum(tasted), lies=len(tasted) - sum(tasted)),
    )


def _next_turn(view: View) -> Advice:
    """What this hand makes with the next turn's draw."""
    assert view.seat is not None
    usual = 0 if Variant.EMPTY_PANTRY in view.variants and view.hand else 1
    outcomes = odds.draws(without(DECK, view.hand), usual + view.players[view.seat].bonus)
    return _prospect("next_turn", *odds.prospect(view, view.hand, outcomes))


def _prospect(kind: str, chance: float, mean: float) -> Advice:
    return Advice(kind, percent=_percent(chance), points=round(mean, 1))


def _percent(chance: float) -> int:
    """The chance as a whole percentage, which is 0 or 100 only if the outcome is certain."""
    return (
        round(100 * chance) if round(chance, 9) in (0, 1) else min(max(round(100 * chance), 1), 99)
    )
