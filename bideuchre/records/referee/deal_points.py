"""The points of a written deal: scored from its tricks, or else checked against what is possible.

Where a record gives points but no tricks, the scoring is inverted by brute force. Every split of
the tricks is scored, or with over three teams the likely ones, and the written points are looked up
among the results.
"""

import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from attrs import evolve

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.parsed import ByTeam, minus
from bideuchre.records.referee.findings import Findings, TricksResult, at_line
from bideuchre.rules.contract import Contract
from bideuchre.rules.outcome import Score
from bideuchre.rules.scoring import Scorer
from bideuchre.rules.terms import defenders_of
from bideuchre.variant.facts import team_of

# With up to this many teams, there are few enough splits of the tricks to try them all.
_FEW_TEAMS = 3

_ResultsByPoints: TypeAlias = Mapping[ByTeam, list[Score]]


class DealPoints(NamedTuple):
    """What one deal counts for.

    Attributes:
        score: A score that gives these points, to judge the end of the game by.
        points: The points of each team. None if the deal is unfinished or they are unknown.
        excused: Other points that the table may have written down because of a mistake that is
            reported already. A total that is built on these is not a new problem.
        is_unknown: The deal was played, but nobody can tell what it scored.
        inferred: The result of the deal, if it was worked out from the written points.
        problem: What is wrong with the written points.
    """

    score: Score | None = None
    points: ByTeam | None = None
    excused: tuple[ByTeam, ...] = ()
    is_unknown: bool = False
    inferred: TricksResult | None = None
    problem: Problem | None = None


class DealScorer:
    """Scores the deals of one record. It caches, since a long record repeats the same results."""

    def __init__(self, scorer: Scorer) -> None:
        self._variant, self._zero = scorer.variant, (0,) * scorer.variant.teams
        self._score = lru_cache(maxsize=4096)(scorer.score)
        self._results_table = lru_cache(maxsize=512)(self._score_every_split)

    def points_of(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        """`starts` are the totals that the table may have added this deal to, likeliest first."""
        try:
            return self._points_of(deal, starts)
        except InvalidDeal as error:
            # A house rule cannot score it, for want of its trump perhaps. It counts as written.
            written, stated = deal.written, self._stated_points(deal, starts)
            line = written.contract.line if written.contract else written.line
            problem = None if deal.is_broken else at_line(error.problems[0], line)
            return DealPoints(
                points=next(iter(stated), None), is_unknown=not stated, problem=problem
            )

    def renege_score(self, deal: Findings) -> Score | None:
        """The score if the table ruled on the deal's first renege. None if there is none."""
        if deal.contract and deal.first_renege is not None and not deal.is_void:
            with suppress(InvalidDeal):  # `points_of` reports that.
                return self._score_deal(deal, deal.first_renege)
        return None

    def _points_of(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        if deal.is_void:
            points = DealPoints(points=self._zero)
        elif deal.result.tricks_won is not None:
            score = self._score_deal(deal, deal.result.caught)
            points = DealPoints(score, score.points, self._excused(deal))
        elif deal.result.needs_points:
            points = self._from_written_points(deal, starts)
        else:
            return self._as_written(deal, starts) if deal.is_broken else DealPoints()
        return points._replace(problem=points.problem or _wrong_points(deal, points))

    def _score_deal(self, deal: Findings, reneged_by: int | None) -> Score:
        assert deal.contract
        tricks = deal.result.tricks_won or deal.tricks_counted
        return self._score(deal.contract, tricks, reneged_by=reneged_by)

    def _excused(self, deal: Findings) -> tuple[ByTeam, ...]:
        """The points under each version of the contract, the tricks and the renege."""
        if not deal.problems:
            return ()
        written = deal.written
        excused = [self._zero] if written.contract and not written.contract.value else []
        for contract, tricks, seat in product(
            filter(None, (deal.contract, deal.bidding.stated_contract)),
            filter(None, (deal.result.tricks_won, deal.took and deal.took.value)),
            {None, deal.first_renege, *(seat for seat, _ in written.renege)},
        ):
            with suppress(InvalidDeal):
                excused.append(self._score(contract, tricks, reneged_by=seat).points)
        return tuple(excused)

    def _stated_points(self, deal: Findings, starts: Sequence[ByTeam]) -> list[ByTeam]:
        """The points as written, and then those that the written totals imply."""
        written = deal.written
        stated_points = [written.points.value] if written.points else []
        if written.total:
            after = minus(written.total.value, written.adjustment or self._zero)
            stated_points += (minus(after, start) for start in starts)
        return stated_points

    def _from_written_points(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        """Find a result of the contract that gives the written points."""
        written, stated_points = deal.written, self._stated_points(deal, starts)
        has_only_totals = not (written.points or written.renege or written.took)
        if deal.is_last and has_only_totals and self._zero in stated_points:
            return DealPoints()  # The totals have not moved, so the deal is unfinished.
        inferred = evolve(deal.result, on_trust=True)
        for stated in stated_points:
            if fits := self._possible_results(deal, stated).get(stated):
                if not any(fits[0].tricks_won):  # A renege alone gives these points.
                    inferred = evolve(deal.result, tricks_won=fits[0].tricks_won)
                elif len(fits) == 1:
                    inferred = evolve(inferred, tricks_won=fits[0].tricks_won)
                return DealPoints(fits[0], stated, inferred=inferred)
        if not stated_points:
            return DealPoints(is_unknown=True, inferred=inferred)
        results = self._possible_results(deal, stated_points[0])
        problem = _impossible_points(deal, stated_points[0], results)
        return DealPoints(
            excused=tuple(results), is_unknown=True, inferred=inferred, problem=problem
        )

    def _as_written(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        """A deal that cannot be followed counts for the points that the table gave it.

        It gets a score, and so can end the game, only if its contract has a result that fits.
        """
        score, stated_points = None, self._stated_points(deal, starts)
        if deal.contract and deal.took:
            with suppress(InvalidDeal):
                caught = deal.written.renege[0].value if deal.written.renege else None
                score = self._score(deal.contract, deal.took.value, reneged_by=caught)
        points = score.points if score else None
        if stated_points:
            points = stated_points[0]
        if score is None and deal.contract and points:
            score = next(iter(self._possible_results(deal, points).get(points, ())), None)
        return DealPoints(score, points, is_unknown=points is None)

    def _possible_results(self, deal: Findings, points: ByTeam) -> _ResultsByPoints:
        """Each way that the deal could have gone, by its points, with the fewest tricks first."""
        took, caught = deal.written.took, deal.result.caught
        has_makers_count = took and len(took.value) == 1 and not deal.is_broken
        makers_took = took.value[0] if took and has_makers_count else None
        # Only with many teams are the points needed. Otherwise zeros are passed, so that deals can
        # share an entry in the cache.
        clue = points if self._variant.teams > _FEW_TEAMS else self._zero
        return self._results_table(deal.contract, caught, makers_took, deal.tricks_counted, clue)

    def _score_every_split(
        self,
        contract: Contract,
        caught: int | None,
        makers_took: int | None,
        at_least: ByTeam,
        clue: ByTeam,
    ) -> _ResultsByPoints:
        size, makers = self._variant.hand_size, team_of(self._variant, contract.maker)
        teams, defenders = range(self._variant.teams), defenders_of(self._variant, contract)
        table: dict[ByTeam, list[Score]] = {}
        # A caught renege may have stopped the deal after any number of tricks.
        for played in [size] if caught is None else range(size + 1):
            for made in range(played + 1):
                for split in _defenders_splits(played - made, tuple(clue[t] for t in defenders)):
                    counts = {makers: made, **dict(zip(defenders, split, strict=True))}
                    tricks = tuple(counts.get(team, 0) for team in teams)
                    if makers_took in (None, made) and all(map(operator.ge, tricks, at_least)):
                        score = self._score(contract, tricks, reneged_by=caught)
                        table.setdefault(score.points, []).append(score)
        return table


def _defenders_splits(tricks: int, points: ByTeam) -> list[ByTeam]:
    """The ways in which the defending teams, who scored these points, could share their tricks."""
    if not points:
        return [] if tricks else [()]
    if len(points) == 1:
        return [(tricks,)]
    if len(points) < _FEW_TEAMS:
        return [(first, tricks - first) for first in range(tricks + 1)]
    # There are too many to try, so three likely ones stand for them all: each team took a trick for
    # each point, each team that lost no points took one trick, or no team took any. In each case
    # the team with the most points gets the tricks that are left over.
    splits = []
    for split in ([max(n, 0) for n in points], [int(n >= 0) for n in points], [0] * len(points)):
        if sum(split) <= tricks:
            split[points.index(max(points))] += tricks - sum(split)
            splits.append(tuple(split))
    return list(dict.fromkeys(splits))


def _wrong_points(deal: Findings, right: DealPoints) -> Problem | None:
    if not deal.written.points or right.points is None or (deal.is_void and deal.problems):
        return None
    stated, line = deal.written.points
    if stated in (right.points, *right.excused):
        return None
    why = right.score.reason if right.score else "The deal did not count."
    message = f"The points are {by_team(right.points)}, not {by_team(stated)}. {why}"
    return Problem(Code.WRONG_SCORE, message, expected=right.points, found=stated, line=line)


def wrong_result(deal: Findings, right: DealPoints) -> Problem | None:
    """Check a pad's word on whether the bid was made, unless the deal is in doubt already."""
    if deal.written.made is None or deal.problems or deal.is_broken:
        return None
    (made, line), score = deal.written.made, right.score
    if deal.is_void or (score and score.made != made):
        why = score.reason if score else "The deal did not count."
        message = f"The bid was not {'made' if made else 'set'}. {why}"
        expected = score.made if score else None
        return Problem(Code.WRONG_SCORE, message, expected=expected, found=made, line=line)
    return None


def _impossible_points(deal: Findings, points: ByTeam, results: _ResultsByPoints) -> Problem:
    written, contract = deal.written, deal.contract
    assert contract
    makers = deal.record.team_names[team_of(deal.variant, contract.maker)]
    message = f"No result of {contract} by {makers} gives {by_team(points)}"
    message += "." if written.points else ", which is how the totals change here."
    if results:
        closest = min(results, key=lambda result: sum(map(abs, minus(result, points))))
        message += f" The nearest is {by_team(closest)}. {results[closest][0].reason}"
    stated = written.points or written.total
    return Problem(Code.WRONG_SCORE, message, found=points, line=stated.line if stated else None)
