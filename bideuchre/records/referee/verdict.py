"""Going through a record deal by deal. Every judgement of legality is the engine's."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from bideuchre.basics.problems import Code, Problem
from bideuchre.records.notes import NO_DEAL, DealNotes, Notes, by_line
from bideuchre.records.referee.calls import check_hands_and_calls
from bideuchre.records.referee.findings import Findings, Reading, Stop
from bideuchre.records.referee.ledger import Ledger
from bideuchre.records.referee.moves import check_steps
from bideuchre.records.referee.result import check_play, check_result
from bideuchre.records.report import DealReport, Depth, RecordReport
from bideuchre.rules.outcome import Score
from bideuchre.rules.scoring import Scorer
from bideuchre.rules.seats import clockwise_from, next_dealer, shares


def referee(record: Notes, scorer: type[Scorer]) -> RecordReport:
    problems, deals = list(record.problems), []
    about_to_deal = record.numbered and any(deal.dealer for deal in record.deals)
    if not about_to_deal and all(deal.is_blank for deal in record.deals):
        problems = problems or [NO_DEAL]
        return RecordReport(
            problems=tuple(problems),
            variant=record.variant,
            names=record.names,
            scores=record.start,
        )
    ledger = Ledger(record, scorer)
    for deal in follow_deals(record):
        ledger.check_not_over(deal)
        deals.append(_enter(deal, ledger))
        problems += deal.problems
    return RecordReport(
        problems=tuple(sorted(problems, key=by_line)),
        variant=record.variant,
        names=record.names,
        deals=tuple(deals),
        scores=ledger.final or ledger.totals,
        winning_team=ledger.ending.winning_team if ledger.ending else None,
        is_over=ledger.ending is not None,
    )


def follow_deals(record: Notes) -> Iterator[Findings]:
    due: list[int] = []  # Who may deal next: by the table's last claim, or by the rotation.
    lacked_dealer = False
    for notes in record.deals:
        due = [] if notes.follows_gap else due
        dealer = notes.dealer.value if notes.dealer else next(iter(due), None)
        deal = _best_reading(record, notes, dealer, due)
        if not (notes.dealer and due) and (other := _by_another_dealer(record, deal)):
            deal, dealer, due = other, other.reading.dealer, []
        if deal.lacks_dealer and lacked_dealer:
            deal.problems = [p for p in deal.problems if p.code is not Code.UNREADABLE]
        lacked_dealer |= deal.lacks_dealer
        yield deal
        dealt = [deal.reading.dealer, *([] if dealer in due else [dealer, *due[:1]])]
        # Of a deal that could not be followed, nobody knows whether it was thrown in.
        fates = (False, True) if deal.broken and not deal.contract else (deal.thrown_in,)
        due = [
            seat if notes.is_misdeal else next_dealer(record.variant, seat, thrown_in=fate)
            for seat in dealt
            if seat is not None
            for fate in fates
        ]


def _best_reading(record: Notes, notes: DealNotes, dealer: int | None, due: list[int]) -> Findings:
    """The deal by the table's claims, unless a wrong claim was only a slip of the pen.

    That shows when the rest of the deal makes more sense without the claim.
    """
    deal = _follow(record, notes, Reading(dealer))
    wrong_dealer = notes.dealer and due and dealer not in due
    if wrong_dealer and deal.problems:
        deal = _fewer_problems(deal, record, deal.reading._replace(dealer=due[0]))
    for code, reading in (
        (Code.WRONG_CONTRACT, {"trust_contract": True}),
        (Code.WRONG_WINNER, {"trust_arrows": False}),
    ):
        if len(deal.problems) > 1 and any(problem.code is code for problem in deal.problems):
            deal = _fewer_problems(deal, record, deal.reading._replace(**reading))
    if deal.played.fatal and deal.reading.trust_arrows:  # A wrong arrow can hide behind it.
        deal = _fewer_problems(deal, record, deal.reading._replace(trust_arrows=False))
    if wrong_dealer and notes.dealer:
        seat, line = notes.dealer
        message = f"{record.names[seat]} dealt out of turn: it was {record.names[due[0]]}'s deal."
        deal.report(
            Problem(Code.WRONG_DEALER, message, seat=seat, expected=due[0], found=seat), line
        )
    return deal


def _by_another_dealer(record: Notes, deal: Findings) -> Findings | None:
    """The deal with its dealer as the one problem, if that explains all that is wrong in it."""
    notes, taken = deal.notes, deal.reading.dealer
    derailed = deal.contract and deal.broken and deal.problems
    if taken is None or not (derailed or len(deal.problems) > 1):
        return None
    for seat in clockwise_from(record.variant, taken)[1:]:
        other = _follow(record, notes, Reading(seat))
        if other.all_played and not other.problems:
            message = (
                f"{record.names[taken]} cannot have dealt: the bids and the tricks fit together "
                f"if {record.names[seat]} did."
            )
            problem = Problem(Code.WRONG_DEALER, message, seat=taken, expected=seat, found=taken)
            other.report(problem, notes.dealer.line if notes.dealer else notes.line)
            return other
    return None


def _fewer_problems(deal: Findings, record: Notes, reading: Reading) -> Findings:
    other = _follow(record, deal.notes, reading)
    return min(deal, other, key=lambda findings: (findings.broken, len(findings.problems)))


def _follow(record: Notes, notes: DealNotes, reading: Reading) -> Findings:
    deal = Findings(record, notes, reading)
    with suppress(Stop):
        check_hands_and_calls(deal)
        check_play(deal, holdings := check_steps(deal))
        check_result(deal, holdings)
    if notes.is_misdeal:  # Whatever was wrong with it is why it is void.
        deal.problems = []
        if notes.took and any(notes.took.value):
            message = "A misdeal has no result. Give the deal that replaced it its own number."
            deal.report(Problem(Code.WRONG_PHASE, message), notes.took.line)
    return deal


def _enter(deal: Findings, ledger: Ledger) -> DealReport:
    notes, (score, points) = deal.notes, ledger.enter(deal)
    ruling = (
        None if deal.first_renege is None or deal.is_void else ledger.score(deal, deal.first_renege)
    )
    if ruling:
        deal.problems = [_with_ruling(deal, problem, ruling) for problem in deal.problems]
    return DealReport(
        number=notes.number,
        depth=_depth(deal),
        dealer=deal.reading.dealer,
        dealt=tuple(deal.piles.get(seat) for seat in range(deal.variant.players)),
        kitty=deal.piles.get("kitty", None if deal.variant.kitty_size else ()),
        actions=(*(deal.auction.history if deal.auction else ()), *deal.moves),
        contract=deal.contract,
        thrown_in=deal.thrown_in,
        tricks=tuple(deal.played.tricks),
        tricks_won=(0,) * deal.variant.teams if deal.thrown_in else deal.tricks_won,
        points=points,
        reason=score.reason if score and score.points == points else None,
        adjustment=notes.adjustment,
        scores=ledger.totals,
        ruling=ruling,
        ended_by=_ended_by(deal),
        resigned=notes.resigned.value if notes.resigned else None,
    )


def _ended_by(deal: Findings) -> tuple[str, int | None] | None:
    if deal.caught is not None and not deal.is_void:
        return "renege", deal.caught
    return deal.notes.early_end.value[:2] if deal.notes.early_end else None


def _with_ruling(deal: Findings, problem: Problem, ruling: Score) -> Problem:
    if problem.code is not Code.MUST_FOLLOW_SUIT:
        return problem
    points = shares(deal.variant, deal.names, ruling.points)
    by_whom = "the offender's" if problem.seat == ruling.reneged_by else "the first offender's"
    ruled = f" The ruling is that {by_whom} side loses the deal: {points}."
    return evolve(problem, message=problem.message + ruled)


def _depth(deal: Findings) -> Depth:
    by_the_count = deal.notes.took and not deal.all_played and not deal.thrown_in
    by_the_count = by_the_count and not (
        deal.notes.early_end and (deal.has_every_pile or deal.notes.trick)
    )
    if deal.broken and not deal.all_played:
        return Depth.RESULTS
    if by_the_count and deal.tricks_won != deal.tricks_counted and deal.tricks_won is not None:
        return Depth.RESULTS
    if deal.has_every_pile and not deal.moves_left_out:
        return Depth.HANDS
    return Depth.PLAYS if deal.played.tricks or deal.auction else Depth.RESULTS
