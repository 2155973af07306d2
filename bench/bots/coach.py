"""Is the coach right? `python -m bench.bots.coach [2] [3] [5] [variants] [ladder]`

Bots of one level play each other, and every seat's game is reviewed. Flagged mistakes are then
played on from the real cards, once after the move that was made and once after the better one.
Everything here counts outcomes or CPU time, so other load on the machine does not matter.
"""

import subprocess
import sys
from collections import Counter, defaultdict
from math import sqrt
from random import Random
from statistics import mean, median, stdev
from time import process_time

import click
from msgspec import convert, json, to_builtins

from stirfry.protocol.messages import Move
from stirfry.protocol.rules import MASTER_CHEF_TARGET, Variant
from stirfry.server.bots.hard import Hard
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.plain import Normal
from stirfry.server.coach.review import review
from tests.server.bots.recorded import recorded

ENOUGH = 300  # The ratings that a tenth must hold to be reported.
COLD = """
import sys, time
from msgspec import json
from stirfry.protocol.messages import Record
record, began = json.decode(sys.stdin.read(), type=Record), time.process_time()
from stirfry.server.coach.review import review
review(record)
print(time.process_time() - began)
"""


def interval(values):
    return f"{mean(values):.1f} ± {1.96 * stdev(values) / sqrt(len(values)):.1f}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


class Sample:
    """Reviewed games between equal players. A game's seats are averaged, as they are linked."""

    def __init__(self, level, seats, games, seed, **rules):
        self.maker, self.games, self.seconds = LEVELS[level], [], []
        for number in range(games):
            match = recorded([self.maker] * seats, f"{seed} {level} {seats} {number}", **rules)
            self.games.append((match, [self._timed(match.record(seat)) for seat in range(seats)]))

    def _timed(self, record):
        began = process_time()
        found = review(record)
        self.seconds.append(process_time() - began)
        return found

    def figure(self, name):
        return interval([mean(getattr(r, name) for r in reviews) for _, reviews in self.games])

    def reviews(self):
        return [(match, found) for match, reviews in self.games for found in reviews]


def calibration(samples):
    """For each tenth, by how many points the share that was won exceeds the mean rating."""
    tenths = defaultdict(list)
    for match, found in (each for sample in samples for each in sample.reviews()):
        won = 100 * match.results.shares[0][found.seat]
        for chance in found.chances[:-1]:  # The last one is the result itself.
            tenths[min(int(chance.percent // 10), 9)].append(won - chance.percent)
    gaps = (mean(tenths[n]) if len(tenths[n]) >= ENOUGH else None for n in range(10))
    return " ".join("." if gap is None else f"{gap:+.1f}" for gap in gaps)


def play_on(samples, count, times, seed):
    """What the better move really gains, if `hard` plays on and if the same players do."""
    flagged = [
        (sample.maker, match, found.seat, decision)
        for sample in samples
        for match, found in sample.reviews()
        for decision in found.decisions
        if decision.mistake
    ]
    flagged = Random(seed).sample(flagged, min(count, len(flagged)))
    claimed = mean(decision.cost for *_, decision in flagged)
    for title, fixed in (("hard", Hard), ("the same players", None)):
        gains = [_gain(fixed or maker, *rest, times) for maker, *rest in flagged]
        gained = f"gains {interval(gains)} of {claimed:.1f} claimed: {mean(gains) / claimed:.0%}"
        row(f"{len(flagged)} mistakes, played on by {title}", gained)


def _gain(maker, match, seat, decision, times):
    def share(choice):
        move = convert({**to_builtins(choice), "rev": 0}, Move)
        makers, seeds = [maker] * len(match.bots), f"{match.seed} {decision.event}"
        return mean(
            match.play_on(decision.event, seat, move, makers, f"{seeds} {n}") for n in range(times)
        )

    return 100 * (share(decision.best) - share(decision.played))


def cold_seconds(record):
    """The CPU time of a review in a new process, which must import and fill its tables first."""
    command = [sys.executable, "-c", COLD]
    return float(subprocess.check_output(command, input=json.encode(record)))


def report(levels, seats, reviews, mistakes, times, seed, **rules):
    samples = {level: Sample(level, seats, reviews // seats, seed, **rules) for level in levels}
    for level, sample in samples.items():
        figures = f"cost {sample.figure('cost')}", f"luck {sample.figure('luck')}"
        row(level, ", ".join((*figures, f"won less rated: {calibration([sample])}")))
    row("all of these, won less rated", calibration(samples.values()))
    shown = [m for sample in samples.values() for _, r in sample.reviews() for m in r.mistakes]
    advice = Counter(mistake.lines[1].kind.split("_")[0] for mistake in shown)
    row("advice shown", ", ".join(f"{k} {n / len(shown):.0%}" for k, n in advice.most_common()))
    seconds = [each for sample in samples.values() for each in sample.seconds]
    cold = [cold_seconds(sample.games[0][0].record(0)) for sample in samples.values()]
    warm = f"median {median(seconds):.3f} s, most {max(seconds):.2f} s"
    row("CPU of a review", f"{warm}; in a new process {min(cold):.2f} to {max(cold):.2f} s")
    play_on(samples.values(), mistakes, times, seed)


def ladder(games, seed):
    """The figures of `protocol.review.LEVEL_COSTS`: each level at two seats, against `normal`."""
    for level, maker in LEVELS.items():
        matches = (recorded([maker, Normal], f"{seed} ladder {n}") for n in range(games))
        costs = [review(match.record(0)).cost_per_decision for match in matches]
        row(f"{level}, cost of a decision", interval(costs))


PARTS = ("ladder", "2", "3", "5", "variants")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--reviews", default=400, help="For each level, at each size of table.")
@click.option("--mistakes", default=1000, help="How many to play on from, at each size of table.")
@click.option("--times", default=1, help="How often each move is played on from.")
@click.option("--seed", default=2026, help="Tuning uses other seeds.")
def main(parts, reviews, mistakes, times, seed):
    for part in parts or PARTS:
        if part == "ladder":
            print("\n| against `normal` | |\n|---|---|")
            ladder(reviews // 2, seed)
        elif part == "variants":
            for variant in Variant:
                print(f"\n| {variant}, 2 seats | |\n|---|---|")
                if variant is Variant.MASTER_CHEF:  # Its games are six times as long.
                    sizes, rules = (reviews // 8, mistakes // 10), {"target": MASTER_CHEF_TARGET}
                else:
                    sizes, rules = (reviews // 2, mistakes // 3), {"variants": [variant]}
                report(("normal", "hard"), 2, *sizes, times, seed, **rules)
        else:
            print(f"\n| {part} seats | |\n|---|---|")
            report(LEVELS, int(part), reviews, mistakes, times, seed)
    print(f"\n{process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
