"""One measured win rate, as a row of a Markdown table."""

from collections import deque

from stirfry.server.simulate import simulate

SERIES = 20


def play(makers, games, seed):
    return deque(simulate(makers, games, seed, SERIES), maxlen=1).pop()


def measure(title, makers, games, seed, at_least=None, at_most=None):
    """Print the first bot's win rate and its 95% interval, beside its target."""
    rate, low, high = play(makers, games, seed).win_rate(0, SERIES)
    target = ""
    if at_least is not None:
        target = f"≥ {at_least:.0%}" + " **missed**" * (rate < at_least)
    if at_most is not None:
        target = f"≤ {at_most:.0%}" + " **missed**" * (rate > at_most)
    print(f"| {title} | {rate:.1%} | {100 * low:.1f}–{100 * high:.1f} | {target} |", flush=True)
