"""One measured win rate, as a row of a Markdown table."""

from collections import deque

from stirfry.server.simulate import simulate

SERIES = 20


def play(makers, games, seed, series=SERIES, **rules):
    return deque(simulate(makers, games, seed, series, **rules), maxlen=1).pop()


def measure(title, makers, games, seed, **rules):
    """Print the first bot's win rate and its 95% interval."""
    rate, low, high = play(makers, games, seed, **rules).win_rate(0, SERIES)
    print(f"| {title} | {rate:.1%} | {100 * low:.1f}–{100 * high:.1f} |", flush=True)
