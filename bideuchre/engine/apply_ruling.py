"""When the table may make each ruling, and what it does to the deal and the score sheet."""

from collections.abc import Sequence
from typing import assert_never

from attrs import evolve

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import quote
from bideuchre.engine.deal import Deal, EarlyEnd, ended_early
from bideuchre.engine.inference import claim_objection
from bideuchre.problems import IllegalAction
from bideuchre.rules.actions import Phase
from bideuchre.rules.early_ends import play_ruling_problem, settling_objection, tricks_after
from bideuchre.rules.refusals import refusal
from bideuchre.rules.rulings import (
    Adjustment,
    AnyRuling,
    CaughtRenege,
    Claim,
    Concession,
    Misdeal,
    PlayRuling,
    Resignation,
    Settlement,
)
from bideuchre.rules.score_sheet import ScoreSheet
from bideuchre.rules.scoring import one_for_each_team
from bideuchre.rules.seats import seat_problem
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant


def checked_ruling(variant: Variant, ruling: AnyRuling) -> AnyRuling:
    """The ruling with the seat or the numbers that a caller gave, checked and made plain integers.

    Raises IllegalAction.
    """
    match ruling:
        case Claim(seat) | Concession(seat) | CaughtRenege(seat) | Resignation(seat):
            if problem := seat_problem(variant, seat):
                raise IllegalAction(problem)
            return evolve(ruling, seat=int(seat))
        case Settlement(given):
            agreed = as_sequence(given) or given  # An iterator can be read only once.
            _refuse_if(settling_objection(variant, agreed, ()))
            return Settlement(one_for_each_team(variant, agreed) or ())
        case Adjustment(given):
            if (points := one_for_each_team(variant, given)) is None:
                parts = {"teams": variant.teams, "given": quote(given)}
                raise IllegalAction(refusal("points_not_by_team", (), **parts))
            return Adjustment(points)
        case Misdeal():
            return ruling
        case _:
            assert_never(ruling)


def apply_ruling(
    ruling: AnyRuling, deal: Deal | None, sheet: ScoreSheet
) -> tuple[Deal | None, ScoreSheet]:
    """The deal and the score sheet after the ruling. Raises IllegalAction."""
    match ruling:
        case Adjustment(points):
            if not (deal and deal.score):
                raise IllegalAction(refusal("nothing_to_adjust"))
            return deal, sheet.adjust(points)
        case Resignation(seat):
            if deal and not deal.is_over:
                deal = ended_early(deal, EarlyEnd())
            return deal, sheet.resign(team_of(sheet.variant, seat))
        case Misdeal():
            if deal is None or deal.is_over:
                raise IllegalAction(refusal("no_deal_in_progress"))
            return ended_early(deal, EarlyEnd()), sheet
        case Claim() | Concession() | Settlement() | CaughtRenege():
            if not (deal and deal.contract and deal.phase is Phase.PLAY):
                raise IllegalAction(refusal("not_in_play"))
            end = _end_of_the_play(ruling, deal)
            sheet = sheet.add(deal.contract, end.tricks_won or (), end.reneged_by)
            return ended_early(deal, end), sheet
        case _:
            assert_never(ruling)


def _end_of_the_play(ruling: PlayRuling, deal: Deal) -> EarlyEnd:
    variant, names, taken = deal.variant, deal.names, deal.tricks_won
    if isinstance(ruling, Claim):
        _refuse_if(claim_objection(deal.view(ruling.seat)), names, ruling.seat)
    if problem := play_ruling_problem(variant, ruling, taken, deal.sitting_out, names):
        raise IllegalAction(problem)
    reneged_by = ruling.seat if isinstance(ruling, CaughtRenege) else None
    return EarlyEnd(tricks_after(variant, ruling, taken), reneged_by)


def _refuse_if(
    objection: Message | None, names: Sequence[str] = (), seat: int | None = None
) -> None:
    if objection:
        raise IllegalAction(objection.to_problem(names, seat=seat))
