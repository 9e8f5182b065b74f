"""`RecordBuilder`: parses the value of one keyword, and stores it in the record.

The lines of a text record, the cells of a score pad and the rulings in data all go through it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from attrs import evolve

from bideuchre.basics.words import capitalized, quote
from bideuchre.cards.card import parse_cards
from bideuchre.cards.trump import Trump
from bideuchre.dealing.dealt import Owner
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.parsed import MOST_PROBLEMS, Located, ParsedDeal, ParsedRecord, Remark
from bideuchre.records.text import lines
from bideuchre.records.text.values import FORGOTTEN, ValueParser, read_result

T = TypeVar("T")

_RULINGS = ("renege", "adjust", "claimed", "conceded", "settled", "misdeal", "resigned", "winner")


class _TooManyProblems(Exception):
    """Stops the reading of a record."""


class RecordBuilder:
    """Fills in a `ParsedRecord`. Each `at` is the number of the line that is being read."""

    def __init__(self, record: ParsedRecord) -> None:
        self.record, self.values = record, ValueParser(record)
        self._causes: set[object] = set()

    @contextmanager
    def until_too_many_problems(self) -> Iterator[None]:
        """Leave the block as soon as the record has more problems than will be reported."""
        try:
            yield
        except _TooManyProblems:
            self.record.is_cut_short = True
            for deal in self.record.deals[-1:]:
                deal.unreadable.add("unknown")

    def _count_problem(self, cause: object) -> None:
        self._causes.add(cause)
        if len(self._causes) >= MOST_PROBLEMS:
            raise _TooManyProblems

    def report(self, at: int, message: str) -> None:
        self.report_problem(at, Problem(Code.UNREADABLE, message))

    def report_problem(self, at: int, problem: Problem) -> None:
        deal = self.record.deals[-1].number if self.record.deals else None
        self.record.problems.append(evolve(problem, line=at, deal=deal))
        self._count_problem(self.record.cause_of(problem))

    @contextmanager
    def reading(self, deal: ParsedDeal, keyword: str, at: int) -> Iterator[None]:
        """Turn a ParseError in the block into a problem, and mark the keyword as unreadable."""
        try:
            yield
        except ParseError as error:
            deal.unreadable.add(keyword)
            self.report_problem(at, error.problems[0])

    def begin_deal(self, number: int | None, at: int) -> ParsedDeal:
        """Add a deal with this number, or with None the next number, and check the sequence."""
        deals = self.record.deals
        # The last number may have been mistyped, so this one may follow either from that number
        # or from the count of the deals.
        expected = [deals[-1].number + 1, deals[0].number + len(deals)] if deals else [1]
        if deals and (
            deals[-1].is_misdeal or (deals[-1].contract and not deals[-1].contract.value)
        ):
            expected.append(deals[-1].number)  # Many tables give the redeal the same number.
        deal = ParsedDeal(number or expected[0], at)
        deal.follows_gap = bool(deals) and number not in (None, *expected)
        deals.append(deal)
        if len(deals) > 1 and deals[-2].is_blank:  # The referee will report that.
            self._count_problem(object())
        if deal.follows_gap or number == 0:
            doubt = "Is a deal missing, or numbered twice?"
            if number == 1:
                doubt += " If another game begins here, move it: a file holds one game."
            self.report(at, f"This is deal {expected[0]} by the count, not deal {number}. {doubt}")
        return deal

    def remark(self, keyword: str, text: str) -> None:
        remarks = self.record.deals[-1].remarks if self.record.deals else self.record.remarks
        remarks.append(Remark(keyword, " ".join(text.split())))

    def enter(self, deal: ParsedDeal, line: lines.Line) -> None:
        assert line.keyword
        with self.reading(deal, line.keyword, line.number):
            self._enter(deal, line.keyword, line)

    def enter_cell(self, deal: ParsedDeal, at: int, keyword: str, text: str) -> None:
        self.enter(deal, lines.Line(at, capitalized(keyword), keyword, "", text, text, text))

    def enter_rulings(self, deal: ParsedDeal, at: int, text: str) -> None:
        """Enter rulings that are separated by semicolons, as in a pad's Ruling column."""
        for part in lines.split_outside_strings(text, ";"):
            if (line := lines.read_line(at, part)) is None:
                continue
            if line.keyword in _RULINGS:
                self.enter(deal, line)
            elif line.keyword in lines.REMARKS:
                self.remark(line.keyword, line.text.partition(":")[2])
            else:
                deal.unreadable.add(
                    (lines.near_miss(lines.first_word(line.head)[0]) or ("unknown",))[0]
                )
                how = 'Write one as "Renege: Bob", "Adjust: 0, -2" or "Misdeal".'
                self.report(at, f"{quote(line.as_typed)} is not a ruling. {how}")

    def _enter(self, deal: ParsedDeal, keyword: str, line: lines.Line) -> None:
        values = self.values

        def located(read: Callable[[str], T]) -> Located[T]:
            return Located(lines.parse_leniently(read, line.value or ""), line.number)

        if keyword in lines.HEADER_KEYWORDS:
            raise unreadable(
                f"{quote(line.head)} belongs above the first deal. A record is one game."
            )
        if keyword in ("hand", "kitty"):
            owner: Owner = "kitty"
            if keyword == "hand":
                owner = lines.parse_leniently(values.roster.seat, line.argument)
            # If a hand is given twice both are dropped, since nobody knows which is right.
            only_once(deal.piles.pop(owner, None), line)
            (cards, is_in_part), at = located(values.pile)
            deal.piles[owner] = Located(cards, at)
            deal.in_part |= {owner} if is_in_part else set()
        elif keyword == "bids":
            deal.bids += (Located(call, line.number) for call in located(values.calls).value)
        elif keyword == "trick":
            trick = located(partial(values.trick, line.argument))
            # After an unreadable trick the leader is unknown, so later tricks are not stored.
            if "trick" not in deal.unreadable:
                deal.trick.append(trick)
        elif keyword in ("discard", "give"):
            getattr(deal, keyword).append(located(parse_cards))
        elif keyword == "declared":
            deal.declared += (Located(each, line.number) for each in located(values.declared).value)
        elif keyword == "adjust":
            deal.adjust.append(located(values.by_team))
        elif keyword in ("renege", "declined"):
            getattr(deal, keyword).append(located(values.roster.seat))
        elif keyword == "result":
            only_once(deal.made, line)
            made, at = located(read_result)
            deal.made = None if made is None else Located(made, at)
        elif keyword == "contract" and line.value == FORGOTTEN:
            deal.is_forgotten = True
        elif keyword in ("claimed", "conceded", "settled", "misdeal"):
            only_once(deal.early_end, line, "how this deal ended")
            deal.early_end = located(partial(values.early_end, keyword))
            if keyword in ("claimed", "conceded"):
                _, deal.ended_by_team = located(values.roster.side).value
            if keyword == "misdeal" and line.value:
                self.remark("note", line.value)
        else:
            only_once(getattr(deal, keyword), line)
            readers: dict[str, Callable[[str], object]] = {
                "dealer": values.roster.seat,
                "resigned": values.side,
                "winner": values.winner,
                "contract": values.contract,
                "trump": Trump.parse,
                "took": values.tricks_taken,
            }
            setattr(deal, keyword, located(readers.get(keyword, values.by_team)))


def only_once(earlier: Located[object] | None, line: lines.Line, what: str = "") -> None:
    """Raise ParseError if an earlier line has already given what this one gives."""
    if earlier:
        what = what or f"{quote(line.head)} for this deal"
        if earlier.line == line.number:
            raise unreadable(f"This gives {what} twice.")
        raise unreadable(f"Line {earlier.line} gives {what} already.")
