"""How long a person waits between turns, against four bots: `python -m bench.bots.wait`.

A real table runs on trio's mock clock. The person passes every claim as soon as the guard lets
them, and ends each turn at once. A wait runs from the end of their turn to their next.
"""

from functools import partial
from statistics import mean, median, quantiles

import click
import trio
from trio.testing import MockClock

from stirfry.protocol.pacing import GUARD, PACES
from stirfry.server.bots.levels import LEVELS
from stirfry.server.bots.seat import BotSeat
from tests.server.bots.person import play_briskly
from tests.server.rig import Rig


async def evening(level, pace, games, seed):
    """The person's waits, and the bots' lines in each game."""
    async with trio.open_nursery() as nursery:
        hire = partial(BotSeat, nursery=nursery, delay=None, seed=seed)
        person = await Rig(nursery, hire=hire, pace=pace).join("Ana")
        for _ in range(4):
            await person.send("add_bot", level=level)
        waits, lines = [], []
        for _ in range(games):
            person.heard.clear()
            await person.send("start")
            waits += await play_briskly(person, GUARD)
            lines.append(len(person.events("said")))
        nursery.cancel_scope.cancel()
    return waits, lines


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.Choice(list(LEVELS)))
@click.option("--pace", default="steady", type=click.Choice(list(PACES)))
@click.option("--games", default=50)
@click.option("--seed", default=2026)
def main(levels, pace, games, seed):
    click.echo("| four bots | median wait | nine in ten | lines a game |\n|---|--:|--:|--:|")
    for level in levels or LEVELS:
        clock = MockClock(autojump_threshold=0)
        waits, lines = trio.run(evening, level, pace, games, seed, clock=clock)
        most = quantiles(waits, n=10)[-1]
        click.echo(f"| `{level}` | {median(waits):.1f} s | {most:.1f} s | {mean(lines):.1f} |")


if __name__ == "__main__":
    main()
