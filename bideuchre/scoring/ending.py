"""The end of the game: who has won, after a scored deal."""

from collections.abc import Sequence
from typing import NamedTuple

from bideuchre.bidding.terms import defenders_of
from bideuchre.scoring.outcome import Standing
from bideuchre.variant.choices import BothOver, Ties, WinBy
from bideuchre.variant.variant import Variant


class Ending(NamedTuple):
    """How a game ended. A winning team of None is a draw."""

    winning_team: int | None


DRAW = Ending(None)
_BEYOND_ANY_TOTAL = 2**100


def after_resigning(team: int, scores: Sequence[int]) -> Ending:
    best = highest([other for other in range(len(scores)) if other != team], scores)
    return Ending(best[0]) if len(best) == 1 else DRAW


def is_drawn(variant: Variant, standing: Standing) -> bool:
    return variant.ties is Ties.STAND and len(leaders(variant, standing)) > 1


def leaders(variant: Variant, standing: Standing) -> list[int]:
    """The teams that lead at the end of the game: one winner, several tied, or none to play on.

    Try each way of ending the game in order, and return the top scorers under the first that
    applies.
    """
    for step in (_going_out, _at_outright_target, _all_if_game_stops):
        if teams := step(variant, standing):
            return highest(teams, standing.scores)
    return []


def totals_that_play_on(variant: Variant, deals_played: int) -> range:
    """If every team's total is in this range, then `leaders` finds none, whatever the deal was."""
    if variant.deal_limit is not None and deals_played >= variant.deal_limit:
        return range(0)
    targets = (variant.target, variant.outright_target)
    lowest = -_BEYOND_ANY_TOTAL if variant.losing_score is None else variant.losing_score + 1
    return range(lowest, min((t for t in targets if t is not None), default=_BEYOND_ANY_TOTAL))


def highest(teams: Sequence[int], scores: Sequence[int]) -> list[int]:
    best = max(scores[team] for team in teams)
    return [team for team in teams if scores[team] == best]


def _going_out(variant: Variant, standing: Standing) -> list[int]:
    target, makers, made = variant.target, standing.outcome.makers, standing.outcome.made
    if target is None:
        return []

    def is_let_out(team: int) -> bool:
        match variant.win_by:
            case WinBy.POINTS:
                return True
            case WinBy.MAKING_BID:
                return team == makers and made
            case WinBy.CROSSING_WITH_BID:
                return team == makers and made and standing.before[team] < target
            case WinBy.MAKING_OR_SETTING:
                defenders = defenders_of(variant, standing.outcome.contract)
                return made if team == makers else not made and team in defenders

    teams = [team for team in _at_least(target, standing) if is_let_out(team)]
    if variant.both_over is BothOver.MAKERS and made and makers in teams:
        return [makers]
    return teams


def _at_outright_target(variant: Variant, standing: Standing) -> list[int]:
    return [] if variant.outright_target is None else _at_least(variant.outright_target, standing)


def _all_if_game_stops(variant: Variant, standing: Standing) -> list[int]:
    lost = variant.losing_score is not None and min(standing.scores) <= variant.losing_score
    played_out = variant.deal_limit is not None and standing.deals_played >= variant.deal_limit
    return list(range(variant.teams)) if lost or played_out else []


def _at_least(total: int, standing: Standing) -> list[int]:
    return [team for team, score in enumerate(standing.scores) if score >= total]
