"""`Stakes`: what each result of a deal is worth to one team, in points."""

from functools import lru_cache
from itertools import chain
from operator import add
from statistics import fmean

from attrs import evolve

from bideuchre.engine.view import View
from bideuchre.rules.contract import Contract, trumps_for
from bideuchre.rules.ending import Ending
from bideuchre.rules.outcome import Score, Standing
from bideuchre.rules.scoring import Scorer, ending_after
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

_DEALS_TO_A_GAME = 3  # A win is worth a lead of the target, or of so many deals' tricks if more.


class Stakes:
    """A result is worth the team's lead on the deal, unless it ends the game."""

    def __init__(self, scorer: Scorer, team: int, scores: tuple[int, ...], played: int) -> None:
        self.scorer, self.team, self._scores, self._played = scorer, team, scores, played
        # Nothing that a subclass says is kept for long, since its settings may change.
        self._is_plain = type(scorer) is Scorer
        self._worth: dict[tuple[Contract, int, int | None], float] = {}
        self._rows: dict[Contract, tuple[float, ...]] = {}

    def by_tricks(self, contract: Contract) -> tuple[float, ...]:
        """The worth if the makers take no tricks, one, two and so on."""
        variant, most = self.scorer.variant, self.scorer.variant.hand_size
        if self._is_plain:
            contract = _as_scored(variant, contract)
        elif not contract.trump:  # A subclass may count on there being one.
            contract = evolve(contract, trump=trumps_for(variant, contract)[0])
        if contract not in self._rows:
            self._rows[contract] = (
                _leads(self.scorer, self.team, contract)
                if self._is_plain and not self._could_end_the_game(contract)
                else tuple(self.worth(contract, taken) for taken in range(most + 1))
            )
        return self._rows[contract]

    def worth(self, contract: Contract, taken: int, own: int | None = None) -> float:
        """`own` is this team's tricks as one of several defending. By default it has its share."""
        if (key := (contract, taken, own)) not in self._worth:
            results = (_plain_results if self._is_plain else _results)(self.scorer, self.team, *key)
            self._worth[key] = fmean([*map(self._of, results)])
        return self._worth[key]

    def _could_end_the_game(self, contract: Contract) -> bool:
        """Ties apart, a result ends the game only if an extreme make or set does."""
        extremes = {0, contract.tricks - 1, contract.tricks, self.scorer.variant.hand_size}
        results = (_plain_results(self.scorer, self.team, contract, n, None) for n in extremes)
        return any(map(self._ending, chain(*results)))

    def _ending(self, score: Score) -> Ending | None:
        totals = tuple(map(add, self._scores, score.points))
        standing = Standing(
            scores=totals, before=self._scores, outcome=score, deals_played=self._played + 1
        )
        return ending_after(self.scorer, standing)

    def _of(self, score: Score) -> float:
        ending, lead = self._ending(score), _lead(self.team, score.points)
        if ending is None:
            return lead
        variant, ahead = self.scorer.variant, _lead(self.team, self._scores)
        game = max(variant.target or 0, _DEALS_TO_A_GAME * variant.hand_size)
        if ending.winning_team is None:
            return -ahead
        if ending.winning_team == self.team:
            return max(game - ahead, game / 2)
        # A team that is far behind has little to lose, so it does not drag the game out for ever.
        return min(-game - ahead, lead)


def stakes_of(view: View, scorer: type[Scorer]) -> Stakes:
    team = team_of(view.variant, view.seat or 0)
    kind = _plain_stakes if scorer is Scorer else Stakes
    return kind(scorer(view.variant), team, view.scores, view.deals_played)


_plain_stakes = lru_cache(maxsize=32)(Stakes)


def _lead(team: int, points: tuple[int, ...]) -> float:
    return points[team] - (sum(points) - points[team]) / (len(points) - 1)


@lru_cache(maxsize=512)
def _as_scored(variant: Variant, contract: Contract) -> Contract:
    """Only a subclass can pay by the trump, or by which of the partners is the maker."""
    return evolve(contract, maker=team_of(variant, contract.maker), trump=None)


@lru_cache(maxsize=512)
def _leads(scorer: Scorer, team: int, contract: Contract) -> tuple[float, ...]:
    return tuple(
        fmean(
            [_lead(team, score.points) for score in _results(scorer, team, contract, taken, None)]
        )
        for taken in range(scorer.variant.hand_size + 1)
    )


def _results(
    scorer: Scorer, team: int, contract: Contract, taken: int, own: int | None
) -> tuple[Score, ...]:
    """The score for a way or two to share evenly the tricks that are not spoken for."""
    variant, teams = scorer.variant, range(scorer.variant.teams)
    known = {team_of(variant, contract.maker): taken} | ({} if own is None else {team: own})
    others = [other for other in teams if other not in known]
    left, count = variant.hand_size - sum(known.values()), len(others)
    splits = (
        known | {other: (left + (at + turn) % count) // count for at, other in enumerate(others)}
        for turn in {0, count // 2}
    )
    return tuple(scorer.score(contract, [split[each] for each in teams]) for split in splits)


_plain_results = lru_cache(maxsize=2048)(_results)
