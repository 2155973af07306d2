"""The race again, but the quicker player's laptop takes 60 ms longer to draw a claim."""

from functools import partial

from bench import race
from bench.screens import figures_of, report


def measure(quick):
    return figures_of("bench.slow_race", quick)


if __name__ == "__main__":
    report(
        "bench.slow_race", partial(race.figures, scenes=[(race.FAR, "near"), ((100, 20), "far")])
    )
