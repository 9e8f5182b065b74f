"""Splitting a file that `check` is given into its records: one, or one on each line of JSON."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain

from bideuchre.basics.files import MB, decode
from bideuchre.cli.inputs import opened
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.file_types import refuse_other_bytes
from bideuchre.records.text.lines import LARGEST_RECORD


def records_in(path: str) -> Iterator[tuple[int | None, bytes]]:
    """Each record with its line number, which is None if the record is the whole file.

    Raises ParseError if the file cannot be read.
    """
    with opened(path) as file:
        data = file.read(LARGEST_RECORD + 1)
        # In UTF-16, the opening brace has a zero byte beside it.
        is_json_in_utf16 = b"{" in data[:8] and b"\0" in data[:8]
        if len(data) > LARGEST_RECORD and is_json_in_utf16:
            message = (
                f"This JSON is in UTF-16, which may be up to {LARGEST_RECORD // MB} MB. JSON Lines "
                "may be larger, if it is saved as UTF-8."
            )
            raise ParseError(Problem(Code.TOO_LARGE, message, expected=LARGEST_RECORD))
        if len(data) > LARGEST_RECORD and _is_json_lines(data, path):
            # The limit is for each record, so the rest is read a line at a time.
            start = BytesIO(data + file.readline(LARGEST_RECORD + 1))
            rest = iter(partial(file.readline, LARGEST_RECORD + 1), b"")
            yield from _numbered(chain(start, rest))
            return
    refuse_other_bytes(data)
    # PowerShell writes UTF-16, in which a line feed is two bytes. So decoding must come first.
    utf8 = decode(data, "record", LARGEST_RECORD).encode()
    yield from _numbered(BytesIO(utf8)) if _is_json_lines(utf8, path) else [(None, data)]


def _is_json_lines(data: bytes, path: str) -> bool:
    first, _, rest = data.lstrip().partition(b"\n")
    if first and path.lower().endswith((".jsonl", ".ndjson")):
        return True
    try:
        return rest.lstrip().startswith(b"{") and isinstance(json.loads(first), dict)
    except (ValueError, RecursionError):
        return False


def _numbered(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield number, line
        if len(line) > LARGEST_RECORD:
            return  # It is reported as too large, and nobody knows where the next line begins.
