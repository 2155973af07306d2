"""Finds positions to practise on, and judges the answers as a review would."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from stirfry.protocol.bot import decide
from stirfry.protocol.cards import in_order
from stirfry.protocol.coaching import Answer, Position, Steps
from stirfry.protocol.messages import Challenge, Cook, DiscardPair, Move, Pass, PutBack
from stirfry.protocol.refusals import Reason, Refusal
from stirfry.protocol.review import Habit
from stirfry.protocol.rules import TARGET
from stirfry.protocol.view import Phase, View
from stirfry.server import engine
from stirfry.server.bots.plain import Normal
from stirfry.server.coach import explain, playout
from stirfry.server.coach.judge import Judge, Verdict, leaders
from stirfry.server.coach.replay import as_asked, seen_by

NAMES = ("Chef", "Basil", "Pepper", "Sesame")  # The player's comes first.
THEMES = ("cook", "discard", "bluff", "taste")
CLEAR = 0.07  # A clear answer gains at least this over every move of another kind.
PATIENCE = 120  # After so many positions without a clear one, any mistake will do for a habit.


class Puzzle(NamedTuple):
    position: Position
    theme: str
    best: Move
    runner_up: Move  # The best of the wrong answers.


def judge(position: Position, move: Move) -> Steps[Answer]:
    view, coach = position.view, Judge()
    yield from coach.catch_up(view, position.log)
    if not isinstance(move, Challenge | Pass):
        assert view.seat is not None
        engine.play(playout.dealt(view, coach.reader, Random(0)), view.seat, move, Random(0).sample)
    elif not view.window:
        raise Refusal(Reason.NO_WINDOW)
    if isinstance(move, Cook | DiscardPair | PutBack):
        move = replace(move, cards=in_order(move.cards))
    worths = coach.weigh(view)
    verdict, lines = explain.ruling(coach, view, replace(move, rev=0), worths)
    if verdict.is_mistake:
        yield Answer(*verdict.sides(), lines)
        return
    yours = verdict.played
    for wrong in (*leaders(worths), *worths):
        against = Verdict(view, wrong, yours)
        if against.is_mistake and (lines := explain.reasons(coach, against)):
            other, rated = against.sides()
            yield Answer(rated, other, lines)
            return
        yield None
    yield Answer(yours.rated(False), None, ())


def fresh(seed: int, habit: Habit | None = None) -> Steps[Position]:
    turn, theme = seed // len(THEMES), THEMES[seed % len(THEMES)]
    unwanted = Pass(0) if turn % 2 else Challenge(0)  # Otherwise, to pass would nearly always do.
    for tried, position in enumerate(positions(seed)):
        coach = Judge()
        if not _may_suit(position.view, habit or theme):
            yield None
            continue
        yield from coach.catch_up(position.view, position.log)
        if habit is None:
            found = puzzle(coach, position)
            suits = found is not None and found.theme == theme and found.best != unwanted
        else:
            suits = _tempts(coach, position.view, habit, strict=tried < PATIENCE)
        yield position if suits else None
        if suits:
            return


def positions(seed: int) -> Iterator[Position]:
    """Seat 0's decisions, without end, in games of two to four `normal` bots."""
    for number in count():
        rng = Random(f"practice {seed} {number}")
        seats = rng.choice((2, 2, 3, 3, 4))
        table, bots = engine.plain_view(NAMES[:seats]), [Normal(rng) for _ in range(seats)]
        game, log = engine.deal(seats, rng.randrange(seats), TARGET, (), rng.sample)
        found = []
        while game.phase is not Phase.OVER:
            views = [update.view for update in engine.observe(game, (), table, range(seats))]
            due = engine.tasters(game) if game.claim else (game.active,)
            if 0 in due:
                found.append(Position(as_asked(views[0]), log))
            moves = {seat: decide(bots[seat], views[seat]) for seat in due}
            if isinstance(move := moves.get(game.active, Pass(0)), Challenge | Pass):
                taster = next((s for s in due if isinstance(moves[s], Challenge)), None)
                game, events = engine.close_window(game, taster, rng.sample)
            else:
                game, events = engine.play(game, game.active, move, rng.sample)
            log += events
        for each in rng.sample(found, len(found)):
            yield replace(each, log=tuple(seen_by(0, event) for event in each.log))


def puzzle(coach: Judge, position: Position) -> Puzzle | None:
    """The position as a puzzle, if one kind of move is clearly best and is not simply a win."""
    view = position.view
    worths = coach.weigh(view)
    best, *others = leaders(worths)
    theme = "taste" if view.window else "cook" if best.kind == "end_turn" else best.kind
    if theme not in THEMES or not others or not 0.15 < best.expected < 0.95:
        return None
    rivals = [each for each in worths if each.kind != best.kind]
    if min(best.gain_over(each) for each in rivals) < CLEAR:
        return None
    if not all(explain.ruling(coach, view, each.move, worths)[0].is_mistake for each in others):
        return None
    return Puzzle(position, theme, best.move, others[0].move)


def _may_suit(view: View, wanted: str) -> bool:
    """Whether this is the right sort of decision, which takes no thought to tell."""
    if wanted in ("taste", "tastes_rashly", "trusts"):
        return view.phase is Phase.TASTE
    if wanted == "keeps_badly":
        return view.phase is Phase.PUT_BACK
    needs_dish = wanted in ("cook", "discard", "cooks_early", "leaves_points", "overdraws")
    return view.phase is Phase.ACT and not view.caught and bool(view.best_dish() or not needs_dish)


def _tempts(coach: Judge, view: View, habit: Habit, strict: bool) -> bool:
    """Whether giving in to the habit is a mistake here: in most ways if `strict`, else in one."""
    worths = coach.weigh(view)
    best = leaders(worths)[0]
    slips = [w for w in worths if w is not best and Verdict(view, w, best).habit == habit]
    if not slips or (strict and best.expected > 0.95):
        return False
    slips.sort(key=best.gain_over)
    slip = slips[(len(slips) - 1) // 2 if strict else -1]
    if strict and best.gain_over(slip) < CLEAR:
        return False
    return explain.ruling(coach, view, slip.move, worths)[0].is_mistake
