"""The rows of a pad: finding its header, splitting its cells, and putting them in order of play.

A text record that was typed into a spreadsheet is also turned back into plain lines here.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve

from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import fold, quote
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.pads.cells import read_deal_number, without_decimals
from bideuchre.records.pads.columns import Columns, kind_of_column
from bideuchre.records.text.lines import (
    GAME_KEYWORDS,
    HEADER_KEYWORDS,
    REMARKS,
    read_head,
    remark_in,
)
from bideuchre.records.text.writer import quoted

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 200
_MOST_LINES_IN_A_HEADER = 40
_HALF_A_DAY = 12 * 60  # In minutes.
_DEAL_LINE = re.compile(
    r"(?i)\W{0,20}(?:(?:contract|bids|took|kitty|trick[\s#]{0,3}[0-9]{0,3})\s{0,3}[:,;\t]"
    r"|hand\s[^:,;]{1,40}:|deal\s?[0-9]+\s*$)"
)
_WITH_COMMAS = ("players", "teams", "bids", "took", "points", "total", "start", "adjust", "settled")


class Header(NamedTuple):
    place: int  # The index of its first line, from 0.
    separator: str
    cells: list[str]
    height: int = 1  # Its number of lines, which is more if a heading has a line break.


def cells_of(text: str, separator: str) -> list[str]:
    row = next(csv.reader([_unmarked(text, separator)], delimiter=separator), [])
    return [cell.strip() for cell in row]


def _unmarked(text: str, separator: str) -> str:
    """The line without the ">" marks of a quoted e-mail, and without a Markdown table's bold."""
    text = re.sub(r"^(?:> ?)+", "", text)
    return re.sub(r"\*\*([^*|]+)\*\*", r"\1", text) if separator == "|" else text


def rows_below(texts: Sequence[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. Empty rows, rows of dashes and repeated headers are skipped.

    Raises ParseError.
    """
    first = header.place + header.height
    reader = _reader(islice(texts, first, None), header.separator)
    number, lines_read = header.place + 1, 0
    try:
        for row in reader:
            number, lines_read = number + 1, reader.line_num
            # An apostrophe only marks a cell as text, so a cell with nothing else is empty.
            cells = ["" if cell == "'" else cell for cell in map(str.strip, row)]
            if any(cell.strip("-:=") for cell in cells) and cells != header.cells:
                yield number, cells
    except csv.Error:
        problem = _bad_row(texts[first + lines_read :], header.separator)
        raise ParseError(evolve(problem, line=number + 1)) from None


def _reader(texts: Iterable[str], separator: str) -> Any:
    lines = (f"{_unmarked(text, separator)}\n" for text in texts)
    return csv.reader(lines, delimiter=separator, strict=True)


def _bad_row(texts: Sequence[str], separator: str) -> Problem:
    """Why the row that begins these lines was refused.

    In a long file an unclosed quote also runs into the limit on a cell, so the error cannot tell.
    """
    between = re.escape(separator)
    cell = rf'(?:"(?:[^"]++|"")*+"|(?!")[^{between}\n]*+)'
    rest = "\n".join(_unmarked(text, separator) for text in texts)
    if re.match(rf"{cell}(?:{between}{cell})*+(?:\n|$)", rest):
        limit = csv.field_size_limit()
        message = f"A cell in this row is too long. A cell may have {limit:,} characters."
        return Problem(Code.TOO_LARGE, message, expected=limit)
    message = "A cell in this row opens a quote that is not closed at the cell's end."
    return Problem(Code.UNREADABLE, message)


def find_header(texts: Sequence[str]) -> Header | None:
    """The header row of a score pad, or None if the file is not a pad.

    Each early line is tried with each separator. A header has two known headings, or one and a row
    like a deal below it. The first with a "Bid" column is preferred. A line that begins as a remark
    does, such as "Note:,Contract", is the header only if no other line could be.
    """
    places = _early_lines(texts)
    # A line such as "Contract: ..." means that this is a text record. But if there is only one such
    # line, it may itself be the pad's header.
    deal_lines = {texts[at] for at in places if _DEAL_LINE.match(texts[at])}
    found = []
    for place in places if len(deal_lines) < 2 else ():
        for separator in _SEPARATORS if deal_lines <= {texts[place]} else "":
            header = _row_at(texts, place, separator)
            kinds = [kind for kind in map(kind_of_column, header.cells) if kind]
            below = next((texts[at] for at in places if at >= place + header.height), "")
            has_rows = _could_be_a_deal(cells_of(below, separator))
            if _could_be_a_header(header.cells) and len(kinds) + has_rows > 1:
                is_remark = _is_remark(texts[place])
                found.append((("bid" not in kinds, is_remark, place, -len(kinds)), header))
    return min(found)[1] if found else None


def _early_lines(texts: Sequence[str]) -> list[int]:
    """The places of the lines that could be the header, which may follow any number of remarks."""
    filled = (place for place, text in enumerate(texts) if text.strip(f" {_SEPARATORS}"))
    first = list(islice(filled, _ROWS_ABOVE_HEADER))
    later = (place for place in filled if not _is_remark(texts[place]))
    return first + list(islice(later, sum(_is_remark(texts[place]) for place in first)))


def _is_remark(text: str) -> bool:
    return remark_in(text.lstrip('"')) is not None


def _row_at(texts: Sequence[str], place: int, separator: str) -> Header:
    """The row that begins on this line. It goes on to later lines only inside closed quotes."""
    reader = _reader(texts[place : place + _MOST_LINES_IN_A_HEADER], separator)
    with suppress(csv.Error):
        cells = [cell.strip() for cell in next(reader)]
        if reader.line_num > 1:
            return Header(place, separator, cells, reader.line_num)
    return Header(place, separator, cells_of(texts[place], separator))


def is_another_header(cells: list[str]) -> bool:
    """Whether a row below the deals is the top of another pad: its rules, players or header."""
    head, colon, _ = next(filter(None, cells), "").partition(":")
    kinds = set(map(kind_of_column, cells)) - {None}
    return (bool(colon) and read_head(head)[0] in GAME_KEYWORDS) or kinds > {"bid"}


def _could_be_a_header(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    if len(filled) < 2 or any(cell.isdecimal() for cell in filled):
        return False
    return read_head(filled[0].partition(":")[0])[0] not in HEADER_KEYWORDS


def _could_be_a_deal(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    keyword = read_head(filled[0].partition(":")[0])[0] if filled else None
    has_a_number = any(map(str.isdecimal, "".join(cells)))
    return len(filled) > 1 and has_a_number and keyword in (None, "deal", "round", "hand")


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
    has_own_cell = keyword == "hand" or (keyword == "trick" and rest[0].isdecimal())
    if has_own_cell and not argument and rest[1:]:  # The name or number is in the second cell.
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


_MOST_KEYS = 100  # Every row gets a cell for each key.


def as_csv(rows: Sequence[Mapping[Any, Any]]) -> tuple[list[str], str]:
    """The headings, and the CSV text with those as its first line. Raises ParseError."""
    # `csv.DictReader` puts the cells that have no heading in a list under the key None.
    keys = [key for key in dict.fromkeys(chain(*rows)) if key is not None]
    if len(keys) > _MOST_KEYS:
        message = (
            f"The rows of a score pad may have {_MOST_KEYS} different keys, not {len(keys):,}."
        )
        raise ParseError(Problem(Code.TOO_LARGE, message, expected=_MOST_KEYS, found=len(keys)))
    headings = [" ".join(_cell(key).lstrip("\ufeff").split()) for key in keys]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(headings)
    for row in rows:
        cells = (*map(row.get, keys), *(as_sequence(row.get(None)) or ()))
        writer.writerow(map(_cell, cells))
    return headings, file.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(quote, value))
    try:
        text = str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return quote(value)
    # This is how Python, NumPy and pandas print an empty cell.
    return "" if not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>") else text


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
    elif falls > 0 or (not falls and _is_newest_first(tops, columns)):
        deals.reverse()
    else:
        return rows
    return [*chain(*deals), *last]


def _continues_a_deal(cells: list[str], columns: Columns) -> bool:
    """Whether the row only says more about the deal above. A misdeal is a deal of its own."""
    is_all_text = all(columns.is_text(place) for place, cell in enumerate(cells) if cell)
    is_misdeal = fold(columns.cell(cells, "ruling")) == "misdeal"
    return (is_all_text and not is_misdeal) or remark_in(columns.label(cells)) is not None


def _is_newest_first(rows: list[list[str]], columns: Columns) -> bool:
    """Whether the dates only go backwards, or the times do within one date."""
    dates, times = ([columns.cell(cells, kind) for cells in rows] for kind in ("date", "time"))
    cells = list(filter(None, dates if len(set(dates) - {""}) > 1 else times))
    clocks = [found for cell in cells if (found := re.match("([0-9]{1,2}):([0-9]{2})", cell))]
    if len(clocks) == len(cells):
        # Times are compared on a 12-hour dial, so that 1:05 follows 12:55, and 00:05 follows 23:55.
        minutes = [60 * int(clock[1]) + int(clock[2]) for clock in clocks]
        steps_back = [(a - b) % _HALF_A_DAY for a, b in pairwise(minutes)]
        return any(steps_back) and max(steps_back) < _HALF_A_DAY / 2
    # Only an ISO date is unambiguous. The parser also takes bare digits, which could be anything.
    with suppress(ValueError, TypeError):  # Times with and without a zone cannot be compared.
        moments = [datetime.fromisoformat(cell if cell[4:5] == "-" else "") for cell in cells]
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
