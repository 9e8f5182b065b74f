"""Parsing the rows of a score pad.

A team's column may hold running totals or each deal's points, and its heading need not say which.
So the result is a candidate record for each possibility, and the caller picks the one that fits.
"""

import re
from collections.abc import Sequence

from attrs import evolve

from bideuchre.basics.words import capitalized, fold, quote, squash
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.pads.columns import Columns, read_columns
from bideuchre.records.pads.rows import Header, as_line, rows_below
from bideuchre.records.parsed import Located, ParsedContract, ParsedDeal, ParsedRecord, minus
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.lines import (
    REMARKS,
    Line,
    first_word,
    near_miss,
    parse_leniently,
    read_line,
    split_outside_strings,
)
from bideuchre.records.text.reader import parse_text
from bideuchre.records.text.values import means_thrown_in
from bideuchre.rules.action_reading import find_call, how_to_call
from bideuchre.rules.actions import Bid
from bideuchre.variant.variant import Variant

_RULINGS = ("renege", "adjust", "claimed", "conceded", "settled", "misdeal", "resigned", "winner")
_Scores = tuple[int | None, ...]  # None for a cell that is empty.


def read_pad(
    texts: Sequence[str], header: Header, variant: Variant | str | None
) -> list[ParsedRecord]:
    """The candidate records. Raises BidEuchreError if no row can be read at all."""
    above = [as_line(text, header.separator) for text in texts[: header.place]]
    record = parse_text(above, variant, above_a_pad=True)
    first_dealer = record.deals.pop().dealer if record.deals and record.deals[-1].is_blank else None
    seats_are_known, record.is_pad, record.numbered = record.has_players, True, True
    try:
        columns = read_columns(header.cells, record)
    except ParseError as error:
        raise ParseError(
            *record.problems, evolve(error.problems[0], line=header.place + 1)
        ) from None
    pad = _Pad(record, columns, len(header.cells), seats_are_known)
    for number, cells in _without_unused_rows(list(rows_below(texts, header)), columns):
        pad.read_row(number, cells)
    if first_dealer and record.deals:
        record.deals[0].dealer = record.deals[0].dealer or first_dealer
    return pad.candidates()


def _without_unused_rows(
    rows: list[tuple[int, list[str]]], columns: Columns
) -> list[tuple[int, list[str]]]:
    """Drop the rows below the last deal that were prepared in advance but never filled in.

    Such a row has only a deal number, a dealer, or totals that a formula carried down.
    """
    prepared = {place for place, kind in columns.kinds.items() if kind in ("deal", "dealer")}
    scores = {column.place for column in columns.teams}
    kept: list[tuple[int, list[str]]] = []
    while len(rows) > 1:
        cells, above = rows[-1][1], dict(enumerate(rows[-2][1]))
        if _is_row_of_sums(cells):
            kept.append(rows.pop())
        elif all(
            place in prepared or cell in (("", "0", above.get(place)) if place in scores else ("",))
            for place, cell in enumerate(cells)
        ):
            rows.pop()
        else:
            break
    return rows + kept[::-1]


def _is_row_of_sums(cells: list[str]) -> bool:
    return (
        re.fullmatch("(?:totals?|final(?: score)?|sum):?", fold(next(filter(None, cells))))
        is not None
    )


class _Pad:
    """Reads a pad row by row. The scores are kept aside until `candidates` interprets them."""

    def __init__(
        self, record: ParsedRecord, columns: Columns, width: int, seats_are_known: bool
    ) -> None:
        self._record, self._columns, self._width = record, columns, width
        self._builder, self._seats_are_known = RecordBuilder(record), seats_are_known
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
        row = dict.fromkeys(("deal", "dealer", "maker", "bid", "trump", "took", "ruling"), "")
        row |= {kind: cells[place] for place, kind in kinds.items() if cells[place].strip("-–—")}
        is_in_a_text_column = kinds.get(place) in ("ruling", "note", "date")
        if re.match(r"#(?!\s*[0-9]+$)", first) and not is_in_a_text_column:
            return
        if _is_row_of_sums(cells) and not self._builder.values.roster.is_name(first) and deals:
            self._read_scores(deals[-1], at, cells, as_sums=True)
        elif (
            re.match(r"(?i)winner\b|(?:note|resigned):", first)
            and not is_in_a_text_column
            and deals
        ):
            said = [part for cell in cells for part in cell.split(":", 1) if part]
            self._read_ruling(deals[-1], at, f"{said[0]}: {' '.join(said[1:])}")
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
            # A row with only a ruling belongs to the deal above, but a misdeal is a deal of its
            # own.
            if row["ruling"] and deals and fold(row["ruling"]) != "misdeal":
                self._read_ruling(deals[-1], at, row["ruling"])
            if fold(row["ruling"]) != "misdeal" and (deals or not row["ruling"]):
                return
        number = re.fullmatch(
            r"(?:deal|hand|round)? ?#? ?([0-9]{1,30})(?:[.,]0*)?", fold(row["deal"])
        )
        deal = builder.begin_deal(int(number[1]) if number else None, at)
        if row["deal"] and not number:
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
            builder.remark("note", f"Dealt by {row['dealer']}.")
        with builder.reading(deal, "contract", at):
            self._read_contract(deal, at, row)
        if row["took"]:
            self._enter(deal, at, "took", _without_decimals(row["took"]))
        self._read_ruling(deal, at, row["ruling"])
        self._read_scores(deal, at, cells, as_sums=False)

    def _enter(self, deal: ParsedDeal, at: int, keyword: str, text: str) -> None:
        self._builder.enter(deal, Line(at, capitalized(keyword), keyword, "", text, text, text))

    def _read_contract(self, deal: ParsedDeal, at: int, row: dict[str, str]) -> None:
        variant, values = self._record.variant, self._builder.values
        maker, said = row["maker"], _without_decimals(row["bid"])
        bid = find_call(variant, said)
        if fold(said or maker) == "misdeal" and not bid:
            self._enter(deal, at, "misdeal", "")
        elif means_thrown_in(said or maker) and not isinstance(bid, Bid):
            deal.contract = Located(None, at)
        elif maker and isinstance(bid, Bid):
            seat, by_team = values.roster.side(maker)
            deal.contract = Located(ParsedContract(seat, bid, by_team), at)
        elif maker:
            raise unreadable(f"{quote(said)} is not a bid. {how_to_call(variant, said)}")
        elif said:
            deal.contract = Located(parse_leniently(values.contract, said), at)
        if row["trump"] and deal.contract and (claim := deal.contract.value):
            trump = parse_leniently(Trump.parse, row["trump"])
            if claim.bid.trump is None:
                deal.contract = Located(claim._replace(bid=evolve(claim.bid, trump=trump)), at)
            elif claim.bid.trump is not trump:
                deal.trump = Located(trump, at)

    def _read_ruling(self, deal: ParsedDeal, at: int, text: str) -> None:
        for line in filter(
            None, (read_line(at, part) for part in split_outside_strings(text, ";"))
        ):
            if line.keyword in _RULINGS:
                self._builder.enter(deal, line)
            elif line.keyword in REMARKS:
                self._builder.remark(line.keyword, line.text.partition(":")[2])
            else:
                deal.unreadable.add((near_miss(first_word(line.head)[0]) or ("unknown",))[0])
                how = 'Write one as "Renege: Bob", "Adjust: 0, -2" or "Misdeal".'
                self._builder.report(at, f"{quote(line.as_typed)} is not a ruling. {how}")

    def _read_scores(self, deal: ParsedDeal, at: int, cells: list[str], *, as_sums: bool) -> None:
        for holds in dict.fromkeys(column.holds for column in self._columns.teams):
            columns = sorted(
                (c for c in self._columns.teams if c.holds == holds), key=lambda c: c.team
            )
            with self._builder.reading(deal, "total", at):
                scores = tuple(_score(cells[column.place]) for column in columns)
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


def _without_decimals(cell: str) -> str:
    return re.sub(r"^([-+]?[0-9]+)\.0+$", r"\1", cell)


def _score(cell: str) -> int | None:
    plain = re.sub("[−–—]", "-", squash(cell))
    if not plain.strip("-"):
        return None
    if match := re.fullmatch(
        r"([-+]?[0-9]{1,30})(?:[.,]00?)?|\(([0-9]{1,30})(?:[.,]00?)?\)", plain
    ):
        return int(match[1]) if match[1] else -int(match[2])  # "(5)" is an accountant's -5.
    raise unreadable(f"{quote(cell)} is not a score. Write a whole number, as in 6 or -5.")
