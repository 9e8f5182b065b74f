"""The points of a written deal: scored from its tricks, or checked against what is possible.

Where a record gives the points but not the tricks, the scoring is inverted by brute force. Every
split of the tricks among the teams is scored, and the written points are looked up in the results.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb
from typing import NamedTuple, TypeAlias

from attrs import evolve

from bideuchre.basics.words import by_team
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import defenders_of, tricks_if_makers_take
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.parsed import ByTeam, minus
from bideuchre.records.referee.findings import Findings, TricksResult, at_line
from bideuchre.scoring.outcome import Outcome, Score, Totals
from bideuchre.scoring.scorer import Scorer, outcome_of
from bideuchre.variant.facts import rules_with, team_of
from bideuchre.variant.variant import Variant

# The limits are numbers of splits, so the verdict does not depend on the machine. Each deal also
# adds a little to the record's limit, so that a long record can still have its small searches.
_SPLITS_FOR_A_DEAL = 10_000
_SPLITS_FOR_A_RECORD = 200_000
_SPLITS_ADDED_BY_A_DEAL = 100

OutcomesByPoints: TypeAlias = Mapping[ByTeam, list[Outcome]]


class Clues(NamedTuple):
    """What a deal says of its result, apart from the points.

    Attributes:
        caught: The seat whose renege the table ruled on.
        makers_took: The makers' tricks, if only those are written.
        at_least: The tricks that each team is known to have taken.
        totals: The totals before the deal, if the points may depend on them.
    """

    contract: Contract
    caught: int | None
    makers_took: int | None
    at_least: ByTeam
    totals: Totals | None


class Splits:
    """Searches the deals of one record, within a limit on the work for them all."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._variant, self._work_left = scorer, scorer.variant, _SPLITS_FOR_A_RECORD
        self._cached = lru_cache(maxsize=512)(self._score_every_split)

    def by_points(self, clues: Clues) -> OutcomesByPoints | None:
        """Each way that the deal could have gone, with the fewest tricks first.

        None if there are too many to try.
        """
        self._work_left += _SPLITS_ADDED_BY_A_DEAL
        return self._cached(clues)

    def _score_every_split(self, clues: Clues) -> OutcomesByPoints | None:
        variant, (contract, caught, makers_took, at_least, totals) = self._variant, clues
        makers, known = team_of(variant, contract.maker), list(at_least)
        takers = defenders_of(variant, contract)  # The teams that may have taken other tricks.
        if makers_took is None:
            takers.append(makers)
        elif makers_took < known[makers]:
            return {}
        else:
            known[makers] = makers_took
        # A caught renege may have stopped the deal after any number of tricks.
        left = range(variant.hand_size - sum(known) + 1)
        counts = left[-1:] if caught is None else left
        work = sum(comb(max(count + len(takers) - 1, 0), count) for count in counts)
        if work > min(self._work_left, _SPLITS_FOR_A_DEAL):
            return None
        self._work_left -= work
        table: dict[ByTeam, list[Outcome]] = {}
        for count in counts:
            for others in combinations_with_replacement(takers, count):
                tricks = tuple(taken + others.count(team) for team, taken in enumerate(known))
                outcome = outcome_of(variant, contract, tricks, caught, totals)
                table.setdefault(self._scorer.points(outcome), []).append(outcome)
        return table


def stand_ins(variant: Variant, clues: Clues, points: ByTeam) -> list[Outcome]:
    """An outcome for each count of the makers' tricks that could go with the points.

    These are for a deal with too many splits. They are right only about whether the bid was made.
    """
    contract, caught, makers_took, *_ = clues
    counts = range(variant.hand_size + 1) if makers_took is None else [makers_took]
    splits = (tricks_if_makers_take(variant, contract, count) for count in counts)
    outcomes = [outcome_of(variant, contract, tricks, caught) for tricks in splits]
    if rules_with(variant, "points"):  # Then the makers' points may depend on the others' tricks.
        return outcomes
    points_of = Scorer(variant).points
    return [each for each in outcomes if points_of(each)[each.makers] == points[each.makers]]


def any_outcome(variant: Variant) -> Iterator[Outcome]:
    """Stand-ins for a deal of which nothing is known: a bid made and a bid set, by each team."""
    for team in range(variant.teams):
        contract = Contract(maker=team, tricks=variant.hand_size)
        for taken in (0, variant.hand_size):
            yield outcome_of(
                variant, contract, tricks_if_makers_take(variant, contract, taken), None
            )


class DealPoints(NamedTuple):
    """What one deal counts for.

    Attributes:
        score: The deal's score, if just one result gives these points.
        points: The points of each team. None if the deal is unfinished or they are unknown.
        excused: Other points that the table may have written down because of a mistake that is
            reported already. A total that is built on these is not a new problem.
        is_unknown: The deal was played, but nobody can tell what it scored.
        inferred: The result of the deal, if it was worked out from the written points.
        problem: What is wrong with the written points.
        outcomes: The ways in which the deal may have gone, to judge the end of the game by.
        has_stand_ins: The outcomes are right only about who made the bid, and whether it was made.
        unchecked: Why the points are taken as written, though the deal could be followed.
    """

    score: Score | None = None
    points: ByTeam | None = None
    excused: tuple[ByTeam, ...] = ()
    is_unknown: bool = False
    inferred: TricksResult | None = None
    problem: Problem | None = None
    outcomes: Sequence[Outcome] = ()
    has_stand_ins: bool = False
    unchecked: str | None = None

    @property
    def made(self) -> bool | None:
        """Whether the bid was made, if every outcome agrees."""
        answers = {outcome.made for outcome in self.outcomes}
        return answers.pop() if len(answers) == 1 else None


class DealScorer:
    """Scores the deals of one record. It caches, since a long record repeats the same results."""

    def __init__(self, scorer: Scorer) -> None:
        self._variant, self._zero = scorer.variant, (0,) * scorer.variant.teams

        @lru_cache(maxsize=4096)
        def score(
            contract: Contract, tricks: ByTeam, reneged_by: int | None, totals: Totals | None
        ) -> Score:
            before = totals._asdict() if totals else {}
            return scorer.score(contract, tricks, reneged_by=reneged_by, **before)

        self._score, self._splits = score, Splits(scorer)

    def points_of(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        """`starts` are the totals that the table may have added this deal to, likeliest first."""
        try:
            if self._variant.house_rules.read_totals:
                return self._points_by_the_totals(deal, starts)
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
            with suppress(InvalidDeal):  # `points_of` reports that, or says that it did not check.
                return self._score_deal(deal, deal.first_renege)
        return None

    def _points_by_the_totals(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        """Score a deal under a rule that reads the totals, which the table may have wrong."""
        if not deal.assumptions.totals:
            return self._without_totals(deal, starts)
        right, *others = deal.assumptions.totals
        points = self._points_of(deal, starts)
        for totals in others:
            at_table = evolve(deal, assumptions=deal.assumptions._replace(totals=(totals,)))
            theirs = self._points_of(at_table, starts)
            if points.problem and not theirs.problem and theirs.outcomes:
                # The written points show how the deal went, and that is scored again.
                scores = [self._score_of(each, right) for each in theirs.outcomes]
                score = scores[0] if theirs.score else None
                points = theirs._replace(score=score, points=scores[0].points)
            if theirs.points:
                points = points._replace(excused=(*points.excused, theirs.points, *theirs.excused))
        return points

    def _without_totals(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        result, stated = deal.result, next(iter(self._stated_points(deal, starts)), None)
        if deal.is_void:
            return self._points_of(deal, starts)
        if not (result.tricks_won or result.needs_points or deal.is_broken or deal.is_forgotten):
            return DealPoints()
        outcomes = []
        if deal.contract and result.tricks_won:
            outcomes = [outcome_of(self._variant, deal.contract, result.tricks_won, result.caught)]
        return DealPoints(
            points=stated,
            is_unknown=stated is None,
            inferred=evolve(result, on_trust=True) if result.needs_points else None,
            outcomes=outcomes,
            unchecked="a house rule needs the totals before this deal, which are unknown",
        )

    def _points_of(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        if deal.is_void:
            points = DealPoints(points=self._zero)
        elif deal.result.tricks_won is not None:
            score = self._score_deal(deal, deal.result.caught)
            points = DealPoints(score, score.points, self._excused(deal), outcomes=[score])
            if deal.result.is_assumed and score.points not in self._stated_points(deal, starts):
                unplayed = TricksResult(caught=deal.result.caught, needs_points=True)
                points = self._from_written_points(evolve(deal, result=unplayed), starts)
                points = points._replace(inferred=points.inferred or unplayed)
        elif deal.result.needs_points:
            points = self._from_written_points(deal, starts)
        elif deal.is_broken:
            return self._as_written(deal, starts)
        elif deal.is_forgotten:
            outcomes = list(any_outcome(self._variant))
            return self._as_written(deal, starts)._replace(outcomes=outcomes, has_stand_ins=True)
        else:
            return DealPoints()
        return points._replace(problem=points.problem or _wrong_points(deal, points))

    def _score_deal(self, deal: Findings, reneged_by: int | None) -> Score:
        assert deal.contract
        tricks = deal.result.tricks_won or deal.tricks_counted
        return self._score(deal.contract, tricks, reneged_by, _totals(deal))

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
                excused.append(self._score(contract, tricks, seat, _totals(deal)).points)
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
        if not stated_points:
            return DealPoints(is_unknown=True, inferred=inferred)
        clues, likeliest = _clues(deal), stated_points[0]
        if (results := self._splits.by_points(clues)) is None:
            outcomes = _as_result_says(deal, stand_ins(self._variant, clues, likeliest))
            why = "the tricks could have fallen in too many ways"
            unchecked = DealPoints(points=likeliest, inferred=inferred, unchecked=why)
            return unchecked._replace(outcomes=outcomes, has_stand_ins=True)
        stated = next((each for each in stated_points if each in results), None)
        if stated is None:
            problem = self._impossible_points(deal, likeliest, results)
            return DealPoints(
                excused=tuple(results), is_unknown=True, inferred=inferred, problem=problem
            )
        fits = _as_result_says(deal, results[stated])
        if not any(fits[0].tricks_won):  # The renege alone gives these points.
            fits, inferred = fits[:1], deal.result
        if len(fits) > 1:
            return DealPoints(points=stated, inferred=inferred, outcomes=fits)
        inferred = evolve(inferred, tricks_won=fits[0].tricks_won)
        score = self._score_of(fits[0], clues.totals)
        return DealPoints(score, stated, inferred=inferred, outcomes=fits)

    def _as_written(self, deal: Findings, starts: Sequence[ByTeam]) -> DealPoints:
        """A deal that cannot be followed counts for the points that the table gave it.

        It can end the game only if its contract has a result that fits.
        """
        score, stated_points = None, self._stated_points(deal, starts)
        if deal.contract and deal.took:
            with suppress(InvalidDeal):
                caught = deal.written.renege[0].value if deal.written.renege else None
                score = self._score(deal.contract, deal.took.value, caught, _totals(deal))
        points = score.points if score else None
        if stated_points:
            points = stated_points[0]
        outcomes: Sequence[Outcome] = [score] if score else []
        if score is None and deal.contract and points:
            outcomes = (self._splits.by_points(_clues(deal)) or {}).get(points, ())
        return DealPoints(score, points, is_unknown=points is None, outcomes=outcomes)

    def _score_of(self, outcome: Outcome, totals: Totals | None) -> Score:
        return self._score(outcome.contract, outcome.tricks_won, outcome.reneged_by, totals)

    def _impossible_points(
        self, deal: Findings, points: ByTeam, results: OutcomesByPoints
    ) -> Problem:
        written, contract = deal.written, deal.contract
        assert contract
        makers = deal.record.team_names[team_of(deal.variant, contract.maker)]
        message = f"No result of {contract} by {makers} gives {by_team(points)}"
        message += "." if written.points else ", which is how the totals change here."
        if results:
            closest = min(results, key=lambda result: sum(map(abs, minus(result, points))))
            reason = self._score_of(results[closest][0], _totals(deal)).reason
            message += f" The nearest is {by_team(closest)}. {reason}"
        stated = written.points or written.total
        return Problem(
            Code.WRONG_SCORE, message, found=points, line=stated.line if stated else None
        )


def _totals(deal: Findings) -> Totals | None:
    """The totals to score by. None if no rule reads them, so that like deals share the caches."""
    return (
        next(iter(deal.assumptions.totals), None) if deal.variant.house_rules.read_totals else None
    )


def _clues(deal: Findings) -> Clues:
    assert deal.contract
    took = deal.written.took
    makers_took = took.value[0] if took and len(took.value) == 1 and not deal.is_broken else None
    return Clues(deal.contract, deal.result.caught, makers_took, deal.tricks_counted, _totals(deal))


def _as_result_says(deal: Findings, outcomes: list[Outcome]) -> list[Outcome]:
    """Those that agree with a written "made" or "set". If none does, `wrong_result` says so."""
    made = deal.written.made
    return [each for each in outcomes if made and each.made == made.value] or outcomes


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
    made, line = deal.written.made
    if not deal.is_void and right.made in (None, made):
        return None
    why = "The deal did not count." if deal.is_void else "The points show that."
    message = (
        f"The bid was not {'made' if made else 'set'}. {right.score.reason if right.score else why}"
    )
    return Problem(Code.WRONG_SCORE, message, expected=right.made, found=made, line=line)
