"""CPU time of `hard`'s decisions: `python -m bench.bots.speed`."""

from collections import deque
from functools import partial
from statistics import mean, quantiles
from time import thread_time

import click

from bench.bots.report import play
from stirfry.protocol.bot import Bot
from stirfry.server.bots import lookahead
from stirfry.server.bots.hard import Hard


class Timed(Bot):
    """A decision's time includes all the listening since the last one."""

    def __init__(self, rng, times):
        self.bot, self.times, self.spent = Hard(rng), times, 0.0

    def timed(self, method, *args):
        start = thread_time()
        result = method(*args)
        self.spent += thread_time() - start
        return result

    def decided(self, method, view):
        result = self.timed(method, view)
        self.times.append(1000 * self.spent)
        self.spent = 0.0
        return result

    def see(self, view, events):
        self.timed(self.bot.see, view, events)

    def act(self, view):
        return self.decided(self.bot.act, view)

    def keep(self, view):
        return self.decided(self.bot.keep, view)

    def taste(self, view):
        return self.decided(self.bot.taste, view)


@click.command(help=__doc__)
@click.option("--games", default=100)
def main(games):
    deque(lookahead.warm_up())  # At a table, this is done while the bot sits down.
    click.echo("| `hard`, at a table of | mean | 99th percentile |\n|---|--:|--:|")
    for players in (2, 5):
        times = []
        play([partial(Timed, times=times)] * players, games, seed=2026)
        click.echo(f"| {players} | {mean(times):.2f} ms | {quantiles(times, n=100)[-1]:.1f} ms |")


if __name__ == "__main__":
    main()
