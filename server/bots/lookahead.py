"""What a turn's second discard will add to a hand, for choosing the first.

It is valued as if the target were far off, so that one set of tables fits every score. Near the
target, `endgame` takes over.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain
from threading import Lock

from stirfry.protocol.cards import DECK, DRAWS, PROTEINS, Card, Claim, is_true
from stirfry.protocol.view import Discard
from stirfry.server.bots.hands import ALL, HANDS, PLACE, Memo, stacks, subsets, unpack
from stirfry.server.bots.values import HORIZON, position

CLAIMS: dict[Discard, tuple[Claim, ...]] = {
    "pair": (Claim.PAIR,),
    "protein": tuple(Claim(card) for card in PROTEINS),
}
BONUS = 22  # Hundredths of a turn that a rival gains by catching a lie.
HELD = 0.15  # The chance that a rival holds a protein that this hand lacks.


def discards(hand: int, kind: Discard) -> Iterator[tuple[int, Claim, bool]]:
    """Every discard of this kind: its cards, its claim, and whether that is true."""
    for cards in subsets(hand, 2 if kind == "pair" else 1):
        for claim in CLAIMS[kind]:
            yield cards, claim, is_true(claim, unpack(cards))


@lru_cache(maxsize=48)
def second_discard(
    kind: Discard, gone: int, doubts: tuple[float, ...], prize: int
) -> Memo[int, int]:
    """For each hand, the turns that its best discard of this kind saves, or 0 if none helps.

    `gone` holds the cards that cannot be drawn. `doubts` has the chance that each of the kind's
    claims is tasted on a guess, and `prize` is what a wrong guess costs the taster.
    """

    def saved(hand: int) -> int:
        best = 0.0
        for claim, true, bare, gain, loss in _candidates(hand, kind, gone):
            doubt = doubts[claim]
            doubt += (1 - doubt) * HELD * bare
            best = max(best, gain + doubt * prize if true else gain - doubt * (gain + loss + BONUS))
        return round(best)

    return Memo(saved)


@cache
def _candidates(
    hand: int, kind: Discard, gone: int
) -> tuple[tuple[int, bool, bool, int, int], ...]:
    """The best true discard and the best lie for each claim, with what they gain or lose."""
    midgame = position(HORIZON)
    now = midgame.cooking[hand]
    best: dict[tuple[Claim, bool], tuple[float, int]] = {}
    for cards, claim, true in discards(hand, kind):
        option = after_draw(hand - cards, cards + gone, DRAWS[claim]), cards
        best[claim, true] = min(option, best.get((claim, true), option))
    return tuple(
        (
            CLAIMS[kind].index(claim),
            true,
            kind == "protein" and Card(claim) not in unpack(hand),
            round(now - turns),
            midgame.caught[hand - cards] - now,
        )
        for (claim, true), (turns, cards) in best.items()
    )


def after_draw(hand: int, out: int, count: int) -> float:
    """Mean turns to go, in mid-game, after drawing `count` cards that are not among `out`.

    A draw from the whole pool either includes a given card or does not. So the mean without that
    card follows from two means over the whole pool, and only the table with nothing out is stored.
    """
    if not out or not count:
        return _drawing(count)[hand]
    card = PLACE[unpack(out)[0]]
    pool = len(unpack(ALL - hand - out)) + 1
    either = after_draw(hand, out - card, count)
    with_it = after_draw(hand + card, out - card, count - 1)
    return (pool * either - count * with_it) / (pool - count)


@cache
def _drawing(count: int) -> Memo[int, float] | Memo[int, int]:
    if not count:
        return position(HORIZON).cooking
    fewer = _drawing(count - 1)

    def mean(hand: int) -> float:
        total = sum(copies * fewer[hand + card] for card, copies in stacks(ALL - hand))
        return total / len(unpack(ALL - hand))

    return Memo(mean)


def warm_up() -> Iterator[None]:
    """Fill the tables that every game needs, in short steps that all callers and threads share."""
    while True:
        with _WARMING_LOCK:
            if next(_WARMING, "done"):
                return
        yield


def _fill() -> Iterator[None]:
    by_size: list[list[int]] = [[] for _ in range(len(DECK) + 1)]
    for hand in range(HANDS):
        by_size[len(unpack(hand))].append(hand)
        if hand % 100 == 0:
            yield
    for count in range(max(DRAWS.values()) + 1):
        for step, hand in enumerate(chain(*by_size[: 11 - count])):
            _drawing(count)[hand]
            if step % 10 == 0:
                yield
    for hand in chain(*by_size[4:8]):
        _candidates(hand, "protein", 0)
        for gone in (0, *(PLACE[card] for card in PROTEINS if card not in unpack(hand))):
            _candidates(hand, "pair", gone)
        yield


_WARMING, _WARMING_LOCK = _fill(), Lock()
