"""The running totals: what they should be, and what the table may have written down."""

from bideuchre.basics.words import by_team
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import ByTeam, Located, ParsedDeal, ParsedRecord, plus
from bideuchre.records.referee.deal_points import DealPoints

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
