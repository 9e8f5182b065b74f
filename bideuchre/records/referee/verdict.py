"""Going through a record deal by deal, and writing the report."""

from collections.abc import Iterator

from attrs import evolve

from bideuchre.basics.words import listed
from bideuchre.problems import Code, Problem
from bideuchre.records.notes import NO_DEAL, ByTeam, EndNote, Notes, in_order_of_lines
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.finish import Finish
from bideuchre.records.referee.readings import follow_deals
from bideuchre.records.referee.totals import Totals
from bideuchre.records.referee.worth import Appraiser, Worth
from bideuchre.records.report import DealReport, Depth, RecordReport
from bideuchre.rules.outcome import Score
from bideuchre.rules.scoring import Scorer
from bideuchre.rules.seats import shares


def referee(record: Notes, scorer: type[Scorer]) -> RecordReport:
    blank = RecordReport(
        problems=in_order_of_lines(record.problems or [NO_DEAL]),
        variant=record.variant,
        names=record.names,
        teams=record.team_names,
        scores=record.start,
        columns=record.columns,
    )
    about_to_deal = record.numbered and any(deal.dealer for deal in record.deals)
    if not about_to_deal and all(deal.is_blank for deal in record.deals):
        return blank
    scoring = scorer(record.variant)
    appraiser, totals, finish = Appraiser(scoring), Totals(record), Finish(record, scoring)
    problems, deals = list(record.problems), []
    for deal in follow_deals(record):
        finish.check_not_over(deal)
        if deal.notes.follows_gap:
            totals.on_paper = []
        paper_before = (totals.on_paper or [totals.right])[0]
        worth = appraiser.worth(deal, totals.starts)
        totals.add(deal, worth)
        finish.after(deal, worth, totals, paper_before)
        has_ruling = deal.contract and deal.first_renege is not None and not deal.is_void
        ruling = appraiser.score(deal, deal.first_renege) if has_ruling else None
        deals.append(_report_on(deal, worth, totals.right, ruling))
        problems += (_with_ruling(deal, problem, ruling) for problem in deal.problems)
    return evolve(
        blank,
        problems=in_order_of_lines(problems),
        deals=tuple(deals),
        scores=finish.final_scores or totals.right,
        winning_team=finish.ending.winning_team if finish.ending else None,
        is_over=finish.ending is not None,
    )


def _report_on(deal: Findings, worth: Worth, scores: ByTeam, ruling: Score | None) -> DealReport:
    notes, score = deal.notes, worth.score
    has_reason = score and score.points == worth.points and (deal.tricks_won or deal.took)
    return DealReport(
        number=notes.number,
        depth=_depth(deal),
        dealer=deal.reading.dealer,
        dealt=tuple(deal.piles.get(seat) for seat in range(deal.variant.players)),
        kitty=deal.piles.get("kitty", None if deal.variant.kitty_size else ()),
        actions=(*(deal.auction.history if deal.auction else ()), *deal.moves),
        contract=deal.contract,
        maker_is_known=deal.maker_is_known,
        thrown_in=deal.thrown_in,
        tricks=tuple(deal.played.tricks),
        trick_numbers=tuple(each.number for each in deal.played.written),
        tricks_won=(0,) * deal.variant.teams if deal.thrown_in else deal.tricks_won,
        points=worth.points,
        reason=score.reason if score and has_reason else None,
        adjustment=notes.adjustment,
        scores=scores,
        ruling=ruling,
        ended_by=_ended_by(deal),
        resigned=notes.resigned.value if notes.resigned else None,
        unproved=tuple(_unproved(deal)),
    )


def _ended_by(deal: Findings) -> tuple[str, int | None] | None:
    if deal.caught is not None and not deal.is_void:
        return "renege", deal.caught
    return deal.notes.early_end.value[:2] if deal.notes.early_end else None


def _with_ruling(deal: Findings, problem: Problem, ruling: Score | None) -> Problem:
    if problem.code is not Code.MUST_FOLLOW_SUIT or ruling is None or ruling.reneged_by is None:
        return problem
    by_whom = "the offender's" if problem.seat == ruling.reneged_by else "the first offender's"
    points = shares(deal.record.team_names, ruling.points)
    ruled = f" The ruling is that {by_whom} side loses the deal: {points}."
    if deal.caught != ruling.reneged_by:
        ruled += f' To apply it, add the line "Renege: {deal.names[ruling.reneged_by]}".'
    return evolve(problem, message=problem.message + ruled)


def _unproved(deal: Findings) -> Iterator[str]:
    names, notes = deal.names, deal.notes
    if deal.is_void or deal.broken:
        return
    for seat in sorted({seat for _, seat in deal.played.unproved} - {deal.caught}):
        numbers = [number for number, other in deal.played.unproved if other == seat]
        where = f"trick{'s' * (len(numbers) > 1)} {listed(numbers)}"
        yield f"{names[seat]} did not follow suit in {where}. Nothing shows if that was a renege."
    if deal.caught is not None and all(p.seat != deal.caught for p in deal.played.reneges):
        yield f"That {names[deal.caught]} reneged is taken on the table's word."
    if deal.caught is not None and not (notes.trick or notes.took or deal.on_trust):
        how = "in the Tricks column" if deal.record.is_pad else 'after "Took:"'
        yield f"The makers' and the defenders' tricks are missing. Give them {how}."
    kind, claimer, _ = notes.early_end.value if notes.early_end else EndNote("")
    if kind == "claim" and claimer is not None and deal.claim_holds is None:
        yield f"That {names[claimer]}'s claim held is taken on the table's word."


def _depth(deal: Findings) -> Depth:
    if deal.on_trust or (deal.broken and not deal.all_played):
        return Depth.RESULTS
    if deal.has_every_pile and not deal.moves_left_out and not deal.played.has_gaps:
        return Depth.HANDS
    return Depth.PLAYS if deal.played.written or deal.auction else Depth.RESULTS
