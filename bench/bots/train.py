"""Rebuild server/bots/values.json: `python -m bench.bots.train`. Seeded; needs numpy.

The turns to go come from solving the game as a solitaire in which lies are caught at a fixed
rate. `hard` then spars with an exploiter that keeps relearning how best to answer it, and slowly
comes to expect that answer of a stranger. Last, it plays itself, to learn what chance to win
a lead in turns gives.
"""

import json
from collections import Counter
from functools import partial
from pathlib import Path

import click
import numpy as np

from bench.bots.exploit import LEANS, Exploiter, Lessons, Open, regress
from bench.bots.report import play
from bench.bots.solve import SMALL, solve, tables
from stirfry.protocol.events import Started, Turn, Won
from stirfry.protocol.messages import DiscardPair, DiscardProtein
from stirfry.server.bots import stranger, values
from stirfry.server.bots.habits import chance_of, log_odds
from stirfry.server.bots.hands import pack
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.plain import disproves
from stirfry.server.bots.reader import SURE

DOUBT, STEP = 0.45, 0.1
TERM, MEMORY = 200, 3000  # The exploiter relearns after so many games, from so many claims.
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


class Pupil(Open):
    """Learns from each claim, tasted or not, when its partner lies."""

    def __init__(self, rng, lessons, school):
        super().__init__(rng, lessons)
        self.school = school

    def taste(self, view):
        tastes, chef, claim = super().taste(view), view.active, view.window.claim
        if (lie := self.reader.lie_by_cards(chef, claim)) < SURE:
            facts, odds = self.reader.occasion(view.seat, chef, claim), log_odds(lie)
            inputs = dict.fromkeys(facts, 1) | {"odds": min(max(odds, -2), 2)}
            self.school.correct("lie", inputs, self.school.lied, stranger.lying(odds, facts))
        return tastes


class Partner(Exploiter):
    """Tells the school when it lies, and when it tastes on a guess."""

    def __init__(self, rng, models, lessons, school):
        super().__init__(rng, models, np.zeros((2, LEANS)), lessons)
        self.school = school

    def act(self, view):
        move = super().act(view)
        if isinstance(move, DiscardPair):
            self.school.lied = move.cards[0] != move.cards[1]
        elif isinstance(move, DiscardProtein):
            self.school.lied = move.card != move.claim
        return move

    def taste(self, view):
        tastes, chef, claim = super().taste(view), view.active, view.window.claim
        if not disproves(view.hand, claim):
            facts = self.reader.occasion(view.seat, chef, claim)
            expected = stranger.tasting(claim, len(view.hand), facts)
            self.school.correct("taste", dict.fromkeys(facts, 1), tastes, expected)
        return tastes


class School:
    """AdaGrad on the weights that the bots are playing by. Shrinking steps let them settle."""

    def __init__(self):
        self.lied, self.squares = False, Counter()

    def correct(self, what, inputs, did, expected):
        weights, error = values.learnt()[what], did - chance_of(expected[0])
        for key, size in inputs.items():
            self.squares[what, key] += (size * error) ** 2
            step = STEP * size * error / (1 + self.squares[what, key]) ** 0.5
            weights[key] = weights.get(key, 0.0) + step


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


def spar(data, terms, seed):
    """Add what to expect of a stranger to `data`, which holds the solved tables."""
    data |= {"race": FIRST_GUESS, "lie": {}, "taste": {}}
    write(data)
    school, lessons, models = School(), Lessons(), {}
    for term in range(terms):
        pupil = partial(Pupil, lessons=lessons, school=school)
        partner = partial(Partner, models=models, lessons=lessons, school=school)
        rate = play([partner, pupil], TERM, 100 * seed + term).win_rate(0)[0]
        models = {what: regress(seen[-MEMORY:]) for what, seen in lessons.rows.items()}
        click.echo(f"term {term + 1}: the exploiter won {rate:.0%}")
    for what in ("lie", "taste"):
        data[what] = {key: round(w, 2) for key, w in sorted(values.learnt()[what].items())}
    write(data)


def play_itself(data, seed):
    values.learnt.cache_clear()
    rows = []
    play([partial(Diarist, rows=rows)] * 2, 1000, seed)
    write(data | {"race": fit(rows)})


@click.command(help=__doc__)
@click.option("--terms", default=16, help=f"Of {TERM} games each.")
@click.option("--seed", default=1)
def main(terms, seed):
    data = {"version": values.VERSION, "hands": SMALL.tolist()}
    data["first_past"] = tables(solve(False, DOUBT, rounds=12), False)
    data["bullseye"] = tables(solve(True, DOUBT, rounds=16), True)
    spar(data, terms, seed)
    play_itself(data, seed)


if __name__ == "__main__":
    main()
