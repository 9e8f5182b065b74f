"""Parsing the rows of a score pad.

Some cells can be read in more than one way. They are kept aside here, and `readings` chooses.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from attrs import evolve

from bideuchre.basics.words import fold, quote
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.advice import FOR_A_PAD
from bideuchre.records.pads.cells import (
    is_comment,
    read_deal_number,
    read_score,
    read_shared_score,
    without_decimals,
)
from bideuchre.records.pads.columns import Columns, TeamColumn, read_columns
from bideuchre.records.pads.contracts import ContractReader
from bideuchre.records.pads.escaping import unescape_line, unescape_semicolons
from bideuchre.records.pads.readings import OpenCells, best_reading, is_open_pair
from bideuchre.records.pads.row_order import (
    in_order_of_play,
    is_closing_line,
    is_row_of_sums,
    take_game_column,
    without_unused_rows,
)
from bideuchre.records.pads.rows import Header, as_line, is_another_header, rows_below
from bideuchre.records.parsed import (
    UNSEATED_DEALER,
    Located,
    ParsedDeal,
    ParsedRecord,
    Remark,
    second_game,
)
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.lines import (
    REMARKS,
    remark_in,
)
from bideuchre.records.text.reader import parse_text
from bideuchre.records.text.values import FORGOTTEN
from bideuchre.variant.variant import Variant

# From this format on, we write a deal that has not begun, and do not mean it as an unused row.
_FORMAT_WITH_EMPTY_DEALS = 5


def read_pad(texts: Sequence[str], header: Header, variant: Variant | str | None) -> ParsedRecord:
    """Raises BidEuchreError if no row can be read at all."""
    above = [as_line(text, header.separator) for text in texts[: header.place]]
    has_escapes = any(re.fullmatch(r"format ?: ?[3-9]\W?", fold(line)) for line in above)
    record = parse_text(
        map(unescape_line, above) if has_escapes else above, variant, above_a_pad=True
    )
    first_dealer = record.deals.pop().dealer if record.deals and record.deals[-1].is_blank else None
    seats_are_known, record.advice, record.numbered = record.has_players, FOR_A_PAD, True
    rows = list(rows_below(texts, header))
    if has_escapes:
        header = header._replace(cells=list(map(unescape_semicolons, header.cells)))
        rows = [(number, list(map(unescape_semicolons, cells))) for number, cells in rows]
    try:
        columns = read_columns(header.cells, record, partial(_holds_scores, rows))
    except ParseError as error:
        raise ParseError(
            *record.problems, evolve(error.problems[0], line=header.place + 1)
        ) from None
    if game := take_game_column(rows, columns):
        record.remarks.append(Remark("note", f"Game {game}"))
    used = without_unused_rows(rows := in_order_of_play(rows, columns), columns)
    if record.version >= _FORMAT_WITH_EMPTY_DEALS and len(used) == len(rows) - 1:
        used = rows
    builder = RecordBuilder(record)
    pad = _Pad(builder, columns, len(header.cells), seats_are_known)
    with builder.until_too_many_problems():
        for number, cells in used:
            problems_before = len(record.problems)
            pad.read_row(number, cells)
            is_unreadable = len(record.problems) > problems_before
            if is_unreadable and record.deals[1:] and is_another_header(cells):
                raise second_game(number)
    if first_dealer and record.deals:
        record.deals[0].dealer = record.deals[0].dealer or first_dealer
    return best_reading(record, pad.open_cells, header.place + 1)


def _holds_scores(rows: list[tuple[int, list[str]]], place: int) -> bool:
    """Whether at least half of the column's filled cells have a number and no word."""
    cells = [cell for _, row in rows for cell in row[place : place + 1] if cell]
    return 2 * sum(re.search(r"[^\W\d]", cell) is None for cell in cells) >= len(cells)


class _Pad:
    """Reads a pad row by row."""

    def __init__(
        self, builder: RecordBuilder, columns: Columns, width: int, seats_are_known: bool
    ) -> None:
        self._record, self._columns, self._width = builder.record, columns, width
        self._builder, self._seats_are_known = builder, seats_are_known
        self._contracts = ContractReader(builder)
        self.open_cells = OpenCells({column.holds for column in columns.teams})

    def read_row(self, at: int, cells: list[str]) -> None:
        """Read a row: a comment, the final sums, a line such as "Winner:", or a deal."""
        kinds, deals = self._columns.kinds, self._record.deals
        label = self._columns.label(cells)
        is_in_a_text_column = self._columns.is_text(cells.index(next(filter(None, cells))))
        if is_comment(label) and not is_in_a_text_column:
            return
        if not is_in_a_text_column and (remark := remark_in(label)):
            rest = (cell.removeprefix("'") for cell in cells[cells.index(label) + 1 :])
            self._builder.remark(remark.keyword, " ".join((remark.text, *rest)))
            return
        if kinds.get(self._width - 1) in ("ruling", "note"):
            # Free text in the last column may have commas that were typed without quotes.
            cells[self._width - 1 :] = [", ".join(filter(None, cells[self._width - 1 :]))]
        cells = [cell.removeprefix("'") for cell in cells] + [""] * self._width
        row = defaultdict[str, str](str)
        row |= {kind: cells[place] for place, kind in kinds.items() if cells[place].strip("-–—")}
        if is_row_of_sums(label) and not self._builder.values.roster.is_name(label) and deals:
            self._read_scores(deals[-1], at, cells, as_sums=True)
        elif is_closing_line(label) and not is_in_a_text_column and deals:
            said = [part for cell in cells for part in cell.split(":", 1) if part]
            self._builder.enter_rulings(deals[-1], at, f"{said[0]}: {' '.join(said[1:])}")
        else:
            self._read_deal(at, row, cells)
        for place, kind in kinds.items():
            if kind in REMARKS and cells[place]:
                self._builder.remark(kind, cells[place])

    def _read_deal(self, at: int, row: dict[str, str], cells: list[str]) -> None:
        builder, deals = self._builder, self._record.deals
        headed = {*self._columns.kinds, *(column.place for column in self._columns.teams)}
        strays = [cell for place, cell in enumerate(cells) if cell and place not in headed]
        scores = [
            cells[column.place]
            for column in self._columns.teams
            if cells[column.place] not in ("", "0")
        ]
        if not (
            strays or scores or any(row[kind] for kind in row if kind not in (*REMARKS, "ruling"))
        ):
            # A row with only a ruling belongs to the deal above, unless it is a misdeal.
            if row["ruling"] and deals and fold(row["ruling"]) != "misdeal":
                self._builder.enter_rulings(deals[-1], at, row["ruling"])
            if fold(row["ruling"]) != "misdeal" and (deals or not row["ruling"]):
                return
        deal = builder.begin_deal(number := read_deal_number(row["deal"]), at)
        if row["deal"] and number is None:
            builder.report(at, f"{quote(row['deal'])} is not the number of a deal.")
            deal.unreadable.add("deal")
        if strays:
            how = "Give its column one, or put quotes round a cell that has a comma in it."
            message = f"{quote(strays[0])} is under no heading. {how}"
            builder.report_problem(
                at, Problem(Code.UNREADABLE, message, rule="cell_without_heading")
            )
            deal.unreadable.add("unknown")
            return
        if {row["maker"], row["team"], row["bid"]} - {""} == {FORGOTTEN}:
            deal.is_forgotten = True
            row |= {kind: "" for kind, cell in row.items() if cell == FORGOTTEN}
        if row["dealer"] and self._seats_are_known:
            builder.enter_cell(deal, at, "dealer", row["dealer"])
        elif row["dealer"]:
            builder.remark(UNSEATED_DEALER, row["dealer"])
        self._contracts.read(deal, at, row)
        if row["took"]:
            builder.enter_cell(deal, at, "took", without_decimals(row["took"]))
            if is_open_pair(self._record.variant, deal, row["took"]):
                self.open_cells.pairs[len(deals) - 1] = Located(row["took"], at)
        builder.enter_rulings(deal, at, row["ruling"])
        self._read_scores(deal, at, cells, as_sums=False)

    def _read_scores(self, deal: ParsedDeal, at: int, cells: list[str], *, as_sums: bool) -> None:
        def score_in(column: TeamColumn) -> int | None:
            if column.part is None:
                return read_score(cells[column.place])
            return read_shared_score(cells[column.place], column.part, self._record.variant.teams)

        by_team = sorted(self._columns.teams, key=lambda column: column.team)
        for holds in dict.fromkeys(column.holds for column in self._columns.teams):
            with self._builder.reading(deal, "total", at):
                scores = tuple(score_in(column) for column in by_team if column.holds == holds)
                if any(score is not None for score in scores):
                    key = len(self._record.deals) - 1, "sums" if as_sums else holds
                    self.open_cells.scores[key] = Located(scores, at)
