"""Going through a record deal by deal, and building the report."""

from attrs import evolve

from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import MOST_PROBLEMS, ByTeam, ParsedRecord, date_in, no_deal
from bideuchre.records.referee.claims import ClaimJudge
from bideuchre.records.referee.deal_points import DealPoints, DealScorer, wrong_result
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.game_end import GameEnd
from bideuchre.records.referee.interpretation import follow_deals
from bideuchre.records.referee.totals import RunningTotals
from bideuchre.records.referee.unproved import unproved_in
from bideuchre.records.report import DealReport, Depth, RecordReport
from bideuchre.rules.outcome import Score
from bideuchre.rules.rulings import AnyRuling, CaughtRenege
from bideuchre.rules.scoring import Scorer
from bideuchre.rules.seats import shares


def referee(record: ParsedRecord, keep_findings: list[Findings] | None = None) -> RecordReport:
    """Check and score a record. The findings on each deal are appended to `keep_findings`."""
    blank = RecordReport(
        problems=record.as_reported(
            [*record.disputed_rules, *(record.problems or [no_deal(record.advice)])]
        ),
        variant=record.variant,
        names=record.names,
        teams=record.team_names,
        scores=record.start,
        columns=record.columns,
    )
    about_to_deal = record.numbered and any(deal.dealer for deal in record.deals)
    if not (about_to_deal or record.is_cut_short) and all(deal.is_blank for deal in record.deals):
        return blank
    scorer = Scorer(record.variant)
    deal_scorer, totals, end = DealScorer(scorer), RunningTotals(record), GameEnd(record, scorer)
    claims, causes = ClaimJudge(), set[object]()
    problems, deals = [*record.disputed_rules, *record.problems], []
    for deal in follow_deals(record):
        deal = claims.judge(deal).with_problems(end.before_deal(deal.written))
        if deal.written.follows_gap:
            totals.on_paper = []
        paper_before = totals.likeliest
        points = deal_scorer.points_of(deal, totals.candidates)
        deal = evolve(deal, result=points.inferred or deal.result).with_problems(points.problem)
        deal = deal.with_problems(wrong_result(deal, points), *totals.add(deal.written, points))
        deal = deal.with_problems(*end.after_deal(deal, points, totals, paper_before))
        renege_score = deal_scorer.renege_score(deal)
        deals.append(_report_on(deal, points, totals.right, renege_score))
        problems += (_with_renege_score(deal, problem, renege_score) for problem in deal.problems)
        if keep_findings is not None:
            keep_findings.append(deal)
        causes.update(map(record.cause_of, deal.problems))
        if len(causes) >= MOST_PROBLEMS:
            break
    return evolve(
        blank,
        problems=record.as_reported(problems),
        deals=tuple(deals),
        scores=end.final_scores or totals.right,
        winning_team=end.ending.winning_team if end.ending else None,
        is_over=end.ending is not None,
    )


def _report_on(
    deal: Findings, points: DealPoints, scores: ByTeam, renege_score: Score | None
) -> DealReport:
    written, score, tricks_won = deal.written, points.score, deal.result.tricks_won
    has_reason = score and score.points == points.points and (tricks_won or deal.took)
    piles, thrown_in = deal.piles, deal.bidding.thrown_in
    record, names, dealer = deal.record, deal.names, deal.dealer
    teams = record.team_names if written.declared else ()
    maker = deal.contract.maker if deal.contract and deal.maker_is_known else None
    return DealReport(
        number=written.number,
        depth=_depth(deal),
        dealer=deal.dealer,
        dealt=tuple(piles.get(seat) for seat in range(deal.variant.players)),
        kitty=piles.get("kitty", None if deal.variant.kitty_size else ()),
        actions=deal.actions_before_play,
        contract=deal.contract,
        maker_is_known=deal.maker_is_known,
        thrown_in=thrown_in,
        tricks=tuple(deal.play.tricks),
        trick_numbers=tuple(each.number for each in deal.play.written),
        tricks_won=(0,) * deal.variant.teams if thrown_in else tricks_won,
        points=points.points,
        reason=score.reason if score and has_reason else None,
        adjustment=written.adjustment,
        scores=scores,
        ruling=renege_score,
        ended_by=_ended_by(deal),
        resigned=written.resigned.value if written.resigned else None,
        unproved=tuple(unproved_in(deal, points)),
        made=score.made if score and deal.contract and not deal.is_broken else None,
        date=date_in(written.remarks) or date_in(record.remarks),
        dealer_name=written.unseated.get("dealer") if dealer is None else names[dealer],
        maker_name=written.unseated.get("maker") if maker is None else names[maker],
        declared=tuple(each.text(names, teams) for each, _ in written.declared),
    )


def _ended_by(deal: Findings) -> tuple[str, int | None] | None:
    ruling: AnyRuling | None = deal.ending
    if deal.result.caught is not None and not deal.is_void:
        ruling = CaughtRenege(deal.result.caught)
    return (ruling.type, ruling.seat) if ruling else None


def _with_renege_score(deal: Findings, problem: Problem, score: Score | None) -> Problem:
    """A renege's message also says how the deal would be scored if the table ruled on it."""
    is_renege = problem.code in (Code.MUST_FOLLOW_SUIT, Code.HOUSE_RULE) and problem.trick
    if not is_renege or score is None or score.reneged_by is None:
        return problem
    whose = "the offender's" if problem.seat == score.reneged_by else "the first offender's"
    points = shares(deal.record.team_names, score.points)
    addition = f" The ruling is that {whose} side loses the deal: {points}."
    if deal.result.caught != score.reneged_by:
        how = deal.record.advice.renege.format(name=deal.names[score.reneged_by])
        addition += f" To apply it, {how}."
    return evolve(problem, message=problem.message + addition)


def _depth(deal: Findings) -> Depth:
    if deal.result.on_trust or (deal.is_broken and not deal.all_played):
        return Depth.RESULTS
    if deal.has_every_pile and not deal.preparation.moves_left_out and not deal.play.has_gaps:
        return Depth.HANDS
    return Depth.PLAYS if deal.play.written or deal.bidding.auction else Depth.RESULTS
