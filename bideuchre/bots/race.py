"""`Race`: a few actions tried on the same guessed deals, until one is clearly best."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from bideuchre.rules.actions import Action

_FEWEST = 12  # Guesses before any action is dropped.
_CLEAR = 2.5  # Standard errors behind the leader at which one is.


class Race:
    """`hunches` has the points that rules of thumb expect of every action, best first.

    They are off by about `doubt`, and count for less as the evidence grows.
    """

    def __init__(
        self, hunches: Mapping[Action, float], runners: Sequence[Action], doubt: float
    ) -> None:
        self.runners, self._hunches, self._doubt = [*runners], hunches, doubt
        self._results: dict[Action, list[float]] = {action: [] for action in runners}

    def add(self, points: Sequence[float]) -> bool:
        """Takes what each runner brought on one more guess, and says whether to go on."""
        for action, result in zip(self.runners, points, strict=True):
            self._results[action].append(result)
        count = len(self._results[self.runners[0]])
        if count < _FEWEST or count % 4:
            return True
        leader = self._leader()
        gaps = {action: self._gap(action, leader) for action in self.runners}
        self.runners = [a for a, (gap, error) in gaps.items() if gap + _CLEAR * error**0.5 >= 0]
        return any(gaps[action][1] > 1e-9 for action in self.runners)

    def points(self) -> dict[Action, float]:
        """The points expected of every action, in the order of the hunches."""
        leader, hunches = self._leader(), self._hunches
        if not self._results[leader]:
            return dict(hunches)
        level = fmean(self._results[leader])

        def behind(action: Action) -> float:
            hunch, (gap, error) = hunches[action] - hunches[leader], self._gap(action, leader)
            # Evidence that is far from the hunch shows that this hunch was worse than most.
            trust = self._doubt**2 + (gap - hunch) ** 2
            return hunch + (gap - hunch) * trust / (trust + error)

        points, lowest = dict[Action, float](), level
        for action in hunches:
            if action in self._results:
                points[action] = level + behind(action)
                lowest = min(lowest, points[action])
            else:  # It seemed worse than those that were tried before it.
                points[action] = min(
                    level + hunches[action] - hunches[leader], lowest - self._doubt
                )
        return points

    def _leader(self) -> Action:
        return max(self.runners, key=lambda action: sum(self._results[action]))

    def _gap(self, action: Action, leader: Action) -> tuple[float, float]:
        """The mean of the action's points less the leader's, and the square of its error."""
        gaps = [a - b for a, b in zip(self._results[action], self._results[leader], strict=False)]
        mean, count = fmean(gaps), len(gaps)
        too_few = max(_FEWEST - count, 0) / count  # A few results may agree by chance.
        variance = sum((gap - mean) ** 2 for gap in gaps) / count
        return mean, (variance + too_few * (1 + mean**2)) / count
