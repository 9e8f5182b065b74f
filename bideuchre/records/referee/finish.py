"""The end of a written game: when it came, beside when the table's own totals say that it did."""

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, Problem
from bideuchre.records.notes import ByTeam, Notes, minus, plus
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.totals import Totals
from bideuchre.records.referee.worth import Worth
from bideuchre.rules.ending import Ending, after_resigning
from bideuchre.rules.outcome import Score, Standing
from bideuchre.rules.scoring import Scorer, ending_after
from bideuchre.variant.facts import team_of


class Finish:
    """A table that played on, or named a winner, because of a wrong sum has made no second slip."""

    def __init__(self, record: Notes, scorer: Scorer) -> None:
        self._record, self._scorer = record, scorer
        self.ending: Ending | None = None
        self.final_scores: ByTeam | None = None
        self._on_paper: Ending | None = None
        self._deals_played = record.deals[0].number - 1
        self._is_unknown = self._played_on = False

    def check_not_over(self, deal: Findings) -> None:
        if self.ending and self._on_paper and not self._played_on:
            self._played_on = True
            message = f"This deal is one too many: {self._verdict(())}."
            deal.report(Problem(Code.GAME_OVER, message), deal.notes.line)

    def after(self, deal: Findings, worth: Worth, totals: Totals, paper_before: ByTeam) -> None:
        if worth.score or worth.is_unknown or (deal.broken and not deal.is_void):
            self._deals_played += 1
            self._is_unknown = not (worth.score and totals.are_known)
        if worth.score and worth.points and not self._is_unknown:
            before = minus(totals.right, plus(worth.points, *(a.value for a in deal.notes.adjust)))
            self._end(
                self._judge(worth.score, before, totals.right),
                self._judge(worth.score, paper_before, totals.on_paper[0]),
                totals,
            )
        if deal.notes.resigned:
            self._resign(deal, totals, *deal.notes.resigned)
        if deal.notes.winner and not (self._is_unknown or self._played_on):
            self._check_winner(deal, totals, *deal.notes.winner)

    def _judge(self, score: Score, before: ByTeam, after: ByTeam) -> Ending | None:
        standing = Standing(
            scores=after, before=before, outcome=score, deals_played=self._deals_played
        )
        return ending_after(self._scorer, standing)

    def _end(self, ending: Ending | None, on_paper: Ending | None, totals: Totals) -> None:
        if ending and not self.ending:
            self.ending, self.final_scores = ending, totals.right
        self._on_paper = self._on_paper or on_paper

    def _resign(self, deal: Findings, totals: Totals, seat: int, line: int) -> None:
        if self.ending and self._on_paper and not self._played_on:
            deal.report(Problem(Code.GAME_OVER, f"Nobody can resign: {self._verdict(())}."), line)
        team, on_paper = team_of(deal.variant, seat), (totals.on_paper or [totals.right])[0]
        self._end(after_resigning(team, totals.right), after_resigning(team, on_paper), totals)

    def _check_winner(self, deal: Findings, totals: Totals, seat: int | None, line: int) -> None:
        team = None if seat is None else team_of(deal.variant, seat)
        if Ending(team) in (self.ending, self._on_paper):
            return
        wrong = "It was no draw" if team is None else f"{self._record.team_names[team]} did not win"
        message = f"{wrong}: {self._verdict(totals.right)}."
        winners = self.ending.winning_team if self.ending else None
        deal.report(
            Problem(Code.WRONG_WINNER, message, seat=seat, expected=winners, found=team), line
        )

    def _verdict(self, totals: ByTeam) -> str:
        if self.ending is None or self.final_scores is None:
            return f"at {by_team(totals)} the game is not over"
        team = self.ending.winning_team
        result = "the game was drawn" if team is None else f"{self._record.team_names[team]} won"
        return f"{result}, with the score at {by_team(self.final_scores)}"
