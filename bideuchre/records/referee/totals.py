"""The running totals of a written game and its end: as they should be, and as they were written."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import ByTeam, Located, ParsedDeal, ParsedRecord, minus, plus
from bideuchre.records.referee.deal_points import DealPoints
from bideuchre.records.referee.findings import Findings
from bideuchre.scoring.outcome import Outcome, Standing
from bideuchre.scoring.scorer import Ending, Scorer, after_resigning, ending_after
from bideuchre.variant.facts import rules_with, team_of

# How many candidate totals are carried from one deal to the next. The larger limit is for after a
# deal whose written points were impossible, when any of its real results may be the one meant.
_FEW_CANDIDATES, _MANY_CANDIDATES = 4, 256


class RunningTotals:
    """Checks each written total, and reports a wrong sum only on the line where it was made.

    After a mistake the table may carry the wrong total on, or may go back to the right one. So
    several candidate totals are kept, and a written total is wrong only if it follows from none.

    Attributes:
        right: The totals with all the arithmetic right.
        on_paper: The totals that the table may be going by, the likeliest first. Empty if they are
            unknown, as after a gap in the record.
    """

    def __init__(self, record: ParsedRecord) -> None:
        self.right = record.start
        is_unknown = record.start_is_unreadable or (record.needs_start and not record.has_start)
        self.on_paper: list[ByTeam] = [] if is_unknown else [record.start]
        # Set after a deal whose points were impossible. `right` leaves that deal out.
        self._lacks_a_deal = False

    @property
    def are_known(self) -> bool:
        """Whether `right` can be relied on, for example to decide that the game is won."""
        return bool(self.on_paper) and not self._lacks_a_deal

    @property
    def candidates(self) -> list[ByTeam]:
        """All the totals that the next deal may be added to, the likeliest first."""
        return [*self.on_paper, self.right] if self.are_known else self.on_paper

    @property
    def likeliest(self) -> ByTeam:
        return self.on_paper[0] if self.on_paper else self.right

    def add(self, written: ParsedDeal, deal_points: DealPoints) -> list[Problem]:
        """Add one deal, and return what is wrong with its written totals."""
        zero, problems = (0,) * len(self.right), []
        is_impossible = deal_points.is_unknown and bool(deal_points.excused)
        if "adjust" in written.unreadable or (deal_points.is_unknown and not is_impossible):
            self.on_paper = []
        starts = self.candidates[:1] if is_impossible else self.candidates
        adjustment, right = written.adjustment or zero, deal_points.points or zero
        claimed = written.points.value if written.points else right
        gains = dict.fromkeys((claimed, right, *deal_points.excused))
        sums = list(
            dict.fromkeys(plus(start, gain, adjustment) for start in starts for gain in gains)
        )
        self.right = plus(self.right, right, adjustment)
        self._lacks_a_deal |= is_impossible
        if written.total is None:
            self.on_paper = sums[: _MANY_CANDIDATES if self._lacks_a_deal else _FEW_CANDIDATES]
        elif is_impossible:
            self.on_paper = [written.total.value, *sums[:_MANY_CANDIDATES]]
        elif sums and written.total.value not in sums:
            terms = [starts[0], claimed, *([adjustment] if written.adjust else [])]
            is_unfinished = deal_points.points is None
            problems.append(_wrong_total(written.total, terms, is_unfinished=is_unfinished))
            self.on_paper = [written.total.value, sums[0]]
        else:
            self._accept(written.total.value, sums)
        if written.sums and self.on_paper and written.sums.value not in self.candidates:
            problems.append(_wrong_total(written.sums, self.on_paper[:1], is_unfinished=False))
        return problems

    def _accept(self, total: ByTeam, sums: list[ByTeam]) -> None:
        """Go on from a written total that is not wrong.

        If the right totals were unknown, this one becomes them. The exception is a total that only
        carries on from an earlier doubtful one, since it is no more trustworthy than that was.
        """
        carries_on = bool(sums) and total == sums[0]
        if not self.are_known and not carries_on:
            self.right, self._lacks_a_deal = total, False
        self.on_paper = [total]


def _wrong_total(total: Located[ByTeam], terms: list[ByTeam], *, is_unfinished: bool) -> Problem:
    right = plus(*terms)
    how = f": {' plus '.join(f'({by_team(term)})' for term in terms)}" if len(terms) > 1 else ""
    message = f"The totals are {by_team(right)}, not {by_team(total.value)}{how}."
    if is_unfinished:
        message += " This deal is unfinished, so it adds nothing."
    return Problem(Code.WRONG_SCORE, message, expected=right, found=total.value, line=total.line)


class _ScoredDeal(NamedTuple):
    points: DealPoints
    before: ByTeam  # The right totals before it.
    paper_before: ByTeam


class GameEnd:
    """Judges the end of the game twice: by the right totals, and by the table's own.

    A table that played on, or named a winner, because of a wrong sum has made only the one mistake.
    So those are reported only if they are wrong by both sets of totals.

    Attributes:
        ending: How the game ended by the right totals. None while it goes on.
        final_scores: The right totals at that moment.
        is_in_doubt: Whether the latest deal ended the game depends on what the record leaves out.
    """

    def __init__(self, record: ParsedRecord, scorer: Scorer) -> None:
        self._record, self._scorer = record, scorer
        self.ending: Ending | None = None
        self.final_scores: ByTeam | None = None
        self.is_in_doubt = False
        self._last_scored: _ScoredDeal | None = None
        self._ending_on_paper: Ending | None = None
        self.deals_played = record.deals[0].number - 1
        self._is_unknown = False  # The last scored deal, or the totals before it, are unknown.
        self._has_played_on = False  # A deal after the end has been reported. One is enough.

    def before_deal(self, written: ParsedDeal) -> Problem | None:
        if not self._is_surely_over:
            return None
        self._has_played_on = True
        message = f"This deal is one too many: {self._state_of_game(())}. A record is one game."
        return Problem(Code.GAME_OVER, message, line=written.line)

    def after_deal(
        self, deal: Findings, deal_points: DealPoints, totals: RunningTotals, paper_before: ByTeam
    ) -> list[Problem | None]:
        """Judge the end after a deal. `paper_before` is the table's own totals before it."""
        written, points = deal.written, deal_points.points
        was_played = (points or deal_points.is_unknown or deal.is_broken) and not deal.is_void
        if was_played:
            self.deals_played += 1
            self._is_unknown, self._last_scored = True, None
            if points and deal_points.outcomes and totals.are_known:
                before = minus(totals.right, plus(points, *(each for each, _ in written.adjust)))
                self._last_scored = _ScoredDeal(deal_points, before, paper_before)
        self.is_in_doubt = False
        # An adjustment in a deal that does not count is judged as if it followed the last that did.
        if self._last_scored and (was_played or written.adjust) and totals.are_known:
            self._judge(self._last_scored, totals)
        problems = []
        if written.resigned:
            problems.append(self._resign(written.resigned, totals))
        if written.winner and not (self._is_unknown or self._has_played_on):
            problems.append(self._winner_problem(written.winner, totals))
        return problems

    @property
    def _is_surely_over(self) -> bool:
        """Whether the game is over by both sets of totals, with no extra deal reported yet."""
        return bool(self.ending and self._ending_on_paper and not self._has_played_on)

    def _judge(self, deal: _ScoredDeal, totals: RunningTotals) -> None:
        endings = self._endings_after(deal.points, deal.before, totals.right)
        on_paper = self._endings_after(deal.points, deal.paper_before, totals.likeliest)
        self._is_unknown = len(endings) != 1
        self.is_in_doubt = self._is_unknown and not self.ending
        if not self._is_unknown:
            self._note_endings(
                endings.pop(), on_paper.pop() if len(on_paper) == 1 else None, totals
            )

    def _endings_after(self, deal: DealPoints, before: ByTeam, after: ByTeam) -> set[Ending | None]:
        """The ending after each way in which the deal may have gone. Empty if those are unknown."""
        outcomes: Iterable[Outcome] = deal.outcomes
        if not rules_with(self._record.variant, "winning_team"):
            # The fields ask only who made the bid and whether it was made, so one of each will do.
            outcomes = {(each.makers, each.made): each for each in outcomes}.values()
        elif deal.has_stand_ins:
            return set()
        standing = partial(Standing, scores=after, before=before, deals_played=self.deals_played)
        return {ending_after(self._scorer, standing(outcome=each)) for each in outcomes}

    def _note_endings(
        self, ending: Ending | None, on_paper: Ending | None, totals: RunningTotals
    ) -> None:
        """Keep the first ending by the right totals, and the first by the table's totals."""
        if ending and not self.ending:
            self.ending, self.final_scores = ending, totals.right
        self._ending_on_paper = self._ending_on_paper or on_paper

    def _resign(self, resigned: Located[int], totals: RunningTotals) -> Problem | None:
        problem, team = None, team_of(self._record.variant, resigned.value)
        if self._is_surely_over:
            message = f"Nobody can resign: {self._state_of_game(())}."
            problem = Problem(Code.GAME_OVER, message, line=resigned.line)
        on_paper = after_resigning(team, totals.likeliest)
        self._note_endings(after_resigning(team, totals.right), on_paper, totals)
        return problem

    def _winner_problem(self, winner: Located[int | None], totals: RunningTotals) -> Problem | None:
        seat, line = winner
        team = None if seat is None else team_of(self._record.variant, seat)
        if Ending(team) in (self.ending, self._ending_on_paper):
            return None
        wrong = "It was no draw" if team is None else f"{self._record.team_names[team]} did not win"
        message = f"{wrong}: {self._state_of_game(totals.right)}."
        right = self.ending.winning_team if self.ending else None
        return Problem(Code.WRONG_WINNER, message, seat=seat, expected=right, found=team, line=line)

    def _state_of_game(self, totals: ByTeam) -> str:
        if self.ending is None or self.final_scores is None:
            return f"at {by_team(totals)} the game is not over"
        team = self.ending.winning_team
        result = "the game was drawn" if team is None else f"{self._record.team_names[team]} won"
        return f"{result}, with the score at {by_team(self.final_scores)}"
