"""When the table may make each ruling, and what it does to the deal and the score sheet."""

from typing import assert_never

from bideuchre.engine.deal import Deal, EarlyEnd, ended_early
from bideuchre.engine.inference import claim_objection
from bideuchre.moves.actions import Phase
from bideuchre.moves.refusals import refusal
from bideuchre.problems import IllegalAction
from bideuchre.rulings.early_ends import play_ruling_problem, tricks_after
from bideuchre.rulings.kinds import (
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
from bideuchre.scoring.score_sheet import ScoreSheet
from bideuchre.variant.facts import team_of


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
    if isinstance(ruling, Claim) and (objection := claim_objection(deal.view(ruling.seat))):
        raise IllegalAction(objection.to_problem(names, seat=ruling.seat))
    if problem := play_ruling_problem(variant, ruling, taken, deal.sitting_out, names):
        raise IllegalAction(problem)
    reneged_by = ruling.seat if isinstance(ruling, CaughtRenege) else None
    return EarlyEnd(tricks_after(variant, ruling, taken, deal.sitting_out), reneged_by)
