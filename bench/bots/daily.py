"""Rebuild the daily positions: `python -m bench.bots.daily`

It looks through games of bots for positions with one clear answer, and keeps one only if that
answer also beats the best wrong one when both are played out, by three standard errors or more.
Each day has one position of each theme, and a fifth of the themes in turn. The file is written
again after each day, so the search can be stopped at any time.
"""

import gzip
from itertools import count
from math import inf, sqrt
from pathlib import Path
from random import Random
from time import process_time

import click
from msgspec import json

from stirfry.protocol.coaching import as_choice
from stirfry.server.coach import daily, playout, practice
from stirfry.server.coach.judge import Judge

LOOKS = (60, 120, 240, 400)  # The numbers of games after which the play-out may stop.


def confirmed(puzzle):
    moves = as_choice(puzzle.runner_up), as_choice(puzzle.best)
    for total in playout.play_out(
        puzzle.position, *moves, games=LOOKS[-1], seconds=inf, seed=1, careful=1
    ):
        if total and total.games in LOOKS:
            gain = total.best - total.played
            if gain >= max(3 * sqrt(total.split), 0.06 * total.games):
                return True
            if gain < 0.05 * total.games:
                return False
    return False


def puzzles(theme):
    """Confirmed puzzles of one theme, each from a game of its own."""
    for seed in count(10**9):  # A player is not likely to meet these seeds as fresh positions.
        steps = practice.fresh(len(practice.THEMES) * seed + practice.THEMES.index(theme))
        *_, position = steps
        coach = Judge()
        list(coach.catch_up(position.view, position.log))
        puzzle = practice.puzzle(coach, position)
        if confirmed(puzzle):
            yield position
        else:
            print(f"  a {theme} puzzle was not confirmed", flush=True)


@click.command(help=__doc__)
@click.option("--days", default=60)
def main(days):
    sources, lines = {theme: puzzles(theme) for theme in practice.THEMES}, []
    for day in range(days):
        themes = [*practice.THEMES, practice.THEMES[day % len(practice.THEMES)]]
        Random(day).shuffle(themes)
        lines.append(json.encode([next(sources[theme]) for theme in themes]))
        packed = gzip.compress(b"\n".join(lines), mtime=0)
        Path(daily.__file__).with_name(daily.FILE).write_bytes(packed)
        print(f"{day + 1} days, {process_time():.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
