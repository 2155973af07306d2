"""How likely one player is to do a thing, learnt from what they have been seen to do."""

from collections.abc import Hashable, Sequence
from math import exp, log

# Each feature is a circumstance, how strongly it applies, and its variance among players.
Features = Sequence[tuple[Hashable, float, float]]

DRIFT = 0.01  # How much of a habit is forgotten each time that it is put to the test.
# Credit is the evidence for a player's habits, as a log-likelihood ratio. They are believed in
# full once it reaches `PRICE`.
LEAST_CREDIT, PRICE, MOST_CREDIT = -1.0, 4.0, 7.0
TOLL = 0.03  # Each observation takes this much credit, so evidence has to keep coming.


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def chance_of(odds: float) -> float:
    return 1 / (1 + exp(-min(max(odds, -20), 20)))


class Habits:
    """Bayesian logistic regression, one observation at a time, with weights that drift.

    Each circumstance shifts the log-odds by a weight, known as a mean and a variance. Drift keeps
    the variance from vanishing, so a player who changes style is followed.

    The habits count only in proportion to their credit. Credit rises when they predict this
    player better than the equilibrium does, and falls when they do worse. So a player who fakes a
    habit needs a long time to be believed, and a few surprises end the belief.
    """

    def __init__(self) -> None:
        self._weights: dict[Hashable, list[float]] = {}
        self._credit = LEAST_CREDIT

    def chance(self, usual: float, features: Features) -> float:
        """The chance for this player, where `usual` is the equilibrium's log-odds."""
        lean = min(max(self._credit / PRICE, 0), 1)
        return chance_of(usual + lean * self._shift(features))

    def _shift(self, features: Features) -> float:
        weights = self._weights
        return sum([size * weights[key][0] for key, size, _ in features if key in weights])

    def learn(self, usual: float, features: Features, did: float, could: float = 1.0) -> None:
        """Note whether they `could` act and whether they `did`. If unsure, these are chances."""
        if could < 0.01:
            return
        chance, expected = chance_of(usual + self._shift(features)), chance_of(usual)
        news = did * log(chance / expected) + (could - did) * log((1 - chance) / (1 - expected))
        self._credit = min(max(self._credit + news - TOLL * could, LEAST_CREDIT), MOST_CREDIT)
        doubt = 0.0
        for key, size, prior in features:
            doubt += size * size * self._weights.setdefault(key, [0.0, prior])[1]
        error = did - could * chance
        # The error's square stands in for the curvature where a near-certainty proved wrong.
        curvature = max(could * chance * (1 - chance), 0.1 * error * error)
        damping, drift = 1 + curvature * doubt, DRIFT * could
        for key, size, prior in features:
            mean, variance = weight = self._weights[key]
            mean += size * variance * error / damping
            variance -= (size * variance) ** 2 * curvature / damping
            weight[:] = mean * (1 - drift / 2), variance + drift * (prior - variance)
