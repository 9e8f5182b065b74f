"""Writing a checked record as a score pad, which a spreadsheet can open and we can read back."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from bideuchre.basics.words import capitalized, fold, printable
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.pads.columns import kind_of_column
from bideuchre.records.pads.escaping import escape_semicolons, escape_start
from bideuchre.records.parsed import ParsedDeal, ParsedRecord
from bideuchre.records.report import DealReport, RecordReport, rulings_in
from bideuchre.records.text.lines import FORMAT
from bideuchre.records.text.values import means_thrown_in
from bideuchre.records.text.writer import rule_lines, ruling_line, written_names
from bideuchre.rules.actions import as_called
from bideuchre.variant.facts import team_of


def write_pad(record: ParsedRecord, report: RecordReport) -> str:
    """The pad as CSV. Raises InvalidDeal if a deal before the last has no score."""
    pad = _Pad(record)
    rows = (*pad.remarks(), ("Format:", FORMAT), *pad.rules(), *pad.deals(report))
    file = io.StringIO()
    csv.writer(file).writerows(map(_as_text, row) for row in rows)
    text = file.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to see UTF-8.


def _as_text(cell: object) -> object:
    return escape_start(escape_semicolons(printable(cell))) if isinstance(cell, str) else cell


class _Pad:
    def __init__(self, record: ParsedRecord) -> None:
        self._record = record
        self._names, self._teams = written_names(record, _could_be_misread)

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
        if any(record.start):
            yield "Start:", *record.start

    def deals(self, report: RecordReport) -> Iterator[Sequence[object]]:
        """The header, and a row for each deal."""
        record = self._record
        totals = (f"{team} total" for team in self._teams)
        declared = ["Declared"] if any(deal.declared for deal in record.deals) else []
        headings = ("Deal", "Dealer", "Bidder", "Bid", "Trump", "Tricks", *declared)
        yield *headings, *totals, "Ruling", "Note"
        for written, deal in zip(record.deals, report.deals, strict=False):
            if deal.points is None and written is not record.deals[-1]:
                message = f"Deal {deal.number} has no score to put on a pad. Mend it first."
                raise InvalidDeal(Problem(Code.WRONG_SCORE, message, deal=deal.number))
            dealer = "" if deal.dealer is None else self._names[deal.dealer]
            scores = deal.scores if deal.points or deal.adjustment else [""] * len(deal.scores)
            note = " ".join(text for _, text in written.remarks)
            yield (
                deal.number,
                dealer,
                *self._result(deal),
                *([self._declarations(written)] if declared else []),
                *scores,
                "; ".join(ruling_line(ruling, self._names) for ruling in rulings_in(deal)),
                note,
            )

    def _declarations(self, deal: ParsedDeal) -> str:
        texts = (each.text(self._names, self._teams) for each, _ in deal.declared)
        return "; ".join(texts)

    def _result(self, deal: DealReport) -> Sequence[object]:
        """The bidder, the bid, its trump and the tricks."""
        contract, tricks = deal.contract, deal.tricks_won
        if contract is None:
            return "", "pass" if deal.thrown_in else "", "", ""
        variant, makers = self._record.variant, team_of(self._record.variant, contract.maker)
        bid = as_called(evolve(contract.bid, trump=None))
        if contract.special and not re.fullmatch(r"[0-9]* ?[^\W\d][\w ]*|[0-9]+", bid):
            bid = f"bid {bid}"
        # A spreadsheet would take 6-2 for a date.
        took: object = " to ".join(map(str, tricks or ()))
        if tricks and variant.teams == 2 and sum(tricks) == variant.hand_size:
            took = tricks[makers]
        maker = self._names[contract.maker] if deal.maker_is_known else self._teams[makers]
        return maker, bid, contract.trump or "", took


def _could_be_misread(name: str) -> bool:
    """Whether a name needs quotes in a pad.

    A spreadsheet could take it for a number, a date or a truth value, or our own parser could take
    it for a word such as "Total".
    """
    has_digit = any(map(str.isdigit, name)) and not re.fullmatch(r"(?:Player|Team) [0-9]", name)
    is_a_word = fold(name).split()[0] in (
        "true",
        "false",
        "total",
        "totals",
        "final",
        "sum",
        "winner",
    )
    return has_digit or is_a_word or means_thrown_in(name) or kind_of_column(name) is not None
