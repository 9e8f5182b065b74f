"""What a written deal counts for: by its tricks, or failing those by the points that it claims."""

import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.notes import ByTeam, minus
from bideuchre.records.referee.findings import Findings
from bideuchre.rules.contract import Contract
from bideuchre.rules.outcome import Score
from bideuchre.rules.scoring import Scorer
from bideuchre.variant.facts import team_of

_FEW_TEAMS = 3  # With no more, every split of the tricks can be tried.


class Worth(NamedTuple):
    score: Score | None = None  # An outcome that gives the points, for judging the game's end.
    points: ByTeam | None = None
    excused: tuple[
        ByTeam, ...
    ] = ()  # Other points that later sums may go by without a new problem.
    is_unknown: bool = False  # It was played, but nobody can tell for what.


class Appraiser:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._variant = scorer, scorer.variant
        self._zero = (0,) * scorer.variant.teams
        self._score = lru_cache(maxsize=4096)(scorer.score)
        self._table = lru_cache(maxsize=512)(self._make_table)

    def worth(self, deal: Findings, starts: Sequence[ByTeam]) -> Worth:
        """`starts` are the totals that the table may have added to, the likeliest first."""
        if deal.is_void:
            worth = Worth(points=self._zero)
        elif deal.tricks_won is not None:
            score = self.score(deal, deal.caught)
            worth = Worth(score, score.points, self._excused(deal))
        elif deal.by_points:
            worth = self._from_points(deal, starts)
        else:
            return self._as_claimed(deal, starts) if deal.broken else Worth()
        _check_points(deal, worth)
        return worth

    def score(self, deal: Findings, reneged_by: int | None) -> Score:
        assert deal.contract
        tricks = deal.tricks_counted if deal.tricks_won is None else deal.tricks_won
        return self._score(deal.contract, tricks, reneged_by=reneged_by)

    def _excused(self, deal: Findings) -> tuple[ByTeam, ...]:
        """The points that follow from a slip that is already reported, such as a wrong count."""
        if not deal.problems:
            return ()
        notes = deal.notes
        excused = [self._zero] if notes.contract and not notes.contract.value else []
        for contract, tricks, seat in product(
            filter(None, (deal.contract, deal.claimed_contract)),
            filter(None, (deal.tricks_won, deal.took and deal.took.value)),
            {None, deal.first_renege, *(seat for seat, _ in notes.renege)},
        ):
            with suppress(InvalidDeal):
                excused.append(self._score(contract, tricks, reneged_by=seat).points)
        return tuple(excused)

    def _claims(self, deal: Findings, starts: Sequence[ByTeam]) -> list[ByTeam]:
        """The points as written, and then those that the written totals imply."""
        notes = deal.notes
        claims = [notes.points.value] if notes.points else []
        if notes.total:
            after = minus(notes.total.value, notes.adjustment or self._zero)
            claims += (minus(after, start) for start in starts)
        return claims

    def _from_points(self, deal: Findings, starts: Sequence[ByTeam]) -> Worth:
        notes, claims = deal.notes, self._claims(deal, starts)
        if (
            deal.is_last
            and not (notes.points or notes.renege or notes.took)
            and self._zero in claims
        ):
            return Worth()  # The totals have not moved, because the deal is unfinished.
        deal.on_trust = True
        for claim in claims:
            if fits := self._results(deal, claim).get(claim):
                is_bare_ruling = not any(fits[0].tricks_won)
                if len(fits) == 1 or is_bare_ruling:
                    deal.tricks_won, deal.on_trust = fits[0].tricks_won, not is_bare_ruling
                return Worth(fits[0], claim)
        if not claims:
            return Worth(is_unknown=True)
        results = self._results(deal, claims[0])
        _report_impossible(deal, claims[0], results)
        return Worth(excused=tuple(results), is_unknown=True)

    def _as_claimed(self, deal: Findings, starts: Sequence[ByTeam]) -> Worth:
        """A deal that cannot be followed counts as it says, but wins only by a possible result."""
        score, claims = None, self._claims(deal, starts)
        if deal.contract and deal.took:
            with suppress(InvalidDeal):
                caught = deal.notes.renege[0].value if deal.notes.renege else None
                score = self._score(deal.contract, deal.took.value, reneged_by=caught)
        points = claims[0] if claims else score.points if score else None
        if score is None and deal.contract and points:
            score = next(iter(self._results(deal, points).get(points, ())), None)
        return Worth(score, points, is_unknown=points is None)

    def _results(self, deal: Findings, points: ByTeam) -> Mapping[ByTeam, list[Score]]:
        """Each way that the deal could have gone, by its points, with the fewest tricks first."""
        took = deal.notes.took
        makers_took = took.value[0] if took and len(took.value) == 1 and not deal.broken else None
        clue = points if self._variant.teams > _FEW_TEAMS else self._zero
        return self._table(deal.contract, deal.caught, makers_took, deal.tricks_counted, clue)

    def _make_table(
        self,
        contract: Contract,
        caught: int | None,
        makers_took: int | None,
        least: ByTeam,
        clue: ByTeam,
    ) -> Mapping[ByTeam, list[Score]]:
        size, makers = self._variant.hand_size, team_of(self._variant, contract.maker)
        table: dict[ByTeam, list[Score]] = {}
        for total in [size] if caught is None else range(size + 1):
            for made in range(total + 1):
                for shares in _shares(total - made, clue[:makers] + clue[makers + 1 :]):
                    tricks = (*shares[:makers], made, *shares[makers:])
                    if makers_took in (None, made) and all(map(operator.ge, tricks, least)):
                        score = self._score(contract, tricks, reneged_by=caught)
                        table.setdefault(score.points, []).append(score)
        return table


def _shares(tricks: int, points: ByTeam) -> list[ByTeam]:
    """The ways for the defending teams, who have these points, to share their tricks."""
    if len(points) == 1:
        return [(tricks,)]
    if len(points) < _FEW_TEAMS:
        return [(first, tricks - first) for first in range(tricks + 1)]
    # There are too many to try, so take a point for a trick, or a loss for a shutout.
    ways = []
    for least in ([max(n, 0) for n in points], [int(n >= 0) for n in points], [0] * len(points)):
        if sum(least) <= tricks:
            least[points.index(max(points))] += tricks - sum(least)
            ways.append(tuple(least))
    return list(dict.fromkeys(ways))


def _check_points(deal: Findings, worth: Worth) -> None:
    claim = deal.notes.points
    if not claim or worth.points is None or claim.value in (worth.points, *worth.excused):
        return
    if deal.is_void and deal.problems:
        return
    why = worth.score.reason if worth.score else "The deal did not count."
    message = f"The points are {by_team(worth.points)}, not {by_team(claim.value)}. {why}"
    problem = Problem(Code.WRONG_SCORE, message, expected=worth.points, found=claim.value)
    deal.report(problem, claim.line)


def _report_impossible(
    deal: Findings, points: ByTeam, results: Mapping[ByTeam, list[Score]]
) -> None:
    notes, contract = deal.notes, deal.contract
    assert contract
    makers = deal.record.team_names[team_of(deal.variant, contract.maker)]
    message = f"No result of {contract} by {makers} gives {by_team(points)}"
    message += "." if notes.points else ", which is how the totals change here."
    if results:
        closest = min(results, key=lambda result: sum(map(abs, minus(result, points))))
        message += f" The nearest is {by_team(closest)}. {results[closest][0].reason}"
    claim = notes.points or notes.total
    deal.report(Problem(Code.WRONG_SCORE, message, found=points), claim.line if claim else None)
