"""The laws of scoring. They need no cards, and try their cases from the smallest up."""

import operator
from collections.abc import Iterator
from functools import cache, partial
from itertools import permutations, product

from attrs import evolve

from bideuchre import Contract, Scorer, ScoreSheet, Standing, Variant
from bideuchre.basics.words import by_team
from bideuchre.bidding.ladder import ladder_of
from bideuchre.engine.table_rules import deal_options
from bideuchre.testing.laws import require

_MOST_DEALS = 300


def _contracts(variant: Variant, trumps: slice) -> Iterator[Contract]:
    for rung in ladder_of(variant).rungs:
        for trump in rung.trumps[trumps]:
            yield Contract.parse(variant, rung.bid(trump), maker=0)


def a_game_can_be_won(variant: Variant) -> None:
    zeros = (0,) * (variant.teams - 1)
    # The second start is for targets and limits too distant to walk to.
    starts = [(0, 0), ((variant.target or 1) - 1, (variant.deal_limit or 1) - 1)]
    results = [(variant.hand_size, *zeros), (*zeros, variant.hand_size)]
    for (score, played), taken, contract in product(starts, results, _contracts(variant, slice(1))):
        sheet = ScoreSheet(variant, (score, *zeros), played)
        for _ in range(_MOST_DEALS):
            if (sheet := sheet.add(contract, taken)).winning_team is not None:
                return
            if sheet.is_over:
                break
    require(False, f"Nobody wins, even by making or setting any one bid {_MOST_DEALS} times over.")


def one_more_trick_never_lowers_points(variant: Variant) -> None:
    score = cache(partial(Scorer(variant).score, **deal_options(variant)))
    teams = range(min(variant.teams, 3))  # Further defenders are like the second.
    for contract, taken in product(_contracts(variant, slice(None)), _splits(variant)):
        for gainer, loser in permutations(teams, 2):
            if not taken[loser]:
                continue
            more = tuple(n + (team == gainer) - (team == loser) for team, n in enumerate(taken))
            before, after = (score(contract, tricks).points[gainer] for tricks in (taken, more))
            if after < before:
                raise AssertionError(
                    f"With {contract} bid by seat 0, team {gainer} scores {before} when the tricks "
                    f"go {by_team(taken)}, but only {after} when they go {by_team(more)}."
                )


def _splits(variant: Variant) -> list[tuple[int, ...]]:
    """Each count for the makers, with the rest to one defender, or shared by two."""
    splits = []
    for made in range(variant.hand_size + 1):
        rest = variant.hand_size - made
        splits.append((made, rest, *[0] * (variant.teams - 2)))
        if variant.teams > 2:
            splits.append((made, rest - rest // 2, rest // 2, *[0] * (variant.teams - 3)))
    return splits


def more_points_never_make_another_team_win(variant: Variant) -> None:
    scorer = Scorer(variant)
    for standing in _standings(variant, scorer):
        if (team := scorer.winning_team(standing)) is None:
            continue
        gap = max(standing.scores) - min(standing.scores)
        for extra in (1, variant.hand_size, gap + 1, 2 * gap + 1, 1000):
            scores = tuple(n + extra if t == team else n for t, n in enumerate(standing.scores))
            if (other := scorer.winning_team(evolve(standing, scores=scores))) not in (team, None):
                raise AssertionError(
                    f"Team {team} wins at {by_team(standing.scores)}. But if it has more points, "
                    f"at {by_team(scores)}, then team {other} wins."
                )


def _standings(variant: Variant, scorer: Scorer) -> Iterator[Standing]:
    """Totals around each that could end a game, after the lowest or highest bid is made or set."""
    marks = filter(None, (variant.target, variant.outright_target, variant.losing_score))
    totals = {0, 5, 10, 20, 30, 50, 100, -10, -30, -50}
    totals |= {mark + step for mark in marks for step in (-1, 0, 1)}
    contracts = list(_contracts(variant, slice(1)))
    zeros = (0,) * (variant.teams - 2)
    splits = ((variant.hand_size, 0, *zeros), (0, variant.hand_size, *zeros))
    for contract, split in product(contracts[:1] + contracts[-1:], splits):
        score = scorer.score(contract, split, **deal_options(variant))
        for first, second, played in product(
            sorted(totals, key=abs), sorted(totals, key=abs), (1, variant.deal_limit or 20)
        ):
            scores = (first, second, *zeros)
            before = tuple(map(operator.sub, scores, score.points))
            yield Standing(scores=scores, before=before, outcome=score, deals_played=played)
