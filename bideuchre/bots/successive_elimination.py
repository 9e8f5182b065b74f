"""Successive elimination: compare actions on the same sampled deals, and drop those clearly worse.

Every remaining action is tried on each sample, so the luck of the sample cancels out of the
differences between them. An action is dropped once it is unlikely to beat the leader, which leaves
more of the budget for the close ones.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean

from bideuchre.moves.actions import Action

_FEWEST_SAMPLES = 12  # No action is dropped on fewer samples than this.
# A few samples can miss a rare but heavy loss. So the action that the heuristics prefer is kept
# until there are this many samples.
_FEWEST_TO_OVERRULE = 24
_TEST_EVERY = 4  # The actions are tested once in so many samples.
# An action is kept only if a gain of this many standard errors would put it ahead of the leader by
# more than a negligible number of points.
_STANDARD_ERRORS, _NEGLIGIBLE = 2.0, 0.1
_RELATIVE_PRIOR_ERROR = 0.3  # A large prior gap may be off by this share of itself as well.
_SURPRISING = 3.5  # Noise cannot explain a measurement that is this many standard errors off.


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
        self.results: dict[Action, list[float]] = {action: [] for action in candidates}

    def add(self, points: Sequence[float]) -> bool:
        """Record each candidate's points on one more sample, and return whether more would help."""
        for action, result in zip(self.candidates, points, strict=True):
            self.results[action].append(result)
        count = len(self.results[self.candidates[0]])
        if count < _FEWEST_SAMPLES or count % _TEST_EVERY:
            return True
        leader = self._leader()

        def may_be_better(action: Action) -> bool:
            if action == next(iter(self._priors)) and count < _FEWEST_TO_OVERRULE:
                return True
            gap, error = self._estimated_gap(action, leader)
            return gap + _STANDARD_ERRORS * error > _NEGLIGIBLE

        self.candidates = [a for a in self.candidates if a == leader or may_be_better(a)]
        return len(self.candidates) > 1

    def points(self) -> dict[Action, float]:
        """The estimated points of every action, in the order of the priors."""
        priors = self._priors
        if not self.results[self.candidates[0]]:
            return dict(priors)
        leader = self._leader()
        level = fmean(self.results[leader])
        points, lowest = dict[Action, float](), level
        for action in priors:
            if action in self.results:
                gap, _ = self._estimated_gap(action, leader)
                # On its few samples, a dropped action may look better than a later leader.
                points[action] = level + (-_NEGLIGIBLE if gap > 0 else gap)
                lowest = min(lowest, points[action])
            else:  # It was not tried, so it must rank below all those that had better priors.
                points[action] = min(
                    level + priors[action] - priors[leader], lowest - self._prior_error
                )
        return points

    def _leader(self) -> Action:
        """The candidate that is furthest ahead of the one with the best prior."""
        first = self.candidates[0]
        return max(self.candidates, key=lambda action: self._estimated_gap(action, first)[0])

    def _estimated_gap(self, action: Action, other: Action) -> tuple[float, float]:
        """How far the action is ahead of the other, and the standard error of that.

        It is the mean of the prior gap and the measured one, each weighted by its precision.
        """
        prior = self._priors[action] - self._priors[other]
        gap, variance = self._measured_gap(action, other)
        prior_variance = self._prior_error**2 + (_RELATIVE_PRIOR_ERROR * prior) ** 2
        # A measurement that is further from the prior than its own noise can explain shows that
        # this prior is less reliable than most.
        prior_variance += max((gap - prior) ** 2 - _SURPRISING**2 * variance, 0)
        weight = prior_variance / (prior_variance + variance)
        return prior + weight * (gap - prior), sqrt(weight * variance)

    def _measured_gap(self, action: Action, other: Action) -> tuple[float, float]:
        """The mean of the action's points less the other's, and the variance of that mean."""
        gaps = [a - b for a, b in zip(self.results[action], self.results[other], strict=False)]
        mean, count = fmean(gaps), len(gaps)
        # A few results may agree by chance, so their variance is inflated.
        too_few = max(_FEWEST_SAMPLES - count, 0) / count
        variance = sum((gap - mean) ** 2 for gap in gaps) / count
        return mean, (variance + too_few * (1 + mean**2)) / count
