"""The running score of a record: what it should be, beside what the table wrote down."""

from contextlib import suppress

from bideuchre.basics.problems import Code, InvalidDeal, Problem
from bideuchre.basics.words import by_team
from bideuchre.records.notes import ByTeam, Notes, minus, plus
from bideuchre.records.referee.findings import Findings
from bideuchre.rules.ending import Ending, after_resigning, verdict
from bideuchre.rules.outcome import Score, Standing
from bideuchre.rules.scoring import Scorer, ending_after
from bideuchre.variant.facts import team_of


class Ledger:
    """A claim is wrong only if it follows neither from the truth nor from earlier claims."""

    def __init__(self, record: Notes, scorer: type[Scorer]) -> None:
        self._variant, self._names, self._scorer = record.variant, record.names, scorer
        self._zero = (0,) * record.variant.teams
        self.totals = record.start
        self.final: ByTeam | None = None
        self.ending: Ending | None = None
        self._deals_played = record.deals[0].number - 1
        # The totals that the table may be going by, its own last. Empty where they are unknown.
        self._on_paper: list[ByTeam] = [] if record.start_is_lost else [record.start]
        self._ending_on_paper: Ending | None = None
        self._ending_unknown = self._played_on = False

    def check_not_over(self, deal: Findings) -> None:
        if None in (self.ending, self._ending_on_paper) or self._played_on:
            return
        self._played_on = True
        deal.report(
            Problem(Code.GAME_OVER, f"This deal is one too many: {self._verdict()}."),
            deal.notes.line,
        )

    def enter(self, deal: Findings) -> tuple[Score | None, ByTeam | None]:
        """The deal's score if it can be worked out, and the points that it counts for."""
        notes = deal.notes
        if notes.follows_gap:
            self._on_paper = []
        score = self.score(deal, deal.caught) if deal.tricks_won is not None else None
        points = score.points if score else self._zero if deal.is_void else None
        if points is None and deal.broken:
            score, points = self._salvage(deal)
        elif points is not None:
            self._check_points(deal, points)
        before, paper_before = self.totals, self._on_paper[-1] if self._on_paper else self.totals
        self._carry(deal, points)
        outcome = score or self._outcome_by_points(deal, points)
        if outcome and self._on_paper:
            self._judge_ending(outcome, before, paper_before, self._on_paper[-1])
        elif outcome or (deal.broken and not deal.is_void):
            self._deals_played += 1
            self._ending_unknown = True
        if notes.resigned:
            self._resign(deal, *notes.resigned)
        self._check_winner(deal)
        return score, points

    def score(self, deal: Findings, reneged_by: int | None) -> Score:
        assert deal.contract
        tricks = deal.tricks_counted if deal.tricks_won is None else deal.tricks_won
        return self._scorer(self._variant).score(deal.contract, tricks, reneged_by=reneged_by)

    def _salvage(self, deal: Findings) -> tuple[Score | None, ByTeam | None]:
        """A deal that cannot be followed counts as it claims to."""
        notes, score = deal.notes, None
        if deal.contract and notes.took:
            with suppress(InvalidDeal):
                caught = notes.renege[0].value if notes.renege else None
                scorer = self._scorer(self._variant)
                score = scorer.score(deal.contract, notes.took.value, reneged_by=caught)
        if notes.points:
            return score, notes.points.value
        if notes.total and self._on_paper:
            gain = minus(notes.total.value, self._on_paper[-1])
            return score, minus(gain, notes.adjustment or self._zero)
        return score, score.points if score else None

    def _outcome_by_points(self, deal: Findings, points: ByTeam | None) -> Score | None:
        """For judging the end of the game: makers who claim to gain points made their bid."""
        if not deal.contract or points is None or deal.is_void:
            return None
        makers, teams = team_of(self._variant, deal.contract.maker), self._variant.teams
        taker = makers if points[makers] > 0 else (makers + 1) % teams
        tricks = [self._variant.hand_size * (team == taker) for team in range(teams)]
        return self._scorer(self._variant).score(deal.contract, tricks)

    def _excusable_points(self, deal: Findings) -> set[ByTeam]:
        """The points that would follow from slips that are already reported."""
        if not deal.problems or deal.tricks_won is None:
            return set()
        scorer, took = self._scorer(self._variant), deal.notes.took
        excusable = {self._zero} if deal.notes.contract and not deal.notes.contract.value else set()
        for contract in filter(None, (deal.contract, deal.claimed_contract)):
            for tricks in (deal.tricks_won, *(took[:1] if took else ())):
                for seat in {
                    None,
                    deal.first_renege,
                    *(noted.value for noted in deal.notes.renege),
                }:
                    with suppress(InvalidDeal):
                        excusable.add(scorer.score(contract, tricks, reneged_by=seat).points)
        return excusable

    def _check_points(self, deal: Findings, points: ByTeam) -> None:
        claim = deal.notes.points
        if not claim or claim.value == points or claim.value in self._excusable_points(deal):
            return
        if deal.thrown_in and deal.problems:
            return
        why = "The deal did not count." if deal.is_void else self.score(deal, deal.caught).reason
        message = f"The points are {by_team(points)}, not {by_team(claim.value)}. {why}"
        deal.report(
            Problem(Code.WRONG_SCORE, message, expected=points, found=claim.value), claim.line
        )

    def _carry(self, deal: Findings, points: ByTeam | None) -> None:
        notes = deal.notes
        adjustment = notes.adjustment or self._zero
        starts = [self.totals, *self._on_paper] if self._on_paper else []
        if (points is None and deal.broken) or "adjust" in notes.lost:
            starts = []
        right = points or self._zero
        claimed = notes.points.value if notes.points else right
        gains = [*self._excusable_points(deal), right, claimed]
        sums = [plus(start, gain, adjustment) for start in starts for gain in gains]
        self.totals = plus(self.totals, right, adjustment)
        total = notes.total
        if total is None:
            self._on_paper = list(dict.fromkeys(reversed(sums)))[:4][::-1]
        elif not sums:  # The running totals were lost, and this line gives them back.
            self.totals, self._on_paper = total.value, [total.value]
        elif total.value in sums:
            self._on_paper = [total.value]
        else:
            terms = [starts[-1], claimed, *([adjustment] if notes.adjust else [])]
            message = (
                f"The totals are {by_team(sums[-1])}, not {by_team(total.value)}: "
                f"{' plus '.join(f'({by_team(term)})' for term in terms)}."
            )
            if points is None:
                message += " This deal is unfinished, so it adds nothing."
            problem = Problem(Code.WRONG_SCORE, message, expected=sums[-1], found=total.value)
            deal.report(problem, total.line)
            self._on_paper = [sums[-1], total.value]

    def _judge_ending(
        self, score: Score, before: ByTeam, paper_before: ByTeam, paper: ByTeam
    ) -> None:
        winner = self._winner_after(score, before, self.totals)
        if self._ending_on_paper is None:
            same = (before, self.totals) == (paper_before, paper)
            self._ending_on_paper = (
                winner if same else self._winner_after(score, paper_before, paper)
            )
        if self.ending is None and winner is not None:
            self.ending, self.final = winner, self.totals
        self._deals_played += 1
        self._ending_unknown = False

    def _winner_after(self, score: Score, before: ByTeam, after: ByTeam) -> Ending | None:
        played = self._deals_played + 1
        standing = Standing(scores=after, before=before, outcome=score, deals_played=played)
        return ending_after(self._scorer(self._variant), standing)

    def _resign(self, deal: Findings, seat: int, line: int) -> None:
        if self.ending and self._ending_on_paper:
            deal.report(Problem(Code.GAME_OVER, f"Nobody can resign: {self._verdict()}."), line)
        team = team_of(self._variant, seat)
        if not self.ending:
            self.ending, self.final = after_resigning(team, self.totals), self.totals
        self._ending_on_paper = after_resigning(team, (self._on_paper or [self.totals])[-1])

    def _check_winner(self, deal: Findings) -> None:
        claim = deal.notes.winner
        if not claim or self._ending_unknown or self._played_on:
            return
        seat = claim.value
        team = None if seat is None else team_of(self._variant, seat)
        if Ending(team) not in (self.ending, self._ending_on_paper):
            wrong = "The game was not drawn" if seat is None else f"{self._names[seat]} did not win"
            message, winners = (
                f"{wrong}: {self._verdict()}.",
                self.ending and self.ending.winning_team,
            )
            problem = Problem(Code.WRONG_WINNER, message, seat=seat, expected=winners, found=team)
            deal.report(problem, claim.line)

    def _verdict(self) -> str:
        if self.ending is None or self.final is None:
            return f"at {by_team(self.totals)} the game is not over"
        result = verdict(self._variant, self._names, self.ending)
        return f"{result}, with the score at {by_team(self.final)}"
