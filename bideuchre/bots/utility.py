"""The utility function of the bots: what each result of a deal is worth to one team, in points.

A result is normally worth the team's *lead* on the deal: its points less the mean of the other
teams' points. Winning the game is worth a large bonus instead, and losing it a large penalty, each
less the lead that the team has already. The points come from the variant's own scorer, so the bots
need no knowledge of any scoring rule.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from statistics import fmean
from typing import NamedTuple

from attrs import evolve

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import as_it_stands, defenders_of, trumps_for
from bideuchre.engine.view import View
from bideuchre.scoring.ending import Ending, totals_that_play_on
from bideuchre.scoring.outcome import Score, Standing, Totals
from bideuchre.scoring.scorer import Scorer, ending_after
from bideuchre.variant.facts import rules_with, team_of
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.variant import Variant

# The bonus for a win is the target, or this number times the hand size, whichever is greater.
_DEALS_TO_A_GAME = 3


class Utility:
    """The utility for one team, at these totals and after so many scored deals."""

    def __init__(self, scorer: Scorer, team: int, scores: tuple[int, ...], played: int) -> None:
        self.scorer, self.team, self._scores, self._played = scorer, team, scores, played
        # Scoring by the fields alone allows shortcuts: it ignores the trump and the exact maker,
        # and its answers can go in caches that all games share.
        self._is_plain = not rules_with(scorer.variant, "offers", "points", "winning_team")
        # Points strictly between these two limits cannot end the game, whichever team gets them.
        self._play_on = totals = totals_that_play_on(scorer.variant, played + 1)
        self._floor, self._ceiling = totals.start - min(scores) - 1, totals.stop - max(scores)
        self._totals = Totals(scores, played)
        self._worth: dict[tuple[Contract, int, int | None], float] = {}
        self._rows: dict[Contract, Sequence[float]] = {}

    def by_tricks(self, contract: Contract) -> Sequence[float]:
        """The utility if the makers take no tricks, one trick, two tricks and so on."""
        if self._is_plain:
            contract = _as_scored(contract, self.scorer.variant)
        if (row := self._rows.get(contract)) is None:
            row = self._rows[contract] = self._row(contract)
        return row

    def worth(self, contract: Contract, taken: int, own: int | None = None) -> float:
        """The utility if the makers take `taken` tricks.

        `own` is this team's tricks, where it is one of several defending teams. If it is not given,
        the defenders share their tricks evenly.
        """
        if (key := (contract, taken, own)) not in self._worth:
            totals = None if self._is_plain else self._totals
            results = (_plain_results if self._is_plain else _results)(
                self.scorer, self.team, *key, totals
            )
            self._worth[key] = self._mean_of(results)
        return self._worth[key]

    def lead(self, contract: Contract, taken: int) -> float:
        """The team's lead in points if the makers take `taken` tricks, with no bonus for a win."""
        variant = self.scorer.variant
        if self._is_plain:
            return _plain_row(variant, self.team, _as_scored(contract, variant))[taken].lead
        results = _results(self.scorer, self.team, contract, taken, None, self._totals)
        return fmean([_lead(self.team, score.points) for score in results])

    def _row(self, contract: Contract) -> Sequence[float]:
        variant = self.scorer.variant
        if self._is_plain:
            return [
                lead if self._floor < least and most < self._ceiling else self._mean_of(results)
                for lead, least, most, results in _plain_row(variant, self.team, contract)
            ]
        if contract.trump:
            return [self.worth(contract, taken) for taken in range(variant.hand_size + 1)]
        # The points may depend on the trump, so all that could be named are averaged.
        named = (evolve(contract, trump=trump) for trump in trumps_for(variant, contract))
        return [*map(fmean, zip(*map(self.by_tricks, named), strict=True))]

    def _mean_of(self, results: Sequence[Score]) -> float:
        return sum(map(self._of, results)) / len(results)

    def _ending(self, score: Score) -> Ending | None:
        totals = tuple(map(add, self._scores, score.points))
        if self._is_plain and min(totals) in self._play_on and max(totals) in self._play_on:
            return None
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
        # For a team that is far behind, losing the game is little worse than losing the deal. This
        # stops it from overbidding for ever just to keep the other side from going out.
        return min(-game - ahead, lead)


def utility_for(view: View) -> Utility:
    team = team_of(view.variant, view.seat or 0)
    return _shared_utility(Scorer(view.variant), team, view.scores, view.deals_played)


_shared_utility = lru_cache(maxsize=32)(Utility)


def _lead(team: int, points: tuple[int, ...]) -> float:
    return points[team] - (sum(points) - points[team]) / (len(points) - 1)


@lru_cache(maxsize=2048)
def _as_scored(contract: Contract, variant: Variant) -> Contract:
    """The contract without its trump or its exact maker, which the fields ignore.

    Contracts that score alike then share one entry in the caches.
    """
    return _contract(team_of(variant, contract.maker), contract.tricks, contract.special)


@lru_cache(maxsize=512)
def _contract(maker: int, tricks: int, special: SpecialBid | None) -> Contract:
    """Equal contracts come back as one object, which a dict finds without comparing fields."""
    return Contract(maker=maker, tricks=tricks, trump=None, special=special)


class _Result(NamedTuple):
    """What follows from one number of tricks for the makers, whatever the totals are."""

    lead: float
    fewest_points: int
    most_points: int
    scores: tuple[Score, ...]


@lru_cache(maxsize=512)
def _plain_row(variant: Variant, team: int, contract: Contract) -> tuple[_Result, ...]:
    """The result for each number of tricks, by the variant's fields alone."""

    def result(taken: int) -> _Result:
        scores = _results(Scorer(variant), team, contract, taken, None, None)
        points = [points for score in scores for points in score.points]
        lead = fmean([_lead(team, score.points) for score in scores])
        return _Result(lead, min(points), max(points), scores)

    return tuple(map(result, range(variant.hand_size + 1)))


def _results(
    scorer: Scorer,
    team: int,
    contract: Contract,
    taken: int,
    own: int | None,
    totals: Totals | None,
) -> tuple[Score, ...]:
    """The scores if the teams whose tricks are not given share the rest evenly.

    There is one score for each of up to two ways of placing the odd tricks.
    """
    variant, teams = scorer.variant, range(scorer.variant.teams)
    known = {team_of(variant, contract.maker): taken} | ({} if own is None else {team: own})
    others = [other for other in defenders_of(variant, contract) if other not in known]
    left, count = variant.hand_size - sum(known.values()), len(others)
    splits = (
        known | {other: (left + (at + turn) % count) // count for at, other in enumerate(others)}
        for turn in {0, count // 2}
    )
    contract = as_it_stands(contract)
    before = totals._asdict() if totals else {}
    return tuple(
        scorer.score(contract, [split.get(each, 0) for each in teams], **before) for split in splits
    )


_plain_results = lru_cache(maxsize=2048)(_results)
