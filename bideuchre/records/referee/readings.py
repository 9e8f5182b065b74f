"""Where a deal contradicts itself, finding the one slip that explains the most.

The referee goes by what the table wrote, and drops a claim only if that leaves fewer problems.
"""

from collections.abc import Iterator
from contextlib import suppress

from bideuchre.problems import Code, Problem
from bideuchre.records.notes import DealNotes, Notes
from bideuchre.records.referee.calls import check_hands_and_calls
from bideuchre.records.referee.findings import Findings, Reading, Stop
from bideuchre.records.referee.moves import check_steps
from bideuchre.records.referee.result import check_play, check_result
from bideuchre.rules.seats import clockwise_from, next_dealer


def follow_deals(record: Notes) -> Iterator[Findings]:
    due: list[int] = []  # Who may deal next, the likeliest first. Empty if nobody knows.
    for notes in record.deals:
        due = [] if notes.follows_gap else due
        dealer = notes.dealer.value if notes.dealer else next(iter(due), None)
        deal = _best_reading(_follow(record, notes, Reading(dealer)), due)
        if notes.dealer and due:
            _check_dealer(deal, due)
        elif other := _by_another_dealer(deal):
            deal, dealer, due = other, other.reading.dealer, []
        yield deal
        # After a wrong dealer, the table may go on from that seat or from the right one.
        seats = [deal.reading.dealer, *([] if dealer in due else [dealer, *due[:1]])]
        due = [after for seat in seats if seat is not None for after in _next_dealers(deal, seat)]


def _follow(record: Notes, notes: DealNotes, reading: Reading) -> Findings:
    deal = Findings(record, notes, reading)
    with suppress(Stop):
        check_hands_and_calls(deal)
        check_play(deal, holdings := check_steps(deal))
        check_result(deal, holdings)
    if notes.is_misdeal:  # Whatever was wrong with it is why it is void.
        deal.problems = []
        if notes.took and any(notes.took.value):
            message = "A misdeal has no result. Write the deal that replaced it as one of its own."
            deal.report(Problem(Code.WRONG_PHASE, message), notes.took.line)
    return deal


def _best_reading(deal: Findings, due: list[int]) -> Findings:
    for doubt in (_doubt_the_dealer, _doubt_the_bids, _doubt_the_arrows):
        if deal.problems and (reading := doubt(deal, due)):
            other = _follow(deal.record, deal.notes, reading)
            deal = min(deal, other, key=lambda each: (each.broken, len(each.problems)))
    return deal


def _doubt_the_dealer(deal: Findings, due: list[int]) -> Reading | None:
    """A dealer out of turn may be a wrong name, with the right player dealing."""
    is_out_of_turn = due and deal.reading.dealer not in due
    return deal.reading._replace(dealer=due[0]) if is_out_of_turn else None


def _doubt_the_bids(deal: Findings, due: list[int]) -> Reading | None:
    """Where the bids and the contract differ, the play may have gone by the contract."""
    is_disputed = deal.problems[1:] and _has(deal, Code.WRONG_CONTRACT)
    return deal.reading._replace(trust_contract=True) if is_disputed else None


def _doubt_the_arrows(deal: Findings, due: list[int]) -> Reading | None:
    """A trick given to the wrong player may be a wrong name, with the true winner leading next."""
    is_disputed = deal.played.fatal or (deal.problems[1:] and _has(deal, Code.WRONG_WINNER))
    return deal.reading._replace(trust_arrows=False) if is_disputed else None


def _has(deal: Findings, code: Code) -> bool:
    return any(problem.code is code for problem in deal.problems)


def _check_dealer(deal: Findings, due: list[int]) -> None:
    assert deal.notes.dealer
    seat, line = deal.notes.dealer
    if seat not in due:
        message = f"{deal.names[seat]} dealt out of turn: it was {deal.names[due[0]]}'s deal."
        deal.report(
            Problem(Code.WRONG_DEALER, message, seat=seat, expected=due[0], found=seat), line
        )


def _by_another_dealer(deal: Findings) -> Findings | None:
    """Where only one line gives the dealer, the cards may show that someone else dealt."""
    notes, taken = deal.notes, deal.reading.dealer
    is_derailed = deal.contract and deal.broken and deal.problems
    if taken is None or not (is_derailed or deal.problems[1:]):
        return None
    for seat in clockwise_from(deal.variant, taken)[1:]:
        other = _follow(deal.record, notes, Reading(seat))
        if other.all_played and not other.problems:
            message = (
                f"{deal.names[taken]} cannot have dealt: the bids and the tricks fit together "
                f"if {deal.names[seat]} did."
            )
            problem = Problem(Code.WRONG_DEALER, message, seat=taken, expected=seat, found=taken)
            other.report(problem, notes.dealer.line if notes.dealer else notes.line)
            return other
    return None


def _next_dealers(deal: Findings, dealer: int) -> list[int]:
    if deal.notes.is_misdeal:
        return [dealer]
    # Of a deal that could not be followed, nobody knows whether it was thrown in.
    fates = (False, True) if deal.broken and not deal.contract else (deal.thrown_in,)
    return [next_dealer(deal.variant, dealer, thrown_in=fate) for fate in fates]
