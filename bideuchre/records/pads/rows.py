"""Splitting a file into rows of cells.

This finds the header row of a score pad. It also turns a text record that was typed into a
spreadsheet back into plain lines.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.pads.columns import kind_of_column
from bideuchre.records.text.lines import HEADER_KEYWORDS, REMARKS, read_head
from bideuchre.records.text.writer import quoted

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 200
_DEAL_LINE = re.compile(
    r"(?i)\W{0,20}(?:(?:contract|bids|took|kitty|trick[\s#]{0,3}[0-9]{0,3})\s{0,3}[:,;\t]"
    r"|hand\s[^:,;]{1,40}:|deal\s?[0-9]+\s*$)"
)
_WITH_COMMAS = ("players", "teams", "bids", "took", "points", "total", "start", "adjust", "settled")


class Header(NamedTuple):
    place: int  # The index of its line, from 0.
    separator: str
    cells: list[str]


def cells_of(text: str, separator: str) -> list[str]:
    row = next(csv.reader([_unquoted(text)], delimiter=separator), [])
    return [cell.strip() for cell in row]


def _unquoted(text: str) -> str:
    """The line without the ">" marks that an e-mail puts before quoted text."""
    return re.sub(r"^(?:> ?)+", "", text)


def rows_below(texts: Sequence[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. Empty rows, rows of dashes and repeated headers are skipped.

    Raises ParseError.
    """
    lines = (f"{_unquoted(text)}\n" for text in islice(texts, header.place + 1, None))
    number = header.place + 1
    try:
        for row in csv.reader(lines, delimiter=header.separator, strict=True):
            number, cells = number + 1, [cell.strip() for cell in row]
            if any(cell.strip("-:=") for cell in cells) and cells != header.cells:
                yield number, cells
    except csv.Error:
        message = "A cell in this row opens a quote that is not closed at the cell's end."
        raise ParseError(Problem(Code.UNREADABLE, message, line=number + 1)) from None


def find_header(texts: Sequence[str]) -> Header | None:
    """The header row of a score pad, or None if the file is not a pad.

    Each early line is tried with each separator. A header has two known headings, or one and a row
    like a deal below it. The first with a "Bid" column is preferred.
    """
    places = list(
        islice(
            (at for at, text in enumerate(texts) if text.strip(f" {_SEPARATORS}")),
            _ROWS_ABOVE_HEADER,
        )
    )
    # A line such as "Contract: ..." means that this is a text record. But if there is only one such
    # line, it may itself be the pad's header.
    deal_lines = {texts[at] for at in places if _DEAL_LINE.match(texts[at])}
    found = []
    for place, below in zip_longest(places, places[1:]) if len(deal_lines) < 2 else ():
        for separator in _SEPARATORS if deal_lines <= {texts[place]} else "":
            cells = cells_of(texts[place], separator)
            kinds = [kind for kind in map(kind_of_column, cells) if kind]
            has_rows = below is not None and _could_be_a_deal(cells_of(texts[below], separator))
            if _could_be_a_header(cells) and len(kinds) + has_rows > 1:
                found.append(
                    (("bid" not in kinds, place, -len(kinds)), Header(place, separator, cells))
                )
    return min(found)[1] if found else None


def _could_be_a_header(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    if len(filled) < 2 or any(cell.isdecimal() for cell in filled):
        return False
    return read_head(filled[0].partition(":")[0])[0] not in HEADER_KEYWORDS


def _could_be_a_deal(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    keyword = read_head(filled[0].partition(":")[0])[0] if filled else None
    return (
        len(filled) > 1
        and keyword in (None, "deal", "round", "hand")
        and any(map(str.isdecimal, "".join(cells)))
    )


def as_line(text: str, separator: str) -> str:
    """Join the cells of a row, such as `Took,6,2`, into the line that they mean: "Took: 6, 2"."""
    first, *rest = list(filter(None, cells_of(text, separator))) or [""]
    head, colon, value = first.partition(":")
    keyword, argument = read_head(head)
    if not rest:
        return "" if first == "sep=" else first  # Excel may write "sep=;" as a first line.
    if value.strip():  # It is a whole line, which a spreadsheet split at its commas.
        is_as_typed = separator == "," and not text.lstrip(", ").startswith('"')
        return text.strip(", ") if is_as_typed else ", ".join((first, *rest))
    if not (keyword or colon):
        return " ".join((first, *rest))
    if (
        not argument
        and rest[1:]
        and (keyword == "hand" or (keyword == "trick" and rest[0].isdecimal()))
    ):
        head, rest = f"{head} {rest[0].removesuffix(':')}", rest[1:]
    if keyword in ("players", "teams") and rest[1:]:
        rest = [quoted(name) if "," in name and name[0] != '"' else name for name in rest]
    joint = " = " if keyword == "rule" and "=" not in rest[0] + rest[1 % len(rest)] else " "
    return f"{head}: {(', ' if keyword in (*_WITH_COMMAS, *REMARKS) else joint).join(rest)}"


def as_lines(texts: Sequence[str]) -> list[str] | None:
    """The plain lines of a record that was typed into a spreadsheet. None if it seems not to be."""

    def signs(separator: str) -> int:
        sign = re.compile(
            rf'(?i)"?[a-z][\w #]*:?"?{re.escape(separator)}|.*{re.escape(separator)}$|"[^"]*:'
        )
        return sum(sign.match(text) is not None for text in texts[:_ROWS_ABOVE_HEADER])

    separator = max(_SEPARATORS, key=signs)
    return [as_line(text, separator) for text in texts] if signs(separator) else None
