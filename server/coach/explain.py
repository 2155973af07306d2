"""Chooses the sentences of a review. Their words are in the client's `text.review`."""

from collections import Counter
from collections.abc import Sequence

from stirfry.protocol import odds
from stirfry.protocol.cards import PROTEINS, Card, Cards, Claim, without
from stirfry.protocol.events import Events
from stirfry.protocol.messages import Challenge, Cook, Pass, PutBack
from stirfry.protocol.review import Line
from stirfry.protocol.rules import CHEAPEST_DISH, Variant, scored
from stirfry.protocol.scoring import dish_points
from stirfry.protocol.view import View
from stirfry.server.bots.hands import unpack
from stirfry.server.bots.hard import Option
from stirfry.server.bots.plain import need, wins
from stirfry.server.coach.judge import Verdict, Worth
from stirfry.server.coach.replay import Moment

NOTABLE = 10  # The least cost or luck, in points of the chance to win, that explains a result.
CLOSE = 8  # In bullseye, few dishes are cheap enough to hit a target that is nearer than this.


def headline(mistakes: Sequence[tuple[Moment, Verdict]], judged: bool) -> Line:
    """`mistakes` come costliest first."""
    if not mistakes:
        return Line("clean" if judged else "unjudged")
    moment, verdict = mistakes[0]
    kind = "one_mistake" if len(mistakes) == 1 else "mistakes"
    return Line(kind, turn=moment.turn, number=round(100 * verdict.cost), other=len(mistakes))


def balance(cost: float, luck: float, won: bool) -> Line:
    """Says whether it was the player or the cards."""
    if won:
        reason = "won_lucky" if luck >= NOTABLE else "won_despite" if cost >= NOTABLE else "won"
    elif max(cost, -luck) < NOTABLE:
        reason = "lost_neither"
    else:
        reason = "lost_play" if cost >= -luck else "lost_luck"
    sign = "good" if luck >= 0 else "bad"
    return Line(f"{reason}_{sign}", number=round(cost), other=round(abs(luck)))


def mistake(verdict: Verdict, log: Events) -> tuple[Line, Line]:
    """What the player did, and what was better and why. `log` is the game up to then."""
    view, played = verdict.view, verdict.played
    if isinstance(played.move, Challenge | Pass):
        return _answer(verdict)
    if isinstance(played.move, PutBack) and isinstance(verdict.best.move, PutBack):
        kept, better = (without(view.hand, m.cards) for m in (played.move, verdict.best.move))
        return Line("kept", kept), Line(_why_keep(kept, better), better)
    pool = odds.unseen(view, log)
    if verdict.best.option:
        return _played(view, played), _better_discard(verdict, verdict.best.option, pool)
    return _played(view, played), _better_ending(verdict, pool)


def _played(view: View, played: Worth) -> Line:
    if option := played.option:
        cards = unpack(option.cards)
        if not option.true:
            return Line("bluffed", cards, option.claim)
        return Line("discarded_pair" if option.claim is Claim.PAIR else "discarded", cards[:1])
    if isinstance(played.move, Cook):
        return Line("cooked", played.move.cards, number=_scores(view, played.move.cards))
    return Line("ended")


def _answer(verdict: Verdict) -> tuple[Line, Line]:
    view, lie = verdict.view, verdict.lie_chance
    assert view.window is not None and lie is not None
    claim = view.window.claim
    if isinstance(verdict.played.move, Challenge):
        better = Line("pass_hand" if view.hand else "pass_fine", number=_in_ten(1 - lie))
        return Line("tasted", claim=claim, seat=view.active), better
    better = Line("taste_sure" if lie == 1 else "taste", claim=claim, number=_in_ten(lie))
    return Line("passed", claim=claim, seat=view.active), better


def _why_keep(kept: Cards, better: Cards) -> str:
    if set(better) & set(PROTEINS) > set(kept) & set(PROTEINS):
        return "keep_protein"
    if Card.NOODLES in better and Card.NOODLES not in kept:
        return "keep_noodles"
    if len(set(better)) < len(better) and len(set(kept)) == len(kept):
        return "keep_pair"
    return "keep"


def _better_discard(verdict: Verdict, option: Option, pool: Cards) -> Line:
    view, played, claim = verdict.view, verdict.played, option.claim
    cards, draws = unpack(option.cards), view.draws(claim)
    if not option.true:
        vouched = claim is not Claim.PAIR and Card(claim) in view.hand
        kind = "bluff_vouched" if vouched else "bluff"
        return Line(kind, cards, claim, number=draws, other=_in_ten(1 - option.risk))
    mean = round(_mean_points(view, verdict.best, pool))
    if played.is_bluff:
        reason = "safe"
    elif played.option and _allows_both(view, option, played.option):
        reason = "first"
    elif mean < CHEAPEST_DISH:
        reason = "swap"
    elif mean > round(_mean_points(view, played, pool)) + 1:
        reason = "more"
    else:
        reason = "spare"
    kind = f"{'pair' if claim is Claim.PAIR else 'protein'}_{reason}"
    return Line(kind, cards[:1], number=draws, other=mean)


def _allows_both(view: View, one: Option, other: Option) -> bool:
    """Whether both discards could be made in this turn, so that only their order differs."""
    kinds_differ = (one.claim is Claim.PAIR) != (other.claim is Claim.PAIR)
    lacking = Counter(unpack(one.cards) + unpack(other.cards)) - Counter(view.hand)
    return kinds_differ and not lacking


def _better_ending(verdict: Verdict, pool: Cards) -> Line:
    view, played, best = verdict.view, verdict.played, verdict.best.move
    dish = best.cards if isinstance(best, Cook) else ()
    points = _scores(view, dish)
    if points and wins(view, dish):
        return Line("cook_wins", dish)
    if played.option and played.is_bluff:
        kind = "cook_safe" if points else "end_safe"
        return Line(kind, dish, number=points, other=_in_ten(played.option.risk))
    if points > _mean_points(view, played, pool):
        return Line("cook", dish, number=points)
    if isinstance(played.move, Cook) and Variant.BULLSEYE in view.variants:
        left = need(view) - _scores(view, played.move.cards)
        if left < CLOSE and left != need(view) - points:
            return Line("cook_aim" if dish else "end_aim", dish, number=left)
    if dish:
        return Line("cook_sure" if played.option else "cook_less", dish, number=points)
    return Line("end_saves" if isinstance(played.move, Cook) else "end_keeps")


def _mean_points(view: View, worth: Worth, pool: Cards) -> float:
    """What the move scores, or for a discard that stands, what the best dish after it does."""
    if option := worth.option:
        outcomes = odds.draws(pool, view.draws(option.claim))
        return odds.prospect(view, without(view.hand, unpack(option.cards)), outcomes)[1]
    return _scores(view, worth.move.cards) if isinstance(worth.move, Cook) else 0


def _scores(view: View, dish: Cards) -> int:
    return scored(dish_points(dish), view.target - need(view), view.target, view.variants)


def _in_ten(chance: float) -> int:
    """How many times in ten. Nothing that is uncertain is called 0 or 10."""
    return min(max(round(10 * chance), 1), 9)
