"""Writing a checked record as a score pad, which a spreadsheet can open and we can read back."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from textwrap import wrap

from attrs import evolve

from bideuchre.basics.words import capitalized, fold, printable
from bideuchre.moves.actions import as_called
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.pads.cells import escape_semicolons, escape_start
from bideuchre.records.pads.columns import kind_of_column
from bideuchre.records.parsed import ParsedDeal, ParsedRecord, Remark
from bideuchre.records.report import DealReport, RecordReport, rulings_in
from bideuchre.records.text.lines import FORMAT, LONGEST_LINE, REMARKS
from bideuchre.records.text.values import FORGOTTEN, means_thrown_in
from bideuchre.records.text.writer import rule_lines, ruling_line, within_limits, written_names
from bideuchre.variant.facts import team_of

# Notes go on in the next row after this many characters, so that no line is too long to read back.
_LONGEST_NOTE = LONGEST_LINE // 3
_SPECIAL_WORDS = ("true", "false", "total", "totals", "final", "sum", "winner")
_OPTIONAL_HEADINGS = {"Result", "Declared", *map(capitalized, REMARKS)} - {"Note"}


def write_pad(record: ParsedRecord, report: RecordReport) -> str:
    """The pad as CSV.

    Raises InvalidDeal if a deal before the last has no score, and ParseError if it is too large.
    """
    pad = _Pad(record)
    rows = (*pad.remarks(), ("Format:", FORMAT), *pad.rules(), *pad.deals(report))
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, row) for row in rows)
    text = within_limits(file.getvalue())
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to see UTF-8.


def _as_text(cell: object) -> object:
    return escape_start(escape_semicolons(printable(cell))) if isinstance(cell, str) else cell


class _Pad:
    def __init__(self, record: ParsedRecord) -> None:
        self._record = record
        self._names, self._teams = written_names(record, _could_be_misread)
        self._totals = [f"{team} total" for team in self._teams]
        self._headings = (
            *("Deal", "Dealer", "Bidder", "Bid", "Trump", "Tricks", "Result", "Declared"),
            *(*self._totals, "Ruling", *map(capitalized, REMARKS)),
        )

    def remarks(self) -> Iterator[Sequence[object]]:
        record = self._record
        yield from (("Note:", title) for title in record.title)
        yield from ((f"{capitalized(keyword)}:", text) for keyword, text in record.remarks)

    def rules(self) -> Iterator[Sequence[object]]:
        """The variant, the players and the starting totals."""
        record = self._record
        for line in rule_lines(record.variant):
            keyword, _, value = line.partition(" ")
            yield keyword, value
        yield "Players:", *self._names
        if record.teams:
            yield "Teams:", *self._teams
        if record.start_to_write:
            yield "Start:", *record.start

    def deals(self, report: RecordReport) -> Iterator[Sequence[object]]:
        """The header, and a row for each deal."""
        rows, more_remarks = [], []
        for written, deal in zip(self._record.deals, report.deals, strict=False):
            if deal.points is None and written is not self._record.deals[-1]:
                message = f"Deal {deal.number} has no score to put on a pad. Mend it first."
                raise InvalidDeal(Problem(Code.WRONG_SCORE, message, deal=deal.number))
            remarks, others = _remarks_in_cells(written)
            rows.append(self._row(written, deal) | remarks)
            more_remarks.append(others)
        unused = [each for each in _OPTIONAL_HEADINGS if not any(row.get(each) for row in rows)]
        headings = [heading for heading in self._headings if heading not in unused]
        yield headings
        for row, others in zip(rows, more_remarks, strict=True):
            yield [row.get(heading, "") for heading in headings]
            yield from others

    def _row(self, written: ParsedDeal, deal: DealReport) -> dict[str, object]:
        declared = (each.text(self._names, self._teams) for each, _ in written.declared)
        row = {
            "Deal": deal.number,
            "Dealer": "" if deal.dealer is None else self._names[deal.dealer],
            **self._result(written, deal),
            "Declared": "; ".join(declared),
            "Ruling": "; ".join(ruling_line(ruling, self._names) for ruling in rulings_in(deal)),
        }
        if deal.points or deal.adjustment:
            row |= zip(self._totals, deal.scores, strict=True)
        return row

    def _result(self, written: ParsedDeal, deal: DealReport) -> dict[str, object]:
        """The bidder, the bid, its trump, and the tricks or else what is known of them."""
        contract, tricks = deal.contract, deal.tricks_won
        if contract is None:
            return {"Bid": "pass" if deal.thrown_in else FORGOTTEN if written.is_forgotten else ""}
        variant, makers = self._record.variant, team_of(self._record.variant, contract.maker)
        bid = as_called(evolve(contract.bid, trump=None))
        if contract.special and not re.fullmatch(r"[0-9]* ?[^\W\d][\w ]*|[0-9]+", bid):
            bid = f"bid {bid}"
        # A spreadsheet would take 6-2 for a date.
        took: object = " to ".join(map(str, tricks or ()))
        if tricks and variant.teams == 2 and sum(tricks) == variant.hand_size:
            took = tricks[makers]
        result = ""
        if tricks is None and deal.made is not None:
            took = written.took.value[0] if written.took else ""
            result = ("made" if deal.made else "set") if written.made else ""
        maker = self._names[contract.maker] if deal.maker_is_known else self._teams[makers]
        trump = contract.trump or ""
        return {"Bidder": maker, "Bid": bid, "Trump": trump, "Tricks": took, "Result": result}


def _remarks_in_cells(deal: ParsedDeal) -> tuple[dict[str, str], list[Sequence[object]]]:
    """The cell of each kind of remark in the deal's row, and a row below it for each other."""
    notes = " ".join(text for keyword, text in deal.remarks if keyword == "note")
    remarks = [remark for remark in deal.remarks if remark.keyword != "note"]
    remarks += (Remark("note", part) for part in wrap(notes, _LONGEST_NOTE, break_on_hyphens=False))
    cells, rows = dict[str, str](), list[Sequence[object]]()
    for keyword, text in remarks:
        if (heading := capitalized(keyword)) in cells:
            rows.append((f"{heading}:", text))
        cells.setdefault(heading, text)
    return cells, rows


def _could_be_misread(name: str) -> bool:
    """Whether a name needs quotes in a pad.

    A spreadsheet could take it for a number, a date or a truth value, or our own parser could take
    it for a word such as "Total".
    """
    has_digit = any(map(str.isdigit, name)) and not re.fullmatch(r"(?:Player|Team) [0-9]", name)
    is_a_word = fold(name).split()[0] in _SPECIAL_WORDS
    return has_digit or is_a_word or means_thrown_in(name) or kind_of_column(name) is not None
