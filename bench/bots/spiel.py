"""`hard` against OpenSpiel's information-set MCTS: `python -m bench.bots.spiel`."""

from math import tanh

import click
import numpy as np
import pyspiel
from msgspec.structs import replace
from open_spiel.python.algorithms import ismcts, mcts

from bench.bots.report import measure
from bench.bots.spiel_game import MOVES, State, step
from stirfry.protocol import odds
from stirfry.protocol.bot import Bot
from stirfry.protocol.cards import PROTEINS, Claim, in_order, is_true, without
from stirfry.protocol.messages import Challenge, Cook, DiscardPair, DiscardProtein, EndTurn, Pass
from stirfry.protocol.rules import HAND, best_dish
from stirfry.protocol.scoring import by_worth
from stirfry.protocol.view import Phase
from stirfry.server import engine
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import Plain, disproves

SIMULATIONS, ROLLOUT_TURNS, BELIEF = 100, 3, 0.7
EXPLORATION, LEAD_SCALE = 0.7, 25
SPIEL = pyspiel.load_game("stir_fry_eighteen")


def greedy(game):
    """True discards of spare cards, the best dish, and a taste only of a proven lie."""
    if game.claim:
        return Challenge(0) if disproves(game.hands[1 - game.active], game.claim) else Pass(0)
    hand = game.hands[game.active]
    if game.phase is Phase.PUT_BACK:
        return by_worth(hand)[:HAND]
    dish = best_dish(hand, game.scores[game.active], game.target, ()) or ()
    spare = () if game.caught else without(hand, dish)
    for card in spare:
        if "pair" not in game.used and spare.count(card) > 1:
            return DiscardPair(0, (card, card))
        if "protein" not in game.used and card in PROTEINS:
            return DiscardProtein(0, card, card)
    return Cook(0, dish) if dish else EndTurn(0)


class Rollouts(mcts.Evaluator):
    def __init__(self, rng):
        self.rng = rng

    def prior(self, state):
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, state):
        game, turns = state.game, 0
        while not game.winners and turns < ROLLOUT_TURNS:
            after = step(game, greedy(game), self.rng.sample)
            game, turns = after, turns + (after.active != game.active)
        lead = game.scores[0] - game.scores[1]
        value = np.sign(lead) if game.winners else tanh(lead / LEAD_SCALE)
        return [value, -value]


class Searcher(Bot):
    """OpenSpiel's search, given worlds that fit this seat's view."""

    def __init__(self, rng):
        super().__init__(rng)
        self.log = []
        self.search = ismcts.ISMCTSBot(
            SPIEL,
            Rollouts(rng),
            EXPLORATION,
            SIMULATIONS,
            random_state=np.random.RandomState(rng.getrandbits(32)),
            use_observation_string=True,
        )

    def see(self, view, events):
        self.log = [*self.log[-30:], *events]

    def act(self, view):
        return replace(self.choose(view), rev=view.rev)

    def keep(self, view):
        return self.choose(view)

    def taste(self, view):
        return isinstance(self.choose(view), Challenge)

    def choose(self, view):
        pool, out = odds.unseen(view, self.log), odds.known_out(self.log)
        self.search.set_resampler(lambda state, player: self.world(view, pool, out))
        return MOVES[self.search.step(self.world(view, pool, out))]

    def world(self, view, pool, out):
        claim, discard = view.window and view.window.claim, ()
        if claim:
            believed = self.rng.random() < BELIEF
            for _ in range(200):  # The view may rule out a true claim.
                discard = tuple(self.rng.sample(pool, 2 if claim is Claim.PAIR else 1))
                if is_true(claim, discard) == believed or disproves(view.hand + out, claim):
                    break
        rest = list(without(pool, discard))
        self.rng.shuffle(rest)
        held = view.players[1 - view.seat].cards
        theirs, deck, hidden = rest[:held], rest[held : held + view.deck], rest[held + view.deck :]
        hands = (view.hand, in_order(theirs))[:: -1 if view.seat else 1]
        scores, bonuses = zip(*((p.score, p.bonus) for p in view.players), strict=True)
        game = engine.Game(view.target, (), view.phase, view.active, hands, scores, bonuses, ())
        cards = {"deck": in_order(deck), "out": out + tuple(hidden), "discard": discard}
        return State(SPIEL, replace(game, claim=claim, used=view.used, caught=view.caught, **cards))


@click.command(help=__doc__)
@click.option("--games", default=400)
@click.option("--seed", default=2026)
def main(games, seed):
    pyspiel.random_sim_test(SPIEL, num_sims=20, serialize=False, verbose=False)
    click.echo("OpenSpiel's random simulation test passed.")
    measure("`hard` against ISMCTS", [Hard, Searcher], games, seed)
    measure("ISMCTS against a plain, honest player", [Searcher, Plain], games // 4, seed)


if __name__ == "__main__":
    main()
