"""Turning a list of row dicts, as from `csv.DictReader` or a DataFrame, into a pad's lines."""

import csv
import io
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import quote
from bideuchre.problems import Code, ParseError, Problem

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
