"""Parsing the rows of a score pad.

A team's column may hold running totals or each deal's points, and its heading need not say which.
So the result is a candidate record for each possibility, and the caller picks the one that fits.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from attrs import evolve

from bideuchre.basics.words import capitalized, fold, quote
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.advice import FOR_A_PAD
from bideuchre.records.pads.cells import (
    is_comment,
    read_deal_number,
    read_result,
    read_score,
    without_decimals,
)
from bideuchre.records.pads.columns import Columns, read_columns
from bideuchre.records.pads.escaping import unescape_line, unescape_semicolons
from bideuchre.records.pads.row_order import (
    in_order_of_play,
    is_row_of_sums,
    take_game_column,
    without_unused_rows,
)
from bideuchre.records.pads.rows import Header, as_line, is_another_header, rows_below
from bideuchre.records.parsed import (
    Located,
    ParsedContract,
    ParsedDeal,
    ParsedRecord,
    Remark,
    minus,
    second_game,
)
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.lines import (
    REMARKS,
    Line,
    parse_leniently,
    parses_as,
)
from bideuchre.records.text.reader import parse_text
from bideuchre.records.text.values import means_thrown_in
from bideuchre.records.text.writer import quoted
from bideuchre.rules.action_reading import find_call, how_to_call
from bideuchre.rules.actions import Bid
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

_Scores = tuple[int | None, ...]  # None for a cell that is empty.


def read_pad(
    texts: Sequence[str], header: Header, variant: Variant | str | None
) -> list[ParsedRecord]:
    """The candidate records. Raises BidEuchreError if no row can be read at all."""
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
    builder = RecordBuilder(record)
    pad = _Pad(builder, columns, len(header.cells), seats_are_known)
    with builder.until_too_many_problems():
        for number, cells in without_unused_rows(in_order_of_play(rows, columns), columns):
            problems_before = len(record.problems)
            pad.read_row(number, cells)
            is_unreadable = len(record.problems) > problems_before
            if is_unreadable and record.deals[1:] and is_another_header(cells):
                raise second_game(number)
    if first_dealer and record.deals:
        record.deals[0].dealer = record.deals[0].dealer or first_dealer
    return pad.candidates()


def _holds_scores(rows: list[tuple[int, list[str]]], place: int) -> bool:
    """Whether at least half of the column's filled cells have a number and no word."""
    cells = [cell for _, row in rows for cell in row[place : place + 1] if cell]
    return 2 * sum(re.search(r"[^\W\d]", cell) is None for cell in cells) >= len(cells)


class _Pad:
    """Reads a pad row by row. The scores are kept aside until `candidates` interprets them."""

    def __init__(
        self, builder: RecordBuilder, columns: Columns, width: int, seats_are_known: bool
    ) -> None:
        self._record, self._columns, self._width = builder.record, columns, width
        self._builder, self._seats_are_known = builder, seats_are_known
        self._teams_of_bidders: dict[str, int] = {}
        # The key is the deal's place from 1, and "totals", "points", "sums" or None for unknown.
        self._scores: dict[tuple[int, str | None], Located[_Scores]] = {}

    def read_row(self, at: int, cells: list[str]) -> None:
        """Read a row: a comment, the final sums, a line such as "Winner:", or a deal."""
        kinds, deals = self._columns.kinds, self._record.deals
        place, first = next((place, cell) for place, cell in enumerate(cells) if cell)
        if kinds.get(self._width - 1) in ("ruling", "note"):
            # Free text in the last column may have commas that were typed without quotes.
            cells[self._width - 1 :] = [", ".join(filter(None, cells[self._width - 1 :]))]
        cells = [cell.removeprefix("'") for cell in cells] + [""] * self._width
        row = defaultdict[str, str](str)
        row |= {kind: cells[place] for place, kind in kinds.items() if cells[place].strip("-–—")}
        is_in_a_text_column = kinds.get(place) in ("ruling", "note", "date")
        if is_comment(first) and not is_in_a_text_column:
            return
        if is_row_of_sums(cells) and not self._builder.values.roster.is_name(first) and deals:
            self._read_scores(deals[-1], at, cells, as_sums=True)
        elif (
            re.match(r"(?i)winner\b|(?:note|resigned):", first)
            and not is_in_a_text_column
            and deals
        ):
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
        if row["dealer"] and self._seats_are_known:
            self._enter(deal, at, "dealer", row["dealer"])
        elif row["dealer"]:
            deal.unseated["dealer"] = row["dealer"]
            builder.remark("note", f"Dealt by {row['dealer']}.")
        with builder.reading(deal, "contract", at):
            self._read_contract(deal, at, row)
        if row["declared"]:
            self._enter(deal, at, "declared", row["declared"])
        if row["result"]:
            with builder.reading(deal, "result", at):
                self._read_result(deal, at, row["result"])
        if row["took"]:
            self._enter(deal, at, "took", without_decimals(row["took"]))
        self._builder.enter_rulings(deal, at, row["ruling"])
        self._read_scores(deal, at, cells, as_sums=False)

    def _read_result(self, deal: ParsedDeal, at: int, cell: str) -> None:
        """The cell says whether the bid was made, or else names a declaration such as a fold."""
        values = self._builder.values
        try:
            made = read_result(cell)
            deal.made = None if made is None else Located(made, at)
        except ParseError:
            if not parses_as(values.declaration, said := cell.rstrip(".!")):
                raise
            declaration = values.declaration(said)
            if not values.declaration_named(declaration.name):
                raise
            if all(each.name != declaration.name for each, _ in deal.declared):
                deal.declared.append(Located(declaration, at))

    def _enter(self, deal: ParsedDeal, at: int, keyword: str, text: str) -> None:
        self._builder.enter(deal, Line(at, capitalized(keyword), keyword, "", text, text, text))

    def _read_contract(self, deal: ParsedDeal, at: int, row: dict[str, str]) -> None:
        variant, values = self._record.variant, self._builder.values
        maker, said = row["maker"], without_decimals(row["bid"])
        bid = find_call(variant, said)
        if fold(said or maker) == "misdeal" and not bid:
            self._enter(deal, at, "misdeal", "")
        elif means_thrown_in(said or maker or row["result"]) and not isinstance(bid, Bid):
            deal.contract = Located(None, at)
        elif (maker or row["team"]) and isinstance(bid, Bid):
            seat, by_team = self._maker(maker, row["team"])
            deal.contract = Located(ParsedContract(seat, bid, by_team), at)
        elif maker or (row["team"] and not said):
            raise unreadable(f"{quote(said)} is not a bid. {how_to_call(variant, said)}")
        elif said:
            deal.contract = Located(parse_leniently(values.contract, said), at)
            if row["team"] and (claim := deal.contract.value):
                self._maker(quoted(self._record.names[claim.maker]), row["team"])
        if row["trump"] and deal.contract and (claim := deal.contract.value):
            cell = "no trump" if fold(row["trump"]).rstrip(".") == "none" else row["trump"]
            trump = parse_leniently(Trump.parse, cell)
            if claim.bid.trump is None:
                deal.contract = Located(claim._replace(bid=evolve(claim.bid, trump=trump)), at)
            elif claim.bid.trump is not trump:
                deal.trump = Located(trump, at)

    def _maker(self, bidder: str, team: str) -> tuple[int, bool]:
        """The maker's seat, and whether only the team is known. Either cell may be empty."""
        record, roster = self._record, self._builder.values.roster
        if not team:
            return roster.side(bidder)
        if roster.find_team(numbered := f"Team {without_decimals(team)}") is not None:
            team = numbered
        side = roster.side(team)
        if not bidder:
            return side
        makers = team_of(record.variant, side[0])
        if record.has_players or roster.find_team(bidder) is not None:
            side = roster.side(bidder)
            own_team = team_of(record.variant, side[0])
        else:  # Nothing says where the bidder sits, so the team is the maker.
            own_team = self._teams_of_bidders.setdefault(fold(bidder), makers)
            record.deals[-1].unseated["maker"] = bidder
            self._builder.remark("note", f"Bid by {bidder}.")
        if own_team != makers:
            right = quote(record.team_names[own_team])
            raise unreadable(f"{quote(bidder)} plays for {right}, not for {quote(team)}.")
        return side

    def _read_scores(self, deal: ParsedDeal, at: int, cells: list[str], *, as_sums: bool) -> None:
        for holds in dict.fromkeys(column.holds for column in self._columns.teams):
            columns = sorted(
                (c for c in self._columns.teams if c.holds == holds), key=lambda c: c.team
            )
            with self._builder.reading(deal, "total", at):
                scores = tuple(read_score(cells[column.place]) for column in columns)
                if any(score is not None for score in scores):
                    self._scores[len(self._record.deals), "sums" if as_sums else holds] = Located(
                        scores, at
                    )

    def candidates(self) -> list[ParsedRecord]:
        if all(column.holds for column in self._columns.teams):
            said = {column.holds for column in self._columns.teams}
            return [
                self._candidate("totals" if "totals" in said else next(iter(said), None), net=False)
            ]
        has_adjustments = any(deal.adjust for deal in self._record.deals)
        nets = [self._candidate("points", net=True)] if has_adjustments else []
        return [self._candidate("totals", net=False), self._candidate("points", net=False), *nets]

    def _candidate(self, columns: str | None, *, net: bool) -> ParsedRecord:
        """The record if the columns hold "totals" or "points".

        With `net`, the points of a deal are taken to include its adjustment already.
        """
        deals, totals, zero = [], self._record.start, (0,) * self._record.variant.teams
        for place, written in enumerate(self._record.deals, start=1):
            deals.append(deal := evolve(written))
            for holds in ("points", "totals", "sums"):
                scores = self._scores.get((place, None if holds == columns else holds))
                if not (scores := scores or self._scores.get((place, holds))):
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
        return evolve(
            self._record, deals=deals, problems=self._record.problems.copy(), columns=columns
        )
