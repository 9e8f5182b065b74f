"""The referee's fourth step: how many tricks each team took, from the best evidence there is.

In order of preference, the evidence is a claim or another early ending, the written tricks, the
"Took:" line, and the written points. Weaker evidence is checked against the stronger. The solver
judges a claim.
"""

import operator

from attrs import evolve

from bideuchre.basics.words import by_team, counted
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import declared_out, every_trick_to_the_makers, teams_in_play
from bideuchre.cards.card import Card
from bideuchre.moves.actions import Phase
from bideuchre.play.trick_rules import first_leader
from bideuchre.problems import BidEuchreError, Code, InvalidDeal, Problem, TooMuchWork
from bideuchre.records.parsed import ByTeam, Located
from bideuchre.records.referee.findings import Findings, Stop, TricksResult, at_line, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rulings.checking import play_ruling_problem, tricks_after
from bideuchre.rulings.kinds import Claim, PlayRuling, Settlement
from bideuchre.scoring.scorer import read_tricks_won
from bideuchre.solver.position import Position
from bideuchre.solver.session import Session
from bideuchre.variant.facts import team_of

# The limits are numbers of positions, so the verdict does not depend on the machine. Each claim
# also adds a little to the record's limit, so that a long record can still have its easy claims.
_WORK_FOR_A_CLAIM = 1_000_000
_WORK_FOR_A_RECORD = 2_000_000
_WORK_ADDED_BY_A_CLAIM = 500


def check_result(deal: Findings, holdings: Holdings) -> TricksResult:
    if deal.contract is None or deal.written.is_misdeal:
        return TricksResult()
    caught, problems = _check_renege_lines(deal, deal.contract)
    result = _tricks_from_evidence(deal, holdings, caught)
    return evolve(result, caught=caught, problems=(*problems, *result.problems))


def _check_renege_lines(deal: Findings, contract: Contract) -> tuple[int | None, list[Problem]]:
    """The seat whose caught renege decides the deal, and each "Renege:" line that is disproved."""
    proved = [problem.seat for problem in deal.play.reneges]
    caught, problems = [], []
    has_table_rules = Phase.PLAY in deal.variant.house_rules.by_phase
    is_all_judged = deal.all_played and (deal.is_asked_throughout or not has_table_rules)
    for seat, line in deal.written.renege:
        sat_out = seat in (*deal.sitting_out, *declared_out(contract)) or deal.is_undefended
        if sat_out or (is_all_judged and seat not in proved):
            why = "played no card" if sat_out else "followed suit whenever that was possible"
            message = f"{deal.names[seat]} did not renege: {deal.names[seat]} {why}."
            problem = Problem(Code.NO_RENEGE, message, seat=seat, line=line)
            problems.append(deal.noting_assumed_trump(problem))
        else:
            caught.append(seat)
    # The first renege decides. The cards tell which that was if they can, and else the lines do.
    return next((seat for seat in (*proved, *caught) if seat in caught), None), problems


def _tricks_from_evidence(deal: Findings, holdings: Holdings, caught: int | None) -> TricksResult:
    written, took = deal.written, deal.took
    if deal.contract and deal.is_undefended:
        tricks = every_trick_to_the_makers(deal.variant, deal.contract)
        return _checked_against_took(deal, TricksResult(tricks_won=tricks))
    is_whole = deal.all_played or (took is not None and sum(took.value) == deal.variant.hand_size)
    # A deal that was stopped for a renege that never happened has no result to work out.
    if "renege" in written.unreadable or (written.renege and caught is None and not is_whole):
        return TricksResult(stop=Stop(is_broken=True))
    if written.early_end and (ended := check_early_end(deal, holdings)):
        return _checked_against_took(deal, ended)
    if deal.all_played:
        return _checked_against_took(deal, TricksResult(tricks_won=deal.tricks_counted))
    # In an unfinished last deal, "Took:" may be only the count so far.
    has_ended = written.renege or written.early_end or _has_only_points(deal)
    may_be_unfinished = deal.is_last and not has_ended
    if took and not (may_be_unfinished and took.value == deal.tricks_counted):
        return _from_took(deal, took)
    if _has_only_points(deal):
        return TricksResult(needs_points=True)
    if written.renege and not written.unreadable:
        return TricksResult(tricks_won=deal.tricks_counted)
    return TricksResult(stop=_no_result(deal))


def _checked_against_took(deal: Findings, result: TricksResult) -> TricksResult:
    tricks, took = result.tricks_won, deal.took or deal.written.took
    if tricks is None or took is None or not deal.took_disagrees_with(tricks):
        return result
    problem = at_line(_wrong_count(deal, tricks, took.value), took.line)
    return evolve(result, problems=(*result.problems, problem))


def _from_took(deal: Findings, took: Located[ByTeam]) -> TricksResult:
    size, written = deal.variant.hand_size, deal.written
    if written.took and len(written.took.value) == 1 and min(took.value) < 0:
        message = f"The makers cannot have taken {max(took.value)} tricks: a deal has {size}."
        problem = Problem(Code.WRONG_TRICK_COUNT, message, expected=size)
        return TricksResult(stop=fatal(problem, took.line))
    assert deal.contract
    try:
        tricks = read_tricks_won(
            deal.variant, deal.contract, took.value, may_fall_short=bool(written.renege)
        )
    except BidEuchreError as error:
        return TricksResult(stop=fatal(error.problems[0], took.line))
    if any(map(operator.lt, tricks, deal.tricks_counted)):
        return TricksResult(stop=fatal(_wrong_count(deal, deal.tricks_counted, tricks), took.line))
    return TricksResult(tricks_won=tricks, on_trust=tricks != deal.tricks_counted)


def _has_only_points(deal: Findings) -> bool:
    """Whether the written points are the only evidence of the result.

    Tricks with the players' names may be just the few that somebody remembers, so they do not
    count as evidence. Tricks without names were written down as they were played, so if some are
    missing then the deal is unfinished.
    """
    written = deal.written
    is_remembered = not written.trick or (bool(written.trick[0].value.seats) and not written.renege)
    return bool(written.points or written.total) and is_remembered and not written.unreadable


def _no_result(deal: Findings) -> Stop:
    written, size = deal.written, deal.variant.hand_size
    if written.took and not deal.took and not written.unreadable:
        message = (
            f"The makers' tricks alone do not give the score of {deal.variant.teams} teams. "
            "Write a count for each."
        )
        return fatal(Problem(Code.UNREADABLE, message), written.took.line)
    lack = deal.record.advice.result.format(
        played=len(deal.play.takers), tricks=counted(size, "trick")
    )
    message = f"Deal {written.number} {lack}"
    return deal.unfinished(Code.WRONG_TRICK_COUNT, message, written.points)


def _wrong_count(deal: Findings, right: ByTeam, found: ByTeam) -> Problem:
    message = f"The tricks as written give {by_team(right)}, not {by_team(found)}."
    if deal.is_undefended:
        message = f"No defender stayed in, so the tricks are {by_team(right)}. Leave them out."
    problem = Problem(Code.WRONG_TRICK_COUNT, message, expected=right, found=found)
    return deal.noting_assumed_trump(problem)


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
