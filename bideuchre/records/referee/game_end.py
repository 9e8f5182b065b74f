"""The end of a written game: who won, and whether the table stopped at the right deal."""

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import ByTeam, Located, ParsedDeal, ParsedRecord, minus, plus
from bideuchre.records.referee.deal_points import DealPoints
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.totals import RunningTotals
from bideuchre.rules.ending import Ending, after_resigning
from bideuchre.rules.outcome import Score, Standing
from bideuchre.rules.scoring import Scorer, ending_after
from bideuchre.variant.facts import team_of


class GameEnd:
    """Judges the end of the game twice: by the right totals, and by the table's own.

    A table that played on, or named a winner, because of a wrong sum has made only the one mistake.
    So those are reported only if they are wrong by both sets of totals.

    Attributes:
        ending: How the game ended by the right totals. None while it goes on.
        final_scores: The right totals at that moment.
    """

    def __init__(self, record: ParsedRecord, scorer: Scorer) -> None:
        self._record, self._scorer = record, scorer
        self.ending: Ending | None = None
        self.final_scores: ByTeam | None = None
        self._ending_on_paper: Ending | None = None
        self._deals_played = record.deals[0].number - 1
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
        written, (score, points, *_) = deal.written, deal_points
        was_played = score or points or deal_points.is_unknown or deal.is_broken
        if was_played and not deal.is_void:
            self._deals_played += 1
            self._is_unknown = not (score and totals.are_known)
        if score and points and not self._is_unknown:
            before = minus(totals.right, plus(points, *(each for each, _ in written.adjust)))
            self._note_endings(
                self._ending_after(score, before, totals.right),
                self._ending_after(score, paper_before, totals.likeliest),
                totals,
            )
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

    def _ending_after(self, score: Score, before: ByTeam, after: ByTeam) -> Ending | None:
        standing = Standing(
            scores=after, before=before, outcome=score, deals_played=self._deals_played
        )
        return ending_after(self._scorer, standing)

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
