"""Checking a written deal that was claimed, conceded or settled. The solver judges a claim."""

from attrs import evolve

from bideuchre.bidding.terms import teams_in_play
from bideuchre.cards.card import Card
from bideuchre.play.first_lead import first_leader
from bideuchre.problems import Code, InvalidDeal, Problem, TooMuchWork
from bideuchre.records.referee.findings import Findings, TricksResult, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rulings.early_ends import play_ruling_problem, tricks_after
from bideuchre.rulings.kinds import Claim, PlayRuling, Settlement
from bideuchre.solver.position import Position
from bideuchre.solver.session import Session
from bideuchre.variant.facts import team_of

# The limits are numbers of positions, so the verdict does not depend on the machine. Each claim
# also adds a little to the record's limit, so that a long record can still have its easy claims.
_WORK_FOR_A_CLAIM = 1_000_000
_WORK_FOR_A_RECORD = 2_000_000
_WORK_ADDED_BY_A_CLAIM = 500


def check_early_end(deal: Findings, holdings: Holdings) -> TricksResult | None:
    """The result that the ending gives. None if too little of the play is written to tell."""
    written, variant, taken = deal.written, deal.variant, deal.tricks_counted
    assert written.early_end
    ruling, line = deal.ending, written.early_end.line
    assert isinstance(ruling, PlayRuling)
    assert deal.contract
    absent = deal.contract.sitting_out(variant)
    if not deal.maker_is_known:  # Then only a team that sits out altogether is known to be out.
        in_play = teams_in_play(variant, absent)
        absent = tuple(seat for seat in absent if team_of(variant, seat) not in in_play)
    if isinstance(ruling, Settlement):
        ruling = Settlement(deal.by_team(ruling.tricks_won) or ruling.tricks_won)
    if problem := play_ruling_problem(variant, ruling, taken, absent, deal.names):
        return TricksResult(stop=fatal(problem, line))
    result = TricksResult(tricks_won=tricks_after(variant, ruling, taken, absent))
    if isinstance(ruling, Settlement):
        return result
    if deal.play.has_gaps:
        return None
    if not written.trick and (written.took or written.points or written.total):
        # The play may have been left out, so that the ruling came at any moment.
        if not deal.has_every_pile or deal.took_disagrees_with(result.tricks_won or ()):
            return None
        result = evolve(result, is_assumed=not written.took)
    if not isinstance(ruling, Claim):
        return result
    if deal.all_played:  # Nothing was left to claim.
        return evolve(result, is_claim_judged=True)
    return evolve(result, claimed_in=_position_at_claim(deal, holdings, ruling.seat))


def _position_at_claim(deal: Findings, holdings: Holdings, claimer: int) -> Position | None:
    """The position, with the claimer as its maker. None if it is unknown or cannot be solved."""
    variant, contract, tricks = deal.variant, deal.contract, deal.play.tricks
    if not (contract and contract.trump and deal.has_every_pile) or deal.preparation.moves_left_out:
        return None
    if not (deal.maker_is_known if tricks else deal.first_leader_is_known):
        return None
    on_table: tuple[Card, ...] = ()
    if not tricks:
        leader = first_leader(variant, contract, deal.dealer or 0)
    elif tricks[-1].is_over:
        leader = deal.play.takers[-1]
    else:
        leader, on_table = tricks[-1].leader, tricks[-1].cards
    try:
        return Position(
            variant,
            [list(held.elements()) for held in holdings.known()],
            trump=contract.trump,
            maker=claimer,
            leader=leader,
            trick=on_table,
            sitting_out=deal.sitting_out,
        )
    except InvalidDeal:  # The hands are too large, a house rule changes the play, or one reneged.
        return None


class ClaimJudge:
    """Judges the claims of one record, within a limit on the work for them all."""

    def __init__(self) -> None:
        self._work_left = _WORK_FOR_A_RECORD

    def judge(self, deal: Findings) -> Findings:
        """The findings with the verdict on the deal's claim, if it has one that can be decided."""
        position, claim = deal.result.claimed_in, deal.written.early_end
        if position is None or claim is None:
            return deal
        self._work_left += _WORK_ADDED_BY_A_CLAIM
        session = Session(position, min(self._work_left, _WORK_FOR_A_CLAIM))
        try:
            holds = session.takes_every_trick()
        except TooMuchWork:
            return deal
        finally:
            self._work_left -= session.work
        deal = evolve(deal, result=evolve(deal.result, is_claim_judged=True))
        if holds:
            return deal
        seat = position.maker
        message = f"{deal.names[seat]}'s claim does not hold: the others can force another trick."
        return deal.with_problems(Problem(Code.WRONG_CLAIM, message, seat=seat, line=claim.line))
