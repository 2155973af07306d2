"""Games between bots that leave a record for each seat, and checks of their reviews."""

from collections import Counter
from random import Random

import pytest

from stirfry.client.text.review import case, ledger, names_in, sentence
from stirfry.protocol.events import Ended
from stirfry.protocol.messages import EndTurn, Record
from stirfry.protocol.rules import TARGET, best_dish
from stirfry.protocol.scoring import dish_points
from stirfry.server import engine
from stirfry.server.bots.plain import Normal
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


def recorded(makers, seed, target=TARGET, variants=()):
    match = Recorded(makers, seed)
    first = match.rng.randrange(len(makers))
    match.run(engine.deal(len(makers), first, target, variants, match.rng.sample))
    return match


class Wasteful(Normal):
    """Forgets to cook now and then."""

    def act(self, view):
        return EndTurn(view.rev) if self.rng.random() < 0.3 else super().act(view)


def wastes(match):
    """The events in which seat 0, far behind, ended its turn on a dish of 15 or more."""
    for index, event in enumerate(match.events):
        if event == Ended(0):
            game = match.states[index]
            dish = best_dish(game.hands[0], game.scores[0], game.target, game.variants)
            if dish_points(dish or ()) >= 15 <= max(game.scores) - game.scores[0]:
                yield index


def check_figures(review):
    """The figures add up, and the headline, the balance and the list agree."""
    result, erred = 100 * review.won, [each for each in review.decisions if each.mistake]
    assert all(0 <= each.cost <= each.chance <= 100 for each in review.decisions)
    assert review.cost == pytest.approx(sum(each.cost for each in review.decisions))
    assert review.start - review.cost + review.luck + review.rivals == pytest.approx(
        result, abs=1e-6
    )
    if not review.decisions:
        return
    *parts, total = (int(figure.removesuffix("%")) for _, figure in ledger(review))
    assert sum(parts) == total == result
    _, choices, luck, rivals = parts
    shown = [each for each in review.mistakes if not each.withdrawn]
    assert round(sum(each.cost for each in shown)) <= -choices
    for mistake in shown:
        (decision,) = (each for each in erred if each.event == mistake.event)
        words = case(mistake)
        assert words.why and words.sides[0].chance != words.sides[1].chance
        assert (mistake.best.percent, mistake.cost) == pytest.approx(
            (decision.chance, decision.cost)
        )
    assert (review.headline.kind == "clean") == (not erred)
    if erred:
        assert review.headline.other == len(erred) >= len(shown)
        assert review.headline.number == max(each.cost for each in erred) > 0
    if erred and len(shown) == len(review.mistakes):
        assert review.headline.number == pytest.approx(shown[0].cost)
        assert case(shown[0]).heading[1:] in sentence(review.headline, names_in(shown[0].view))
    kind = review.balance.kind
    assert kind.startswith("won") == review.won
    assert (kind == "lost_play" or "despite" in kind) <= bool(erred)
    assert ("well" in kind or "fairly" in kind or kind == "lost_close_calls") <= (not erred)
    if kind.endswith(("cards", "rivals")):
        named = luck if kind.endswith("cards") else rivals
        assert named == (max if review.won else min)(choices, luck, rivals) != 0
    else:
        assert choices < min(luck, rivals, 0)
