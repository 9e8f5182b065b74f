"""When the table may make each ruling, and what it does to the deal and the score sheet."""

from typing import assert_never

from bideuchre.engine.deal import Deal, ended_by
from bideuchre.moves.refusals import refusal
from bideuchre.problems import IllegalAction
from bideuchre.rulings.kinds import (
    Adjustment,
    AnyRuling,
    CaughtRenege,
    Claim,
    Concession,
    Misdeal,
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
                deal = ended_by(deal, ruling)
            return deal, sheet.resign(team_of(sheet.variant, seat))
        case Misdeal():
            if deal is None:
                raise IllegalAction(refusal("no_deal_in_progress"))
            return ended_by(deal, ruling), sheet
        case Claim() | Concession() | Settlement() | CaughtRenege():
            if deal is None:
                raise IllegalAction(refusal("not_in_play"))
            score = (deal := ended_by(deal, ruling)).score
            assert score
            return deal, sheet.add(score.contract, score.tricks_won, score.reneged_by)
        case _:
            assert_never(ruling)
