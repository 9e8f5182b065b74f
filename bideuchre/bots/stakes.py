"""`Stakes`: what each result of a deal is worth to one team, in points."""

from functools import lru_cache
from statistics import fmean

from bideuchre.engine.view import View
from bideuchre.rules.contract import Contract
from bideuchre.rules.outcome import Score, Standing
from bideuchre.rules.scoring import Scorer, ending_after
from bideuchre.variant.facts import team_of

_DEALS_TO_A_GAME = 3  # A win is worth a lead of the target, or of so many deals' tricks if more.


class Stakes:
    """A result is worth the team's lead on the deal, unless it ends the game."""

    def __init__(self, scorer: Scorer, team: int, scores: tuple[int, ...], played: int) -> None:
        self.scorer, self.team, self._scores, self._played = scorer, team, scores, played
        self._worth: dict[tuple[Contract, int, int | None], float] = {}
        self._rows: dict[Contract, tuple[float, ...]] = {}

    def by_tricks(self, contract: Contract) -> tuple[float, ...]:
        """The worth if the makers take no tricks, one, two and so on."""
        if contract not in self._rows:
            tricks = range(self.scorer.variant.hand_size + 1)
            self._rows[contract] = tuple(self.worth(contract, taken) for taken in tricks)
        return self._rows[contract]

    def worth(self, contract: Contract, taken: int, own: int | None = None) -> float:
        """`own` is this team's tricks as one of several defending. By default it has its share."""
        if (key := (contract, taken, own)) not in self._worth:
            splits = self._splits(team_of(self.scorer.variant, contract.maker), taken, own)
            self._worth[key] = fmean(self._of(_score(self.scorer, contract, s)) for s in splits)
        return self._worth[key]

    def _splits(self, makers: int, taken: int, own: int | None) -> list[tuple[int, ...]]:
        """The tricks by team: each even way to share out those that are not spoken for."""
        variant, known = self.scorer.variant, {makers: taken}
        if own is not None:
            known[self.team] = own
        others = [team for team in range(variant.teams) if team not in known]
        left, count = variant.hand_size - sum(known.values()), len(others)
        shares = (
            known | {team: (left + (at + turn) % count) // count for at, team in enumerate(others)}
            for turn in range(count)
        )
        return [tuple(share[team] for team in range(variant.teams)) for share in shares]

    def _of(self, score: Score) -> float:
        totals = tuple(map(sum, zip(self._scores, score.points, strict=True)))
        standing = Standing(
            scores=totals, before=self._scores, outcome=score, deals_played=self._played + 1
        )
        ending, lead = ending_after(self.scorer, standing), self._lead(score.points)
        if ending is None:
            return lead
        variant, ahead = self.scorer.variant, self._lead(self._scores)
        game = max(variant.target or 0, _DEALS_TO_A_GAME * variant.hand_size)
        if ending.winning_team is None:
            return -ahead
        if ending.winning_team == self.team:
            return max(game - ahead, game / 2)
        # A team that is far behind has little to lose, so it does not drag the game out for ever.
        return min(-game - ahead, lead)

    def _lead(self, points: tuple[int, ...]) -> float:
        return points[self.team] - (sum(points) - points[self.team]) / (len(points) - 1)


def stakes_of(view: View, scorer: type[Scorer]) -> Stakes:
    team = team_of(view.variant, view.seat or 0)
    return _stakes(scorer(view.variant), team, view.scores, view.deals_played)


_stakes = lru_cache(maxsize=32)(Stakes)


@lru_cache(maxsize=4096)
def _score(scorer: Scorer, contract: Contract, tricks: tuple[int, ...]) -> Score:
    return scorer.score(contract, tricks)
