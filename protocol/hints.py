"""Hints: the facts that a good player would weigh now, worked out from one seat's own view."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Annotated

from msgspec import Meta, Struct

from stirfry.protocol import odds
from stirfry.protocol.cards import DECK, Cards, Claim, is_true, without
from stirfry.protocol.events import Count, Event, Number, SomeCards, Tasted
from stirfry.protocol.rules import BEST_DISH, HAND, Variant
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


def advice(
    view: View, log: Sequence[Event], discards: Iterable[tuple[Cards, Claim]] = ()
) -> tuple[Advice, ...]:
    """At most three lines. `log` is this game's events, as this seat may know them.

    `discards` are the ones to give the odds for. Only the host's coach can choose them, because a
    good choice has to weigh the risk of a taste.
    """
    if not view.playing or view.active is None:
        return ()
    pool = odds.unseen(view, log)
    if view.seat != view.active:
        lines = _claim(view, log, pool) if view.window else ()
        return lines if view.seat is None else (*lines, _next_turn(view, view.hand)[1])
    if view.window:
        outcomes = odds.draws(pool, view.draws(view.window.claim))
        return (_prospect("stands", *odds.prospect(view, view.hand, outcomes)),)
    if view.phase is Phase.PUT_BACK:
        choices = sorted(set(combinations(view.hand, HAND)))
        kept = max(choices, key=lambda cards: _next_turn(view, cards)[0])
        return Advice("keep", kept), _next_turn(view, kept)[1]
    dish = view.best_dish()
    now = Advice("dish", dish, points=dish_points(dish)) if dish else Advice("no_dish")
    return now, *(_discard(view, pool, *each) for each in discards)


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


def _next_turn(view: View, kept: Cards) -> tuple[float, Advice]:
    """The mean points that these cards make with the next turn's draw, and that as advice."""
    assert view.seat is not None
    usual = 0 if Variant.EMPTY_PANTRY in view.variants and kept else 1
    count = usual + view.players[view.seat].bonus
    chance, mean = odds.prospect(view, kept, odds.draws(without(DECK, kept), count))
    return mean, _prospect("next_turn", chance, mean)


def _discard(view: View, pool: Cards, cards: Cards, claim: Claim) -> Advice:
    """What this discard brings if the claim stands."""
    outcomes = odds.draws(pool, view.draws(claim))
    chance, mean = odds.prospect(view, without(view.hand, cards), outcomes)
    return _prospect("discard" if is_true(claim, cards) else "bluff", chance, mean, cards, claim)


def _prospect(
    kind: str, chance: float, mean: float, cards: Cards = (), claim: Claim | None = None
) -> Advice:
    return Advice(kind, cards, claim, _percent(chance), round(mean, 1))


def _percent(chance: float) -> int:
    """The chance as a whole percentage, which is 0 or 100 only if the outcome is certain."""
    return (
        round(100 * chance) if round(chance, 9) in (0, 1) else min(max(round(100 * chance), 1), 99)
    )
