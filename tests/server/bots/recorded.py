"""Games between bots that leave a record for each seat, and can be played on from any decision."""

from collections import Counter
from random import Random

from stirfry.protocol.messages import Challenge, Pass, Record
from stirfry.protocol.rules import TARGET
from stirfry.server import engine
from stirfry.server.simulate import Match, Results


class Recorded(Match):
    """`states` maps the index of each step's first event to the game just before that step."""

    def __init__(self, makers, seed):
        bots = [make(Random(f"bot {seed} {seat}")) for seat, make in enumerate(makers)]
        super().__init__(bots, Random(f"cards {seed}"), Results([Counter() for _ in bots]))
        self.seed, self.events, self.states, self.game = seed, (), {}, None

    def _publish(self, step):
        self.states[len(self.events)] = self.game
        self.game, self.events = step[0], self.events + step[1]
        return super()._publish(step)

    def record(self, seat):
        game, names = self.game, tuple(player.name for player in self.table.players)
        result = game.target, game.variants, game.scores, game.winners
        return Record(str(self.seed), names, *result, True, self.events, seat, not_own=())

    def play_on(self, index, seat, move, makers, seed):
        """`seat`'s share of the win, had it played `move` at the event `index`, with new bots."""
        game, rest = self.states[index], Recorded(makers, seed)
        views = rest._publish((game, self.events[:index]))
        if isinstance(move, Challenge | Pass):
            others = (other for other in engine.tasters(game) if other != seat)
            keen = [other for other in others if isinstance(rest._ask(views[other]), Challenge)]
            taster = seat if isinstance(move, Challenge) else next(iter(keen), None)
            rest.run(engine.close_window(game, taster, rest.rng.sample))
        else:
            rest.run(engine.play(game, seat, move, rest.rng.sample))
        return rest.results.shares[0][seat]


def recorded(makers, seed, target=TARGET, variants=()):
    match = Recorded(makers, seed)
    first = match.rng.randrange(len(makers))
    match.run(engine.deal(len(makers), first, target, variants, match.rng.sample))
    return match
