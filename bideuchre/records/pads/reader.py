"""From a score pad's rows to notes: one set for each way that its teams' columns could be meant."""

import re
from collections.abc import Sequence

from attrs import evolve

from bideuchre.basics.words import capitalized, fold, quote, squash
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.notes import ContractNote, DealNotes, Noted, Notes, minus
from bideuchre.records.pads.columns import Columns, read_columns
from bideuchre.records.pads.rows import Header, as_line, rows_below
from bideuchre.records.text.entries import Entries
from bideuchre.records.text.lines import (
    REMARKS,
    Line,
    first_word,
    forgiving,
    near_miss,
    read_line,
    split_outside_strings,
)
from bideuchre.records.text.reader import read_notes
from bideuchre.records.text.values import means_thrown_in
from bideuchre.rules.action_reading import find_call, how_to_call
from bideuchre.rules.actions import Bid
from bideuchre.variant.variant import Variant

_RULINGS = ("renege", "adjust", "claimed", "conceded", "settled", "misdeal", "resigned", "winner")
_Scores = tuple[int | None, ...]  # None for a cell that is empty.


def read_pad(texts: Sequence[str], header: Header, variant: Variant | str | None) -> list[Notes]:
    """Raises BidEuchreError if no row can be read at all."""
    above = [as_line(text, header.separator) for text in texts[: header.place]]
    notes = read_notes(above, variant, above_a_pad=True)
    first_dealer = notes.deals.pop().dealer if notes.deals and notes.deals[-1].is_blank else None
    seats_are_known, notes.is_pad, notes.numbered = notes.has_players, True, True
    try:
        columns = read_columns(header.cells, notes)
    except ParseError as error:
        raise ParseError(
            *notes.problems, evolve(error.problems[0], line=header.place + 1)
        ) from None
    pad = _Pad(notes, columns, len(header.cells), seats_are_known)
    for number, cells in _without_unused_rows(list(rows_below(texts, header)), columns):
        pad.read_row(number, cells)
    if first_dealer and notes.deals:
        notes.deals[0].dealer = notes.deals[0].dealer or first_dealer
    return pad.readings()


def _without_unused_rows(
    rows: list[tuple[int, list[str]]], columns: Columns
) -> list[tuple[int, list[str]]]:
    """A pad ruled in advance has numbers, dealers and carried totals below its last deal."""
    ruled = {place for place, kind in columns.kinds.items() if kind in ("deal", "dealer")}
    scores = {column.place for column in columns.teams}
    kept: list[tuple[int, list[str]]] = []
    while len(rows) > 1:
        cells, above = rows[-1][1], dict(enumerate(rows[-2][1]))
        if _is_sums(cells):
            kept.append(rows.pop())
        elif all(
            place in ruled or cell in (("", "0", above.get(place)) if place in scores else ("",))
            for place, cell in enumerate(cells)
        ):
            rows.pop()
        else:
            break
    return rows + kept[::-1]


def _is_sums(cells: list[str]) -> bool:
    return (
        re.fullmatch("(?:totals?|final(?: score)?|sum):?", fold(next(filter(None, cells))))
        is not None
    )


class _Pad:
    def __init__(self, notes: Notes, columns: Columns, width: int, seats_are_known: bool) -> None:
        self._notes, self._columns, self._width = notes, columns, width
        self._entries, self._seats_are_known = Entries(notes), seats_are_known
        self._scores: dict[tuple[int, str | None], Noted[_Scores]] = {}  # By deal and contents.

    def read_row(self, at: int, cells: list[str]) -> None:
        kinds, deals = self._columns.kinds, self._notes.deals
        place, first = next((place, cell) for place, cell in enumerate(cells) if cell)
        if kinds.get(self._width - 1) in ("ruling", "note"):  # Its commas may have gone unquoted.
            cells[self._width - 1 :] = [", ".join(filter(None, cells[self._width - 1 :]))]
        cells = [cell.removeprefix("'") for cell in cells] + [""] * self._width
        row = dict.fromkeys(("deal", "dealer", "maker", "bid", "trump", "took", "ruling"), "")
        row |= {kind: cells[place] for place, kind in kinds.items() if cells[place].strip("-–—")}
        is_in_a_text_column = kinds.get(place) in ("ruling", "note", "date")
        if re.match(r"#(?!\s*[0-9]+$)", first) and not is_in_a_text_column:
            return
        if _is_sums(cells) and not self._entries.values.company.is_name(first) and deals:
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
                self._entries.remark(kind, cells[place])

    def _read_deal(self, at: int, row: dict[str, str], cells: list[str]) -> None:
        entries, deals = self._entries, self._notes.deals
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
            if row["ruling"] and deals and fold(row["ruling"]) != "misdeal":
                self._read_ruling(deals[-1], at, row["ruling"])
            if fold(row["ruling"]) != "misdeal" and (deals or not row["ruling"]):
                return
        number = re.fullmatch(
            r"(?:deal|hand|round)? ?#? ?([0-9]{1,30})(?:[.,]0*)?", fold(row["deal"])
        )
        deal = entries.begin_deal(int(number[1]) if number else None, at)
        if row["deal"] and not number:
            entries.report(at, f"{quote(row['deal'])} is not the number of a deal.")
            deal.lost.add("deal")
        if strays:
            how = "Give its column one, or put quotes round a cell that has a comma in it."
            message = f"{quote(strays[0])} is under no heading. {how}"
            entries.report_problem(
                at, Problem(Code.UNREADABLE, message, rule="cell_without_heading")
            )
            deal.lost.add("unknown")
            return
        if row["dealer"] and self._seats_are_known:
            self._enter(deal, at, "dealer", row["dealer"])
        elif row["dealer"]:
            entries.remark("note", f"Dealt by {row['dealer']}.")
        with entries.reading(deal, "contract", at):
            self._read_contract(deal, at, row)
        if row["took"]:
            self._enter(deal, at, "took", _without_decimals(row["took"]))
        self._read_ruling(deal, at, row["ruling"])
        self._read_scores(deal, at, cells, as_sums=False)

    def _enter(self, deal: DealNotes, at: int, keyword: str, text: str) -> None:
        self._entries.enter(deal, Line(at, capitalized(keyword), keyword, "", text, text, text))

    def _read_contract(self, deal: DealNotes, at: int, row: dict[str, str]) -> None:
        variant, values = self._notes.variant, self._entries.values
        maker, said = row["maker"], _without_decimals(row["bid"])
        bid = find_call(variant, said)
        if fold(said or maker) == "misdeal" and not bid:
            self._enter(deal, at, "misdeal", "")
        elif means_thrown_in(said or maker) and not isinstance(bid, Bid):
            deal.contract = Noted(None, at)
        elif maker and isinstance(bid, Bid):
            seat, by_team = values.company.side(maker)
            deal.contract = Noted(ContractNote(seat, bid, by_team), at)
        elif maker:
            raise unreadable(f"{quote(said)} is not a bid. {how_to_call(variant, said)}")
        elif said:
            deal.contract = Noted(forgiving(values.contract, said), at)
        if row["trump"] and deal.contract and (claim := deal.contract.value):
            trump = forgiving(Trump.parse, row["trump"])
            if claim.bid.trump is None:
                deal.contract = Noted(claim._replace(bid=evolve(claim.bid, trump=trump)), at)
            elif claim.bid.trump is not trump:
                deal.trump = Noted(trump, at)

    def _read_ruling(self, deal: DealNotes, at: int, text: str) -> None:
        for line in filter(
            None, (read_line(at, part) for part in split_outside_strings(text, ";"))
        ):
            if line.keyword in _RULINGS:
                self._entries.enter(deal, line)
            elif line.keyword in REMARKS:
                self._entries.remark(line.keyword, line.text.partition(":")[2])
            else:
                deal.lost.add((near_miss(first_word(line.head)[0]) or ("unknown",))[0])
                how = 'Write one as "Renege: Bob", "Adjust: 0, -2" or "Misdeal".'
                self._entries.report(at, f"{quote(line.as_typed)} is not a ruling. {how}")

    def _read_scores(self, deal: DealNotes, at: int, cells: list[str], *, as_sums: bool) -> None:
        for holds in dict.fromkeys(column.holds for column in self._columns.teams):
            columns = sorted(
                (c for c in self._columns.teams if c.holds == holds), key=lambda c: c.team
            )
            with self._entries.reading(deal, "total", at):
                scores = tuple(_score(cells[column.place]) for column in columns)
                if any(score is not None for score in scores):
                    self._scores[len(self._notes.deals), "sums" if as_sums else holds] = Noted(
                        scores, at
                    )

    def readings(self) -> list[Notes]:
        if all(column.holds for column in self._columns.teams):
            said = {column.holds for column in self._columns.teams}
            return [
                self._reading("totals" if "totals" in said else next(iter(said), None), net=False)
            ]
        has_adjustments = any(deal.adjust for deal in self._notes.deals)
        nets = [self._reading("points", net=True)] if has_adjustments else []
        return [self._reading("totals", net=False), self._reading("points", net=False), *nets]

    def _reading(self, columns: str | None, *, net: bool) -> Notes:
        """With `net`, a deal's points as written already include its adjustment."""
        deals, totals, zero = [], self._notes.start, (0,) * self._notes.variant.teams
        for place, written in enumerate(self._notes.deals, start=1):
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
                    deal.points = Noted(minus(numbers, adjustment or zero), scores.line)
                elif deal.total is None:
                    deal.total, totals = Noted(numbers, scores.line), numbers
                elif numbers != totals:
                    deal.sums = Noted(numbers, scores.line)
        return evolve(
            self._notes, deals=deals, problems=self._notes.problems.copy(), columns=columns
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
        return int(match[1]) if match[1] else -int(match[2])  # Accountants bracket a loss.
    raise unreadable(f"{quote(cell)} is not a score. Write a whole number, as in 6 or -5.")
