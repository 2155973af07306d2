"""A hint, whose moves are rated by the judge that will later review them."""

from msgspec.structs import replace

from stirfry.protocol.bot import is_due
from stirfry.protocol.coaching import Steps
from stirfry.protocol.events import Events
from stirfry.protocol.hints import advice
from stirfry.protocol.messages import Hint
from stirfry.protocol.review import Rated
from stirfry.protocol.view import View
from stirfry.server.bots.lookahead import warm_up
from stirfry.server.coach import explain
from stirfry.server.coach.judge import Judge, leaders


def hint(judge: Judge, view: View, log: Events) -> Steps[Hint]:
    """The judge may have followed part of this seat's log before, and then reads only the rest."""
    moves: list[Rated] = []
    if is_due(replace(view, pause=None)):
        yield from warm_up()
        yield from judge.catch_up(view, log)
        worths = judge.weigh(view)
        for worth in leaders(worths):
            verdict, _ = explain.ruling(judge, view, worth.move, worths)
            moves.append(worth.rated(verdict.is_mistake))
            yield None
    yield Hint(view.rev, advice(view, log), tuple(moves))
