"""Rebuild server/bots/equilibrium.json: `python -m bench.bots.train`. Seeded; needs numpy.

Each round, `hard` plays itself and notes every choice of discard: what each claim was worth to
the chef, tasted or not, and what a taste of it would have won or lost the rival. Fictitious play
then runs on those notes alone, which is far quicker than playing. Both sides give their best
answer to the network's rates, and the network moves towards the rates that come of it.
"""

import json
from collections import deque
from functools import partial
from pathlib import Path

import click
import numpy as np

from bench.bots.report import play
from stirfry.protocol.cards import Claim
from stirfry.protocol.events import Turn, Won
from stirfry.protocol.rules import may_taste
from stirfry.server.bots import values
from stirfry.server.bots.equilibrium import occasion
from stirfry.server.bots.hands import pack
from stirfry.server.bots.hard import MIX_LIES, MIX_TASTES, Hard
from stirfry.server.bots.tracker import TASTES_HELD, Tracker

HIDDEN, BATCH, STEPS, STEP, DECAY = 16, 512, 16000, 0.01, 2e-5
FIRST_RACE = (59, 1, 4.7)
FACTS = len(occasion(Tracker(), 50, 0, 1, Claim.PAIR))


class Diarist(Hard):
    """Notes its `choices`, and its `leads` in turns. `table` has both players, in order."""

    def __init__(self, rng, table, choices, leads):
        super().__init__(rng)
        self.table, self.choices, self.leads = table, choices, leads
        self.game, self.view = [], None
        table.append(self)

    def see(self, view, events):
        super().see(view, events)
        self.view = view
        for event in events:
            if isinstance(event, Turn) and event.seat != view.seat:
                mine = values.position(view.target - view.players[view.seat].score)
                theirs = values.position(view.target - view.players[event.seat].score)
                unseen = theirs.unseen_kept[self.reader.tracker.began_from]
                rival = theirs.with_bonus(unseen, event.bonus)
                self.game.append((mine.kept[pack(view.hand)], rival))
            elif isinstance(event, Won):
                self.leads += [(*lead, view.seat in event.winners) for lead in self.game]

    def choose(self, view, options, without):
        rival = self.table[1 - view.seat]
        if options and may_taste(len(rival.view.hand), view.players[1 - view.seat].score):
            row = [self.note(view, rival, claim, options, without) for claim in Claim]
            self.choices.append(np.array(row, np.float32))
        return super().choose(view, options, without)

    def note(self, view, rival, claim, options, without):
        """A claim's facts, then the figures that `answers` unpacks."""
        worth, offered = [], [each for each in options if each.claim is claim]
        if not offered:
            return [0] * FACTS + [-1] * 4 + [0] * 4
        for true in (True, False):
            alike = [each for each in offered if each.true == true]
            best = max(alike, key=lambda each: each.chance, default=None)
            worth += [best.untasted - without, best.tasted - without] if best else [-1, -1]
        return [
            *self.reader.occasion(view.seat, 1 - view.seat, claim),
            *worth,
            self.reader.holds(1 - view.seat, claim),
            rival.reader.lie_chance(view.seat, claim) < 1,
            *rival.stakes(rival.view, view.seat, claim),
        ]


def chance(odds):
    return 1 / (1 + np.exp(-odds))


def answers(notes, odds, rng):
    """Whether each claim would be a lie, and be tasted; and whether each of those counts."""
    true, true_tasted, false, caught, holds, guessing, gain, loss = np.moveaxis(notes, -1, 0)
    blurred = chance(odds + rng.standard_normal(odds.shape, np.float32) * (MIX_TASTES, MIX_LIES))
    lie, guess = np.moveaxis(blurred, -1, 0)
    risk = guess + holds * (TASTES_HELD - guess)
    truth, bluff = true + risk * (true_tasted - true), false + risk * (caught - false)
    worth = np.maximum(truth, bluff)
    made = (worth == worth.max(axis=1, keepdims=True)) & (worth > 1e-9)
    did = np.stack([bluff > truth, lie * gain > (1 - lie) * loss], axis=-1)
    return did, np.stack([made * guessing, guessing / 2], axis=-1)


def settle(network, choices, rng):
    """Move the network towards the answers to it: by Adam, with a step that shrinks to nothing."""
    moments = [[np.zeros_like(w), np.zeros_like(w)] for w in network]
    first, second = network
    for step in range(1, STEPS + 1):
        batch = choices[rng.integers(len(choices), size=BATCH)]
        facts = batch[..., :FACTS].reshape(-1, FACTS)
        hidden = np.tanh(facts @ first.T)
        odds = (hidden @ second.T).reshape(BATCH, -1, 2)
        did, counts = answers(batch[..., FACTS:], odds, rng)
        error = ((chance(odds) - did) * counts / BATCH).reshape(-1, 2).astype(np.float32)
        slopes = (error @ second * (1 - hidden**2)).T @ facts, error.T @ hidden
        for weights, slope, (mean, square) in zip(network, slopes, moments, strict=True):
            slope += DECAY * weights
            mean += 0.5 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            weights -= STEP * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-8)


def fit_race(leads):
    """The three figures of `chance_to_win` that best predict the wins, by Gauss-Newton."""
    mine, rival, won = np.array(leads, float).T
    root = np.sqrt(mine + rival - 2 * values.TURN)
    race = np.array(FIRST_RACE, float)
    for _ in range(20):
        tempo, least, growth = race
        spread = least + growth * root
        odds = (rival - mine - tempo) / spread
        slopes = -np.column_stack([np.ones_like(odds), odds, odds * root]) / spread[:, None]
        curvature = slopes.T @ (slopes * (chance(odds) * chance(-odds))[:, None])
        race += np.linalg.solve(curvature, slopes.T @ (won - chance(odds))) / 2
    return race.round(1).tolist()


def publish(network, race):
    """Write the file, and have the bots of this process play by it."""
    hidden, rates = (weights.astype(float).round(3).tolist() for weights in network)
    data = {"version": values.VERSION, "race": race, "hidden": hidden, "rates": rates}
    path = Path(values.__file__).with_name("equilibrium.json")
    path.write_text(json.dumps(data, separators=(",", ":")) + "\n", encoding="utf-8")
    values.learnt.cache_clear()
    values.chances.cache_clear()


def self_play(games, seed):
    choices, leads = [], []
    diarist = partial(Diarist, table=deque(maxlen=2), choices=choices, leads=leads)
    results = play([diarist] * 2, games, seed, series=1)  # So that no habits are learnt.
    return np.array(choices), leads, results.seats[0] + results.seats[1]


@click.command(help=__doc__)
@click.option("--rounds", default="500,1000,4000,6000", help="The games of each round.")
@click.option("--seed", default=1)
def main(rounds, seed):
    rng, recent = np.random.default_rng(seed), deque(maxlen=2)
    shapes = (HIDDEN, FACTS), (2, HIDDEN)
    network = [0.1 * rng.standard_normal(shape, np.float32) for shape in shapes]
    publish(network, FIRST_RACE)
    for number, games in enumerate(map(int, rounds.split(","))):
        choices, leads, did = self_play(games, 10 * seed + number)
        recent.append(choices)
        settle(network, np.concatenate(recent), rng)
        publish(network, fit_race(leads))
        lies, tastes = (did[what] / did["claims"] for what in ("lies", "tastes"))
        click.echo(f"{games} games: of the claims, {lies:.0%} lies and {tastes:.0%} tasted")


if __name__ == "__main__":
    main()
