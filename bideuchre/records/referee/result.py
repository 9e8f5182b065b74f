"""The end of a written deal: its tricks, its reneges and the tricks taken."""

import operator

from attrs import evolve

from bideuchre.basics.words import by_team, counted
from bideuchre.problems import BidEuchreError, Code, Problem
from bideuchre.records.notes import ByTeam, Noted
from bideuchre.records.referee.early_end import tricks_after_early_end
from bideuchre.records.referee.findings import Findings, Stop
from bideuchre.records.referee.holdings import Holdings
from bideuchre.records.referee.tricks import follow_play
from bideuchre.rules.before_play import first_leader
from bideuchre.rules.ladder import trump_objection
from bideuchre.rules.refusals import with_opening
from bideuchre.rules.scoring import read_tricks_won
from bideuchre.rules.trick_rules import trick_rules
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import team_of


def check_play(deal: Findings, holdings: Holdings) -> None:
    notes, contract = deal.notes, deal.contract
    if not notes.trick or "trump" in notes.lost:
        return
    trump = contract.trump if contract else notes.trump.value if notes.trump else None
    if trump is None:
        what = 'Tricks cannot be judged without a trump. Add it to the contract, or add "Trump:".'
        raise deal.unfinished(Code.TRUMP_NOT_ALLOWED, what, notes.trick[0])
    if notes.trump and (objection := trump_objection(deal.variant, trump)):
        problem = with_opening(objection, "That is no trump here").to_problem(
            expected=deal.variant.trumps
        )
        raise deal.fail(problem, notes.trump.line)
    is_whole = deal.took is not None and sum(deal.took.value) == deal.variant.hand_size
    deal.played = played = follow_play(
        trick_rules(deal.variant, trump, deal.absent, deal.names),
        _first_leader(deal),
        notes.trick,
        holdings,
        may_stop_short=bool(notes.renege or notes.early_end) or (deal.is_last and not is_whole),
        trust_arrows=deal.reading.trust_arrows,
    )
    caught = {noted.value for noted in notes.renege}
    uncaught = [p for p in played.reneges if p.seat not in caught and "renege" not in notes.lost]
    for problem in sorted((*uncaught, *played.wrong_winners), key=lambda p: p.trick or 0):
        deal.report(_if_trump_stayed(deal, problem))
    if played.fatal:
        depends_on_trump = played.fatal.code is Code.CARD_NOT_HELD and played.fatal.trick != 1
        raise deal.fail(_if_trump_stayed(deal, played.fatal) if depends_on_trump else played.fatal)


def _first_leader(deal: Findings) -> int | None:
    (first, line), dealer = deal.notes.trick[0], deal.reading.dealer
    if dealer is None and deal.variant.first_lead is FirstLead.DEALER_LEFT:
        if not first.seats:
            raise deal.need_dealer(line, "who led")
    elif deal.contract and deal.maker_is_known:
        return first_leader(deal.variant, deal.contract, dealer or 0)
    return None


def _if_trump_stayed(deal: Findings, problem: Problem) -> Problem:
    if not deal.trump_assumed or not deal.contract:
        return problem
    note = f' This takes trump to have stayed {deal.contract.trump}: there is no "Trump:" line.'
    return evolve(problem, message=problem.message + note)


def check_result(deal: Findings, holdings: Holdings) -> None:
    """Finds the tricks taken from the best evidence there is, and holds "Took:" to that."""
    notes, took, counted_tricks = deal.notes, deal.took, deal.tricks_counted
    if deal.contract is None or notes.is_misdeal:
        return
    _check_renege_lines(deal)
    # A deal that stopped for a renege which never was has no score but the table's own.
    is_whole = deal.all_played or (took is not None and sum(took.value) == deal.variant.hand_size)
    if "renege" in notes.lost or (notes.renege and deal.caught is None and not is_whole):
        deal.broken = True
    elif notes.early_end and (tricks := tricks_after_early_end(deal, holdings)):
        _take_from_the_cards(deal, tricks)
    elif deal.all_played:
        _take_from_the_cards(deal, counted_tricks)
    elif took and (notes.renege or not deal.is_last or took.value != counted_tricks):
        _take_from_the_count(deal, took)
    elif _has_only_points(deal):
        deal.by_points = True
    elif notes.renege and not notes.lost:
        deal.tricks_won = counted_tricks
    else:
        raise _no_result(deal)


def _take_from_the_cards(deal: Findings, tricks: ByTeam) -> None:
    deal.tricks_won, took = tricks, deal.took or deal.notes.took
    assert deal.contract
    makers_alone = (tricks[team_of(deal.variant, deal.contract.maker)],)
    if took and took.value not in (tricks, makers_alone):
        deal.report(_if_trump_stayed(deal, _wrong_count(tricks, took.value)), took.line)


def _take_from_the_count(deal: Findings, took: Noted[ByTeam]) -> None:
    size = deal.variant.hand_size
    if deal.notes.took and len(deal.notes.took.value) == 1 and min(took.value) < 0:
        message = f"The makers cannot have taken {max(took.value)} tricks: a deal has {size}."
        raise deal.fail(Problem(Code.WRONG_TRICK_COUNT, message, expected=size), took.line)
    try:
        tricks = read_tricks_won(deal.variant, took.value, may_fall_short=bool(deal.notes.renege))
    except BidEuchreError as error:
        raise deal.fail(error.problems[0], took.line) from None
    if any(map(operator.lt, tricks, deal.tricks_counted)):
        problem = _wrong_count(deal.tricks_counted, tricks)
        raise deal.fail(_if_trump_stayed(deal, problem), took.line)
    deal.tricks_won, deal.on_trust = tricks, tricks != deal.tricks_counted


def _has_only_points(deal: Findings) -> bool:
    """Tricks with names are a memory of some. Others were written as played, so they are all."""
    notes = deal.notes
    is_remembered = not notes.trick or (bool(notes.trick[0].value.seats) and not notes.renege)
    return bool(notes.points or notes.total) and is_remembered and not notes.lost


def _no_result(deal: Findings) -> Stop:
    notes, size = deal.notes, deal.variant.hand_size
    if notes.took and not deal.took and not notes.lost:
        message = (
            f"The makers' tricks alone do not give the score of {deal.variant.teams} teams. "
            "Write a count for each."
        )
        return deal.fail(Problem(Code.UNREADABLE, message), notes.took.line)
    what = (
        f"Deal {notes.number} stops after {len(deal.played.takers)} of its "
        f"{counted(size, 'trick')}, so it has no score. Write the rest, or give the tricks taken "
        'after "Took:".'
    )
    if deal.record.is_pad:
        what = f"Deal {notes.number} has a bid but no result. Fill in its tricks or its scores."
    return deal.unfinished(Code.WRONG_TRICK_COUNT, what, notes.points)


def _wrong_count(right: ByTeam, found: ByTeam) -> Problem:
    message = f"The tricks as written give {by_team(right)}, not {by_team(found)}."
    return Problem(Code.WRONG_TRICK_COUNT, message, expected=right, found=found)


def _check_renege_lines(deal: Findings) -> None:
    proven = [problem.seat for problem in deal.played.reneges]
    absent, caught = deal.absent, list[int]()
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
