"""The utility function of the bots: what each result of a deal is worth to one team, in points.

A result is normally worth the team's *lead* on the deal: its points less the mean of the other
teams' points. Winning the game is worth a large bonus instead, and losing it a large penalty, each
less the lead that the team has already. The points come from the variant's own scorer, so the bots
need no knowledge of any scoring rule.
"""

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
from bideuchre.variant.facts import rules_with, team_of
from bideuchre.variant.variant import Variant

# The bonus for a win is the target, or this number times the hand size, whichever is greater.
_DEALS_TO_A_GAME = 3


class Utility:
    """The utility for one team, at these totals and after so many scored deals."""

    def __init__(self, scorer: Scorer, team: int, scores: tuple[int, ...], played: int) -> None:
        self.scorer, self.team, self._scores, self._played = scorer, team, scores, played
        # Scoring by the fields alone allows shortcuts: it ignores the trump and the exact maker,
        # and its answers can go in caches that all games share.
        has_own_scoring = rules_with(scorer.variant, "points", "winning_team")
        self._is_plain = type(scorer) is Scorer and not has_own_scoring
        self._worth: dict[tuple[Contract, int, int | None], float] = {}
        self._rows: dict[Contract, tuple[float, ...]] = {}

    def by_tricks(self, contract: Contract) -> tuple[float, ...]:
        """The utility if the makers take no tricks, one trick, two tricks and so on."""
        variant, most = self.scorer.variant, self.scorer.variant.hand_size
        if self._is_plain:
            contract = _as_scored(variant, contract)
        elif not contract.trump:  # The points may depend on the trump, so all of them are averaged.
            named = (evolve(contract, trump=trump) for trump in trumps_for(variant, contract))
            return tuple(map(fmean, zip(*map(self.by_tricks, named), strict=True)))
        if contract not in self._rows:
            self._rows[contract] = (
                _leads(self.scorer, self.team, contract)
                if self._is_plain and not self._could_end_the_game(contract)
                else tuple(self.worth(contract, taken) for taken in range(most + 1))
            )
        return self._rows[contract]

    def worth(self, contract: Contract, taken: int, own: int | None = None) -> float:
        """The utility if the makers take `taken` tricks.

        `own` is this team's tricks, where it is one of several defending teams. If it is not given,
        the defenders share their tricks evenly.
        """
        if (key := (contract, taken, own)) not in self._worth:
            results = (_plain_results if self._is_plain else _results)(self.scorer, self.team, *key)
            self._worth[key] = fmean([*map(self._of, results)])
        return self._worth[key]

    def _could_end_the_game(self, contract: Contract) -> bool:
        """Whether any result ends the game.

        It is enough to try no tricks, one short of the bid, exactly the bid, and all the tricks.
        """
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
        # For a team that is far behind, losing the game is little worse than losing the deal. This
        # stops it from overbidding for ever just to keep the other side from going out.
        return min(-game - ahead, lead)


def utility_for(view: View) -> Utility:
    team = team_of(view.variant, view.seat or 0)
    # A subclass of Scorer may have class attributes that change, so its utility is never shared.
    make = _shared_utility if view.scorer is Scorer else Utility
    return make(view.scorer(view.variant), team, view.scores, view.deals_played)


_shared_utility = lru_cache(maxsize=32)(Utility)


def _lead(team: int, points: tuple[int, ...]) -> float:
    return points[team] - (sum(points) - points[team]) / (len(points) - 1)


@lru_cache(maxsize=512)
def _as_scored(variant: Variant, contract: Contract) -> Contract:
    """The contract without its trump or its exact maker, which the plain scorer ignores.

    Contracts that score alike then share one entry in the caches.
    """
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
    """The scores if the teams whose tricks are not given share the rest evenly.

    There is one score for each of up to two ways of placing the odd tricks.
    """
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
