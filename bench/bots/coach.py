"""Is the coach right? `python -m bench.bots.coach [PART...]`

`figures` reviews games between equal bots, checks that every review adds up, and gives the mean
cost and luck. `advice` plays out, at length and on fresh seeds, a sample of the mistakes that
reviews show. `wastes` counts how many big uncooked dishes are named. All of it counts outcomes or
CPU time, so other load on the machine does not matter.
"""

import subprocess
import sys
from collections import Counter, defaultdict
from datetime import date
from itertools import count, cycle, islice, pairwise
from math import inf, sqrt
from random import Random
from statistics import mean, median, stdev
from time import process_time, thread_time

import click
from msgspec import json
from msgspec.structs import replace

from stirfry.protocol.coaching import finish
from stirfry.protocol.rules import MASTER_CHEF_TARGET, Variant
from stirfry.protocol.view import Phase
from stirfry.server import engine
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.plain import Easy, Normal
from stirfry.server.bots.sharp import Sharp
from stirfry.server.coach import coaching
from stirfry.server.coach.hint import hint
from stirfry.server.coach.judge import Judge
from stirfry.server.coach.pace import paced
from stirfry.server.coach.playout import play_out
from stirfry.server.coach.replay import position
from stirfry.server.coach.review import review
from tests.server.bots.recorded import Wasteful, check_figures, recorded, wastes

ENOUGH = 300  # The ratings that a tenth must hold to be reported.
LOOK = 100  # A play-out of `advice` may stop after each so many games.
TABLES = [(seats, {}) for seats in (2, 3, 5)]
VARIANTS = [(3, {"variants": [each]}) for each in Variant if each is not Variant.MASTER_CHEF]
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


def title(seats, rules):
    return ", ".join((f"{seats} seats", *map(str, rules.get("variants", ()))))


def figures(games, seed):
    """One seat of each game is reviewed, so that the samples are independent."""
    long_game = 2, {"target": MASTER_CHEF_TARGET, "variants": [Variant.MASTER_CHEF]}
    checked = 0
    for seats, rules in (*TABLES, *VARIANTS, long_game):
        tenths = defaultdict(list)
        size = max(games // 8, 2) if "target" in rules else games
        for level in ["normal"] if rules else LEVELS:
            seeds = (f"{seed} {level} {seats} {number}" for number in range(size))
            found = [review(recorded([LEVELS[level]] * seats, s, **rules).record(0)) for s in seeds]
            for each in found:
                check_figures(each)
                for chance in each.chances[:-1]:  # The last one is the result itself.
                    tenths[int(min(chance.percent, 99) // 10)].append(
                        100 * each.won - chance.percent
                    )
            checked += len(found)
            names = "cost", "luck", "rivals"
            means = (
                f"{name} {interval([getattr(each, name) for each in found])}" for name in names
            )
            row(f"{title(seats, rules)}, {level}", *means)
        gaps = (f"{mean(tenths[n]):+.1f}" if len(tenths[n]) >= ENOUGH else "." for n in range(10))
        row("won less rated, by tenths", " ".join(gaps))
    row("reviews that add up", f"all {checked}")


def shown(seed):
    """A mistake that a review shows, from each game in turn, at every kind of table and level."""
    tables, levels = cycle([*TABLES, (2, {}), (4, {}), *VARIANTS]), cycle([Easy, Normal, Sharp])
    for number, (seats, rules), level in zip(count(), tables, levels):
        match = recorded([level] + [Normal] * (seats - 1), f"{seed} advice {number}", **rules)
        if mistakes := review(match.record(0)).mistakes:
            mistake = Random(f"{seed} {number}").choice(mistakes)
            yield title(seats, rules), finish(position(match.record(0), mistake.event)), mistake


def at_length(at, mistake, games, seed, careful):
    """It stops early only once the difference is over 2.5 standard errors, either way."""
    moves = mistake.played.move, mistake.best.move
    for total in filter(None, play_out(at, *moves, games, inf, seed, careful)):
        if total.games % LOOK == 0 and abs(total.best - total.played) > 2.5 * sqrt(total.split):
            break
    return total


def advice(mistakes, games, seed, careful):
    gained, claimed, rated, tally = [], [], [], Counter()
    for table, at, mistake in islice(shown(seed), mistakes):
        total = at_length(at, mistake, games, seed, careful)
        gained.append(100 * (total.best - total.played) / total.games)
        claimed.append(mistake.cost)
        rated.append(100 * total.best / total.games - mistake.best.percent)
        tally[total.best > total.played] += 1
        if total.best <= total.played:
            reasons = " ".join(line.kind for line in mistake.lines)
            row(f"no gain: {table}", reasons, f"claimed {mistake.cost:g}", f"{gained[-1]:.1f}")
        if len(gained) % 10 == 0 or len(gained) == mistakes:
            means = f"mean gain {interval(gained)}, of {mean(claimed):.1f} claimed"
            means += f"; the advice won {interval(rated)} more than its rating"
            row(f"{tally[True]} of {len(gained)} gain", means, f"{process_time():.0f} s")


def named_wastes(games, seed):
    tally = Counter()
    for number, (seats, rules) in zip(range(games), cycle(TABLES + VARIANTS)):
        match = recorded([Wasteful] + [Sharp] * (seats - 1), f"{seed} waste {number}", **rules)
        named = {each.event for each in review(match.record(0)).mistakes}
        tally.update(event in named for event in wastes(match))
    row("turns ended on 15 or more while 15 behind", f"{tally[True]} of {tally.total()} named")


def speed(seed):
    for seats, _ in TABLES:
        records = [recorded([Normal] * seats, f"{seed} {n}").record(0) for n in range(30)]
        cold = subprocess.check_output([sys.executable, "-c", COLD], input=json.encode(records[0]))
        reviews, pairs = [], []
        for record in records:
            began = process_time()
            mistakes = review(record).mistakes
            reviews.append(process_time() - began)
            for mistake in mistakes[: len(pairs) < 8]:
                at, began = finish(position(record, mistake.event)), process_time()
                finish(play_out(at, mistake.played.move, mistake.best.move, 100, inf))
                pairs.append(process_time() - began)
        first = f"median {median(reviews):.3f} s, in a new process {float(cold):.2f} s"
        second = f"100 games each way: median {median(pairs):.2f} s, most {max(pairs):.2f} s"
        row(f"{seats} seats", f"CPU of a review: {first}", second)


def stalls(seed):
    """How long each job keeps a table waiting at a time, late in a long game."""
    match = recorded([Normal] * 3, seed, target=3000)
    record = replace(match.record(0), events=match.events[:5000])
    states = ((n, s) for n, s in match.states.items() if s and s.phase is Phase.ACT and n < 5000)
    index = max(n for n, state in states if not state.active)
    (seen,) = engine.observe(match.states[index], match.events[:index], match.table, [0])
    at = coaching.daily(date(2027, 1, 1))[0]
    moves = (each.move for each in finish(hint(Judge(), at.view, at.log)).moves[:2])
    for name, steps in {
        f"a hint after {index} events": paced(hint(Judge(), seen.view, seen.events)),
        "a review of that game": coaching.review(record),
        "a play-out": coaching.play_out(at, *moves),
        "a fresh position": coaching.fresh(seed),
    }.items():
        times = [thread_time(), *(thread_time() for _ in steps)]
        spells = sorted(1000 * (after - before) for before, after in pairwise(times))
        longest = f"99% under {spells[len(spells) * 99 // 100]:.1f} ms, most {spells[-1]:.1f} ms"
        row(name, f"{times[-1] - times[0]:.2f} s of CPU", f"its steps: {longest}")


def ladder(games, seed):
    """The figures of `protocol.review.LEVEL_COSTS`: each level at two seats, against `normal`."""
    for level, maker in LEVELS.items():
        matches = (recorded([maker, Normal], f"{seed} ladder {n}") for n in range(games))
        costs = [review(match.record(0)).cost_per_decision for match in matches]
        row(f"{level}, cost of a decision", interval(costs))


PARTS = ("figures", "advice", "wastes", "speed", "stalls", "ladder")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--games", default=200, help="To review, for each level and table.")
@click.option("--mistakes", default=200, help="How many to play out.")
@click.option("--length", default=3000, help="The most games each way in a play-out.")
@click.option(
    "--careful", type=int, help="How many turns of a play-out `hard` plays, if not the usual."
)
@click.option("--seed", default=2026, help="Tuning uses seeds below 100.")
def main(parts, games, mistakes, length, careful, seed):
    work = {
        "figures": lambda: figures(games, seed),
        "advice": lambda: advice(mistakes, length, seed, careful),
        "wastes": lambda: named_wastes(games, seed),
        "speed": lambda: speed(seed),
        "stalls": lambda: stalls(seed),
        "ladder": lambda: ladder(games, seed),
    }
    for part in parts or PARTS:
        print(f"\n{part}")
        work[part]()
    print(f"\n{process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
