"""Choosing the rows of a pad that are its game, and putting them in the order of play."""

import re
from itertools import chain, pairwise
from typing import TypeAlias

from bideuchre.basics.words import fold, quote
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.pads.cells import read_deal_number, without_decimals
from bideuchre.records.pads.columns import Columns

Row: TypeAlias = tuple[int, list[str]]  # Its number in the file, and its cells.


def take_game_column(rows: list[Row], columns: Columns) -> str | None:
    """Empty the cells of any "Game" column, and return its value. Raises ParseError for two."""
    found = None
    for place in (place for place, kind in columns.kinds.items() if kind == "game"):
        for number, cells in rows:
            if not any(cells[place : place + 1]) or _is_about_the_end([cells[place]]):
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
    """The rows by their deals' numbers, if those count down or have been shuffled by a sort."""
    place = next((place for place, kind in columns.kinds.items() if kind == "deal"), None)
    if place is None:
        return rows
    remarks = {at for at, kind in columns.kinds.items() if kind in ("ruling", "note", "date")}
    deals, last = list[list[Row]](), list[Row]()
    for row in rows:
        if _is_about_the_end(row[1]):
            last.append(row)
        elif deals and all(at in remarks for at, cell in enumerate(row[1]) if cell):
            deals[-1].append(row)  # It says more about the deal above.
        else:
            deals.append([row])
    numbers = [read_deal_number("".join(deal[0][1][place : place + 1])) for deal in deals]
    known = [number for number in numbers if number is not None]
    # The pad counts down if most of its steps do, even if one number is mistyped.
    counts_down = sum(a > b for a, b in pairwise(known)) > sum(a < b for a, b in pairwise(known))
    is_a_run = len(known) == len(deals) and all(b == a + 1 for a, b in pairwise(sorted(known)))
    if is_a_run and known != sorted(known):
        deals = [deal for _, deal in sorted(zip(known, deals, strict=True))]
    elif counts_down:
        deals.reverse()
    else:
        return rows
    return [*chain(*deals), *last]


def _is_about_the_end(cells: list[str]) -> bool:
    first = next(filter(None, cells), "")
    return is_row_of_sums(cells) or re.match(r"(?i)winner\b|resigned:", first) is not None


def without_unused_rows(rows: list[Row], columns: Columns) -> list[Row]:
    """Drop the rows below the last deal that were prepared in advance but never filled in.

    Such a row has only a deal number, a dealer, or totals that a formula carried down.
    """
    prepared = {place for place, kind in columns.kinds.items() if kind in ("deal", "dealer")}
    scores = {column.place for column in columns.teams}
    kept: list[Row] = []
    while len(rows) > 1:
        cells, above = rows[-1][1], dict(enumerate(rows[-2][1]))
        if is_row_of_sums(cells):
            kept.append(rows.pop())
        elif all(
            place in prepared or cell in (("", "0", above.get(place)) if place in scores else ("",))
            for place, cell in enumerate(cells)
        ):
            rows.pop()
        else:
            break
    return rows + kept[::-1]


def is_row_of_sums(cells: list[str]) -> bool:
    return (
        re.fullmatch("(?:totals?|final(?: score)?|sum):?", fold(next(filter(None, cells), "")))
        is not None
    )
