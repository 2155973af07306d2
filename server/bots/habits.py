"""How likely one player is to do a thing, learnt from what they have been seen to do."""

from collections.abc import Hashable, Sequence
from math import exp, log

# A circumstance, and how much players are expected to differ in it (a variance of log-odds).
Features = Sequence[tuple[Hashable, float]]

DRIFT = 0.01  # How much of a habit is forgotten each time that it is put to the test.


class Habits:
    """Bayesian logistic regression, one observation at a time, with weights that drift.

    Each circumstance shifts the log-odds by a weight, known as a mean and a variance. Drift keeps
    the variance from vanishing, so a player who changes style is followed.
    """

    def __init__(self) -> None:
        self._weights: dict[Hashable, tuple[float, float]] = {}

    def chance(self, usual: float, features: Features, nudge: float = 0.0) -> float:
        """The chance for this player, where `usual` is a stranger's.

        `nudge` moves it by so many standard deviations of what is still unknown.
        """
        odds, doubt = log(usual / (1 - usual)), 0.0
        for key, prior in features:
            mean, variance = self._weights.get(key, (0.0, prior))
            odds, doubt = odds + mean, doubt + variance
        return 1 / (1 + exp(-min(max(odds + nudge * doubt**0.5, -20), 20)))

    def learn(self, usual: float, features: Features, did: float, could: float = 1.0) -> None:
        """They could do it, and did. Either may be a fraction, where the cards were not seen."""
        if could < 0.01:
            return
        chance = self.chance(usual, features)
        weights = [self._weights.get(key, (0.0, prior)) for key, prior in features]
        error = did - could * chance
        # The error's square stands in for the curvature where a near-certainty proved wrong.
        curvature = max(could * chance * (1 - chance), 0.1 * error * error)
        damping = 1 + curvature * sum(variance for _, variance in weights)
        for (key, prior), (mean, variance) in zip(features, weights, strict=True):
            mean += variance * error / damping
            variance -= variance * variance * curvature / damping
            drift = DRIFT * could
            self._weights[key] = mean * (1 - drift / 2), variance + drift * (prior - variance)
