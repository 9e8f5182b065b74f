"""Successive elimination: compare actions on the same sampled deals, and drop those clearly worse.

Every remaining action is tried on each sample, so the luck of the sample cancels out of the
differences between them. An action is dropped once a paired test puts it well behind the leader,
which leaves more of the budget for the close ones.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from bideuchre.rules.actions import Action

_FEWEST_SAMPLES = 12  # No action is dropped on fewer samples than this.
_TEST_EVERY = 4  # After that, the actions are tested once in so many samples.
_STANDARD_ERRORS = 2.5  # An action is dropped when it is this far behind the leader.


class SuccessiveElimination:
    """Keeps the results of the actions that are being compared.

    Args:
        priors: The points that the heuristics expect of every legal action, best first.
        candidates: The actions to try. The list shrinks as they are dropped.
        prior_error: How far off a prior usually is, in points.
    """

    def __init__(
        self, priors: Mapping[Action, float], candidates: Sequence[Action], prior_error: float
    ) -> None:
        self.candidates, self._priors, self._prior_error = [*candidates], priors, prior_error
        self._results: dict[Action, list[float]] = {action: [] for action in candidates}

    def add(self, points: Sequence[float]) -> bool:
        """Record each candidate's points on one more sample, and return whether more would help."""
        for action, result in zip(self.candidates, points, strict=True):
            self._results[action].append(result)
        count = len(self._results[self.candidates[0]])
        if count < _FEWEST_SAMPLES or count % _TEST_EVERY:
            return True
        leader = self._leader()
        gaps = {action: self._gap(action, leader) for action in self.candidates}
        self.candidates = [
            a for a, (gap, variance) in gaps.items() if gap + _STANDARD_ERRORS * variance**0.5 >= 0
        ]
        return any(gaps[action][1] > 1e-9 for action in self.candidates)

    def points(self) -> dict[Action, float]:
        """The estimated points of every action, in the order of the priors.

        An action's gap to the leader is a mean of the prior gap and the measured one, each weighted
        by its precision.
        """
        leader, priors = self._leader(), self._priors
        if not self._results[leader]:
            return dict(priors)
        level = fmean(self._results[leader])

        def behind(action: Action) -> float:
            prior, (gap, variance) = priors[action] - priors[leader], self._gap(action, leader)
            # A measurement far from the prior suggests that this prior is less reliable than most.
            prior_variance = self._prior_error**2 + (gap - prior) ** 2
            return prior + (gap - prior) * prior_variance / (prior_variance + variance)

        points, lowest = dict[Action, float](), level
        for action in priors:
            if action in self._results:
                points[action] = level + behind(action)
                lowest = min(lowest, points[action])
            else:  # It was not tried, so it must rank below all those that had better priors.
                points[action] = min(
                    level + priors[action] - priors[leader], lowest - self._prior_error
                )
        return points

    def _leader(self) -> Action:
        return max(self.candidates, key=lambda action: sum(self._results[action]))

    def _gap(self, action: Action, leader: Action) -> tuple[float, float]:
        """The mean of the action's points less the leader's, and the variance of that mean."""
        gaps = [a - b for a, b in zip(self._results[action], self._results[leader], strict=False)]
        mean, count = fmean(gaps), len(gaps)
        # A few results may agree by chance, so their variance is inflated.
        too_few = max(_FEWEST_SAMPLES - count, 0) / count
        variance = sum((gap - mean) ** 2 for gap in gaps) / count
        return mean, (variance + too_few * (1 + mean**2)) / count
