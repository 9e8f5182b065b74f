"""The end of a written deal: its tricks, its reneges and the tricks taken."""

from attrs import evolve

from bideuchre.basics.problems import BidEuchreError, Code, Problem
from bideuchre.basics.words import by_team, counted
from bideuchre.records.notes import ByTeam
from bideuchre.records.referee.early_end import tricks_after_early_end
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.holdings import Holdings
from bideuchre.records.referee.tricks import follow_play
from bideuchre.rules.before_play import first_leader, sitting_out
from bideuchre.rules.scoring import read_tricks_won
from bideuchre.rules.trick_rules import trick_rules
from bideuchre.variant.choices import FirstLead


def check_play(deal: Findings, holdings: Holdings) -> None:
    notes, contract, dealer = deal.notes, deal.contract, deal.reading.dealer
    assert contract
    if not notes.trick or "trump" in notes.lost:
        return
    if contract.trump is None:
        what = 'Tricks cannot be judged without a trump. Add it to the contract, or add "Trump:".'
        raise deal.unfinished(Code.TRUMP_NOT_ALLOWED, what, notes.trick[0])
    if dealer is None and deal.variant.first_lead is FirstLead.DEALER_LEFT:
        raise deal.need_dealer(notes.trick[0].line, "who led")
    deal.played = played = follow_play(
        trick_rules(deal.variant, contract.trump, sitting_out(deal.variant, contract), deal.names),
        first_leader(deal.variant, contract, dealer or 0),
        notes.trick,
        holdings,
        may_stop_short=bool(notes.renege or notes.early_end)
        or (deal.is_last and not _is_whole_deal(deal)),
        trust_arrows=deal.reading.trust_arrows,
    )
    caught = {noted.value for noted in notes.renege}
    uncaught = [p for p in played.reneges if p.seat not in caught and "renege" not in notes.lost]
    for problem in sorted((*uncaught, *played.wrong_winners), key=lambda p: p.trick or 0):
        deal.report(_if_trump_stayed(deal, problem))
    if played.fatal:
        depends_on_trump = played.fatal.code is Code.CARD_NOT_HELD and played.fatal.trick != 1
        raise deal.fail(_if_trump_stayed(deal, played.fatal) if depends_on_trump else played.fatal)


def _is_whole_deal(deal: Findings) -> bool:
    """Whether "Took:" accounts for every trick."""
    return deal.notes.took is not None and sum(deal.notes.took.value) == deal.variant.hand_size


def _if_trump_stayed(deal: Findings, problem: Problem) -> Problem:
    if not deal.trump_assumed or not deal.contract:
        return problem
    note = f' This takes trump to have stayed {deal.contract.trump}: there is no "Trump:" line.'
    return evolve(problem, message=problem.message + note)


def check_result(deal: Findings, holdings: Holdings) -> None:
    notes, counted_tricks = deal.notes, deal.tricks_counted
    _check_renege_lines(deal)
    # A deal that stopped for a renege which never was has no score but the table's own.
    stopped_in_vain = notes.renege and deal.caught is None and not _is_whole_deal(deal)
    if "renege" in notes.lost or (stopped_in_vain and not deal.all_played):
        deal.broken = True
        return
    if notes.is_misdeal:
        return
    if notes.early_end and (tricks := tricks_after_early_end(deal, holdings)):
        deal.tricks_won = tricks
        if notes.took and notes.took.value != tricks:
            deal.report(_wrong_count(deal, tricks), notes.took.line)
    elif deal.all_played:
        deal.tricks_won = counted_tricks
        if notes.took and notes.took.value != counted_tricks:
            deal.report(_if_trump_stayed(deal, _wrong_count(deal, counted_tricks)), notes.took.line)
    elif notes.took and (notes.renege or not deal.is_last or notes.took.value != counted_tricks):
        try:
            took = read_tricks_won(
                deal.variant, notes.took.value, may_fall_short=bool(notes.renege)
            )
        except BidEuchreError as error:
            raise deal.fail(error.problems[0], notes.took.line) from None
        if any(map(int.__lt__, took, counted_tricks)):
            raise deal.fail(
                _if_trump_stayed(deal, _wrong_count(deal, counted_tricks)), notes.took.line
            )
        deal.tricks_won = took
    elif notes.renege and not notes.lost:
        deal.tricks_won = counted_tricks
    else:
        what = (
            f"Deal {notes.number} stops after {len(deal.played.takers)} of its "
            f"{counted(deal.variant.hand_size, 'trick')}, so it has no score. "
            'Write the rest, or give the tricks taken after "Took:".'
        )
        raise deal.unfinished(Code.WRONG_TRICK_COUNT, what, notes.points)


def _wrong_count(deal: Findings, right: ByTeam) -> Problem:
    assert deal.notes.took
    found = deal.notes.took.value
    message = f"The tricks as written give {by_team(right)}, not {by_team(found)}."
    return Problem(Code.WRONG_TRICK_COUNT, message, expected=right, found=found)


def _check_renege_lines(deal: Findings) -> None:
    proven = [problem.seat for problem in deal.played.reneges]
    absent, caught = sitting_out(deal.variant, deal.contract), list[int]()
    for seat, line in deal.notes.renege:
        if seat in absent or (deal.all_played and seat not in proven):
            why = "sat out" if seat in absent else "followed suit whenever that was possible"
            message = f"{deal.names[seat]} did not renege: {deal.names[seat]} {why}."
            problem = Problem(Code.NO_RENEGE, message, seat=seat)
            deal.report(_if_trump_stayed(deal, problem), line)
        else:
            caught.append(seat)
    # The first renege decides: by the cards where they tell, and else by the lines.
    deal.caught = next((seat for seat in (*proven, *caught) if seat in caught), None)
