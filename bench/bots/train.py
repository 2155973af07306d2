"""Rebuild server/bots/values.json: `python -m bench.bots.train`. Seeded; needs numpy.

The turns to go come from solving the game as a solitaire in which lies are caught at a fixed
rate. `hard` then plays itself, to learn what chance to win a lead in turns gives.
"""

import json
from pathlib import Path

import click
import numpy as np

from bench.bots.report import play
from bench.bots.solve import SMALL, solve, tables
from stirfry.protocol.events import Started, Turn, Won
from stirfry.server.bots import values
from stirfry.server.bots.hands import pack
from stirfry.server.bots.hard import Hard

DOUBT = 0.45
FIRST_GUESS = (50, 8, 3.5)


class Diarist(Hard):
    """Notes how both players stand whenever its turn has ended, and whether it went on to win."""

    def __init__(self, rng, rows):
        super().__init__(rng)
        self.rows, self.game, self.their_pick = rows, [], 3

    def see(self, view, events):
        super().see(view, events)
        for event in events:
            if isinstance(event, Started):
                self.game, self.their_pick = [], 3
            elif isinstance(event, Won):
                self.rows += [(*row, view.seat in event.winners) for row in self.game]
            elif isinstance(event, Turn) and event.seat != view.seat:
                places = [values.position(view.target - player.score) for player in view.players]
                mine, theirs = places[view.seat], places[event.seat]
                rival = theirs.with_bonus(theirs.unseen_kept[self.their_pick], event.bonus)
                self.game.append((mine.kept[pack(view.hand)], rival))
        self.their_pick = self.reader.picked_from[1 - view.seat]  # Before their next draw.


def fit(rows):
    """The three figures of `chance_to_win` that best predict the wins, by Gauss-Newton."""
    mine, rival, won = np.array(rows, float).T
    root = np.sqrt(mine + rival - 2 * values.TURN)
    race = np.array(FIRST_GUESS, float)
    for _ in range(20):
        tempo, least, growth = race
        spread = least + growth * root
        odds = (rival - mine - tempo) / spread
        slopes = -np.column_stack([np.ones_like(odds), odds, odds * root]) / spread[:, None]
        chance = 1 / (1 + np.exp(-odds))
        curvature = slopes.T @ (slopes * (chance * (1 - chance))[:, None])
        race += np.linalg.solve(curvature, slopes.T @ (won - chance)) / 2
    return race.round(1).tolist()


def write(data):
    path = Path(values.__file__).with_name("values.json")
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(data, separators=(",", ":")) + "\n", encoding="utf-8")
    draft.replace(path)


@click.command(help=__doc__)
@click.option("--games", default=1500)
@click.option("--seed", default=1)
def main(games, seed):
    data = {"version": values.VERSION, "race": FIRST_GUESS, "hands": SMALL.tolist()}
    data["first_past"] = tables(solve(False, DOUBT, rounds=12), False)
    data["bullseye"] = tables(solve(True, DOUBT, rounds=16), True)
    write(data)
    rows = []
    play([lambda rng: Diarist(rng, rows)] * 2, games, seed)
    data["race"] = fit(rows)
    write(data)
    click.echo(f"race: {data['race']}")


if __name__ == "__main__":
    main()
