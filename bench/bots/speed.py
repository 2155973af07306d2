"""CPU time of a bot's decisions: `python -m bench.bots.speed`."""

from statistics import mean, quantiles
from time import thread_time

import click

from bench.bots.report import play
from stirfry.protocol.bot import Bot
from stirfry.server.bots import lookahead
from stirfry.server.bots.levels import LEVELS


class Timed(Bot):
    """A decision's time includes all the listening since the last one."""

    def __init__(self, bot, times):
        self.bot, self.times, self.spent = bot, times, 0.0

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


def row(title, times):
    slow = quantiles(times, n=100, method="inclusive")[98]
    click.echo(f"| {title} | {len(times):,} | {mean(times):.2f} | {slow:.2f} | {max(times):.1f} |")


def games_of(level, players, games, seed):
    times = []
    play([lambda rng: Timed(LEVELS[level](rng), times)] * players, games, seed)
    return times


@click.command(help=__doc__)
@click.option("--games", default=500)
def main(games):
    click.echo("| | count | mean, ms | 99th percentile | longest |\n|---|--:|--:|--:|--:|")
    steps, start = [], thread_time()
    for _ in lookahead.warm_up():
        steps.append(1000 * (thread_time() - start))
        start = thread_time()
    row("steps of the warm-up", steps)
    row("`hard`, two players, a new process's first 5 games", games_of("hard", 2, 5, 1))
    row("`hard`, two players", games_of("hard", 2, games, 2))
    row("`hard`, five players", games_of("hard", 5, games // 2, 2))
    row("`normal`, two players", games_of("normal", 2, games, 2))


if __name__ == "__main__":
    main()
