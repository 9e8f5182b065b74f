"""Choosing the rows of a pad that are its game, and putting them in the order of play."""

import re
from contextlib import suppress
from datetime import datetime, time
from itertools import chain, pairwise
from typing import Any, TypeAlias

from bideuchre.basics.words import fold, quote
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.pads.cells import read_deal_number, without_decimals
from bideuchre.records.pads.columns import Columns
from bideuchre.records.text.lines import remark_in

Row: TypeAlias = tuple[int, list[str]]  # Its number in the file, and its cells.


_KNOWN_BEFOREHAND = ("deal", "dealer", "event", "place", "table", "scorer")


def take_game_column(rows: list[Row], columns: Columns) -> str | None:
    """Empty the cells of any "Game" column, and return its value. Raises ParseError for two."""
    found = None
    for place in (place for place, kind in columns.kinds.items() if kind == "game"):
        for number, cells in rows:
            if not any(cells[place : place + 1]) or _is_about_the_end(cells[place]):
                continue
            game, cells[place] = without_decimals(cells[place]), ""
            if fold(found := found or game) != fold(game):
                message = (
                    f"Game {quote(game)} begins here, after game {quote(found)}, but a file holds "
                    "one game. Save each in a file of its own."
                )
                raise ParseError(Problem(Code.UNREADABLE, message, line=number))
    rows[:] = [row for row in rows if any(row[1])]
    return found


def in_order_of_play(rows: list[Row], columns: Columns) -> list[Row]:
    """The rows from the first deal to the last. The deals' numbers decide, or else their dates."""
    deals, last = list[list[Row]](), list[Row]()
    for row in rows:
        if _is_about_the_end(columns.label(row[1])):
            last.append(row)
        elif deals and _continues_a_deal(row[1], columns):
            deals[-1].append(row)
        else:
            deals.append([row])
    tops = [deal[0][1] for deal in deals]
    numbers = [read_deal_number(columns.cell(cells, "deal")) for cells in tops]
    known = [number for number in numbers if number is not None]
    # The pad counts down if most of its steps do, even if one number is mistyped.
    falls = sum((a > b) - (a < b) for a, b in pairwise(known))
    is_a_run = len(known) == len(deals) and all(b == a + 1 for a, b in pairwise(sorted(known)))
    if is_a_run and known != sorted(known):  # A spreadsheet's sort may have shuffled them.
        deals = [deal for _, deal in sorted(zip(known, deals, strict=True))]
    elif falls > 0 or (not falls and _run_backwards([columns.cell(top, "date") for top in tops])):
        deals.reverse()
    else:
        return rows
    return [*chain(*deals), *last]


def _continues_a_deal(cells: list[str], columns: Columns) -> bool:
    """Whether the row only says more about the deal above. A misdeal is a deal of its own."""
    is_all_text = all(columns.is_text(place) for place, cell in enumerate(cells) if cell)
    is_misdeal = fold(columns.cell(cells, "ruling")) == "misdeal"
    return (is_all_text and not is_misdeal) or remark_in(columns.label(cells)) is not None


def _run_backwards(cells: list[str]) -> bool:
    """Whether these are ISO dates or times that only go backwards. Other forms are ambiguous."""
    # The ISO parsers also take bare digits such as "12", which here could be anything.
    is_iso = re.compile("[0-9]{4}-[0-9]{2}-|[0-9]{2}:").match
    for parse in (datetime.fromisoformat, time.fromisoformat):
        with suppress(ValueError, TypeError):  # Times with and without a zone cannot be compared.
            moments: list[Any] = [parse(cell if is_iso(cell) else "") for cell in cells if cell]
            return len(set(moments)) > 1 and all(a >= b for a, b in pairwise(moments))
    return False


def _is_about_the_end(label: str) -> bool:
    return is_row_of_sums(label) or is_closing_line(label)


def without_unused_rows(rows: list[Row], columns: Columns) -> list[Row]:
    """Drop the rows below the last deal that were prepared in advance but never filled in.

    Such a row has only what is known beforehand, such as a deal number and a dealer, or totals that
    a formula carried down.
    """
    prepared = {place for place, kind in columns.kinds.items() if kind in _KNOWN_BEFOREHAND}
    scores = {column.place for column in columns.teams}
    rows, kept = rows.copy(), list[Row]()
    while len(rows) > 1:
        cells, above = rows[-1][1], dict(enumerate(rows[-2][1]))
        if is_row_of_sums(columns.label(cells)):
            kept.append(rows.pop())
        elif remark_in(columns.label(cells)) is None and all(
            place in prepared or cell in (("", "0", above.get(place)) if place in scores else ("",))
            for place, cell in enumerate(cells)
        ):
            rows.pop()
        else:
            break
    return rows + kept[::-1]


def is_row_of_sums(label: str) -> bool:
    return re.fullmatch("(?:totals?|final(?: score)?|sum):?", fold(label)) is not None


def is_closing_line(label: str) -> bool:
    return re.match(r"(?i)winner\b|resigned:", label) is not None
