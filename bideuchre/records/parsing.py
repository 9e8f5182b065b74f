"""Telling which form an input is in, and calling its parser, or saying why it is no record."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

from bideuchre.basics.files import decode, load_json, read_up_to
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import quote
from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.problems import BidEuchreError, Code, InvalidVariant, ParseError, Problem, unreadable
from bideuchre.records.data.reader import read_data
from bideuchre.records.data.writer import as_data
from bideuchre.records.games import record_of_deal, record_of_game, record_of_sheet
from bideuchre.records.pads.reader import read_pad
from bideuchre.records.pads.rows import Header, as_csv, as_lines, find_header
from bideuchre.records.parsed import FOR_A_PAD, ParsedRecord, no_deal, second_game
from bideuchre.records.text.lines import FORMAT, LARGEST_RECORD, split_lines
from bideuchre.records.text.reader import parse_text
from bideuchre.scoring.score_sheet import ScoreSheet
from bideuchre.variant.variant import Variant

RecordSource: TypeAlias = (
    str
    | bytes
    | os.PathLike[str]
    | Game
    | Deal
    | ScoreSheet
    | Mapping[str, Any]
    | Iterable[Mapping[str, Any]]
)


def parse_record(source: object, variant: Variant | str | None) -> ParsedRecord:
    """Parse a record in any form. Parts that cannot be read go in the result's `problems`.

    Raises BidEuchreError for a fault of the whole, such as its type, its size or its header.
    """
    refuse_other_objects(source)
    if isinstance(source, os.PathLike):
        source = read_up_to(source, LARGEST_RECORD)
    if isinstance(source, str | bytes | bytearray):
        refuse_other_bytes(source)
        refuse_other_text(text := decode(source, "record", LARGEST_RECORD))
        if not is_json(text):
            return _one_game(_parse_lines(split_lines(text), variant))
        source = load_json(text)
    if isinstance(source, Mapping) and "format" in source and source.keys() & {"seed", "ply"}:
        return _parse_own(record_of_game(Game.from_dict(source)), variant, source["format"])
    if isinstance(source, Game):
        return _parse_own(record_of_game(source), variant)
    if isinstance(source, Deal):
        return _parse_own(record_of_deal(source), variant)
    if isinstance(source, ScoreSheet):
        return _parse_own(record_of_sheet(source), variant)
    if isinstance(source, Mapping):
        return read_data(source, variant)
    return _one_game(_parse_rows(source, variant))


def _parse_own(
    record: ParsedRecord, variant: Variant | str | None, version: int = FORMAT
) -> ParsedRecord:
    """Read the record of one of our own objects as data, so that its problems have paths."""
    return read_data(as_data(record) | {"variant": record.variant}, variant, version)


def _one_game(record: ParsedRecord) -> ParsedRecord:
    """Refuse a record whose deals start again from 1 and 2. All that follows would look wrong."""
    # If it is the second deal that is numbered 1, that is more likely to be a slip of the pen.
    for deal, following in pairwise(record.deals[2:]):
        if deal.follows_gap and (deal.number, following.number) == (1, 2):
            raise second_game(deal.line)
    return record


def _parse_rows(source: object, variant: Variant | str | None) -> ParsedRecord:
    """Parse a list of row dicts as a score pad. Its rows are numbered as in a CSV file."""
    rows = as_sequence(source)
    if rows is None or not all(isinstance(row, Mapping) for row in rows):
        raise unreadable(
            "A record is text, bytes, a Path, a dict or a list of row dicts. A Game, a Deal or a "
            f"ScoreSheet will do too, but {quote(source)} will not."
        )
    if not rows:
        raise ParseError(no_deal(FOR_A_PAD))
    if rows[0].keys() & {"actions", "hands", "deals"} or isinstance(
        rows[0].get("contract"), Mapping
    ):
        raise unreadable(
            'A list is read as the rows of a score pad. Give the deals of a game as {"deals": '
            "[...]}, and separate records one at a time."
        )
    if variant is None:
        message = "Rows do not say what was played. Give the variant too."
        raise InvalidVariant(Problem(Code.UNKNOWN_VARIANT, message))
    headings, text = as_csv(rows)
    texts = split_lines(decode(text, "record", LARGEST_RECORD))
    return read_pad(texts, Header(0, ",", headings), variant)


def _parse_lines(texts: list[str], variant: Variant | str | None) -> ParsedRecord:
    if header := find_header(texts):
        return read_pad(texts, header, variant)
    # The file may be a text record that was typed into a spreadsheet. That is tried only if plain
    # text fails, so that a record which is valid as it stands never changes its meaning.
    parsed = _try_text(texts, variant)
    if _badness(parsed) and (lines := as_lines(texts)):
        parsed = min(parsed, _try_text(lines, variant), key=_badness)
    if isinstance(parsed, BidEuchreError):
        raise parsed
    return parsed


def _try_text(texts: list[str], variant: Variant | str | None) -> ParsedRecord | BidEuchreError:
    try:
        return parse_text(texts, variant)
    except BidEuchreError as error:
        return error


def _badness(parsed: ParsedRecord | BidEuchreError) -> tuple[int, ...]:
    """A sort key, lowest for the best parse, and empty for a clean one. An error sorts last."""
    if isinstance(parsed, ParsedRecord):
        return (0, len(parsed.problems)) if parsed.problems else ()
    return 1, sum(problem.code is Code.UNREADABLE for problem in parsed.problems)


_SAVE_AS_CSV = "In your spreadsheet, save the sheet as CSV, and check that."
_JSON_FOLLOWS = r'[\s\S]*?\{\s*"\w+"\s*:'
_FILE_NAME = re.compile(
    r"(?i)(?:[a-z]:)?[^:\n]{1,255}\.(?:txt|[ct]sv|jsonl?|md|log|xlsx?|ods)|\S*/[\w-]+"
)

_BY_FIRST_BYTES = {
    b"PK\x03\x04": f"This is a workbook or another zipped document, such as .xlsx. {_SAVE_AS_CSV}",
    b"\xd0\xcf\x11\xe0": f"This is an old Excel workbook or Word document. {_SAVE_AS_CSV}",
    b"%PDF-": "This is a PDF. Copy its text into a plain text file, or save its source as CSV.",
    b"\x89PNG": "This is a picture. Type what it shows into a text file or a spreadsheet.",
    b"\xff\xd8\xff": "This is a photo. Type what it shows into a text file or a spreadsheet.",
}
_BY_TEXT = {
    rf"(?![\[{{])(?:.*+\n)*?(?:```|~~~){_JSON_FOLLOWS}": "This is JSON inside a Markdown code "
    "fence. Keep only what is between the fence's two lines.",
    rf"(?://|/\*|#){_JSON_FOLLOWS}": "This is JSON after a comment, but JSON has no comments. "
    "Delete it.",
    r"(?![\[{])(?:.*+\n)+?\[?\s*\{\s*\"\w+\"\s*:": "This is JSON after some other text. Delete "
    "all that comes before it.",
    r"\{\\rtf": "This is rich text (RTF). Save it again as plain text.",
    r"\[?\{'\w+':": "This is a printed Python dict. Pass the dict itself, or write it as JSON.",
    r"(?i)<(?:!doctype|html|\?xml|table)": f"This is a web page or XML. {_SAVE_AS_CSV}",
    r'(?:%.*+\s++)*(?:\[\w+ "[^"]*"\]\s*){2}': "This is in PTN or PBN, the notation of other card "
    'programs, which is not read. Write the deals as a record, with "Contract:" and "Took:".',
    r"(?:#.*+\s++)*(?:base|name) ?=": "This is a variant, not a record. Give it with --variant.",
}


def refuse_other_bytes(data: object) -> None:
    for start, message in _BY_FIRST_BYTES.items():
        if isinstance(data, bytes | bytearray) and data.startswith(start):
            raise unreadable(message)


def refuse_other_text(text: str) -> None:
    for pattern, message in _BY_TEXT.items():
        if re.match(pattern, _start_of(text)):
            raise unreadable(message)


def is_json(text: str) -> bool:
    return re.match(r'(?:\[\s*)?\{\s*["}/]', _start_of(text)) is not None


def _start_of(text: str) -> str:
    """The start of the text, or nothing if one of a record's own keywords begins a line there.

    A record's title could begin like any other kind of file, so its keywords decide.
    """
    start = text[:2000].lstrip()
    has_keyword = re.search(r"(?im)^\W{0,9}(?:format|variant|players|dealer|contract|bids):", start)
    return "" if has_keyword else start


def refuse_other_objects(source: object) -> None:
    """Refuse what people often pass in place of a record, and say what to pass."""
    if isinstance(source, str) and len(source) < 1000 and _FILE_NAME.fullmatch(source.strip()):
        name = quote(source.strip())
        raise unreadable(f"{name} is only a file's name. To read the file, pass it as a Path.")
    if hasattr(source, "columns") and hasattr(source, "to_dict"):
        how = "frame.to_dicts()" if hasattr(source, "to_dicts") else 'frame.to_dict("records")'
        raise unreadable(f"This is a DataFrame. Pass its rows, as {how} gives them.")
    if hasattr(source, "read"):
        raise unreadable("This is an open file. Pass what file.read() gives, or the file's Path.")
