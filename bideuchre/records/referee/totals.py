"""The running totals: what they should be, beside what the table wrote down."""

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, Problem
from bideuchre.records.notes import ByTeam, Noted, Notes, plus
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.worth import Worth

_FEW, _MANY = 4, 256


class Totals:
    """A written total is wrong only if it follows neither from the truth nor from earlier ones."""

    def __init__(self, record: Notes) -> None:
        self.right = record.start
        # The totals that the table may be going by, its own first. Empty where they are lost.
        self.on_paper: list[ByTeam] = [] if record.start_is_lost else [record.start]
        # After points that no result gives, `right` leaves out a deal, and so can win nothing.
        self._lacks_a_deal = False

    @property
    def are_known(self) -> bool:
        return bool(self.on_paper) and not self._lacks_a_deal

    @property
    def starts(self) -> list[ByTeam]:
        return [*self.on_paper, self.right] if self.are_known else self.on_paper

    def add(self, deal: Findings, worth: Worth) -> None:
        notes, zero = deal.notes, (0,) * len(self.right)
        is_impossible = worth.is_unknown and bool(worth.excused)
        is_lost = "adjust" in notes.lost or (worth.is_unknown and not is_impossible)
        if is_lost:
            self.on_paper = []
        starts = self.starts[:1] if is_impossible else self.starts
        adjustment, right = notes.adjustment or zero, worth.points or zero
        claimed = notes.points.value if notes.points else right
        gains = dict.fromkeys((claimed, right, *worth.excused))
        sums = list(
            dict.fromkeys(plus(start, gain, adjustment) for start in starts for gain in gains)
        )
        self.right = plus(self.right, right, adjustment)
        self._lacks_a_deal |= is_impossible
        if notes.total is None:
            self.on_paper = sums[: _MANY if self._lacks_a_deal else _FEW]
        elif is_impossible:
            self.on_paper = [notes.total.value, *sums[:_MANY]]
        elif sums and notes.total.value not in sums:
            terms = [starts[0], claimed, *([adjustment] if notes.adjust else [])]
            _report(deal, notes.total, terms, is_unfinished=worth.points is None)
            self.on_paper = [notes.total.value, sums[0]]
        else:
            self._accept(
                notes.total.value, is_a_fresh_start=not sums or notes.total.value != sums[0]
            )
        if notes.sums and self.on_paper and notes.sums.value not in self.starts:
            _report(deal, notes.sums, self.on_paper[:1], is_unfinished=False)

    def _accept(self, total: ByTeam, is_a_fresh_start: bool) -> None:
        """A total that does not build on the doubtful one before it gives the totals back."""
        if is_a_fresh_start and not self.are_known:
            self.right, self._lacks_a_deal = total, False
        self.on_paper = [total]


def _report(deal: Findings, total: Noted[ByTeam], terms: list[ByTeam], is_unfinished: bool) -> None:
    right = plus(*terms)
    how = f": {' plus '.join(f'({by_team(term)})' for term in terms)}" if terms[1:] else ""
    message = f"The totals are {by_team(right)}, not {by_team(total.value)}{how}."
    if is_unfinished:
        message += " This deal is unfinished, so it adds nothing."
    deal.report(Problem(Code.WRONG_SCORE, message, expected=right, found=total.value), total.line)
