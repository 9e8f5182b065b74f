"""The laws of scoring. They need no cards, and try their cases from the smallest up."""

import operator
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice, permutations, product
from math import inf

from attrs import evolve

from bideuchre import Contract, Scorer, ScoreSheet, Standing, Variant
from bideuchre.basics.words import by_team
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import AnswerOffers, Sequencer, after_the_auction
from bideuchre.bidding.terms import needs_play, teams_in_play
from bideuchre.cards.packed import EMPTY
from bideuchre.engine.table_rules import deal_options
from bideuchre.scoring.scorer import leaders
from bideuchre.testing.hook_watcher import contract_by, side
from bideuchre.testing.laws import require
from bideuchre.testing.plans import numbers_in_rules
from bideuchre.variant.facts import rules_with

_MOST_DEALS, _MOST_WAYS_TO_DECLARE = 300, 12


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
    for contract in _with_declarations(variant):
        teams = teams_in_play(variant, contract.sitting_out(variant))[:3]  # Others are like these.
        for taken, (gainer, loser) in product(_splits(variant, teams), permutations(teams, 2)):
            if not taken[loser]:
                continue
            more = tuple(n + (team == gainer) - (team == loser) for team, n in enumerate(taken))
            before, after = (score(contract, tricks).points[gainer] for tricks in (taken, more))
            if after < before:
                raise AssertionError(
                    f"When {contract_by(variant, contract)}, {side(variant, gainer)} would score "
                    f"{before} if the tricks went {by_team(taken)}, but only {after} if they went "
                    f"{by_team(more)}."
                )


def _with_declarations(variant: Variant) -> Iterator[Contract]:
    """Each contract that is played out, with some of the ways to answer its offers."""

    def endings(now: Sequencer) -> Iterator[Contract]:
        if now.step is None:
            yield now.contract
        else:
            is_a_choice = isinstance(now.step, AnswerOffers)
            for answer in now.step.legal_actions(EMPTY) if is_a_choice else [None]:
                yield from endings(now.after(answer))

    for contract in _contracts(variant, slice(None)):
        ways = islice(endings(after_the_auction(variant, contract)), _MOST_WAYS_TO_DECLARE)
        yield from (each for each in ways if needs_play(variant, each))


def _splits(variant: Variant, teams: list[int]) -> Iterator[tuple[int, ...]]:
    """Each count for the makers, with the rest to one defender, or shared by two."""
    for made in range(variant.hand_size + 1):
        rest = variant.hand_size - made
        for second in {0, rest // 2} if teams[2:] else {0}:
            shares = dict(zip(teams, (made, rest - second, second), strict=False))
            yield tuple(shares.get(team, 0) for team in range(variant.teams))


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
                    f"At {by_team(standing.scores)} the game goes to {side(variant, team)}. "
                    f"With more points, at {by_team(scores)}, it goes to {side(variant, other)}."
                )


def a_won_game_stays_won_with_more_points(variant: Variant) -> None:
    scorer, floor = Scorer(variant), variant.losing_score or -inf
    for standing in _standings(variant, scorer):
        if (winner := scorer.winning_team(standing)) is None or min(standing.scores) <= floor:
            continue
        behind = max(standing.scores) - standing.scores[winner]
        for teams, extra in ((range(variant.teams), 1), ([winner], 1), ([winner], behind)):
            scores = tuple(n + extra * (team in teams) for team, n in enumerate(standing.scores))
            later = evolve(standing, scores=scores)
            # By the fields themselves, more points can bring two teams level at the target.
            if scorer.winning_team(later) is None and len(leaders(variant, later)) < 2:
                raise AssertionError(
                    f"At {by_team(standing.scores)} the game goes to {side(variant, winner)}, but "
                    f"at {by_team(scores)} nobody has won."
                )


def _standings(variant: Variant, scorer: Scorer) -> Iterator[Standing]:
    """Totals around each that could end a game, after the lowest or highest bid is made or set."""
    if not rules_with(variant, "winning_team"):
        return
    targets = (variant.target, variant.outright_target, variant.losing_score)
    marks = filter(None, (*targets, *numbers_in_rules(variant)[:4]))
    totals = {0, 5, 10, 20, 30, 50, 100, -10, -30, -50}
    totals |= {mark + step for mark in marks for step in (-1, 0, 1)}
    contracts = list(_contracts(variant, slice(1)))
    zeros = (0,) * (variant.teams - 2)
    splits = ((variant.hand_size, 0, *zeros), (0, variant.hand_size, *zeros))
    for contract, split in product(contracts[:1] + contracts[-1:], splits):
        score = scorer.score(contract, split, **deal_options(variant))
        for first, second, played in product(
            sorted(totals, key=abs), sorted(totals, key=abs), (1, variant.deal_limit or 100)
        ):
            scores = (first, second, *zeros)
            before = tuple(map(operator.sub, scores, score.points))
            yield Standing(scores=scores, before=before, outcome=score, deals_played=played)
