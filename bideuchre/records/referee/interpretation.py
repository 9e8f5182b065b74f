"""Following each deal, and choosing what to believe where it contradicts itself.

One wrong name can make all the rest of a deal look wrong. So for a deal with problems the referee
doubts the dealer, then the bids, and then the names of who took the tricks. It follows the deal
again each time, and keeps a doubt only if the deal is no longer broken, or has fewer problems.
An app's log is taken as it is, since a program does not misremember.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from bideuchre.moves.seats import clockwise_from, next_dealer
from bideuchre.problems import Code, Problem
from bideuchre.records.log import with_log
from bideuchre.records.parsed import Located, ParsedDeal, ParsedRecord
from bideuchre.records.referee.bidding import check_hands_and_bidding
from bideuchre.records.referee.findings import Assumptions, Findings, at_line
from bideuchre.records.referee.holdings import Holdings
from bideuchre.records.referee.log import check_log
from bideuchre.records.referee.play import check_play
from bideuchre.records.referee.preparation import check_preparation
from bideuchre.records.referee.result import check_result
from bideuchre.records.referee.table_rules import check_table_rules
from bideuchre.scoring.outcome import Totals


def follow_deals(
    record: ParsedRecord, totals_before: Callable[[ParsedDeal], tuple[Totals, ...]] = lambda _: ()
) -> Iterator[Findings]:
    """`totals_before` is called just before each deal, so the caller can score the one before."""
    due: list[int] = []  # Who may deal next, the likeliest first. Empty if nobody knows.
    for written in record.deals:
        if written.follows_gap:
            due = []
        dealer = written.dealer.value if written.dealer else next(iter(due), None)
        deal = _follow(record, written, Assumptions(dealer, totals_before(written)))
        if not written.log:
            deal = _best_interpretation(deal, due)
        if written.dealer and due:
            deal = deal.with_problems(_dealer_problem(deal, written.dealer, due))
        elif not written.log and (other := _with_another_dealer(deal)):
            deal, dealer, due = other, other.dealer, []
        yield deal
        # After a deal out of turn, the table may go on from that seat or from the right one.
        seats = [deal.dealer] if dealer in due else [deal.dealer, dealer, *due[:1]]
        due = [after for seat in seats if seat is not None for after in _next_dealers(deal, seat)]


def disorder_in(deal: Findings) -> Iterator[Problem]:
    """Each action of a log that is out of turn or out of order. Text has no way to say those."""
    codes = (Code.OUT_OF_TURN, Code.WRONG_PHASE, Code.GAME_OVER)
    found = (*deal.log.problems, deal.log.stop and deal.log.stop.problem)
    return (evolve(p, deal=deal.written.number) for p in found if p and p.code in codes)


def _follow(record: ParsedRecord, written: ParsedDeal, assumptions: Assumptions) -> Findings:
    """Run the four steps in order, until one of them stops."""
    deal = _up_to_first_refusal(Findings(record, written, assumptions))
    holdings = Holdings(deal.variant, deal.names, deal.piles, written.in_part)
    steps: dict[str, Callable[[Findings], Any]] = {
        "bidding": check_hands_and_bidding,
        "preparation": partial(check_preparation, holdings=holdings),
        "play": partial(check_play, holdings=holdings),
    }
    for name, check in steps.items():
        result = check(deal)
        deal = evolve(deal, **{name: result}).with_problems(*result.problems)
        if result.stop:
            break
    deal = check_table_rules(deal)  # A forbidden card is a renege, which the result depends on.
    if not (result.stop or deal.log.stop):
        result = check_result(deal, holdings)
        deal = evolve(deal, result=result).with_problems(*result.problems)
    # Where a log was cut at a refused action, that is why the deal stops.
    if stop := deal.log.stop or result.stop:
        deal = evolve(deal, has_stopped_broken=stop.is_broken).with_problems(stop.problem)
    return _as_misdeal(deal) if written.is_misdeal else deal


def _up_to_first_refusal(deal: Findings) -> Findings:
    """Check the deal's log, if it has one, and cut it before any action that is refused."""
    result, written = check_log(deal), deal.written
    if result.followed < len(written.log):
        written = with_log(deal.variant, written, written.log[: result.followed], deal.dealer)
    return evolve(deal, written=written, log=result).with_problems(*result.problems)


def _as_misdeal(deal: Findings) -> Findings:
    """Whatever is wrong with a misdeal is the reason why it is void, and so is not reported."""
    deal, took = evolve(deal, problems=(), is_excused=bool(deal.problems)), deal.written.took
    if took and any(took.value):
        message = "A misdeal has no result. Write the deal that replaced it as one of its own."
        return deal.with_problems(Problem(Code.WRONG_PHASE, message, line=took.line))
    return deal


def _best_interpretation(deal: Findings, due: list[int]) -> Findings:
    for doubt in (partial(_doubt_the_dealer, due=due), _doubt_the_bids, _doubt_the_takers):
        if deal.problems and (assumptions := doubt(deal)):
            other = _follow(deal.record, deal.written, assumptions)
            deal = min(deal, other, key=lambda each: (each.is_broken, len(each.problems)))
    return deal


def _doubt_the_dealer(deal: Findings, due: list[int]) -> Assumptions | None:
    """If the written dealer is out of turn, perhaps the right player dealt after all."""
    is_out_of_turn = due and deal.dealer not in due
    return deal.assumptions._replace(dealer=due[0]) if is_out_of_turn else None


def _doubt_the_bids(deal: Findings) -> Assumptions | None:
    """If the bids and the "Contract:" line differ, perhaps the deal was played by that line."""
    is_disputed = _has_with_others(deal, Code.WRONG_CONTRACT)
    return deal.assumptions._replace(trust_contract=True) if is_disputed else None


def _doubt_the_takers(deal: Findings) -> Assumptions | None:
    """If a trick is given to the wrong player, perhaps the true winner led to the next one."""
    is_disputed = deal.play.has_impossible_trick or _has_with_others(deal, Code.WRONG_WINNER)
    return deal.assumptions._replace(trust_takers=False) if is_disputed else None


def _has_with_others(deal: Findings, code: Code) -> bool:
    """Whether the deal has this problem, and others that could be its consequences."""
    return len(deal.problems) > 1 and any(problem.code is code for problem in deal.problems)


def _dealer_problem(deal: Findings, dealer: Located[int], due: list[int]) -> Problem | None:
    seat, line = dealer
    if seat in due:
        return None
    message = f"{deal.names[seat]} dealt out of turn: it was {deal.names[due[0]]}'s deal."
    return Problem(Code.WRONG_DEALER, message, seat=seat, expected=due[0], found=seat, line=line)


def _with_another_dealer(deal: Findings) -> Findings | None:
    """The deal with another dealer, if that alone makes all its bids and tricks fit together.

    This is for a dealer that cannot be checked against the rotation, such as the first.
    """
    written, assumed = deal.written, deal.dealer
    broke_after_bidding = deal.contract and deal.is_broken and deal.problems
    if assumed is None or not (broke_after_bidding or len(deal.problems) > 1):
        return None
    for seat in clockwise_from(deal.variant, assumed)[1:]:
        other = _follow(deal.record, written, Assumptions(seat, deal.assumptions.totals))
        if other.all_played and not other.problems:
            message = (
                f"{deal.names[assumed]} cannot have dealt: the bids and the tricks fit together "
                f"if {deal.names[seat]} did."
            )
            problem = Problem(
                Code.WRONG_DEALER, message, seat=assumed, expected=seat, found=assumed
            )
            line = written.dealer.line if written.dealer else written.line
            return other.with_problems(at_line(problem, line))
    return None


def _next_dealers(deal: Findings, dealer: int) -> list[int]:
    """Who may deal after this deal, if this seat dealt it."""
    if deal.written.is_misdeal:
        return [dealer]
    # If the bidding could not be followed, nobody knows whether the deal was thrown in.
    is_unknown = deal.is_forgotten or (deal.is_broken and not deal.contract)
    cases = (False, True) if is_unknown else (deal.bidding.thrown_in,)
    return [next_dealer(deal.variant, dealer, thrown_in=thrown_in) for thrown_in in cases]
