"""Parsing the rows of a score pad.

A team's column may hold running totals or each deal's points. A pair of tricks such as "6-2" may be
in the order of the teams, or have the makers first. Each choice is made once for the whole pad, as
the reading in which the referee finds the fewest problems. If nothing decides, that is a problem.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from attrs import Factory, define, evolve

from bideuchre.basics.words import by_team, fold, listed, quote
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.pads.cells import (
    is_comment,
    read_deal_number,
    read_score,
    read_shared_score,
    unescape_line,
    unescape_semicolons,
    without_decimals,
)
from bideuchre.records.pads.columns import Columns, TeamColumn, read_columns
from bideuchre.records.pads.contracts import ContractReader
from bideuchre.records.pads.rows import (
    Header,
    as_line,
    in_order_of_play,
    is_another_header,
    is_closing_line,
    is_row_of_sums,
    rows_below,
    take_game_column,
    without_unused_rows,
)
from bideuchre.records.parsed import (
    FOR_A_PAD,
    UNSEATED_DEALER,
    Located,
    ParsedDeal,
    ParsedRecord,
    Remark,
    minus,
    second_game,
)
from bideuchre.records.referee.referee import referee
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.lines import REMARKS, remark_in
from bideuchre.records.text.reader import parse_text
from bideuchre.records.text.values import FORGOTTEN
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

# From this format on, we write a deal that has not begun, and do not mean it as an unused row.
_FORMAT_WITH_EMPTY_DEALS = 5
_Scores: TypeAlias = tuple[int | None, ...]  # None for a cell that is empty.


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
        of_teams = (cells[column.place] for column in self._columns.teams)
        scores = [cell for cell in of_teams if cell not in ("", "0")]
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


@define
class OpenCells:
    """The cells whose meaning is not known yet. A deal is given by its index.

    Attributes:
        holds: What the headings say that the teams' columns hold: "totals", "points" or None.
        scores: By the deal, and by what the columns hold or else "sums".
        pairs: The Tricks cells that mean something else if the makers come first.
    """

    holds: set[str | None]
    scores: dict[tuple[int, str | None], Located[_Scores]] = Factory(dict)
    pairs: dict[int, Located[str]] = Factory(dict)


def is_open_pair(variant: Variant, deal: ParsedDeal, cell: str) -> bool:
    """Whether the deal's tricks are two bare numbers whose order matters.

    A pair that is short of a whole deal, as after a renege, is always in the order of the teams.
    """
    tricks, contract = deal.took.value if deal.took else (), deal.contract and deal.contract.value
    is_bare = re.match(r"\+?[0-9]+ ?(?:\W|t)", fold(cell)) is not None
    is_a_whole_deal = len(set(tricks)) == variant.teams == 2 and sum(tricks) == variant.hand_size
    return bool(is_bare and is_a_whole_deal and contract and team_of(variant, contract.maker))


def best_reading(record: ParsedRecord, cells: OpenCells, header_row: int) -> ParsedRecord:
    """The record with the open cells filled in. Raises ParseError if its columns are ambiguous."""
    if cells.pairs:
        record = _with_pairs_decided(record, cells)
    return _best_fit(_with_scores_each_way(record, cells), header_row)


def _with_pairs_decided(record: ParsedRecord, cells: OpenCells) -> ParsedRecord:
    def mistakes(reading: ParsedRecord) -> int:
        # That a game would have ended sooner does not show how its tricks were written.
        reports = map(referee, _with_scores_each_way(reading, cells))
        return min(sum(p.code is not Code.GAME_OVER for p in each.problems) for each in reports)

    swapped = evolve(record, deals=record.deals.copy())
    for place in cells.pairs:
        took = record.deals[place].took
        assert took
        swapped.deals[place] = evolve(
            record.deals[place], took=Located(took.value[::-1], took.line)
        )
    if lead := mistakes(swapped) - mistakes(record):
        return record if lead > 0 else swapped
    for place, (cell, line) in cells.pairs.items():
        deal, first_team = record.deals[place], record.team_names[0]
        assert deal.took
        either = listed(deal.took.value, "or")
        message = (
            f"{quote(cell)} could have the makers first, or {first_team} first, and the pad as "
            f"a whole does not show which. Write only the makers' tricks: {either}."
        )
        record.problems.append(
            Problem(Code.UNREADABLE, message, line=line, deal=deal.number, rule="order_of_tricks")
        )
        deal.took = None
        deal.unreadable.add("took")
    return record


def _with_scores_each_way(record: ParsedRecord, cells: OpenCells) -> list[ParsedRecord]:
    if None not in cells.holds:
        said = "totals" if "totals" in cells.holds else next(iter(cells.holds), None)
        return [_with_scores(record, cells, said)]
    readings = [_with_scores(record, cells, "totals"), _with_scores(record, cells, "points")]
    if any(deal.adjust for deal in record.deals):
        readings.append(_with_scores(record, cells, "points", net=True))
    return readings


def _with_scores(
    record: ParsedRecord, cells: OpenCells, columns: str | None, *, net: bool = False
) -> ParsedRecord:
    """The record if the columns hold "totals" or "points".

    With `net`, the points of a deal are taken to include its adjustment already.
    """
    deals, totals, zero = [], record.start, (0,) * record.variant.teams
    for place, written in enumerate(record.deals):
        deals.append(deal := evolve(written))
        for holds in ("points", "totals", "sums"):
            scores = cells.scores.get((place, None if holds == columns else holds))
            if not (scores := scores or cells.scores.get((place, holds))):
                continue
            # An empty cell beside a filled one means that nothing changed.
            filled = zip(scores.value, zero if holds == "points" else totals, strict=True)
            numbers = tuple(old if new is None else new for new, old in filled)
            if holds == "points":
                adjustment = deal.adjustment if net else None
                deal.points = Located(minus(numbers, adjustment or zero), scores.line)
            elif deal.total is None:
                deal.total, totals = Located(numbers, scores.line), numbers
            elif numbers != totals:
                deal.sums = Located(numbers, scores.line)
    return evolve(record, deals=deals, problems=record.problems.copy(), columns=columns)


def _best_fit(candidates: list[ParsedRecord], header_row: int) -> ParsedRecord:
    """Choose whether a pad's team columns hold totals or points: whichever has fewer problems."""
    if len(candidates) == 1:
        return candidates[0]
    reports = [(referee(record), record) for record in candidates]
    fewest = min(len(report.problems) for report, _ in reports)
    (report, record), *rivals = (each for each in reports if len(each[0].problems) == fewest)
    is_readable = not (record.problems or record.is_cut_short)
    # A mistake that both readings have may be what hides the answer, so it is reported instead.
    rivals = [each for each in rivals if not report.problems or each[0].problems != report.problems]
    if is_readable and (others := {rival.scores for rival, _ in rivals} - {report.scores}):
        team = record.team_names[0]
        message = (
            "The teams' columns fit running totals as well as each deal's points, and the score "
            f"would be {by_team(report.scores)} or {by_team(others.pop())}. Say which in their "
            f"headings, as in {quote(f'{team} total')} or {quote(f'{team} points')}."
        )
        raise ParseError(Problem(Code.UNREADABLE, message, line=header_row))
    return record
