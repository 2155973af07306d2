"""A real game in which the first seat makes mistakes, for the tests of the coach's screens."""

from functools import cache

from msgspec.structs import replace

from stirfry.protocol.coaching import as_move, finish
from stirfry.protocol.review import PlayedOut
from stirfry.server.bots.plain import Easy, Normal
from stirfry.server.coach import coaching
from stirfry.server.coach.hint import hint
from stirfry.server.coach.judge import Judge
from tests.server.bots.recorded import recorded


@cache
def careless_game(names=("Mei", "Bo"), seed=1):
    """The first seat's record, and its review."""
    record = recorded([Easy, *[Normal] * (len(names) - 1)], seed).record(0)
    record = replace(record, names=names, game=f"careless {len(names)} {seed}")
    return record, finish(coaching.review(record))


def answers(position):
    """The best move in this position, and a wrong one."""

    best, *others = finish(hint(Judge(), position.view, position.log)).moves
    return as_move(best.move), next(as_move(each.move) for each in others if each.mistake)


class Proofs:
    """Takes the place of the coach's play-outs. Each stays half done until it has a `result`."""

    HALF = PlayedOut(200, 60, 90, 50, 50)
    HOLDS, FAILS = PlayedOut(400, 100, 200, 120, 100), PlayedOut(400, 150, 140, 60, 100)

    def __init__(self, monkeypatch):
        self.result, self.running = None, 0
        monkeypatch.setattr(coaching, "play_out", self._play_out)

    def _play_out(self, position, played, best):
        self.running += 1
        try:
            while self.result is None:
                yield self.HALF
            yield self.result
        finally:
            self.running -= 1
