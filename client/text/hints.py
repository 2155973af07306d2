"""What a good player would weigh now, worked out from this seat's own view."""

from collections.abc import Sequence
from itertools import combinations

from stirfry.client.text.game import card_names, claim_name
from stirfry.client.text.i18n import _
from stirfry.protocol import odds
from stirfry.protocol.cards import DECK, PROTEINS, Cards, Claim, is_true, without
from stirfry.protocol.events import Event, Tasted
from stirfry.protocol.rules import HAND, Variant
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Phase, View


def hint(view: View, log: Sequence[Event]) -> list[str]:
    """At most three translated lines of at most 76 cells. `log` is this game's events."""
    if not view.playing or view.active is None:
        return []
    pool = odds.unseen(view, log)
    if view.seat != view.active:
        lines = _claim(view, log, pool) if view.window else []
        return lines if view.seat is None else [*lines, _next_turn(view, view.hand)[1]]
    if view.window:
        chance, mean = odds.prospect(
            view, view.hand, odds.draws(pool, view.draws(view.window.claim))
        )
        line = _("If the claim stands: a dish {percent}% of the time, {points} points on average.")
        return [line.format(**_figures(chance, mean))]
    if view.phase is Phase.PUT_BACK:
        choices = sorted(set(combinations(view.hand, HAND)))
        kept = max(choices, key=lambda cards: _next_turn(view, cards)[0])
        return [
            _("Best for your next turn: keep {cards}.").format(cards=card_names(kept)),
            _next_turn(view, kept)[1],
        ]
    return [_dish(view), *_discards(view, pool)]


def _claim(view: View, log: Sequence[Event], pool: Cards) -> list[str]:
    assert view.window is not None and view.active is not None
    claim = view.window.claim
    size = view.players[view.active].cards + (2 if claim is Claim.PAIR else 1)
    if chance := odds.chance_to_hold(claim, pool, size):
        line = _("A random hand of {size} holds {claim} {percent}% of the time.")
    else:
        line = _("From the cards that you have seen, it cannot be {claim}: it is a lie.")
    tasted = [e.honest for e in log if isinstance(e, Tasted) and e.chef == view.active]
    record = _("Their claims tasted in this game: {true} true, {false} false.")
    return [
        line.format(size=size, claim=claim_name(claim), percent=_percent(chance)),
        record.format(true=sum(tasted), false=len(tasted) - sum(tasted)),
    ]


def _next_turn(view: View, kept: Cards) -> tuple[float, str]:
    """The mean points that these cards make with the next turn's draw, and that in words."""
    assert view.seat is not None
    count = view.players[view.seat].bonus + (Variant.EMPTY_PANTRY not in view.variants or not kept)
    chance, mean = odds.prospect(view, kept, odds.draws(without(DECK, kept), count))
    line = _(
        "Next turn, before discards: a dish {percent}% of the time, {points} points on average."
    )
    return mean, line.format(**_figures(chance, mean))


def _dish(view: View) -> str:
    if dish := view.best_dish():
        line = _("Best dish: {cards}, for {points}.")
        return line.format(cards=card_names(dish), points=dish_points(dish))
    return _("No dish scores yet. A dish is noodles and two to four other ingredients.")


def _discards(view: View, pool: Cards) -> list[str]:
    """The true discard and the lie that bring most, if they stand and bring anything."""
    options: list[tuple[Cards, Claim]] = []
    if "pair" not in view.used:
        options += [(pair, Claim.PAIR) for pair in sorted(set(combinations(view.hand, 2)))]
    if "protein" not in view.used:
        options += [((c,), Claim(name)) for c in sorted(set(view.hand)) for name in PROTEINS]
    outcomes = {claim: odds.draws(pool, view.draws(claim)) for claim in Claim}
    now = dish_points(view.best_dish() or ())
    best: dict[bool, tuple[float, str]] = {}
    for cards, claim in () if view.caught else options:
        chance, mean = odds.prospect(view, without(view.hand, cards), outcomes[claim])
        true = is_true(claim, cards)
        if mean > best.get(true, (now + 1e-9,))[0]:
            line = (
                _("Discard {cards}: a dish {percent}% of the time, {points} points on average.")
                if true
                else _("Bluff with {cards} as {claim}: {points} points on average if untasted.")
            )
            names = {"cards": card_names(cards), "claim": claim_name(claim)}
            best[true] = mean, line.format(**names, **_figures(chance, mean))
    return [best[true][1] for true in (True, False) if true in best]


def _figures(chance: float, mean: float) -> dict[str, object]:
    return {"percent": _percent(chance), "points": f"{mean:.1f}"}


def _percent(chance: float) -> int:
    """Only a certainty reads as 0 or 100."""
    return (
        round(100 * chance) if round(chance, 9) in (0, 1) else min(max(round(100 * chance), 1), 99)
    )
