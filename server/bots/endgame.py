"""What a turn's second discard adds to a hand, once a single dish may end the game.

There, all that matters is which dish comes up, and that depends only on the kinds of card in the
hand. So these tables are small enough to be worked out for each score, unlike `lookahead`'s.
"""

from functools import cache, lru_cache
from itertools import product

from stirfry.protocol.cards import COPIES, DRAWS, PROTEINS, Card
from stirfry.protocol.view import Discard
from stirfry.server.bots.hands import PLACE, Memo, pack, unpack
from stirfry.server.bots.lookahead import CLAIMS, HELD, discards
from stirfry.server.bots.values import Position

SPARE = 2  # How many more copies of a hand's kinds are in it or were discarded, on average.
# Every set of kinds, as a hand, and its place in a table.
_PLACES = {sum(cards): n for n, cards in enumerate(product(*((0, p) for p in PLACE.values())))}


@lru_cache(maxsize=96)
def last_discard(
    mine: Position, kind: Discard, gone: int, doubts: tuple[float, ...], deck: int
) -> Memo[int, int]:
    """As `lookahead.second_discard`, for this position and with `deck` cards left to draw."""
    draws = [min(DRAWS[claim], deck) for claim in CLAIMS[kind]]

    def saved(hand: int) -> int:
        now = best = float(mine.cooking[kinds_of(hand)])
        if not now:
            return 0
        for claim, true, bare, left, lost in _candidates(hand, kind):
            turns = after_draw(mine, left, gone + lost, draws[claim])
            if not true:
                doubt = doubts[claim] + (1 - doubts[claim]) * HELD * bare
                turns += doubt * (mine.caught[left] - turns)
            best = min(best, turns)
        return round(now - best)

    return Memo(saved)


@cache
def kinds_of(hand: int) -> int:
    """The hand without its spare copies."""
    return pack(set(unpack(hand)))


@cache
def _candidates(hand: int, kind: Discard) -> tuple[tuple[int, bool, bool, int, int], ...]:
    """Each discard worth trying, with the kinds that it leaves and the proteins that it takes.

    If spare copies can be given up, no other lie is tried.
    """
    found = set()
    for cards, claim, true in discards(hand, kind):
        left = kinds_of(hand - cards)
        lost = pack(card for card in unpack(cards) if card in PROTEINS)
        bare = kind == "protein" and Card(claim) not in unpack(hand)
        found.add((CLAIMS[kind].index(claim), true, bare, left, lost))
    whole = kinds_of(hand)
    spare = any(left == whole for *_, left, _ in found)
    return tuple(each for each in found if each[1] or each[3] == whole or not spare)


def after_draw(mine: Position, kinds: int, gone: int, count: int) -> float:
    """Mean turns to go with these kinds and `count` more cards. The proteins `gone` cannot come."""
    return _after_draws(mine, gone)[count][_PLACES[kinds]]


@lru_cache(maxsize=256)
def _after_draws(mine: Position, gone: int) -> list[list[float]]:
    """Mean turns to go, by the number of cards drawn and then by the place of a hand's kinds."""
    tables: list[list[float]] = [[mine.cooking[kinds] for kinds in _PLACES]]
    for _ in range(max(DRAWS.values())):
        last = tables[-1]
        tables.append([sum([odds * last[to] for to, odds in row]) for row in _one_draw(gone)])
    return tables


@cache
def _one_draw(gone: int) -> list[list[tuple[int, float]]]:
    """For each set of kinds, the places of the sets that one more card makes, and their chances."""
    rows = []
    for kinds, place in _PLACES.items():
        held = unpack(kinds)
        new = {
            _PLACES[kinds + PLACE[card]]: float(copies)
            for card, copies in COPIES.items()
            if card not in held + unpack(gone)
        }
        ways = new | {place: max(sum(COPIES[card] - 1 for card in held) - SPARE, 0.1)}
        rows.append([(to, count / sum(ways.values())) for to, count in ways.items()])
    return rows
