"""The utility function of the bots: what each result of a deal is worth to one team, in points.

A result is normally worth the team's *lead* on the deal: its points less the mean of the other
teams' points. Winning the game is worth a large bonus instead, and losing it a large penalty, each
less the lead that the team has already. The points come from the variant's own scorer, so the bots
need no knowledge of any scoring rule.

Unless a rule sets `reads_totals`, the points of a result are the same at any totals. So they are
cached for all games, and only the question of who wins is asked again.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.terms import as_it_stands, defenders_of, trumps_for
from bideuchre.engine.view import View
from bideuchre.moves.hooks import caches_answers
from bideuchre.scoring.outcome import Outcome, Standing, Totals
from bideuchre.scoring.scorer import Scorer, ending_after, outcome_of, totals_that_play_on
from bideuchre.variant.facts import rules_with, team_of
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.variant import Variant

# The bonus for a win is the target, or this number times the hand size, whichever is greater.
_DEALS_TO_A_GAME = 3


class _Result(NamedTuple):
    """What follows from one number of tricks for the makers.

    Attributes:
        lead: The team's lead, as a mean over `ways`.
        ways: Each way in which the defenders may share the other tricks, with its points.
    """

    lead: float
    fewest_points: int
    most_points: int
    ways: tuple[tuple[Outcome, tuple[int, ...]], ...]


class Utility:
    """The utility for one team, at these totals and after so many scored deals."""

    def __init__(self, variant: Variant, team: int, scores: tuple[int, ...], played: int) -> None:
        self.team, self._variant, self._scores, self._played = team, variant, scores, played
        self._scorer = Scorer(variant)
        self._totals = Totals(scores, played) if variant.house_rules.read_totals else None
        # The fields ignore the trump and the exact maker, but a house rule may not.
        self._is_plain = not rules_with(variant, "offers", "points", "winning_team")
        # Points strictly between these two limits cannot end the game, whichever team gets them.
        totals = totals_that_play_on(variant, played + 1)
        self._floor, self._ceiling = totals.start - min(scores) - 1, totals.stop - max(scores)
        if rules_with(variant, "winning_team"):
            self._floor = self._ceiling = 0
        self._rows: dict[Contract, Sequence[float]] = {}
        self._by_own_tricks: dict[tuple[Contract, int, int], float] = {}

    def by_tricks(self, contract: Contract) -> Sequence[float]:
        """The utility if the makers take no tricks, one trick, two tricks and so on."""
        contract = self._as_scored(contract)
        if (row := self._rows.get(contract)) is None:
            row = self._rows[contract] = self._row(contract)
        return row

    def worth(self, contract: Contract, taken: int, own: int | None = None) -> float:
        """The utility if the makers take `taken` tricks.

        `own` is this team's tricks, where it is one of several defending teams. If it is not given,
        the defenders share their tricks evenly.
        """
        if own is None:
            return self.by_tricks(contract)[taken]
        if (key := (self._as_scored(contract), taken, own)) not in self._by_own_tricks:
            result = _cached_result(self._variant, self.team, *key, self._totals)
            self._by_own_tricks[key] = self._of(result)
        return self._by_own_tricks[key]

    def lead(self, contract: Contract, taken: int) -> float:
        """The team's lead in points if the makers take `taken` tricks, with no bonus for a win."""
        return _row(self._variant, self.team, self._as_scored(contract), self._totals)[taken].lead

    def _as_scored(self, contract: Contract) -> Contract:
        return _as_the_fields_see_it(contract, self._variant) if self._is_plain else contract

    def _row(self, contract: Contract) -> Sequence[float]:
        variant = self._variant
        if contract.trump or self._is_plain:
            return [*map(self._of, _row(variant, self.team, contract, self._totals))]
        # If the points depend on the trump, all that could be named are averaged.
        trumps = trumps_for(variant, contract)[: None if points_vary_by_trump(variant) else 1]
        named = (evolve(contract, trump=trump) for trump in trumps)
        return [*map(fmean, zip(*map(self.by_tricks, named), strict=True))]

    def _of(self, result: _Result) -> float:
        if self._floor < result.fewest_points and result.most_points < self._ceiling:
            return result.lead
        return sum([self._with_the_ending(*way) for way in result.ways]) / len(result.ways)

    def _with_the_ending(self, outcome: Outcome, points: tuple[int, ...]) -> float:
        totals, lead = tuple(map(add, self._scores, points)), _lead(self.team, points)
        standing = Standing(
            scores=totals, before=self._scores, outcome=outcome, deals_played=self._played + 1
        )
        if (ending := ending_after(self._scorer, standing)) is None:
            return lead
        variant, ahead = self._variant, _lead(self.team, self._scores)
        game = max(variant.target or 0, _DEALS_TO_A_GAME * variant.hand_size)
        if ending.winning_team is None:
            return -ahead
        if ending.winning_team == self.team:
            return max(game - ahead, game / 2)
        # For a team that is far behind, losing the game is little worse than losing the deal. This
        # stops it from overbidding for ever just to keep the other side from going out.
        return min(-game - ahead, lead)


def utility_for(view: View) -> Utility:
    team = team_of(view.variant, view.seat or 0)
    return _shared_utility(view.variant, team, view.scores, view.deals_played)


_shared_utility = caches_answers(32)(Utility)


@caches_answers(64)
def points_vary_by_trump(variant: Variant) -> bool:
    """Whether some bid scores differently in two trumps, at the start of a game."""
    totals = Totals((0,) * variant.teams, 0) if variant.house_rules.read_totals else None
    for rung in ladder_of(variant).rungs if rules_with(variant, "points") else ():
        contracts = (contract_of(variant, 0, rung.bid(trump)) for trump in rung.trumps)
        leads = {tuple(each.lead for each in _row(variant, 0, c, totals)) for c in contracts}
        if len(leads) > 1:
            return True
    return False


def _lead(team: int, points: tuple[int, ...]) -> float:
    return points[team] - (sum(points) - points[team]) / (len(points) - 1)


@lru_cache(maxsize=2048)
def _as_the_fields_see_it(contract: Contract, variant: Variant) -> Contract:
    """The contract without its trump or its exact maker, so that like ones share the caches."""
    return _contract(team_of(variant, contract.maker), contract.tricks, contract.special)


@lru_cache(maxsize=512)
def _contract(maker: int, tricks: int, special: SpecialBid | None) -> Contract:
    """Equal contracts come back as one object, which a dict finds without comparing fields."""
    return Contract(maker=maker, tricks=tricks, trump=None, special=special)


@caches_answers(1024)
def _row(
    variant: Variant, team: int, contract: Contract, totals: Totals | None
) -> tuple[_Result, ...]:
    contract, counts = as_it_stands(contract), range(variant.hand_size + 1)
    if not defenders_of(variant, contract):  # The makers then count as taking every trick.
        return (_result(variant, team, contract, counts[-1], None, totals),) * len(counts)
    return tuple([_result(variant, team, contract, taken, None, totals) for taken in counts])


def _result(
    variant: Variant,
    team: int,
    contract: Contract,
    taken: int,
    own: int | None,
    totals: Totals | None,
) -> _Result:
    scorer, contract = Scorer(variant), as_it_stands(contract)
    splits = _splits(variant, contract, taken, None if own is None else (team, own))
    outcomes = [outcome_of(variant, contract, split, None, totals) for split in splits]
    points = [scorer.points(outcome) for outcome in outcomes]
    lead = sum([_lead(team, each) for each in points]) / len(points)
    ways = tuple(zip(outcomes, points, strict=True))
    return _Result(lead, min(map(min, points)), max(map(max, points)), ways)


_cached_result = caches_answers(4096)(_result)


@lru_cache(maxsize=4096)
def _splits(
    variant: Variant, contract: Contract, taken: int, own: tuple[int, int] | None
) -> set[tuple[int, ...]]:
    """The tricks by team if the other defenders share the rest evenly, in up to two ways."""
    known = dict([(team_of(variant, contract.maker), taken), *([own] if own else [])])
    others = [other for other in defenders_of(variant, contract) if other not in known]
    left, count = variant.hand_size - sum(known.values()), len(others)
    splits = (
        known | {other: (left + (at + turn) % count) // count for at, other in enumerate(others)}
        for turn in {0, count // 2}
    )
    return {tuple([split.get(team, 0) for team in range(variant.teams)]) for split in splits}
