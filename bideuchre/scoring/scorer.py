"""`Scorer`: the points of a deal, and who has won the game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple, final

from attrs import evolve, field, frozen

from bideuchre import presets
from bideuchre.basics.mixins import NoSubclasses
from bideuchre.basics.values import as_int, as_sequence, is_whole
from bideuchre.basics.words import by_team, quote
from bideuchre.bidding import terms
from bideuchre.bidding.contract import Contract, read_contract
from bideuchre.moves.hooks import BadAnswer, answers, ask, one_of
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import read_seat
from bideuchre.problems import Code, InvalidDeal, Problem, read_count, unreadable
from bideuchre.scoring.outcome import Outcome, Score, Standing, Totals, parts_of
from bideuchre.scoring.points import points_for, reason_for
from bideuchre.variant.choices import BothOver, Ties, WinBy
from bideuchre.variant.facts import team_of
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant

# The totals of the outcome that the hook `points` is being asked about.
_TOTALS_IN_HOOK: ContextVar[Totals | None] = ContextVar("totals in a hook", default=None)


@final
@frozen
class Scorer(NoSubclasses):
    """Works out the points of a deal, and who has won the game, under one variant's rules.

    To change the scoring, give the variant a `HouseRule`.

    Attributes:
        variant: The rules.

    Examples:
        >>> contract = Contract.parse("ontario", "5 spades", maker=2)
        >>> score = Scorer("ontario").score(contract, (6, 2))
        >>> score.points, score.made
        ((6, 2), True)
        >>> score.reason
        'The makers needed 5 tricks and took 6, so they score 6; the defenders score 2.'
    """

    variant: Variant = field(converter=presets.get)

    def score(
        self,
        contract: Contract,
        tricks_won: Iterable[int] | None = None,
        *,
        reneged_by: int | None = None,
        scores: Iterable[int] | None = None,
        deals_played: int | None = None,
    ) -> Score:
        """The score of a deal.

        Args:
            contract: What the maker promised.
            tricks_won: Tricks taken, by team. They add up to `hand_size`, or after a renege to
                no more than that. Leave them out if no defender stayed in.
            reneged_by: The seat that reneged, or the first that did. Its team loses the deal.
            scores: The totals before this deal, by team. They are needed only if a house rule sets
                `reads_totals`. Inside the hook `points`, the default is those of its outcome.
            deals_played: The number of scored deals before this one. It goes with `scores`.

        Raises:
            InvalidDeal: No deal of this variant could have gone so, or the points depend on a
                choice that the contract is still waiting for, or on totals that were not given.
        """
        variant = self.variant
        read_contract(variant, contract)
        terms.refuse_if_offers_are_open(variant, contract)
        if reneged_by is not None:
            reneged_by = _read_offender(variant, contract, reneged_by)
        if tricks_won is None and not terms.needs_play(variant, contract):
            tricks_won = terms.every_trick_to_the_makers(variant, contract)
        taken = read_tricks_won(
            variant, contract, tricks_won, may_fall_short=reneged_by is not None
        )
        if not terms.is_open_until_the_lead(variant):  # No open choice can change the points.
            contract = terms.as_it_stands(contract)
        totals = _totals_to_score_by(variant, scores, deals_played)
        outcome = outcome_of(variant, contract, taken, reneged_by, totals)
        if contract.is_final:
            return score_of(variant, outcome)
        finals = (
            evolve(contract, trump=t, is_final=True) for t in terms.trumps_for(variant, contract)
        )
        first, *others = (evolve(outcome, contract=final) for final in finals)
        score = score_of(variant, first)
        if any(self.points(other) != score.points for other in others):
            why = "the maker may change trump after the kitty, and the points depend on the trump"
            raise terms.not_final(contract, why)
        return evolve(score, contract=contract)

    def points(self, outcome: Outcome) -> tuple[int, ...]:
        """The points of a deal, by team, for an outcome that is taken as it is.

        Args:
            outcome: How the deal went.

        Raises:
            InvalidDeal: A house rule sets `reads_totals`, and the outcome has none.
        """
        points = points_for(self.variant, outcome)
        changes = points_by_rule(self.variant, outcome, points) if self.variant.house_rules else ()
        return changes[-1][1] if changes else points

    def winning_team(self, standing: Standing) -> int | None:
        """The team that has now won the game, or None if it goes on or is drawn.

        Args:
            standing: The totals after a scored deal, and that deal.
        """
        variant, teams = self.variant, leaders(self.variant, standing)
        team = teams[0] if len(teams) == 1 else None
        return ask(variant, "winning_team", team, (variant, standing), partial(_read_team, variant))


def score_of(variant: Variant, outcome: Outcome) -> Score:
    points = points_for(variant, outcome)
    changes = points_by_rule(variant, outcome, points) if variant.house_rules else []
    reason = reason_for(variant, outcome, points, changes)
    return Score(**parts_of(outcome), points=changes[-1][1] if changes else points, reason=reason)


def points_by_rule(
    variant: Variant, outcome: Outcome, points: tuple[int, ...]
) -> list[tuple[HouseRule, tuple[int, ...]]]:
    """The points after each house rule has run, given those by the fields."""
    read = partial(_read_points, variant)
    if not variant.house_rules.read_totals:
        return answers(variant, "points", points, (variant, outcome), read)
    given = getattr(outcome, "scores_before", None), getattr(outcome, "deals_before", None)
    totals = _totals_to_score_by(variant, *given)
    assert totals
    if None in given:
        outcome = evolve(outcome, scores_before=totals.scores, deals_before=totals.deals_played)
    token = _TOTALS_IN_HOOK.set(totals)
    try:
        return answers(variant, "points", points, (variant, outcome), read)
    finally:
        _TOTALS_IN_HOOK.reset(token)


def _totals_to_score_by(
    variant: Variant, scores: Iterable[int] | None, deals_played: int | None
) -> Totals | None:
    """None unless a rule sets `reads_totals`, so that a rule which forgets to is found out."""
    if not variant.house_rules.read_totals:
        return None
    if of_hook := _TOTALS_IN_HOOK.get():
        scores = of_hook.scores if scores is None else scores
        deals_played = of_hook.deals_played if deals_played is None else deals_played
    return read_totals(variant, scores, deals_played)


def read_totals(variant: Variant, scores: Iterable[int] | None, deals_played: int | None) -> Totals:
    """What is left out is zero. Raises InvalidDeal if a house rule needs it."""
    if variant.house_rules.need_totals and (scores is None or deals_played is None):
        message = (
            "A house rule of this variant can see the totals. Pass those before this deal as "
            "scores=, and the number of scored deals as deals_played=."
        )
        field = "scores" if scores is None else "deals_played"
        raise InvalidDeal(Problem(Code.HOUSE_RULE, message, field=field, rule="needs_totals"))
    played = 0 if deals_played is None else read_count(deals_played, "deals_played", 0)
    return Totals(read_by_team(variant, scores, "scores"), played)


def read_by_team(variant: Variant, points: Iterable[int] | None, field: str) -> tuple[int, ...]:
    """A whole number for each team, or zeros for None. Raises ParseError."""
    read = (0,) * variant.teams if points is None else one_for_each_team(variant, points)
    if read is None:
        wanted = f"{variant.teams} whole numbers, one for each team"
        raise unreadable(f"{field} must be {wanted}, not {quote(points)}.", field)
    return read


def ending_after(scorer: Scorer, standing: Standing) -> Ending | None:
    """How the game has ended; None if it goes on."""
    if (team := scorer.winning_team(standing)) is not None:
        return Ending(team)
    return DRAW if is_drawn(scorer.variant, standing) else None


def outcome_of(
    variant: Variant,
    contract: Contract,
    tricks_won: tuple[int, ...],
    reneged_by: int | None,
    totals: Totals | None = None,
) -> Outcome:
    """Whether the contract was made. After a renege, the offender's team loses the deal."""
    makers = team_of(variant, contract.maker)
    if reneged_by is None:
        made = tricks_won[makers] >= contract.tricks
    else:
        made = team_of(variant, reneged_by) != makers
    return Outcome(
        contract=contract,
        makers=makers,
        tricks_won=tricks_won,
        made=made,
        reneged_by=reneged_by,
        scores_before=totals.scores if totals else None,
        deals_before=totals.deals_played if totals else None,
    )


def _read_points(variant: Variant, given: object, _: tuple[int, ...]) -> tuple[int, ...]:
    if (points := one_for_each_team(variant, given)) is None:
        raise BadAnswer(f"a whole number for each of {variant.teams} teams")
    return points


def _read_team(variant: Variant, given: object, _: int | None) -> int | None:
    teams = range(variant.teams)
    return None if given is None else one_of(teams, given, f"None or a team, 0 to {teams[-1]}")


def one_for_each_team(variant: Variant, numbers: object) -> tuple[int, ...] | None:
    items = tuple(map(as_int, as_sequence(numbers) or ()))
    return items if len(items) == variant.teams and all(map(is_whole, items)) else None


def _read_offender(variant: Variant, contract: Contract, seat: int) -> int:
    seat = read_seat(variant, seat, "reneged_by")
    if seat in terms.declared_out(contract) or not terms.needs_play(variant, contract):
        message = f"Seat {seat} cannot have reneged: after the declarations it played no card."
        raise InvalidDeal(Problem(Code.NO_RENEGE, message, seat=seat, field="reneged_by"))
    return seat


def has_tricks_while_out(variant: Variant, tricks: Sequence[int], absent: Sequence[int]) -> bool:
    """Whether tricks are given to a team whose seats all sit out."""
    return sum(tricks[team] for team in terms.teams_in_play(variant, absent)) < sum(tricks)


def read_tricks_won(
    variant: Variant, contract: Contract, tricks: object, *, may_fall_short: bool
) -> tuple[int, ...]:
    taken = one_for_each_team(variant, tricks)
    if taken is None or min(taken) < 0:
        message = (
            f"The tricks taken must be a count for each of {variant.teams} teams, "
            f"not {quote(tricks)}."
        )
        raise InvalidDeal(Problem(Code.WRONG_TRICK_COUNT, message, field="tricks_won"))
    total, size = sum(taken), variant.hand_size
    if total > size or (total < size and not may_fall_short):
        message = f"The tricks taken ({by_team(taken)}) add up to {total}, but a deal has {size}."
        raise InvalidDeal(
            Problem(Code.WRONG_TRICK_COUNT, message, field="tricks_won", expected=size, found=total)
        )
    if contract.declarations and has_tricks_while_out(
        variant, taken, contract.sitting_out(variant)
    ):
        raise InvalidDeal(refusal("tricks_while_out", found=taken, field="tricks_won"))
    return taken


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
                defenders = terms.defenders_of(variant, standing.outcome.contract)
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
