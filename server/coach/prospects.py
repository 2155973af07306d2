"""The figures behind a move's chance to win, in terms that a player thinks in."""

from collections.abc import Callable
from typing import NamedTuple

from stirfry.protocol.cards import Claim
from stirfry.protocol.messages import Cook, PutBack
from stirfry.protocol.rules import BEST_DISH, HAND, scored
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import Discard
from stirfry.server.bots.endgame import last_discard
from stirfry.server.bots.hands import Memo, draws, pack, unpack
from stirfry.server.bots.hard import NOTHING, Option
from stirfry.server.bots.standing import Race
from stirfry.server.bots.values import TURN, Position, ending
from stirfry.server.coach.judge import Judge, Worth


class Prospect(NamedTuple):
    """A discard's figures allow for its being caught, and for the other discard that may follow."""

    wins: float  # The chance to reach the goal in this turn.
    points: float  # The best dish of this turn, on average.
    turns: float  # How many more turns are needed after this one, on average.


def goal(race: Race) -> int:
    """The points that this seat needs: to reach the target, or in a last turn to draw level."""
    scores = [player.score for player in race.view.players]
    return max(scores) - scores[race.me] if race.is_last_turn else race.short


def gained(race: Race, points: int) -> int:
    view = race.view
    return scored(points, view.players[race.me].score, view.target, view.variants)


def prospect(judge: Judge, race: Race, worth: Worth) -> Prospect:
    hand, move, lag = pack(race.view.hand), worth.move, race.lag[race.me]
    if option := worth.option:
        misses = _scale(race, lambda points: TURN * (points < goal(race)))
        shortfall = _scale(race, lambda points: 10 * (BEST_DISH - points))
        missed, short, turns = (
            _mean(judge, race, option, m) for m in (misses, shortfall, race.mine)
        )
        return Prospect(1 - missed / TURN, BEST_DISH - short / 10, (turns + lag) / TURN)
    if isinstance(move, Cook):
        points = dish_points(move.cards)
        turns = race.mine.after_dish(points, hand - pack(move.cards), not race.view.caught)
        points = gained(race, points)
        return Prospect(points >= goal(race), points, (turns + lag) / TURN)
    kept = hand - pack(move.cards) if isinstance(move, PutBack) else hand
    return Prospect(goal(race) <= 0, 0, (race.mine.kept[kept] + lag) / TURN)


def cards_left(race: Race, move: Cook) -> int:
    """How many cards the next turn starts from, after this dish."""
    return min(len(race.view.hand) - len(move.cards) + (not race.view.caught), HAND)


def _scale(race: Race, worth: Callable[[int], int]) -> Position:
    """A position whose tables hold this function of the turn's points, in place of turns to go."""
    return ending(1, tuple(worth(gained(race, points)) for points in range(BEST_DISH + 1)))


def _mean(judge: Judge, race: Race, option: Option, mine: Position) -> float:
    view = race.view
    rest, count = pack(view.hand) - option.cards, view.draws(option.claim)
    saved: Memo[int, int] = NOTHING
    if not view.used and view.deck - count >= 2:
        other: Discard = "protein" if option.claim is Claim.PAIR else "pair"
        gone = option.cards if option.true and len(unpack(option.cards)) == 1 else 0
        doubts, deck = judge.doubts(race, other), view.deck - count
        if mine is race.mine:
            saved = race.second_discard(other, gone, doubts, 15, deck)
        else:
            saved = last_discard(mine, other, gone, doubts, deck)
    stands = sum(
        odds * max(mine.cooking[rest + cards] - saved[rest + cards], 0)
        for cards, odds in zip(*draws(judge.pool(view, race), count), strict=True)
    )
    return stands if option.true else stands + option.risk * (mine.caught[rest] - stands)
