"""Working out how a deal could have gone, where a record gives its points but not its tricks.

The scoring is inverted by brute force. Every split of the tricks among the teams is scored, and the
written points are looked up among the results.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple, TypeAlias

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import defenders_of, tricks_if_makers_take
from bideuchre.records.parsed import ByTeam
from bideuchre.scoring.outcome import Outcome, Totals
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
