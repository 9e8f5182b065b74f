"""Going through a record deal by deal, and building the report, with all that is unproved."""

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile

from attrs import evolve

from bideuchre.basics.words import listed
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import PickUp, after_the_auction
from bideuchre.bidding.terms import exchange_of
from bideuchre.moves.actions import Phase
from bideuchre.moves.seats import shares
from bideuchre.problems import Code, Problem
from bideuchre.records import parsed
from bideuchre.records.referee.deal_points import DealPoints, DealScorer, wrong_result
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.interpretation import follow_deals
from bideuchre.records.referee.result import ClaimJudge
from bideuchre.records.referee.totals import GameEnd, RunningTotals
from bideuchre.records.report import DealReport, Depth, RecordReport
from bideuchre.rulings.kinds import AnyRuling, CaughtRenege, Claim
from bideuchre.scoring.outcome import Score, Totals
from bideuchre.scoring.scorer import Scorer
from bideuchre.variant.facts import rules_with
from bideuchre.variant.rule_data import name_of


def referee(
    record: parsed.ParsedRecord, keep_findings: list[Findings] | None = None
) -> RecordReport:
    """Check and score a record. The findings on each deal are appended to `keep_findings`."""
    blank = RecordReport(
        problems=record.as_reported(
            [*record.disputed_rules, *(record.problems or [parsed.no_deal(record.advice)])]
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
    judge, causes = _Judge(record), set[object]()
    problems, deals = [*record.disputed_rules, *record.problems], []
    for followed in follow_deals(record, judge.totals_before):
        deal, report = judge.score(followed)
        deals.append(report)
        problems += (_with_renege_score(deal, problem, report.ruling) for problem in deal.problems)
        if keep_findings is not None:
            keep_findings.append(deal)
        causes.update(map(record.cause_of, deal.problems))
        if len(causes) >= parsed.MOST_PROBLEMS:
            break
    end = judge.end
    return evolve(
        blank,
        problems=record.as_reported(problems),
        deals=tuple(deals),
        scores=end.final_scores or judge.totals.right,
        winning_team=end.ending.winning_team if end.ending else None,
        is_over=end.ending is not None,
    )


class _Judge:
    """Scores the deals in order, once they have been followed."""

    def __init__(self, record: parsed.ParsedRecord) -> None:
        scorer = Scorer(record.variant)
        self.totals, self.end = RunningTotals(record), GameEnd(record, scorer)
        self._scorer, self._claims = DealScorer(scorer), ClaimJudge()
        self._needs_totals, self._has_gap = record.variant.house_rules.need_totals, False
        self._date = parsed.first_remark(record.remarks, "date")

    def totals_before(self, written: parsed.ParsedDeal) -> tuple[Totals, ...]:
        # After a gap, nothing says how many deals have been scored.
        self._has_gap |= written.follows_gap
        if self._has_gap or not (self._needs_totals and self.totals.are_known):
            return ()
        scores = dict.fromkeys((self.totals.right, self.totals.likeliest))
        return tuple(Totals(each, self.end.deals_played) for each in scores)

    def score(self, deal: Findings) -> tuple[Findings, DealReport]:
        totals, end, written = self.totals, self.end, deal.written
        if written.follows_gap:
            totals.on_paper = []
        paper_before, final_scores = totals.likeliest, end.final_scores
        points = self._scorer.points_of(deal, totals.candidates)
        deal = self._claims.judge(evolve(deal, result=points.inferred or deal.result))
        deal = deal.with_problems(end.before_deal(written))
        # A deal after the end of the game counts for nothing, so its totals may stand still.
        stands_still = written.total is not None and written.total.value == final_scores
        deal = deal.with_problems(None if stands_still else points.problem)
        wrong_totals = totals.add(written, points)
        deal = deal.with_problems(
            wrong_result(deal, points), *([] if stands_still else wrong_totals)
        )
        deal = deal.with_problems(*end.after_deal(deal, points, totals, paper_before))
        report = _report_on(deal, points, totals.right, self._scorer.renege_score(deal), self._date)
        if end.is_in_doubt:
            doubt = "Nothing shows whether this deal ended the game."
            report = evolve(report, unproved=(*report.unproved, doubt))
        return deal, _after_the_end(report, final_scores) if final_scores else report


def _after_the_end(deal: DealReport, final_scores: parsed.ByTeam) -> DealReport:
    return evolve(
        deal,
        points=deal.points and (0,) * len(final_scores),
        reason=deal.reason and "The game was over, so the deal does not count.",
        scores=final_scores,
    )


def _report_on(
    deal: Findings,
    points: DealPoints,
    scores: parsed.ByTeam,
    renege_score: Score | None,
    date_of_game: str | None,
) -> DealReport:
    written, score, tricks_won = deal.written, points.score, deal.result.tricks_won
    has_reason = score and score.points == points.points and (tricks_won or deal.took)
    piles, thrown_in = deal.piles, deal.bidding.thrown_in
    record, names, dealer = deal.record, deal.names, deal.dealer
    teams = record.team_names if written.declared else ()
    maker = deal.contract.maker if deal.contract and deal.maker_is_known else None
    remark = partial(parsed.first_remark, written.remarks)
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
        made=points.made if deal.contract and not deal.is_broken else None,
        date=remark("date") or date_of_game,
        dealer_name=remark(parsed.UNSEATED_DEALER) if dealer is None else names[dealer],
        maker_name=remark(parsed.UNSEATED_BIDDER) if maker is None else names[maker],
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
    if deal.result.on_trust or deal.is_forgotten or (deal.is_broken and not deal.all_played):
        return Depth.RESULTS
    if deal.has_every_pile and not deal.preparation.moves_left_out and not deal.play.has_gaps:
        return Depth.HANDS
    return Depth.PLAYS if deal.play.written or deal.bidding.auction else Depth.RESULTS


def unproved_in(deal: Findings, points: DealPoints) -> Iterator[str]:
    """A sentence for each such thing."""
    if parsed.first_remark(deal.written.remarks, parsed.UNSEATED_DEALER):
        yield 'The dealer was not checked, because no "Players:" line gives the seats.'
    if deal.is_excused:
        yield "The deal has a mistake, which is taken to be the reason for the misdeal."
    if deal.is_broken or deal.written.is_misdeal:
        return
    if deal.is_forgotten:
        yield "Nothing says what was bid, so the score is taken as it is written."
        return
    yield from _of_the_auction(deal)
    if rules := _table_rules_not_asked(deal, points):
        yield (
            f"The deal was not fully judged by the house rule {rules}, which needs the totals "
            "before it, every hand and every action."
        )
    if deal.is_void:
        return
    yield from _of_the_preparation(deal)
    yield from _of_the_play(deal)
    yield from _of_the_result(deal, points)


def _of_the_auction(deal: Findings) -> Iterator[str]:
    """What only the bids could show, in a deal that gives just its contract."""
    if deal.bidding.auction or not deal.written.contract:
        return
    if rules := _rules_with(deal, "legal_calls"):
        yield f"The auction was not judged by the house rule {rules}, which needs the bids."
    rung = deal.contract and ladder_of(deal.variant).rung_of(deal.contract.bid)
    if rung and rung.special and rung.special.over_previous:
        yield f"Nothing shows that {rung.name} was called over the special bid before it."
    if rung and rung.for_stuck_dealer and (deal.dealer is None or not deal.maker_is_known):
        yield f"Nothing shows that it was the dealer who bid {rung.name}, as only the dealer may."


def _table_rules_not_asked(deal: Findings, points: DealPoints) -> str:
    """The rules with `legal_actions` for a phase that the deal reached, but its replay did not."""
    by_phase = deal.variant.house_rules.by_phase
    has_no_more_play = deal.all_played or deal.is_void or deal.is_undefended
    was_stopped = deal.ending or deal.written.renege
    is_play_left_out = points.points is not None and not (has_no_more_play or was_stopped)
    has_begun = deal.bidding.auction or deal.contract or deal.is_void
    if not (by_phase and has_begun) or (deal.is_asked_throughout and not is_play_left_out):
        return ""
    phases = dropwhile(lambda phase: phase is not deal.asked_until, _phases_of(deal))
    rules = (rule for phase in phases for rule in by_phase.get(phase, ()))
    return listed(dict.fromkeys(name_of(type(rule)) for rule in rules))


def _phases_of(deal: Findings) -> Iterator[Phase]:
    yield Phase.AUCTION
    if contract := deal.contract:
        steps = after_the_auction(deal.variant, contract).steps_to_the_end()
        yield from (step.phase for step in steps if not isinstance(step, PickUp))
        if exchange_of(contract):  # A declaration may have added it.
            yield from (Phase.DISCARD, Phase.GIVE)
        if not deal.is_undefended:
            yield Phase.PLAY


def _of_the_preparation(deal: Findings) -> Iterator[str]:
    if deal.preparation.offers_assumed:
        yield "Whether the declarations were on offer depends on the trump or the maker's seat."
    stated = deal.written.contract and deal.written.contract.value
    played = deal.contract and deal.contract.trump
    if stated and stated.is_final and stated.bid.trump not in (None, played):
        yield (
            f"The contract is marked as final in {stated.bid.trump}, but the maker then named "
            f"{played}. It is taken to be the auction's contract."
        )


def _of_the_play(deal: Findings) -> Iterator[str]:
    names, play = deal.names, deal.play
    for seat in sorted(deal.log.unchecked_seats):
        yield f'The "legal" cards of {names[seat]} were not checked, because that hand is unknown.'
    if play.written and play.written[0].number == 1 and not deal.first_leader_is_known:
        yield "The first lead was not checked, because nothing shows whose lead it was."
    for seat in sorted({seat for _, seat in play.unproved} - {deal.result.caught}):
        numbers = [number for number, other in play.unproved if other == seat]
        where = f"{'tricks' if len(numbers) > 1 else 'trick'} {listed(numbers)}"
        yield f"{names[seat]} did not follow suit in {where}. Nothing shows if that was a renege."
    if play.house_rules_unjudged:
        rules = _rules_with(deal, "legal_cards")
        yield f"Some cards were not judged by the house rule {rules}, which needs the whole hand."


def _of_the_result(deal: Findings, points: DealPoints) -> Iterator[str]:
    names, written, caught = deal.names, deal.written, deal.result.caught
    if caught is not None and all(problem.seat != caught for problem in deal.play.reneges):
        yield f"That {names[caught]} reneged is taken on the table's word."
    if caught is not None and not (written.trick or written.took or deal.result.on_trust):
        how = deal.record.advice.tricks
        yield f"The makers' and the defenders' tricks are missing. Give them {how}."
    if isinstance(deal.ending, Claim) and not deal.result.is_claim_judged:
        yield f"That {names[deal.ending.seat]}'s claim held is taken on the table's word."
    if points.unchecked:
        yield f"The points were not checked, because {points.unchecked}."
    if points.points is None and not (points.is_unknown or written.resigned):
        yield "The deal is unfinished, so it has no result to check."


def _rules_with(deal: Findings, hook: str) -> str:
    return listed(name_of(type(rule)) for rule in rules_with(deal.variant, hook))
